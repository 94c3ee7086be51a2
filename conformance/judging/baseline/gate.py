"""How a run differs from the baseline. Only what the run covered is compared."""

from collections.abc import Iterator, Mapping
from typing import Literal

from attrs import frozen

from conformance.judging.baseline.entries import Baseline, Deviation
from conformance.judging.baseline.whereabouts import Found, Whereabouts, whereabouts
from conformance.judging.results import Results, ScenarioResult

Kind = Literal["regression", "unexpected pass", "changed", "moved", "new", "error"]


@frozen
class News:
    kind: Kind
    result: ScenarioResult
    known: Deviation | None
    harmless: bool = False  # It is shown and recorded, but does not fail the gate.


@frozen
class Comparison:
    news: tuple[News, ...]
    known: Mapping[str, Deviation]  # By scenario id: the entries that account for their results.
    entries: Whereabouts
    # Of a shaken run: what did not pass unshaken, and so was not shaken, though the baseline expects a pass.
    unshaken: tuple[ScenarioResult, ...] = ()

    @property
    def holds(self) -> bool:
        return all(news.harmless for news in self.news) and not (self.entries.gone or self.unshaken)


def news_of(result: ScenarioResult, baseline: Baseline) -> News | None:
    known = baseline.entry_for(result)
    if "error" in (result.verdict, *result.runs):
        return News("error", result, known)
    if baseline.mode and _is_a_plain_finding(result, baseline):
        return None
    if baseline.never_saw(result):
        harmless = any(map(baseline.never_had, result.lacked))
        return None if result.verdict == "pass" else News("new", result, None, harmless)
    if known is None and result.verdict != "pass" and baseline.saw_otherwise(result):
        return News("new", result, None, bool(result.lacked) and all(map(baseline.predates, result.lacked)))
    if known is None:
        return None if result.verdict == "pass" else News("regression", result, None)
    if result.id not in baseline.deviations and result.verdict == "unsupported" and not result.lacked:
        return News("changed", result, known)  # The adapter has the capability now, and the engine refuses.
    if known.allows(result):
        return None
    if result.verdict == "pass":
        return News("unexpected pass", result, known)
    # Of a flaky engine, a known failure that also shows another face is no surprise.
    harmless = baseline.of_flaky_engine and known.allows_some_run(result)
    return News("moved" if known.allows_verdicts(result) else "changed", result, known, harmless)


def _is_a_plain_finding(result: ScenarioResult, baseline: Baseline) -> bool:
    """It was not shaken, or is known to fail now and then without."""
    plain = baseline.other_modes.get(None, {}).get(result.id)
    by_chance = plain is not None and plain.flaky and result.id not in baseline.deviations
    return result.verdict != "pass" and (by_chance or not result.judgement.is_shaken)


def accounting_for(result: ScenarioResult, baseline: Baseline) -> Deviation | None:
    """The reason for a failure explains neither a crash nor a failure at another step."""
    news = news_of(result, baseline)
    return baseline.entry_for(result) if news is None or news.harmless else None


def compare(results: Results, baseline: Baseline) -> Comparison:
    baseline.require_engine(results.engine.name)
    found = Found.by(results, baseline.folder)
    entries = whereabouts(baseline.in_mode(results.shake), found)
    news = (news_of(result, entries.baseline) for result in results.scenarios)
    known = {
        each.id: entry for each in results.scenarios if (entry := accounting_for(each, entries.baseline))
    }
    unshaken = _unexpectedly_unshaken(results, entries.baseline, found) if results.shake else ()
    return Comparison(tuple(filter(None, news)), known, entries, tuple(unshaken))


def _unexpectedly_unshaken(results: Results, baseline: Baseline, found: Found) -> Iterator[ScenarioResult]:
    """Else an engine that got worse would pass this gate, by having less to shake."""
    plain = whereabouts(baseline.in_mode(None), found).baseline
    for result in results.scenarios + results.plain_failures:
        # A race that shows only now and then under one seed may also show under none.
        by_chance = result.id in baseline.deviations and baseline.deviations[result.id].flaky
        if not (result.judgement.is_shaken or by_chance):
            news = news_of(result, plain)
            if news and news.kind in ("regression", "new") and not news.harmless:
                yield result
