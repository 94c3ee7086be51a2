"""Whether the failure of a user's own scenario may be only a difference from one of our rulings."""

from attrs import evolve

from conformance.judging.results import ScenarioResult
from conformance.judging.trial import judge_on_the_reference
from conformance.scenarios.expectations import Expectation
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of


def with_leanings(result: ScenarioResult, scenario: Scenario) -> ScenarioResult:
    """It stays a failure, since the user's specification may well demand what ours leave open."""
    if result.shipped or result.differs or not result.fails_plainly:
        return result
    so_far = _as_far_as(scenario, result.judgement.step or 0)
    if judge_on_the_reference(so_far, len(so_far.steps)).verdict != "pass":
        return result
    # They are slow to import, and most runs need none.
    from conformance.mutants import DISSENTERS
    from conformance.mutants.hunt import leanings

    return evolve(result, leans_on=tuple(leanings(DISSENTERS, [so_far]).get(scenario.id, ())))


def _as_far_as(scenario: Scenario, step: int) -> Scenario:
    """What later steps lean on cannot explain a failure. A scenario must end by expecting something."""
    actions = plan_of(scenario).actions
    checks = (index for index in range(step, len(actions)) if isinstance(actions[index], Expectation))
    return evolve(scenario, steps=scenario.steps[: next(checks, len(actions)) + 1])
