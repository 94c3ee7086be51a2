"""Misreadings of errors and escalations."""

from collections.abc import Sequence
from itertools import islice

from attrs import evolve

from conformance.mutants.liberties import Withdraws, as_if
from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.document import Element
from refengine.core.instance import Token, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Role, Trigger, Wait
from refengine.elements.error import Error, ErrorEnd, Failing, Raising
from refengine.elements.escalation import Escalating, Escalation
from refengine.elements.propagation import Propagated, Propagating, code_of


def _matching(throw: Propagating, instance: Instance, owner: Token) -> list[Watch]:
    return [each for each in instance.watches.get(owner, ()) if throw.matches(each.wait.trigger)]


def _further_out(throw: Propagating, instance: Instance, catcher: Watch) -> list[Watch]:
    scope = catcher.owner.scope
    return Propagating.catchers(evolve(throw, token=scope), instance) if scope else []


# Which catcher matches


@breaks("BPMN:error")
class ErrorEndIsPlain(Misreader):
    """An error end event ends only its own token."""

    misread = "//b:endEvent/b:errorEventDefinition"


@breaks("BPMN:error", fault="catcher-takes-another-code")
class ErrorCodeIgnored(Raising):
    """A catcher takes every error, whatever code it names."""

    def matches(self, trigger: Trigger) -> bool:
        return isinstance(trigger, Error)


@breaks("BPMN:error", fault="catcher-takes-another-code")
class ErrorCodeIsPrefix(Raising):
    """A catcher takes every code that begins with its own."""

    def matches(self, trigger: Trigger) -> bool:
        return isinstance(trigger, Error) and self.code.startswith(trigger.code)


@breaks("BPMN:error")
class CatchAllTakesNothing(Raising):
    """A catcher that names no code matches no error that has one."""

    def matches(self, trigger: Trigger) -> bool:
        return isinstance(trigger, Error) and trigger.code == self.code


@breaks("BPMN:error")
class ErrorMatchedByName(Misreader):
    """An error is known by its name."""

    misread = "//b:error"

    def edit(self, element: Element) -> None:
        element.set("errorCode", element.get("name", ""))


@breaks("BPMN:error", fault="id-taken-for-name")
class ErrorMatchedById(Misreader):
    """An error is known by its id."""

    misread = "//b:error"

    def edit(self, element: Element) -> None:
        element.set("errorCode", element.get("id", ""))


@breaks("BPMN:error")
class ErrorIsEscalation(Raising):
    """The catcher of an escalation takes an error of its code too."""

    def matches(self, trigger: Trigger) -> bool:
        return Propagating.matches(self, trigger)


# How far an error climbs


@breaks("BPMN:error", fault="error-does-not-climb")
class ErrorClimbsOneScope(Raising):
    """Only the thrower's own scope is searched for a catcher."""

    def catchers(self, instance: Instance) -> list[Watch]:
        near = list(islice(outwards(self.token), 2))
        return [each for each in super().catchers(instance) if each.owner in near]


@breaks("BPMN:error")
class ErrorToOutermost(Raising):
    """The outermost matching catcher takes an error."""

    def catchers(self, instance: Instance) -> list[Watch]:
        catchers = super().catchers(instance)
        while catchers and (outer := _further_out(self, instance, catchers[0])):
            catchers = outer
        return catchers


@breaks("BPMN:error")
class ErrorGoesSideways(Raising):
    """The catcher that was armed last takes an error, wherever in the instance it is."""

    def catchers(self, instance: Instance) -> list[Watch]:
        around = set(outwards(self.token))
        beside = [each for each in instance.armed() if each.owner not in around]
        return [each for each in beside if self.matches(each.wait.trigger)][-1:] or super().catchers(instance)


# What it takes away


@breaks("BPMN:error", fault="work-left-behind")
class ErrorLeavesWorkBehind(Raising):
    """An error boundary takes away only the thrower, and the rest of its sub-process runs on."""

    def catch(self, loop: Loop, instance: Instance) -> bool:
        catcher, scope = next(iter(self.catchers(instance)), None), self.token.scope
        if not (catcher and scope and len(instance.scopes[scope].tokens) > 1):
            return super().catch(loop, instance)
        loop.cancel(instance, self.token)
        loop.fire(instance, as_if(catcher, interrupting=False))
        return True


@breaks("BPMN:error")
class FailedTaskCompletes(Raising):
    """A task that fails leaves by its normal exit as well."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        super().perform(loop, instance)
        if not isinstance(self.token.node, ErrorEnd) and (scope := self.token.data_scope) in instance.scopes:
            instance.completed.append(self.token.node.id)
            loop.tracks.follow(instance, self.token.node.outgoing, scope)


@breaks("BPMN:error", fault="error-variables-not-swept")
class ErrorVariablesNotSwept(Failing):
    """An error's variables are written, and no condition is told."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        loop.handle(instance, self.raising, ())


