"""Text to expression tree, by precedence climbing.

JUEL (`${a > 1 && !b}`) and FEEL (`=a > 1 and not(b)`) are read as far as they have our operators.
Read `in_full`, JUEL also has `/`, `empty` and `execution.getVariable`, which no other language is given.
"""

import re
from decimal import Decimal
from typing import Literal

from refengine.bpmn.language import feel, juel
from refengine.bpmn.language.expressions import (
    COMPARISONS,
    Binary,
    Constant,
    Expression,
    Fetch,
    Foreign,
    Lookup,
    Tree,
    Unary,
)
from refengine.bpmn.language.paths import NAME
from refengine.bpmn.language.values import MAX_NUMBER

Spelling = Literal["portable", "juel", "feel"]

MAX_DEPTH = 100

_TOKEN = re.compile(
    rf"""[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|{NAME}|"(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\\\r\n]|\\.)*+'"""
    r"|[=!<>]=|&&|\|\||\S"
)
_NAME = re.compile(NAME)
_CONSTANTS = {"null": None, "true": True, "false": False}
_BINDING = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6}
_LOOSE_NOT, _TIGHTEST = 3, 7
_SYMBOLS = {"&&": "and", "||": "or"}
_SYNONYMS: dict[Spelling, dict[str, str]] = {
    "portable": _SYMBOLS,
    "juel": _SYMBOLS
    | {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "not": "!", "div": "/"},
    "feel": {"=": "==", "not": "!"},
}
_KEYWORDS = {"portable": frozenset[str](), "juel": juel.KEYWORDS, "feel": feel.KEYWORDS}


def spelling_of(text: str, default: Spelling = "portable") -> Spelling:
    return "juel" if text.startswith(("${", "#{")) else "feel" if text.startswith("=") else default


def parse_expression(text: str, spelling: Spelling = "portable", in_full: bool = False) -> Expression:
    text = text.strip()
    spelling = spelling_of(text, spelling)
    wrapped = text.startswith(("${", "#{")) and text.endswith("}")
    parser = _Parser(text[2:-1] if wrapped else text.removeprefix("="), spelling, in_full)
    tree, _ = parser.expression(0, nesting=0)
    parser.expect("")
    return tree if spelling == "portable" else Foreign(spelling, tree)


def parse_script(text: str) -> list[tuple[str, Expression]]:
    """One `name = expression` a line."""
    assignments = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        assignment = re.fullmatch(rf"({NAME})\s*=(?!=)(.*)", line)
        if not assignment or not is_variable_name(assignment[1]):
            raise ValueError(f"{line[:60]!r} is not of the form `variable = expression`")
        assignments.append((assignment[1], parse_expression(assignment[2])))
    return assignments


def is_variable_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text not in _CONSTANTS and text not in ("and", "or", "not")


