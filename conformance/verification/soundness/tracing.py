"""The reference engine, made to tell which variables an act reads, and to forget what decides nothing."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, Self

from attrs import Factory, define, evolve

from conformance.scenarios.plan import Request
from conformance.verification.exploring.moves import Move, SearchObserver, manual_scheduler
from conformance.verification.outside.formulas import mappings_of
from conformance.verification.outside.models import ModelFile
from conformance.verification.outside.naming import ElementId
from conformance.verification.outside.offers import is_hidden
from conformance.verification.outside.values import Values
from refengine import Engine, Instance, State
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Value, Variables
from refengine.core.instance import Change, Token, outwards
from refengine.core.model import Flow, Node, Process
from refengine.core.steps import Apply, Run
from refengine.elements.calls.calling import CallActivity
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Progress, progress_of
from refengine.elements.loops.standard import StandardLoop
from refengine.elements.message.index import IndexedTracks
from refengine.elements.message.letters import Letter
from refengine.elements.reachability import predecessors
from refengine.elements.script_task import ScriptTask

MAX_CROWD = 8  # Tokens at one node of one scope, while the engine has not settled.

Variable = tuple[int, str]  # The number of an instance, and a name.


def first_caller(instances: Sequence[Instance], instance: Instance) -> Instance:
    """Itself, if nobody called it. With all that it has called, it is a *family*."""
    while instance.caller:
        instance = instances[instance.caller.instance]
    return instance


@define
class Trace:
    """Of one act, under all of its schedules."""

    # Of values from before the act, first first. Calls pass values on, so each goes by its first caller.
    reads: dict[Variable, None] = Factory(dict)
    entered: set[ElementId] = Factory(set)
    completed: set[ElementId] = Factory(set)
    unprovided: set[int] = Factory(set)  # The first callers of those that read what they lacked.
    ended: set[str] = Factory(set)  # The processes of the instances that ended, called ones apart.
    come_to: set[ElementId] = Factory(set)  # Also the joins that hold a token and never pass it on.
    crowded: dict[ElementId, None] = Factory(dict)  # Where a schedule left tokens behind.
    has_recounted: bool = False  # A schedule passed twice where the values allow for once.

    @property
    def reached(self) -> frozenset[ElementId]:
        """A boundary completes without being entered."""
        return frozenset(self.entered | self.completed)


@define
class Tracer(SearchObserver):
    values: Values
    trace: Trace = Factory(Trace)
    # Of this schedule:
    unserved: frozenset[ElementId] = frozenset()  # The receivers that have missed a message.
    written: frozenset[Variable] = frozenset()
    passed: frozenset[Node] = frozenset()
    instances_at_first: int = 0  # As the last request was made.
    has_left_behind: bool = False
    is_inside: bool = False  # The engine is taking a step of its own.

    def copy(self) -> Self:
        return evolve(self)

    def memory(self, name: Callable[[object], Hashable]) -> Iterable[Hashable]:
        return self.unserved, self.written, self.passed, self.has_left_behind

    def before(self, engine: Engine, move: Move) -> None:
        self.is_inside = isinstance(move, Run | Apply)
        if isinstance(move, Request) or not self.instances_at_first:
            self.instances_at_first = len(engine.instances)

    def after(self, engine: Engine, move: Move) -> None:
        """With no history, a lap of a loop comes back to the state that it left."""
        for instance in engine.instances:
            if instance.completed:
                self.trace.completed.update((instance.process.id, each) for each in instance.completed)
                instance.completed.clear()
        if len(engine.instances) > self.instances_at_first + MAX_CROWD:
            self._forget_last_call(engine.instances)

    def _forget_last_call(self, instances: list[Instance]) -> None:
        """A loop round a call leaves an instance on each lap. The later ones then lose their numbers."""
        if (caller := instances[-1].caller) and instances[-1].state is not State.ACTIVE:
            call, holder = caller.returning.token, instances[caller.instance]
            if not (
                holder.holds(call) or any(isinstance(each.node, MultiInstance) for each in outwards(call))
            ):
                instances.pop()
                self.has_left_behind, self.trace.crowded[holder.process.id, call.node.id] = True, None

    def entered(self, instance: Instance, node: Node) -> None:
        self.trace.entered.add((instance.process.id, node.id))
        if node in self.values.predicates.once_only:
            self.trace.has_recounted |= node in self.passed
            self.passed |= {node}

    def leaves_behind(self, instance: Instance, node: Node, count: int) -> bool:
        """Whether one more token there is too many, as in a loop that forks on each lap.

        It is then left out, as by a schedule that never runs it, so that the loop comes back to a state.
        """
        if count < MAX_CROWD or count < _widest_merge(instance.process):
            return False
        self.has_left_behind, self.trace.crowded[instance.process.id, node.id] = True, None
        return True


def tracer_of(engine: Engine) -> Tracer:
    tracer = engine.hub.observer
    assert isinstance(tracer, Tracer)
    return tracer


def _widest_merge(process: Process) -> int:
    return max(map(len, predecessors(process).values()), default=0)


class _Telling(dict[str, Value]):
    """Variables that tell of each look-up."""

    def __init__(self, variables: Variables, tell: Callable[[str], None]) -> None:
        super().__init__(variables)
        self.tell = tell

    def __getitem__(self, name: str) -> Value:
        self.tell(name)
        return super().__getitem__(name)

    def __contains__(self, name: object) -> bool:
        self.tell(str(name))
        return super().__contains__(name)

    def get(self, name: str, default: Any = None) -> Value:
        self.tell(name)
        return super().get(name, default)

    def copy(self) -> "_Telling":
        return _Telling(self, self.tell)

    def __or__(self, own: Variables) -> "_Telling":  # type: ignore[override]
        return _Telling(super().__or__(own), lambda name: None if name in own else self.tell(name))


class _TracingTracks(IndexedTracks):
    observer: Tracer

    def enter(self, instance: Instance, node: Node, scope: Token) -> None:
        self.observer.entered(instance, node)
        tokens = instance.scopes[scope].tokens
        count = sum(each.node is node for each in tokens) if len(tokens) >= MAX_CROWD else 0
        if not self.observer.leaves_behind(instance, node, count):
            super().enter(instance, node, scope)

    def follow(self, instance: Instance, flows: Sequence[Flow], scope: Token) -> None:
        self.observer.trace.come_to.update((instance.process.id, flow.target) for flow in flows)
        for join, arrived in instance.scopes[scope].held.items():
            for flow in (each for each in flows if each in arrived):
                arrived[flow] -= self.observer.leaves_behind(instance, join, arrived[flow])
        super().follow(instance, flows, scope)

    def open(self, instance: Instance, scope: Token, entries: Sequence[str]) -> None:
        whole = scope.data_scope
        if isinstance(loop := whole.node, StandardLoop) and loop.maximum is None:
            laps = progress_of(instance, whole).begun
            laps = min(laps, self.observer.values.simplest(loop.counter, laps))  # It can only rise.
            instance.scopes[whole].memory[Progress] = Progress(0, laps)
        super().open(instance, scope, entries)

    def visible(self, instance: Instance, scope: Token) -> Variables:
        def tell(name: str) -> None:
            if not (is_hidden(instance, scope, name) or _is_only_passed_on(scope.node, name)):
                self._read(instance, name)

        return _Telling(super().visible(instance, scope), tell)

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        tracer = self.observer
        if tracer.is_inside:
            writes = {name: tracer.values.simplest(name, value) for name, value in writes.items()}
        if isinstance(scope.node, ScriptTask):
            own = (name for name in writes if instance.owner(scope, name) is instance.root)
            tracer.written |= {(instance.number, name) for name in own if name in tracer.values.of}
        return super().commit(instance, scope, writes)

    def end(self, instance: Instance, state: State) -> None:
        if instance.caller and isinstance(call := instance.caller.returning.token.node, CallActivity):
            for name in sorted(variables_read(call.outward.expressions).union(call.outward.if_set)):
                self._read(instance, name)
            self.observer.written = frozenset()  # What it gives back may replace them.
        else:
            self.observer.trace.ended.add(instance.process.id)
        super().end(instance, state)

    def note_lost(self, letter: Letter) -> None:
        if letter.address.event:  # It went along a message flow.
            self.observer.unserved |= {(letter.address.process, letter.address.event)}

    def _read(self, instance: Instance, name: str) -> None:
        tracer = self.observer
        if (instance.number, name) not in tracer.written and name in tracer.values.of:
            first = first_caller(self.roster.instances, instance)
            tracer.trace.reads[first.number, name] = None
            if instance.variables.get(name) is None and first.variables.get(name) is None:
                tracer.trace.unprovided.add(first.number)


def _is_only_passed_on(node: Node, name: str) -> bool:
    """It counts as read when the called instance reads it."""
    if not (isinstance(node, CallActivity) and node.inward.everything):
        return False
    own = (each.expression for each in (node.callee, *mappings_of(node)))
    return name not in variables_read([*own, *node.inward.expressions])


class TracingEngine(Engine):
    tracks_type = _TracingTracks


def deployed(files: Sequence[ModelFile], held: Collection[ElementId], tracer: Tracer) -> Engine:
    engine = TracingEngine(manual_scheduler, tracer)
    for file in files:
        engine.deploy(file.definitions({task for process, task in held if process in file.parts}))
    return engine
