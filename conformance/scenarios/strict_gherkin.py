"""Cucumber's parser, refusing what it would drop without a word."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from gherkin.dialect import DIALECTS
from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser
from gherkin.token import Token
from gherkin.token_matcher import TokenMatcher

from conformance.errors import InputError, ScenarioError
from conformance.scenarios.phrases import parse_value
from conformance.scenarios.vocabulary import find_step

_HEADINGS = ("rule", "background", "scenario", "scenarioOutline", "examples")
_STEPS = ("given", "when", "then", "and", "but")
_WIDE_COLON, _WIDE_BAR = "\N{FULLWIDTH COLON}", "\N{FULLWIDTH VERTICAL LINE}"
_MAX_GAP = 1000  # Gherkin trims a cell in time that grows with the square of a gap in its text.
_WIDE_GAP = re.compile(rf"[^\s|]\s{{{_MAX_GAP}}}\s++[^|]")


def parse_strictly(text: str, file: Path) -> Any:
    try:
        document: Any = Parser().parse(text + "\n", _ClosedRows(file))
    except ParserError as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        unseen = {
            "\xa0": "a no-break space",
            _WIDE_COLON: "a full-width colon",
            _WIDE_BAR: "a full-width bar",
        }
        hints = "".join(f"; that line has {name}" for mark, name in unseen.items() if mark in str(first))
        raise InputError(f"{file} is not Gherkin: {first}{hints}") from None
    feature = document.get("feature")
    for node in nodes_of(feature) if feature else ():
        if problem := _what_would_be_skipped(node, feature["language"]):
            raise InputError(f"{file}:{node['location']['line']}: {problem}")
    return document


def nodes_of(node: Any) -> Iterator[Any]:
    """A feature, and its rules, backgrounds, scenarios, steps and blocks of examples."""
    yield node
    for child in node.get("children", ()):
        yield from nodes_of(next(iter(child.values())))
    yield from node.get("steps", ())
    yield from node.get("examples", ())


class _ClosedRows(TokenMatcher):
    """Gherkin drops whatever follows the last bar of a row. Only a comment may be dropped."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.file = file

    def match_TableRow(self, token: Token) -> bool:
        if not token.line.startswith("|"):
            return False
        place, row = f"{self.file}:{token.location['line']}", token.line.get_line_text()
        if len(row) > _MAX_GAP and _WIDE_GAP.search(row):
            raise InputError(f"{place}: the text of a cell has more than {_MAX_GAP:,} spaces in a row")
        rest = re.sub(r"\\.", "__", row).rpartition("|")[2].strip()
        if rest and not rest.startswith("#"):
            raise InputError(f"{place}: this row has no closing |")
        return super().match_TableRow(token)


def _what_would_be_skipped(node: Any, language: str) -> str | None:
    """Gherkin takes a mistyped keyword, and all after it, for prose; and it drops examples with no rows."""
    heading, step = _keywords(language, _HEADINGS), _keywords(language, _STEPS)
    after_heading, opens_sentence = False, True
    for line in map(str.strip, node.get("description", "").splitlines()):
        if found := re.match(rf"(?:{heading})(\s*{_WIDE_COLON}|\s+:)", line):
            cause = "a full-width colon" if _WIDE_COLON in found[1] else "a space before its colon"
            return f"the description holds a heading, {line!r}, which has {cause}"
        if line.startswith(_WIDE_BAR):
            return f"the description holds a row, {line!r}, which has full-width bars"
        stands_alone = opens_sentence and "steps" in node
        if _has_mistyped_keyword(line, language, stands_alone) or (after_heading and re.match(step, line)):
            return f"the description holds a step, {line!r}; is a keyword mistyped?"
        if stands_alone and not line.endswith(".") and _is_step(line):
            return f"the description holds a step, {line!r}; is its keyword missing?"
        opens_sentence = not line or line.endswith((".", "!", "?"))
        after_heading = bool(re.match(rf"(?:{heading})\s*:", line, re.IGNORECASE)) if line else after_heading
    if "tableBody" in node and not node["tableBody"]:
        return "this block has no example rows; it needs a row of column names, then a row for each case"
    return None


def _has_mistyped_keyword(line: str, language: str, stands_alone: bool) -> bool:
    """With a full stop it is prose, unless it has a keyword and no sentence runs on into it."""
    if keyword := re.match(_keywords(language, _STEPS), line, re.IGNORECASE):
        text = line[keyword.end() :].strip()  # Not every language puts a space after a keyword.
        if stands_alone:
            text = text.rstrip(".,;")
    elif glued := re.match(_keywords(language, _STEPS, trimmed=True), line, re.IGNORECASE):
        text = "" if _is_step(line) else line[glued.end() :].lstrip(":,")  # As in `android equals 1`.
    else:
        text = ""
    return any(_is_step(each, or_bare_word=True) for each in (text, *line.split(maxsplit=1)[1:]))


def _is_step(text: str, or_bare_word: bool = False) -> bool:
    """Prose such as "total equals the sum" has the wording of a step, but no value."""
    if not (found := find_step(re.sub(r"<[\w -]+>", "1", text))):
        return False
    if (value := found[1].groupdict().get("value")) is None or (or_bare_word and value.isalnum()):
        return True
    try:
        parse_value(value)
    except ScenarioError:
        return False
    return True


@cache
def _keywords(language: str, kinds: tuple[str, ...], trimmed: bool = False) -> str:
    """A pattern. English keywords count in every language, as people mix them in. A bullet is prose."""
    specs: list[Any] = [DIALECTS[language], DIALECTS["en"]]
    words = {word for spec in specs for kind in kinds for word in spec[kind]} - {"* "}
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word.strip() if trimmed else word) for word in longest_first)
