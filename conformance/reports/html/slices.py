"""An engine's totals and clause statuses: over all, and over each profile and family that can be chosen."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import product

from conformance.judging.statuses import clause_status, tally
from conformance.protocol import Json
from conformance.reports.html.words import NONE, VERDICTS, verdict_of
from conformance.reports.marks import families
from conformance.reports.rows import Run
from conformance.scenarios.clauses import Clause

Slice = tuple[str, str]  # A profile and a family.
_ANY = ""


def family_by_clause(register: Mapping[str, Clause]) -> dict[str, str]:
    """A ruling makes no family of its own, but may belong to one."""
    members = families(register.values())
    rulings = {
        name: each.family for name, each in register.items() if each.is_ruling and each.family in members
    }
    return rulings | {name: family for family, names in members.items() for name in names}


def slices(run: Run, family_of: Mapping[str, str]) -> list[Json]:
    results = run.results
    profiles = results.profile_of_each()
    verdicts = {result.id: verdict_of(run, result) for result in results.scenarios}

    def slices_of(scenario: str, clause: str) -> set[Slice]:
        return set(product((_ANY, profiles.get(scenario) or NONE), (_ANY, family_of.get(clause, _ANY))))

    def counts_of(scenarios: set[str]) -> Counter[str]:
        return Counter(verdicts.get(name) or results.left_out_as(name) for name in scenarios)

    def cell(clause: str, scenarios: set[str]) -> Json:
        counts, ran = counts_of(scenarios), (results.by_id[name] for name in scenarios if name in verdicts)
        assists = sorted({assist for result in ran for assist in result.judgement.assists})
        return {
            "status": clause_status(results.rows[clause], counts),
            "tally": tally(counts),
            "assists": assists,
        }

    members: defaultdict[Slice, set[str]] = defaultdict(set)
    judges: defaultdict[Slice, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name in results.scope.union(verdicts):
        for clause in results.suite.get(name) or [NONE]:
            for key in slices_of(name, clause):
                members[key].add(name)
    for clause, names in results.judging.items():
        for name in names:
            for key in slices_of(name, clause):
                members[key].add(name)  # One that the clause claims does not cite it.
                judges[key][clause].add(name)
    return [
        {
            "profile": profile,
            "family": family,
            "counts": [(word, counts[word]) for word in VERDICTS if counts[word]],
            "tally": tally(counts),
            "clauses": {clause: cell(clause, names) for clause, names in judges[profile, family].items()},
        }
        for (profile, family), counts in ((key, counts_of(members[key])) for key in sorted(members))
    ]
