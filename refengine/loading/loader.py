"""A file to its processes."""

from collections.abc import Mapping

from attrs import frozen

from refengine.bpmn.document import BPMN, Document, Element
from refengine.core.model import Definitions, Trigger
from refengine.errors import ModelError
from refengine.loading.extensions import check_extensions
from refengine.loading.global_tasks import GlobalTask, read_global_tasks
from refengine.loading.registry import FILE_CHECKS
from refengine.loading.scopes import ProcessReader
from refengine.loading.writes import DroppedWrite, check_writes


@frozen
class LoadedFile(Definitions):
    global_tasks: Mapping[str, GlobalTask]
    dropped_writes: tuple[DroppedWrite, ...]  # Nothing in the file reads them, but a scenario may.


def load(source: bytes | str) -> LoadedFile:
    """Read a BPMN file's content, or raise a `ModelError` with every reason against it.

    Give a file as bytes, so that its XML declaration decides the encoding.
    """
    document = Document(source)
    elements = list(document.root.iterchildren(f"{BPMN}process"))
    triggers: dict[Element, Trigger | None] = {}
    processes = tuple(ProcessReader(document, triggers).read(element) for element in elements)
    global_tasks = read_global_tasks(document)
    if not (processes or global_tasks):
        document.refuse(document.root, "it holds no process")
    dropped = tuple(write for element in elements for write in check_writes(document, element))
    for check in (*FILE_CHECKS, check_extensions):
        check(document)
    if reasons := [remark for remark in document.remarks if remark.kind != "note"]:
        raise ModelError(reasons)
    return LoadedFile(
        processes, tuple(sorted(document.remarks, key=lambda note: note.line)), global_tasks, dropped
    )
