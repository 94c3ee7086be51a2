"""Engines with a fault that shows only under some schedules. `check --variant` must find each."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from refengine import Engine, Instance
from refengine.core.instance import Change, Committed, Finished, LoopEvent, Token, Triggered, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role, Wait
from refengine.core.steps import Apply, EngineStep
from refengine.core.tracks import Tracks
from refengine.elements.catch import Catch
from refengine.elements.parallel_gateway import ParallelGateway


@frozen
class _HalfSwept(Committed):
    read: tuple[tuple[Watch, bool], ...]
    unread: tuple[Watch, ...]


class _LockPerRead(Loop):
    """A track can commit between two reads of one sweep."""

    def sweep_commit(self, instance: Instance, changes: tuple[Change, ...]) -> None:
        self.observer.sweeping(instance, tuple(change.path for change in changes))
        self.read_next(instance, (), tuple(self.due(instance, changes)))

    def handle(self, instance: Instance, event: LoopEvent, arming_order: Sequence[Wait]) -> None:
        if isinstance(event, _HalfSwept):
            self.read_next(instance, event.read, event.unread)
        else:
            super().handle(instance, event, arming_order)

    def read_next(
        self, instance: Instance, read: tuple[tuple[Watch, bool], ...], unread: tuple[Watch, ...]
    ) -> None:
        read += tuple(super().evaluate(instance, unread[:1]).items())
        if unread[1:]:
            instance.queue.insert(0, _HalfSwept((), read, unread[1:]))
        else:
            self.sweep(instance, dict(read))

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        return watches if isinstance(watches, dict) else super().evaluate(instance, watches)


class LockPerRead(Engine):
    """The sweep takes the data's lock for each condition, and not once for all."""

    loop_type = _LockPerRead


class _ChecksOnlyParked(Loop):
    def handle(self, instance: Instance, event: LoopEvent, arming_order: Sequence[Wait]) -> None:
        if isinstance(event, Triggered) and self.voided(instance, event.watch):
            event = Triggered(self.next_wait(instance, event.watch) or event.watch)
        super().handle(instance, event, arming_order)

    def next_wait(self, instance: Instance, stale: Watch) -> Watch | None:
        """Where the track is now parked, if it went from one of the gateway's arms straight to a catch."""
        arms = (
            instance.process.nodes[wait.event] for wait in stale.owner.node.waits if wait.role is Role.CATCH
        )
        following = {flow.target for arm in arms for flow in arm.outgoing}
        parked = (
            owner
            for owner in instance.watches
            if isinstance(owner.node, Catch) and owner.node.id in following
        )
        return next((instance.watches[owner][0] for owner in parked), None)


class StaleDelivery(Engine):
    """A delivery checks that its track is parked, and not in which wait."""

    loop_type = _ChecksOnlyParked


class _ForksInTheLoop(Tracks):
    def run(self, instance: Instance, token: Token) -> None:
        if isinstance(token.node, ParallelGateway) and len(token.node.outgoing) > 1:
            instance.ready.remove(token)
            instance.queue.append(Finished(token, ()))
        else:
            super().run(instance, token)


@frozen
class _SendToSelf(Committed):
    """Only the loop receives from its queue, so with no buffer this send never returns."""


class _AnnouncesNewTracks(Loop):
    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        before = set(instance.ready)
        super().finish(instance, token, changes)
        for born in instance.ready:
            if (
                isinstance(token.node, ParallelGateway)
                and born not in before
                and isinstance(born.node, Catch)
            ):
                instance.queue.insert(0, _SendToSelf(()))


class UnbufferedQueue(Engine):
    """The loop makes a fork's tracks, and one born on a catch writes to the loop's unbuffered queue."""

    tracks_type = _ForksInTheLoop
    loop_type = _AnnouncesNewTracks

    def steps(self) -> list[EngineStep]:
        blocked = [
            Apply(each.number)
            for each in self.instances
            if each.queue and isinstance(each.queue[0], _SendToSelf)
        ]
        return [step for step in super().steps() if step not in blocked]


VARIANTS: dict[str, type[Engine]] = {
    "lock-per-read": LockPerRead,
    "stale-delivery": StaleDelivery,
    "unbuffered-queue": UnbufferedQueue,
}
