"""What an adapter may declare. A scenario's needs are derived from its models and steps."""

import re
from collections.abc import Iterable

from refengine.bpmn import catalogue
from refengine.bpmn.recognising import uncatalogued

_OF_MODELS = (
    *(each for kind in catalogue.DEFINITIONS for each in kind.capabilities),
    *(kind.capability for kind in catalogue.ELEMENTS if kind.capability),
    *(each for needs in catalogue.NEEDS_AT.values() for each in needs),
    catalogue.MULTIPLE_DEFINITIONS,
    catalogue.PARALLEL_MULTIPLE,
    *(kind.capability for kind in catalogue.LOOPS),
    catalogue.LOOP_OUTPUT,
    catalogue.DATA_ASSOCIATION,
)
MODEL_CAPABILITIES = {each.name: each.covers for each in _OF_MODELS}
CAPABILITIES = MODEL_CAPABILITIES | {
    "set": "the `set` operation",
    "fail": "the `fail` operation",
    "restart": "the `restart` operation",
    "schedule": "a `seed` with `reset`",
    "address": "requests to an instance that the engine started, by `process` and `nth`",
    "iteration": "`iteration` in `complete` and `fail`",
    "receive-by-id": "`complete` of a receive task that names no message",
    "message-payload": "`variables` in `message`",
    "correlate": "the `correlate` operation",
    "message-start": "processes that a published or thrown message starts",
    "message-throw": "send tasks, and throw and end events, whose messages reach another instance",
    "message-flow": "message flows between the nodes of two pools",
    "document-order": "watches armed by one step are armed in document order",
    "strict-types": "conditions convert no types, and a missing field is an error",
    "facts": "`facts` in each observed instance",
    "evaluations": "`evaluations` in each observed instance",
    "commit-signals": "`commit_signals` in each observed instance",
    "hub-waiters": "`waiters` in each observation",
}
# For the BPMN that only users' own models hold. No shipped scenario needs one.
# To declare one is to ask for such models: the adapter may still answer `deploy` with its own reason.
UNCATALOGUED = {each.name: each.covers for each in uncatalogued().values()}


def lack_of(capabilities: Iterable[str]) -> str:
    """The reason why a scenario is unsupported."""
    return f"needs the capability {', '.join(sorted(capabilities))}"


def lacked_in(reason: str) -> list[str]:
    """The capabilities that a reason names, if `lack_of` wrote it."""
    lack = re.fullmatch(r"needs the capability ([\w-]+(?:, [\w-]+)*)", reason)
    return lack[1].split(", ") if lack else []
