"""What a node declares, takes in as a visit begins, and gives out as it completes (BPMN 10.4.2)."""

from attrs import Factory, frozen

from refengine.bpmn.language.assignments import Assignment, assign, assign_apart, variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.model import LocalData
from refengine.footprints import Footprint, touches


@frozen(eq=False)
class Output:
    assignment: Assignment
    needs: frozenset[str] = frozenset()  # Data outputs. It is not run unless the work has produced them all.


@frozen(eq=False, kw_only=True)
class Mappings(LocalData):
    declared: Variables = Factory(dict)  # With their start values.
    inputs: tuple[Assignment, ...] = ()
    outputs: tuple[Output, ...] = ()
    produced: frozenset[str] = frozenset()  # The data outputs.
    keeps_all: bool = False  # As in Zeebe: only what is mapped comes out.
    chains_inputs: bool = False  # As in Zeebe: an input sees those before it.

    def initial(self, outer: Variables) -> Variables:
        return self.declared | (assign if self.chains_inputs else assign_apart)(self.inputs, outer)

    def keeps(self, name: str) -> bool:
        return self.keeps_all or name in self.produced

    def results(self, own: Variables, outer: Variables) -> Variables:
        produced = [each.assignment for each in self.outputs if each.needs <= own.keys()]
        return assign_apart(produced, outer | own, outer) if produced else {}


def _footprint(mappings: Mappings) -> Footprint:
    outputs = [each.assignment for each in mappings.outputs]
    return Footprint(
        reads=variables_read(each.expression for each in mappings.inputs)
        | {
            name
            for each in mappings.outputs
            for name in variables_read([each.assignment.expression]) - each.needs
        }
        | {each.variable for each in outputs if each.part},
        writes=frozenset(each.variable for each in outputs),
    )


touches(Mappings, _footprint)
