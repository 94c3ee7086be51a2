"""A model table to standard BPMN XML. Every engine gets that XML, the reference included."""

from attrs import evolve
from lxml import etree

from conformance.errors import ScenarioError
from conformance.protocol.outside_work import OWN_MODELS
from conformance.scenarios.collaborations import Pools, check_keys, write_collaboration
from conformance.scenarios.model_table import Cells, ModelTable, Row, valid_id
from conformance.scenarios.phrases import nearest
from conformance.scenarios.table_data import TableData
from conformance.scenarios.table_xml import Ids, add, add_formula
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
from refengine.bpmn.catalogue import DATA_OBJECT, PROPERTY
from refengine.bpmn.document import BPMN, BPMN_NAMESPACE, XSI, Element
from refengine.bpmn.events import CONFORMANCE_NAMESPACE
from refengine.bpmn.kinds import Attribute, Compensated, Family, Reference

Table = Cells


def compile_table(process: str, table: Table) -> str:
    return to_xml(ModelTable.parse(process, table))


def compile_pools(table: Table) -> str:
    return _file_of(Pools.parse(table))


def compile_global_tasks(cells: Table) -> str:
    table = ModelTable.parse("global-tasks", cells)
    for row in table.rows:
        if row.kind.family is not Family.CALLABLE:
            raise ScenarioError(f"{row.id!r} is a {row.kind.phrase}, which belongs in a process")
    if not table.rows:
        raise ScenarioError("the table has no global task")
    return to_xml(table)


def to_xml(table: ModelTable) -> str:
    return _file_of(Pools((table,)))


def _file_of(pools: Pools) -> str:
    check_keys(pools)
    try:
        file = _File(pools)
        for table in pools.tables:
            _Compiler(table, file).compile()
        write_collaboration(pools, file.root, file.ids, file.declared)
        return etree.tostring(file.root, encoding="unicode", pretty_print=True)
    except ValueError as error:  # lxml refuses control characters.
        raise ScenarioError(f"the table cannot be written as XML: {error}") from None


def _add_dependencies(definition: Element, paths: tuple[str, ...]) -> None:
    extensions = add(definition, "extensionElements")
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
            if name and column != "in" and not (kind := table.by_id[name].kind).family.is_flow_node:
                raise ScenarioError(f"{row.id!r} has {name!r} under `{column}`, which is a {kind.phrase}")
    for row in table.rows:
        _check_scope(table, row)


def _check_scope(table: ModelTable, row: Row) -> None:
    if row.scope:
        holder = table.by_id[row.scope].kind.family
        if not (row.kind.family.is_flow_node or row.kind in (PROPERTY, DATA_OBJECT)):
            raise ScenarioError(f"{row.id!r}: a {row.kind.phrase} is in no other element; leave `in` empty")
        if holder is not Family.SCOPE and not (row.kind is PROPERTY and holder is Family.TASK):
            wanted = "an activity" if row.kind is PROPERTY else "a sub-process"
            raise ScenarioError(f"{row.id!r} is in {row.scope!r}, which is not {wanted}")
    passed, scope = {row.id}, table.scope_of(row)
    while scope:
        if scope in passed:
            raise ScenarioError(f"{scope!r} is inside itself")
        passed.add(scope)
        scope = table.scope_of(table.by_id[scope])


class _File:
    """What the processes of one file share."""

    def __init__(self, pools: Pools) -> None:
        self.names = {name for table in pools.tables for name in (table.process, *table.by_id)}
        nodes = (row.id for table in pools.tables for row in table.rows if row.kind.family is not Family.DATA)
        triggers = (each for table in pools.tables for each in table.triggers)
        named = (each.id for each in triggers if isinstance(each, Named) and each.id)
        self.ids = Ids([*(table.process for table in pools.tables), *nodes, *named])
        namespaces = {None: BPMN_NAMESPACE, "xsi": XSI, "conf": CONFORMANCE_NAMESPACE}
        self.root = etree.Element(f"{BPMN}definitions", nsmap=namespaces)
        self.root.set("id", self.ids.fresh("definitions"))
        self.root.set("targetNamespace", OWN_MODELS)
        self.declared: dict[Named, str] = {}


