"""What a BPMN file holds, and which capabilities it needs.

This does not use the reference's loader: a model that the reference refuses may be fine for another engine.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from attrs import Factory, frozen

from conformance.protocol.outside_work import HOLDABLE
from conformance.scenarios.escalations import Escalations
from refengine import ModelError
from refengine.bpmn import catalogue
from refengine.bpmn.document import BPMN, Document, Element, flag, kind_of, text_of
from refengine.bpmn.events import declared_paths, definitions_of
from refengine.bpmn.kinds import Capability, Condition, DefinitionKind, ElementKind, Family, Time
from refengine.bpmn.recognising import definition_kind, element_kind, node_families, position_of, uncatalogued
from refengine.bpmn.times import is_portable, times_of
from refengine.bpmn.timetables import CYCLE, DATE, parse_timetable

_FAMILIES = node_families()
_UNCATALOGUED = uncatalogued()
_LOOPS = {BPMN + kind.tag: kind.capability for kind in catalogue.LOOPS}
_WAIT_STATES = {kind.tag for kind in catalogue.WAIT_STATES}


@frozen
class Part:
    kind: str  # Its tag.
    conditional: bool = False
    is_reported: bool = True  # Every engine lists it when it completes.
    is_wait_state: bool = False
    label: str = ""
    callee: str = ""
    is_in_loop: bool = False  # Its own, or that of a sub-process around it.
    names_message: bool = False  # Of a task.
    gateway: str = ""  # The event-based gateway that waits in its place.

    @property
    def can_be_held(self) -> bool:
        return self.kind in HOLDABLE

    def hint_to_hold(self, name: str) -> str:
        """To end a message with."""
        return f'; to have it wait, add `Given "{name}" is held`' if self.can_be_held else ""


@frozen
class Survey:
    processes: dict[str, dict[str, Part]]  # Flow nodes by id, by process id.
    needs: frozenset[str]
    global_tasks: dict[str, str] = Factory(dict)  # Tags by id.


def survey(xml: str) -> Survey:
    try:
        document = Document(xml)
    except ModelError:
        return Survey({}, frozenset())
    processes: dict[str, dict[str, Part]] = {}
    needs: set[Capability] = set()
    looped = {marker.getparent() for marker in document.root.iter(*_LOOPS)}
    escalations = Escalations(document)
    for process in document.root.iterchildren(f"{BPMN}process"):
        gateways = _gateways_by_arm(document, process)
        parts = processes[process.get("id", "")] = {}
        for node in process.iterdescendants(*(BPMN + tag for tag in _FAMILIES)):
            definitions = _definitions(document, node)
            parts[node.get("id", "")] = _part(node, definitions, looped, escalations, gateways.get(node, ""))
            needs.update(_needs_of_node(node, definitions))
    tasks = document.root.iterchildren(*(BPMN + kind.tag for kind in catalogue.GLOBAL_TASKS))
    global_tasks = {task.get("id", ""): kind_of(task) for task in tasks}
    return Survey(processes, frozenset(each.name for each in needs), global_tasks)


def nodes_that_need(capability: str, xml: str) -> Iterator[tuple[str, str]]:
    """The id of each, after that of its process."""
    with suppress(ModelError):
        document = Document(xml)
        for process in document.root.iterchildren(f"{BPMN}process"):
            for node in process.iterdescendants(*(BPMN + tag for tag in _FAMILIES)):
                if any(
                    each.name == capability for each in _needs_of_node(node, _definitions(document, node))
                ):
                    yield process.get("id", ""), node.get("id", "")


def _definitions(document: Document, node: Element) -> list[Element]:
    is_event = _FAMILIES[kind_of(node)] is Family.EVENT
    return [each for _, each in definitions_of(document, node)] if is_event else []


def plain_label(text: str) -> str:
    """Modellers break a label's lines to fit its shape."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _gateways_by_arm(document: Document, process: Element) -> dict[Element | None, str]:
    """An arm that another flow leads to as well may hold a token of its own."""
    gateways = set(process.iter(BPMN + catalogue.EVENT_BASED_GATEWAY.tag))
    arms, entered_otherwise = {}, set()
    for flow in process.iter(f"{BPMN}sequenceFlow") if gateways else ():
        source, target = document.find(flow.get("sourceRef")), document.find(flow.get("targetRef"))
        if source is not None and source in gateways:
            arms[target] = source.get("id", "")
        else:
            entered_otherwise.add(target)
    return {arm: gateway for arm, gateway in arms.items() if arm not in entered_otherwise}


