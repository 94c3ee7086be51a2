"""A scenario under every schedule. One that holds under only some would fail a correct engine.

No fairness is assumed. An engine may run one track until it waits, as single-threaded engines do, so a loop
that spins until a sibling writes is a schedule that never ends.
"""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from functools import partial
from typing import Self

from attrs import evolve, frozen

from conformance.adapters.reference import Recorder, ReferenceAdapter
from conformance.errors import LimitReached, Refusal
from conformance.judging.obstacles import obstacle_on_the_reference
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.expectations import Expectation, FiredInOrder, View
from conformance.scenarios.plan import Action, Plan, Request
from conformance.scenarios.scenario import Defect, Scenario, Step
from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.moves import (
    SearchObserver,
    adapter_around,
    fork,
    make,
    manual_scheduler,
)
from conformance.verification.exploring.narration import Line, narrate
from conformance.verification.exploring.search import MAX_MEMORY, Search
from conformance.verification.exploring.trails import Trail
from refengine import Engine


class _StatefulRecorder(Recorder, SearchObserver):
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

    def entries(self) -> int:
        tables = [*self.facts.values(), *self.evaluations.values(), self.commit_signals]
        return sum(len(table) + self.ENTRIES_PER_TABLE for table in tables)


@frozen
class Conclusion:
    states: int = 0
    step: Step | None = None  # The first that does not always hold.
    observed: str = ""  # Empty if the scenario holds.
    schedule: tuple[Line, ...] = ()  # Since the request before it.
    judged: bool = True  # False if a bound was hit, or the scenario cannot be run.


@frozen
class _Branch:
    """One of the states that the engine may have settled in."""

    engine: Engine
    refusal: Refusal | None = None
    reached_by: tuple[Search, Trail] | None = None

    def schedule(self) -> tuple[Line, ...]:
        return tuple(narrate(*self.reached_by)) if self.reached_by else ()


def check_scenario(scenario: Scenario, max_states: int, max_memory: int) -> Conclusion:
    """The search has limits of its own, so a scenario holds only if `run` passes it too."""
    if isinstance(plan := scenario.plan, Defect):
        return Conclusion(0, plan.step, plan.message, judged=False)
    conclusion = under_every_schedule(scenario.steps, plan, max_states, max_memory)
    if conclusion.observed:
        return conclusion
    with Client(lambda: InProcess(ReferenceAdapter())) as client:
        run = judge(scenario, client)
    if run.verdict == "pass":
        return conclusion
    step = None if run.step is None else scenario.steps[run.step]
    return Conclusion(conclusion.states, step, run.observed or run.message, judged=run.verdict == "fail")


def under_every_schedule(
    steps: tuple[Step, ...], plan: Plan, max_states: int, max_memory: int = MAX_MEMORY
) -> Conclusion:
    if reason := obstacle_on_the_reference(plan):
        return Conclusion(0, steps[0], reason, judged=False)
    branches = _Branches(plan, max_states, max_memory)
    for step, action in zip(steps, plan.actions, strict=True):
        try:
            problem = branches.perform(action)
        except LimitReached as limit:
            problem = Conclusion(observed=limit.explanation, judged=False)
        if problem:
            return evolve(problem, states=branches.states, step=step)
    return Conclusion(branches.states)


class _Branches:
    """Every state that the engine may be in after the scenario's steps so far."""

    def __init__(self, plan: Plan, max_states: int, max_memory: int) -> None:
        looks_inside = plan.needs & {"facts", "evaluations", "commit-signals"}
        self.branches = [
            _Branch(Engine(manual_scheduler, _StatefulRecorder() if looks_inside else SearchObserver()))
        ]
        self.states = 0
        self.search_from = partial(
            Search,
            reduce=not looks_inside,
            every_arming_order="document-order" not in plan.needs,
            addressing=_addressing(plan),
            ordered=_ordered(plan),
            max_states=max_states,
            max_memory=max_memory,
        )

    def perform(self, action: Action) -> Conclusion | None:
        if isinstance(action, Expectation):
            return self._expect(action)
        return self._request(action) if isinstance(action, Request) else None

    def _expect(self, expectation: Expectation) -> Conclusion | None:
        for branch in self.branches:
            if observed := expectation.mismatch(
                View(adapter_around(branch.engine).observe(), branch.refusal)
            ):
                return Conclusion(observed=observed, schedule=branch.schedule())
        return None

    def _request(self, request: Request) -> Conclusion | None:
        by_answer: dict[str, tuple[Refusal | None, list[Engine]]] = {}
        for branch in self.branches:
            refusal = make(engine := fork(branch.engine), request)
            if isinstance(refusal, LimitReached):
                raise refusal
            if refusal and refusal.kind == "unsupported":
                return Conclusion(observed=f"the engine answered {refusal}", judged=False)
            if refusal and refusal.kind not in request.tolerates:
                return Conclusion(observed=f"the engine answered {refusal}", schedule=branch.schedule())
            by_answer.setdefault(str(refusal), (refusal, []))[1].append(engine)
        self.branches = []
        return next(filter(None, (self._settle(*answered) for answered in by_answer.values())), None)

    def _settle(self, refusal: Refusal | None, engines: list[Engine]) -> Conclusion | None:
        search = self.search_from(engines)
        found = search.run()
        self.states += found.states
        if found.endless:
            observed = "the engine never settles under this schedule, which ends in a loop"
            return Conclusion(observed=observed, schedule=tuple(narrate(search, found.endless)))
        if not found.complete:
            observed = f"nothing is proved: the search was cut short by {found.cut_by}"
            return Conclusion(observed=observed, judged=False)
        self.branches += [_Branch(ending.engine, refusal, (search, ending.trail)) for ending in found.endings]
        return None


def _ordered(plan: Plan) -> frozenset[str]:
    orders = (each for each in plan.expectations if isinstance(each, FiredInOrder))
    return frozenset(element for each in orders for element in each.elements)


def _addressing(plan: Plan) -> Addressing:
    subjects = filter(None, (getattr(each, "subject", None) for each in plan.expectations))
    ops = {each.op for each in plan.actions if isinstance(each, Request)}
    return Addressing(
        by_age=not ops <= {"deploy", "start", "set", "signal", "advance", "restart"},
        by_number=bool(plan.needs & {"address", "iteration", "correlate"})
        or any(not each.name for each in subjects),
    )
