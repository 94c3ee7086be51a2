"""A clause's status is computed from its scenarios, never typed."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from conformance.judging.trial import VERDICTS
from conformance.scenarios.clauses import Clause

NOT_SHAKEN = "not shaken"  # As it fails without.
LEFT_OUT = (NOT_SHAKEN, "not run")


@frozen
class ClauseResult:
    id: str
    status: str
    counts: Mapping[str, int]  # By verdict, and "not run".
    assists: tuple[str, ...]


def tally(counts: Mapping[Any, int]) -> str:
    """Such as "3 pass, 1 fail"."""
    names = (*VERDICTS, "differs", "flaky", *LEFT_OUT)
    return ", ".join(f"{counts[name]} {name}" for name in names if counts.get(name))


def clause_status(clause: Clause, counts: Mapping[str, int]) -> str:
    seen = {verdict for verdict, count in counts.items() if count}
    held, failed = ("agrees", "differs") if clause.is_ruling else ("conformant", "deviates")
    if clause.not_applicable:
        return "not applicable"
    if seen & {"fail", "differs", "flaky"}:
        return failed
    if not (seen or clause.shipped):
        return "no scenario"
    if seen <= {"not run"}:
        return "not run"
    if seen & {"error", "not run"}:
        return "incomplete"
    if NOT_SHAKEN in seen and "pass" not in seen:
        return NOT_SHAKEN
    return held if seen == {"pass"} else "partial" if "pass" in seen else "unsupported"
