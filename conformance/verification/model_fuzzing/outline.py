"""A file's processes as model tables, which is how the fuzzer's rulings and outcomes know a model.

An outline says what is where, and what it waits for. It has no conditions on its flows and no mappings.
"""

from collections.abc import Iterator

from attrs import evolve

from conformance.scenarios.loops import While
from conformance.scenarios.model_table import Assignment, Exit, ModelTable, Row
from conformance.scenarios.triggers import Named, Trigger, Unnamed, When
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.document import BPMN, Document, Element, flag, kind_of
from refengine.bpmn.events import definitions_of, is_handler
from refengine.bpmn.kinds import DefinitionKind, ElementKind, Family
from refengine.bpmn.recognising import definition_kind, element_kind, node_families
from refengine.core.model import Container, Process, Signal
from refengine.elements.compensation.undoing import handlers_of
from refengine.elements.loops.repeating import activity_of
from refengine.elements.message import Message
from refengine.elements.script_task import ScriptTask

_NODES = [BPMN + tag for tag in node_families()]
_LOOPS = [BPMN + kind.tag for kind in kinds.LOOPS]
_DATA = [BPMN + kind.tag for kind in (kinds.PROPERTY, kinds.DATA_OBJECT)]


def outline(document: Document, process: Process) -> ModelTable:
    root = document.by_id[process.id]
    _name_handlers(document, process)
    names: dict[str, list[Trigger]] = {}
    waits = ((wait.trigger, wait.event) for node in (process, *process.nodes.values()) for wait in node.waits)
    for trigger, event in (*waits, *process.starts):
        if isinstance(trigger, Signal | Message):
            kind = kinds.SIGNAL if isinstance(trigger, Signal) else kinds.MESSAGE
            names.setdefault(event, []).append(Named(kind, trigger.name))
    exits: dict[Element | None, list[Exit]] = {}
    for flow in root.iter(f"{BPMN}sequenceFlow"):
        exits.setdefault(document.find(flow.get("sourceRef")), []).append(
            Exit(_id(document.find(flow.get("targetRef"))))
        )
    handlers = handlers_of(process)
    rows = []
    for element in root.iter(*_NODES):
        row = _row(document, element, names.get(_id(element), []))
        row = evolve(row, exits=tuple(exits.get(element, ())))
        if row.kind.leads_to_handler and row.host in handlers:
            row = evolve(row, exits=(Exit(handlers[row.host]),))
        if isinstance(node := process.nodes.get(row.id), ScriptTask):
            row = evolve(row, script=tuple(Assignment(each.variable, "") for each in node.assignments))
        rows.append(row)
    ids = {row.id for row in rows}
    declared = (each.get("name") or _id(each) for each in root.iterchildren(*_DATA))
    return ModelTable(
        process.id, (*rows, *(Row(name, kinds.PROPERTY) for name in declared if name not in ids))
    )


def _name_handlers(document: Document, process: Process) -> None:
    """An event sub-process needs no id in the file. Its row gets the one that the loader made up."""
    for node in (each for each in process.nodes.values() if isinstance(each, Container)):
        child = document.by_id.get(node.children[0]) if node.children else None
        if child is not None and not (handler := next(child.iterancestors())).get("id"):
            handler.set("id", activity_of(node.id))


def _id(element: Element | None) -> str:
    return "" if element is None else element.get("id", "")


def _row(document: Document, element: Element, named: list[Trigger]) -> Row:
    scope = next(element.iterancestors())
    found = (definition_kind(kind_of(each)) for _, each in definitions_of(document, element))
    definitions = list(filter(None, found))
    kind = _kind(element, scope, definitions)
    is_implied = kind.family is Family.EVENT and kind.definition is not None
    return Row(
        _id(element),
        kind,
        "" if kind_of(scope) == "process" else _id(scope),
        _id(document.find(element.get("attachedToRef"))),
        () if is_implied else tuple(_triggers(definitions, named)),
        needs_all=flag(element, "parallelMultiple"),
        callee=element.get("calledElement", ""),
        loop=None if next(element.iterchildren(*_LOOPS), None) is None else While(""),
    )


def _kind(element: Element, scope: Element, definitions: list[DefinitionKind]) -> ElementKind:
    tag = kind_of(element)
    for kind in (kinds.TERMINATE_END_EVENT, kinds.COMPENSATION_BOUNDARY, kinds.COMPENSATION_START):
        if kind.tag == tag and kind.definition in definitions:
            return kind
    if tag == kinds.START_EVENT.tag:
        if not is_handler(scope):
            return kinds.START_EVENT
        interrupts = flag(element, "isInterrupting", default=True)
        return kinds.INTERRUPTING_START if interrupts else kinds.NON_INTERRUPTING_START
    return element_kind(tag, dict(element.attrib)) or kinds.TASK


def _triggers(definitions: list[DefinitionKind], named: list[Trigger]) -> Iterator[Trigger]:
    yield from named
    for kind in (each for each in definitions if not any(each is other.kind for other in named)):
        yield When("") if kind is kinds.CONDITIONAL else Unnamed(kind)
