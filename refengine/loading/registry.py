"""Which function reads each kind of the catalogue. A kind with no reader is refused by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from refengine.bpmn.document import Document, Element
from refengine.bpmn.kinds import DefinitionKind, ElementKind
from refengine.core.model import LocalData, Node, Process, Trigger

if TYPE_CHECKING:
    from refengine.loading.place import Place
    from refengine.loading.scopes import ScopeReader

NodeReader = Callable[["Place"], Node]
TriggerReader = Callable[[Document, Element], Trigger | None]  # None if it has said why it cannot.
FlagReader = Callable[["Place"], None]
LoopReader = Callable[["Place", Element], Node]  # From the marker, the node for the loop as a whole.
DataReader = Callable[["Place"], LocalData | None]
ScopeCheck = Callable[["ScopeReader"], None]
ProcessCheck = Callable[[Document, Process], None]
FileCheck = Callable[[Document], None]

NODE_READERS: dict[str, NodeReader] = {}  # By tag.
EVENT_READERS: dict[tuple[str, DefinitionKind], NodeReader] = {}  # By tag, and the kind of its definitions.
TRIGGER_READERS: dict[DefinitionKind, TriggerReader] = {}
FLAG_READERS: dict[str, FlagReader] = {}  # By attribute.
LOOP_READERS: dict[str, LoopReader] = {}  # By the marker's tag.
DATA_READERS: list[DataReader] = []
SCOPE_CHECKS: list[ScopeCheck] = []
PROCESS_CHECKS: list[ProcessCheck] = []
FILE_CHECKS: list[FileCheck] = []

_NodeReader = TypeVar("_NodeReader", bound=NodeReader)
_TriggerReader = TypeVar("_TriggerReader", bound=TriggerReader)


def reads(
    *kinds: ElementKind, defined_as: DefinitionKind | None = None
) -> Callable[[_NodeReader], _NodeReader]:
    """Register the reader of these kinds or, with `defined_as`, of such events with only such definitions."""

    def register(reader: _NodeReader) -> _NodeReader:
        for kind in kinds:
            if defined_as:
                EVENT_READERS[kind.tag, defined_as] = reader
            else:
                NODE_READERS[kind.tag] = reader
        return reader

    return register


def reads_trigger(kind: DefinitionKind) -> Callable[[_TriggerReader], _TriggerReader]:
    """Register the reader of such a definition, wherever an event waits for it."""

    def register(reader: _TriggerReader) -> _TriggerReader:
        TRIGGER_READERS[kind] = reader
        return reader

    return register


def reads_flag(attribute: str) -> Callable[[FlagReader], FlagReader]:
    """Register what is done with a node of any kind on which this attribute is true."""

    def register(reader: FlagReader) -> FlagReader:
        FLAG_READERS[attribute] = reader
        return reader

    return register


def reads_loop(tag: str) -> Callable[[LoopReader], LoopReader]:
    """Register the reader of a loop marker, on an activity of any kind."""

    def register(reader: LoopReader) -> LoopReader:
        LOOP_READERS[tag] = reader
        return reader

    return register


def reads_data(reader: DataReader) -> DataReader:
    """Register the reader of the variables that a node of any kind declares or maps."""
    DATA_READERS.append(reader)
    return reader


def checks_scope(check: ScopeCheck) -> ScopeCheck:
    """Register what is done in each scope, with nodes of whatever kind, before they are read."""
    SCOPE_CHECKS.append(check)
    return check


def checks_process(check: ProcessCheck) -> ProcessCheck:
    """Register a rule that only the whole of a process can break."""
    PROCESS_CHECKS.append(check)
    return check


def checks_file(check: FileCheck) -> FileCheck:
    """Register what is done once, when all its processes have been read."""
    FILE_CHECKS.append(check)
    return check
