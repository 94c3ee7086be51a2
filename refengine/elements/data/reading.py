"""A node's declarations, associations and vendors' mappings, as one `Mappings`."""

from refengine.bpmn.catalogue import (
    CONDITIONAL,
    ERROR,
    ESCALATION,
    MESSAGE,
    OUTSIDE_WORK,
    SIGNAL,
    TASK,
    THROWING,
    TIMER,
    USER_TASK,
)
from refengine.bpmn.document import BPMN, Document, Element, derived_once, flag
from refengine.bpmn.kinds import Position
from refengine.bpmn.language.assignments import Assignment, variables_read
from refengine.elements.data.associations import read_inputs, read_outputs
from refengine.elements.data.mappings import Mappings, Output
from refengine.elements.data.vendors import extensions_of, read_mappings, rules_of
from refengine.loading.declarations import declarations_in, start_values, variable_of
from refengine.loading.place import Place
from refengine.loading.registry import reads_data
from refengine.loading.wiring import ACTIVITIES, SCOPES

_AT_ONCE = {kind.tag for kind in (TASK, *OUTSIDE_WORK)} | {"intermediateThrowEvent", "endEvent"}
# Nothing that we run reads the data inputs of any other node.
_READING_DATA_INPUTS = {*SCOPES, "scriptTask", "callActivity", "intermediateThrowEvent", "endEvent"}


@derived_once
def _may_hold_data(document: Document) -> set[Element | None]:
    tags = ("extensionElements", "dataObject", "property", "dataInputAssociation", "dataOutputAssociation")
    return {part.getparent() for part in document.root.iter(*(BPMN + tag for tag in tags))}


@reads_data
def read(place: Place) -> Mappings | None:
    document, node = place.document, place.element
    if node not in _may_hold_data(document):
        return None
    outputs = _outputs(place) if _hands_over(place) else []
    read_by_outputs = variables_read(each.assignment.expression for each in outputs)
    inputs = [
        each
        for each in read_inputs(document, node)
        if place.tag in _READING_DATA_INPUTS or each.variable in read_by_outputs
    ]
    mapped = list(read_mappings(document, node, "input"))
    is_for_work = place.tag in _AT_ONCE or place.tag == USER_TASK.tag
    inputs += _needed(mapped, read_by_outputs) if is_for_work else mapped
    names = (*(variable_of(document, each) for each in declarations_in(node)), *(e.variable for e in mapped))
    declared = dict.fromkeys(names) | start_values(document, node)
    is_task = place.tag not in SCOPES
    keeps_all = is_task and bool(extensions_of(node, "ioMapping", "output"))
    if not (declared or inputs or outputs or keeps_all):
        return None
    in_parts = {each.assignment.variable for each in outputs if each.assignment.part}
    document.note_reads(node, read_by_outputs | in_parts | variables_read(each.expression for each in inputs))
    _check_start_of_handler(place, outputs)
    return Mappings(
        declared=declared,
        inputs=tuple(inputs),
        outputs=tuple(outputs),
        produced=frozenset(name for each in outputs for name in each.needs if is_task),
        keeps_all=keeps_all,
        rules=rules_of(node),
    )


def _outputs(place: Place) -> list[Output]:
    document, node = place.document, place.element
    hears_signals = {kind for kind, _ in place.definitions} == {SIGNAL}  # Ours carry nothing.
    awaits_work = hears_signals or place.tag in _AT_ONCE
    return [
        *(() if hears_signals else read_outputs(document, node)),
        *(Output(each, awaits_work=awaits_work) for each in read_mappings(document, node, "output")),
    ]


def _needed(inputs: list[Assignment], read: frozenset[str]) -> list[Assignment]:
    """The others are for work that is not run, and often come from such work. They stay null."""
    needed, names = [], set(read)
    for each in reversed(inputs):
        if each.variable in names:
            needed.append(each)
            names |= variables_read([each.expression])
    return needed[::-1]


def _hands_over(place: Place) -> bool:
    """Whether it completes in a way that runs outputs: by finishing, or by one trigger."""
    if not place.is_event:
        return place.tag in ACTIVITIES
    kinds = {kind for kind, _ in place.definitions}
    if place.position in THROWING:
        return kinds <= {SIGNAL, MESSAGE}
    if place.position is Position.PROCESS_START:
        return CONDITIONAL not in kinds
    is_one = not flag(place.element, "parallelMultiple")
    return is_one and kinds <= {SIGNAL, MESSAGE, TIMER, CONDITIONAL, ERROR, ESCALATION}


def _check_start_of_handler(place: Place, outputs: list[Output]) -> None:
    """Its outputs are written as it fires, before the event sub-process has variables of its own."""
    if place.tag == "startEvent" and place.written and place.scope.parent:
        own = {variable_of(place.document, each) for each in declarations_in(place.scope.element)}
        for name in sorted(own.intersection(each.assignment.variable for each in outputs)):
            place.refuse(f"its output {name!r} is declared by its event sub-process, which is not supported")
