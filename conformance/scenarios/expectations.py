"""What a `Then` step demands. Each is a value, and a pure function of what the adapter showed.

The names, fields and docstrings of the expectations are the format of an export, and the manual's table.
"""

import json
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

from attrs import frozen

from conformance.errors import AdapterError, Refusal
from conformance.protocol import Json
from conformance.scenarios.phrases import quoted, times
from refengine.bpmn.language.evaluation import compile_expression
from refengine.bpmn.language.expressions import Lookup
from refengine.bpmn.language.paths import DataPath, format_path
from refengine.bpmn.language.values import Value, same
from refengine.errors import EvaluationError


class View:
    """What the adapter shows between two requests."""

    def __init__(self, observation: Json, refusal: Refusal | None) -> None:
        self._observation = observation
        self.refusal = refusal  # That of the last request.

    @property
    def observation(self) -> Json:
        return self._observation

    def instance(self, subject: "Subject") -> Json | None:
        found = self._by_process_and_name.get((subject.process, subject.name), [])
        if subject.name and len(found) > 1:
            raise AdapterError(f"`observe` lists the instance {subject.name!r} {len(found)} times")
        return found[subject.nth - 1] if len(found) >= subject.nth else None

    def count(self, process: str) -> int:
        return self._counts[process]

    @cached_property
    def _by_process_and_name(self) -> dict[tuple[str, str | None], list[Json]]:
        index = defaultdict(list)
        for instance in self.observation["instances"]:
            index[instance["process"], instance["instance"]].append(instance)
        return index

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(instance["process"] for instance in self.observation["instances"])


@frozen
class Subject:
    """An instance: the one of that name or, without a name, the nth that the engine started itself."""

    process: str
    name: str | None
    nth: int = 1

    def find(self, view: View) -> Json | None:
        return view.instance(self)

    def __str__(self) -> str:
        return self.name or f"{self.process}#{self.nth}"


@frozen
class Expectation(ABC):
    needs: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def mismatch(self, view: View) -> str | None:
        """What was observed instead, if it does not hold."""

    def parts(self) -> Iterator["Expectation"]:
        """Itself or, if it has alternatives, all that are in them."""
        yield self


@frozen
class OfInstance(Expectation):
    subject: Subject

    def mismatch(self, view: View) -> str | None:
        instance = self.subject.find(view)
        return self.mismatch_in(instance) if instance else f'there is no instance "{self.subject}"'

    @abstractmethod
    def mismatch_in(self, instance: Json) -> str | None: ...


def _declared_field(message: Json, field: str) -> Any:
    if field not in message:
        raise AdapterError(f"`observe` has no `{field}`, though the adapter declares that capability")
    return message[field]


def _tally(instance: Json, elements: tuple[str, ...]) -> str:
    counts = ((element, instance["completed"].count(element)) for element in elements)
    return ", ".join(f'"{name}" has ' + (f"fired {times(n)}" if n else "not fired") for name, n in counts)


@frozen
class Fired(OfInstance):
    """`completed` has from `least` to `most` entries that are among `elements`."""

    elements: tuple[str, ...]
    least: int
    most: int

    def mismatch_in(self, instance: Json) -> str | None:
        total = sum(map(instance["completed"].count, self.elements))
        return None if self.least <= total <= self.most else _tally(instance, self.elements)


@frozen
class FiredEquallyOften(OfInstance):
    """`completed` has each of them the same number of times."""

    elements: tuple[str, ...]

    def mismatch_in(self, instance: Json) -> str | None:
        counts = set(map(instance["completed"].count, self.elements))
        return None if len(counts) == 1 else _tally(instance, self.elements)


@frozen
class FiredInOrder(OfInstance):
    """`completed`, leaving out all other ids, is exactly `elements`."""

    elements: tuple[str, ...]

    def mismatch_in(self, instance: Json) -> str | None:
        order = tuple(element for element in instance["completed"] if element in self.elements)
        return (
            None if order == self.elements else f"the order is {quoted(order)}" if order else "none has fired"
        )


@frozen
class WaitingAt(OfInstance):
    """The instance is active, and `waiting` is `elements` in any order, counting repeats."""

    elements: tuple[str, ...]

    def mismatch_in(self, instance: Json) -> str | None:
        holds = instance["state"] == "active" and Counter(instance["waiting"]) == Counter(self.elements)
        return None if holds else _situation(instance)


@frozen
class IsWaiting(OfInstance):
    """The instance is active and waits at `element` or, for `waiting` false, it does not wait there."""

    element: str
    waiting: bool

    def mismatch_in(self, instance: Json) -> str | None:
        holds = (self.element in instance["waiting"]) == self.waiting
        return None if holds and (instance["state"] == "active" or not self.waiting) else _situation(instance)


@frozen
class InState(OfInstance):
    """The instance is in that state and, unless that is `active`, waits nowhere."""

    state: str

    def mismatch_in(self, instance: Json) -> str | None:
        holds = instance["state"] == self.state and (self.state == "active" or not instance["waiting"])
        return None if holds else _situation(instance)


