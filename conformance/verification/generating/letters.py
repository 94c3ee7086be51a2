"""Random correspondence: keyed waits, processes that a message starts, throws, and what is published."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve

from conformance.scenarios.mappings import parse_mappings
from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.phrases import assignments
from conformance.scenarios.scenario import Step
from conformance.scenarios.triggers import Named
from conformance.verification.generating import steps
from conformance.verification.generating.builder import Block, ProcessBuilder
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.palette import Palette
from refengine import Engine, State
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import ElementKind
from refengine.bpmn.language.values import Variables
from refengine.elements.message import Message

KEY = "ref"
KEYED = Named(kinds.MESSAGE, "mail", key=(KEY,))
KEYINGS = (KEYED, evolve(KEYED, key=(KEY, "site")))
STARTING = Named(kinds.MESSAGE, "order")
UNHEARD = Named(kinds.MESSAGE, "memo")
NAMES = {KEYED.name, STARTING.name, UNHEARD.name}  # None of these is sent to an instance by its name.
NOBODYS = 9  # No instance ever has this key, so it is all one whether an engine keeps such a message.
_MOST_INSTANCES = 4


class LetterGenerator:
    def __init__(self, process: ProcessBuilder) -> None:
        self.process = process
        self.thrown: list[Named] = []

    def correspond(self, *thrown: Named, keyed: Named = KEYED) -> None:
        """Most of the process's triggers are then messages, and most of those are keyed."""
        self.process.triggers.theme, self.process.triggers.keyed = kinds.MESSAGE, keyed
        self.thrown = [UNHEARD, *thrown * 3]

    def blocks(self) -> dict[Callable[[str, int], Block], int]:
        if not self.thrown:
            return {}
        weight = 1 if self.thrown == [UNHEARD] else 4
        return {
            self.receive_task: 3,
            self.send_and_end: self.process.palette.has("fork"),
            partial(self.send, kinds.THROW_EVENT): weight,
            partial(self.send, kinds.SEND_TASK): weight,
        }

    def receive_task(self, scope: str, depth: int) -> Block:
        # Only a process that a message starts has no data. It may wait for that message again.
        keyed = self.process.triggers.keyed or KEYED
        awaited = keyed if self.process.has_data else self.process.choose.one_of((keyed, STARTING))
        self.process.boundaries(row := self.process.add(kinds.RECEIVE_TASK, scope, awaited), depth)
        return row, row

    def send(self, kind: ElementKind, scope: str, depth: int) -> Block:
        row = self.process.add(kind, scope, self.process.choose.one_of(self.thrown))
        return row, row

    def send_and_end(self, scope: str, depth: int) -> Block:
        """A second flow out of a task leads to a message end event."""
        row = self.process.add(kinds.TASK, scope)
        self.process.follow(row, kinds.END_EVENT, self.process.choose.one_of(self.thrown))
        return row, row


def throws(choose: Chooser, palette: Palette) -> tuple[tuple[Named, ...], tuple[Named, ...]]:
    """Those of the main process, and of the started one. Never both, or they could go on for ever."""
    if not palette.has("message-throw", "message-by-name"):
        return (), ()
    return choose.one_of((((), ()), ((STARTING,), ()), ((), (KEYED,)), ((), (KEYED,))))


def taking_its_key(table: ModelTable, palette: Palette) -> ModelTable:
    """The start event maps the key from its message, if the engine can."""
    if not palette.has("data-association"):
        return table
    outputs = parse_mappings(KEY)
    rows = (
        evolve(row, outputs=outputs) if _starts_on_message(row.kind, row.triggers) else row
        for row in table.rows
    )
    return evolve(table, rows=tuple(rows))


def _starts_on_message(kind: ElementKind, triggers: tuple[object, ...]) -> bool:
    return kind is kinds.START_EVENT and STARTING in triggers


def key_of_instance(table: ModelTable, number: int) -> Variables:
    """Instances differ only in the first part of their keys."""
    return {name: number if name == KEY else 1 for name in _key_in(table)}


def _key_in(table: ModelTable) -> tuple[str, ...]:
    return next((each.key for each in KEYINGS if each in table.triggers), ())


def letters(tables: Mapping[str, ModelTable], engine: Engine, palette: Palette) -> dict[Step, int]:
    """What may be published, and changes of a key, with their weights."""
    if not any(_key_in(table) or STARTING in table.triggers for table in tables.values()):
        return {}
    rest = {name: 1 for table in tables.values() for name in _key_in(table) if name != KEY}
    options = {_published(KEYED, {KEY: NOBODYS, **rest}, {}): 1}
    for instance in engine.instances:
        if instance.state is not State.ACTIVE or (value := instance.variables.get(KEY)) is None:
            continue
        triggers = (watch.wait.trigger for watch in instance.armed())
        is_awaited = any(isinstance(each, Message) and each.name == KEYED.name for each in triggers)
        key = {KEY: value, **rest}
        options[_published(KEYED, key, {})] = 8 if is_awaited else palette.has("message-not-kept")
        for name in rest if is_awaited else ():
            options[_published(KEYED, key | {name: NOBODYS}, {})] = 4
        if is_awaited and "x" in instance.variables and palette.has("message-variables"):
            options[_published(KEYED, key, {"x": int(not instance.variables["x"])})] = 4
        if is_awaited and instance.name and palette.has("set"):
            options[steps.commit(instance.name, {KEY: (value + 4) % 8 + 1})] = 2
    starts = (row for table in tables.values() for row in table.rows)
    if len(engine.instances) < _MOST_INSTANCES and any(
        _starts_on_message(row.kind, row.triggers) for row in starts
    ):
        options[_published(STARTING, {}, {KEY: len(engine.instances) + 2})] = 5
        options[_published(STARTING, {}, {KEY: 1})] = 3
        options[Step("When", f'the signal "{STARTING.name}" is broadcast')] = palette.has("signal")
    return options


def _published(message: Named, key: Variables, payload: Variables) -> Step:
    keyed, carrying = (
        f" {word} {assignments(each)}" if each else "" for word, each in (("for", key), ("with", payload))
    )
    return Step("When", f'the message "{message.name}" is published{keyed}{carrying}')
