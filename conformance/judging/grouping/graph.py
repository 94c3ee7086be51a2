"""A scenario's models as nodes that can say in plain words what they are. The words are the catalogue's."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache

from attrs import frozen
from lxml import etree

from conformance.judging.results import ScenarioResult
from refengine import ModelError
from refengine.bpmn import catalogue
from refengine.bpmn.document import BPMN, BPMN_NAMESPACE, Document, Element, flag, kind_of
from refengine.bpmn.events import declared_paths, definitions_of
from refengine.bpmn.kinds import Attribute, Condition, ElementKind, Family, Position, Reference, Time
from refengine.bpmn.recognising import definition_kind, element_kind, named_after, node_families, position_of

_FAMILIES = node_families()
_TELLING_ATTRIBUTES = sorted({name for kind in catalogue.ELEMENTS for name in kind.attributes})
_COMPENSATING = "compensating"
# Where the catalogue's phrase needs the rest of a table to be understood.
_NOUNS = {
    Position.GATEWAY_ARM: "gateway arm",
    Position.SUB_PROCESS_START: "sub-process start",
    Position.INTERRUPTING_START: "interrupting handler start",
    Position.NON_INTERRUPTING_START: "non-interrupting handler start",
}
_ROLES = {
    **dict.fromkeys(catalogue.BOUNDARIES, "boundary"),
    **dict.fromkeys(catalogue.HANDLER_STARTS, "handler start"),
}
_DETAILS = {
    words: etree.XPath(path, namespaces={"b": BPMN_NAMESPACE})
    for words, path in {
        "a loop that tests first": "b:standardLoopCharacteristics[@testBefore = 'true']",
        "a maximum for its loop": "b:standardLoopCharacteristics[@loopMaximum]",
        "iterations in sequence": "b:multiInstanceLoopCharacteristics[@isSequential = 'true']",
        "iterations in parallel": "b:multiInstanceLoopCharacteristics[not(@isSequential = 'true')]",
        "a collection": "b:multiInstanceLoopCharacteristics/b:loopDataInputRef",
        "a collected output": "b:multiInstanceLoopCharacteristics/b:loopDataOutputRef",
        "a completion condition": "b:multiInstanceLoopCharacteristics/b:completionCondition",
        "data inputs": "b:dataInputAssociation[not(b:targetRef = ../*/b:loopDataInputRef)]",
        "data outputs": "b:dataOutputAssociation[not(b:sourceRef = ../*/b:loopDataOutputRef)]",
        "a transformation": "(b:dataInputAssociation | b:dataOutputAssociation)/b:transformation",
        "variables of its own": "b:property | b:dataObject",
    }.items()
}


@frozen
class Trigger:
    kind: str  # Such as "signal".
    name: str = ""
    variety: str = ""  # Such as "a cycle".


@frozen
class Node:
    id: str
    noun: str  # Such as "interrupting boundary".
    family: Family
    position: Position | None
    triggers: tuple[Trigger, ...]
    markers: tuple[str, ...]  # Such as "multi-instance".
    scope: str | None  # The id of the sub-process around it.
    host: str | None
    before: tuple[str, ...]  # The sources of its incoming flows.
    after: tuple[str, ...]
    has_conditions: bool  # On its outgoing flows.
    details: tuple[str, ...] = ()  # Of its loop and its data, such as "a completion condition".

    @property
    def role(self) -> str:
        """The noun, without whether it interrupts."""
        return _ROLES.get(self.position, self.noun) if self.position else self.noun

    @property
    def description(self) -> str:
        """Such as "interrupting signal boundary"."""
        kinds = " and ".join(dict.fromkeys(trigger.kind for trigger in self.triggers))
        return " ".join(
            filter(None, [*self.markers, self.noun.removesuffix(self.role).strip(), kinds, self.role])
        )

    @property
    def throws(self) -> bool:
        return bool(self.triggers) and self.position in catalogue.THROWING

    @property
    def catches(self) -> bool:
        return bool(self.triggers) and not self.throws

    @property
    def compensates(self) -> bool:
        return _COMPENSATING in self.markers

    @property
    def awaits(self) -> tuple[Trigger, ...]:
        """What must be thrown, or happen, for it to fire or to run."""
        if self.compensates:
            return (Trigger(catalogue.COMPENSATE.name),)
        return self.triggers if self.catches else ()

    def throws_one_of(self, awaited: Collection[Trigger]) -> bool:
        """A catch with no name takes any of its kind."""
        return any(each in awaited or Trigger(each.kind) in awaited for each in self.triggers)


Process = Mapping[str, Node]


def processes_of(result: ScenarioResult) -> Mapping[str, Process]:
    """By id, each as it was last deployed."""
    return {name: process for xml in result.models for name, process in processes_in(xml).items()}


@lru_cache(maxsize=4096)
def processes_in(xml: str) -> Mapping[str, Process]:
    """By id. A file that does not parse has none."""
    try:
        document = Document(xml)
    except ModelError:
        return {}
    return {
        process.get("id", ""): {node.id: node for node in _nodes_of(document, process)}
        for process in document.root.iterchildren(f"{BPMN}process")
    }


def scopes_around(node: Node, process: Process) -> list[Node]:
    """The innermost first."""
    scopes: list[Node] = []
    # Ids may repeat in a model that is there to be rejected.
    while node.scope is not None and node.scope in process and process[node.scope] not in scopes:
        scopes.append(node := process[node.scope])
    return scopes


def _nodes_of(document: Document, process: Element) -> Iterator[Node]:
    elements = {each.get("id", ""): each for each in process.iter(*(BPMN + tag for tag in _FAMILIES))}
    kinds = {name: _kind(element) for name, element in elements.items()}
    before, after, with_conditions = defaultdict(list), defaultdict(list), set()
    for flow in process.iter(f"{BPMN}sequenceFlow"):
        source, target = flow.get("sourceRef", ""), flow.get("targetRef", "")
        if source in elements and target in elements:
            before[target].append(source)
            after[source].append(target)
            if flow.find(f"{BPMN}conditionExpression") is not None:
                with_conditions.add(source)
    for name, element in elements.items():
        kind, family, parent = kinds[name], _FAMILIES[kind_of(element)], next(element.iterancestors())
        scope = None if parent is process else parent.get("id", "")
        position = None
        if kind and kind.positions:
            within = None if scope is None else kinds.get(scope) or catalogue.SUB_PROCESS
            is_arm = any(kinds[source] is catalogue.EVENT_BASED_GATEWAY for source in before[name])
            position = Position.GATEWAY_ARM if is_arm else position_of(kind, within)
        noun = (kind and kind.phrase) or named_after(kind_of(element)).replace("-", " ")
        if kind is catalogue.PARALLEL_GATEWAY:
            noun = "join" if len(before[name]) > 1 else "fork"
        host = document.find(element.get("attachedToRef")) if position in catalogue.BOUNDARIES else None
        yield Node(
            id=name,
            noun=_NOUNS.get(position, noun) if position else noun,
            family=family,
            position=position,
            triggers=tuple(_triggers(document, element)) if family is Family.EVENT else (),
            markers=_markers(element) if family in (Family.TASK, Family.SCOPE) else (),
            scope=scope,
            host=None if host is None else host.get("id"),
            before=tuple(before[name]),
            after=tuple(after[name]),
            has_conditions=name in with_conditions,
            details=_details(element),
        )


def _markers(activity: Element) -> tuple[str, ...]:
    loops = [each.capability.name for each in catalogue.LOOPS if activity.find(BPMN + each.tag) is not None]
    return (*loops, _COMPENSATING) if flag(activity, "isForCompensation") else tuple(loops)


def _details(element: Element) -> tuple[str, ...]:
    return tuple(words for words, finds in _DETAILS.items() if finds(element))


def _kind(element: Element) -> ElementKind | None:
    return _kind_with(kind_of(element), *(element.get(name, "") for name in _TELLING_ATTRIBUTES))


@cache
def _kind_with(tag: str, *values: str) -> ElementKind | None:
    return element_kind(tag, dict(zip(_TELLING_ATTRIBUTES, values, strict=True)))


def _triggers(document: Document, event: Element) -> Iterator[Trigger]:
    for stem, definition in definitions_of(document, event):
        kind = definition_kind(kind_of(definition))
        word = kind.name if kind else stem
        match kind and kind.form:
            case Reference(attribute=attribute, code=code):
                declared = document.find(definition.get(attribute))
                yield Trigger(word, "" if declared is None else declared.get(code or "name", ""))
            case Attribute(name=attribute):
                yield Trigger(word, definition.get(attribute, ""))
            case Condition() if declared_paths(definition) is not None:
                yield Trigger(word, variety="dependencies")
            case Time() if definition.find(f"{BPMN}timeCycle") is not None:
                yield Trigger(word, variety="a cycle")
            case _:
                yield Trigger(word)
