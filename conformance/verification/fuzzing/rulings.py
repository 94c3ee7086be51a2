"""Where a case comes to rest on one of our rulings, so that a legal engine may go another way from there.

Each test errs towards yes: that only costs a few steps of a case, where a wrong no would blame an engine.
No case at all touches the rulings that are not named here.
"""

from attrs import evolve

from conformance.scenarios.model_table import ModelTable, Row
from conformance.scenarios.plan import Request
from conformance.scenarios.triggers import Named, When
from conformance.verification.checking.views import Data, data_of, truth
from conformance.verification.exploring.moves import Move
from conformance.verification.fuzzing import calls, joins, letters, loops, scoped_data, timers
from conformance.verification.fuzzing.compensation import CompensationRulings
from conformance.verification.fuzzing.propagation import propagation_rulings
from conformance.verification.fuzzing.situations import Situations
from conformance.verification.generating.loops import RESULTS
from conformance.verification.generating.palette import UNDECIDED_FAILURE
from conformance.verification.generating.scoped_data import ANSWER
from conformance.verification.generating.stimuli import Tables, addressee, variables_of
from refengine import Engine, Instance
from refengine.bpmn.catalogue import (
    DATA_INPUT,
    EVENT_SUB_PROCESS,
    MESSAGE,
    PROPERTY,
    SIGNAL,
    TERMINATE_END_EVENT,
    USER_TASK,
)
from refengine.bpmn.kinds import Family
from refengine.bpmn.language.expressions import paths_read
from refengine.bpmn.language.values import Variables
from refengine.core.data import diff, overlap
from refengine.core.instance import Finished, Token, Triggered, Watch
from refengine.core.model import Container, Role
from refengine.core.steps import Apply, Run, Tick
from refengine.elements.calls.calling import Returning
from refengine.elements.loops.repeating import activity_of

RULINGS_ON_FAILURE = ("no-way-out", "missing-callee", "uncaught-error", "failed-callee")


def with_properties(table: ModelTable) -> ModelTable:
    """What a sub-process writes is the instance's on every engine only if the process declares it."""
    is_undone = any(row.kind.leads_to_handler for row in table.rows)  # A handler may get a scope too.
    if not is_undone and not any(
        (row.scope or row.loop) and (row.script or row.outputs or row.kind is USER_TASK) for row in table.rows
    ):
        return table
    undeclared = (name for name in variables_of(table) if name not in table.by_id)
    return evolve(table, rows=(*table.rows, *(Row(name, PROPERTY) for name in undeclared)))


def _starts_handler(watch: Watch) -> bool:
    return watch.wait.role is Role.HANDLER


def _only_waits(row: Row, table: ModelTable) -> bool:
    triggers = (trigger for each in (row, *table.boundaries(row.id)) for trigger in each.triggers)
    waits = not row.loop and (row.kind is USER_TASK or row in table.waits)
    return waits and not any(isinstance(trigger, When) for trigger in triggers)


