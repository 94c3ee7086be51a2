"""From a scenario that an engine fails to the smallest one that it fails in the same way."""

from collections.abc import Callable
from itertools import islice
from math import ceil

from attrs import evolve

from conformance.judging.reproduction import Reproduction
from conformance.judging.shaking import (
    Shake,
    judge_shaken,
    judge_under_seeds,
    with_restarts,
    without_restarts,
)
from conformance.judging.trial import Judgement, judge
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Defect, Scenario, Step
from conformance.scenarios.selection import plan_of
from conformance.verification.reproducing import candidates
from conformance.verification.reproducing.oracle import Demands, doubt_about, on_the_reference, restated
from conformance.verification.reproducing.symptoms import Symptom, symptom_of

_STEADY_RUNS = 5  # A failure that shows so often in a row is taken not to be flaky.
_CANDIDATES_FOR_EACH_RUN = 10  # Most never reach the engine, and those must be bounded too.
_MOST_ERRORS = 2  # Each may have cost a whole timeout.


class NoFailure(Exception):
    """The message says what the engine did instead."""

    def __init__(self, message: str, last: Judgement) -> None:
        super().__init__(message)
        self.last = last


class Reproducer:
    """`repeat` runs are spent on seeing a flaky failure, and `max_runs` on shrinking it."""

    def __init__(
        self,
        client: Client,
        repeat: int,
        max_runs: int,
        progress: Callable[[int], None],
        shake: Shake | None = None,
    ) -> None:
        self.shake = shake
        self.client, self.repeat, self.max_runs, self.progress = client, repeat, max_runs, progress
        self.runs = self.errors = 0

    def reproduce(self, original: Scenario, drawn: Callable[[str], str]) -> Reproduction:
        """`drawn` adds diagram data to a model. What is reported is confirmed with it."""
        if not self.shake:
            return self._reproduce(original, drawn)
        failure = judge_shaken(original, self.client, self.shake)[0]
        if failure.verdict != "fail":
            raise NoFailure(
                f"shaken, its verdict is {failure.verdict}: {failure.message}".removesuffix(": "), failure
            )
        if not failure.is_shaken:
            raise NoFailure("it fails unshaken too, so report it without --shake", failure)
        # Its restarts become steps. Its seed is tried first, but means less in a smaller model.
        self.shake = evolve(self.shake, known_seeds={original.id: failure.seed} if failure.seed else {})
        found = self._reproduce(with_restarts(original, failure.restarts), drawn)
        return evolve(found, original=original, shake=self.shake.mode)

    def _reproduce(self, original: Scenario, drawn: Callable[[str], str]) -> Reproduction:
        failures, runs = self._sample(original, lambda judgement: True)
        if not failures:
            raise NoFailure(f"it passed in each of {runs} runs", Judgement("pass"))
        whole = candidates.with_models(original, str, tables_too=False)
        failure = failures[0]
        assert failure.step is not None
        cut = _made_true(candidates.up_to(whole, failure.step))
        if doubt := doubt_about(whole):
            return Reproduction(
                original, whole, _drawn(whole, drawn), failure, len(failures), runs, doubt=doubt
            )
        # If no true `Then` could be put after a failing request, the scenario keeps its own ending.
        start = cut if cut and not doubt_about(cut) else whole
        symptom = symptom_of(plan_of(start), failure, on_the_reference(start).instances)
        # A smaller scenario that fails as often as this one is then missed once in twenty times.
        tries = 1 if len(failures) == runs else ceil(3 * runs / len(failures))
        shrunk, finished = self._shrink(start, symptom, tries)
        for scenario in dict.fromkeys([candidates.with_fitting_names(shrunk, start), start]):
            for dress in drawn, str:
                if found := self._confirm(original, scenario, dress, symptom):
                    return evolve(found, is_smallest=finished and (scenario is not start or shrunk == start))
        return Reproduction(original, start, _drawn(start, str), failure, len(failures), runs)

    def _confirm(
        self, original: Scenario, scenario: Scenario, dress: Callable[[str], str], symptom: Symptom
    ) -> Reproduction | None:
        dressed = candidates.with_models(scenario, dress, tables_too=True)
        plan, legal = plan_of(dressed), on_the_reference(scenario).instances
        try:
            failures, runs = self._sample(
                dressed, lambda failure: symptom_of(plan, failure, legal).headline == symptom.headline
            )
        except NoFailure:
            return None
        if not failures:
            return None
        return Reproduction(original, scenario, tuple(plan.models), failures[0], len(failures), runs, legal)

    def _sample(self, scenario: Scenario, counts: Callable[[Judgement], bool]) -> tuple[list[Judgement], int]:
        failures: list[Judgement] = []
        for runs in range(1, self.repeat + 1):
            judgement = self._run(scenario)
            if judgement.verdict in ("error", "unsupported"):
                if failures:
                    break
                raise NoFailure(f"its verdict is {judgement.verdict}: {judgement.message}", judgement)
            if judgement.verdict == "fail" and counts(judgement):
                failures.append(judgement)
            if len(failures) == runs == _STEADY_RUNS:
                break
        return failures, runs

    def _run(self, scenario: Scenario) -> Judgement:
        judgement = self._judge(scenario)
        self.runs += 1
        self.errors += judgement.verdict == "error"
        self.progress(self.runs)
        return judgement

    def _judge(self, scenario: Scenario) -> Judgement:
        """In a shaken mode, what fails unshaken too has another fault, and does not show this one."""
        if not self.shake:
            return judge(scenario, self.client)
        judgement = judge_under_seeds(scenario, self.client, self.shake.seeds_for(scenario) or [None])
        undisturbed = scenario if judgement.seed else without_restarts(scenario)
        if judgement.verdict == "fail" and judge(undisturbed, self.client).verdict != "pass":
            return Judgement("pass")
        return judgement

    def _shrink(self, scenario: Scenario, symptom: Symptom, tries: int) -> tuple[Scenario, bool]:
        """The smallest that was found, and whether the search came to its end."""
        demands, last_run = Demands(scenario), self.runs + self.max_runs
        tried: set[tuple[Step, ...]] = {scenario.steps}

        def showing_it(candidate: Scenario) -> Scenario | None:
            if not (true := _made_true(candidate)) or doubt_about(true):
                return None
            for _ in range(min(tries, last_run - self.runs)):
                judgement = self._run(true)
                if judgement.verdict in ("error", "unsupported"):
                    return None
                if judgement.verdict == "fail" and symptom.is_shown_by(
                    symptom_of(plan_of(true), judgement, on_the_reference(true).instances)
                ):
                    return true if demands.cover(true) else None
            return None

        # After a success the search goes on from the same place, and starts over only at the end.
        place = 0
        while True:
            for index, candidate in islice(enumerate(candidates.smaller(scenario)), place, None):
                if candidate.steps in tried:
                    continue
                too_many = len(tried) > self.max_runs * _CANDIDATES_FOR_EACH_RUN
                if too_many or self.runs >= last_run or self.errors >= _MOST_ERRORS:
                    return scenario, False
                tried.add(candidate.steps)
                if found := showing_it(candidate):
                    scenario, place = found, index
                    break
            else:
                if place == 0:
                    return scenario, True
                place = 0


def _made_true(candidate: Scenario) -> Scenario | None:
    if isinstance(candidate.plan, Defect):
        return None
    run = on_the_reference(candidate)
    return candidate if run.verdict == "pass" else restated(candidate, run) if run.verdict == "fail" else None


def _drawn(scenario: Scenario, dress: Callable[[str], str]) -> tuple[str, ...]:
    return tuple(map(dress, plan_of(scenario).models))
