"""Parts of the engine, each with a fault that breaks an invariant."""

from attrs import evolve

from refengine import Engine
from refengine.core.hub import Hub
from refengine.core.instance import Committed, Finished
from refengine.core.loop import Loop
from refengine.core.model import Role
from refengine.core.tracks import Tracks
from refengine.elements.calls.calling import CallActivity, Returning
from refengine.elements.inclusive_gateway import InclusiveGateway
from refengine.elements.link import Link
from refengine.elements.message.sending import MessageThrow


class TrackResetsEdges(Tracks):
    def commit(self, instance, scope, writes):
        instance.last_seen.update(dict.fromkeys(instance.last_seen, True))
        return super().commit(instance, scope, writes)


class NewestCommitFirst(Loop):
    def apply(self, instance, arming_order=()):
        if all(isinstance(event, Finished) for event in instance.queue):
            instance.queue.reverse()
        super().apply(instance, arming_order)


class ReversedSweep(Loop):
    def due(self, instance, changes):
        return super().due(instance, changes)[::-1]


class AnnouncesVoidedFires(Loop):
    def voided(self, instance, watch):
        if voided := super().voided(instance, watch):
            self.observer.fired(watch)
        return voided


class Level(Loop):
    def edge_rule(self, instance, watch, now):
        return now


class Deaf(Loop):
    def edge_rule(self, instance, watch, now):
        return False


class SkipsDeclared(Loop):
    def due(self, instance, changes):
        return [watch for watch, condition in instance.conditions.items() if not condition.dependencies]


class GatewayStays(Loop):
    def cancel(self, instance, token):
        if not (len(token.node.waits) > 2 and token.node.waits[0].role is Role.CATCH):
            super().cancel(instance, token)


class DeliversTwice(Hub):
    def broadcast(self, signal):
        super().broadcast(signal)
        self.in_flight.extend(self.waiters.get(signal, ()))


class DeliversToNone(Hub):
    def broadcast(self, signal):
        self.observer.thrown(signal)


class NeverUnsubscribes(Hub):
    def unsubscribe(self, signal, catcher):
        pass


class LosesDeliveries(Engine):
    def deliver(self, catcher):
        self.hub.in_flight.remove(catcher)


class JoinsAtOnce(InclusiveGateway):
    def awaits(self, process, scope, place):
        return False


class LinkKeepsItsToken(Link):
    def run(self, tracks, instance, token):
        tracks.follow(instance, self.outgoing, token.scope)


class ThrowsWithNoKey(MessageThrow):
    def letters(self, tracks, instance, token):
        return [evolve(each, key={}) for each in super().letters(tracks, instance, token)]


class ForgetsToCancelItsCallee(CallActivity):
    def withdraw(self, loop, instance, token):
        pass


class NeverReturns(Returning):
    def perform(self, loop, instance):
        pass


class DisarmsItsCallee(Loop):
    def fire(self, instance, watch):
        for called in (each for each in self.tracks.roster.instances if each.caller):
            for owner in list(called.watches):
                self.disarm(called, owner)
        super().fire(instance, watch)


class KeepsVariables(Tracks):
    def leave(self, instance, token):
        kept = dict(instance.locals)
        super().leave(instance, token)
        instance.locals.update(kept)


class SweepsForEver(Loop):
    def sweep_commit(self, instance, changes):
        super().sweep_commit(instance, changes)
        instance.queue.append(Committed(changes))


class HandsNothingOver(Tracks):
    def hand_over(self, instance, token):
        return ()
