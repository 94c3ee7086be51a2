"""Many cases. The first finding of each kind is kept and shrunk, so that one kind does not hide the rest."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from attrs import Factory, define
from hypothesis import given, seed

from conformance.fuzzing.cases import Case, cases
from conformance.fuzzing.comparison import Disagreement, NotJudged, compare
from conformance.generating.palette import Palette
from conformance.generating.settings import search_settings
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Step

# Hypothesis shrinks only a case that it has just generated, so shrinking replays the batch that held it.
_BATCH = 200
_SHRINK_RUNS = 300  # On the engine, for each kind.
_BARREN_BATCHES = 3


class _Stop(BaseException):
    """Ends Hypothesis's run at once: it would replay and shrink after an ordinary exception."""


class _Reproduced(Exception):
    pass


@define
class Campaign:
    client: Client
    palette: Palette
    seed: int
    judged: int = 0
    unjudged: int = 0
    cut_short: int = 0  # Cases judged only up to the step whose exploration hit a bound.
    counts: Counter[str] = Factory(Counter)
    findings: dict[str, Disagreement] = Factory(dict)
    batches: dict[str, int] = Factory(dict)
    tried: set[int] = Factory(set)

    def run(self, wanted: int, advance: Callable[[], None] = lambda: None) -> None:
        """Until so many different cases have been tried, or no new ones come."""

        def try_case(case: Case) -> None:
            if (key := hash(_steps(case))) in self.tried:
                return
            self.tried.add(key)
            self.cut_short += case.cut_short
            try:
                self._record(compare(case, self.client), batch)
            except NotJudged:
                self.unjudged += 1
            advance()
            if len(self.tried) == wanted:
                raise _Stop

        barren = 0
        for batch in count():
            before = len(self.tried)
            self._generate(batch, try_case)
            barren += len(self.tried) == before
            if len(self.tried) == wanted or barren == _BARREN_BATCHES:
                return

    def _record(self, disagreement: Disagreement | None, batch: int) -> None:
        self.judged += 1
        if disagreement:
            self.counts[disagreement.kind] += 1
            if self._keep_if_smaller(disagreement):
                self.batches[disagreement.kind] = batch

    def _keep_if_smaller(self, disagreement: Disagreement) -> bool:
        best = self.findings.get(disagreement.kind)
        if smaller := best is None or _size(disagreement) < _size(best):
            self.findings[disagreement.kind] = disagreement
        return smaller

    def shrink(self, kind: str) -> None:
        first = self.findings[kind]
        # None until the replay reaches the case that was found; from then on, which cases show the kind.
        shows: dict[tuple[Step, ...], bool] | None = None

        def try_case(case: Case) -> None:
            nonlocal shows
            steps = _steps(case)
            if shows is None and _leads_to(steps, first):
                shows = {steps: True}
            if shows is None:
                return
            if steps not in shows:
                if len(shows) > _SHRINK_RUNS:
                    raise _Stop
                shows[steps] = False
                with suppress(NotJudged):
                    if (found := compare(case, self.client)) and found.kind == kind:
                        shows[steps] = True
                        self._keep_if_smaller(found)
            if shows[steps]:
                raise _Reproduced

        with suppress(_Reproduced):
            self._generate(self.batches[kind], try_case)

    def _generate(self, batch: int, try_case: Callable[[Case], None]) -> None:
        @seed(f"{self.seed}/{batch}")
        @search_settings(_BATCH)
        @given(cases(self.palette))
        def search(case: Case) -> None:
            try_case(case)

        with suppress(_Stop):
            search()


def _steps(case: Case) -> tuple[Step, ...]:
    return tuple(stage.step for stage in case.stages)


def _leads_to(steps: tuple[Step, ...], found: Disagreement) -> bool:
    stimuli = [(step.text, step.table) for step in found.steps[: found.stimuli]]
    return [(step.text, step.table) for step in steps[: found.stimuli]] == stimuli


def _size(disagreement: Disagreement) -> int:
    return sum(len(step.table or ()) + 1 for step in disagreement.steps)
