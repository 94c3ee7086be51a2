"""A terminate end event ends every token of its own scope (BPMN 13.5.6). Flowable's can reach further."""

from attrs import frozen

from refengine.bpmn.catalogue import END_EVENT, TERMINATE
from refengine.bpmn.vendors import vendor_attributes
from refengine.core.instance import Action, Instance, State, Token
from refengine.core.loop import Loop
from refengine.core.model import Node
from refengine.core.tracks import Tracks
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.propagation import outwards_through_calls
from refengine.errors import EvaluationError
from refengine.footprints import Footprint, touches
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class Terminate(Node):
    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(Terminating(token))


@frozen
class Terminating(Action):
    def perform(self, loop: Loop, instance: Instance) -> None:
        """A sub-process then leaves by its normal exit."""
        instance.completed.append(self.token.node.id)
        self.terminate(loop, instance, self.token.data_scope)

    def terminate(self, loop: Loop, instance: Instance, scope: Token) -> None:
        if scope is not instance.root:
            loop.cancel_contents(instance, scope)
            loop.finish(instance, scope, ())
        else:
            loop.cancel(instance, instance.root)
            loop.tracks.end(instance, State.TERMINATED)

    def __str__(self) -> str:
        return f"terminates at {self.token.node.id}"


@frozen(eq=False, kw_only=True)
class FarTerminate(Node):
    """Flowable's `terminateAll` or `terminateMultiInstance`. They cross calls."""

    ends_all: bool

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(TerminatingFar(token, self.ends_all))


@frozen
class TerminatingFar(Terminating):
    ends_all: bool

    def terminate(self, loop: Loop, instance: Instance, scope: Token) -> None:
        """The outermost instance, or else the nearest multi-instance activity if there is one."""
        around = list(outwards_through_calls(loop.tracks.roster, instance, scope))
        loops = [each for each in around if isinstance(each[1].node, MultiInstance)]
        holder, scope = around[-1] if self.ends_all else (loops or around)[0]
        if isinstance(scope.node, MultiInstance):
            scope.node.collect(holder, scope)
        loop.tracks.roster.busy.append(holder)
        try:
            super().terminate(loop, holder, scope)
        except EvaluationError as error:
            loop.fail(holder, str(error))


@reads(END_EVENT, defined_as=TERMINATE)
def read(place: Place) -> Node:
    flags = {
        name for _, each in place.definitions for name, value in vendor_attributes(each) if value == "true"
    }
    if flags & {"terminateAll", "terminateMultiInstance"}:
        return FarTerminate(**place.common(), ends_all="terminateAll" in flags)
    return Terminate(**place.common())


touches(Terminate, lambda _: Footprint(cancels_its_scope=True))
touches(FarTerminate, lambda _: Footprint(cancels_its_scope=True, cancels_far=True))
