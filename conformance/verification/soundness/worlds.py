"""A state of the open search: a settled engine, when its timers may be due, and what is yet to be started."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property

from attrs import frozen

from conformance.adapters.reference import at_joins
from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.fingerprints import Fingerprints
from conformance.verification.outside.naming import ElementId
from conformance.verification.outside.offers import watched
from conformance.verification.outside.values import Values
from conformance.verification.soundness.tracing import Tracer, first_caller
from conformance.verification.soundness.zones import Zone
from refengine import Engine, Instance, State
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Caller, Watch
from refengine.core.model import Process
from refengine.elements.calls.calling import CallActivity


@frozen
class Start:
    """One instance that the outside world may start. With no name, only by a trigger."""

    process: Process
    name: str | None
    timer: str = ""  # The start event, if it is time that starts it. Each such makes an instance of its own.


@frozen(order=True)
class Place:
    """Where a token can be. Called instances count with the process of their first caller."""

    family: str
    process: str
    element: str
    rests: bool  # A token there waits, or is held at a join. Any other only holds those inside it.

    @property
    def id(self) -> ElementId:
        return self.process, self.element


def active(engine: Engine) -> list[Instance]:
    return [instance for instance in engine.instances if instance.state is State.ACTIVE]


def places_in(engine: Engine, instance: Instance) -> Iterator[Place]:
    """One for each token."""
    family, process = first_caller(engine.instances, instance).process.id, instance.process.id
    for token in (instance.root, *instance.tokens()):
        yield Place(family, process, token.node.id, token.node.is_wait_state)
    yield from (Place(family, process, join, True) for join in at_joins(instance))


@frozen(slots=False, eq=False)
class World:
    engine: Engine
    zone: Zone
    unstarted: tuple[Start, ...]
    sent: frozenset[ElementId] = frozenset()  # The senders that have sent, of those that another pool awaits.
    unserved: frozenset[ElementId] = frozenset()  # The receivers that have missed a message.
    overdue: frozenset[str] = frozenset()  # The timers whose dates have come.

    @cached_property
    def marking(self) -> Counter[Place]:
        return Counter(place for each in active(self.engine) for place in places_in(self.engine, each))

    def awaiting_what_they_missed(self) -> list[str]:
        instances = active(self.engine) if self.unserved else []
        waits = ((each.process.id, watch.wait.event) for each in instances for watch in each.armed())
        return [event for _, event in sorted(self.unserved.intersection(waits))]


class Keys(Fingerprints):
    """Equal for worlds from which the outside world can make the same things happen.

    A key leaves out the instances that have ended, and so the numbers of the others. It leaves out each
    value that the outside world can replace unnoticed, since every act then tries all of them.
    """

    def __init__(self, values: Values, addressing: Addressing) -> None:
        super().__init__(addressing=addressing)
        self.values = values

    def of_world(self, world: World) -> tuple[str, Hashable]:
        twin = world.engine.copy(Tracer(self.values))
        twin.instances[:] = active(twin)
        for instance in twin.instances:
            instance.entries, instance.variables = (), self._lasting(instance)
            self._forget_unread(instance)
        return self.of(twin), (world.zone, world.unstarted, world.sent, world.unserved, world.overdue)

    def name(self, thing: object) -> Hashable:
        match thing:
            case Watch(_, owner, wait):
                return super().name(owner), wait
            case Caller(_, returning):
                return super().name(returning.token)
        return super().name(thing)

    def _forget_unread(self, instance: Instance) -> None:
        """Local variables, such as most loops' counters; and the numbers of called instances."""
        for scope in instance.scopes.values():
            for token in scope.tokens:
                scope.memory.pop((CallActivity, token), None)
        for token, own in instance.locals.items():
            instance.locals[token] = {n: own[n] for n in own if n in self.values.of or not n.isidentifier()}

    def _lasting(self, instance: Instance) -> Variables:
        values, variables = self.values, instance.variables
        noticed = watched(instance).union(values.kept)
        return {
            name: value
            for name, value in variables.items()
            if name in values.of
            and (name in noticed or not (values.is_unset(name, variables) or values.stands_for(name, value)))
        }
