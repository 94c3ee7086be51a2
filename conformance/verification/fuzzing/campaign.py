"""Many cases. A finding of each kind is kept and shrunk, so that one kind does not hide the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from attrs import Factory, define

from conformance.judging.shaking import Shake
from conformance.judging.watchdog import Watchdog
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Step
from conformance.verification.fuzzing.cases import Case, case_of
from conformance.verification.fuzzing.comparison import ADAPTER_ERROR, Disagreement, NotJudged, compare
from conformance.verification.fuzzing.shaken import compare_shaken
from conformance.verification.fuzzing.shrinking import smaller
from conformance.verification.generating.palette import Palette

_SHRINK_RUNS = 200  # On the engine, for each kind.


@define
class Campaign:
    client: Client
    palette: Palette
    shake: Shake | None = None
    judged: int = 0
    unjudged: Counter[str] = Factory(Counter)  # By reason.
    cut_short: int = 0  # Cases judged only up to the step whose exploration hit a bound.
    counts: Counter[str] = Factory(Counter)
    findings: dict[str, Disagreement] = Factory(dict)
    watchdog: Watchdog = Factory(lambda campaign: Watchdog(campaign.client), takes_self=True)

    def judge(self, case: Case) -> None:
        self.watchdog.require_a_working_adapter()
        self.cut_short += case.cut_short
        try:
            found = self._compare(case)
        except NotJudged as reason:
            # Generated ids differ only in their numbers, and so do the reasons that name them.
            self.unjudged[re.sub(r"(?<=[a-z_])[0-9]+\b", "N", " ".join(str(reason).split()))] += 1
            return
        self.judged += 1
        if found and found.kind.endswith(ADAPTER_ERROR):
            self.watchdog.note_an_error()
        else:
            self.watchdog.note_an_answer()
        if found:
            self.counts[found.kind] += 1
            self.findings[found.kind] = min(self.findings.get(found.kind, found), found, key=_size)

    def _compare(self, case: Case) -> Disagreement | None:
        return compare_shaken(case, self.client, self.shake) if self.shake else compare(case, self.client)

    def case_of(self, steps: tuple[Step, ...]) -> Case | None:
        return case_of(steps, self.palette)

    def smaller(self, steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
        return smaller(steps)

    def new_kinds(self, known: Sequence[str]) -> list[str]:
        return sorted(kind for kind in self.findings if not any(fnmatchcase(kind, each) for each in known))

    def shrink(self, kind: str) -> None:
        tried: set[tuple[Step, ...]] = set()

        def still_shows(steps: tuple[Step, ...]) -> Disagreement | None:
            if steps in tried or len(tried) == _SHRINK_RUNS or not (case := self.case_of(steps)):
                return None
            tried.add(steps)
            with suppress(NotJudged):
                if (found := self._compare(case)) and found.kind == kind:
                    return found
            return None

        while found := next(filter(None, map(still_shows, self.smaller(self.findings[kind].stimuli))), None):
            self.findings[kind] = found


def _size(disagreement: Disagreement) -> int:
    return sum(len(step.table or ()) + 1 for step in disagreement.stimuli)
