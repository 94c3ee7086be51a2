"""Call activities from XML: whom each calls and what it passes, in every spelling."""

from refengine.bpmn.catalogue import CALL_ACTIVITY
from refengine.bpmn.document import BPMN, Element, flag
from refengine.bpmn.language.assignments import Assignment, variables_read
from refengine.bpmn.language.expressions import Constant, Expression
from refengine.bpmn.vendors import vendor_attributes
from refengine.elements.calls.calling import CallActivity, Passing
from refengine.elements.data.associations import read_inputs
from refengine.elements.data.mappings import Mappings
from refengine.elements.data.vendors import extensions_of, feel_or_text, juel_or_text, read_mappings, runnable
from refengine.loading.global_tasks import TAGS
from refengine.loading.place import Place
from refengine.loading.registry import reads

# Vendors' attributes, each with what it would do.
_UNSUPPORTED = {
    "caseRef": "calls a case",
    "variableMappingClass": "maps variables in code",
    "variableMappingDelegateExpression": "maps variables in code",
    "useLocalScopeForOutParameters": "keeps what comes back local",
    "calledElementVersion": "calls one version of a process",
    "calledElementVersionTag": "calls one version of a process",
}


@reads(CALL_ACTIVITY)
def read(place: Place) -> CallActivity:
    common, settings = place.common(), dict(vendor_attributes(place.element))
    for name, value in settings.items():
        if name in _UNSUPPORTED and value != "false":
            place.refuse(f"{name}={value[:60]!r} {_UNSUPPORTED[name]}, and is not supported")
    if settings.get("calledElementType") == "id":
        place.refuse("calledElementType='id' calls by an id that the engine makes up, and is not supported")
    zeebe = next(iter(extensions_of(place.element, "calledElement")), None)
    callee = _callee(place, zeebe)
    inward, outward = _passing(place, "in"), _passing(place, "out")
    inputs = [each.variable for each in read_inputs(place.document, place.element)]
    mappings = common["data"] if isinstance(common["data"], Mappings) else Mappings()
    all_in, all_out = inward.everything or settings.get("inheritVariables") == "true", outward.everything
    if zeebe is not None:
        inputs += [each.variable for each in read_mappings(place.document, place.element, "input")]
        all_in = flag(zeebe, "propagateAllParentVariables", default=True)
        all_out = flag(zeebe, "propagateAllChildVariables", default=True) or mappings.keeps_all
    place.document.reads.append(
        (place.element, variables_read([callee, *(each.expression for each in inward.mapped)]))
    )
    return CallActivity(
        **common,
        callee=Assignment.of("", callee),
        inward=Passing(all_in, inward.mapped, tuple(inputs)),
        outward=Passing(all_out, outward.mapped, tuple(sorted(mappings.produced))),
    )


def _callee(place: Place, zeebe: Element | None) -> Expression:
    text = (place.element.get("calledElement", "") if zeebe is None else zeebe.get("processId", "")).strip()
    try:
        callee = juel_or_text(text) if zeebe is None else feel_or_text(text)
    except ValueError as error:
        place.refuse(f"cannot read what it calls, {text[:60]!r}: {error}")
        return Constant(text)
    if not isinstance(callee, Constant):
        return callee
    prefix, _, local = text.rpartition(":")
    name = local if prefix in place.element.nsmap else text
    found = place.document.find(name)
    if not name:
        place.refuse("it names nothing to call")
    elif found is None or found.tag not in (f"{BPMN}process", *TAGS):
        place.note(
            f"it calls {name!r}, which is not in this file; unless that is deployed, the instance fails here"
        )
    return Constant(name)


def _passing(place: Place, direction: str) -> Passing:
    """The `in` or `out` parameters of Camunda 7 and Flowable."""
    parameters = [
        each for each in extensions_of(place.element, direction) if "businessKey" not in each.attrib
    ]
    for parameter in parameters:
        if flag(parameter, "local"):
            place.document.refuse(parameter, "passing only local variables is not supported")
    named = [each for each in parameters if each.get("variables") != "all"]
    mapped = tuple(runnable(place.document, named, _parameter))
    for parameter in named if direction == "in" else ():
        if parameter not in place.document.mapped:
            # The called process may be in any file, so nothing here can show that it is not read.
            place.document.refuse(
                parameter, f"cannot compute {parameter.get('target')!r} for the called process"
            )
    return Passing(len(named) < len(parameters), mapped)


def _parameter(parameter: Element) -> Assignment:
    source, expression = parameter.get("source", "").strip(), parameter.get("sourceExpression", "").strip()
    target = parameter.get("target", "").strip()
    if not target or "{" in target + source or not (source or expression):
        raise ValueError("it names no fixed source or target")
    return (
        Assignment.of(target, juel_or_text(expression)) if expression else Assignment.copying(target, source)
    )
