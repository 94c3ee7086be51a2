"""The values that the outside world may give along with one stimulus.

A variable that no armed condition reads can be written at any time, unnoticed. So it is given its value as
late as can be: with the stimulus that leads to its being read, or in a commit just before.
"""

from collections.abc import Iterable

from attrs import evolve

from conformance.verification.outside.formulas import mappings_of
from conformance.verification.outside.naming import labels
from conformance.verification.outside.offers import Offer, watched
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.outside.values import Values
from conformance.verification.soundness.tracing import Trace, first_caller
from conformance.verification.soundness.worlds import active
from refengine import Engine, Instance
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Value, Variables
from refengine.core.model import Process

Slot = tuple[int, str]  # The number of an instance, and one of its variables.
Choice = dict[Slot, Value]

_KEPT = object()  # The choice to leave a variable as it is.
_LOCAL = -1  # In place of an instance's number: the scope that the stimulus itself writes in.


class Choices:
    def __init__(self, engine: Engine, offer: Offer, values: Values, given: Variables) -> None:
        self.offer, self.values, self.labels = offer, values, labels(engine)
        self.variables = {each.number: each.variables for each in active(engine)}
        self.families = {each.number: first_caller(engine.instances, each).number for each in active(engine)}
        self.watched = {each.number: watched(each) for each in active(engine)}
        self.addressee = offer.instance.number if offer.instance else len(engine.instances)
        self.given = given if offer.process else {}
        self.carried: list[Slot] = []  # These count though nothing is seen to read them.
        if offer.instance:
            self._address(offer.instance)
        elif offer.process:
            self._start(offer.process)
        slots = [*((number, name) for number in self.families for name in values.of), *self.carried]
        self.gaps = {slot: first for slot in slots if (first := self.first(slot)) is not _KEPT}

    def _address(self, instance: Instance) -> None:
        owners = self.offer.local_variables(self.values.of)
        own = {name: instance.locals.get(owner, {}) for name, owner in owners.items()}
        self.variables[_LOCAL] = {name: held[name] for name, held in own.items() if name in held}
        awake = sorted(self.watched[instance.number] & self.values.of.keys())
        noticed = (name for name in awake if not self.offer.is_local(name))
        self.carried = [*((_LOCAL, name) for name in owners), *((instance.number, name) for name in noticed)]

    def _start(self, process: Process) -> None:
        """The outputs of a message start are run before there is an instance to trace."""
        new = self.addressee
        self.labels.append(self.offer.stimulus.instance)
        self.variables[new] = {name: value for name, value in process.defaults.items() if value is not None}
        self.families[new], self.watched[new] = new, set()
        outputs = (each for _, event in process.starts for each in mappings_of(process.nodes[event]))
        self.carried = [(new, name) for name in sorted(variables_read(each.expression for each in outputs))]

    def that_count(self, trace: Trace) -> list[Slot]:
        """In the order of reading."""
        read = (
            (each, name) for first, name in trace.reads for each, of in self.families.items() if of == first
        )
        return list(dict.fromkeys([*self.carried, *read]))

    def named(self, slots: Iterable[Slot]) -> frozenset[tuple[str, str]]:
        return frozenset((self.labels[self.addressee if n == _LOCAL else n], name) for n, name in slots)

    def is_free(self, slot: Slot) -> bool:
        """A write that would wake a condition is a stimulus of its own."""
        number, name = slot
        if name in self.values.kept or (number == self.addressee and name in self.given):
            return False
        return slot in self.carried or name not in self.watched[number]

    def first(self, slot: Slot) -> Value:
        number, name = slot
        is_due = self.is_free(slot) and self.values.is_unset(name, self.variables[number])
        return self.values.of[name][0] if is_due else _KEPT

    def others(self, slot: Slot) -> list[Value]:
        number, name = slot
        if not self.is_free(slot):
            return []
        return self.values.others(
            name, self.gaps[slot] if slot in self.gaps else self.variables[number][name]
        )

    def stimuli(self, choice: Choice) -> tuple[Stimulus, ...]:
        """Commits that wake nothing, and then the stimulus itself."""
        main = self.offer.stimulus
        carried, apart = self.given.copy(), dict[int, Variables]()
        for (number, name), value in (self.gaps | choice).items():
            # Not every engine takes a payload, so a message carries only what it must.
            may_carry = number == self.addressee and main.op != "message" and not self.offer.is_local(name)
            if value is not _KEPT:
                is_carried = may_carry or (number, name) in self.carried
                (carried if is_carried else apart.setdefault(number, {}))[name] = value
        commits = (Stimulus("set", self.labels[number], variables=each) for number, each in apart.items())
        return (*commits, evolve(main, variables=carried))
