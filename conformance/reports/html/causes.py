"""What is wrong with an engine: its scenarios that did not pass, under their causes."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from conformance.judging.baseline.entries import CONFIRMATIONS, Cause
from conformance.judging.grouping.group import Group
from conformance.judging.results import ScenarioResult
from conformance.judging.shaking import MODES
from conformance.protocol import Json
from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.reports.html.words import NONE
from conformance.reports.rows import Run
from conformance.reports.text import counted

Key = TypeVar("Key")

_NEWS = {
    "regression": "Regression: the baseline expects a pass",
    "unexpected pass": "Unexpected pass: the baseline expects none",
    "changed": "Changed: the baseline has another verdict",
    "moved": "Moved: it fails at another step than the baseline has",
    "new": "New: the baseline never saw it",
}


def headline(run: Run) -> str:
    deviations = [group for group in run.groups if not group.differs]
    failures = sum(len(group.scenarios) for group in deviations)
    guesses = sum(group.guess for group in deviations)
    errors = sum(result.verdict == "error" for result in run.results.scenarios)
    flaky = len(_flaky_passes(run))
    parts = {"cause": len(deviations) - guesses, "guessed cause": guesses}
    causes = " and ".join(counted(number, noun) for noun, number in parts.items() if number)
    if failures:
        only = f" {MODES[run.results.shake]}" if run.results.shake else ""
        found = f"{counted(failures, 'failure')}{only}, with {causes}"
    else:
        found = "no failures" if run.results.judged_any else "nothing was judged"
    others = {counted(errors, "error"): errors, f"{flaky} flaky passed": flaky}
    return "; ".join([found, *(words for words, number in others.items() if number)])


def advice(run: Run) -> str:
    if not any(group.guess for group in run.groups):
        return ""
    if run.baseline is None:
        return (
            "No baseline was given, so every cause is a guess and none has a reason. "
            "To show the recorded ones, write this page with `--baseline FILE`."
        )
    return (
        "A guess groups failures that the baseline does not explain. A `kind` or `reason` there confirms it."
    )


def sections(run: Run) -> list[Json]:
    """Each cause has a `key`, which an address names it by."""
    failures = [(group.differs, _group(group, run.results.by_id)) for group in run.groups]
    parts = [
        ("News", "fail", "Where this run and the baseline disagree.", _news(run)),
        (
            f"Fails {MODES[run.results.shake]}" if run.results.shake else "Deviations",
            "fail",
            f"Failures by cause, largest first, each with its smallest example.{_by_kind(run.groups)}",
            [cause for differs, cause in failures if not differs],
        ),
        ("Errors", "error", "These say nothing about the engine.", _stopped(run, "error")),
        (
            "Flaky",
            "flaky",
            "The baseline has these as flaky. They passed this time.",
            _as_recorded(run, _flaky_passes(run), lambda _: "Unexplained"),
        ),
        (
            "Differences",
            "differs",
            "Where the texts are silent or unclear, the engine chose otherwise than this kit. It may.",
            [cause for differs, cause in failures if differs],
        ),
        (
            "Unsupported",
            "unsupported",
            "These were not judged. A scenario may lack several capabilities.",
            sorted([*_lacks(run), *_stopped(run, "unsupported")], key=lambda each: -len(each["scenarios"])),
        ),
    ]
    return [
        {"title": title, "tone": tone, "about": about, "causes": causes}
        for title, tone, about, causes in parts
        if causes
    ]


def _by_kind(groups: Sequence[Group]) -> str:
    kinds = Counter(group.kind for group in groups if group.kind and not group.differs)
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    return f" Causes by kind: {counts}." if counts else ""


def _cause(key: str, title: str, members: Sequence[ScenarioResult], cause: Cause | None = None) -> Json:
    cause = cause or Cause()
    return {
        "key": key,
        "title": title,
        "scenarios": [result.id for result in members],
        "profiles": sorted(Counter(result.profile or NONE for result in members).items()),
        "kind": cause.kind,
        "reason": cause.reason,
        "issue": cause.issue,
        "confirmed": cause.confirmed and f"Confirmed outside this kit, {CONFIRMATIONS[cause.confirmed]}.",
        "issueIsLink": bool(re.match("https?://", cause.issue)),
    }


def _group(group: Group, results: dict[str, ScenarioResult]) -> Json:
    cause = Cause(
        "guess" if group.guess else group.kind, group.reason, group.issue, confirmed=group.confirmed
    )
    shown = _cause(group.example, group.title, [results[name] for name in group.scenarios], cause)
    return shown | {"example": group.example, "nearestPass": group.nearest_pass}


def _largest_first(
    pairs: Iterable[tuple[Key, ScenarioResult]],
) -> list[tuple[Key, list[ScenarioResult]]]:
    members: defaultdict[Key, list[ScenarioResult]] = defaultdict(list)
    for key, result in pairs:
        members[key].append(result)
    return sorted(members.items(), key=lambda item: -len(item[1]))


def _news(run: Run) -> list[Json]:
    news = run.comparison.news if run.comparison else ()
    kinds = _largest_first((each.kind, each.result) for each in news if each.kind in _NEWS)
    return [
        _cause(f"news {kind}", _NEWS[kind], members) | {"example": members[0].id, "news": True}
        for kind, members in kinds
    ]


def _flaky_passes(run: Run) -> list[ScenarioResult]:
    return [
        each for each in run.results.scenarios if each.verdict == "pass" and run.standing(each) == "flaky"
    ]


def _lacks(run: Run) -> list[Json]:
    covers, written = CAPABILITIES | UNCATALOGUED, run.baseline.lacks if run.baseline else {}
    lacked = _largest_first((name, result) for result in run.results.scenarios for name in result.lacked)
    return [
        _cause(
            f"lacks {name}",
            f"Lacks `{name}`" + (f": {covers[name]}" if name in covers else ""),
            members,
            Cause(reason=written.get(name, "")),
        )
        for name, members in lacked
    ]


def _stopped(run: Run, verdict: str) -> list[Json]:
    stopped = (each for each in run.results.scenarios if each.verdict == verdict and not each.lacked)
    return _as_recorded(run, stopped, _gist)


def _as_recorded(
    run: Run, results: Iterable[ScenarioResult], title_of: Callable[[ScenarioResult], str]
) -> list[Json]:
    """By the cause that the baseline gives. Those that have none go together if their titles are the same."""
    causes = _largest_first((run.cause(each) or (title_of(each), Cause()), each) for each in results)
    return [
        _cause(members[0].id, cause.title or title, members, cause) | {"example": members[0].id}
        for (title, cause), members in causes
    ]


def _gist(result: ScenarioResult) -> str:
    return textwrap.shorten(result.judgement.message.partition("\n")[0][:1000], 120, placeholder=" …")
