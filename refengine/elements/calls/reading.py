"""Call activities from XML: whom each calls and what it passes, in every spelling."""

from attrs import evolve

from refengine.bpmn.catalogue import CALL_ACTIVITY, MULTI_INSTANCE
from refengine.bpmn.document import BPMN, Element, flag
from refengine.bpmn.language.assignments import Assignment, variables_read
from refengine.bpmn.language.expressions import Constant, Expression
from refengine.bpmn.vendors import shown, vendor_attributes
from refengine.elements.calls.calling import CallActivity, Passing
from refengine.elements.data.associations import read_inputs
from refengine.elements.data.mappings import Mappings
from refengine.elements.data.vendors import extensions_of, feel_or_text, juel_or_text, read_mappings, runnable
from refengine.elements.loops.counters import COUNTER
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
_OF_OWN_DEPLOYMENT = {
    ("calledElementBinding", "deployment"),
    ("sameDeployment", "true"),
    ("bindingType", "deployment"),
}


@reads(CALL_ACTIVITY)
def read(place: Place) -> CallActivity:
    common, settings = place.common(), dict(vendor_attributes(place.element))
    zeebe = next(iter(extensions_of(place.element, "calledElement")), None)
    _check_settings(place, settings if zeebe is None else settings | dict(zeebe.items()))
    callee = _callee(place, zeebe)
    mappings = common["data"] if isinstance(common["data"], Mappings) else Mappings()
    inputs = tuple(each.variable for each in read_inputs(place.document, place.element))
    inward = evolve(_parameters(place, "in"), if_set=inputs)
    outward = evolve(_parameters(place, "out"), if_set=tuple(sorted(mappings.produced)))
    if settings.get("inheritVariables") == "true":
        inward = evolve(inward, everything=True)
    if zeebe is not None:
        all_in = flag(zeebe, "propagateAllParentVariables", default=True)
        all_out = flag(zeebe, "propagateAllChildVariables", default=True) or mappings.keeps_all
        inward = evolve(inward, everything=all_in, if_set=(*inputs, *_zeebe_locals(place)))
        outward = evolve(outward, everything=all_out)
    place.document.note_reads(place.element, variables_read([callee, *inward.expressions]))
    return CallActivity(**common, callee=Assignment.of("", callee), inward=inward, outward=outward)


def _check_settings(place: Place, settings: dict[str, str]) -> None:
    for name, value in settings.items():
        if name in _UNSUPPORTED and value != "false":
            place.refuse(f"{name}={value[:60]!r} {_UNSUPPORTED[name]}, and is not supported")
        elif (name, value) == ("calledElementType", "id"):
            place.refuse(
                "calledElementType='id' calls by an id that the engine makes up, and is not supported"
            )
        elif (name, value) == ("bindingType", "versionTag"):
            place.refuse("bindingType='versionTag' calls one version of a process, and is not supported")
        elif (name, value) in _OF_OWN_DEPLOYMENT:
            place.note(f"{name}={value!r} is ignored: the call takes the form that was deployed last")


def _zeebe_locals(place: Place) -> list[str]:
    """If a call has input mappings, Zeebe passes all its local variables: an iteration's too."""
    mapped = [each.variable for each in read_mappings(place.document, place.element, "input")]
    markers = place.element.iterfind(BPMN + MULTI_INSTANCE.tag)
    loops = [each for marker in markers for each in extensions_of(marker, "loopCharacteristics")]
    of_iteration = [name for each in loops for name in (COUNTER, each.get("inputElement", "").strip())]
    return mapped and mapped + of_iteration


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


def _parameters(place: Place, direction: str) -> Passing:
    """The `in` or `out` parameters of Camunda 7, which applies them in their order, and of Flowable."""
    document, passing = place.document, Passing()
    for parameter in extensions_of(place.element, direction):
        is_camundas = shown(parameter).startswith(("camunda:", "operaton:"))
        if "businessKey" in parameter.attrib:
            continue
        if flag(parameter, "local"):
            document.refuse(parameter, "passing only local variables is not supported")
        if parameter.get("variables") != "all":
            mapped = tuple(runnable(document, [parameter], _parameter))
            passing = evolve(passing, mapped=passing.mapped + mapped)
            if direction == "in" and not mapped:
                # The called process may be in any file, so nothing here can show that it is not read.
                document.refuse(
                    parameter, f"cannot compute {parameter.get('target')!r} for the called process"
                )
        elif is_camundas:
            passing = Passing(everything=True, fallbacks=passing.fallbacks + passing.mapped)
        elif direction == "in":
            passing = evolve(passing, everything=True)
        else:
            place.note(f"its {shown(parameter)} with variables='all' returns nothing, as on Flowable")
    return passing


def _parameter(parameter: Element) -> Assignment:
    source, expression = parameter.get("source", "").strip(), parameter.get("sourceExpression", "").strip()
    target = parameter.get("target", "").strip()
    if not target or "{" in target + source or not (source or expression):
        raise ValueError("it names no fixed source or target")
    return (
        Assignment.of(target, juel_or_text(expression)) if expression else Assignment.copying(target, source)
    )
