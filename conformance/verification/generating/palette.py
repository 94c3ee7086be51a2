"""What a generated case may use."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from attrs import frozen

from conformance.protocol.capabilities import CAPABILITIES, MODEL_CAPABILITIES
from refengine.bpmn.catalogue import CATCHING, DEFINITIONS, ELEMENTS, NEEDS_AT
from refengine.bpmn.kinds import Capability, DefinitionKind, ElementKind, Position, Use

# Where a running instance waits.
POSITIONS = [position for position in Position if position in CATCHING - {Position.PROCESS_START}]
# What only the SRDs decide. The `bpmn` profile does without them.
SRD_ONLY = {
    "true-at-arming": "a condition that is true when it is armed",
    "stays-true": "a commit that leaves a true condition true",
    "several-variables": "a commit of more than one variable",
    "inner-terminate": "a terminate end event inside a sub-process",
    "multi-fire": "a commit that makes several conditions true",
    "evaluation-error": "a condition that cannot be evaluated",
    "stray-message": "a message that nothing waits for",
    "invalid-model": "a model that must be rejected",
    "task-commit": "a user task that is completed, or fails, with variables",
    "dependencies": CAPABILITIES["dependencies"],
    "script": CAPABILITIES["script"],
}
# The rulings that a case can come to rest on, by what `--avoid` calls that. Only `ruling` goes on.
RULINGS = {
    "handler-outlasts-process": "RULING:completing-process",
    "boundary-around-handler": "RULING:boundary-outlasts-handler",
    "link-across-scopes": "RULING:invalid-model",
} | {
    name: f"RULING:{name}"
    for name in (
        *("instance-data", "equal-write", "structural-diff", "letter-case", "no-way-out", "message-not-kept"),
        *("boundary-before-host", "sweep-before-next-node", "atomic-sweep", "conditional-handler"),
        *("terminated-sub-process", "terminate-in-handler", "due-instant", "stepwise-clock"),
        *("failing-boundary", "own-commit"),
        *("uncaught-error", "uncaught-escalation", "code-before-catch-all", "handler-before-boundary"),
        *("handler-absorbs-escalation", "catch-before-sweep", "catch-before-next-node", "no-second-handler"),
        *("plain-flow-is-true", "boundary-is-no-path", "condition-has-occurred", "all-triggers-afresh"),
        *("concurrent-compensation", "compensation-in-loops", "implicit-compensation"),
        *("unsuccessful-sub-process", "event-sub-process-work", "compensation-from-handler"),
        *("error-compensates-nothing", "error-in-compensation", "interrupted-compensation"),
        *("terminated-iteration", "cancel-in-iteration", "results-at-the-end"),
        *("handler-for-each-iteration", "cut-short-is-compensated"),
        *("boundary-outlasts-cancel", "cancel-spares-unfinished"),
        *("message-one-wait", "message-one-instance", "undeclared-key", "wait-before-start"),
        *("message-variables", "message-by-name", "message-not-to-sender"),
        *("missing-callee", "failed-callee", "terminated-callee"),
        *("only-what-is-mapped", "no-outputs-on-error"),
        *("nearest-declaration", "boundary-sees-outer-data", "commits-wake-who-sees", "unset-declaration"),
        *("past-date", "cycle-dates", "timer-start-from-deployment"),
        # Only a user's own model comes to these.
        *("last-iteration-commit", "equal-catchers", "script-lines", "receive-task-by-id"),
        *("counter-from-one", "planned-total", "results-by-position", "fixed-items"),
        *("calendar-months", "computed-time", "message-flow", "callee-not-compensated"),
        *("global-task-data", "outputs-together", "outputs-read-inputs"),
        *("event-outputs", "empty-sub-process"),
    )
}
# The reference arms a node's waits in one step; an engine may arm them one by one. Where that could show,
# the explorer does not know every legal outcome, so no case goes there.
HALF_ARMED = "half-armed"
# Two instances of one process that are made in one race may be numbered either way, so no step can name them.
UNNUMBERED = "instances made in one race"
# No text says what follows when a script, a mapping or the condition of a flow cannot be evaluated.
UNDECIDED_FAILURE = "a failure that no clause decides"
CONSTRUCTS = {
    "throw": "signals thrown by a process",
    "fork": "parallel gateways",
    "conditional-flow": "flows with conditions",
    "loop": "flows that lead back",
    "second-instance": "more than one instance",
}
_OF_MESSAGES = ("correlate", "message-start", "message-throw")
AVOIDABLE = [
    *dict.fromkeys(
        [
            *MODEL_CAPABILITIES,
            "set",
            "fail",
            *_OF_MESSAGES,
            *CONSTRUCTS,
            *SRD_ONLY,
            *RULINGS,
            *map(str, POSITIONS),
        ]
    ),
    *(
        f"{kind.name}:{position}"
        for kind in DEFINITIONS
        for position in POSITIONS
        if position in kind.positions
    ),
]


@frozen(slots=False)
class Palette:
    avoided: frozenset[str] = frozenset()

    @classmethod
    def of(cls, capabilities: frozenset[str], profile: str, avoided: tuple[str, ...]) -> "Palette":
        beyond_profile = {"bpmn": [*SRD_ONLY, *RULINGS], "srd": [*RULINGS], "ruling": []}[profile]
        return cls(frozenset([*(CAPABILITIES.keys() - capabilities), *beyond_profile, *avoided]))

    @cached_property
    def in_turn(self) -> tuple["Palette", ...]:
        """Those that cases take in turn. Nothing after a ruling can fail, so every other case avoids them."""
        return tuple(dict.fromkeys([self.without(RULINGS), self.without(())]))

    def without(self, names: Iterable[str]) -> "Palette":
        return _shared_palette(self.avoided.union(names))

    def has(self, *names: str) -> bool:
        return self._lacking.isdisjoint(names)

    def allows(self, kind: DefinitionKind, position: Position) -> bool:
        """Whether BPMN, the engine and the user all do."""
        return position in self._positions[kind]

    def positions(self, kind: DefinitionKind, among: Iterable[Position]) -> list[Position]:
        return [position for position in among if self.allows(kind, position)]

    @cached_property
    def awaited(self) -> Mapping[Position, list[DefinitionKind]]:
        kinds = [kind for kind in DEFINITIONS if kind.generated is Use.AWAITED]
        return {each: [kind for kind in kinds if self.allows(kind, each)] for each in Position}

    @cached_property
    def elements(self) -> Mapping[Use, list[ElementKind]]:
        kinds = [kind for kind in ELEMENTS if self._has_all(kind.capability)]
        return {use: [kind for kind in kinds if kind.generated is use] for use in Use}

    @cached_property
    def jumps(self) -> list[DefinitionKind]:
        kinds = (kind for kind in DEFINITIONS if kind.generated is Use.JUMP)
        return [each for each in kinds if {Position.THROW, Position.CATCH} <= self._positions[each]]

    @cached_property
    def _lacking(self) -> frozenset[str]:
        return self.avoided | {HALF_ARMED, UNNUMBERED, UNDECIDED_FAILURE}

    @cached_property
    def _positions(self) -> Mapping[DefinitionKind, set[Position]]:
        def is_allowed(kind: DefinitionKind, position: Position) -> bool:
            needs = (kind.capability, kind.also_needs.get(position), *NEEDS_AT.get(position, ()))
            names = (position, f"{kind.name}:{position}") if position in POSITIONS else ()
            return self._has_all(*needs) and self.has(*names)

        return {kind: {each for each in kind.positions if is_allowed(kind, each)} for kind in DEFINITIONS}

    def _has_all(self, *capabilities: Capability | None) -> bool:
        return self.has(*(each.name for each in capabilities if each))


@cache
def _shared_palette(avoided: frozenset[str]) -> Palette:
    """Equal palettes are one, so that what each allows is worked out once in a process."""
    return Palette(avoided)
