"""Conditions and scripts, rewritten in the language that an engine reads."""

import json
import keyword
from collections.abc import Mapping
from contextlib import suppress

from attrs import frozen

from conformance.errors import Refusal
from conformance.protocol import formula_sites
from conformance.protocol.source_lines import on_the_same_lines
from refengine.bpmn.document import BPMN, XSI, Element, parse_xml, text_of
from refengine.bpmn.formulas import language_of, parse_condition, parse_script_task, script_language_attribute
from refengine.bpmn.language import juel
from refengine.bpmn.language.expressions import (
    Binary,
    Constant,
    Expression,
    Lookup,
    Tree,
    Unary,
    paths_read,
    tree_of,
)
from refengine.bpmn.language.paths import format_path
from refengine.bpmn.times import is_portable
from refengine.errors import ModelError


@frozen
class Dialect:
    name: str
    words: Mapping[str, str]  # Operators and constants that it spells otherwise.
    reserved: frozenset[str]
    wrapper: str = "{}"
    language_attribute: str | None = None
    escapes_controls: bool = False  # A line break in a string is written \n. Elsewhere it stands as it is.

    def condition(self, expression: Expression) -> str:
        return self.wrapper.format(self._print(tree_of(expression)))

    def script(self, assignments: list[tuple[str, Expression]]) -> str:
        return "\n".join(f"{self._variable(name)} = {self.condition(value)}" for name, value in assignments)

    def _print(self, expression: Tree) -> str:
        match expression:
            case Constant(str() as text):
                return self._quoted(text)
            case Constant(int() as number) if self.name == "juel" and number > juel.LONGS[-1]:
                raise Refusal("unsupported", f"the number {number} is too large for juel")
            case Constant(value):
                return self.words.get(spelled := json.dumps(value), spelled)
            case Lookup(path) if self.name == "portable":
                return format_path(path)
            case Lookup((name, *steps)):
                keys = (self._quoted(step) if isinstance(step, str) else step for step in steps)
                return self._variable(str(name)) + "".join(f"[{key}]" for key in keys)
            case Unary(operator, operand):
                return self.words.get(operator, operator) + self._operand(operand)
        assert isinstance(expression, Binary)
        operator = self.words.get(expression.operator, expression.operator)
        return f"{self._operand(expression.left)} {operator} {self._operand(expression.right)}"

    def _operand(self, expression: Tree) -> str:
        # Brackets around every operation, because the dialects disagree on precedence.
        text = self._print(expression)
        return f"({text})" if isinstance(expression, Unary | Binary) else text

    def _variable(self, name: str) -> str:
        if name in self.reserved:
            raise Refusal("unsupported", f"the variable name {name!r} is a reserved word in {self.name}")
        return name

    def _quoted(self, text: str) -> str:
        if self.escapes_controls:
            return json.dumps(text, ensure_ascii=False)
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


_C_LIKE = {"and": "&&", "or": "||", "not": "!"}
_JAVASCRIPT_WORDS = """await break case catch class const continue debugger default delete do else enum export
extends finally for function if import in instanceof let new return super switch this throw try typeof
undefined var void while with yield"""

DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect("portable", {"not": "not "}, frozenset()),
        Dialect(
            "python",
            {"not": "not ", "null": "None", "true": "True", "false": "False"},
            frozenset(keyword.kwlist),
            escapes_controls=True,
        ),
        Dialect(
            "javascript",
            _C_LIKE | {"==": "===", "!=": "!=="},
            frozenset(_JAVASCRIPT_WORDS.split()),
            language_attribute="javascript",
            escapes_controls=True,
        ),
        Dialect("juel", _C_LIKE, juel.KEYWORDS | juel.ENGINE_OBJECTS, wrapper="${{{}}}"),
    )
}


def translate(xml: str, dialect: Dialect, associations: bool = False) -> str:
    """Only the spelling changes: `meanings` says whether that will do for a scenario.

    What we cannot parse is left for the engine to judge, unless we know that it is not in its language.
    Associations are rewritten on request, since other tools keep things of their own in them.
    """
    if dialect.name == "portable":
        return xml
    try:
        root = parse_xml(xml)
    except ModelError:
        return xml
    for condition in formula_sites.conditions(root):
        _translate_or_refuse(condition, dialect)
    for formula in formula_sites.loop_formulas(root):
        if not (text_of(formula).isdecimal() or _is_native(formula, dialect)):
            _translate_or_refuse(formula, dialect)
    for formula in formula_sites.association_formulas(root) if associations else ():
        with suppress(ValueError, Refusal):  # If a scenario relies on it, `meanings` has given the reason.
            _translate_formula(formula, dialect)
    for time in formula_sites.times(root):
        _translate_time(time, dialect)
    for task in formula_sites.script_tasks(root):
        with suppress(ValueError):
            script = dialect.script(parse_script_task(task))
            task.set(script_language_attribute(task), dialect.name)
            for element in task.iterchildren(f"{BPMN}script"):
                _replace_text(element, script)
    return on_the_same_lines(root)


def _translate_formula(formula: Element, dialect: Dialect) -> None:
    _replace_text(formula, dialect.condition(parse_condition(formula)))
    formula.attrib.pop("language", "")
    if dialect.language_attribute:
        _name_language(formula, dialect.language_attribute)


def _translate_or_refuse(formula: Element, dialect: Dialect) -> None:
    try:
        _translate_formula(formula, dialect)
    except ValueError as error:
        if (language := language_of(formula)) not in ("portable", dialect.name):
            noun = "cardinality" if formula.tag == f"{BPMN}loopCardinality" else "condition"
            what = f"the {language.upper()} {noun} {text_of(formula)[:60]!r}"
            raise Refusal("unsupported", f"{what} has no {dialect.name} form: {error}") from None


def _is_native(formula: Element, dialect: Dialect) -> bool:
    """Python's `done == True` would otherwise be read as ours, with a variable named `True`."""
    with suppress(ValueError):
        return any(path[0] in dialect.words.values() for path in paths_read(parse_condition(formula)))
    return False


def _translate_time(time: Element, dialect: Dialect) -> None:
    """Without a wrapper, only `language` tells an expression from a fixed time."""
    text, is_ours = text_of(time), is_portable(time)
    if dialect.name == "juel" and not (is_ours or text.startswith("=")):
        return
    try:
        _replace_text(time, dialect.condition(parse_condition(time)))
    except ValueError as error:
        if is_ours:
            return
        raise Refusal("unsupported", f"the time {text[:60]!r} has no {dialect.name} form: {error}") from None
    time.attrib.pop("language", "")
    if dialect.wrapper == "{}":
        _name_language(time, dialect.name)


def _name_language(formula: Element, language: str) -> None:
    """The schema gives that attribute only to a formal expression."""
    prefix = f"{formula.prefix}:" if formula.prefix else ""
    formula.set(f"{{{XSI}}}type", f"{prefix}tFormalExpression")
    formula.set("language", language)


def _replace_text(element: Element, text: str) -> None:
    del element[:]
    element.text = text
