"""A node's declarations, associations and vendors' mappings, as one `Mappings`."""

from refengine.bpmn.catalogue import CONDITIONAL, MESSAGE, SIGNAL, THROWING, TIMER
from refengine.bpmn.document import BPMN, flag
from refengine.bpmn.kinds import Position
from refengine.bpmn.language.assignments import variables_read
from refengine.elements.data.associations import read_inputs, read_outputs
from refengine.elements.data.mappings import Mappings, Output
from refengine.elements.data.vendors import extensions_of, read_mappings
from refengine.loading.declarations import declarations_in, start_values, variable_of
from refengine.loading.place import Place
from refengine.loading.registry import reads_data
from refengine.loading.wiring import ACTIVITIES, SCOPES

_PARTS = tuple(
    BPMN + tag
    for tag in (
        "extensionElements",
        "dataObject",
        "property",
        "dataInputAssociation",
        "dataOutputAssociation",
    )
)
# Nothing that we run reads the data inputs of any other node.
_READING_THEIR_INPUTS = {
    *SCOPES,
    "scriptTask",
    "callActivity",
    "intermediateThrowEvent",
    "endEvent",
}


@reads_data
def read(place: Place) -> Mappings | None:
    document, node = place.document, place.element
    if next(node.iterchildren(*_PARTS), None) is None:
        return None
    declared = dict.fromkeys(variable_of(document, each) for each in declarations_in(node))
    outputs = []
    if _hands_over(place):
        outputs = [*read_outputs(document, node), *map(Output, read_mappings(document, node, "output"))]
    read_by_outputs = variables_read(each.assignment.expression for each in outputs)
    inputs = [
        each
        for each in read_inputs(document, node)
        if place.tag in _READING_THEIR_INPUTS or each.variable in read_by_outputs
    ]
    inputs += read_mappings(document, node, "input")
    is_task = place.tag not in SCOPES
    keeps_all = is_task and bool(extensions_of(node, "ioMapping", "output"))
    if not (declared or inputs or outputs or keeps_all):
        return None
    document.reads.append((node, read_by_outputs | variables_read(each.expression for each in inputs)))
    _check_start_of_handler(place, outputs)
    return Mappings(
        declared=declared | start_values(document, node),
        inputs=tuple(inputs),
        outputs=tuple(outputs),
        produced=frozenset(name for each in outputs for name in each.needs if is_task),
        keeps_all=keeps_all,
        chains_inputs=bool(extensions_of(node, "ioMapping")),
    )


def _hands_over(place: Place) -> bool:
    """Whether it completes in a way that runs outputs: by finishing, or by one delivery."""
    if not place.is_event:
        return place.tag in ACTIVITIES
    kinds = {kind for kind, _ in place.definitions}
    if place.position in THROWING:
        return kinds <= {SIGNAL, MESSAGE}
    if place.position is Position.PROCESS_START:
        return CONDITIONAL not in kinds
    return kinds <= {SIGNAL, MESSAGE, TIMER} and not flag(place.element, "parallelMultiple")


def _check_start_of_handler(place: Place, outputs: list[Output]) -> None:
    """Its outputs are written as it fires, before the event sub-process has variables of its own."""
    if place.tag == "startEvent" and place.written and place.scope.parent:
        own = {variable_of(place.document, each) for each in declarations_in(place.scope.element)}
        for name in sorted(own.intersection(each.assignment.variable for each in outputs)):
            place.refuse(f"its output {name!r} is declared by its event sub-process, which is not supported")