@frozen
class HasEnded(OfInstance):
    """The instance is not active, and waits nowhere."""

    def mismatch_in(self, instance: Json) -> str | None:
        return _situation(instance) if instance["state"] == "active" or instance["waiting"] else None


@frozen
class CalledBy(Expectation):
    """The instance's `parent` is the position of `caller`, which is named as a subject is."""

    subject: Subject
    caller: Subject

    def mismatch(self, view: View) -> str | None:
        whole = View(view.observation, view.refusal)  # `parent` is a position in the whole list.
        instances, called = whole.observation["instances"], whole.instance(self.subject)
        if called is None:
            return f'there is no instance "{self.subject}"'
        if "parent" not in called:
            return "nothing called it"
        if called["parent"] >= len(instances):
            raise AdapterError(f'`observe` gives "{self.subject}" a `parent` that is not in its list')
        parent = instances[called["parent"]]
        if parent is whole.instance(self.caller):
            return None
        unnamed = (each for each in instances[: called["parent"] + 1] if each["instance"] is None)
        nth = sum(each["process"] == parent["process"] for each in unnamed)
        return f'it was called by "{Subject(parent["process"], parent["instance"], nth)}"'


def _situation(instance: Json) -> str:
    waiting = f", waiting at {quoted(instance['waiting'])}" if instance["waiting"] else ", waiting at nothing"
    failure = f" ({instance['failure']})" if instance.get("failure") else ""
    joins = instance.get("at_joins", ())
    held = f", with {'tokens' if len(joins) > 1 else 'a token'} held at {quoted(joins)}" if joins else ""
    return f"the instance is {instance['state']}{failure}{waiting}{held}"


@frozen
class HasValue(OfInstance):
    """The keys and indexes of `path` lead from `variables` to `value`. `1` equals `1.0`, and not `true`."""

    path: DataPath
    value: Value

    def mismatch_in(self, instance: Json) -> str | None:
        try:
            found = compile_expression(Lookup(self.path))(instance["variables"])
        except EvaluationError as error:
            return str(error)
        if same(found, self.value):
            return None
        return f"{format_path(self.path)} equals {json.dumps(found, ensure_ascii=False, default=repr)[:500]}"


@frozen
class Evaluated(OfInstance):
    """`evaluations` has `count` for `element`. A missing entry counts as 0."""

    needs = ("evaluations",)
    element: str
    count: int

    def mismatch_in(self, instance: Json) -> str | None:
        count = _declared_field(instance, "evaluations").get(self.element, 0)
        return None if count == self.count else f"it has been evaluated {times(count)}"


@frozen
class HasFacts(OfInstance):
    """The element's facts are `phases`, in order and of that `kind`. Unless `exactly`, there may be more."""

    needs = ("facts",)
    element: str
    kind: str
    phases: tuple[str, ...]
    exactly: bool

    def mismatch_in(self, instance: Json) -> str | None:
        facts = [fact for fact in _declared_field(instance, "facts") if fact["element"] == self.element]
        found = [(fact["kind"], fact["phase"]) for fact in facts]
        wanted = [(self.kind, phase) for phase in self.phases]
        remaining = iter(found)
        if found == wanted or (not self.exactly and all(fact in remaining for fact in wanted)):
            return None
        return "the facts are " + (", ".join(f"{phase} ({kind})" for kind, phase in found) or "none")


@frozen
class CommitSignals(OfInstance):
    """`commit_signals` is `count`."""

    needs = ("commit-signals",)
    count: int

    def mismatch_in(self, instance: Json) -> str | None:
        count = _declared_field(instance, "commit_signals")
        return None if count == self.count else f"the loop has received {count}"


@frozen
class InstanceCount(Expectation):
    """The process has so many instances, finished ones included."""

    process: str
    count: int

    def mismatch(self, view: View) -> str | None:
        count = view.count(self.process)
        return None if count == self.count else f"it has {count}"


@frozen
class HubWaiters(Expectation):
    """`waiters` is `names` in any order, counting repeats."""

    needs = ("hub-waiters",)
    names: tuple[str, ...]

    def mismatch(self, view: View) -> str | None:
        names = sorted(_declared_field(view.observation, "waiters"))
        return (
            None if names == sorted(self.names) else f"the hub holds waiters for {quoted(names) or 'nothing'}"
        )


@frozen
class Answered(Expectation):
    """The last request got an error of that kind or, if `refusal` is null, none."""

    refusal: str | None

    def mismatch(self, view: View) -> str | None:
        if (view.refusal and view.refusal.kind) == self.refusal:
            return None
        return f"the engine answered {view.refusal}" if view.refusal else "the engine accepted it"


@frozen
class OneOf(Expectation):
    """Every expectation of at least one alternative holds."""

    alternatives: tuple[tuple[Expectation, ...], ...]

    def mismatch(self, view: View) -> str | None:
        misses = [
            next(filter(None, (each.mismatch(view) for each in row)), None) for row in self.alternatives
        ]
        return "; ".join(dict.fromkeys(filter(None, misses))) if all(misses) else None

    def parts(self) -> Iterator[Expectation]:
        return (part for row in self.alternatives for each in row for part in each.parts())
