"""Loop markers from XML, in the standard's spelling and the vendors'."""

import re

from refengine.bpmn.catalogue import MULTI_INSTANCE, STANDARD_LOOP
from refengine.bpmn.document import BPMN, Element, flag, text_of
from refengine.bpmn.events import is_handler
from refengine.bpmn.formulas import parse_condition, read_condition
from refengine.bpmn.language.assignments import Assignment, variables_read
from refengine.bpmn.language.evaluation import compile_test
from refengine.bpmn.language.expressions import Constant, Expression, Foreign, Lookup
from refengine.bpmn.language.parser import parse_expression, spelling_of
from refengine.bpmn.vendors import vendor_attributes
from refengine.core.model import Conditional, Wait
from refengine.elements.data.associations import assignments_of, association_of
from refengine.elements.data.mappings import Mappings, Output
from refengine.elements.data.vendors import extensions_of
from refengine.elements.loops.counters import COUNTER, COUNTS, counts_read_inside, first_number, may_read
from refengine.elements.loops.multi_instance import RESULTS, MultiInstance
from refengine.elements.loops.repeating import EndOfIteration, Iteration
from refengine.elements.loops.standard import StandardLoop
from refengine.loading.declarations import declarations_in, variable_named, variable_of
from refengine.loading.place import Place
from refengine.loading.registry import reads_loop
from refengine.loading.wiring import end_of_iteration


@reads_loop(STANDARD_LOOP.tag)
def read_standard(place: Place, marker: Element) -> StandardLoop:
    condition, maximum = _condition(place, marker, "loopCondition"), marker.get("loopMaximum", "").strip()
    if maximum and not re.fullmatch(r"\+?[0-9]{1,18}", maximum):
        is_integer = re.fullmatch(r"[+-]?[0-9]+", maximum)  # All that the schema asks.
        (place.refuse if is_integer else place.reject)(f"its loopMaximum {maximum[:40]!r} is not a count")
        maximum = "0"
    if not (maximum or marker.findtext(f"{BPMN}loopCondition", "").strip()):
        place.refuse("its loop has no condition and no maximum, so nothing says when it ends")
    condition = condition or Constant(True)
    _check_own_variables(place, [condition])
    iteration = _add_iteration(place, in_turn=True)
    return StandardLoop(
        **place.outer(),
        entries=iteration,
        children=iteration,
        counter=COUNTER,
        counts_from=1,
        condition=condition,
        holds=compile_test(condition),
        tests_before=flag(marker, "testBefore"),
        maximum=int(maximum) if maximum else None,
    )


@reads_loop(MULTI_INSTANCE.tag)
def read_multi_instance(place: Place, marker: Element) -> MultiInstance:
    if marker.get("behavior", "All").strip() != "All":
        place.refuse(
            f"behavior={marker.get('behavior')!r} throws events as iterations end, and is not supported"
        )
    if extensions_of(marker, "variableAggregation"):
        place.refuse("a variableAggregation keeps what each iteration writes apart, and is not supported")
    # Zeebe's are the attributes of an extension.
    settings = dict(vendor_attributes(marker))
    for extension in extensions_of(marker, "loopCharacteristics"):
        settings |= {name: value.strip() for name, value in extension.items() if value.strip()}
    cardinality = collection = result = None
    common = place.outer()
    try:
        cardinality, collection = _cardinality(marker), _collection(place, marker, settings)
        if not (cardinality or collection):
            place.document.miss(place.element, "its loop has neither a cardinality nor a collection")
        result, common["data"] = _results(place, marker, settings)
    except ValueError as error:
        place.refuse(f"cannot run the multi-instance loop: {error}")
    read = variables_read(each.expression for each in (cardinality, collection, result) if each)
    place.document.note_reads(place.element, read)
    completion, in_turn = _condition(place, marker, "completionCondition"), flag(marker, "isSequential")
    _check_own_variables(place, [completion, result.expression if result else None])
    _check_boundaries(place, common["waits"])
    iteration = _add_iteration(place, in_turn)
    counter = settings.get("elementIndexVariable", COUNTER)
    return MultiInstance(
        **common,
        entries=iteration,
        children=iteration,
        counter=counter if may_read(place.element, counter) else "",  # So that iterations can be identical.
        counts_from=0 if "elementIndexVariable" in settings else first_number(place.element),
        in_turn=in_turn,
        cardinality=cardinality,
        collection=collection,
        result=result,
        completion=completion,
        is_complete=compile_test(completion) if completion else None,
        counts_read=counts_read_inside(place.element, marker),
    )


