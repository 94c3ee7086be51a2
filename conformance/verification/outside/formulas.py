"""All that some processes ask of their data: conditions, writes, and values that they use as they are."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product

from attrs import Factory, define, frozen

from refengine.bpmn.language.assignments import Assignment, variables_read
from refengine.bpmn.language.expressions import Constant, Expression, Lookup, paths_read, tree_of
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Value
from refengine.bpmn.timetables import parse_timetable
from refengine.core.model import Conditional, Node, Process, Trigger
from refengine.elements.calls.calling import CallActivity
from refengine.elements.data.mappings import Mappings, Rules
from refengine.elements.loops import counters
from refengine.elements.loops.multi_instance import RESULTS, MultiInstance
from refengine.elements.loops.standard import StandardLoop
from refengine.elements.message import Message
from refengine.elements.message.delivery import MessageStart
from refengine.elements.message.keys import Key
from refengine.elements.message.sending import MessageThrow
from refengine.elements.script_task import ScriptTask
from refengine.elements.timer import ComputedTimer

KEY = "a correlation key"  # In place of the element that uses a value.
COUNTS = (1, 2, 0)
COLLECTIONS: tuple[Value, ...] = ([1], [1, 2], [])
_DATE = "2030-02-01T00:00:00Z"
_PARTS_OF_TIMES: tuple[Value, ...] = ("PT1H", _DATE, "R2/PT1H", 2, "R2")
_MOST_PARTS = 4


@frozen
class Write:
    node: Node
    variable: str
    expression: Expression
    part: DataPath = ()  # Where in the variable the value goes, if it does not replace all of it.
    is_item: bool = False  # The variable is a list of such values.

    @property
    def only_declares(self) -> bool:
        """An empty `inputParameter` is how Camunda makes a variable local."""
        data = self.node.data
        is_camundas = isinstance(data, Mappings) and data.rules is Rules.CAMUNDA
        return is_camundas and self.expression == Constant(None)


@frozen(eq=False)
class Use:
    """A value that is put to work, so that any other could do something else."""

    element: str
    expression: Expression
    samples: tuple[Value, ...]
    leaves_out: bool = True  # Not so of a key, nor of a time, which matters only in a race.


@define
class Formulas:
    """A variable is known by its name alone, in whichever scope or process it is."""

    conditions: list[Expression] = Factory(list)
    awaited: set[str] = Factory(set)  # The variables that conditional events read.
    inner: set[str] = Factory(set)  # Those of inner scopes, which the outside cannot always write.
    counters: dict[str, list[Value]] = Factory(dict)  # Those that loops keep, with the limits that are drawn.
    writes: list[Write] = Factory(list)
    uses: list[Use] = Factory(list)
    wakers: list[DataPath] = Factory(list)  # Dependencies of conditions that read more than they declare.

    def add(self, node: Node, callable_ids: tuple[str, ...]) -> None:
        self.conditions += filter(None, (flow.expression for flow in node.outgoing))
        self._add_writes(node, mappings_of(node))
        if isinstance(data := node.data, Mappings) and not isinstance(node, Process):
            self.inner.update(data.declared, (each.variable for each in data.inputs))
        match node:
            case ScriptTask():
                self._add_writes(node, node.assignments)
            case StandardLoop():
                self.conditions.append(node.condition)
                self._add_counters([node.counter], node.maximum)
            case MultiInstance():
                self._add_multi_instance(node)
            case MessageThrow():
                self._add_writes(node, node.inputs)
                self._add_keys(each.key for each in node.dispatches)
            case CallActivity():
                for passing in node.inward, node.outward:
                    self._add_writes(node, [*passing.fallbacks, *passing.mapped])
                self.uses.append(Use(node.id, node.callee.expression, callable_ids or ("callee",)))

    def add_trigger(self, event: str, trigger: Trigger) -> None:
        match trigger:
            case Conditional():
                self.conditions.append(trigger.expression)
                self.awaited |= variables_read([trigger.expression])
                if not _declares_all(trigger):
                    self.wakers += trigger.dependencies
            case Message():
                self._add_keys([trigger.key])
            case ComputedTimer():
                pieces = trigger.time.pieces
                times = [*zip(pieces, _texts_of_a_time(trigger.tag, pieces), strict=True)]
                times += [(piece, _DATE) for piece in trigger.end_date.pieces] if trigger.end_date else []
                self.uses += [Use(event, piece, (text,), leaves_out=False) for piece, text in times]

    def _add_keys(self, keys: Iterable[Key]) -> None:
        """All get the same value, so that the instances find each other."""
        names = sorted(name for key in keys for name in key.reads)
        self.uses += [Use(KEY, Lookup((name,)), (1,), leaves_out=False) for name in names]

    def _add_writes(self, node: Node, assignments: Iterable[Assignment]) -> None:
        self.writes += [Write(node, each.variable, each.expression, each.part) for each in assignments]

    def _add_counters(self, names: Iterable[str], limit: int | None) -> None:
        for name in names:
            self.counters.setdefault(name, [0]).extend([limit] if limit else [])

    def _add_multi_instance(self, loop: MultiInstance) -> None:
        count = tree_of(loop.cardinality.expression) if loop.cardinality else None
        limit = count.value if isinstance(count, Constant) and type(count.value) is int else None
        self._add_counters([loop.counter, *counters.COUNTS], limit)
        self.inner.update(each.variable for each in (loop.collection, loop.result) if each)
        self.conditions += [loop.completion] if loop.completion else []
        if loop.cardinality:
            self.uses.append(Use(loop.id, loop.cardinality.expression, COUNTS))
        if loop.collection:
            self.uses.append(Use(loop.id, loop.collection.expression, COLLECTIONS))
            if isinstance(items := tree_of(loop.collection.expression), Lookup):
                item = loop.collection.variable
                self.writes += [Write(loop, item, Lookup((*items.path, n))) for n in range(max(COUNTS))]
        if loop.result:
            self.writes.append(Write(loop, RESULTS, loop.result.expression, is_item=True))


def mappings_of(node: Node) -> list[Assignment]:
    data = node.outputs if isinstance(node, MessageStart) else node.data
    return [*data.inputs, *(each.assignment for each in data.outputs)] if isinstance(data, Mappings) else []


def formulas_of(processes: Sequence[Process]) -> Formulas:
    formulas = Formulas()
    for process in processes:
        others = tuple(each.id for each in processes if each is not process and each.entries)
        for node in (process, *process.nodes.values()):
            formulas.add(node, others)
            for wait in node.waits:
                formulas.add_trigger(wait.event, wait.trigger)
    return formulas


def _declares_all(condition: Conditional) -> bool:
    paths = paths_read(condition.expression)
    return all(any(leads_to(declared, path) for declared in condition.dependencies) for path in paths)


def leads_to(prefix: DataPath, path: DataPath) -> bool:
    return path[: len(prefix)] == prefix


def _texts_of_a_time(tag: str, pieces: Sequence[Expression]) -> Sequence[Value]:
    """One for each piece, so that together they make a date, a duration or a cycle."""
    choices = [(each.value,) if isinstance(each, Constant) else _PARTS_OF_TIMES for each in pieces]
    for texts in product(*choices) if sum(len(each) > 1 for each in choices) <= _MOST_PARTS else ():
        with suppress(ValueError):
            parse_timetable(tag, "".join(map(str, texts)))
            return texts
    return [1] * len(pieces)
