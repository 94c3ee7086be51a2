"""Nodes that hold their token until a wait fires: catch events, receive tasks and event-based gateways."""

from attrs import frozen

from refengine.bpmn.catalogue import CATCH_EVENT, EVENT_BASED_GATEWAY, RECEIVE_TASK
from refengine.core.instance import Instance, Token
from refengine.core.model import Node, Role, Wait
from refengine.core.tracks import Tracks
from refengine.footprints import touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class Catch(Node):
    is_wait_state = True

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        """Its waits are armed, and the first to fire takes the token on (SRD-048 FR-14)."""


@reads(CATCH_EVENT)
def read(place: Place) -> Catch:
    return Catch(**place.common(*place.waits(Role.CATCH)))


@reads(EVENT_BASED_GATEWAY)
def read_gateway(place: Place) -> Catch:
    """SRD-048 FR-6: any trigger may be an arm. The gateway waits for what its arms do."""
    arms: list[Wait] = []
    flows = place.scope.wiring.outgoing[place.id]
    if not flows:
        place.reject("it has no arm")
    for name in dict.fromkeys(flow.target for flow in flows):
        arm = place.scope.places.get(name)  # None for a loop.
        if arm is None:
            place.refuse(f"its arm is the {name}, which is not supported")
        elif arm.tag in (CATCH_EVENT.tag, RECEIVE_TASK.tag) and not arm.boundaries():
            arms += arm.waits(Role.CATCH)
        else:
            place.reject(f"its arm {name!r} must be a catch event or a receive task without boundaries")
    return Catch(**place.common(*arms))


touches_nothing(Catch)