def _add_iteration(place: Place, in_turn: bool) -> tuple[str]:
    if is_handler(place.element):
        place.refuse("a loop on an event sub-process is not supported")
    nodes, name, end = place.scope.process.nodes, f"iteration of {place.id}", end_of_iteration(place.id)
    nodes[end] = EndOfIteration(id=end)
    nodes[name] = Iteration(id=name, entries=(place.id,), children=(place.id, end), in_turn=in_turn)
    return (name,)


def _check_own_variables(place: Place, expressions: list[Expression | None]) -> None:
    """These are read once the activity has completed, when its own variables have gone."""
    own = {variable_of(place.document, each) for each in declarations_in(place.element)}
    own |= {each.get("target", "") for each in extensions_of(place.element, "ioMapping", "input")}
    if isinstance(data := place.scope.process.nodes[place.id].data, Mappings):
        own -= {each.assignment.variable for each in data.outputs}
    for name in sorted(own & variables_read(filter(None, expressions))):
        place.refuse(f"its loop reads {name!r}, which is local to one iteration's work: declare it outside")


def _check_boundaries(place: Place, waits: tuple[Wait, ...]) -> None:
    """Camunda 7 shows them the counts. Here a boundary's data is that of the scope around."""
    conditions = (wait.trigger.expression for wait in waits if isinstance(wait.trigger, Conditional))
    for name in sorted(variables_read(conditions).intersection(COUNTS)):
        place.refuse(f"the condition of a boundary reads {name!r}, which is not supported there")


def _condition(place: Place, marker: Element, tag: str) -> Expression | None:
    element = marker.find(BPMN + tag)
    # Modellers leave an empty one behind.
    condition = read_condition(place.document, element) if element is not None and text_of(element) else None
    if condition:
        place.document.note_reads(place.element, variables_read([condition]))
    return condition


def _cardinality(marker: Element) -> Assignment | None:
    element = marker.find(f"{BPMN}loopCardinality")
    if element is None or not text_of(element):
        return None
    return Assignment.of("", parse_condition(element, in_full=True))


def _collection(place: Place, marker: Element, settings: dict[str, str]) -> Assignment | None:
    document, item = place.document, marker.find(f"{BPMN}inputDataItem")
    variable = settings.get("elementVariable") or settings.get("inputElement") or ""
    variable = variable or ("" if item is None else variable_of(document, item))
    if extensions_of(marker, "collection"):
        raise ValueError("its collection comes from an extension, which is not run")
    if text := settings.get("collection") or settings.get("inputCollection"):
        return Assignment.of(variable, _variable_or_expression(text))
    if not (reference := marker.findtext(f"{BPMN}loopDataInputRef", "").strip()):
        return None
    if (association := association_of(document, place.element, "targetRef", reference)) is None:
        return Assignment.of(variable, _variable_or_expression(variable_named(document, reference)))
    document.mapped.add(association)
    return Assignment.of(variable, assignments_of(document, association)[0].expression)


def _variable_or_expression(text: str) -> Expression:
    return Lookup((text,)) if spelling_of(text) == "portable" else parse_expression(text)


def _results(
    place: Place, marker: Element, settings: dict[str, str]
) -> tuple[Assignment | None, Mappings | None]:
    """What each iteration gives, and where the list of those is written."""
    document, item = place.document, marker.find(f"{BPMN}outputDataItem")
    reference = marker.findtext(f"{BPMN}loopDataOutputRef", "").strip()
    if "outputCollection" in settings and "outputElement" in settings:
        value, target = parse_expression(settings["outputElement"], "feel"), settings["outputCollection"]
        # Zeebe makes the variable local if the expression is only a path.
        is_path = isinstance(value, Foreign) and isinstance(value.tree, Lookup)
        result = Assignment.of(min(variables_read([value])) if is_path else "", value)
    elif reference and item is not None:
        if (association := association_of(document, place.element, "sourceRef", reference)) is not None:
            if any(association.find(BPMN + tag) is not None for tag in ("transformation", "assignment")):
                raise ValueError("its results are transformed on their way out")
            document.mapped.add(association)
            reference = association.findtext(f"{BPMN}targetRef", "")
        name, target = variable_of(document, item), variable_named(document, reference)
        result = Assignment.copying(name, name)
    else:
        return None, None
    return result, Mappings(outputs=(Output(Assignment.copying(target, RESULTS)),))
