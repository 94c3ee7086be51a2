"""What a baseline holds, and which results its entries account for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from attrs import Factory, evolve, frozen

from conformance import __version__
from conformance.errors import InputError
from conformance.judging.baseline.releases import digest_of, earlier_release
from conformance.judging.results import ScenarioResult
from conformance.judging.shaking import MODES
from conformance.protocol.capabilities import lack_of

FORMAT = 2
KINDS = ("fault", "design", "missing")
CONFIRMATIONS = {"api": "through the engine's own API", "patch": "by a patch to the engine"}


@frozen
class Cause:
    kind: str = ""  # One of KINDS, once somebody has said which.
    reason: str = ""
    issue: str = ""  # A URL.
    title: str = ""  # An update writes that of the group which it guessed.
    confirmed: str = ""  # One of CONFIRMATIONS, once it has been seen outside this kit.

    @property
    def is_explained(self) -> bool:
        return bool(self.kind or self.reason or self.issue or self.confirmed)


@frozen
class Deviation:
    verdict: Literal["fail", "unsupported"]
    reason: str = ""  # That of its cause, then its own.
    cause: str | None = None
    flaky: bool = False
    # Of a scenario that is not shipped, from the baseline's folder. Empty if it could not be found.
    file: str | None = None
    at: tuple[str, ...] = ()  # The places where it is known to fail. With none, any will do.
    own_reason: str = ""
    seed: int | None = None  # Of a schedule under which it fails. A gate tries that one first.

    @property
    def standing(self) -> str:
        return "flaky" if self.flaky else self.verdict

    def allows_verdicts(self, result: ScenarioResult) -> bool:
        """Every run counts, so that with --repeat a known failure hides neither a crash nor a pass."""
        return {result.verdict, *result.runs} <= ({"pass", "fail"} if self.flaky else {self.verdict})

    def allows(self, result: ScenarioResult) -> bool:
        return self.allows_verdicts(result) and (not self.at or set(result.places) <= set(self.at))

    def explains(self, result: ScenarioResult) -> bool:
        """Whether its cause may still be that of the result: it has the verdict, at one of the steps."""
        moved = self.at and result.places and set(self.at).isdisjoint(result.places)
        return result.verdict == self.verdict and not moved

    def allows_some_run(self, result: ScenarioResult) -> bool:
        if self.verdict != "fail" or not result.runs.keys() <= {"pass", "fail"}:
            return False
        failed_as_recorded = any(not self.at or place in self.at for place in result.places)
        return failed_as_recorded or (self.flaky and "pass" in result.runs)


@frozen(slots=False)
class Baseline:
    """One file, seen from one mode: a plain run, or one way of shaking. The causes are common to all."""

    path: Path
    engine: str
    causes: Mapping[str, Cause]
    deviations: Mapping[str, Deviation]  # By scenario id.
    lacks: Mapping[str, str] = Factory(dict)  # Capabilities, each with its reason if one was written.
    suite: str = __version__  # The release that last updated it.
    format: int = FORMAT
    mode: str | None = None  # That of `deviations`.
    other_modes: Mapping[str | None, Mapping[str, Deviation]] = Factory(dict)

    def in_mode(self, mode: str | None) -> Self:
        if mode == self.mode:
            return self
        modes = {**self.other_modes, self.mode: self.deviations}
        deviations = modes.pop(mode, {})
        others = {name: entries for name, entries in modes.items() if entries}
        return evolve(self, mode=mode, deviations=deviations, other_modes=others)

    def entries_of_every_mode(self) -> Iterator[tuple[str | None, str, Deviation]]:
        """Each with its mode and its scenario's id."""
        for mode in None, *MODES:
            yield from ((mode, name, entry) for name, entry in self.in_mode(mode).deviations.items())

    @property
    def causes_in_use(self) -> set[str | None]:
        return {entry.cause for _, _, entry in self.entries_of_every_mode()}

    @property
    def seeds(self) -> dict[str, int]:
        return {name: entry.seed for name, entry in self.deviations.items() if entry.seed}

    @property
    def folder(self) -> Path:
        return self.path.resolve().parent

    @property
    def reasons(self) -> dict[str, str]:
        return {name: entry.reason for name, entry in self.deviations.items() if entry.reason}

    @cached_property
    def of_flaky_engine(self) -> bool:
        return self.format > 1 and any(each.flaky or len(each.at) > 1 for each in self.deviations.values())

    def entry_for(self, result: ScenarioResult) -> Deviation | None:
        """Its own entry or, if it needs a capability that is listed as lacking, one that says so."""
        if result.id in self.deviations:
            return self.deviations[result.id]
        if lacked := sorted(self.lacks.keys() & {*result.needs, *result.lacked}):
            written = [f"{name}: {self.lacks[name]}" for name in lacked if self.lacks[name]]
            return Deviation("unsupported", " ".join(written) or lack_of(lacked))
        return None

    def never_saw(self, result: ScenarioResult) -> bool:
        release = earlier_release(self.suite)
        listed = result.id in self.deviations
        return release is not None and result.shipped and not listed and result.id not in release.scenarios

    def saw_otherwise(self, result: ScenarioResult) -> bool:
        """A release has edited it since, so a failure need not mean that the engine has changed."""
        release = earlier_release(self.suite)
        digest = release.scenarios.get(result.id) if release and result.shipped else None
        return digest not in (None, digest_of(result.steps))

    def predates(self, capability: str) -> bool:
        release = earlier_release(self.suite)
        return release is not None and capability not in release.capabilities

    def never_had(self, capability: str) -> bool:
        """Format 1 does not say what its adapter had. A loss shows in the scenarios that it did see."""
        return capability in self.lacks or self.predates(capability) or self.format == 1

    def require_updatable(self) -> None:
        """Format 1 has no room for a shaken run, and only a plain one can migrate its entries."""
        if self.mode and self.format == 1:
            raise InputError(f"{self.path} is in format 1; run --update-baseline without --shake first")

    def require_engine(self, name: str) -> None:
        if name != self.engine:
            raise InputError(f"{self.path} is a baseline of {self.engine}, not of {name}")