class SituationsAndRulings(Situations):
    # Of the commit in progress:
    writes: Variables
    old_data: Data
    were_true: list[Watch]

    def __init__(self, tables: Tables) -> None:
        super().__init__()
        self.tables = tables
        self.strays: set[tuple[str | None, Named]] = set()  # Messages that nothing took, by addressee.

    def row(self, instance: Instance, element: str) -> Row:
        return self.tables[instance.process.id].by_id[activity_of(element)]

    def ready_rows(self, instance: Instance) -> list[Row]:
        return [self.row(instance, token.node.id) for token in instance.ready if token.scope]

    def rests(self, instance: Instance, element: str) -> bool:
        """Whether something follows the element, and all that does only waits."""
        table, row = self.tables[instance.process.id], self.row(instance, element)
        following = [table.by_id[target] for target in row.targets]
        return bool(following) and not row.loop and all(_only_waits(row, table) for row in following)

    def compensation(self, number: int) -> CompensationRulings:
        instance = self.engine.instances[number]
        return CompensationRulings(instance, self.tables[instance.process.id])

    def before(self, engine: Engine, move: Move) -> None:
        super().before(engine, move)
        if isinstance(move, Run | Apply):
            self.met.update(self.compensation(move.instance).of_step(move))
        if isinstance(move, Apply):
            instance = engine.instances[move.instance]
            self.met.update(propagation_rulings(engine, instance, self.rests))
            if isinstance(delivery := instance.queue[0], Triggered) and delivery.watch in instance.armed():
                self.met.update(joins.rulings_of_occurrence(instance, delivery.watch))
        match move:
            case Request():
                self.requested(move)
            case Run(number, token) if token.scope:
                self.running(engine.instances[number], token)
            case Apply(number) if isinstance(
                event := engine.instances[number].queue[0], Finished | Returning
            ):
                instance = engine.instances[number]
                if instance.conditions and scoped_data.gives_outputs(event.token.node):
                    self.sweeping_late(instance, event.token)
                elif isinstance(event, Finished) and event.changes:
                    self.finishing(instance, event.token)
            case Tick():
                self.met.update(timers.rulings_of_tick(engine.clock))

    def ended(self, engine: Engine, known: int) -> None:
        """In a settled state. `known` is how many instances there were before the request."""
        self.met.update(calls.situations_of_ending(engine, known))
        for instance in (each for each in engine.instances if each.failure):
            self.failed(instance.failure)
            passed = [self.row(instance, each) for each in instance.completed if len(engine.instances) > 1]
            if any(row.host and trigger.kind is SIGNAL for row in passed for trigger in row.triggers):
                self.met.add("failing-boundary")

    def failed(self, reason: str) -> None:
        """Shrinking takes values away, and so leads to failures that no generated case has."""
        if reason not in self.failures_of_sweeps and self.met.isdisjoint(RULINGS_ON_FAILURE):
            self.met.add(UNDECIDED_FAILURE)

    def requested(self, request: Request) -> None:
        fields = request.fields
        self.met.update(timers.rulings_of_starts(self.engine.clock))
        if request.op == "correlate":
            self.met.update(letters.rulings_of_publishing(self.engine, fields))
        if request.op == "signal":
            names = {each for table in self.tables.values() for each in table.triggers}
            if not fields["name"].islower() and Named(SIGNAL, fields["name"].lower()) in names:
                self.met.add("letter-case")
        if instance := addressee(request, self.engine):
            if request.op == "message":
                self.sent(instance, Named(MESSAGE, fields["name"]), fields.get("variables", {}))
            elif request.op in ("complete", "fail"):
                node, variables = instance.process.nodes[fields["element"]], fields["variables"]
                self.writing(instance, self.row(instance, node.id), set(variables) - {ANSWER})
                if request.op == "complete":
                    self.met.update(scoped_data.rulings_of_giving(instance, node, variables))

    def sent(self, instance: Instance, message: Named, payload: Variables) -> None:
        self.met.update(joins.rulings_of_message(instance, message.name))
        events = (self.row(instance, each.wait.event) for each in instance.armed())
        if not (takers := [row for row in events if message in row.triggers]):
            self.strays.add((instance.name, message))
        if payload and not any(row.outputs for row in takers):
            self.met.add("message-variables")
        for row in (each for each in takers if each.outputs):
            self.writing(instance, row, {each.variable for each in row.outputs})
            self.met.update(scoped_data.rulings_of_giving(instance, instance.process.nodes[row.id], payload))
            if instance.conditions:
                self.met.add("sweep-before-next-node")

    def running(self, instance: Instance, token: Token) -> None:
        self.met |= joins.rulings_of_gateways(instance.process)
        self.met.update(letters.rulings_of_node(token.node))
        row = self.row(instance, token.node.id)
        self.met.update(calls.rulings_of_run(self.engine, instance, token))
        self.met.update(loops.rulings_of_run(self.engine, instance, token))
        self.met.update(scoped_data.rulings_of_run(instance, token, row))
        written = {each.variable for each in row.script} - {RESULTS.item}
        written |= {each.variable for each in row.outputs}
        self.writing(instance, row, scoped_data.not_local(instance, token, written))
        if row.exits and all(way.condition for way in row.exits):
            self.met.add("no-way-out")
        if isinstance(token.node, Container) and not token.node.children:
            self.met.add("empty-sub-process")
        if row.kind is TERMINATE_END_EVENT and row.scope:
            in_handler = self.row(instance, row.scope).kind is EVENT_SUB_PROCESS
            self.met.add("terminate-in-handler" if in_handler else "terminated-sub-process")

    def writing(self, instance: Instance, row: Row, names: set[str]) -> None:
        declared = {each.id for each in self.tables[instance.process.id].rows if each.kind is not DATA_INPUT}
        if (row.scope or row.loop) and not names <= declared:
            self.met.add("instance-data")

    def finishing(self, instance: Instance, token: Token) -> None:
        """A track's commit is about to be swept."""
        if any(truth(watch, instance) != last for watch, last in instance.last_seen.items()):
            self.sweeping_late(instance, token)

    def sweeping_late(self, instance: Instance, token: Token) -> None:
        """When a commit is swept matters, unless what could run first only waits."""
        if not self.rests(instance, token.node.id) or instance.ready or len(instance.queue) > 1:
            self.met.add("sweep-before-next-node")

    def armed(self, watch: Watch) -> None:
        super().armed(watch)
        self.met.update(timers.rulings_of_arming(self.engine.clock, watch))
        instance = self.engine.instances[watch.instance]
        if any(
            (instance.name, each) in self.strays for each in self.row(instance, watch.wait.event).triggers
        ):
            self.met.add("message-not-kept")
        if watch not in instance.conditions:
            return
        self.met.update(scoped_data.rulings_of_condition(instance, watch))
        if (reading := truth(watch, instance)) is not False:
            if _starts_handler(watch):
                self.met.add("conditional-handler")
            elif reading and watch.wait.role is Role.BOUNDARY:
                host = self.row(instance, watch.owner.node.id)
                if host.loop or host.callee or (host.kind.family is Family.SCOPE and watch.wait.interrupting):
                    self.met.add("boundary-before-host")

    def thrown(self, signal: str) -> None:
        super().thrown(signal)
        for instance in self.engine.instances:
            self.met.update(joins.situations_of_signal(instance, signal))

    def fired(self, watch: Watch) -> None:
        super().fired(watch)
        self.met.update(loops.rulings_of_fire(watch))
        self.met.update(self.compensation(watch.instance).of_fire(watch))

    def committing(self, instance: Instance, writes: Variables) -> None:
        self.writes, self.old_data = writes, data_of(instance)
        self.were_true = [watch for watch in instance.conditions if truth(watch, instance)]

    def committed(self, instance: Instance) -> None:
        super().committed(instance)
        self.met.update(joins.rulings_of_commit(instance, self.were_true))
        writes = self.writes
        before = scoped_data.overwritten(self.old_data, data_of(instance), instance)
        # Going from 1 to true is a change only by our ruling, and `!=` does not see it.
        unequal = [name for name in writes if before.get(name) != writes[name]]
        changes = [path for name in unequal for path in diff(before.get(name), writes[name], (name,))]
        for watch, condition in instance.conditions.items():
            reading, declared = truth(watch, instance), condition.dependencies
            skipped = bool(declared) and not any(overlap(one, other) for one in declared for other in changes)
            stale = reading != instance.last_seen[watch]
            if _starts_handler(watch) and (reading is None or len(writes) > 1 or (stale and skipped)):
                self.met.add("conditional-handler")
            for name in {str(path[0]) for path in declared} & writes.keys() if stale and skipped else ():
                is_equal = not any(diff(before.get(name), writes[name], (name,)))
                self.met.add("equal-write" if is_equal else "structural-diff")

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        super().evaluated(instance, readings)
        edges = [watch for watch, now in readings.items() if now and not instance.last_seen[watch]]
        for watch in edges:
            self.met.update(joins.rulings_of_occurrence(instance, watch))
        if len(edges) > 1 and any(map(_starts_handler, edges)):
            self.met.add("conditional-handler")
        reads = sum(len(list(paths_read(instance.conditions[watch].expression))) for watch in readings)
        if reads > 1 and any(row.script for row in self.ready_rows(instance)):
            self.met.add("atomic-sweep")
