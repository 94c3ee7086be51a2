"""Many cases. A finding of each kind is kept and shrunk, so that one kind does not hide the rest."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from attrs import Factory, define
from hypothesis import given, seed

from conformance.errors import InputError
from conformance.fuzzing.cases import Case, case_of, cases
from conformance.fuzzing.comparison import Disagreement, NotJudged, compare
from conformance.fuzzing.shrinking import smaller
from conformance.generating.palette import Palette
from conformance.generating.settings import search_settings
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Step

_BATCH = 500  # Hypothesis remembers every case of a run, so a long campaign is many short runs.
_SHRINK_RUNS = 200  # On the engine, for each kind.


class _Enough(BaseException):
    """Ends Hypothesis's run at once. After an ordinary exception it would shrink."""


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

    def run(self, wanted: int, advance: Callable[[], None] = lambda: None) -> None:
        """Until so many different cases have been tried, or no new ones come."""
        tried: set[int] = set()

        def try_case(case: Case) -> None:
            if (key := hash(case.steps)) not in tried:
                tried.add(key)
                try:
                    self._judge(case)
                except InputError as error:  # The adapter no longer starts.
                    raise _Enough from error
                advance()
            if len(tried) == wanted:
                raise _Enough

        try:
            for batch in count():
                before = len(tried)
                seed(f"{self.seed}/{batch}")(search_settings(_BATCH)(given(cases(self.palette))(try_case)))()
                if len(tried) == before:
                    return
        except _Enough as enough:
            if isinstance(enough.__cause__, InputError):
                raise enough.__cause__ from None

    def _judge(self, case: Case) -> None:
        self.cut_short += case.cut_short
        try:
            found = compare(case, self.client)
        except NotJudged:
            self.unjudged += 1
            return
        self.judged += 1
        if found:
            self.counts[found.kind] += 1
            self.findings[found.kind] = min(self.findings.get(found.kind, found), found, key=_size)

    def shrink(self, kind: str) -> None:
        tried: set[tuple[Step, ...]] = set()

        def still_shows(steps: tuple[Step, ...]) -> Disagreement | None:
            if steps in tried or len(tried) == _SHRINK_RUNS or not (case := case_of(steps, self.palette)):
                return None
            tried.add(steps)
            with suppress(NotJudged):
                if (found := compare(case, self.client)) and found.kind == kind:
                    return found
            return None

        while found := next(filter(None, map(still_shows, smaller(self.findings[kind].stimuli))), None):
            self.findings[kind] = found


def _size(disagreement: Disagreement) -> int:
    return sum(len(step.table or ()) + 1 for step in disagreement.stimuli)
