"""Which scenarios to run again, so that chance is neither recorded nor taken for news."""

from collections.abc import Callable, Iterator

from conformance.judging.baseline.entries import Baseline
from conformance.judging.baseline.gate import compare
from conformance.judging.results import Results, ScenarioResult

STEADY_ROUNDS = 2  # An engine that repeats itself so often is taken to be steady.
FLAKY_ROUNDS = 20  # A flaky one is run until so many rounds in a row show nothing new,
MAX_ROUNDS = 100  # or until there have been so many.


def for_recording(so_far: Callable[[], Results], baseline: Baseline) -> Iterator[set[str]]:
    """Yields the ids to run in each round. `so_far` gives the results of all rounds."""
    if baseline.path.exists() and not compare(so_far(), baseline).news:
        return
    quiet = 0
    for _ in range(MAX_ROUNDS):
        before = {each.id: _outcomes(each) for each in so_far().scenarios if _was_judged(each)}
        flaky = any(len(outcomes) > 1 for outcomes in before.values())
        if baseline.mode and not flaky:  # Shaking is dear, and each pass has been run twice at least.
            before = {name: outcomes for name, outcomes in before.items() if outcomes != {"pass"}}
        if not before or quiet == (FLAKY_ROUNDS if flaky else STEADY_ROUNDS):
            return
        yield set(before)
        after = {each.id: _outcomes(each) for each in so_far().scenarios if each.id in before}
        quiet = quiet + 1 if after == before else 0


def for_gating(so_far: Callable[[], Results], baseline: Baseline) -> Iterator[set[str]]:
    """A known failure that passed or moved gets more chances to fail as recorded. A regression gets none."""
    for _ in range(FLAKY_ROUNDS if baseline.of_flaky_engine else 0):
        doubtful = {
            news.result.id
            for news in compare(so_far(), baseline).news
            if news.kind in ("unexpected pass", "moved") and not news.harmless
            if news.known and news.known.verdict == "fail"
        }
        if not doubtful:
            return
        yield doubtful


def _was_judged(result: ScenarioResult) -> bool:
    return result.runs.keys() <= {"pass", "fail"}


def _outcomes(result: ScenarioResult) -> set[str]:
    return {*result.places, *(result.runs.keys() - {"fail"})}
