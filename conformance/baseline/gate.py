"""How a run differs from the baseline. Only what the run covered is compared."""

from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Literal

from attrs import frozen

from conformance.baseline.file import Baseline, Deviation
from conformance.results import Results, ScenarioResult
from conformance.scenarios.clauses import SUITE

Kind = Literal["regression", "unexpected pass", "changed", "error"]


@frozen
class News:
    kind: Kind
    result: ScenarioResult
    known: Deviation | None


@frozen
class Comparison:
    news: tuple[News, ...]
    known: int  # Deviations that are as recorded.
    gone: tuple[str, ...]  # Entries for scenarios that no longer exist.
    strangers: tuple[str, ...]  # Entries that may be for feature files this run was not given.

    @property
    def holds(self) -> bool:
        return not self.news and not self.gone


def news_of(result: ScenarioResult, known: Deviation | None) -> News | None:
    if "error" in (result.verdict, *result.runs):
        return News("error", result, known)
    if known is None:
        return None if result.verdict == "pass" else News("regression", result, None)
    if known.allows(result):
        return None
    return News("unexpected pass" if result.verdict == "pass" else "changed", result, known)


def compare(results: Results, baseline: Baseline) -> Comparison:
    baseline.require_engine(results.engine.name)
    entries = baseline.deviations
    news = [news_of(result, entries.get(result.id)) for result in results.scenarios]
    known = sum(not new and each.verdict != "pass" for new, each in zip(news, results.scenarios, strict=True))
    gone, strangers = missing_from(results.suite, bool(results.paths), baseline)
    return Comparison(tuple(filter(None, news)), known, tuple(gone), tuple(strangers))


def missing_from(found: Container[str], own_files: bool, baseline: Baseline) -> tuple[list[str], list[str]]:
    """Of the entries whose scenarios were not found: those that are gone, and those that may be elsewhere."""
    ids_in = cache(_ids_in)
    gone, strangers = [], []
    for name, entry in baseline.deviations.items():
        if name in found:
            continue
        if entry.file:
            if name not in ids_in(baseline.path.resolve().parent / entry.file):
                gone.append(name)
        elif not own_files:
            gone.append(name)
        elif name not in ids_in(SUITE):
            strangers.append(name)
    return gone, strangers


def _ids_in(path: Path) -> set[str]:
    from conformance.scenarios.feature_files import read_scenarios

    return {scenario.id for scenario in read_scenarios([path])} if path.exists() else set()
