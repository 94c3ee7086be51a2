"""What a table holds under `loop`. Each prints as it is read."""

import re

from attrs import frozen

from conformance.errors import ScenarioError
from conformance.scenarios.phrases import QUOTED
from conformance.scenarios.triggers import readable
from refengine.bpmn.catalogue import LOOPS
from refengine.bpmn.language.parser import parse_expression
from refengine.bpmn.language.paths import NAME

_EXPRESSION = rf"""(?:{QUOTED}|\s++|[^"'\s])+?"""
_AND_THEN = r"(?:\s*+,\s*+|\s++)"
_WHILE = re.compile(
    rf"while\s++(?P<condition>{_EXPRESSION})(?P<first>{_AND_THEN}tested\s+first)?"
    rf"(?:{_AND_THEN}at\s+most\s+(?P<most>[0-9]{{1,9}})\s+times?)?"
    rf"(?(first)|(?P<last>{_AND_THEN}tested\s+first)?)"
)
_COLLECTING = rf"{_AND_THEN}collecting\s+({NAME})\s+in\s+({NAME})"
_INSTANCES = re.compile(
    rf"(?:for\s+each\s+({NAME})\s+in\s+({NAME})|({_EXPRESSION})\s++times?){_AND_THEN}in\s+(parallel|sequence)"
    rf"(?:{_COLLECTING})?(?:{_AND_THEN}until\s++({_EXPRESSION}))?(?(5)|(?:{_COLLECTING})?)"
)


@frozen
class While:
    condition: str
    tests_first: bool = False
    maximum: int | None = None

    def __str__(self) -> str:
        first = ", tested first" if self.tests_first else ""
        most = "" if self.maximum is None else f", at most {_times(self.maximum)}"
        return f"while {self.condition}{first}{most}"


@frozen
class Each:
    """A list, and the variable that holds one of its items in each iteration."""

    item: str
    collection: str

    def __str__(self) -> str:
        return f"{self.item} in {self.collection}"


@frozen
class MultiInstance:
    over: str | Each  # A cardinality, or a collection.
    is_sequential: bool = False
    until: str = ""
    collecting: Each | None = None

    def __str__(self) -> str:
        over = f"for each {self.over}" if isinstance(self.over, Each) else _times(self.over)
        collecting = f", collecting {self.collecting}" if self.collecting else ""
        until = f", until {self.until}" if self.until else ""
        return f"{over} in {'sequence' if self.is_sequential else 'parallel'}{collecting}{until}"


Loop = While | MultiInstance


def _times(count: int | str) -> str:
    return "1 time" if str(count) == "1" else f"{count} times"


def parse_loop(text: str) -> Loop:
    if found := _WHILE.fullmatch(text):
        maximum = int(found["most"]) if found["most"] else None
        return While(_expression(found["condition"]), bool(found["first"] or found["last"]), maximum)
    if found := _INSTANCES.fullmatch(text):
        result, results = found.group(5, 6) if found[5] else found.group(8, 9)
        return MultiInstance(
            _expression(found[3]) if found[3] else Each(found[1], found[2]),
            found[4] == "sequence",
            _expression(found[7]) if found[7] else "",
            Each(result, results) if result else None,
        )
    *others, last = (f"`{example}`" for kind in LOOPS for example in list(kind.examples)[:2])
    raise ScenarioError(f"cannot read the loop {text[:80]!r}; write it like {', '.join(others)} or {last}")


def _expression(text: str) -> str:
    return readable(text.strip(), parse_expression)
