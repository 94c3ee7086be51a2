"""Misreadings of call activities."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Self

from attrs import evolve

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Instance, State
from refengine.bpmn.document import BPMN, Element
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Action, Change, Committed, Token
from refengine.core.loop import Loop
from refengine.core.model import Flow
from refengine.core.roster import Roster
from refengine.core.tracks import Tracks
from refengine.elements.calls.calling import CallActivity, Passing, Returning, called_by, hang_up
from refengine.elements.escalation import Escalating
from refengine.elements.propagation import Propagating

# Starting and returning


@breaks("BPMN:call")
class CallIsPlain(CallActivity):
    """A call activity completes at once, and starts nothing."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.finish(instance, token)


@breaks("BPMN:call")
class CallDoesNotWait(CallActivity):
    """The caller goes on as soon as the called process has started."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        super().run(tracks, instance, token)
        tracks.roster.instances[-1].caller = None
        instance.queue.append(Returning(token))


@breaks("BPMN:call")
class CallEntersEveryStart(CallActivity):
    """A call also puts a token on the start events that have a trigger."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        super().run(tracks, instance, token)
        called = tracks.roster.instances[-1]
        called.entries += tuple(event for _, event in called.process.starts)


@breaks("BPMN:call")
class CallReturnsAtFirstEnd(Tracks):
    """A called process is over as soon as one of its tokens has ended."""

    def follow(self, instance: Instance, flows: Sequence[Flow], scope: Token) -> None:
        super().follow(instance, flows, scope)
        if instance.caller and scope is instance.root and not flows and not instance.is_empty(scope):
            instance.queue.append(_Abandoning(scope))


class _Abandoning(Action):
    def perform(self, loop: Loop, instance: Instance) -> None:
        loop.cancel(instance, instance.root)
        loop.tracks.end(instance, State.COMPLETED)

    def __str__(self) -> str:
        return "abandons the rest"


@breaks("BPMN:call")
class CallReturnsToOldest(Returning):
    """A called instance that ends completes the call of its caller that has waited longest."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        oldest = next(each for each in instance.parked if isinstance(each.node, CallActivity))
        # The two calls swap their instances.
        ended, running = (called_by(loop, instance, each) for each in (self.token, oldest))
        ended.caller, running.caller = running.caller, ended.caller
        instance.scopes[oldest.data_scope].memory[CallActivity, oldest] = ended.number
        instance.scopes[self.token.data_scope].memory[CallActivity, self.token] = running.number
        Returning(oldest if running.state is State.ACTIVE else self.token).perform(loop, instance)


# Data


@breaks("BPMN:call-data")
class CallPassesNoInputs(CallActivity):
    """The called process starts with null in each of its inputs."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        super().run(tracks, instance, token)
        tracks.roster.instances[-1].variables.update(dict.fromkeys(self.inward.if_set))


@breaks("BPMN:call-data")
class CallReturnsNoOutputs(CallActivity):
    """Nothing comes back from the called process."""

    def returned(self, loop: Loop, instance: Instance, token: Token, called: Instance) -> None:
        CallActivity.returned(evolve(self, outward=Passing()), loop, instance, token, called)


@breaks("BPMN:call-data")
class CalleeSharesVariables(Tracks):
    """What a caller or its callee writes, the other's variable of that name gets too."""

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        for other in self.roster.instances:
            if _calls(instance, other) or _calls(other, instance):
                shared = {name: value for name, value in writes.items() if name in other.variables}
                if other.state is State.ACTIVE and (changes := super().commit(other, other.root, shared)):
                    self.roster.post(other.number, Committed(changes))
        return super().commit(instance, scope, writes)


def _calls(caller: Instance, called: Instance) -> bool:
    return called.caller is not None and called.caller.instance == caller.number


# Errors and escalations


@breaks("BPMN:call-propagation", fault="error-does-not-climb")
class ThrowStaysInCallee(Propagating):
    """No catcher is looked for beyond the called process."""

    def climb(self, roster: Roster, instance: Instance) -> Iterator[tuple[Self, Instance]]:
        return islice(super().climb(roster, instance), 1)


@breaks("BPMN:call-propagation", fault="error-does-not-climb")
class ThrowClimbsOneCall(Propagating):
    """An error or escalation reaches the caller, and not the caller's caller."""

    def climb(self, roster: Roster, instance: Instance) -> Iterator[tuple[Self, Instance]]:
        return islice(super().climb(roster, instance), 2)


@breaks("BPMN:call-propagation")
class ThrowToOutermostCaller(Propagating):
    """The callers are searched for a catcher from the outermost inwards."""

    def climb(self, roster: Roster, instance: Instance) -> Iterator[tuple[Self, Instance]]:
        return reversed(list(super().climb(roster, instance)))


@breaks("BPMN:call-propagation")
class EscalationEndsCallee(Escalating):
    """An escalation that a caller catches ends the called instance, even without interrupting."""

    def catch(self, loop: Loop, instance: Instance) -> bool:
        is_own = self.catchers(instance)
        if (is_caught := super().catch(loop, instance)) and not is_own and instance.state is State.ACTIVE:
            loop.cancel(instance, instance.root)
            loop.tracks.end(instance, State.TERMINATED)
        return is_caught


# Ending early


@breaks("BPMN:call-interruption", fault="work-left-behind")
class CalleeOutlivesCall(CallActivity):
    """An interrupted call leaves its called instance running."""

    def withdraw(self, loop: Loop, instance: Instance, token: Token) -> None:
        hang_up(loop, instance, token).caller = None


@breaks("BPMN:call-interruption")
class CancelsOneCallDeep(CallActivity):
    """An interrupted call ends its called instance, and not those that this has called."""

    def withdraw(self, loop: Loop, instance: Instance, token: Token) -> None:
        called = called_by(loop, instance, token)
        for inner in [each for each in called.parked if isinstance(each.node, CallActivity)]:
            hang_up(loop, called, inner).caller = None
            del called.parked[inner]
        super().withdraw(loop, instance, token)


@breaks("BPMN:call-interruption")
class TerminateEndsCaller(CallActivity):
    """A terminate end event in a called process terminates its caller too."""

    def returned(self, loop: Loop, instance: Instance, token: Token, called: Instance) -> None:
        if called.state is State.TERMINATED:
            loop.cancel(instance, instance.root)
            loop.tracks.end(instance, State.TERMINATED)
        else:
            super().returned(loop, instance, token, called)


# Global tasks


@breaks("BPMN:global-task")
class GlobalTaskNotFound(Misreader):
    """Only a process can be called."""

    misread = "/*/b:globalTask | /*/b:globalUserTask"

    def edit(self, element: Element) -> None:
        element.set("id", f"{element.get('id')}.unknown")


@breaks("BPMN:global-task")
class GlobalUserTaskIsPlain(Misreader):
    """A call of a global user task waits for nobody."""

    misread = "/*/b:globalUserTask"

    def edit(self, element: Element) -> None:
        element.tag = f"{BPMN}globalTask"
