"""Whether the failure of a user's own scenario may be only a difference from one of our rulings."""

from collections.abc import Sequence

from attrs import evolve

from conformance.judging.results import ScenarioResult
from conformance.judging.trial import judge_on_the_reference
from conformance.scenarios.expectations import Expectation
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of


def with_leanings(results: Sequence[ScenarioResult], scenarios: Sequence[Scenario]) -> list[ScenarioResult]:
    """Each stays a failure, since the user's specification may well demand what ours leave open."""
    failed = (
        _as_far_as(scenario, result.judgement.step or 0)
        for result, scenario in zip(results, scenarios, strict=True)
        if result.fails_plainly and not (result.shipped or result.differs)
    )
    sound = [each for each in failed if judge_on_the_reference(each, len(each.steps)).verdict == "pass"]
    if not sound:
        return list(results)
    # They are slow to import, and most runs need none.
    from conformance.mutants import DISSENTERS
    from conformance.mutants.hunt import leanings

    found = leanings(DISSENTERS, sound)
    return [evolve(each, leans_on=tuple(found[each.id])) if each.id in found else each for each in results]


def _as_far_as(scenario: Scenario, step: int) -> Scenario:
    """What later steps lean on cannot explain a failure. A scenario must end by expecting something."""
    actions = plan_of(scenario).actions
    checks = (index for index in range(step, len(actions)) if isinstance(actions[index], Expectation))
    steps = scenario.steps[: next(checks, len(actions)) + 1]
    return scenario if steps == scenario.steps else evolve(scenario, steps=steps)
