"""A run against its baseline, for a terminal: what is new, and not what is known."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import click
from attrs import evolve, frozen

from conformance.judging.baseline.causes import groups_among, groups_under
from conformance.judging.baseline.entries import Baseline
from conformance.judging.baseline.gate import Comparison, News
from conformance.judging.baseline.update import Update
from conformance.judging.grouping.likeness import words_of
from conformance.reports.groups import FEW, Listing, show_known
from conformance.reports.terminal import coloured, show_problem, show_totals, show_unsupported
from conformance.reports.text import counted, listed, one_line


@frozen
class _Change:
    heading: str
    meaning: str  # For its colour.
    text: str
    id: str = ""
    topic: str = ""  # What it has in common with others, if one line may stand for them all.


def change(news: News) -> str:
    """Such as "pass -> fail"."""
    result, known = news.result, news.known
    if known and news.kind == "moved":
        return f"{' or '.join(known.at)} -> {' or '.join(result.places)}"
    if news.kind == "new":
        return result.standing
    return f"{known.standing if known else 'pass'} -> {'error' if news.kind == 'error' else result.standing}"


def label(news: News) -> str:
    return f"{news.kind.upper()} ({change(news)})"


def show_gate(comparison: Comparison, baseline: Baseline, listing: Listing) -> None:
    results, changes, declined, failures = listing.results, [], [], {}
    for news in comparison.news:
        result = news.result
        if news.harmless:
            why = result.judgement.message or "another run ended as recorded, and the engine is flaky"
            changes.append(_Change(label(news), "unsupported", f"{result.id}: {why}", result.id, f"({why})"))
        elif news.kind == "unexpected pass":
            text = f"{result.id}: {result.name}"
            changes.append(
                _Change(label(news), "pass", text, result.id, _under(result.id, comparison.entries.baseline))
            )
        elif result.verdict == "fail" and news.kind != "error":
            failures[result.id] = one_line(label(news))
        elif result.verdict == "unsupported" and news.kind != "error":
            declined.append(news)
        else:
            show_problem(result, listing.rerun, one_line(label(news)))
    _show_declined(declined, listing)
    evolve(listing, labels=failures).show(groups_among(results, failures))
    known = tuple(each for each in results.scenarios if each.id in comparison.known or each.verdict != "fail")
    show_known(groups_under(evolve(results, scenarios=known), baseline))
    _show_changes(changes, listing.every_failure)
    _show_unshaken(comparison)
    for name in comparison.entries.gone:
        _line("GONE", "fail", f"{name}: the baseline lists it, but the scenario no longer exists")
    # These have no entry of their own, so nobody may have seen them yet.
    entries = comparison.entries.baseline.deviations
    show_unsupported(
        each for each in results.scenarios if each.id in comparison.known and each.id not in entries
    )
    _show_notes(comparison.entries.baseline, comparison.entries.strays)
    show_totals(results)
    counts = Counter[str](news.kind for news in comparison.news if not news.harmless)
    if counts := counts + Counter(gone=len(comparison.entries.gone)):
        found = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        recordable = results.complete and results.judged_any and set(counts) != {"error"}
        hint = "; if that is intended, add --update-baseline" if recordable else ""
        click.echo(one_line(f"The results differ from {baseline.path}: {found}{hint}"))
    elif comparison.unshaken:
        click.echo(one_line(f"The results differ from {baseline.path} before any shaking"))
    elif results.complete:
        count = sum(each.id in comparison.known and each.verdict != "pass" for each in results.scenarios)
        click.echo(one_line(f"The results match {baseline.path}; known deviations: {count}"))


def _show_unshaken(comparison: Comparison) -> None:
    if names := [each.id for each in comparison.unshaken]:
        why = "the baseline expects a pass, but they do not pass unshaken; a run without --shake says why"
        _line("NOT SHAKEN", "fail", f"{listed(names)}: {why}, and can record them")


def _show_declined(declined: Sequence[News], listing: Listing) -> None:
    """Among many, one example stands for those that are unsupported for the same reason."""
    folding = len(declined) > FEW and not listing.every_failure
    alike = defaultdict(list)
    for number, news in enumerate(declined):
        reason = frozenset(words_of(news.result.judgement.message))
        alike[(label(news), reason) if folding else number].append(news)
    for first, *others in alike.values():
        more = {"alike": listed([each.result.id for each in others])}
        show_problem(first.result, listing.rerun, one_line(label(first)), more)


def show_update(update: Update, listing: Listing) -> None:
    before, after, entries = update.before, update.after, update.comparison.entries
    changes = [
        *(
            _Change("ADDED", "unsupported", f"lacks {name}")
            for name in after.lacks
            if name not in before.lacks
        ),
        *(
            _Change("REMOVED", "pass", f"lacks {name}{_its_reason(reason)}")
            for name, reason in before.lacks.items()
            if name not in after.lacks
        ),
        *(_Change("RENAMED", "", f"{old} -> {new}") for new, old in update.former_ids.items()),
    ]
    for news in update.comparison.news:
        name, text = news.result.id, f"{news.result.id} ({change(news)})"
        was_listed = name in entries.baseline.deviations
        if news.kind == "error":
            show_problem(news.result, listing.rerun, "ERROR (not recorded)")
        elif news.known and was_listed and name not in after.deviations:
            reason = _its_reason(news.known.own_reason)  # It is printed, as the file no longer has it.
            topic = "" if reason else _under(name, entries.baseline)
            changes.append(_Change("REMOVED", "pass", text + reason, name, topic))
        elif was_listed:
            old, new = _under(name, entries.baseline), _under(name, after)
            advice = "check that its reason still holds" if old == new else f"it was {old}, and is now {new}"
            changes.append(_Change("CHANGED", news.result.verdict, f"{text}: {advice}"))
        elif name in after.deviations and name not in update.former_ids:
            changes.append(_Change("ADDED", news.result.verdict, text, name, _under(name, after)))
    followed = set(update.former_ids.values())
    gone = [name for name in entries.gone if name not in followed]
    changes += [_Change("REMOVED", "pass", f"{name} (the scenario no longer exists)") for name in gone]
    _show_changes(changes, listing.every_failure)
    _show_unshaken(update.comparison)
    show_known(groups_under(listing.results, after))
    show_unsupported(news.result for news in update.comparison.news)
    if before.format != after.format:
        _line("Note:", "", f"{after.path} is now in format {after.format}")
    _show_notes(after, [name for name in entries.strays if name not in followed])
    show_totals(listing.results)
    click.echo(one_line(f"Entries changed in {after.path}: {len(changes)}"))


def _under(name: str, baseline: Baseline) -> str:
    entry = baseline.deviations.get(name)
    return f"under [causes.{entry.cause}]" if entry and entry.cause else "with no cause"


def _show_changes(changes: Sequence[_Change], every: bool) -> None:
    """Among many, those of one topic share a line."""
    folding = len(changes) > FEW and not every
    alike = defaultdict(list)
    for number, each in enumerate(changes):
        alike[(each.heading, each.topic) if folding and each.topic else number].append(each)
    for first, *others in alike.values():
        ids = [each.id for each in (first, *others)]
        _line(
            first.heading,
            first.meaning,
            f"{len(ids)} {first.topic}: {listed(ids)}" if others else first.text,
        )


def _its_reason(reason: str) -> str:
    return f"; its reason was: {reason}" if reason else ""


def _show_notes(baseline: Baseline, strays: Collection[str]) -> None:
    entries = baseline.deviations.values()
    if strays:
        _line("Note:", "", f"in the baseline, but not in the files given: {', '.join(strays)}")
    if blank := len(baseline.deviations) - len(baseline.reasons):
        causes = len({entry.cause for entry in entries if not entry.reason})
        _line("Note:", "", f"entries with no reason yet: {blank}, under {counted(causes, 'cause')}")
    if anywhere := sum(entry.standing == "fail" and not entry.at for entry in entries):
        _line("Note:", "", f"failures that match at any step, until --update-baseline records it: {anywhere}")
    if unused := sorted(baseline.causes.keys() - baseline.causes_in_use):
        _line("Note:", "", f"causes that no entry has: {', '.join(unused)}")


def _line(heading: str, meaning: str, text: str) -> None:
    click.echo(f"{coloured(one_line(heading), meaning)} {one_line(text)}")
