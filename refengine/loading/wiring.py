"""The flow nodes directly inside one process or sub-process, and how they connect."""

from collections import defaultdict

from refengine.bpmn.catalogue import LOOPS
from refengine.bpmn.document import BPMN, Document, Element, derived_once, kind_of
from refengine.bpmn.events import is_handler
from refengine.bpmn.formulas import read_condition
from refengine.bpmn.kinds import Family
from refengine.bpmn.language.evaluation import compile_test
from refengine.bpmn.recognising import node_families
from refengine.core.model import Flow

SCOPES = {tag for tag, family in node_families().items() if family is Family.SCOPE}
ACTIVITIES = SCOPES | {tag for tag, family in node_families().items() if family is Family.TASK}

_LOOP_MARKERS = tuple(BPMN + kind.tag for kind in LOOPS)

# What a scope may hold beside flow nodes and flows. Anything not listed is a node, known or refused.
_INERT = {
    *("documentation", "extensionElements", "auditing", "monitoring", "categoryValueRef", "laneSet"),
    *("textAnnotation", "association", "group", "incoming", "outgoing"),
    *("dataObject", "dataObjectReference", "dataStoreReference", "property", "ioSpecification", "ioBinding"),
    *("dataInputAssociation", "dataOutputAssociation", "correlationSubscription"),
    *("supports", "supportedInterfaceRef", "resourceRole", "performer", "humanPerformer", "potentialOwner"),
    *(*(kind.tag for kind in LOOPS), "completionCondition"),
}


def loop_marker(element: Element) -> Element | None:
    return next(element.iterchildren(*_LOOP_MARKERS), None)


@derived_once
def _repeated(document: Document) -> set[Element | None]:
    return {marker.getparent() for marker in document.root.iter(*_LOOP_MARKERS)}


def outer_id(element: Element) -> str:
    """That of the node which flows lead to. A repeated activity is inside a node for its loop as a whole."""
    name = element.get("id", "")
    return name if loop_marker(element) is None else f"loop of {name}"


def end_of_iteration(activity: str) -> str:
    return f"end of an iteration of {activity}"


class Wiring:
    def __init__(self, document: Document, container: Element) -> None:
        self.document = document
        self.nodes: dict[str, Element] = {}
        self.tags: dict[str, str] = {}
        self.loops: dict[str, str] = {}  # The outer id of each repeated activity.
        self.handlers: set[str] = set()  # The event sub-processes.
        self.outgoing: defaultdict[str, list[Flow]] = defaultdict(list)
        self.defaults: dict[str, Flow] = {}
        self.choosing: set[str] = set()  # The nodes whose way out depends on data.
        self.incoming: dict[str, int] = {}
        self.boundaries: defaultdict[str, list[str]] = defaultdict(list)
        self._repeated = _repeated(document)
        self._named_defaults: dict[str, str] = {}

        flows, boundaries = [], []
        for child in container.iterchildren(f"{BPMN}*"):
            if (kind := kind_of(child)) == "sequenceFlow":
                flows.append(child)
            elif kind not in _INERT:
                self._add_node(child, kind)
                if kind == "boundaryEvent":
                    boundaries.append(child)
        for flow in flows:
            self._connect(flow)
        for boundary in boundaries:
            self._attach(boundary)
        for name, default in self._named_defaults.items():
            if name not in self.defaults:
                document.reject(self.nodes[name], f"its default flow {default!r} does not leave it")

    def _add_node(self, element: Element, kind: str) -> None:
        if kind in SCOPES and is_handler(element) and not element.get("id"):
            # BPMN asks for an id only where something refers to it, and no flow does to one of these.
            element.set("id", f"unnamed {next(self.document.unnamed)}")
        if name := element.get("id"):
            self.nodes[name], self.tags[name], self.incoming[name] = element, kind, 0
            if default := element.get("default"):
                self._named_defaults[name] = default
            if element in self._repeated and kind in ACTIVITIES:
                self.loops[name] = outer_id(element)
            if kind in SCOPES and is_handler(element):
                self.handlers.add(name)
        else:
            self.document.refuse(element, "it has no id, so it can be neither reached nor reported")

    def _neighbour(self, element: Element, attribute: str) -> str | None:
        reference = element.get(attribute)
        if reference in self.nodes:
            return reference
        found = self.document.resolve(element, attribute, reference)
        if found is None:
            return None
        if found.get("id") not in self.nodes:
            self.document.reject(
                element, f"its {attribute} {reference!r} is not a flow node of the same scope"
            )
            return None
        return found.get("id")

    def _connect(self, element: Element) -> None:
        source, target = self._neighbour(element, "sourceRef"), self._neighbour(element, "targetRef")
        if target:
            self.incoming[target] += 1
        if not (source and target):
            return
        if self.tags[source] == "endEvent" or source in self.handlers:
            self.document.reject(element, f"no flow may leave {source!r}")
        if self.tags[target] in ("startEvent", "boundaryEvent") or target in self.handlers:
            self.document.reject(element, f"no flow may enter {target!r}")
        target = self.loops.get(target, target)
        if source in self._named_defaults and self.document.find(self._named_defaults[source]) is element:
            self.defaults[source] = Flow(target)  # BPMN ignores a condition on a default flow.
            self.choosing.add(source)
            return
        condition = next(element.iterchildren(f"{BPMN}conditionExpression"), None) if len(element) else None
        expression = None if condition is None else read_condition(self.document, condition)
        if expression is None:
            self.outgoing[source].append(Flow(target))
            return
        if self.tags[source] in ("parallelGateway", "eventBasedGateway"):
            self.document.reject(element, f"a flow out of {source!r} may not have a condition")
        self.outgoing[source].append(Flow(target, expression, compile_test(expression)))
        self.choosing.add(source)

    def _attach(self, boundary: Element) -> None:
        host = self._neighbour(boundary, "attachedToRef")
        if host and (self.tags[host] not in ACTIVITIES or host in self.handlers):
            self.document.reject(boundary, f"{host!r} cannot have a boundary")
        elif host and (name := boundary.get("id")):
            self.boundaries[host].append(name)
