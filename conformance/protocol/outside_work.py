"""Tasks that stand for work outside the engine, deployed so that any engine can do without that work.

A plain task completes at once, and a user task waits to be completed. Either keeps the id, flows, boundaries,
loop and mappings of the task that it stands in for.
"""

import re
from collections.abc import Collection, Container, Iterable

from lxml import etree

from conformance.protocol.source_lines import on_the_same_lines
from refengine.bpmn.catalogue import OUTSIDE_WORK, SCRIPT_TASK, SEND_TASK, TASK, USER_TASK
from refengine.bpmn.document import BPMN, Document, Element, kind_of, parse_xml
from refengine.bpmn.events import CONFORMANCE_NAMESPACE
from refengine.bpmn.vendors import vendor_attributes, vendor_name
from refengine.errors import ModelError

OWN_MODELS = f"{CONFORMANCE_NAMESPACE}:models"  # The target namespace of tables, and of shipped models.
HOLDABLE = frozenset(kind.tag for kind in (*OUTSIDE_WORK, TASK, SCRIPT_TASK, USER_TASK))
_TAGS = [kind.tag for kind in OUTSIDE_WORK]

# What says how the work is done: the standard's attributes, the vendors', and the vendors' extensions.
_ATTRIBUTES = {"implementation", "operationRef", "messageRef", "scriptFormat"}
_VENDOR_ATTRIBUTES = {
    *("class", "delegateExpression", "expression"),
    *("type", "topic", "taskPriority", "triggerable", "resource", "autoStoreVariables"),
    *("resultVariable", "resultVariableName", "useLocalScopeForResultVariable"),
    *("storeResultVariableAsTransient", "mapDecisionResult", "ruleVariablesInput", "rules", "exclude"),
    *("decisionRef", "decisionRefBinding", "decisionRefVersion", "decisionRefVersionTag"),
    "decisionRefTenantId",
}
_EXTENSIONS = {
    *("field", "connector", "errorEventDefinition", "mapException", "taskDefinition", "taskHeaders"),
    *("script", "calledDecision", "calledDecisionId", "serviceTaskOperator"),
}
_CALL = re.compile(r"(?<!\bexecution)\.\s*+(\w++)\s*+\(")
# Those of Java's strings, numbers, lists and maps, which a variable may be.
_METHODS_OF_VALUES = """add addAll charAt clear compareTo concat contains containsAll containsKey
doubleValue endsWith equals equalsIgnoreCase get getOrDefault indexOf intValue isBlank isEmpty keySet length
longValue matches put putAll remove removeAll replace replaceAll set size split startsWith subList substring
toLowerCase toString toUpperCase trim values containsValue"""


def held(xml: str, ids: Collection[str]) -> str:
    """With these tasks as user tasks."""
    root = parse_xml(xml)
    tasks = root.iter(*(BPMN + tag for tag in HOLDABLE - {USER_TASK.tag}))
    chosen = [task for task in tasks if task.get("id") in ids]
    for task in chosen:
        _allow_waiting(task)
    return _recast(xml, root, chosen, USER_TASK.tag)


def _allow_waiting(task: Element) -> None:
    """A loop may promise Flowable that nothing in it waits. Flowable then polls for its end without pause."""
    for activity in (task, *task.iterancestors()):
        for loop in activity.iterchildren(f"{BPMN}multiInstanceLoopCharacteristics"):
            for promise in (each for each in loop.keys() if each.endswith("}noWaitStatesAsyncLeave")):  # noqa: SIM118
                del loop.attrib[promise]


def completing_at_once(
    xml: str, capabilities: Container[str], dialect: str, plain_tasks: bool = False
) -> str:
    """An adapter may serve the tasks of a user's file itself, unless it asks for `plain_tasks`."""
    if not (plain_tasks or OWN_MODELS in xml) or not any(tag in xml for tag in _TAGS):
        return xml
    try:
        document = Document(xml)
    except ModelError:
        return xml
    tasks = list(document.root.iter(*(BPMN + tag for tag in _TAGS)))
    kept = set(_senders(document, capabilities))
    if dialect == "juel":
        kept.update(filter(_is_self_contained, tasks))
    tasks = [task for task in tasks if task not in kept]
    return _recast(xml, document.root, tasks, TASK.tag)


def _senders(document: Document, capabilities: Container[str]) -> Iterable[Element]:
    """Sending is the engine's own work, where it can."""
    if "message-throw" in capabilities:
        tasks = document.root.iter(BPMN + SEND_TASK.tag)
        yield from (task for task in tasks if task.get("messageRef") or task.get("operationRef"))
    if "message-flow" in capabilities:
        sources = (document.find(flow.get("sourceRef")) for flow in document.root.iter(f"{BPMN}messageFlow"))
        yield from (task for task in sources if task is not None and kind_of(task) == SEND_TASK.tag)


def _is_self_contained(task: Element) -> bool:
    """Its work is an expression in the file, which calls on no bean."""
    expression = dict(vendor_attributes(task)).get("expression", "")
    return bool(expression) and set(_CALL.findall(expression)) <= set(_METHODS_OF_VALUES.split())


def _recast(xml: str, root: Element, tasks: list[Element], tag: str) -> str:
    if not tasks:
        return xml
    for task in tasks:
        task.tag = BPMN + tag
        for attribute in task.keys():  # noqa: SIM118 - an element is no dict.
            name = etree.QName(attribute)
            if name.localname in (_VENDOR_ATTRIBUTES if name.namespace else _ATTRIBUTES):
                del task.attrib[attribute]
        extensions = task.iterfind(f"{BPMN}extensionElements/*")
        how = [each for each in extensions if vendor_name(each) in _EXTENSIONS]
        for part in (*how, *task.iterchildren(f"{BPMN}script")):
            next(part.iterancestors()).remove(part)
    return on_the_same_lines(root)
