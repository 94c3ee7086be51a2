"""Small pieces of wording that steps and model tables share."""

import json
import re

from conformance.errors import ScenarioError
from refengine.errors import EngineError
from refengine.language.data import Value, Variables, copy_variables
from refengine.language.paths import NAME

DURATION = r"[0-9]{1,9}\s+(?:second|minute|hour|day)s?"
QUOTED = r'"(?:[^"\\]|\\.)*"'


def iso_duration(text: str) -> str:
    amount, unit = text.split()
    return f"P{amount}D" if unit.startswith("day") else f"PT{amount}{unit[0].upper()}"


def split_outside_quotes(text: str, separator: str) -> list[str]:
    parts = re.findall(rf"""(?:{QUOTED}|'[^']*'|[^{separator}])+""", text)
    return [part.strip() for part in parts if part.strip()]


def parse_value(text: str) -> Value:
    return parse_assignments(f"value = {text}", only_one=True)["value"]


def parse_assignments(text: str, only_one: bool = False) -> Variables:
    """`total = 0, order = {"items": []}`: names, and values in JSON."""
    variables: Variables = {}
    rest = text.strip()
    while rest:
        name = re.match(rf"(?:,|and\s)\s*({NAME})\s*=\s*" if variables else rf"({NAME})\s*=\s*", rest)
        if not name or (only_one and variables):
            raise ScenarioError(
                f"unexpected {rest[:40]!r}" + ("" if only_one else "; write `a = 1, b = true`")
            )
        if name[1] in variables:
            raise ScenarioError(f"{name[1]} is given twice")
        try:
            variables[name[1]], end = json.JSONDecoder().raw_decode(rest, name.end())
        except (ValueError, RecursionError):
            shown = rest[name.end() :][:40]
            raise ScenarioError(f'{shown!r} is not a JSON value, such as 1.5, true, null or "text"') from None
        rest = rest[end:].lstrip()
    try:
        return copy_variables(variables)
    except EngineError as error:
        raise ScenarioError(str(error)) from None


def times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def quoted(names: list[str] | tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def nearest(word: str, candidates: list[str]) -> str:
    """A suggestion to end a message with."""
    from difflib import get_close_matches

    close = get_close_matches(word, candidates, n=1)
    return f"; did you mean {close[0]!r}?" if close else ""
