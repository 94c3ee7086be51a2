"""The files that were given, and for each of them all that must be deployed with it."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from attrs import frozen

from conformance.errors import InputError, ScenarioError
from conformance.protocol.outside_work import held
from conformance.scenarios.model_files import read_model_text
from conformance.scenarios.scenario import Step
from conformance.scenarios.survey import survey
from conformance.verification.outside.models import ModelFile
from refengine import Definitions, ModelError
from refengine.bpmn.catalogue import SCRIPT_TASK
from refengine.bpmn.document import BPMN, Document
from refengine.bpmn.language.expressions import Constant
from refengine.elements.calls.calling import CallActivity

SUFFIXES = (".bpmn", ".bpmn2", ".bpmn20.xml")


class Left(Exception):
    """A model is not judged. Models are tallied by the reason, and the detail is this one's own."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


def model_files(paths: Iterable[Path]) -> list[Path]:
    """Each once. A file that is named may have any suffix."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(_in_folder(path)) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} holds no file that ends in {', '.join(SUFFIXES)}")
        for file in found:
            files.setdefault(Path(os.path.realpath(file)), file)
    return list(files.values())


def _in_folder(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        models = (name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith("."))
        yield from (Path(parent, name) for name in models)


@frozen(slots=False)
class Deployment:
    """One file, with those tasks held whose work the reference does not do."""

    file: ModelFile
    held: tuple[str, ...]

    @classmethod
    def of(cls, path: Path) -> "Deployment":
        if '"' in str(path.absolute()) or not str(path.absolute()).isprintable():
            raise Left("no step can name its file", "its path has a quote or a line break in it")
        try:
            file = ModelFile(path, read_model_text(path))
            deployment = cls(file, tuple(dict.fromkeys([*file.outside_work, *_foreign_scripts(file)])))
            deployment.definitions  # noqa: B018 - to see that it loads.
        except ScenarioError as error:
            raise Left("it cannot be read", str(error)) from None
        except ModelError as error:
            verb = "calls it invalid" if error.kind == "rejected" else "does not support it"
            raise Left(f"the reference {verb}", str(error)) from None
        return deployment

    @cached_property
    def definitions(self) -> Definitions:
        return self.file.definitions(self.held)

    @cached_property
    def xml(self) -> str:
        return held(self.file.xml, self.held) if self.held else self.file.xml

    @cached_property
    def callables(self) -> set[str]:
        return _callables(self.file.xml)

    def model_step(self, folder: Path | None = None) -> Step:
        """For a feature file in that folder or, with none, in any."""
        path = os.path.relpath(self.file.path, folder) if folder else self.file.path.absolute()
        return Step("Given", f'the model "{Path(path).as_posix()}"')

    def holding_steps(self, is_alone: bool) -> list[Step]:
        is_plain = is_alone and len(self.file.parts) == 1
        return [
            Step("Given", f'"{task}" is held' if is_plain else f'"{task}" of "{process}" is held')
            for process, parts in self.file.parts.items()
            for task in parts
            if task in self.held
        ]


def _foreign_scripts(file: ModelFile) -> list[str]:
    """A script in a language other than the kit's is outside work too: an engine may lack that language."""
    scripts = Document(file.xml).root.iter(BPMN + SCRIPT_TASK.tag)
    foreign = (each for each in scripts if each.get("scriptFormat", "").strip().lower() != "portable")
    return [each.get("id", "") for each in foreign]


def _callables(xml: str) -> set[str]:
    found = survey(xml)
    return {*found.processes, *found.global_tasks}


@frozen
class Library:
    files_with: dict[str, list[Path]]  # By the id of a process or global task.

    @classmethod
    def of(cls, files: Sequence[Path]) -> "Library":
        files_with = defaultdict(list)
        for file in files:
            with suppress(ScenarioError):  # It is left with that reason when its turn comes.
                for name in _callables(read_model_text(file)):
                    files_with[name].append(file)
        return cls(dict(files_with))

    def deployments(self, path: Path) -> tuple[Deployment, ...]:
        """The file first, then those that it calls at any depth."""
        found = [Deployment.of(path)]
        for caller in found:
            for callee in _callees(caller.definitions):
                if not any(callee in each.callables for each in found):
                    found.append(self._holder_of(callee, caller.file.path, found))
        return tuple(found)

    def _holder_of(self, callee: str, caller: Path, deployed: Sequence[Deployment]) -> Deployment:
        """Test models reuse ids, so of several files the one whose path is most like the caller's."""

        def likeness(file: Path) -> int:
            pairs = zip(str(file.absolute()), str(caller.absolute()), strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        if callee not in self.files_with:
            raise Left("its callee is in no given file", callee)
        file = max(self.files_with[callee], key=likeness)
        try:
            holder = Deployment.of(file)
        except Left as left:
            raise Left("its callee does not load", f"{file}: {left.detail}") from None
        if twice := holder.callables & {name for each in deployed for name in each.callables}:
            raise Left("its callee's file would replace a process", f"{file}: {min(twice)}")
        return holder


def _callees(definitions: Definitions) -> Iterator[str]:
    """Those whose names are fixed."""
    for node in (node for process in definitions.processes for node in process.nodes.values()):
        if isinstance(node, CallActivity) and isinstance(node.callee.expression, Constant):
            yield str(node.callee.expression.value)
