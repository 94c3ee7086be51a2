"""What a maintainer's tracker says of a clause or a family: whether it falls short, and in which way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from conformance.judging.baseline.entries import Cause
from conformance.judging.results import ScenarioResult
from conformance.judging.statuses import NOT_SHAKEN
from conformance.reports.rows import Run
from conformance.scenarios.clauses import Clause

_BY_KIND = {"fault": "fault", "design": "registered deviation", "missing": "absent"}
# What nobody has registered is not by design.
_BY_STANDING = {"pass": "conformant", "unsupported": "absent", "error": "incomplete"}


@frozen
class Mark:
    word: str
    passed: int
    total: int
    assisted: bool
    causes: Mapping[str, Cause]  # Of its scenarios, by name. Faults come first.
    lacked: tuple[str, ...]  # Capabilities.
    unexplained: int  # Scenarios that failed for no recorded reason.
    uncovered: tuple[str, ...]  # Clauses.

    @property
    def issues(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(cause.issue for cause in self.causes.values() if cause.issue))


def families(clauses: Iterable[Clause]) -> dict[str, list[str]]:
    """The ids of the clauses that demand a behaviour. A user's family is apart from ours of that name."""
    found = defaultdict(list)
    demanding = [clause for clause in clauses if not (clause.is_ruling or clause.not_applicable)]
    several = len({clause.shipped or clause.document for clause in demanding}) > 1
    for clause in demanding:
        named = several and not clause.shipped
        found[f"{clause.document}: {clause.family}" if named else clause.family].append(clause.id)
    return found


def mark_of(run: Run, clauses: Sequence[str]) -> Mark:
    """A scenario that judges several of the clauses counts once."""
    judging, ran = run.results.judging, run.results.by_id
    names = dict.fromkeys(name for clause in clauses for name in judging.get(clause, ()))
    results = [ran[name] for name in names if name in ran]
    words = Counter(_word(run, result) for result in results)
    uncovered = tuple(
        name for name in clauses if judging.get(name) == () and not run.results.rows[name].shipped
    )
    words[NOT_SHAKEN] = len(run.results.not_shaken & names.keys())
    whole = words.total() == len(names) and all(map(judging.get, clauses))
    causes = dict(filter(None, map(run.cause, results)))
    return Mark(
        "no scenario" if len(uncovered) == len(clauses) else _summed_up(words, whole),
        passed=words["conformant"],
        total=len(names),
        assisted=any(result.judgement.assists for result in results),
        causes=dict(sorted(causes.items(), key=lambda item: (item[1].kind != "fault", item[0]))),
        lacked=tuple(sorted({capability for result in results for capability in result.lacked})),
        unexplained=sum(_word(run, each) == "fault" and not _is_explained(run, each) for each in results),
        uncovered=uncovered,
    )


def _word(run: Run, result: ScenarioResult) -> str:
    standing, cause = run.standing(result), run.cause(result)
    if cause and cause[1].kind:
        return _BY_KIND[cause[1].kind]
    return _BY_STANDING.get(standing, "fault")


def _is_explained(run: Run, result: ScenarioResult) -> bool:
    known = run.known(result)
    return bool(run.cause(result) or (known and known.reason))


def _summed_up(words: Counter[str], whole: bool) -> str:
    """What was not judged may hide a fault, so only a fault outranks it."""
    if not words.total():
        return "not run"
    if words["fault"]:
        return "fault"
    if words["incomplete"] or not whole:
        return "incomplete"
    if words[NOT_SHAKEN]:
        return "partly shaken" if words["conformant"] else NOT_SHAKEN
    if words["registered deviation"]:
        return "registered deviation"
    if words["absent"]:
        return "partly absent" if words["conformant"] else "absent"
    return "conformant"
