"""Other choices on whom a call finds, what crosses it, and how it ends."""

from collections.abc import Mapping

from attrs import evolve

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import differs_on
from refengine import Engine, Instance, State
from refengine.bpmn.language.values import Value, Variables
from refengine.core.instance import Committed, Token
from refengine.core.loop import Loop
from refengine.core.model import Process
from refengine.core.tracks import Tracks
from refengine.elements.calls.calling import CallActivity, Returning, called_by
from refengine.elements.compensation.undoing import CompensationThrow, handlers_of
from refengine.elements.error import Raising


@differs_on("missing-callee")
class MissingCalleeSkipped(CallActivity):
    """A call of what is not deployed completes at once."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        if self.callee.evaluate(tracks.visible(instance, token)) in tracks.roster.processes:
            super().run(tracks, instance, token)
        else:
            tracks.finish(instance, token)


@differs_on("no-plain-start")
class CallEntersTriggeredStart(CallActivity):
    """A process with no other start event is entered by its first that has a trigger."""

    def process(self, tracks: Tracks, variables: Variables) -> Process:
        process = tracks.roster.processes.get(str(self.callee.evaluate(variables)))
        if process and process.starts and not process.entries:
            return evolve(process, entries=(process.starts[0][1],))
        return super().process(tracks, variables)


@differs_on("latest-callee")
class CalleeBoundOnce(CallActivity):
    """Calls keep to the form of a process that was called first."""

    def process(self, tracks: Tracks, variables: Variables) -> Process:
        latest = super().process(tracks, variables)
        called = (each.process for each in tracks.roster.instances if each.caller)
        return next((each for each in called if each.id == latest.id), latest)


@differs_on("only-what-is-mapped")
class CalleeInheritsVariables(CallActivity):
    """The called process starts with a copy of every variable that its call can see."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        CallActivity.run(evolve(self, inward=evolve(self.inward, everything=True)), tracks, instance, token)


@differs_on("only-what-is-mapped")
class TaskResultsReachCaller(Engine):
    """What a task of a called process is completed with goes to its caller too, if the call maps nothing."""

    def complete(
        self,
        instance: Instance,
        task: str,
        variables: Mapping[str, Value] | None = None,
        iteration: int | None = None,
    ) -> None:
        if (caller := instance.caller) and task in instance.waiting and not caller.returning.token.node.data:
            self.instances[caller.instance].variables.update(variables or {})
        super().complete(instance, task, variables, iteration)


@differs_on("global-task-data")
class GlobalScriptKeepsItsWrites(Misreader):
    """What a global script task writes stays with it."""

    misread = "/*/b:globalScriptTask/b:script"


@differs_on("no-outputs-on-error")
class OutputsComeWithError(Raising):
    """A call gives its outputs even if an error ends it."""

    def catch(self, loop: Loop, instance: Instance) -> bool:
        if instance.caller and not self.catchers(instance):
            caller, token = (
                loop.tracks.roster.instances[instance.caller.instance],
                instance.caller.returning.token,
            )
            assert isinstance(token.node, CallActivity)
            changes = loop.tracks.commit(caller, token, token.node.outward.take(instance.variables))
            if changes := changes + loop.tracks.hand_over(caller, token):
                loop.tracks.roster.post(caller.number, Committed(changes))
        return super().catch(loop, instance)


@differs_on("failed-callee")
class CallerOutlastsFailure(Returning):
    """The caller of an instance that has failed stays where it is."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        if called_by(loop, instance, self.token).state is not State.FAILED:
            super().perform(loop, instance)


@differs_on("terminated-callee")
class TerminatedCalleeEndsToken(CallActivity):
    """The token of a call whose process has terminated goes no further."""

    def returned(self, loop: Loop, instance: Instance, token: Token, called: Instance) -> None:
        if called.state is State.TERMINATED:
            loop.cancel(instance, token)
            loop.tracks.follow(instance, (), token.data_scope)
        else:
            super().returned(loop, instance, token, called)


@differs_on("callee-not-compensated")
class CompensationEntersCallee(CompensationThrow):
    """A throw also has the handlers done for what completed in the processes that were called."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        for called in tracks.roster.instances:
            if (
                called.caller
                and called.caller.instance == instance.number
                and called.state is State.COMPLETED
            ):
                handlers = handlers_of(called.process)
                called.completed += [handlers[each] for each in called.completed if each in handlers]
        super().run(tracks, instance, token)
