"""A baseline's causes override guesses, and an update records guesses as causes."""

import re
import textwrap
from collections.abc import Collection, Container, Mapping, Sequence
from itertools import chain, count

from attrs import evolve

from conformance.judging.baseline.entries import Baseline, Cause, Deviation
from conformance.judging.baseline.gate import compare
from conformance.judging.grouping.group import Group
from conformance.judging.grouping.groups import RecordedCause, groups_of
from conformance.judging.results import Results
from conformance.judging.shaking import MODES

UNEXPLAINED = "unexplained"  # For what is in no group. It says nothing of a cause.
_LONGEST_TITLE = 100
_FILLERS = frozenset({"a", "an", "the", "that", "it", "is", "does", "of", "or"})


def groups_under(results: Results, baseline: Baseline | None) -> list[Group]:
    """A failure that the baseline accounts for goes by its cause, and any other by a guess."""
    if baseline is None:
        return _in_mode(groups_of(results.scenarios), results)
    entries = compare(results, baseline).known
    recorded = {name: cause for name, entry in entries.items() if (cause := _recorded(entry, baseline))}
    return _in_mode(groups_of(results.scenarios, recorded), results)


def _in_mode(groups: list[Group], results: Results) -> list[Group]:
    """The guess at a shaken failure says so, and is never taken for that at a plain one."""
    if not results.shake:
        return groups
    when = MODES[results.shake].removeprefix("only ").capitalize()
    return [each if each.cause else evolve(each, title=f"{when}: {each.title}") for each in groups]


def _recorded(entry: Deviation, baseline: Baseline) -> RecordedCause | None:
    cause = baseline.causes.get(entry.cause or "", Cause())
    name = entry.cause or UNEXPLAINED
    if name == UNEXPLAINED and not cause.is_explained:
        if not entry.own_reason:
            return None
        cause = Cause(reason=entry.own_reason)
        name = name_for(cause.reason, baseline.causes)
    title = cause.title or _title(name, cause.reason)
    # A cause with no title was named by a person, so it is no guess even while it has no reason.
    guess = bool(cause.title) and not cause.is_explained
    return RecordedCause(name, title, cause.kind, cause.reason, cause.issue, guess, cause.confirmed)


def _title(name: str, reason: str) -> str:
    """A name that was made of a reason's first words breaks off in mid-sentence."""
    if reason and re.fullmatch(rf"{re.escape(name_for(reason, {}))}(-\d+)?", name):
        sentence = re.split(r"\.(?:\s|$)", reason.strip(), maxsplit=1)[0]
        return textwrap.shorten(sentence, _LONGEST_TITLE, placeholder=" …")
    return name[:1].upper() + name[1:].replace("-", " ")


def groups_among(results: Results, ids: Collection[str]) -> list[Group]:
    """Guesses for these failures alone."""
    among = [each for each in results.scenarios if each.id in ids or each.verdict == "pass"]
    return _in_mode(groups_of(among), results)


def causes_for(groups: Sequence[Group], causes: Mapping[str, Cause]) -> dict[str, Group]:
    """A name for each group's cause: a new one, or that of the same guess by an earlier update.

    Never a cause that somebody has explained: its reason would pass for that of the newcomers.
    """
    named: dict[str, Group] = {}
    for group in groups:
        words = [each for each in _words(group.title) if each not in _FILLERS][:6]
        stem = "-".join(["differs"] * group.differs + words)
        taken = {name for name, cause in causes.items() if cause != Cause(title=group.title)}
        named[_free(stem, {*taken, *named, UNEXPLAINED})] = group
    return named


def name_for(reason: str, causes: Mapping[str, Cause]) -> str:
    """For a reason that has no cause. Scenarios that share the reason share the name."""
    stem = "-".join(_words(reason)[:4]) or UNEXPLAINED
    return _free(stem, {name for name, cause in causes.items() if cause != Cause(reason=reason)})


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _free(stem: str, taken: Container[str]) -> str:
    return next(name for name in chain([stem], (f"{stem}-{n}" for n in count(2))) if name not in taken)
