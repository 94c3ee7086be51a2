"""Misreadings of what a commit is, of when it is swept, and of what follows an evaluation error."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from attrs import evolve

from conformance.mutants.mutant import breaks
from refengine import Definitions, Engine, Instance, State
from refengine.bpmn.language.values import Value
from refengine.core.instance import Change, Token, Watch
from refengine.core.loop import Loop
from refengine.elements.user_task import UserTask
from refengine.errors import EvaluationError

# When a commit is swept


@breaks("SRD-048:FR-10")
class UserTaskCommitsUnswept(Loop):
    """The loop is not told of the variables that complete a user task."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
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

    def sweep_commit(self, instance: Instance, changes: tuple[Change, ...]) -> None:
        before = instance.last_seen.copy()
        for _ in {change.path[0] for change in changes}:
            instance.last_seen.update({watch: before[watch] for watch in instance.last_seen})
            super().sweep_commit(instance, changes)


@breaks("SRD-048:NFR-2")
class TracksKeepTheirOwnEdges(Loop):
    """A track judges an edge by the last values it started with, so parallel tracks both fire it."""

    @cached_property
    def snapshots(self) -> dict[Token, dict[Watch, bool]]:
        return {}

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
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
    """An instance that fails, as when it cannot evaluate a condition, is reported as completed."""

    def fail(self, instance: Instance, reason: str) -> None:
        super().fail(instance, "")
        instance.state = State.COMPLETED


@breaks("SRD-048:FR-13")
class FailureLeavesTracks(Loop):
    """A failed instance keeps its tokens."""

    def fail(self, instance: Instance, reason: str) -> None:
        instance.state, instance.failure = State.FAILED, reason
