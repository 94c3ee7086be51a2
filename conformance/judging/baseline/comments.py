"""The comments of a baseline, each tied to what it is about, so that it can follow that to a new place.

A TOML editor will not do: an update moves entries between tables, and a migration rebuilds every table.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator

from attrs import Factory, define

from conformance.judging.baseline.file import STANDINGS
from conformance.judging.shaking import MODES

# The keys that lead to a value. But an entry has one subject wherever it is listed, and the end is ().
Subject = tuple[str, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'''  # Basic strings.
    r"""|'''.*?'{3,5}|'[^']*'"""  # Literal strings.
    r"""|#[^\n]*|[][{}\n]|[^][{}\n#"']+""",
    re.DOTALL,
)


@define
class Comments:
    above: list[str] = Factory(list)
    beside: list[str] = Factory(list)


def subject_of(mode: str | None, scenario: str) -> Subject:
    return (mode or "scenario", scenario)


def comments_in(text: str) -> defaultdict[Subject, Comments]:
    """`text` is valid TOML, with LF line ends."""
    found: defaultdict[Subject, Comments] = defaultdict(Comments)
    table: Subject = ()
    above: list[str] = []
    for code, comments in _statements(text):
        if not code:
            above += comments
            continue
        if code.startswith("["):
            keys = table = _keys(code)
        else:
            keys = (*table, *_keys(code))
        if above or comments:
            found[_subject(keys)].above += above
            found[_subject(keys)].beside += comments
            above = []
    found[()].above += above
    return found


def _statements(text: str) -> Iterator[tuple[str, list[str]]]:
    code: list[str] = []
    comments: list[str] = []
    depth = 0
    for token in _TOKEN.findall(text + "\n"):
        if token.startswith("#"):
            comments.append(token)
        elif token == "\n" and not depth:
            yield "".join(code).strip(), comments
            code, comments = [], []
        else:
            code.append(token)
            depth += (token in ("[", "{")) - (token in ("]", "}"))


def _keys(statement: str) -> Subject:
    keys, value = [], tomllib.loads(statement)
    while isinstance(value, dict) and len(value) == 1:
        ((key, value),) = value.items()
        keys.append(key)
    return tuple(keys)


def _subject(keys: Subject) -> Subject:
    match keys:
        case ("deviations", scenario, *_):
            return subject_of(None, scenario)
        case ("causes", _, standing, scenario, *_) if standing in STANDINGS:
            return subject_of(None, scenario)
        case ("causes", _, mode, _, scenario, *_) if mode in MODES:
            return subject_of(mode, scenario)
    return keys
