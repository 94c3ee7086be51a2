"""Other choices on when a condition is evaluated, and on what is reported of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from conformance.mutants.dependencies import DependencyFilter
from conformance.mutants.mutant import MutantAdapter, differs_on
from conformance.protocol import Json
from refengine import Engine, Instance, Observer
from refengine.bpmn.language.values import Value
from refengine.core.instance import Change, Committed, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Conditional, Role, Wait
from refengine.elements.script_task import ScriptTask
from refengine.errors import EvaluationError
from refengine.scheduling import default_scheduler

# A boundary and its activity


@differs_on("boundary-before-host")
class HostWorksFirst(Loop):
    """An activity gets as far as it can before a boundary that was true at arming interrupts it."""

    arming: Token | None = None

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        self.arming = owner
        super().arm(instance, owner, waits)
        self.arming = None

    def fire(self, instance: Instance, watch: Watch) -> None:
        if watch.owner is self.arming and watch.wait.role is Role.BOUNDARY:
            while work := [each for each in instance.ready if watch.owner in (each, each.scope)]:
                self.tracks.run(instance, work[0])
        super().fire(instance, watch)


@differs_on("own-commit")
class OwnCommitFiresBoundary(Loop):
    """An activity's last commit is swept while its boundaries are still armed."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        if changes:
            self.sweep_commit(instance, changes)
        super().finish(instance, token, ())


# A sweep and the tracks


@differs_on("sweep-before-next-node")
class TrackRunsAheadOfSweep(Loop):
    """A track runs its next node before the sweep, which reads the data as the commit left it."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        committed, others = instance.variables.copy(), instance.ready.copy()
        super().finish(instance, token, ())
        if changes:
            for following in [each for each in instance.ready if each not in others]:
                self.tracks.run(instance, following)
            current, instance.variables = instance.variables, committed
            self.sweep_commit(instance, changes)
            instance.variables = current


class _DefersScripts(Loop):
    @cached_property
    def deferred(self) -> list[tuple[Instance, Committed]]:
        return []

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        if isinstance(token.node, ScriptTask) and changes:
            self.deferred.append((instance, Committed(changes)))
            changes = ()
        super().finish(instance, token, changes)


def _sweep_when_idle(engine: Engine) -> None:
    assert isinstance(engine.loop, _DefersScripts)
    default_scheduler(engine)
    if engine.loop.deferred:
        instance, commit = engine.loop.deferred.pop(0)
        instance.queue.append(commit)
        engine.busy.append(instance)
        _sweep_when_idle(engine)


@differs_on("sweep-before-next-node", fault="no-evaluation-between-steps")
class NoEvaluationBetweenSteps(Engine):
    """What scripts write is swept only once every track has come to rest."""

    loop_type = _DefersScripts

    def __init__(self, observer: Observer) -> None:
        super().__init__(_sweep_when_idle, observer)


class _Overtaken(Loop):
    def let_scripts_commit(self, instance: Instance) -> None:
        for token in instance.ready.copy():
            if isinstance(token.node, ScriptTask) and not token.node.waits:
                self.tracks.run(instance, token)


@differs_on("atomic-sweep")
class CommitBetweenConditions(_Overtaken):
    """Another track can commit between two conditions of one sweep."""

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        readings: dict[Watch, bool] = {}
        for watch in watches:
            readings |= super().evaluate(instance, [watch])
            self.let_scripts_commit(instance)
        return readings


@differs_on("atomic-sweep")
class CommitBetweenReads(_Overtaken):
    """Another track can commit between two reads of one condition."""

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        let_scripts_commit, visible = self.let_scripts_commit, self.tracks.visible

        class Live(dict[str, Value]):
            def __init__(self, scope: Token) -> None:
                self.scope = scope

            def __missing__(self, name: str) -> Value:
                value = visible(instance, self.scope)[name]
                let_scripts_commit(instance)
                return value

        return {watch: instance.conditions[watch].holds(Live(watch.data_scope)) for watch in watches}


# The conditional start of an event sub-process


def _starts_handler(wait: Wait) -> bool:
    return wait.role is Role.HANDLER and isinstance(wait.trigger, Conditional)


@differs_on("conditional-handler")
class HandlerNeedsEdge(Loop):
    """A handler whose condition is true on entry waits until it has been false."""

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        if _starts_handler(watch.wait):
            instance.last_seen[watch] = True


@differs_on("conditional-handler")
class HandlersSweptApart(DependencyFilter):
    """Handlers are evaluated after every commit, whatever they declare: last, and from the inside out."""

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        others = [watch for watch in super().due(instance, changes) if not _starts_handler(watch.wait)]
        return others + [watch for watch in reversed(instance.conditions) if _starts_handler(watch.wait)]


@differs_on("conditional-handler")
class HandlerErrorIsFalse(Loop):
    """A handler whose condition cannot be evaluated does not start, and nothing fails."""

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        readings = dict.fromkeys(watches, False)
        for watch in readings:
            try:
                readings |= super().evaluate(instance, [watch])
            except EvaluationError:
                if not _starts_handler(watch.wait):
                    raise
        return readings


@differs_on("conditional-handler")
class HandlerSeesEachVariable(Engine):
    """A conditional handler of the process sees a user task's results one variable at a time."""

    def complete(
        self,
        instance: Instance,
        task: str,
        variables: Mapping[str, Value] | None = None,
        iteration: int | None = None,
    ) -> None:
        if any(map(_starts_handler, instance.process.waits)):
            for name, value in list((variables or {}).items())[:-1]:
                self.set(instance, {name: value})
        super().complete(instance, task, variables, iteration)


# Facts


@differs_on("no-other-facts")
class EveryWatchIsDropped(MutantAdapter):
    """Each watch that goes is also reported as dropped, even a boundary's, or a catch's that has fired."""

    def observe(self) -> Json:
        observation = super().observe()
        for instance in observation["instances"]:
            instance["facts"] += [
                fact | {"kind": "event-flow", "phase": "dropped"}
                for fact in instance["facts"]
                if (fact["kind"], fact["phase"]) in {("boundary", "disarmed"), ("event-flow", "fired")}
            ]
        return observation
