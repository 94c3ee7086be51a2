"""Which scenarios catch a mutant, judged as any engine is: through the protocol."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from attrs import frozen

from conformance.errors import AdapterError, InputError
from conformance.judging.shaking import Shake, judge_shaken
from conformance.judging.trial import Judgement, judge
from conformance.mutants.mutant import Mutant
from conformance.mutants.recordings import Recording, record, suspects
from conformance.protocol import Json
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.clauses import register
from conformance.scenarios.scenario import Scenario

# What most adapters cannot offer. A catch that needed one of these would say little about a real engine.
WITHHELD = frozenset({"facts", "evaluations", "commit-signals", "hub-waiters", "document-order"})
# The clauses that show through nothing else.
SEEN_ONLY_THROUGH = {
    "SRD-048:FR-16": "facts",
    "RULING:no-other-facts": "facts",
    "SRD-048:NFR-1": "commit-signals",
    "SRD-020:NFR-2": "hub-waiters",
}


class _FromOutside(InProcess):
    def __init__(self, adapter: object, withheld: frozenset[str]) -> None:
        super().__init__(adapter)
        self.withheld = withheld

    def exchange(self, request: Json) -> object:
        reply: Any = super().exchange(request)
        if reply.get("error", {}).get("kind") == "engine":
            # A scenario fails on this reply, the step limit's included, but not by what it expects.
            raise AdapterError(reply["error"]["message"])
        if request["op"] == "hello":
            reply["ok"]["capabilities"] = sorted(set(reply["ok"]["capabilities"]) - self.withheld)
        return reply


def judge_all(
    new_adapter: Callable[[], object],
    scenarios: Iterable[Scenario],
    withheld: frozenset[str] = frozenset(),
    shake: Shake | None = None,
) -> list[tuple[Scenario, Judgement]]:
    with Client(lambda: _FromOutside(new_adapter(), withheld)) as client:
        return [
            (each, judge_shaken(each, client, shake)[0] if shake else judge(each, client))
            for each in scenarios
        ]


@frozen
class Hunt:
    mutant: Mutant
    citing: tuple[str, ...]  # The scenarios that catch it and cite its clause.
    others: tuple[str, ...]  # Those that catch it under other clauses.
    crashes: tuple[str, ...]

    def __add__(self, other: "Hunt") -> "Hunt":
        """Of the same mutant, in more scenarios."""
        return Hunt(
            self.mutant, self.citing + other.citing, self.others + other.others, self.crashes + other.crashes
        )

    @property
    def catching(self) -> tuple[str, ...]:
        return (*self.citing, *self.others)

    @property
    def outcome(self) -> Literal["caught", "uncited", "survived"]:
        return "caught" if self.citing else "uncited" if self.others else "survived"


def hunt(mutant: Mutant, scenarios: Sequence[Scenario]) -> Hunt:
    """The scenarios must pass on the reference, or they would catch everything."""
    withheld = WITHHELD - {SEEN_ONLY_THROUGH.get(mutant.clause)}
    shake = Shake(mutant.shake) if mutant.shake else None
    counting = [each for each in scenarios if _counts_against(mutant, each)]
    judged = judge_all(mutant.new_adapter, counting, withheld, shake) if counting else []
    catching = [scenario for scenario, judgement in judged if judgement.verdict == "fail"]
    return Hunt(
        mutant,
        citing=tuple(each.id for each in catching if mutant.clause in each.clauses),
        others=tuple(each.id for each in catching if mutant.clause not in each.clauses),
        crashes=tuple(scenario.id for scenario, judgement in judged if judgement.verdict == "error"),
    )


def _counts_against(mutant: Mutant, scenario: Scenario) -> bool:
    """A wrong engine that only differs from a ruling would be reported as conformant."""
    return bool(scenario.profile != "ruling" or scenario.claimed_by or register()[mutant.clause].is_ruling)


def hunt_all(mutants: Sequence[Mutant], scenarios: Sequence[Scenario]) -> list[Hunt]:
    """What `hunt` finds of each, with trials only where it departs from the reference."""
    recordings = [each for each in map(record, scenarios) if _is_passed(each)]
    hunts = []
    for mutant in mutants:
        counting = [each for each in recordings if _counts_against(mutant, each.scenario)]
        hunts.append(hunt(mutant, suspects(mutant, counting)))
    return hunts


def _is_passed(recording: Recording) -> bool:
    """One that the reference cannot run catches nothing, even if a mutant overlooks what is in the way."""
    scenario, judgement = recording.scenario, recording.judgement
    if judgement.verdict in ("fail", "error"):
        raise InputError(
            f"{scenario.file}:{scenario.line}: {scenario.id} does not pass on the reference, "
            f"so it cannot tell a mutant from it: {judgement.observed or judgement.message}"
        )
    return judgement.verdict == "pass"


def leanings(dissenters: Sequence[Mutant], scenarios: Sequence[Scenario]) -> dict[str, list[str]]:
    """By scenario: the rulings that it rests on without citing them. Each must pass on the reference."""
    recordings = list(map(record, scenarios))
    found: dict[str, dict[str, None]] = {}
    for dissenter in dissenters:
        silent = [each for each in recordings if dissenter.clause not in each.scenario.clauses]
        for scenario, judgement in judge_all(dissenter.new_adapter, suspects(dissenter, silent)):
            if judgement.verdict == "fail":
                found.setdefault(scenario.id, {})[dissenter.clause] = None
    return {name: list(rulings) for name, rulings in found.items()}
