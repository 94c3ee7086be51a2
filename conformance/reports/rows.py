"""Status rows: one for each clause, holding nothing that changes between two runs of the same engine."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

from attrs import frozen

from conformance.judging.baseline.causes import groups_under
from conformance.judging.baseline.entries import Baseline, Cause, Deviation
from conformance.judging.baseline.gate import Comparison, compare
from conformance.judging.grouping.group import Group
from conformance.judging.results import Results, ScenarioResult
from conformance.judging.statuses import LEFT_OUT, clause_status
from conformance.protocol.capabilities import lack_of, lacked_in
from conformance.scenarios.clauses import Clause


@frozen(slots=False)
class Run:
    """One engine's results, with the baseline that explains them."""

    results: Results
    baseline: Baseline | None = None

    @cached_property
    def comparison(self) -> Comparison | None:
        return compare(self.results, self.baseline) if self.baseline else None

    @cached_property
    def groups(self) -> list[Group]:
        return groups_under(self.results, self.baseline)

    @property
    def is_vacuous(self) -> bool:
        """A gated shard may be dealt only known gaps. The gate on all the shards then decides."""
        return self.results.tells_nothing and not (self.baseline and self.results.other_shards)

    def known(self, result: ScenarioResult) -> Deviation | None:
        return self.comparison.known.get(result.id) if self.comparison else None

    def standing(self, result: ScenarioResult) -> str:
        """Its verdict, as shown. A scenario known to be flaky is so also on the days when it passes."""
        known = self.known(result)
        return "flaky" if known and known.flaky else result.standing

    def reasons(self) -> dict[str, str]:
        entries = self.comparison.known if self.comparison else {}
        return {name: entry.reason for name, entry in entries.items() if entry.reason}

    def cause(self, result: ScenarioResult) -> tuple[str, Cause] | None:
        """With its name, if anything has been said of it."""
        known = self.known(result)
        if not (self.baseline and known and known.cause):
            return None
        cause = self.baseline.causes[known.cause]
        return (known.cause, cause) if cause.is_explained else None

    def issue(self, result: ScenarioResult) -> str:
        return cause[1].issue if (cause := self.cause(result)) else ""


@frozen
class Row:
    clause: Clause
    status: str
    counts: Mapping[str, int]  # By standing, and "not run".
    profiles: Mapping[str | None, Mapping[str, int]]
    assists: tuple[str, ...]
    reasons: tuple[str, ...]
    issues: tuple[str, ...]
    unexplained: tuple[str, ...]  # The scenarios that failed or erred with no recorded reason.


def _folded(reasons: set[str]) -> tuple[str, ...]:
    """A small adapter lacks capabilities in a hundred combinations. One reason names them all."""
    lacked = {capability for reason in reasons for capability in lacked_in(reason)}
    others = sorted(reason for reason in reasons if not lacked_in(reason))
    return (*others, lack_of(lacked)) if lacked else tuple(others)


def rows_of(run: Run, clauses: Mapping[str, Clause] | None = None) -> list[Row]:
    """One for each of its own rows, or of those of several runs."""
    clauses = run.results.rows if clauses is None else clauses
    reasons, ran = run.reasons(), run.results.by_id
    rows = []
    for summary in run.results.clauses(clauses):
        clause = run.results.rows.get(summary.id, clauses[summary.id])
        results = [ran[name] for name in run.results.judging.get(clause.id, ()) if name in ran]
        profiles: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
        for result in results:
            profiles[result.profile][run.standing(result)] += 1
        left_out = Counter({word: summary.counts.get(word, 0) for word in LEFT_OUT})
        counts = sum(profiles.values(), left_out)
        bad = {result.id for result in results if run.standing(result) in ("fail", "flaky", "error")}
        rows.append(
            Row(
                clause,
                clause_status(clause, counts) if results else summary.status,
                counts,
                dict(profiles),
                summary.assists,
                _folded({reasons[result.id] for result in results if result.id in reasons}),
                tuple(sorted(set(map(run.issue, results)) - {""})),
                tuple(sorted(bad.difference(reasons))),
            )
        )
    return rows
