"""Other choices on who catches an error or an escalation, and when."""

from attrs import evolve

from conformance.mutants.mutant import differs_on
from refengine import Instance
from refengine.core.instance import Committed, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role, Trigger, Wait
from refengine.elements.error import Error, Failing, Raising
from refengine.elements.escalation import Escalating
from refengine.elements.propagation import Propagated, Propagating, code_of
from refengine.elements.script_task import ScriptTask
from refengine.elements.task import Task


@differs_on("uncaught-error")
class UncaughtErrorEndsToken(Raising):
    """An error that nothing catches ends its own token, and the instance goes on."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        if self.catchers_across_calls(loop.tracks.roster, instance):
            super().perform(loop, instance)
        else:
            loop.cancel(instance, self.token)
            loop.tracks.follow(instance, (), self.token.data_scope)


@differs_on("uncaught-escalation")
class UncaughtEscalationFails(Escalating):
    """An escalation that nothing catches fails its instance."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        if self.catchers_across_calls(loop.tracks.roster, instance):
            super().perform(loop, instance)
        else:
            loop.fail(instance, f"nothing catches the escalation {self.code!r}")


@differs_on("code-before-catch-all")
class CatchAllFirst(Propagating):
    """A catcher that names no code comes before its neighbour that names it."""

    def rank(self, wait: Wait) -> tuple[bool, bool]:
        return wait.role is Role.BOUNDARY, bool(code_of(wait))


@differs_on("handler-before-boundary")
class CodeBeforeHandler(Propagating):
    """A boundary that names the code comes before a handler that names none."""

    def rank(self, wait: Wait) -> tuple[bool, bool]:
        return not code_of(wait), wait.role is Role.BOUNDARY


@differs_on("handler-absorbs-escalation")
class BoundaryFollowsHandler(Escalating):
    """An escalation that starts a non-interrupting handler fires the boundary of that scope too."""

    def catchers(self, instance: Instance) -> list[Watch]:
        catchers = super().catchers(instance)
        if catchers and catchers[0].wait.handler and not catchers[0].wait.interrupting:
            boundaries = (each for each in instance.watches[catchers[0].owner] if not each.wait.handler)
            catchers += self.foremost([each for each in boundaries if self.matches(each.wait.trigger)])
        return catchers


@differs_on("no-second-handler")
class ErrorHandlersStayArmed(Loop):
    """An interrupting handler withdraws no error handler, so a neighbour takes what it throws."""

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        kept = [each.wait for each in instance.watches[scope] if isinstance(each.wait.trigger, Error)]
        super().clear_for_handler(instance, scope)
        instance.watches[scope] += tuple(Watch(instance.number, scope, wait) for wait in kept if wait.handler)


@differs_on("equal-catchers")
class OneEscalationCatcher(Escalating):
    """Of several non-interrupting catchers for an escalation, only the first fires."""

    def catchers(self, instance: Instance) -> list[Watch]:
        return super().catchers(instance)[:1]


@differs_on("catch-before-sweep")
class SweepBeforeCatch(Failing):
    """An error's variables are swept first, and a condition that then interrupts the task wins."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        if self.changes:
            loop.sweep_commit(instance, self.changes)
        loop.handle(instance, self.raising, ())


@differs_on("sweep-before-next-node")
class CatcherOvertakesSweep(Failing):
    """The script behind an error's catcher runs before the error's variables are swept."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        earlier = set(instance.ready)
        loop.handle(instance, self.raising, ())
        if self.changes and instance.holds(self.token):
            instance.queue.append(Committed(self.changes))
            for token in [each for each in instance.ready if each not in earlier]:
                if isinstance(token.node, ScriptTask):
                    loop.tracks.run(instance, token)


@differs_on("catch-before-next-node")
class ThrowerRunsOn(Escalating):
    """The task after a throw has been done by the time that the catcher interrupts."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        catchers, flows = self.catchers(instance), self.token.node.outgoing
        if catchers and catchers[0].wait.interrupting:
            following = (instance.process.nodes[flow.target] for flow in flows)
            instance.completed += [node.id for node in following if isinstance(node, Task)]
        super().perform(loop, instance)


@differs_on("letter-case")
class CodeCaseIgnored(Propagating):
    """Codes that differ only in case are one code."""

    def matches(self, trigger: Trigger) -> bool:
        if isinstance(trigger, Propagated) and trigger.code.lower() == self.code.lower():
            trigger = evolve(trigger, code=self.code)
        return super().matches(trigger)
