"""A failure that was seen again, on a scenario that may have been shrunk."""

from attrs import frozen

from conformance.judging.trial import Judgement
from conformance.protocol import Json
from conformance.scenarios.scenario import Scenario


@frozen
class Reproduction:
    original: Scenario
    scenario: Scenario  # It needs no other file.
    models: tuple[str, ...]  # Its models with diagram data, unless that hid the failure.
    failure: Judgement
    failures: int
    runs: int
    legal: tuple[Json, ...] = ()  # The reference's instances at the end of the scenario.
    doubt: str = ""  # Why the original is not known to be true. It is then not shrunk.
    is_smallest: bool = False  # No bound stopped the shrinking.
    shake: str | None = None  # The mode in which alone it fails.
