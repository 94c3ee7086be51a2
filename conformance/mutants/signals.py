"""Misreadings of who gets a signal, and when."""

from collections.abc import Sequence
from functools import cached_property

from conformance.mutants.liberties import Lingers, is_arm
from conformance.mutants.mutant import breaks
from refengine import Engine, Instance, State
from refengine.core.hub import Catcher, Hub, Starter
from refengine.core.instance import Token, Triggered, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role, Signal, Wait
from refengine.core.tracks import Tracks
from refengine.errors import EvaluationError

# Matching


@breaks("SRD-020:FR-1")
class AnySignalWakes(Hub):
    """A signal reaches every catcher and signal start, whatever name that waits for."""

    def broadcast(self, signal: str) -> None:
        for name in self.waiters:
            super().broadcast(name)


# Reach


@breaks("SRD-020:FR-3")
class OneCatcherInAll(Hub):
    """A signal is used up by the catcher that has waited longest."""

    def broadcast(self, signal: str) -> None:
        self.in_flight.extend(list(self.waiters.get(signal, ()))[:1])


@breaks("SRD-020:FR-3", fault="only-one-catcher-woken")
class OneCatcherPerInstance(Hub):
    """A signal wakes one catcher in each instance."""

    def broadcast(self, signal: str) -> None:
        catchers = self.waiters.get(signal, ())
        self.in_flight.extend({getattr(each, "instance", each): each for each in catchers}.values())


class _Reach(Tracks):
    def reaches(self, catcher: Catcher, thrower: Instance) -> bool:
        raise NotImplementedError

    def throw(self, instance: Instance, token: Token, signals: Sequence[str]) -> None:
        for signal in signals:
            catchers = self.hub.waiters.get(signal, ())
            self.hub.in_flight.extend(each for each in catchers if self.reaches(each, instance))
        super().throw(instance, token, ())


@breaks("BPMN:signal")
class SignalStaysInInstance(_Reach):
    """A thrown signal does not leave its instance."""

    def reaches(self, catcher: Catcher, thrower: Instance) -> bool:
        return isinstance(catcher, Watch) and catcher.instance == thrower.number


@breaks("SRD-020:NFR-1")
class SignalSkipsThrower(_Reach):
    """A thrown signal reaches every instance but its own."""

    def reaches(self, catcher: Catcher, thrower: Instance) -> bool:
        return isinstance(catcher, Starter) or catcher.instance != thrower.number


@breaks("SRD-020:FR-3", fault="failure-spreads")
class FailureEndsBroadcast(Engine):
    """Catchers are served one after the other, and one that fails keeps the signal from the rest."""

    def deliver(self, catcher: Catcher) -> None:
        super().deliver(catcher)
        rest = list(self.hub.in_flight)
        self.hub.in_flight.clear()
        self.scheduler(self)
        if isinstance(catcher, Starter) or self.instances[catcher.instance].state is not State.FAILED:
            self.hub.in_flight.extend(rest)


@breaks("SRD-020:FR-4")
class UncaughtThrowFails(Tracks):
    """A throw that nothing waits for fails its instance."""

    def throw(self, instance: Instance, token: Token, signals: Sequence[str]) -> None:
        if any(signal not in self.hub.waiters for signal in signals):
            raise EvaluationError("nothing waits for the signal")
        super().throw(instance, token, signals)


# Time


@breaks("SRD-020:NFR-1", fault="late-subscriber-served")
class SignalBuffered(Hub):
    """A signal that nothing waits for is kept for the next catcher."""

    @cached_property
    def kept(self) -> set[str]:
        return set()

    def broadcast(self, signal: str) -> None:
        super().broadcast(signal)
        if signal not in self.waiters:
            self.kept.add(signal)

    def subscribe(self, signal: str, catcher: Catcher) -> None:
        super().subscribe(signal, catcher)
        if signal in self.kept:
            self.kept.remove(signal)
            self.in_flight.append(catcher)


@breaks("SRD-020:NFR-1", fault="caught-repeatedly")
class SignalCaughtTwice(Loop):
    """An event that is armed again right after its signal catches that signal once more."""

    just_fired: tuple[int, Wait] | None = None
    echo: Watch | None = None

    def fire(self, instance: Instance, watch: Watch) -> None:
        is_new = isinstance(watch.wait.trigger, Signal) and watch is not self.echo
        self.just_fired = (instance.number, watch.wait) if is_new else None
        super().fire(instance, watch)

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        if self.just_fired == (instance.number, watch.wait):
            self.echo = watch
            instance.queue.append(Triggered(watch))


@breaks("SRD-020:FR-5")
class CatchKeepsListening(Lingers):
    """A signal catch sends on another token for each later signal."""

    def escapes(self, watch: Watch) -> bool:
        is_catch = watch.wait.role is Role.CATCH and not is_arm(watch)
        return is_catch and isinstance(watch.wait.trigger, Signal)


# Waiters


@breaks("SRD-020:NFR-2")
class EmptyWaiterKept(Hub):
    """A waiter stays in the hub after its last catcher has left."""

    def unsubscribe(self, signal: str, catcher: Catcher) -> None:
        del self.waiters[signal][catcher]


@breaks("SRD-020:FR-3")
class WaiterGoesWithFirstCatcher(Hub):
    """When one catcher stops listening, so do all the others of that name."""

    def unsubscribe(self, signal: str, catcher: Catcher) -> None:
        waiter = self.waiters.pop(signal, {})
        if starters := [each for each in waiter if isinstance(each, Starter) and each != catcher]:
            self.waiters[signal] = dict.fromkeys(starters)


# Signal starts


@breaks("BPMN:signal-start", fault="only-one-starter")
class OnlyOneStarter(Hub):
    """Of the processes that start on one signal, only the first deployed does."""

    def broadcast(self, signal: str) -> None:
        super().broadcast(signal)
        for starter in [each for each in self.waiters.get(signal, ()) if isinstance(each, Starter)][1:]:
            self.in_flight.remove(starter)


@breaks("BPMN:signal-start")
class StarterUsedUp(Hub):
    """A signal start event is single-shot, like a catch."""

    def broadcast(self, signal: str) -> None:
        super().broadcast(signal)
        for starter in [each for each in self.waiters.get(signal, ()) if isinstance(each, Starter)]:
            self.unsubscribe(signal, starter)
