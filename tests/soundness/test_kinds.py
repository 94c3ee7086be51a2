"""A kind that waits for something new, or reads data in a new way, would seem stuck or failed."""

from refengine.core.model import LocalData, Node, Trigger

# For each, `verification/outside` offers what it waits for and knows its formulas, if it has either.
KNOWN = {
    *("Addressed", "Cancel", "ComputedTimer", "Conditional", "Error", "Escalation", "Message", "Propagated"),
    *("Signal", "Timer", "Mappings", "CallActivity", "CancelEnd", "Catch", "CompensationThrow", "Container"),
    *("EndOfIteration", "ErrorEnd", "EscalationThrow", "EventSubProcess", "ExclusiveGateway", "FarTerminate"),
    *("FiredEvent", "InclusiveGateway", "Iteration", "Link", "MessageStart", "MessageThrow", "MultiInstance"),
    *("ParallelGateway", "Process", "Repetition", "ScriptTask", "SignalThrow", "StandardLoop", "SubProcess"),
    *("Task", "Terminate", "ThrowingScript", "Transaction", "Undoing", "UnnamedEventSubProcess", "UserTask"),
}


def kinds_of(base):
    return {kind for direct in base.__subclasses__() for kind in (direct, *kinds_of(direct))}


def test_the_outside_world_knows_every_kind():
    kinds = (kind for base in (Node, Trigger, LocalData) for kind in kinds_of(base))
    own = {kind.__name__ for kind in kinds if kind.__module__.startswith("refengine.")}
    assert {name for name in own if not name.startswith("_")} - KNOWN == set()
