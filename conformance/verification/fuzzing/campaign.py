"""Many cases. A finding of each kind is kept and shrunk, so that one kind does not hide the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from time import monotonic

from attrs import Factory, define, frozen

from conformance.judging.shaking import Shake
from conformance.judging.watchdog import Watchdog
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Step
from conformance.verification.fuzzing.cases import TOO_MANY, Case, NotJudged, case_of
from conformance.verification.fuzzing.comparison import ADAPTER_ERROR, Disagreement, compare
from conformance.verification.fuzzing.shaken import compare_shaken
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.shrinking import smaller

SHRINK_RUNS = 200  # On the engine, for each kind.
SHRINK_SECONDS = 120  # Likewise. Where the engine hangs, each run costs a whole timeout.


@frozen
class Tried:
    """What became of one case."""

    steps: tuple[Step, ...]
    found: Disagreement | None = None
    why_not_judged: str = ""


def try_case(case: Case, client: Client, shake: Shake | None) -> Tried:
    try:
        return Tried(case.steps, compare_shaken(case, client, shake) if shake else compare(case, client))
    except NotJudged as reason:
        return Tried(case.steps, why_not_judged=str(reason))


@define
class Campaign:
    client: Client
    palette: Palette
    shake: Shake | None = None
    judged: int = 0
    unjudged: Counter[str] = Factory(Counter)  # By reason.
    counts: Counter[str] = Factory(Counter)
    findings: dict[str, Disagreement] = Factory(dict)
    watchdog: Watchdog = Factory(lambda campaign: Watchdog(campaign.client), takes_self=True)

    @property
    def cut_short(self) -> int:
        """Those of the cases not judged whose search hit a bound."""
        return sum(count for reason, count in self.unjudged.items() if reason.endswith(TOO_MANY))

    def judge(self, case: Case) -> None:
        self.record(self.attempt(case))

    def attempt(self, case: Case) -> Tried:
        self.watchdog.require_a_working_adapter()
        return try_case(case, self.client, self.shake)

    def record(self, tried: Tried) -> None:
        if reason := tried.why_not_judged:
            # Generated ids differ only in their numbers, and so do the reasons that name them.
            self.unjudged[re.sub(r"(?<=[a-z_])[0-9]+\b", "N", " ".join(reason.split()))] += 1
            return
        self.judged += 1
        if tried.found and tried.found.kind.endswith(ADAPTER_ERROR):
            self.watchdog.note_an_error()
        else:
            self.watchdog.note_an_answer()
        if tried.found:
            self._file(tried.found)

    def _file(self, found: Disagreement) -> None:
        self.counts[found.kind] += 1
        self.findings[found.kind] = min(self.findings.get(found.kind, found), found, key=_size)

    def case_of(self, steps: tuple[Step, ...]) -> Case | None:
        return case_of(steps, self.palette)

    def smaller(self, steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
        return smaller(steps)

    def new_findings(self, known: Sequence[str]) -> list[Disagreement]:
        kinds = (kind for kind in self.findings if not any(fnmatchcase(kind, each) for each in known))
        return [self.findings[kind] for kind in sorted(kinds)]

    def shrink(self, known: Sequence[str], advance: Callable[[], None] = lambda: None) -> None:
        """Each new finding. Those that rest on rulings come first, since one may be filed anew."""
        for of_rulings in (True, False):
            for finding in self.new_findings(known):
                if bool(finding.rulings) == of_rulings:
                    self._shrink(finding.kind)
                    advance()

    def _shrink(self, kind: str) -> None:
        """A difference that still shows without what its rulings decide was a deviation all along."""
        tried: set[tuple[Step, ...]] = set()
        deadline = monotonic() + SHRINK_SECONDS

        def still_shows(steps: tuple[Step, ...]) -> Disagreement | None:
            is_spent = len(tried) == SHRINK_RUNS or monotonic() > deadline
            if is_spent or steps in tried or not (case := self.case_of(steps)):
                return None
            tried.add(steps)
            found = try_case(case, self.client, self.shake).found
            is_deviation = found and self.findings[kind].rulings and not found.rulings
            return found if found and (found.kind == kind or is_deviation) else None

        while found := next(filter(None, map(still_shows, self.smaller(self.findings[kind].stimuli))), None):
            if found.kind != kind:
                del self.findings[kind]
                self.counts -= Counter([kind])
                self._file(found)
                return
            self.findings[kind] = found


def _size(disagreement: Disagreement) -> int:
    return sum(len(step.table or ()) + 1 for step in disagreement.stimuli)