class _Compiler:
    def __init__(self, table: ModelTable, file: _File) -> None:
        _check_references(table)
        self.table = table
        self.rows = [row for row in table.rows if row.kind.family is not Family.DATA]
        self.root, self.ids, self.names, self.declared = file.root, file.ids, file.names, file.declared
        self.data = TableData(table, self.ids)
        self.process = add(self.root, "process", id=table.process, isExecutable="true")
        self.elements = {
            row.id: add(self.process, row.kind.tag, id=row.id, name=row.id, **row.kind.attributes)
            for row in self.rows
        }

    def compile(self) -> None:
        """The schema fixes the order inside an element: incoming, outgoing, then its content."""
        flows = [
            (row, flow)
            for row in self.table.rows
            if not row.kind.leads_to_handler
            for flow in self.flows(row)
        ]
        for direction, end in ("incoming", "targetRef"), ("outgoing", "sourceRef"):
            for _, flow in flows:
                add(self.elements[flow.attrib[end]], direction, flow.get("id"))
        self.data.write(self.process, None)
        for row in self.rows:
            self.data.write(self.elements[row.id], row)
            self.fill(self.elements[row.id], row)
        for name, scope in ("", self.process), *self.elements.items():
            self.data.write_data_objects(scope, name)
        for row in self.rows:
            if row.kind.family is Family.CALLABLE:
                self.process.addprevious(self.elements[row.id])
            else:
                self.scope_of(row).append(self.elements[row.id])
        for source, flow in flows:
            self.scope_of(source).append(flow)
        for row in self.table.rows:
            for handler in row.targets if row.kind.leads_to_handler else ():
                self.associate(row, handler)
        if self.rows and not len(self.process):  # It is a file of global tasks.
            self.root.remove(self.process)

    def scope_of(self, row: Row) -> Element:
        return self.elements.get(self.table.scope_of(row), self.process)

    def flows(self, source: Row) -> list[Element]:
        flows = []
        for way in source.exits:
            name = self.ids.fresh("flow")
            flows.append(
                add(self.process, "sequenceFlow", id=name, sourceRef=source.id, targetRef=way.target)
            )
            if way.condition:
                add_formula(flows[-1], "conditionExpression", way.condition)
            if way.is_default:
                self.elements[source.id].set("default", name)
        return flows

    def associate(self, boundary: Row, handler: str) -> None:
        self.elements[handler].set("isForCompensation", "true")
        ends = {"sourceRef": boundary.id, "targetRef": handler, "associationDirection": "One"}
        add(self.scope_of(boundary), "association", id=self.ids.fresh("association"), **ends)

    def fill(self, element: Element, row: Row) -> None:
        if row.host:
            element.set("attachedToRef", row.host)
        if row.callee:
            element.set("calledElement", row.callee)
        if row.needs_all:
            element.set("parallelMultiple", "true")
        if row.script:
            add(element, "script", "\n".join(map(str, row.script)))
        if row.kind.family is not Family.EVENT:
            for trigger in row.triggers:
                self.write(trigger, element)
            return
        implied = [Unnamed(row.kind.definition)] if row.kind.definition else []
        for trigger in (*implied, *row.triggers):
            definition = add(element, trigger.kind.tag)
            self.write(trigger, definition)
            definition.set("id", self.ids.fresh("definition"))

    def write(self, trigger: Trigger, definition: Element) -> None:
        match trigger:
            case When(condition, dependencies):
                if dependencies is not None:
                    _add_dependencies(definition, dependencies)
                add_formula(definition, "condition", condition)
            case After() | At() | Every():
                add_formula(definition, trigger.tag, trigger.iso())
            case Computed(_, expression):
                add_formula(definition, trigger.tag, expression)
                definition[-1].set("language", "portable")
            case Compensate(activity, waits) if isinstance(form := trigger.kind.form, Compensated):
                definition.attrib.update({form.activity: activity} if activity else {})
                definition.attrib.update({} if waits else {form.waiting: "false"})
            case Named(kind, name) if isinstance(kind.form, Attribute):
                definition.set(kind.form.name, name)
            case Named(kind) if isinstance(kind.form, Reference):
                definition.set(kind.form.attribute, self.declare(evolve(trigger, key=()), kind.form))

    def declare(self, named: Named, form: Reference) -> str:
        """The id of its element at the root. It is never the name, unless the table says so."""
        if named not in self.declared:
            if named.id and (named.id in self.names or named.id in self.declared.values()):
                raise ScenarioError(f"the id {named.id!r} is used twice")
            name = self.declared[named] = valid_id(named.id) if named.id else self.ids.fresh(form.tag)
            code = {form.code: named.name if named.code is None else named.code} if form.code else {}
            self.process.addprevious(add(self.root, form.tag, id=name, name=named.name, **code))
        return self.declared[named]
