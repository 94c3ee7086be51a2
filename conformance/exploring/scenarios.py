"""A scenario under every schedule. One that holds under only some would fail a correct engine."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from typing import Self

from attrs import frozen

from conformance.adapters.reference import Insides
from conformance.errors import Refusal
from conformance.exploring.moves import Witness, adapter_around, fork, held_back, make
from conformance.exploring.narration import Line, narrate
from conformance.exploring.search import Path, Search
from conformance.scenarios.expectations import Expectation, FiredInOrder, OneOf, View
from conformance.scenarios.plan import Action, Plan, Request
from conformance.scenarios.scenario import Step
from refengine import Engine


class _RememberedInsides(Insides, Witness):
    def copy(self) -> Self:
        twin = type(self)()
        twin.facts.update({number: copy(facts) for number, facts in self.facts.items()})
        twin.evaluations.update({number: copy(counts) for number, counts in self.evaluations.items()})
        twin.commit_signals.update(self.commit_signals)
        return twin

    def memory(self, name: Callable[[object], Hashable]) -> Iterable[Hashable]:
        yield frozenset((number, tuple(facts)) for number, facts in self.facts.items())
        yield frozenset((number, frozenset(counts.items())) for number, counts in self.evaluations.items())
        yield frozenset(self.commit_signals.items())


@frozen
class Verdict:
    states: int
    step: Step | None = None  # The first that does not always hold.
    observed: str = ""
    schedule: tuple[Line, ...] = ()  # Since the request before it.
    judged: bool = True  # False if a bound was hit, or the reference cannot run the model.


@frozen
class _World:
    engine: Engine
    refusal: Refusal | None = None
    reached_by: tuple[Search, Path] | None = None


def _ordered(actions: Iterable[Action]) -> frozenset[str]:
    flat = [each for action in actions for row in _rows(action) for each in row]
    return frozenset(element for each in flat if isinstance(each, FiredInOrder) for element in each.elements)


def _rows(action: Action) -> Iterable[Iterable[Action]]:
    return action.alternatives if isinstance(action, OneOf) else [[action]]


def under_every_schedule(steps: tuple[Step, ...], plan: Plan, max_states: int) -> Verdict:
    looks_inside = plan.needs & {"facts", "evaluations", "commit-signals"}
    worlds = [_World(Engine(held_back, _RememberedInsides() if looks_inside else Witness()))]
    states = 0
    for step, action in zip(steps, plan.actions, strict=True):
        outcomes: dict[str, tuple[Refusal | None, list[Engine]]] = {}
        for world in worlds:
            observed = None
            if isinstance(action, Expectation):
                observed = action.mismatch(View(adapter_around(world.engine).observe(), world.refusal))
            elif isinstance(action, Request):
                refusal = make(engine := fork(world.engine), action)
                if refusal and refusal.kind == "unsupported":
                    return Verdict(states, step, f"the engine answered {refusal}", judged=False)
                outcomes.setdefault(str(refusal), (refusal, []))[1].append(engine)
                observed = (
                    f"the engine answered {refusal}" if refusal and refusal.kind != action.tolerates else None
                )
            if observed:
                return Verdict(
                    states, step, observed, tuple(narrate(*world.reached_by) if world.reached_by else ())
                )
        worlds = [] if outcomes else worlds
        for refusal, engines in outcomes.values():
            search = Search(
                engines,
                reduce=not looks_inside,
                every_arming_order="document-order" not in plan.needs,
                ordered=_ordered(plan.actions),
                max_states=max_states,
            )
            found = search.run()
            states += found.states
            if not found.complete:
                reason = f"nothing is proved: the search was cut short by {found.cut_by}"
                return Verdict(states, step, reason, judged=False)
            worlds += [_World(ending.engine, refusal, (search, ending.path)) for ending in found.endings]
        if not worlds:
            return Verdict(states, step, "the engine never settles")
    return Verdict(states)
