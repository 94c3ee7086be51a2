"""Tracks: how tokens move, and how they write data.

A track never touches a watch. When one must be armed, disarmed or swept, the track queues an event for
the loop and stands still until the loop has applied it. Otherwise it moves on by itself.
"""

from collections.abc import Sequence

from refengine.errors import EvaluationError
from refengine.hub import Hub
from refengine.instance import Arrived, Failed, Finished, Instance, Scope, State, Terminating, Token
from refengine.language.data import Variables, diff
from refengine.language.paths import Path
from refengine.model import (
    Catch,
    ExclusiveGateway,
    Flow,
    Node,
    ParallelGateway,
    ScriptTask,
    SubProcess,
    Task,
    Terminate,
    Throw,
    UserTask,
)
from refengine.observer import Observer


class Tracks:
    def __init__(self, hub: Hub, observer: Observer) -> None:
        self.hub = hub
        self.observer = observer

    def run(self, instance: Instance, token: Token) -> None:
        """One atomic step: a ready track runs its node."""
        instance.ready.remove(token)
        node = token.node
        if node.waits and token not in instance.watches:
            instance.queue.append(Arrived(token))
            return
        try:
            match node:
                case Task():
                    self.finish(instance, token)
                case SubProcess() | UserTask():
                    self.begin(instance, token)
                case ScriptTask():
                    self.finish(instance, token, self.commit(instance, self.run_script(instance, node)))
                case Throw():
                    # The track moves on in a later step, so a scope that this throw ends can still catch it.
                    self.throw(instance, node)
                    instance.queue.append(Finished(token, ()))
                case Terminate():
                    instance.queue.append(Terminating(token))
                case _:
                    self.leave(instance, token)
        except EvaluationError as error:
            instance.queue.append(Failed(str(error)))

    def begin(self, instance: Instance, token: Token) -> None:
        """Put a token to work at its node."""
        match node := token.node:
            case Catch():
                pass
            case SubProcess():
                instance.scopes[token] = Scope({}, {})
                for entry in node.entries if token.scope else instance.entries:
                    self.enter(instance, instance.process.nodes[entry], token)
                if instance.is_empty(token):
                    self.finish(instance, token)
            case UserTask():
                instance.user_tasks.append(token)
            case _:
                instance.ready.append(token)

    def complete(self, instance: Instance, token: Token, writes: Variables) -> None:
        """Someone has done a user task."""
        instance.user_tasks.remove(token)
        try:
            self.finish(instance, token, self.commit(instance, writes))
        except EvaluationError as error:
            instance.queue.append(Failed(str(error)))

    def throw(self, instance: Instance, node: Throw) -> None:
        """SRD-020 FR-6: intermediate throws and end events broadcast alike."""
        for signal in node.signals:
            self.hub.broadcast(signal)

    def run_script(self, instance: Instance, task: ScriptTask) -> Variables:
        """Later lines see earlier ones, but nothing is written until all have succeeded."""
        draft = instance.variables.copy()
        writes = {}
        for assignment in task.assignments:
            draft[assignment.variable] = writes[assignment.variable] = assignment.evaluate(draft)
        return writes

    def commit(self, instance: Instance, writes: Variables) -> tuple[Path, ...]:
        """Write atomically. The changes to tell the loop of: none without conditionals (SRD-048 FR-10)."""
        self.observer.committing(instance, writes)
        changes = self.changes(instance.variables, writes) if instance.process.has_conditionals else ()
        instance.variables.update(writes)
        return changes

    def changes(self, variables: Variables, writes: Variables) -> tuple[Path, ...]:
        changed: list[Path] = []
        for name, value in writes.items():
            changed += diff(variables[name], value, (name,)) if name in variables else [(name,)]
        return tuple(changed)

    def finish(self, instance: Instance, token: Token, changes: tuple[Path, ...] = ()) -> None:
        """The node's work is done. With a commit to sweep or watches to withdraw, the loop takes over."""
        if changes or token.node.waits:
            instance.queue.append(Finished(token, changes))
            return
        if token.scope:
            instance.completed.append(token.node.id)
        self.leave(instance, token)

    def leave(self, instance: Instance, token: Token) -> None:
        if token.scope is None:
            instance.end(State.COMPLETED)
            return
        node = token.node
        flows = self.choose(instance, node) if node.chooses else node.outgoing
        del instance.scopes[token.scope].tokens[token]
        instance.scopes.pop(token, None)
        self.follow(instance, flows, token.scope)

    def choose(self, instance: Instance, node: Node) -> Sequence[Flow]:
        """An exclusive gateway takes the first open flow, any other node every open flow."""
        flows = []
        for flow in node.outgoing:
            if flow.holds is None or flow.holds(instance.variables):
                flows.append(flow)
                if isinstance(node, ExclusiveGateway):
                    return flows
        if node.default and not any(flow.holds for flow in flows):
            flows.append(node.default)
        if not flows:
            raise EvaluationError(f"no flow out of {node.id!r} can be taken")
        return flows

    def follow(self, instance: Instance, flows: Sequence[Flow], scope: Token) -> None:
        for flow in flows:
            target = instance.process.nodes[flow.target]
            if type(target) is not ParallelGateway or self.join(instance.scopes[scope], target, flow):
                self.enter(instance, target, scope)
        if not flows and instance.scopes[scope].own_flow_has_ended():
            self.finish(instance, scope)

    def join(self, scope: Scope, gateway: ParallelGateway, flow: Flow) -> bool:
        """Whether every incoming flow has now brought a token. Spare ones stay for the next round."""
        arrived = scope.joins.setdefault(gateway, {})
        arrived[flow] = arrived.get(flow, 0) + 1
        if len(arrived) < gateway.incoming:
            return False
        del scope.joins[gateway]
        if spare := {each: count - 1 for each, count in arrived.items() if count > 1}:
            scope.joins[gateway] = spare
        return True

    def enter(self, instance: Instance, node: Node, scope: Token) -> None:
        # A new track does nothing until it is run, so a fork may lead straight into a catch (SRD-048 §10.3).
        token = Token(node, scope)
        instance.scopes[scope].tokens[token] = None
        instance.ready.append(token)
