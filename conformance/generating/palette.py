"""What a generated case may use."""

from attrs import frozen

from conformance.protocol.capabilities import CAPABILITIES
from refengine.loading.triggers import TRIGGERS

POSITIONS = {
    "catch": (),
    "interrupting-boundary": ("boundary",),
    "non-interrupting-boundary": ("boundary", "non-interrupting"),
    "gateway-arm": ("event-gateway",),
    "interrupting-start": ("event-sub-process",),
    "non-interrupting-start": ("event-sub-process", "non-interrupting"),
}
# What only the SRDs decide. The `bpmn` profile does without them.
SRD_ONLY = {
    "true-at-arming": "a condition that is true when it is armed",
    "stays-true": "a commit that leaves a true condition true",
    "several-variables": "a commit of more than one variable",
    "boundary-around-handler": "an interrupting event sub-process in a sub-process with a boundary",
    "inner-terminate": "a terminate end event inside a sub-process",
    "handler-outlasts-process": "an event sub-process that runs on after the flow of its process",
    "multi-fire": "a commit that makes several conditions true",
    "evaluation-error": "a condition that cannot be evaluated",
    "stray-message": "a message that nothing waits for",
    "invalid-model": "a model that must be rejected",
    "task-commit": "a user task that is completed with variables",
    "dependencies": CAPABILITIES["dependencies"],
    "script": CAPABILITIES["script"],
}
# The reference arms a node's waits in one step; an engine may arm them one by one. Where that could show,
# the explorer does not know every legal outcome, so no case goes there.
HALF_ARMED = "half-armed"
CONSTRUCTS = {
    "throw": "signals thrown by a process",
    "fork": "parallel gateways",
    "conditional-flow": "flows with conditions",
    "loop": "flows that lead back",
    "second-instance": "more than one instance",
}
_UNUSED = ("document-order", "strict-types", "facts", "evaluations", "commit-signals", "hub-waiters")
AVOIDABLE = [
    *dict.fromkeys(
        [*(name for name in CAPABILITIES if name not in _UNUSED), *CONSTRUCTS, *SRD_ONLY, *POSITIONS]
    ),
    *(f"{trigger}:{position}" for trigger in TRIGGERS for position in POSITIONS),
]


@frozen
class Palette:
    avoided: frozenset[str] = frozenset()

    @classmethod
    def of(cls, capabilities: frozenset[str], profile: str, avoided: tuple[str, ...]) -> "Palette":
        beyond_profile = SRD_ONLY if profile == "bpmn" else ()
        return cls(frozenset([*(CAPABILITIES.keys() - capabilities), *beyond_profile, *avoided]))

    def has(self, *names: str) -> bool:
        return HALF_ARMED not in names and self.avoided.isdisjoint(names)

    def triggers(self, position: str) -> list[str]:
        needs = (position, *POSITIONS[position])
        return [trigger for trigger in TRIGGERS if self.has(trigger, f"{trigger}:{position}", *needs)]
