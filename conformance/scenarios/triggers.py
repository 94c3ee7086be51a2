"""What a table holds under `trigger`. Each prints as it is read, in the form that the catalogue gives it."""

import re
from collections.abc import Callable
from typing import ClassVar

from attrs import evolve, frozen

from conformance.errors import ScenarioError
from conformance.scenarios.phrases import DATE, DURATION, QUOTED, iso_duration, split_outside_quotes
from refengine.bpmn import timetables
from refengine.bpmn.catalogue import COMPENSATE, CONDITIONAL, DEFINITIONS, MESSAGE, TIMER
from refengine.bpmn.durations import parse_date
from refengine.bpmn.kinds import Attribute, Bare, Compensated, Condition, DefinitionKind, Reference, Time
from refengine.bpmn.language.parser import is_variable_name, parse_expression

_CONDITION = re.compile(rf"""(?s)((?:{QUOTED}|\s++|[^"'\s])+?)(?:\s++depending\s+on\s++(.+))?""")
_EVERY = re.compile(
    rf"every\s+({DURATION})(?:,?\s+([0-9]{{1,18}}) times)?(?:,?\s+(?:from\s+({DATE})|until\s+({DATE})))?"
)
_COMPUTED = re.compile(r"(?s)(after|at|every)\s++the value of\s++(.+)")
_KEY = re.compile(r'(?<=\s)keyed\s++by\s++([^"]{1,1000}+)$')
_UNDOING = re.compile(r"(?:(?!without\s+waiting$)(\S+)(?:\s+|$))?(without\s+waiting)?")
_NAMED = re.compile(r'("[^"]*"|[^\s"]+)(?:\s+with code\s+("[^"]*"|[^\s"]+))?(?:\s+with id\s+(\S+))?')


@frozen
class When:
    kind: ClassVar[DefinitionKind] = CONDITIONAL
    condition: str
    dependencies: tuple[str, ...] | None = None  # None: no list, which differs from an empty one.

    def __str__(self) -> str:
        if self.dependencies is None:
            return f"{self.kind.phrase} {self.condition}"
        return f"{self.kind.phrase} {self.condition} depending on {', '.join(self.dependencies) or 'nothing'}"


@frozen
class Duration:
    amount: int
    unit: str  # In the singular.

    def __str__(self) -> str:
        return f"{self.amount} {self.unit}{'' if self.amount == 1 else 's'}"


@frozen
class After:
    kind: ClassVar[DefinitionKind] = TIMER
    tag: ClassVar[str] = timetables.DURATION
    duration: Duration

    def __str__(self) -> str:
        return f"after {self.duration}"

    def iso(self) -> str:
        return iso_duration(str(self.duration))


@frozen
class At:
    kind: ClassVar[DefinitionKind] = TIMER
    tag: ClassVar[str] = timetables.DATE
    date: str

    def __str__(self) -> str:
        return f"at {self.date}"

    def iso(self) -> str:
        return self.date


@frozen
class Every:
    kind: ClassVar[DefinitionKind] = TIMER
    tag: ClassVar[str] = timetables.CYCLE
    duration: Duration
    times: int | None = None  # None: without end.
    start: str = ""  # A date, as is the next. ISO 8601 lets a cycle have one of them.
    end: str = ""

    def __str__(self) -> str:
        times = "" if self.times is None else f"{self.times} times"
        dates = self.start and f"from {self.start}", self.end and f"until {self.end}"
        return ", ".join(filter(None, [f"every {self.duration}", times, *dates]))

    def iso(self) -> str:
        count = "" if self.times is None else self.times
        return "/".join(filter(None, [f"R{count}", self.start, iso_duration(str(self.duration)), self.end]))


@frozen
class Computed:
    """A timer whose date, duration or cycle is the value of an expression."""

    kind: ClassVar[DefinitionKind] = TIMER
    word: str  # `at`, `after` or `every`.
    expression: str

    def __str__(self) -> str:
        return f"{self.word} the value of {self.expression}"

    @property
    def tag(self) -> str:
        return {"at": At.tag, "after": After.tag, "every": Every.tag}[self.word]


