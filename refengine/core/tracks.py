"""Tracks: how tokens move, and how they write data.

A track never touches a watch. When one must be armed, disarmed or swept, the track queues an event for
the loop and stands still until the loop has applied it. Otherwise it moves on by itself.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables
from refengine.core.data import diff
from refengine.core.hub import Hub
from refengine.core.instance import (
    Arrived,
    Change,
    Failed,
    Finished,
    Instance,
    Scope,
    State,
    Token,
    Watch,
    outwards,
)
from refengine.core.model import Container, Flow, Node
from refengine.core.observer import Observer
from refengine.core.roster import Roster
from refengine.errors import EvaluationError


class Tracks:
    def __init__(self, hub: Hub, observer: Observer) -> None:
        self.hub = hub
        self.observer = observer
        self.roster = Roster()

    def run(self, instance: Instance, token: Token) -> None:
        """One atomic step: a ready track asks for its node's waits to be armed, or runs the node."""
        instance.ready.remove(token)
        node = token.node
        try:
            if node.data and token not in instance.locals:
                self.declare(instance, token)
            if node.waits and token not in instance.watches:
                instance.queue.append(Arrived(token))
            else:
                node.run(self, instance, token)
        except EvaluationError as error:
            instance.queue.append(Failed(str(error)))

    def begin(self, instance: Instance, token: Token) -> None:
        """As its waits are armed, a token starts to wait or opens its scope. Work is a step of its own."""
        if token.node.is_wait_state or isinstance(token.node, Container):
            token.node.run(self, instance, token)
        else:
            instance.ready.append(token)

    def open(self, instance: Instance, scope: Token, entries: Sequence[str]) -> None:
        instance.scopes[scope] = Scope({}, {}, {})
        for entry in entries:
            self.enter(instance, instance.process.nodes[entry], scope)
        if not entries:
            self.finish(instance, scope)

    def resume(self, instance: Instance, token: Token, writes: Variables) -> None:
        """The work that a parked token waited for has been done."""
        del instance.parked[token]
        try:
            self.finish(instance, token, self.commit(instance, token, writes))
        except EvaluationError as error:
            instance.queue.append(Failed(str(error)))

    # Data

    def visible(self, instance: Instance, scope: Token) -> Variables:
        """The data that conditions and scripts read, inside this scope."""
        if not instance.locals:
            return instance.variables
        layers = [instance.locals.get(token, {}) for token in outwards(scope)]
        return reduce(or_, filter(None, reversed(layers)), instance.variables)

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        """Write atomically. The changes to tell the loop of: none without conditionals (FR-10, NFR-1)."""
        self.observer.committing(instance, writes)
        by_owner: dict[Token, Variables] = {}
        for name, value in writes.items():
            by_owner.setdefault(instance.owner(scope, name), {})[name] = value
        changes: list[Change] = []
        for owner, own in by_owner.items():
            variables = instance.locals.get(owner, instance.variables)
            if instance.process.has_conditionals:
                changes += [Change(owner, path) for path in self.changes(variables, own)]
            variables.update(own)
        self.observer.committed(instance)
        return tuple(changes)

    def changes(self, variables: Variables, writes: Variables) -> tuple[DataPath, ...]:
        changed: list[DataPath] = []
        for name, value in writes.items():
            changed += diff(variables[name], value, (name,)) if name in variables else [(name,)]
        return tuple(changed)

    def declare(self, instance: Instance, token: Token) -> None:
        if token.node.data:
            instance.locals[token] = token.node.data.initial(self.visible(instance, token.data_scope))

    def hand_over(self, instance: Instance, token: Token) -> tuple[Change, ...]:
        """The results of a visit are one commit, in the scope around it."""
        data = token.node.data
        results = data and data.results(instance.locals[token], self.visible(instance, token.data_scope))
        return self.commit(instance, token.data_scope, results) if results else ()

    def receive(self, instance: Instance, watch: Watch, payload: Variables) -> tuple[Change, ...]:
        """What comes with a trigger is written as by its event, which may have no token of its own."""
        event, token = instance.process.nodes[watch.wait.event], watch.owner
        if not (payload or event.data):
            return ()
        if event is not token.node:
            self.declare(instance, token := Token(event, watch.data_scope))
        changes = (self.commit(instance, token, payload) if payload else ()) + self.hand_over(instance, token)
        if token is not watch.owner:
            instance.locals.pop(token, None)
        return changes

    # Signals

    def throw(self, instance: Instance, token: Token, signals: Sequence[str]) -> None:
        """SRD-020 FR-6. The track moves on in a later step, so a scope that it ends can still catch them."""
        for signal in signals:
            self.hub.broadcast(signal)
        instance.queue.append(Finished(token, ()))

    # Moving on

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...] = ()) -> None:
        """The node's work is done. With a commit to sweep or watches to withdraw, the loop takes over."""
        if changes or token.node.waits or token.node.data:
            instance.queue.append(Finished(token, changes))
            return
        self.complete(instance, token)
        self.leave(instance, token)

    def complete(self, instance: Instance, token: Token) -> None:
        if token.node.is_reported:
            instance.completed.append(token.node.id)
        for follower in instance.process.followers:
            follower.completed(instance, token)

    def leave(self, instance: Instance, token: Token) -> None:
        node, scope = token.node, token.scope
        if scope is None:
            self.end(instance, State.COMPLETED)
            return
        flows = node.choose(self.visible(instance, scope)) if node.chooses else node.outgoing
        del instance.scopes[scope].tokens[token]
        instance.scopes.pop(token, None)
        if instance.locals:
            instance.locals.pop(token, None)
        self.follow(instance, flows, scope)

    def follow(self, instance: Instance, flows: Sequence[Flow], scope: Token) -> None:
        for flow in flows:
            if (target := instance.process.nodes[flow.target]).admits(instance.scopes[scope], flow):
                self.enter(instance, target, scope)
        for follower in instance.process.followers:
            follower.moved(self, instance, scope)
        if not flows and instance.scopes[scope].own_flow_has_ended():
            self.finish(instance, scope)

    def enter(self, instance: Instance, node: Node, scope: Token) -> None:
        # A new track does nothing until it is run, so a fork may lead straight into a catch (SRD-048 §10.3).
        token = Token(node, scope)
        instance.scopes[scope].tokens[token] = None
        instance.ready.append(token)

    def end(self, instance: Instance, state: State) -> None:
        instance.end(state)
        if instance.caller:
            self.roster.post(instance.caller.instance, instance.caller.returning)
