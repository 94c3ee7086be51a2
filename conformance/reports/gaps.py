"""What a user's specification and its scenarios leave uncovered, or take for granted."""

from conformance.judging.results import Results
from conformance.reports.text import listed
from conformance.scenarios.clauses import register

_LISTED = 20


def as_a_choice(ruling: str) -> str:
    requires = f" {register()[ruling].requires}" if ruling in register() else ""
    return f"{ruling}, which an engine may decide otherwise.{requires}"


def gaps_of(results: Results) -> list[str]:
    """As plain sentences."""
    titled = [f"{name} ({results.register[name].title})" for name in results.uncovered]
    leaning = [f"{each.id} ({', '.join(each.leans_on)})" for each in results.scenarios if each.leans_on]
    kinds = {
        "Clauses with no scenario": titled,
        "Scenarios that cite no clause": results.citing_none,
        "Failures that lean on a ruling of ours, and so may be no deviation from BPMN": leaning,
    }
    return [f"{kind}: {listed(names, _LISTED)}." for kind, names in kinds.items() if names]
