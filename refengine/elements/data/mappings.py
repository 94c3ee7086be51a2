"""What a node declares, takes in as a visit begins, and gives out as it completes (BPMN 10.4.2)."""

from enum import Enum, auto

from attrs import Factory, frozen

from refengine.bpmn.language.assignments import Assignment, assign, assign_apart, variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.model import LocalData
from refengine.footprints import Footprint, touches


class Rules(Enum):
    """Whose mappings they are. That decides what one sees of those before it."""

    STANDARD = auto()  # Nothing.
    CAMUNDA = auto()  # An output sees earlier outputs, unless a local variable hides them.
    ZEEBE = auto()  # An input sees earlier inputs, and an output earlier outputs.


@frozen(eq=False)
class Output:
    assignment: Assignment
    needs: frozenset[str] = frozenset()  # Data outputs. It is not run unless the work has produced them all.
    awaits_work: bool = False  # The work is not run, so what this reads may never have been produced.

    def can_run(self, own: Variables, visible: Variables) -> bool:
        if not self.awaits_work:
            return self.needs <= own.keys()
        # A local variable that is null only holds the place of a result.
        sources = variables_read([self.assignment.expression])
        return all(name in visible and own.get(name, True) is not None for name in sources)


@frozen(eq=False, kw_only=True)
class Mappings(LocalData):
    declared: Variables = Factory(dict)  # With their start values.
    inputs: tuple[Assignment, ...] = ()
    outputs: tuple[Output, ...] = ()
    produced: frozenset[str] = frozenset()  # The data outputs.
    keeps_all: bool = False  # As in Zeebe: only what is mapped comes out.
    rules: Rules = Rules.STANDARD

    def initial(self, outer: Variables) -> Variables:
        return self.declared | (assign if self.rules is Rules.ZEEBE else assign_apart)(self.inputs, outer)

    def keeps(self, name: str) -> bool:
        return self.keeps_all or name in self.produced

    def results(self, own: Variables, outer: Variables) -> Variables:
        written: Variables = {}
        visible = outer | own if self.outputs else outer
        for output in self.outputs:
            if output.can_run(own, visible):
                name = output.assignment.variable
                written[name] = output.assignment.applied(visible, written.get(name, outer.get(name)))
                if self.rules is Rules.ZEEBE or (self.rules is Rules.CAMUNDA and name not in own):
                    visible[name] = written[name]
        return written


def _footprint(mappings: Mappings) -> Footprint:
    reads = set(variables_read(each.expression for each in mappings.inputs))
    for output in mappings.outputs:
        reads |= variables_read([output.assignment.expression]) - output.needs
        if output.assignment.part:
            reads.add(output.assignment.variable)
    return Footprint(
        reads=frozenset(reads), writes=frozenset(each.assignment.variable for each in mappings.outputs)
    )


touches(Mappings, _footprint)
