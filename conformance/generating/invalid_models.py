"""Processes that SRD-048 rejects. Each is otherwise sound, so there is one reason to reject it."""

from conformance.generating.tables import given_process
from conformance.scenarios.scenario import Step


def _process(start: str = "", catch: str = "when x > 0") -> Step:
    rows = [
        ("start1", "start event", "", "", start, "", "catch1"),
        ("catch1", "catch event", "", "", catch, "", "end1"),
        ("end1", "end event", "", "", "", "", ""),
    ]
    return given_process("main", rows)


# With what is wrong with each, and the capability that it needs.
INVALID_PROCESSES: dict[Step, tuple[str, str]] = {
    _process(start="when x > 0"): ("conditional-start", "conditional"),
    _process(catch="when x + 1"): ("non-boolean-condition", "conditional"),
    _process(catch="when x > 0 depending on nothing"): ("empty-dependencies", "dependencies"),
    _process(catch="when x > 0 depending on x..y"): ("malformed-dependency", "dependencies"),
}