# Handlers and boundaries of one scope


@breaks("BPMN:rethrow")
class BoundaryBeforeHandler(Propagating):
    """A sub-process's boundary takes what its own handler could."""

    def rank(self, wait: Wait) -> tuple[bool, bool]:
        return wait.role is Role.HANDLER, not code_of(wait)


@breaks("BPMN:rethrow")
class RethrowSkipsBoundary(Propagating):
    """What a handler throws is taken to come from outside its sub-process, so it passes that boundary."""

    def catchers(self, instance: Instance) -> list[Watch]:
        catchers = super().catchers(instance)
        handled = {token.scope for token in outwards(self.token) if token.node.is_handler}
        return (
            _further_out(self, instance, catchers[0])
            if catchers and catchers[0].owner in handled
            else catchers
        )


@breaks("BPMN:error")
class HandlerStartsWithScope(Loop):
    """An error or escalation start is taken for a plain one, so its handler runs when its scope opens."""

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        plain = [wait for wait in waits if wait.handler and isinstance(wait.trigger, Propagated)]
        super().arm(instance, owner, [wait for wait in waits if wait not in plain])
        for wait in plain:
            instance.completed.append(wait.event)
            self.tracks.enter(instance, instance.process.nodes[wait.handler], owner)


# Escalations


@breaks("BPMN:escalation")
class EscalationIsPlain(Misreader):
    """An escalation event throws nothing."""

    misread = "(//b:endEvent | //b:intermediateThrowEvent)/b:escalationEventDefinition"


@breaks("BPMN:escalation", fault="catcher-takes-another-code")
class EscalationCodeIgnored(Escalating):
    """A catcher takes every escalation, whatever code it names."""

    def matches(self, trigger: Trigger) -> bool:
        return isinstance(trigger, Escalation)


@breaks("BPMN:escalation")
class EscalationIsError(Escalating):
    """The catcher of an error takes an escalation too."""

    def matches(self, trigger: Trigger) -> bool:
        return Propagating.matches(self, trigger)


@breaks("BPMN:escalation")
class EscalationEndsThrower(Escalating):
    """The token that throws an escalation goes no further, as after an error."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        if self.catch(loop, instance) and instance.holds(self.token):
            loop.cancel(instance, self.token)
            loop.tracks.follow(instance, (), self.token.data_scope)
        elif instance.holds(self.token):
            loop.tracks.finish(instance, self.token)


@breaks("BPMN:escalation")
class EscalationClimbsOn(Escalating):
    """An escalation climbs on past a catcher that does not interrupt."""

    def catchers(self, instance: Instance) -> list[Watch]:
        catchers = super().catchers(instance)
        if catchers and not catchers[0].wait.interrupting:
            catchers += _further_out(self, instance, catchers[0])
        return catchers


@breaks("BPMN:escalation")
class LastTokenEscalatesTooLate(Escalating):
    """An end event ends its sub-process before it throws, so that scope's catchers have gone."""

    def catchers(self, instance: Instance) -> list[Watch]:
        scope = self.token.data_scope
        is_last = not self.token.node.outgoing and len(instance.scopes[scope].tokens) == 1
        return [each for each in super().catchers(instance) if not (is_last and each.owner is scope)]


@breaks("BPMN:escalation")
class EscalationRestartsHandler(Escalating):
    """A non-interrupting handler catches what it throws again."""

    def catchers(self, instance: Instance) -> list[Watch]:
        found = (self.foremost(_matching(self, instance, owner)) for owner in outwards(self.token))
        return next(filter(None, found), [])


@breaks("BPMN:escalation", fault="handler-used-up")
class EscalationCatcherUsedUp(Withdraws):
    """A non-interrupting catcher takes one escalation on each visit to its scope."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        super().fire(instance, watch)
        if isinstance(watch.wait.trigger, Escalation) and not watch.wait.interrupting:
            self.withdraw(instance, watch.owner, [watch.wait])


@breaks("BPMN:escalation", fault="work-left-behind")
class EscalationNeverInterrupts(Misreader):
    """Every catcher of an escalation leaves its scope running."""

    misread = "(//b:boundaryEvent | //b:startEvent)[b:escalationEventDefinition]"

    def edit(self, element: Element) -> None:
        element.set("cancelActivity" if element.get("attachedToRef") else "isInterrupting", "false")
