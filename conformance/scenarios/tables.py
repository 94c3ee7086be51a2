"""A model table to standard BPMN XML. Every engine gets that XML, the reference included."""

from collections import Counter

from lxml import etree

from conformance.errors import ScenarioError
from conformance.scenarios.model_table import COLUMNS, Cells, ModelTable, Row, valid_id
from conformance.scenarios.phrases import nearest
from conformance.scenarios.triggers import (
    After,
    At,
    Compensate,
    Computed,
    Every,
    Named,
    Trigger,
    Unnamed,
    When,
)
from refengine.bpmn.document import BPMN, BPMN_NAMESPACE, Element
from refengine.bpmn.events import CONFORMANCE_NAMESPACE
from refengine.bpmn.kinds import Attribute, Compensated, Family, Reference

__all__ = ["COLUMNS", "Table", "compile_table", "to_xml"]

Table = Cells

_XSI = "http://www.w3.org/2001/XMLSchema-instance"


def compile_table(process: str, table: Table) -> str:
    return to_xml(ModelTable.parse(process, table))


def to_xml(table: ModelTable) -> str:
    try:
        return _Compiler(table).compile()
    except ValueError as error:  # lxml refuses control characters.
        raise ScenarioError(f"the table cannot be written as XML: {error}") from None


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = etree.SubElement(parent, BPMN + tag, attributes)
    element.text = text
    return element


def _add_formula(parent: Element, tag: str, text: str) -> None:
    _add(parent, tag, text).set(f"{{{_XSI}}}type", "tFormalExpression")


def _add_dependencies(definition: Element, paths: tuple[str, ...]) -> None:
    extensions = _add(definition, "extensionElements")
    dependencies = etree.SubElement(extensions, f"{{{CONFORMANCE_NAMESPACE}}}dependencies")
    for path in paths:
        etree.SubElement(dependencies, f"{{{CONFORMANCE_NAMESPACE}}}path").text = path


def _check_references(table: ModelTable) -> None:
    for row in table.rows:
        references = [("in", row.scope), ("on", row.host), *(("next", target) for target in row.targets)]
        references += [("trigger", each.activity) for each in row.triggers if isinstance(each, Compensate)]
        for column, name in references:
            if name and name not in table.by_id:
                hint = nearest(name, list(table.by_id))
                raise ScenarioError(
                    f"{row.id!r} has {name!r} under `{column}`, which is not in the table{hint}"
                )
        if row.scope and table.by_id[row.scope].kind.family is not Family.SCOPE:
            raise ScenarioError(f"{row.id!r} is in {row.scope!r}, which is not a sub-process")
        if row.scope and row.kind.family is Family.DATA:
            raise ScenarioError(
                f"{row.id!r}: only the process declares a {row.kind.phrase}; leave `in` empty"
            )