@frozen
class Named:
    kind: DefinitionKind
    name: str
    code: str | None = None
    id: str | None = None
    key: tuple[str, ...] = ()  # Of a message: its correlation properties, each bound to that variable.

    def __str__(self) -> str:
        code = "" if self.code is None else f" with code {_word(self.code)}"
        named = f"{self.kind.phrase} {_word(self.name)}{code}" + (f" with id {self.id}" if self.id else "")
        return f"{named} keyed by {', '.join(self.key)}" if self.key else named


@frozen
class Unnamed:
    kind: DefinitionKind

    def __str__(self) -> str:
        return self.kind.phrase


@frozen
class Compensate:
    kind: ClassVar[DefinitionKind] = COMPENSATE
    activity: str = ""  # Empty: all that it can see.
    waits: bool = True

    def __str__(self) -> str:
        return " ".join(
            filter(None, [self.kind.phrase, self.activity, "" if self.waits else "without waiting"])
        )


Trigger = When | After | At | Every | Computed | Named | Unnamed | Compensate


def _word(text: str) -> str:
    return text if re.fullmatch(r"""[^\s"';]+""", text) else f'"{text}"'


def readable(text: str, parse: Callable[[str], object]) -> str:
    """What we cannot parse cannot be rewritten for an engine, which would then be blamed for the typo."""
    try:
        parse(text)
    except ValueError as error:
        raise ScenarioError(f"cannot read {text[:60]!r}: {error}") from None
    return text


def parse_trigger(text: str) -> Trigger:
    for kind in DEFINITIONS:
        if trigger := _parse_as(kind, text):
            return trigger
    *others, last = (f"`{next(iter(kind.examples))}`" for kind in DEFINITIONS if kind.examples)
    raise ScenarioError(f"cannot read the trigger {text!r}; write it like {', '.join(others)} or {last}")


def _parse_as(kind: DefinitionKind, text: str) -> Trigger | None:
    if isinstance(kind.form, Time):
        return _parse_timer(text)
    phrase, rest = (*text.split(maxsplit=1), "")[:2]
    if phrase != kind.phrase:
        return None
    if kind is MESSAGE and (keyed := _KEY.search(rest)):
        named, key = _parse_as(kind, f"{phrase} {rest[: keyed.start()].strip()}"), _parse_key(keyed[1])
        return evolve(named, key=key) if isinstance(named, Named) and not named.key else None
    match kind.form:
        case Condition() if found := _CONDITION.fullmatch(rest):
            paths = () if found[2] == "nothing" else tuple(split_outside_quotes(found[2] or "", ","))
            return When(readable(found[1], parse_expression), paths if found[2] else None)
        case Compensated() if found := _UNDOING.fullmatch(rest):
            return Compensate(found[1] or "", not found[2])
        case Bare() | Attribute(optional=True) | Reference(optional=True) if not rest:
            return Unnamed(kind)
        case Attribute() if (found := _NAMED.fullmatch(rest)) and not (found[2] or found[3]):
            return Named(kind, found[1].strip('"'))
        case Reference(code=code) if (found := _NAMED.fullmatch(rest)) and (code or not found[2]):
            return Named(kind, found[1].strip('"'), found[2] and found[2].strip('"'), found[3])
    return None


def _parse_key(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in text.split(","))
    if not all(map(is_variable_name, names)) or len(set(names)) < len(names):
        raise ScenarioError(f"cannot read the key {text[:60]!r}; name variables, each once: `region, order`")
    return names


def _parse_timer(text: str) -> After | At | Every | Computed | None:
    if found := re.fullmatch(rf"after\s+({DURATION})", text):
        return After(_duration(found[1]))
    if found := re.fullmatch(rf"at\s+({DATE})", text):
        return At(readable(found[1], parse_date))
    if found := _EVERY.fullmatch(text):
        start, end = (readable(date, parse_date) if date else "" for date in found.group(3, 4))
        return Every(_duration(found[1]), int(found[2]) if found[2] else None, start, end)
    if found := _COMPUTED.fullmatch(text):
        return Computed(found[1], readable(found[2], parse_expression))
    return None


def _duration(text: str) -> Duration:
    amount, unit = text.split()
    return Duration(int(amount), unit.removesuffix("s"))
