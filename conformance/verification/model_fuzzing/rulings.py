"""What a step on a user's model can meet, beyond all that one on a generated model can."""

from collections.abc import Iterator
from datetime import timedelta

from conformance.scenarios.model_table import Row
from conformance.scenarios.plan import Request
from conformance.scenarios.triggers import When
from conformance.verification.checking.ledger import throw_in
from conformance.verification.exploring.moves import Move
from conformance.verification.fuzzing.rulings import RULINGS_ON_FAILURE, SituationsAndRulings
from conformance.verification.generating.stimuli import addressee
from conformance.verification.model_fuzzing import data_rulings
from conformance.verification.model_fuzzing.subject import Subject
from refengine import Engine, Instance
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import Position
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Token, Watch
from refengine.core.model import Node, Role
from refengine.core.steps import Apply, Run, Tick
from refengine.elements.loops.counters import COUNTER, first_number, is_mentioned
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Iteration, Repetition, activity_of
from refengine.elements.message import Message
from refengine.elements.signal import SignalThrow
from refengine.elements.timer import ComputedTimer, TimedStarter, Timer

# By words in the reason for which an instance fails.
_OF_FAILURES = {"no flow out of": "no-way-out", "no such process is deployed": "missing-callee"}


class FileSituations(SituationsAndRulings):
    """For one stimulus. `due` is when the timers fall due that it is meant to fire, if it is."""

    def __init__(self, subject: Subject, due: timedelta | None = None) -> None:
        super().__init__(subject.tables)
        self.subject, self.due = subject, due
        self.barred: dict[str, None] = {}  # Why no profile judges the step.

    def can_be_judged(self) -> bool:
        return not self.barred and self.subject.palette.has(*self.met)

    def before(self, engine: Engine, move: Move) -> None:
        if isinstance(move, Tick):
            self.engine = engine
            alarms = (each for each in engine.clock.alarms.values() if each.due <= engine.clock.horizon)
            for alarm in (each for each in alarms if each.due != self.due):
                self.met.add("due-instant" if alarm.due == engine.clock.horizon else "stepwise-clock")
            return
        super().before(engine, move)
        if isinstance(move, Run):
            self.reaching(engine.instances[move.instance], move.token)
        elif isinstance(move, Apply):
            instance = engine.instances[move.instance]
            if (throw := throw_in(instance, instance.queue[0])) and len(throw.catchers(instance)) > 1:
                self.met.add("equal-catchers")

    def requested(self, request: Request) -> None:
        for starter in (each for each in self.engine.clock.alarms if isinstance(each, TimedStarter)):
            self.met.update(["cycle-dates"] * starter.timer.timetable.is_cycle)
        if request.op == "complete" and (instance := addressee(request, self.engine)):
            is_call = self.row(instance, request.fields["element"]).kind is kinds.CALL_ACTIVITY
            self.met.update(["global-task-data"] * bool(is_call and request.fields["variables"]))
        super().requested(request)

    def reaching(self, instance: Instance, token: Token) -> None:
        name, limits = activity_of(token.node.id), self.subject.limits[instance.process.id]
        self.check_bar(instance, name)
        if token.node.id in limits.texts:
            visible = self.engine.tracks.visible(instance, token)
            for text, is_whole in limits.texts[name].items():
                if not isinstance(visible.get(text), str if is_whole else (str, int)):
                    self.barred[f"{name!r} needs a string in {text!r}, which only the engine reads"] = None
        if token.scope:
            self.met.update(self.constructs(instance, token.node))
            self.met.update(
                data_rulings.rulings_of_run(self.engine, instance, token, self.row(instance, name))
            )
        if isinstance(token.node, Repetition):
            self.met.update(self.rulings_of_loop(instance, token.node))

    def check_bar(self, instance: Instance, element: str) -> None:
        if reason := self.subject.limits[instance.process.id].barred.get(element):
            self.barred[reason] = None
        if element == instance.process.id and not self.subject.is_executable(element):
            self.barred[f"the process {element!r} is not marked as executable"] = None

    def constructs(self, instance: Instance, node: Node) -> Iterator[str]:
        """Those that `--avoid` can name."""
        row = self.row(instance, node.id)
        yield from ["throw"] * isinstance(node, SignalThrow)
        yield from ["fork"] * (row.kind is kinds.PARALLEL_GATEWAY)
        yield from ["conditional-flow"] * any(flow.holds for flow in node.outgoing)
        yield from ["loop"] * (not row.loop and node.id in instance.completed)
        yield from ["inner-terminate"] * (row.kind is kinds.TERMINATE_END_EVENT and bool(row.scope))

    def rulings_of_loop(self, instance: Instance, loop: Repetition) -> Iterator[str]:
        """A model that spells the counters as Flowable and Camunda 7 do has asked them for theirs."""
        activity = self.subject.elements[instance.process.id][activity_of(loop.id)]
        is_theirs = first_number(activity) == 0 and self.subject.reader.descends_from_activiti
        if is_mentioned(activity, COUNTER) and not is_theirs:
            yield "counter-from-one"
        if isinstance(loop, MultiInstance):
            if loop.in_turn and is_mentioned(activity, "numberOfInstances"):
                yield "planned-total"
            if loop.result and (loop.completion or not loop.in_turn):
                yield "results-by-position"

    def writing(self, instance: Instance, row: Row, names: set[str]) -> None:
        super().writing(instance, row, names)
        boundaries = self.tables[instance.process.id].boundaries(row.id)
        if names and any(isinstance(trigger, When) for each in boundaries for trigger in each.triggers):
            self.met.add("last-iteration-commit" if row.loop else "own-commit")

    def armed(self, watch: Watch) -> None:
        super().armed(watch)
        instance, trigger = self.engine.instances[watch.instance], watch.wait.trigger
        self.check_bar(instance, watch.wait.event)
        row = self.row(instance, watch.wait.event)
        is_arm = watch.wait.role is Role.CATCH and watch.owner.node.id != row.id
        for position in [Position.GATEWAY_ARM] if is_arm else row.kind.positions[:1]:
            self.met.update([str(position), *(f"{each.kind.name}:{position}" for each in row.triggers)])
        is_nameless = isinstance(trigger, Message) and not trigger.name
        if is_nameless and not self.subject.reader.descends_from_activiti:
            self.met.add("receive-task-by-id")
        if isinstance(trigger, Timer | ComputedTimer) and (alarm := self.engine.clock.alarms.get(watch)):
            self.met.update(["calendar-months"] * bool(alarm.timetable.interval.months))
            if alarm.timetable.until != timedelta.max and not self.subject.reader.follows("flowable"):
                self.met.add("cycle-dates")  # The reference reads its end date as Flowable does.
            if isinstance(trigger, ComputedTimer):
                armed = trigger.timetable(self.engine.tracks.visible(instance, watch.data_scope))
                if armed.origin is not None and (armed.is_cycle or armed.origin <= self.engine.clock.horizon):
                    self.met.add("cycle-dates" if armed.is_cycle else "past-date")

    def committing(self, instance: Instance, writes: Variables) -> None:
        super().committing(instance, writes)
        for trigger in (watch.wait.trigger for watch in instance.armed()):
            if isinstance(trigger, ComputedTimer) and variables_read(trigger.time.pieces) & writes.keys():
                self.met.add("computed-time")
        for node in (token.data_scope.node for token in instance.scopes if isinstance(token.node, Iteration)):
            items = node.collection if isinstance(node, MultiInstance) else None
            if items and variables_read([items.expression]) & writes.keys():
                self.met.add("fixed-items")

    def failed(self, reason: str) -> None:
        """Our own values may be to blame, so a failure is judged only where a ruling foresees it."""
        self.met.update(name for words, name in _OF_FAILURES.items() if words in reason)
        if self.met.isdisjoint(RULINGS_ON_FAILURE):
            self.barred[f"an instance fails on the reference: {reason}"] = None
