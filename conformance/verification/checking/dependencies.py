"""SRD-048 NFR-4: a dependency list affects only cost. These compare a system with and without its lists."""

from conformance.verification.checking.properties import OF_SEARCHES, claim, invariant
from conformance.verification.exploring.outcomes import Outcome


@invariant("SRD-048 NFR-4", OF_SEARCHES)
def dependencies_neutral_by_default(declared: list[Outcome], undeclared: list[Outcome]) -> str | None:
    """Under the default scheduler, honest dependency lists change nothing after any request."""
    return None if declared == undeclared else "the outcome changes when the dependency lists are left out"


@claim("SRD-048 NFR-4", OF_SEARCHES)
def dependencies_affect_only_cost(declared: set[Outcome], undeclared: set[Outcome]) -> str | None:
    """Under all schedules, honest dependency lists leave the possible outcomes as they are."""
    if declared == undeclared:
        return None
    if undeclared - declared:
        return "without the dependency lists, this schedule ends in an outcome that none reaches with them"
    return "with the dependency lists, this schedule ends in an outcome that none reaches without them"
