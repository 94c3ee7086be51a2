"""A table's variables, inputs, outputs and loops, as the standard writes them.

A variable is known by its name. Some engines take an id or a reference for the name, so an id is the name
wherever that is still free, and what a loop refers to has first choice.
"""

from collections.abc import Iterator, Mapping

from attrs import Factory, define

from conformance.errors import ScenarioError
from conformance.scenarios.loops import Each, MultiInstance, While
from conformance.scenarios.mappings import DataMapping
from conformance.scenarios.model_table import ModelTable, Row
from conformance.scenarios.table_xml import Ids, add, add_formula
from refengine.bpmn.catalogue import (
    DATA_INPUT,
    DATA_OBJECT,
    DATA_OUTPUT,
    MULTI_INSTANCE,
    PROPERTY,
    STANDARD_LOOP,
)
from refengine.bpmn.document import Element
from refengine.bpmn.kinds import ElementKind, Family

_COUNTERS = {*STANDARD_LOOP.counters, *MULTI_INSTANCE.counters}


@define(eq=False)
class _Item:
    """Whatever holds a value: the standard's item-aware element."""

    kind: ElementKind
    name: str
    wanted_id: str = ""
    is_collection: bool = False
    id: str = ""
    reference: str = ""  # A data object's. It is what an association points at.


@define
class _Association:
    sources: list[_Item]
    target: _Item
    mapping: DataMapping | None = None  # None for a plain copy.


@define
class _Data:
    """What one element declares."""

    variables: dict[str, _Item] = Factory(dict)  # Properties and data objects.
    inputs: dict[str, _Item] = Factory(dict)
    outputs: dict[str, _Item] = Factory(dict)
    into: list[_Association] = Factory(list)
    out_of: list[_Association] = Factory(list)
    loop: dict[str, _Item] = Factory(dict)  # By the tag that holds it, or refers to it.

    def of_kind(self, kind: ElementKind) -> dict[str, _Item]:
        return self.inputs if kind is DATA_INPUT else self.outputs if kind is DATA_OUTPUT else self.variables

    def declare(self, kind: ElementKind, name: str) -> _Item:
        return self.of_kind(kind).setdefault(name, _Item(kind, name))

    def loop_item(self, name: str) -> _Item | None:
        items = (self.loop.get(tag) for tag in ("inputDataItem", "outputDataItem"))
        return next((item for item in items if item and item.name == name), None)


