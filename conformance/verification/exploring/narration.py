"""A schedule in words, and as a sequence diagram."""

import json
import re
from collections.abc import Iterable
from typing import Any

from attrs import frozen

from conformance.scenarios.phrases import assignments
from conformance.scenarios.plan import Request
from conformance.verification.exploring.moves import Move, SearchObserver, make, observer_of
from conformance.verification.exploring.search import Search
from conformance.verification.exploring.trails import Trail
from refengine import Engine, Instance
from refengine.bpmn.language.paths import DataPath, format_path
from refengine.bpmn.language.values import Variables
from refengine.core.hub import Starter
from refengine.core.instance import Action, Finished, Triggered, Watch
from refengine.core.steps import Apply, Deliver, Run, Tick


@frozen
class Line:
    actor: str
    action: str
    towards: str = ""  # Who is told of it, if anyone.

    def __str__(self) -> str:
        return f"{self.actor}: {self.action}"


class Narrator(SearchObserver):
    """Tells each move that is made in front of it."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.clauses: list[str] = []
        self.actor = self.towards = ""
        self.queued: list[int] = []
        self.several = False

    def before(self, engine: Engine, move: Move) -> None:
        self.several = len(engine.instances) > 1
        self.queued = [len(instance.queue) for instance in engine.instances]
        self.actor, action = self._introduce(engine, move)
        self.clauses, self.towards = [action] if action else [], ""

    def after(self, engine: Engine, move: Move) -> None:
        for instance, queued in zip(engine.instances, self.queued, strict=False):
            if len(instance.queue) > queued and not isinstance(move, Apply):
                self.towards = self._within(instance, "loop")
            if isinstance(move, Apply) and move.instance == instance.number and instance.failure:
                self.clauses.append(f"fails the instance, as {instance.failure}")
        self.lines.append(
            Line(self.actor, ", ".join(self.clauses) or "drops an event that came too late", self.towards)
        )

    def _within(self, instance: Instance, part: str) -> str:
        return (
            f"{part} of {instance.name or f'{instance.process.id} {instance.number + 1}'}"
            if self.several
            else part
        )

    def _introduce(self, engine: Engine, move: Move) -> tuple[str, str]:
        match move:
            case Request("deploy"):
                return "outside", "deploy"
            case Request(op, fields):
                named = dict.fromkeys(_told(name, value) for name, value in fields.items())
                variables = assignments(fields.get("variables", {}))
                return "outside", " ".join(
                    [op, *filter(None, named), *(["with", variables] if variables else [])]
                )
            case Run(number, token):
                arriving = token.node.waits and token not in engine.instances[number].watches
                action = "asks to be armed" if arriving else "runs" if token.scope else "starts"
                return self._within(engine.instances[number], token.node.id), action
            case Deliver(Starter(process)):
                return "hub", f"starts an instance of {process.id}"
            case Deliver(Watch() as watch):
                return "hub", f"delivers to {watch.wait.event}"
            case Apply(number):
                return self._within(engine.instances[number], "loop"), _event(engine.instances[number])
        assert isinstance(move, Tick)
        return "clock", "ticks"

    def armed(self, watch: Watch) -> None:
        self.clauses.append(f"arms {watch.wait.event}")

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        self.clauses += [
            f"reads {watch.wait.event} as {json.dumps(value)}" for watch, value in readings.items()
        ]

    def fired(self, watch: Watch) -> None:
        self.clauses.append(f"fires {watch.wait.event}")

    def committing(self, instance: Instance, writes: Variables) -> None:
        if self.actor != "outside":
            self.clauses = [f"commits {assignments(writes)}"]

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        self.clauses.append("sweeps the change of " + ", ".join(map(format_path, changes)))

    def thrown(self, signal: str) -> None:
        if self.actor != "outside":
            self.clauses, self.towards = [f"throws {signal}"], "hub"


def _event(instance: Instance) -> str:
    match instance.queue[0]:
        case Finished(token, ()):
            return f"ends {token.node.id}"
        case Triggered(watch):
            return f"takes the delivery for {watch.wait.event}"
        case Action() as action:
            return str(action)
    return ""  # The engine's own account says it all.


def _told(field: str, value: Any) -> str:
    """A field of a request, other than its variables."""
    if field == "variables" or not value:
        return ""
    if isinstance(value, dict):
        return f"for {assignments(value)}"
    return value if isinstance(value, str) else f"({field} {value})"


def tell(engine: Engine, moves: Iterable[Move]) -> list[Line]:
    """Make the moves on an engine whose observer is a narrator."""
    narrator = observer_of(engine)
    assert isinstance(narrator, Narrator)
    for move in moves:
        make(engine, move)
    return [line for line in narrator.lines if line != Line("outside", "deploy")]


def narrate(search: Search, trail: Trail) -> list[Line]:
    return tell(*search.replay(trail, Narrator()))


def numbered(lines: list[Line]) -> list[str]:
    return [f"{number:3}. {line}" for number, line in enumerate(lines, 1)]


def abridged(lines: list[Line], kept: int = 50) -> list[str]:
    """Numbered, and without the middle if it is long."""
    told = numbered(lines)
    left_out = len(told) - 2 * kept
    return [*told[:kept], f"     ... {left_out:,} more steps", *told[-kept:]] if left_out > 1 else told


def sequence_diagram(lines: list[Line]) -> str:
    """In Mermaid. Steps that only pass a token on are left out; the numbers are those of the full trace."""
    told = [(number, line) for number, line in enumerate(lines, 1) if line.action not in ("runs", "starts")]
    actors = dict.fromkeys(name for _, line in told for name in (line.actor, line.towards) if name)
    alias = {actor: f"p{number}" for number, actor in enumerate(actors)}

    def plain(text: str) -> str:
        return re.sub(r"[^\w ,.=]", lambda character: f"#{ord(character[0])};", text)

    body = [f"participant {short} as {plain(actor)}" for actor, short in alias.items()]
    for number, line in told:
        arrow = (
            f"{alias[line.actor]}->>{alias[line.towards]}"
            if line.towards
            else f"Note over {alias[line.actor]}"
        )
        body.append(f"{arrow}: {number}. {plain(line.action)}")
    return "\n    ".join(["sequenceDiagram", *body])