class _Compiler:
    def __init__(self, table: ModelTable) -> None:
        _check_references(table)
        self.table = table
        self.taken = {table.process, *table.by_id}
        self.counts: Counter[str] = Counter()
        namespaces = {None: BPMN_NAMESPACE, "xsi": _XSI, "conf": CONFORMANCE_NAMESPACE}
        self.root = etree.Element(f"{BPMN}definitions", nsmap=namespaces)
        self.root.set("id", self.fresh_id("definitions"))
        self.root.set("targetNamespace", f"{CONFORMANCE_NAMESPACE}:models")
        self.process = _add(self.root, "process", id=table.process, isExecutable="true")
        self.declared: dict[Named, str] = {}
        self.elements = {
            row.id: _add(self.process, row.kind.tag, id=row.id, name=row.id, **row.kind.attributes)
            for row in table.rows
        }

    def fresh_id(self, stem: str) -> str:
        while True:
            self.counts[stem] += 1
            if (name := f"{stem}_{self.counts[stem]}") not in self.taken:
                self.taken.add(name)
                return name

    def compile(self) -> str:
        """The schema fixes the order inside an element: incoming, outgoing, then its content."""
        flows = [
            (row, flow)
            for row in self.table.rows
            if not row.kind.leads_to_handler
            for flow in self.flows(row)
        ]
        for direction, end in ("incoming", "targetRef"), ("outgoing", "sourceRef"):
            for _, flow in flows:
                _add(self.elements[flow.attrib[end]], direction, flow.get("id"))
        for row in self.table.rows:
            self.fill(self.elements[row.id], row)
        for row in self.table.rows:
            scope, element = self.scope_of(row), self.elements[row.id]
            if scope is element or element in scope.iterancestors():
                raise ScenarioError(f"{row.id!r} is inside itself")
            if row.kind.family is Family.DATA:
                scope.insert(0, element)  # The schema has properties before flow elements.
            else:
                scope.append(element)
        for source, flow in flows:
            self.scope_of(source).append(flow)
        for row in self.table.rows:
            for handler in row.targets if row.kind.leads_to_handler else ():
                self.associate(row, handler)
        return etree.tostring(self.root, encoding="unicode", pretty_print=True)

    def scope_of(self, row: Row) -> Element:
        return self.elements.get(self.table.scope_of(row), self.process)

    def flows(self, source: Row) -> list[Element]:
        flows = []
        for way in source.exits:
            name = self.fresh_id("flow")
            flows.append(
                _add(self.process, "sequenceFlow", id=name, sourceRef=source.id, targetRef=way.target)
            )
            if way.condition:
                _add_formula(flows[-1], "conditionExpression", way.condition)
            if way.is_default:
                self.elements[source.id].set("default", name)
        return flows

    def associate(self, boundary: Row, handler: str) -> None:
        self.elements[handler].set("isForCompensation", "true")
        ends = {"sourceRef": boundary.id, "targetRef": handler, "associationDirection": "One"}
        _add(self.scope_of(boundary), "association", id=self.fresh_id("association"), **ends)

    def fill(self, element: Element, row: Row) -> None:
        if row.host:
            element.set("attachedToRef", row.host)
        if row.needs_all:
            element.set("parallelMultiple", "true")
        if row.script:
            _add(element, "script", "\n".join(map(str, row.script)))
        if row.kind.family is not Family.EVENT:
            for trigger in row.triggers:
                self.write(trigger, element)
            return
        implied = [Unnamed(row.kind.definition)] if row.kind.definition else []
        for trigger in (*implied, *row.triggers):
            definition = _add(element, trigger.kind.tag)
            self.write(trigger, definition)
            definition.set("id", self.fresh_id("definition"))

    def write(self, trigger: Trigger, definition: Element) -> None:
        match trigger:
            case When(condition, dependencies):
                if dependencies is not None:
                    _add_dependencies(definition, dependencies)
                _add_formula(definition, "condition", condition)
            case After() | At() | Every():
                _add_formula(definition, trigger.tag, trigger.iso())
            case Computed(_, expression):
                _add_formula(definition, trigger.tag, expression)
                definition[-1].set("language", "portable")
            case Compensate(activity, waits) if isinstance(form := trigger.kind.form, Compensated):
                definition.attrib.update({form.activity: activity} if activity else {})
                definition.attrib.update({} if waits else {form.waiting: "false"})
            case Named(kind, name) if isinstance(kind.form, Attribute):
                definition.set(kind.form.name, name)
            case Named(kind) if isinstance(kind.form, Reference):
                definition.set(kind.form.attribute, self.declare(trigger, kind.form))

    def declare(self, named: Named, form: Reference) -> str:
        """The id of its element at the root. It is never the name, unless the table says so."""
        if named not in self.declared:
            if named.id in self.taken:
                raise ScenarioError(f"the id {named.id!r} is used twice")
            name = self.declared[named] = valid_id(named.id) if named.id else self.fresh_id(form.tag)
            self.taken.add(name)
            code = {form.code: named.name if named.code is None else named.code} if form.code else {}
            self.process.addprevious(_add(self.root, form.tag, id=name, name=named.name, **code))
        return self.declared[named]