class TableData:
    """Elements are known by the ids of their rows, and the process by the empty one."""

    def __init__(self, table: ModelTable, ids: Ids) -> None:
        self.table, self.ids = table, ids
        self.of = {name: _Data() for name in ("", *table.by_id)}
        for row in table.rows:
            self._declare(row)
        self.in_rows = {item for data in self.of.values() for item in self._items(data)}
        for row in table.rows:
            self._connect_loop(row)
            self._connect_mappings(row)
        in_loops = [item for data in self.of.values() for item in data.loop.values()]
        for item in (*in_loops, *(item for data in self.of.values() for item in self._items(data))):
            if not item.id:
                item.id = ids.like(item.wanted_id or item.name)
                item.reference = ids.fresh("reference") if item.kind is DATA_OBJECT else ""

    @staticmethod
    def _items(data: _Data) -> Iterator[_Item]:
        for items in data.variables, data.inputs, data.outputs, data.loop:
            yield from items.values()

    def _declare(self, row: Row) -> None:
        if row.kind.family is Family.DATA:
            name = row.id.rpartition(".")[2]
            declared = self.of[row.scope].of_kind(row.kind)
            if name in declared:
                raise ScenarioError(f"{row.id!r} declares {name!r} a second time in one scope")
            declared[name] = _Item(row.kind, name, row.id)
        elif isinstance(row.loop, MultiInstance):
            if isinstance(row.loop.over, Each):
                self.of[row.id].loop["inputDataItem"] = _Item(DATA_INPUT, row.loop.over.item)
            if row.loop.collecting:
                self.of[row.id].loop["outputDataItem"] = _Item(DATA_OUTPUT, row.loop.collecting.item)

    def _visible(self, name: str, place: str) -> _Item | None:
        while place:
            if found := self.of[place].variables.get(name) or self.of[place].loop_item(name):
                return found
            place = self.table.scope_of(self.table.by_id[place])
        process = self.of[""]
        return process.variables.get(name) or process.inputs.get(name) or process.outputs.get(name)

    def _variable(self, name: str, place: str) -> _Item:
        return self._visible(name, place) or self.of[""].declare(DATA_OBJECT, name)

    def _connect_loop(self, row: Row) -> None:
        if not isinstance(row.loop, MultiInstance):
            return
        data = self.of[row.id]
        for tag, kind, each in (
            ("loopDataInputRef", DATA_INPUT, row.loop.over),
            ("loopDataOutputRef", DATA_OUTPUT, row.loop.collecting),
        ):
            if not isinstance(each, Each):
                continue
            outside = data.loop[tag] = self._variable(each.collection, self.table.scope_of(row))
            outside.is_collection = True
            if row.kind.family is not Family.SCOPE:  # BPMN table 10.29: a task refers to its own.
                own = data.loop[tag] = data.declare(kind, each.collection)
                own.is_collection = True
                if kind is DATA_INPUT:
                    data.into.append(_Association([outside], own))
                else:
                    data.out_of.append(_Association([own], outside))

    def _connect_mappings(self, row: Row) -> None:
        data = self.of[row.id]
        for mapping in row.inputs:
            target = data.declare(DATA_INPUT, mapping.variable)
            if target is data.loop.get("loopDataInputRef"):
                raise ScenarioError(f"{row.id!r} has the input {target.name!r} already, for its loop")
            if row.kind.family is not Family.CALLABLE:
                names = (name for name in mapping.reads if name not in _COUNTERS)
                data.into.append(
                    _associate([self._variable(name, row.id) for name in names], target, mapping)
                )
        for mapping in row.outputs:
            names = (name for name in mapping.reads if self._is_output(name, mapping, row))
            sources = [data.declare(DATA_OUTPUT, name) for name in names]
            if row.kind.family is not Family.CALLABLE:
                data.out_of.append(_associate(sources, self._variable(mapping.variable, row.id), mapping))

    def _is_output(self, name: str, mapping: DataMapping, row: Row) -> bool:
        if name in _COUNTERS:
            return False
        is_declared = name in self.of[row.id].inputs or self._visible(name, row.id) in self.in_rows
        return mapping.reads_whole_variable or not is_declared

    def write(self, element: Element, row: Row | None) -> None:
        """All but the data objects, in the schema's order. It comes before the rest of the content."""
        data = self.of[row.id if row else ""]
        is_event = row is not None and row.kind.family is Family.EVENT
        if is_event:
            _write_items(element, data.inputs | data.outputs)
        elif data.inputs or data.outputs:
            specification = add(element, "ioSpecification")
            _write_items(specification, data.inputs)
            _write_items(specification, data.outputs)
            _write_set(specification, "input", data.inputs)
            _write_set(specification, "output", data.outputs)
        for item in data.variables.values():
            if item.kind is PROPERTY:
                add(element, PROPERTY.tag, id=item.id, name=item.name)
        for tag, associations in ("dataInputAssociation", data.into), ("dataOutputAssociation", data.out_of):
            for association in associations:
                _write_association(add(element, tag, id=self.ids.fresh("association")), association)
        if is_event and (data.inputs or data.outputs):
            _write_set(element, "input" if data.inputs else "output", data.inputs or data.outputs)
        if row and row.loop:
            _write_loop(element, row.loop, data.loop)

    def write_data_objects(self, element: Element, scope: str) -> None:
        for item in self.of[scope].variables.values():
            if item.kind is DATA_OBJECT:
                _write_item(element, DATA_OBJECT.tag, item)
                add(element, "dataObjectReference", id=item.reference, name=item.name, dataObjectRef=item.id)


def _associate(sources: list[_Item], target: _Item, mapping: DataMapping) -> _Association:
    is_copy = bool(sources) and mapping.reads_whole_variable and mapping.target == mapping.variable
    return _Association(sources, target, None if is_copy else mapping)


def _write_item(parent: Element, tag: str, item: _Item) -> None:
    add(parent, tag, id=item.id, name=item.name, **({"isCollection": "true"} if item.is_collection else {}))


def _write_items(parent: Element, items: Mapping[str, _Item]) -> None:
    for item in items.values():
        _write_item(parent, item.kind.tag, item)


def _write_set(parent: Element, direction: str, items: Mapping[str, _Item]) -> None:
    members = add(parent, f"{direction}Set")
    for item in items.values():
        add(members, f"data{direction.title()}Refs", item.id)


def _write_association(element: Element, association: _Association) -> None:
    for source in association.sources:
        add(element, "sourceRef", source.reference or source.id)
    add(element, "targetRef", association.target.reference or association.target.id)
    if (mapping := association.mapping) and mapping.target == mapping.variable:
        add_formula(element, "transformation", mapping.expression)
    elif mapping:
        assignment = add(element, "assignment")
        add_formula(assignment, "from", mapping.expression)
        add_formula(assignment, "to", mapping.target)


def _write_loop(activity: Element, loop: While | MultiInstance, items: Mapping[str, _Item]) -> None:
    if isinstance(loop, While):
        most = {} if loop.maximum is None else {"loopMaximum": str(loop.maximum)}
        marker = add(activity, STANDARD_LOOP.tag, testBefore=str(loop.tests_first).lower(), **most)
        add_formula(marker, "loopCondition", loop.condition)
        return
    marker = add(activity, MULTI_INSTANCE.tag, isSequential=str(loop.is_sequential).lower())
    if isinstance(loop.over, str):
        add_formula(marker, "loopCardinality", loop.over)
    for tag in filter(items.__contains__, ("loopDataInputRef", "loopDataOutputRef")):
        add(marker, tag, items[tag].id)
    for tag in filter(items.__contains__, ("inputDataItem", "outputDataItem")):
        _write_item(marker, tag, items[tag])
    if loop.until:
        add_formula(marker, "completionCondition", loop.until)
