"""An event marked `parallelMultiple` fires only when all of its triggers have occurred (BPMN 10.5.1).

Each trigger has a watch, as on any event with several. A scope remembers, for each token, the watches whose
triggers have occurred. Each counts once, and until its event fires.
"""

from attrs import Factory, frozen

from refengine.bpmn.catalogue import CONDITIONAL, EVENT_BASED_GATEWAY, MESSAGE, SIGNAL, THROWING, TIMER
from refengine.bpmn.document import derived_once
from refengine.bpmn.kinds import Position
from refengine.core.instance import Instance, Token, Watch
from refengine.core.model import Follower
from refengine.footprints import touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads_flag
from refengine.loading.scopes import ScopeReader


@frozen(eq=False)
class ParallelMultiple(Follower):
    events: set[str] = Factory(set)

    def holds_back(self, instance: Instance, watch: Watch) -> bool:
        counted, is_whole = counted_beside(instance, watch), True
        if watch.wait.event in self.events:
            watches = instance.watches.get(watch.owner, ())
            needed = {each for each in watches if each.wait.event == watch.wait.event}
            is_whole = self.is_whole(instance, watch, needed - counted - {watch})
            counted = counted - needed if is_whole else counted | {watch}
        # An event that interrupts withdraws its neighbours, with all that they have counted.
        remember(instance, watch, frozenset() if is_whole and watch.wait.interrupting else counted)
        return not is_whole

    def is_whole(self, instance: Instance, watch: Watch, missing: set[Watch]) -> bool:
        return not missing

    def completed(self, instance: Instance, token: Token) -> None:
        instance.scopes[token.data_scope].memory.pop((ParallelMultiple, token), None)


def counted_beside(instance: Instance, watch: Watch) -> frozenset[Watch]:
    """The watches of its token whose triggers have occurred, while their events wait for more."""
    memory = instance.scopes[watch.data_scope].memory
    return frozenset(memory.get((ParallelMultiple, watch.owner), ()))


def remember(instance: Instance, watch: Watch, counted: frozenset[Watch]) -> None:
    memory = instance.scopes[watch.data_scope].memory
    if counted:
        memory[ParallelMultiple, watch.owner] = counted
    else:
        memory.pop((ParallelMultiple, watch.owner), None)


@reads_flag("parallelMultiple")
def read(place: Place) -> None:
    if len(place.definitions) < 2:
        return
    if place.position in THROWING:
        place.reject("only an event that catches can wait for all of its triggers")
    elif place.position is Position.PROCESS_START:
        place.refuse("a process that starts on several triggers together is not supported")
    elif place.id in _arms(place.scope):
        place.reject("an arm of an event-based gateway may not wait for all of its triggers")
    for kind in dict.fromkeys(kind for kind, _ in place.definitions):
        if kind not in (CONDITIONAL, SIGNAL, MESSAGE, TIMER):
            place.refuse(f"{kind.name} events that wait for other triggers too are not supported")
    place.scope.process.follower(ParallelMultiple).events.add(place.id)


@derived_once
def _arms(scope: ScopeReader) -> set[str]:
    gateways = (name for name, tag in scope.wiring.tags.items() if tag == EVENT_BASED_GATEWAY.tag)
    return {flow.target for name in gateways for flow in scope.wiring.outgoing.get(name, ())}


touches_nothing(ParallelMultiple)
