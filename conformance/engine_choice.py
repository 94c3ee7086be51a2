"""From `--engine NAME` or `--adapter COMMAND` to a way of launching that adapter."""

import os
import pkgutil
import shlex
import sys
from pathlib import Path

from attrs import frozen

from conformance.errors import InputError
from conformance.protocol.child import ChildProcess
from conformance.protocol.client import Client, Transport
from conformance.protocol.secrets import command_without_secrets
from conformance.protocol.serving import InProcess

ENTRY_POINT_GROUP = "bpmn_conformance.adapters"
DEFAULT_TIMEOUT = 30.0

CLASSES = {
    "reference": "conformance.adapters.reference:ReferenceAdapter",
    "shuffled": "conformance.adapters.shuffled:ShuffledAdapter",
    "spiff": "conformance.adapters.spiff:SpiffAdapter",
}
# Each is a function (name, version, local build) that builds the adapter if need be and returns its command.
PROGRAMS = {
    "bpmn-engine": "conformance.adapters.node.launch:command",
    "operaton": "conformance.adapters.jvm.launch:command",
    "flowable": "conformance.adapters.jvm.launch:command",
}

# Starting is slower than answering, so a short --timeout does not apply to it.
START_SECONDS = 5.0
PYTHON_START_SECONDS = 30.0
BUILT_START_SECONDS = 120.0


@frozen
class EngineChoice:
    engine: str = "reference"
    adapter: str | None = None  # A command line, in place of `engine`.
    version: str | None = None
    path: Path | None = None
    timeout: float = DEFAULT_TIMEOUT

    def command(self) -> list[str]:
        if (self.version or self.path) and (self.adapter or self.engine not in PROGRAMS):
            raise InputError(
                f"--engine-version and --engine-path are for {', '.join(PROGRAMS)}; "
                "a Python engine is tested as it is installed"
            )
        if self.adapter is not None:
            return _split(self.adapter)
        if self.engine in PROGRAMS:
            return list(pkgutil.resolve_name(PROGRAMS[self.engine])(self.engine, self.version, self.path))
        # -P, so that a `conformance` in the user's own folder is not taken for this package.
        return [sys.executable, "-P", "-m", "conformance", "serve", "--engine", class_name(self.engine)]

    @property
    def needs_no_process(self) -> bool:
        """Only the reference is trusted to run in the kit's own: it cannot hang, having a step limit."""
        return self.adapter is None and self.engine in ("reference", "shuffled")

    def clients(self, count: int = 1) -> list[Client]:
        command = self.command()
        if self.needs_no_process and count == 1:
            return [Client(lambda: InProcess(new_adapter(self.engine)))]
        ours = BUILT_START_SECONDS if self.engine in PROGRAMS else PYTHON_START_SECONDS
        floor = START_SECONDS if self.adapter else ours

        def launch() -> Transport:
            return ChildProcess(command, self.timeout, max(self.timeout, floor))

        return [Client(launch) for _ in range(count)]

    def files(self) -> list[Path]:
        """The user's files that this choice names, which no output may replace."""
        words = _split(self.adapter) if self.adapter else []
        # Unlike Path.is_file, this takes a word too long to be a file's name for no file.
        return list(filter(os.path.isfile, [*map(Path, words), self.path or Path()]))

    def arguments(self) -> list[str]:
        """The options that make this choice again."""
        options = {
            "--adapter": self.adapter,
            "--engine": None if self.adapter or self.engine == "reference" else self.engine,
            "--engine-version": self.version,
            "--engine-path": self.path,
            "--timeout": None if self.timeout == DEFAULT_TIMEOUT else f"{self.timeout:g}",
        }
        return [word for option, value in options.items() if value for word in (option, str(value))]

    def public_arguments(self) -> tuple[str, ...]:
        """The same, fit for a report or a CI log."""
        return tuple(map(command_without_secrets, self.arguments()))


def _split(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"cannot read the adapter's command: {error}") from None
    if not words:
        raise InputError("the adapter's command is empty")
    return words


def class_name(engine: str) -> str:
    """The `module:Class` of a Python adapter."""
    if ":" in engine:
        return engine
    if engine in CLASSES:
        return CLASSES[engine]
    if engine == "gobpm":
        raise InputError("no adapter for gobpm is shipped; run one of your own with --adapter")
    from importlib.metadata import entry_points

    installed = {entry.name: entry.value for entry in entry_points(group=ENTRY_POINT_GROUP)}
    if engine not in installed:
        known = ", ".join([*CLASSES, *PROGRAMS, *installed])
        raise InputError(f"there is no engine {engine!r}; choose from {known}, or give module:Class")
    return installed[engine]


def new_adapter(engine: str) -> object:
    if engine.startswith("mutant:"):
        from conformance.mutants import mutant_named

        return mutant_named(engine.removeprefix("mutant:")).new_adapter()
    name = class_name(engine)
    try:
        return pkgutil.resolve_name(name)()
    except Exception as error:
        hint = "; install this package's extra [spiff]" if name == CLASSES["spiff"] else ""
        raise InputError(f"cannot load the adapter {name}: {type(error).__name__}: {error}{hint}") from None