def _is_reported(node: Element, kinds: list[DefinitionKind], escalations: Escalations) -> bool:
    tag = kind_of(node)
    if _FAMILIES[tag] is Family.GATEWAY or any(kind.passes_through for kind in kinds):
        return False
    if tag in (catalogue.COMPENSATION_BOUNDARY.tag, catalogue.COMPENSATION_START.tag):
        return catalogue.COMPENSATE not in kinds  # Engines run a handler without the event that names it.
    if tag in (catalogue.END_EVENT.tag, catalogue.THROW_EVENT.tag):
        # Engines differ on whether a throw has completed when its own effect interrupts it.
        if catalogue.ERROR in kinds or catalogue.CANCEL in kinds:
            return False
        return not (catalogue.ESCALATION in kinds and escalations.is_interrupted(node))
    return True


def _part(
    node: Element,
    definitions: list[Element],
    looped: set[Element | None],
    escalations: Escalations,
    gateway: str,
) -> Part:
    tag = kind_of(node)
    kinds = list(filter(None, (definition_kind(kind_of(each)) for each in definitions)))
    passes = any(kind.passes_through for kind in kinds)
    return Part(
        tag,
        catalogue.CONDITIONAL in kinds,
        _is_reported(node, kinds, escalations),
        tag in _WAIT_STATES and not passes,
        plain_label(node.get("name", "")),
        node.get("calledElement", "").strip().rpartition(":")[2],
        bool(looped) and not looped.isdisjoint((node, *node.iterancestors())),
        bool(node.get("messageRef")),
        gateway if tag in (catalogue.CATCH_EVENT.tag, catalogue.RECEIVE_TASK.tag) else "",
    )


def _catalogued(node: Element | None) -> ElementKind | None:
    return None if node is None else element_kind(kind_of(node), node)


def _needs_of_node(node: Element, definitions: list[Element]) -> Iterator[Capability]:
    if kind_of(node) in _UNCATALOGUED:
        yield _UNCATALOGUED[kind_of(node)]
    yield from (_LOOPS[str(marker.tag)] for marker in node.iterchildren(*_LOOPS))
    kind = _catalogued(node)
    if kind and kind.capability:
        yield kind.capability
    if kind and definitions:
        yield from _needs_of_event(node, kind, definitions)


def _needs_of_event(event: Element, kind: ElementKind, definitions: list[Element]) -> Iterator[Capability]:
    scope = next(event.iterancestors())
    # A scope with no entry is still no process.
    within = None if kind_of(scope) == "process" else _catalogued(scope) or catalogue.SUB_PROCESS
    position = position_of(kind, within)
    yield from catalogue.NEEDS_AT.get(position, ())
    if len(definitions) > 1:
        yield (
            catalogue.PARALLEL_MULTIPLE if flag(event, "parallelMultiple") else catalogue.MULTIPLE_DEFINITIONS
        )
    for definition in definitions:
        if not (known := definition_kind(kind_of(definition))):
            continue
        yield known.capability
        if position in known.also_needs:
            yield known.also_needs[position]
        match known.form:
            case Condition(with_dependencies) if declared_paths(definition) is not None:
                yield with_dependencies
            case Time() as form:
                yield from _needs_of_timer(form, definition)


def _needs_of_timer(form: Time, definition: Element) -> Iterator[Capability]:
    if definition.find(BPMN + CYCLE) is not None:
        yield form.with_cycle
    for time in times_of(definition):
        if is_portable(time):
            yield form.with_expression
        if kind_of(time) == DATE or _needs_calendar(time):
            yield form.with_calendar


def _needs_calendar(time: Element) -> bool:
    try:
        return parse_timetable(kind_of(time), text_of(time)).needs_calendar
    except ValueError:
        return False  # Its engine may read it, or say why not.
