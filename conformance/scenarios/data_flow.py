"""How a model's expressions, scripts, associations and loops read and write its variables."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache

from attrs import Factory, define, frozen

from conformance.protocol import formula_sites
from conformance.protocol.dialects import DIALECTS
from refengine.bpmn.catalogue import CALL_ACTIVITY, DATA_ASSOCIATION, LOOP_OUTPUT, MULTI_INSTANCE
from refengine.bpmn.document import BPMN, Document, Element, kind_of, text_of
from refengine.bpmn.formulas import parse_condition, parse_script_task
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.expressions import Expression, Lookup, tree_of
from refengine.bpmn.language.parser import parse_expression, spelling_of
from refengine.bpmn.language.paths import DataPath, parse_path
from refengine.bpmn.vendors import vendor_attributes, vendor_name
from refengine.errors import ModelError
from refengine.loading.declarations import variable_named


class Role(Enum):
    CONDITION = auto()
    VALUE = auto()
    COPY = auto()  # A value that is not written as an expression, or in none that we rewrite.
    SAME = auto()  # A copy under the same name, in one instance. An engine that skips it has the value too.
    EACH_ITEM = auto()  # The target takes each item of the list in turn.
    COLLECTED = auto()  # The target is a list of such values.


@frozen
class Formula:
    text: str
    expression: Expression
    role: Role
    target: DataPath = ()  # What it writes.
    capability: str = ""  # What an engine needs to run it, beyond what its element needs.

    @property
    def names(self) -> list[str]:
        return sorted(variables_read([self.expression]))


@define
class DataFlow:
    """A file may hold associations that only draw arrows. One counts if it carries a value to a reader."""

    written: set[str] = Factory(set)
    read: set[str] = Factory(set)
    undecided: list[Formula] = Factory(list)
    unread_models: list[str] = Factory(list)  # Most scenarios never need theirs read.

    def add_model(self, xml: str) -> None:
        self.unread_models.append(xml)
        if self.undecided or _may_carry_values(xml):
            self.catch_up()

    def catch_up(self) -> None:
        models, self.unread_models = self.unread_models, []
        for formula in (each for xml in models for each in formulas_of(xml) if each.role is not Role.SAME):
            self.read.update(formula.names)
            self.written.update(map(str, formula.target[:1]))
            if formula.capability:
                self.undecided.append(formula)

    def new_needs(self) -> set[str]:
        needs = {each.capability for each in self.undecided if self._carries(each)}
        self.undecided = [each for each in self.undecided if each.capability not in needs]
        return needs

    def _carries(self, formula: Formula) -> bool:
        has_value = not formula.names or not self.written.isdisjoint(formula.names)
        return has_value and formula.target[0] in self.read


def needs_of_all(xml: str) -> set[str]:
    formulas = formulas_of(xml) if _may_carry_values(xml) else ()
    return {formula.capability for formula in formulas if formula.capability}


def _may_carry_values(xml: str) -> bool:
    return any(tag in xml for tag in ("dataInputAssociation", "dataOutputAssociation", "loopDataOutputRef"))


@lru_cache(maxsize=64)
def formulas_of(xml: str) -> tuple[Formula, ...]:
    """Those that we can read."""
    try:
        document = Document(xml)
    except ModelError:
        return ()
    root, formulas = document.root, []
    for element in (*formula_sites.conditions(root), *formula_sites.loop_formulas(root)):
        role = Role.VALUE if kind_of(element) == "loopCardinality" else Role.CONDITION
        formulas += _written_in(element, role)
    for time in formula_sites.times(root):
        formulas += _written_in(time, Role.VALUE)
    for task in formula_sites.script_tasks(root):
        with suppress(ValueError):
            for name, value in parse_script_task(task):
                text = f"{name} = {DIALECTS['portable'].condition(value)}"
                formulas.append(Formula(text[:60], value, Role.VALUE, (name,)))
    for association in root.iter(*formula_sites.ASSOCIATIONS):
        formulas += _of_association(document, association)
    for marker in root.iter(BPMN + MULTI_INSTANCE.tag):
        formulas += _of_collections(document, marker)
    for extension in root.iterfind(f".//{BPMN}extensionElements//*"):
        formulas += _of_vendors_mapping(extension)
    return tuple(formulas)


def carries_value(document: Document, association: Element) -> bool:
    """Into a data input, or out of a data output. What a loop's collection takes is the loop's own."""
    is_input = kind_of(association) == "dataInputAssociation"
    tag, direction = ("targetRef", "Input") if is_input else ("sourceRef", "Output")
    ends = {document.find(text_of(each)) for each in association.iterchildren(BPMN + tag)}
    of_loop = association.iterfind(f"../{BPMN}{MULTI_INSTANCE.tag}/{BPMN}loopData{direction}Ref")
    ends -= {document.find(text_of(each)) for each in of_loop}
    computes = any(True for _ in formula_sites.association_formulas(association))
    return computes or any(end is not None and kind_of(end) == f"data{direction}" for end in ends)


def _written_in(element: Element, role: Role, target: DataPath = (), capability: str = "") -> list[Formula]:
    try:
        return [Formula(text_of(element)[:60], parse_condition(element), role, target, capability)]
    except ValueError:
        return []


def _of_association(document: Document, association: Element) -> Iterator[Formula]:
    capability = DATA_ASSOCIATION.name if carries_value(document, association) else ""
    target = variable_named(document, association.findtext(f"{BPMN}targetRef", "").strip())
    computed = False
    for formula in formula_sites.association_formulas(association):
        computed = True
        if kind_of(formula) == "transformation":
            yield from _written_in(formula, Role.VALUE, (target,), capability)
        elif kind_of(formula) == "from":
            yield from _written_in(formula, Role.VALUE, _assigned(formula) or (target,), capability)
    crosses_a_call = kind_of(next(association.iterancestors())) == CALL_ACTIVITY.tag
    for reference in () if computed else association.iterchildren(f"{BPMN}sourceRef"):
        source = variable_named(document, text_of(reference))
        role = Role.COPY if source != target or crosses_a_call else Role.SAME
        yield Formula(source, Lookup((source,)), role, (target,), capability)


def _assigned(source: Element) -> DataPath:
    for to in source.iterfind(f"../{BPMN}to"):
        with suppress(ValueError):
            if isinstance(tree := tree_of(parse_condition(to)), Lookup):
                return tree.path
    return ()


def _of_collections(document: Document, marker: Element) -> Iterator[Formula]:
    def named(tag: str) -> str:
        element = marker.find(BPMN + tag)
        if element is None:
            return ""
        return variable_named(document, text_of(element)) or element.get("name") or element.get("id", "")

    vendors = dict(vendor_attributes(marker))
    for each in marker.iterfind(f"{BPMN}extensionElements/*"):
        vendors |= {
            "collection": each.get("inputCollection", ""),
            "elementVariable": each.get("inputElement", ""),
        }
    items = named("loopDataInputRef") or vendors.get("collection", "")
    yield from _unwritten(items, Role.EACH_ITEM, named("inputDataItem") or vendors.get("elementVariable", ""))
    yield from _unwritten(
        named("outputDataItem"), Role.COLLECTED, named("loopDataOutputRef"), LOOP_OUTPUT.name
    )


def _of_vendors_mapping(mapping: Element) -> Iterator[Formula]:
    match vendor_name(mapping):
        case "inputParameter" | "outputParameter":
            text = text_of(mapping)
            source = text if spelling_of(text) == "juel" else repr(text)
            yield from _unwritten(source, Role.COPY, mapping.get("name", ""))
        case "in" | "out" | "input" | "output":
            source = mapping.get("source") or mapping.get("sourceExpression", "")
            yield from _unwritten(source, Role.COPY, mapping.get("target", ""))


def _unwritten(source: str, role: Role, target: str, capability: str = "") -> Iterator[Formula]:
    with suppress(ValueError):
        yield Formula(source[:60], parse_expression(source), role, parse_path(target), capability)
