"""Small pieces of wording that steps and model tables share."""

import json
import re

from conformance.errors import ScenarioError
from refengine.bpmn.language.paths import NAME
from refengine.bpmn.language.values import Value, Variables, copy_variables
from refengine.errors import EngineError

DURATION = r"[0-9]{1,9}\s+(?:second|minute|hour|day|week|month|year)s?"
DATE = r"[0-9]{4}-[-+:.0-9TWZ]{1,40}"
# One that is never closed runs to the end, so no later quote starts the search again.
QUOTED = r"""(?>"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)"""
_ASSIGNMENT = re.compile(rf"\s*+(,|and\s)?\s*+({NAME})\s*+=\s*+")


def iso_duration(text: str) -> str:
    """Weeks become days: XML Schema's durations, which several engines read, have none."""
    amount, unit = text.split()
    if unit.startswith("week"):
        return f"P{7 * int(amount)}D"
    return f"P{'' if unit.startswith(('day', 'month', 'year')) else 'T'}{amount}{unit[0].upper()}"


def split_outside_quotes(text: str, separator: str) -> list[str]:
    parts = re.findall(rf"(?:{QUOTED}|[^{separator}])+", text) if text else []
    return [part.strip() for part in parts if part.strip()]


def parse_value(text: str) -> Value:
    return parse_assignments(f"value = {text}", only_one=True)["value"]


def parse_assignments(text: str, only_one: bool = False) -> Variables:
    """`total = 0, order = {"items": []}`: names, and values in JSON."""
    variables: Variables = {}
    text, position = text.strip(), 0
    while position < len(text):
        found = _ASSIGNMENT.match(text, position)
        if not found or bool(found[1]) != bool(variables) or (only_one and variables):
            hint = "" if only_one else "; write `a = 1, b = true`"
            raise ScenarioError(f"unexpected {text[position:].lstrip()[:40]!r}{hint}")
        if found[2] in variables:
            raise ScenarioError(f"{found[2]} is given twice")
        try:
            variables[found[2]], position = json.JSONDecoder().raw_decode(text, found.end())
        except (ValueError, RecursionError):
            shown = text[found.end() :][:40]
            raise ScenarioError(f'{shown!r} is not a JSON value, such as 1.5, true, null or "text"') from None
    try:
        return copy_variables(variables)
    except EngineError as error:
        raise ScenarioError(str(error)) from None


def assignments(variables: Variables) -> str:
    """What `parse_assignments` reads."""
    return ", ".join(f"{name} = {json.dumps(value)}" for name, value in variables.items())


def times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def quoted(names: list[str] | tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def nearest(word: str, candidates: list[str]) -> str:
    """A suggestion to end a message with."""
    from difflib import get_close_matches

    close = get_close_matches(word, candidates, n=1)
    return f"; did you mean {close[0]!r}?" if close else ""