class _Parser:
    """Each rule returns its tree and that tree's depth, which bounds every later walk over it."""

    def __init__(self, text: str, spelling: Spelling, in_full: bool) -> None:
        self.spelling = spelling
        self.is_full_juel = in_full and spelling == "juel"
        self.binding = _BINDING | {"/": _BINDING["*"]} if self.is_full_juel else _BINDING
        self.tokens = (_in_language(found[0], spelling) for found in _TOKEN.finditer(text))
        self.ahead = next(self.tokens, "")

    def peek(self) -> str:
        return _SYNONYMS[self.spelling].get(self.ahead, self.ahead)

    def take(self) -> str:
        taken, self.ahead = self.ahead, next(self.tokens, "")
        return taken

    def expect(self, token: str) -> None:
        if self.ahead != token:
            raise _unexpected(self.ahead)
        self.take()

    def expression(self, tighter_than: int, nesting: int) -> tuple[Tree, int]:
        left, depth = self.operand(_within_limit(nesting + 1))
        while (binding := self.binding.get(operator := self.peek(), 0)) > tighter_than:
            self.take()
            right, right_depth = self.expression(binding, nesting + 1)
            if operator in COMPARISONS and self.peek() in COMPARISONS:
                raise ValueError("comparisons do not chain; join them with `and`")
            left, depth = Binary(operator, left, right), _within_limit(max(depth, right_depth) + 1)
        return left, depth

    def operand(self, nesting: int) -> tuple[Tree, int]:
        meaning, token = self.peek(), self.take()
        if meaning == "(":
            inner = self.expression(0, nesting)
            self.expect(")")
            return inner
        if self.spelling == "feel" and token == "not" and self.ahead != "(":
            raise ValueError("FEEL's not is a function: write not(…)")
        if meaning in ("not", "!", "-"):
            # `not a == b` denies the comparison, as in Python; `!a == b` denies `a`, as in Java.
            operand, depth = self.expression(_LOOSE_NOT if meaning == "not" else _TIGHTEST, nesting)
            return Unary("-" if meaning == "-" else "not", operand), _within_limit(depth + 1)
        if token == "empty" and self.is_full_juel:
            operand, depth = self.expression(_TIGHTEST, nesting)
            return Unary(token, operand), _within_limit(depth + 1)
        if token in _CONSTANTS:
            return Constant(_CONSTANTS[token]), 1
        if "0" <= token[:1] <= "9":
            return Constant(_number(token)), 1
        if _is_quoted(token):
            return Constant(_unquote(token)), 1
        if is_variable_name(meaning):
            return self.lookup(token), 1
        raise _unexpected(token)

    def lookup(self, name: str) -> Lookup:
        if self.is_full_juel and name == "execution" and (fetched := self.fetched()):
            return Fetch((fetched,))
        if self.spelling == "juel" and name in juel.ENGINE_OBJECTS:
            raise ValueError(f"{name!r} is an object of the engine, not a variable")
        if name in _KEYWORDS[self.spelling]:
            raise _unexpected(name)
        path: list[str | int] = [name]
        while self.ahead in (".", "["):
            opener, step = self.take(), self.take()
            if (
                opener == "."
                and _NAME.fullmatch(step)
                and not (self.spelling == "juel" and step in juel.KEYWORDS)
            ):
                path.append(step)
                continue
            if opener == "[" and self.spelling == "feel":
                raise ValueError("FEEL's [ ] filters, and counts list items from 1")
            if opener == "[" and re.fullmatch("[0-9]{1,18}", step):
                path.append(int(step))
            elif opener == "[" and _is_quoted(step) and _unquote(step):
                path.append(_unquote(step))
            else:
                raise _unexpected(step)
            self.expect("]")
        if self.ahead == "(":
            kind = "method" if len(path) > 1 else "function"
            raise ValueError(f"it calls the {kind} {str(path[-1])[:40]!r}")
        if self.ahead == ":" and len(path) == 1:
            prefix, function = name + self.take(), self.take()
            if self.ahead == "(":
                raise ValueError(f"it calls the function {(prefix + function)[:40]!r}")
            raise _unexpected(":")
        return Lookup(tuple(path))

    def fetched(self) -> str | None:
        """The name in `.getVariable("name")`, if that follows."""
        if [self.take() for _ in range(3)] != [".", "getVariable", "("]:
            return None
        name = self.take()
        is_fixed = _is_quoted(name) and is_variable_name(_unquote(name)) and self.take() == ")"
        return _unquote(name) if is_fixed else None


def _number(token: str) -> int | float:
    if float(token) > MAX_NUMBER:
        raise ValueError(f"the number {token[:20]} is too large")
    return int(token) if token.isdigit() else float(token)


def _in_language(token: str, spelling: Spelling) -> str:
    """The token, unless an engine of that language would refuse it or read it otherwise."""
    is_number = "0" <= token[0] <= "9"
    if spelling == "feel" and (token in ("==", "&&", "||", "!") or token[0] == "'"):
        raise ValueError(f"FEEL has no {token[:30]}")
    if spelling == "feel" and is_number and not _is_exact(token):
        raise ValueError(f"the number {token[:40]} has more digits than a double")
    if spelling == "juel" and is_number and token.isdigit() and _number(token) > juel.LONGS[-1]:
        raise ValueError(f"the number {token[:20]} is too large for JUEL")
    if spelling == "juel" and _is_quoted(token) and set(re.findall(r"\\(.)", token)) - {"\\", token[0]}:
        raise ValueError("in JUEL a backslash escapes only the string's own quote or a backslash")
    return token


def _is_exact(number: str) -> bool:
    return len(number.lower().partition("e")[2]) < 6 and Decimal(number) == Decimal(repr(_number(number)))


def _is_quoted(token: str) -> bool:
    return len(token) > 1 and token[0] in "\"'"


def _unquote(token: str) -> str:
    if any(escaped not in "\\\"'" for escaped in re.findall(r"\\(.)", token)):
        raise ValueError("a backslash escapes only a quote or a backslash")
    return re.sub(r"\\(.)", r"\1", token[1:-1])


def _within_limit(depth: int) -> int:
    if depth > MAX_DEPTH:
        raise ValueError(f"it is more than {MAX_DEPTH} operators or brackets deep")
    return depth


def _unexpected(token: str) -> ValueError:
    if token in ('"', "'"):
        return ValueError("a string is not closed on its line")
    return ValueError(f"unexpected {token[:30]!r}" if token else "it ends too early")
