"""How a step's wording is matched: `{slot}`, `[optional words]` and `(either|or)`."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from attrs import frozen

from conformance.errors import ScenarioError
from conformance.scenarios.phrases import DATE, DURATION, iso_duration, parse_assignments, parse_value
from conformance.scenarios.plan import Action
from refengine.bpmn.language.paths import NAME, DataPath, parse_path


@frozen
class Slot:
    pattern: str
    convert: Callable[[str], Any]
    example: str


def _path(text: str) -> DataPath:
    try:
        return parse_path(text)
    except ValueError as error:
        raise ScenarioError(str(error)) from None


def _name(example: str) -> Slot:
    return Slot(r'"[^"]+"', lambda text: text[1:-1], f'"{example}"')


def _names(example: str) -> Slot:
    pattern = r'"[^"]+"(?:(?:\s*,\s*|,?\s+and\s+)"[^"]+")*'
    return Slot(pattern, lambda text: tuple(re.findall(r'"([^"]+)"', text)), example)


_NUMBER = Slot("no|[0-9]{1,9}", lambda text: 0 if text == "no" else int(text), "2")
# Word by word, and possessive here and below: else a long line that does not match takes quadratic time.
_WORDS = r"\S++(?:\s++\S++)*?"
_UP_TO_WITH = r'(?:"(?:[^"\\]|\\.)*+"|[^"\s]|\s++(?!with\s++[^\s=]|$))++'
_PHASE = "(?:registered|armed|fired|dropped|disarmed)"

SLOTS = {
    "process": _name("order"),
    "instance": _name("first"),
    "element": _name("review"),
    "task": _name("charge"),
    "caller": _name("second"),
    "iteration": Slot("[1-9][0-9]{0,8}", int, "2"),
    "name": _name("go"),
    "code": _name("sold-out"),
    "file": _name("order.bpmn"),
    "elements": _names('"paid", "expired"'),
    "names": _names('"go", "stop"'),
    "variable": Slot(NAME, str, "total"),
    "path": Slot(rf'(?>{NAME})(?:[^\s"]|"(?:[^"\\]|\\.)*")*+', _path, "order.total"),
    "value": Slot(_WORDS, parse_value, "150"),
    "variables": Slot(rf"{NAME}\s*+=\s*+{_WORDS}", parse_assignments, "total = 0, open = true"),
    "key": Slot(rf"{NAME}\s*+={_UP_TO_WITH}", parse_assignments, "order = 7"),
    "duration": Slot(DURATION, iso_duration, "2 hours"),
    "date": Slot(DATE, str, "2030-03-01T09:00:00Z"),
    "times": Slot(
        r"once|twice|[0-9]{1,9}\s+times?",
        lambda text: {"once": 1, "twice": 2}.get(text) or int(text.split()[0]),
        "2 times",
    ),
    "count": _NUMBER,
    "least": _NUMBER,
    "most": _NUMBER,
    "state": Slot(
        r"is\s+active|has\s+(?:completed|failed|terminated)", lambda text: text.split()[1], "is active"
    ),
    "phases": Slot(
        rf"{_PHASE}(?:,\s*{_PHASE})*", lambda text: tuple(re.findall(r"\w+", text)), "armed, fired"
    ),
}

_PUNCTUATION = {"[": "(?:", "]": ")?", "(": "(?:", " ": r"\s++"}


@frozen(slots=False)
class StepDefinition:
    keyword: str
    wording: str
    build: Callable[..., Action]  # Called with the plan, then the slots that were filled.
    argument: str | None  # "table" or "text", if it takes one.

    @property
    def meaning(self) -> str:
        return " ".join((self.build.__doc__ or "").split())

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        def regex(piece: re.Match[str]) -> str:
            return f"(?P<{piece[1]}>{SLOTS[piece[1]].pattern})" if piece[1] else _PUNCTUATION[piece[0]]

        return re.compile(re.sub(r"\{(\w+)\}|[\[\]( ]", regex, self.wording) + r"\s*:?")

    def example(self, optional: bool = False) -> str:
        text = re.sub(r"\[(.*?)\]", r"\1" if optional else "", self.wording)
        text = re.sub(r"\((.*?)\|.*?\)", r"\1", text)
        return re.sub(r"\{(\w+)\}", lambda slot: SLOTS[slot[1]].example, text) + (
            ":" if self.argument else ""
        )

    def slots(self, match: re.Match[str]) -> dict[str, Any]:
        return {
            name: SLOTS[name].convert(text) for name, text in match.groupdict().items() if text is not None
        }
