"""Misreadings of what a commit is, of when it is swept, and of what follows an evaluation error."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain

from attrs import evolve

from conformance.mutants.mutant import breaks
from refengine import Definitions, Engine, Instance, Observer, State
from refengine.engine import default_scheduler
from refengine.errors import EvaluationError
from refengine.instance import Committed, Token, Watch
from refengine.language.data import Value, Variables
from refengine.language.paths import Path
from refengine.loop import Loop
from refengine.model import ScriptTask, UserTask
from refengine.tracks import Tracks

# When a commit is swept


class _DefersScripts(Loop):
    @cached_property
    def deferred(self) -> dict[Instance, tuple[Path, ...]]:
        return {}

    def finish(self, instance: Instance, token: Token, changes: tuple[Path, ...]) -> None:
        if isinstance(token.node, ScriptTask) and changes:
            self.deferred[instance] = self.deferred.get(instance, ()) + changes
            changes = ()
        super().finish(instance, token, changes)


def _sweep_when_idle(engine: Engine) -> None:
    assert isinstance(engine.loop, _DefersScripts)
    default_scheduler(engine)
    if engine.loop.deferred:
        instance, changes = engine.loop.deferred.popitem()
        instance.queue.append(Committed(changes))
        engine.busy.append(instance)
        _sweep_when_idle(engine)


@breaks("SRD-048:FR-10", fault="no-evaluation-between-steps")
class NoEvaluationBetweenSteps(Engine):
    """What scripts write is swept only once every track has come to rest."""

    loop_type = _DefersScripts

    def __init__(self, observer: Observer) -> None:
        super().__init__(_sweep_when_idle, observer)


@breaks("SRD-048:FR-10")
class UserTaskCommitsUnswept(Loop):
    """The loop is not told of the variables that complete a user task."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Path, ...]) -> None:
        super().finish(instance, token, () if isinstance(token.node, UserTask) else changes)


@breaks("SRD-048:FR-11")
class SweepPerVariable(Engine):
    """A commit from outside is written and swept one variable at a time."""

    def set(self, instance: Instance, variables: Mapping[str, Value]) -> None:
        for count, (name, value) in enumerate(variables.items()):
            if count == 0 or instance.state is State.ACTIVE:
                super().set(instance, {name: value})


@breaks("SRD-048:FR-11", fault="one-fire-per-variable")
class OneFirePerVariable(Loop):
    """An edge fires once for each variable that its commit changed."""

    def sweep_commit(self, instance: Instance, changes: tuple[Path, ...]) -> None:
        before = instance.last_seen.copy()
        for _ in {change[0] for change in changes}:
            instance.last_seen.update({watch: before[watch] for watch in instance.last_seen})
            super().sweep_commit(instance, changes)


@breaks("SRD-048:NFR-2")
class TracksKeepTheirOwnEdges(Loop):
    """A track judges an edge by the last values it started with, so parallel tracks both fire it."""

    @cached_property
    def snapshots(self) -> dict[Token, dict[Watch, bool]]:
        return {}

    def finish(self, instance: Instance, token: Token, changes: tuple[Path, ...]) -> None:
        for sibling in instance.ready:
            self.snapshots.setdefault(sibling, instance.last_seen.copy())
        stale = self.snapshots.pop(token, {})
        instance.last_seen.update({watch: stale[watch] for watch in instance.last_seen if watch in stale})
        super().finish(instance, token, changes)


@breaks("SRD-048:NFR-1")
class CommitSignalAlways(Engine):
    """The loop is told of commits in a process that has no conditional event."""

    def deploy(self, definitions: Definitions) -> None:
        processes = tuple(evolve(process, has_conditionals=True) for process in definitions.processes)
        super().deploy(evolve(definitions, processes=processes))


# What has changed


@breaks("SRD-048:FR-10")
class EqualWriteIsChange(Tracks):
    """Writing the value that a variable already has counts as a change."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[Path, ...]:
        diffs = (
            Tracks.changes(self, variables, {name: value}) or [(name,)] for name, value in writes.items()
        )
        return tuple(chain(*diffs))


@breaks("SRD-048:FR-10")
class ShallowDiff(Tracks):
    """A change anywhere in a variable is reported as a change of all of it."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[Path, ...]:
        return tuple(change[:1] for change in super().changes(variables, writes))


@breaks("SRD-048:FR-10")
class TrueIsOne(Tracks):
    """Values are compared loosely, so going from 1 to true is no change."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[Path, ...]:
        unequal = {name: value for name, value in writes.items() if (name, value) not in variables.items()}
        return super().changes(variables, unequal)


# Evaluation errors


@breaks("SRD-048:FR-13")
class ErrorIsFalse(Loop):
    """A condition that cannot be evaluated is taken as false."""

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        readings = dict.fromkeys(watches, False)
        for watch in readings:
            with suppress(EvaluationError):
                readings[watch] = super().evaluate(instance, [watch])[watch]
        return readings


@breaks("SRD-048:FR-13", fault="failure-reported-as-success")
class FailureReportedAsSuccess(Loop):
    """An instance that cannot evaluate a condition stops, and is reported as completed."""

    def fail(self, instance: Instance, reason: str) -> None:
        super().fail(instance, "")
        instance.state = State.COMPLETED


@breaks("SRD-048:FR-13")
class FailureLeavesTracks(Loop):
    """A failed instance keeps its tokens."""

    def fail(self, instance: Instance, reason: str) -> None:
        instance.state, instance.failure = State.FAILED, reason
