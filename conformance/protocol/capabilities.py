"""What an adapter may declare. A scenario's needs are derived from its models and steps."""

import re
from collections.abc import Iterable

CAPABILITIES = {
    "conditional": "conditional events",
    "signal": "signal events, and the `signal` operation",
    "message": "message events, receive tasks, and the `message` operation",
    "timer": "timer events, and the `advance` operation",
    "repeating-timer": "timers with a cycle",
    "boundary": "boundary events",
    "non-interrupting": "non-interrupting boundaries and event sub-processes",
    "event-gateway": "event-based gateways",
    "sub-process": "embedded sub-processes",
    "event-sub-process": "event sub-processes",
    "signal-start": "processes that start on a signal",
    "signal-end": "end events that throw a signal",
    "terminate": "terminate end events",
    "multiple-definitions": "several definitions on one event",
    "script": "script tasks",
    "set": "the `set` operation",
    "dependencies": "conditions that declare the paths they read",
    "document-order": "watches armed by one step are armed in document order",
    "strict-types": "conditions convert no types, and a missing field is an error",
    "facts": "`facts` in each observed instance",
    "evaluations": "`evaluations` in each observed instance",
    "commit-signals": "`commit_signals` in each observed instance",
    "hub-waiters": "`waiters` in each observation",
}


def lack_of(capabilities: Iterable[str]) -> str:
    """The reason why a scenario is unsupported."""
    return f"needs the capability {', '.join(sorted(capabilities))}"


def lacked_in(reason: str) -> list[str]:
    """The capabilities that a reason names, if `lack_of` wrote it."""
    lack = re.fullmatch(r"needs the capability ([\w-]+(?:, [\w-]+)*)", reason)
    return lack[1].split(", ") if lack else []
