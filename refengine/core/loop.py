"""The loop: the single writer of an instance's watches (SRD-048 NFR-2).

A token that reaches a node has that node's waits *armed*, each as a watch. A watch *fires* when its
trigger is delivered, or when a *sweep* finds that its condition has gone from false to true (the *edge
rule*). Firing may *cancel* tokens, which *disarms* their watches; a fire whose watch is already disarmed
is *voided*. Those rules are the same for every trigger in every position.

The loop applies one queued event at a time, to the end, so a sweep reads one state (§4.3).
"""

from collections.abc import Iterable, Sequence

from refengine.core.data import overlap
from refengine.core.hub import Hub
from refengine.core.instance import (
    Action,
    Arrived,
    Change,
    Committed,
    Failed,
    Finished,
    Instance,
    LoopEvent,
    State,
    Token,
    Triggered,
    Watch,
)
from refengine.core.model import Role, Wait
from refengine.core.observer import Observer
from refengine.core.steps import Time
from refengine.core.tracks import Tracks
from refengine.errors import EvaluationError


class Loop:
    def __init__(self, tracks: Tracks, hub: Hub, clock: Time, observer: Observer) -> None:
        self.tracks = tracks
        self.hub = hub
        self.clock = clock
        self.observer = observer

    def apply(self, instance: Instance, arming_order: Sequence[Wait] = ()) -> None:
        """One atomic step: apply the oldest queued event."""
        try:
            self.handle(instance, instance.queue.pop(0), arming_order)
        except EvaluationError as error:
            self.fail(instance, str(error))

    def handle(self, instance: Instance, event: LoopEvent, arming_order: Sequence[Wait]) -> None:
        match event:
            case Triggered():
                if not self.voided(instance, event.watch):
                    self.trigger(instance, event)
            case Arrived() if instance.holds(event.token):
                self.tracks.begin(instance, event.token)
                self.arm(instance, event.token, arming_order or event.token.node.waits)
            case Committed():
                self.sweep_commit(instance, event.changes)
            case Finished():
                self.finish(instance, event.token, event.changes)
            case Failed():
                self.fail(instance, event.reason)
            case Action() if instance.holds(event.token):
                event.perform(self, instance)

    # Arming

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        """FR-9: a new watch is swept at once, as if last seen false, so a true condition fires."""
        watches = instance.watches[owner] = tuple([Watch(instance.number, owner, wait) for wait in waits])
        for watch in watches:
            self.subscribe(instance, watch)
        if instance.conditions:
            self.sweep(instance, [watch for watch in watches if watch in instance.conditions])

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        watch.wait.trigger.subscribe(self, instance, watch)
        self.observer.armed(watch)

    def unsubscribe(self, instance: Instance, watch: Watch) -> None:
        watch.wait.trigger.unsubscribe(self, instance, watch)
        self.observer.disarmed(watch)

    def disarm(self, instance: Instance, owner: Token) -> None:
        """FR-8: watches last as long as the token that owns them."""
        for watch in instance.watches.pop(owner, ()):
            self.unsubscribe(instance, watch)

    # Conditions

    def sweep_commit(self, instance: Instance, changes: tuple[Change, ...]) -> None:
        self.observer.sweeping(instance, tuple([change.path for change in changes]))
        self.sweep(instance, self.due(instance, changes))

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        """FR-11: in arming order."""
        return [watch for watch in instance.conditions if self.is_due(instance, watch, changes)]

    def is_due(self, instance: Instance, watch: Watch, changes: tuple[Change, ...]) -> bool:
        """FR-11, NFR-4: it can see a change, and one in the paths that it declares, if it declares any."""
        paths = instance.conditions[watch].dependencies
        return any(
            (not paths or any(overlap(path, change.path) for path in paths))
            and instance.owner(watch.data_scope, change.path[0]) is change.scope
            for change in changes
        )

    def sweep(self, instance: Instance, watches: Iterable[Watch]) -> None:
        """FR-11: evaluate first, then apply the fires in arming order."""
        readings = self.evaluate(instance, watches)
        self.observer.evaluated(instance, readings)
        fires = [watch for watch, now in readings.items() if self.edge_rule(instance, watch, now)]
        for watch in fires:
            if not self.voided(instance, watch):
                if changes := self.tracks.receive(instance, watch, {}):
                    instance.queue.append(Committed(changes))  # A sweep is never inside another.
                self.fire(instance, watch)

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        """§4.3: the data as it is now, which may hold later commits than the one being swept."""
        conditions, visible = instance.conditions, self.tracks.visible
        return {watch: conditions[watch].holds(visible(instance, watch.data_scope)) for watch in watches}

    def edge_rule(self, instance: Instance, watch: Watch, now: bool) -> bool:
        """FR-11, §4.4: only false to true fires."""
        last = instance.last_seen[watch]
        instance.last_seen[watch] = now
        return now and not last

    # Firing

    def voided(self, instance: Instance, watch: Watch) -> bool:
        """FR-11, FR-14: a fire counts only while that very watch is armed."""
        return watch not in instance.watches.get(watch.owner, ())

    def trigger(self, instance: Instance, event: Triggered) -> None:
        """Write, fire, sweep: a payload misses what its event interrupts, and decides its flows."""
        changes = self.tracks.receive(instance, event.watch, event.payload.value if event.payload else {})
        self.fire(instance, event.watch)
        if changes and instance.state is State.ACTIVE:
            self.sweep_commit(instance, changes)

    def fire(self, instance: Instance, watch: Watch) -> None:
        """FR-14, FR-15: interrupt if the event does, then start a track from it."""
        wait, owner = watch.wait, watch.owner
        for follower in instance.process.followers:
            if follower.holds_back(instance, watch):
                return
        self.observer.fired(watch)
        instance.completed.append(wait.event)
        if wait.role is Role.HANDLER:
            if wait.interrupting:
                self.clear_for_handler(instance, owner)
            self.tracks.enter(instance, instance.process.nodes[wait.handler], owner)
            return
        if wait.interrupting:
            self.cancel(instance, owner)
        event, scope = instance.process.nodes[wait.event], owner.scope
        assert scope, "a process has no boundary"
        flows = event.choose(self.tracks.visible(instance, scope)) if event.chooses else event.outgoing
        self.tracks.follow(instance, flows, scope)

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        """An interrupting event sub-process is the last thing to run in its scope. Boundaries stay armed."""
        self.cancel_contents(instance, scope)
        self.disarm_handlers(instance, scope)

    def disarm_handlers(self, instance: Instance, scope: Token) -> None:
        watches = instance.watches[scope]
        instance.watches[scope] = tuple(watch for watch in watches if watch.wait.role is Role.BOUNDARY)
        for watch in watches:
            if watch.wait.role is Role.HANDLER:
                self.unsubscribe(instance, watch)

    # Ending

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        """Disarm, sweep, move on: a commit misses its own boundaries and precedes the next node."""
        # The token may have been cancelled while this event was queued.
        done = instance.holds(token) and instance.is_empty(token)
        if done:
            self.disarm(instance, token)
            self.tracks.complete(instance, token)
            changes += self.tracks.hand_over(instance, token)
        elif instance.holds(token):
            # BPMN 13.5.4: the scope waits for its running event sub-processes, and starts no more.
            self.disarm_handlers(instance, token)
        if changes:
            self.sweep_commit(instance, changes)
        if done and instance.holds(token):
            self.tracks.leave(instance, token)

    def cancel(self, instance: Instance, token: Token) -> None:
        """Take a token away, with its watches and everything inside it."""
        is_waiting = token.node.is_wait_state and token in instance.watches  # So it is not ready.
        self.disarm(instance, token)
        if token in instance.scopes:
            self.cancel_contents(instance, token)
            del instance.scopes[token]
        elif token in instance.parked:
            del instance.parked[token]
            token.node.withdraw(self, instance, token)
        elif not is_waiting and token in instance.ready:
            instance.ready.remove(token)
        if instance.locals:
            instance.locals.pop(token, None)
        if token.scope:
            del instance.scopes[token.scope].tokens[token]

    def cancel_contents(self, instance: Instance, scope: Token) -> None:
        instance.scopes[scope].interrupted = True
        instance.scopes[scope].held.clear()
        for token in list(instance.scopes[scope].tokens):
            self.cancel(instance, token)

    def fail(self, instance: Instance, reason: str) -> None:
        """FR-13: what cannot be evaluated fails its own instance, and no other (SRD-020 FR-3)."""
        self.cancel(instance, instance.root)
        self.tracks.end(instance, State.FAILED)
        instance.failure = reason
