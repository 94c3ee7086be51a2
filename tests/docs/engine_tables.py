"""The tables that compare engines, and those that explain one from its baseline."""

import re
from collections import Counter, defaultdict

from conformance.judging.baseline.entries import CONFIRMATIONS
from conformance.judging.shaking import MODES
from conformance.reports.text import markdown, markdown_table, one_line
from conformance.scenarios.scenario import PROFILES

VERDICTS = ("pass", "fail", "unsupported")


def verdicts(run):
    """By scenario. One that is known to be flaky counts as failed, also on the days when it passes."""
    return {
        each.id: "fail" if run.standing(each) == "flaky" else each.verdict for each in run.results.scenarios
    }


def by_profile(run):
    return {
        profile: [each.id for each in run.results.scenarios if each.profile == profile]
        for profile in PROFILES
    }


def assisted(run):
    return {each.id for each in run.results.scenarios if each.judgement.assists}


def summary(runs, pages):
    """`pages` maps an engine's name to the link to its page."""
    profiles = by_profile(runs[0])
    rows = []
    for run in runs:
        found = verdicts(run)
        counts = [Counter(found[name] for name in names) for names in profiles.values()]
        cells = [" / ".join(str(count[verdict]) for verdict in VERDICTS) for count in counts]
        title, page = markdown(run.results.title), pages.get(run.results.engine.name)
        helped = sum(found[name] == "pass" for name in assisted(run))
        rows.append([f"[{title}]({page})" if page else title, *cells, str(helped)])
    columns = [
        f"{len(names)} `@{profile}`: pass / {'differs' if profile == 'ruling' else 'fail'} / unsupported"
        for profile, names in profiles.items()
    ]
    return markdown_table(["Engine", *columns, "Assisted passes"], rows)


def common_ground(runs):
    """Only the scenarios that no engine left unsupported."""
    left_out = {name for run in runs for name, verdict in verdicts(run).items() if verdict == "unsupported"}
    profiles = {profile: set(names) - left_out for profile, names in by_profile(runs[0]).items()}
    rows = []
    for run in runs:
        passed = {name for name, verdict in verdicts(run).items() if verdict == "pass"}
        cells = [
            f"{len(names & passed)} ({len(names & passed - assisted(run))})" for names in profiles.values()
        ]
        rows.append([markdown(run.results.title), *cells])
    columns = [f"{len(names)} `@{profile}`: pass (unassisted)" for profile, names in profiles.items()]
    return markdown_table(["Engine", *columns], rows)


def with_code_spans(reason):
    """These baselines are our own, so their backticks are meant."""
    pieces = re.split(r"(`[^`|]*`)", one_line(reason))
    return "".join(piece if index % 2 else markdown(f".{piece}.")[1:-1] for index, piece in enumerate(pieces))


def lacks(baseline):
    by_reason = defaultdict(list)
    for capability, reason in baseline.lacks.items():
        by_reason[reason].append(f"`{capability}`")
    rows = [[", ".join(names), with_code_spans(reason)] for reason, names in by_reason.items()]
    return markdown_table(["Capability", "Why"], rows)


def causes(baseline):
    """Those of a plain run, then those that only shaking shows, then the faults confirmed outside the kit."""
    return "\n".join(filter(None, [_plain(baseline), _shaken(baseline), _confirmed(baseline)]))


def _kind_and_reason(baseline, entry):
    cause = baseline.causes.get(entry.cause)
    kind = (cause and cause.kind) or ("missing" if entry.verdict == "unsupported" else "not classified")
    return kind, (cause and cause.reason) or entry.reason or "No reason is recorded."


def _shaken(baseline):
    """A cause that a plain run shows too is not one of them, though shaking may add to its failures."""
    plain, groups = {entry.cause for entry in baseline.deviations.values()}, defaultdict(Counter)
    for mode, _, entry in baseline.entries_of_every_mode():
        if entry.cause not in plain:
            groups[_kind_and_reason(baseline, entry)][mode] += 1
    rows = [
        [with_code_spans(reason), kind, *(str(counts[mode]) for mode in MODES)]
        for (kind, reason), counts in sorted(groups.items(), key=lambda group: (-group[1].total(), group[0]))
    ]
    head = ["Cause", "Kind", *(f"Scenarios, {words}" for words in MODES.values())]
    return f"### What only shaking shows\n\n{markdown_table(head, rows)}" if rows else ""


def _confirmed(baseline):
    examples = {}
    for mode, name, entry in baseline.entries_of_every_mode():
        examples.setdefault(entry.cause, f"`{name}`" + (f", {MODES[mode]}" if mode else ""))
    faults = {name: cause for name, cause in baseline.causes.items() if cause.kind == "fault"}
    rows = [
        [with_code_spans(cause.reason), CONFIRMATIONS[cause.confirmed], examples.get(name, "")]
        for name, cause in faults.items()
        if cause.confirmed
    ]
    count = f"{len(rows)} of the {len(faults)} faults were also seen without this kit."
    table = markdown_table(["Fault", "Confirmed", "Example"], rows)
    return f"### Confirmed faults\n\n{count}\n\n{table}" if rows else ""


def _plain(baseline):
    groups = defaultdict(Counter)
    for entry in baseline.deviations.values():
        groups[_kind_and_reason(baseline, entry)][entry.verdict] += 1
    ordered = sorted(groups.items(), key=lambda group: (-group[1]["fail"], -group[1].total(), group[0]))
    rows = [
        [with_code_spans(reason), kind, str(counts["fail"]), str(counts["unsupported"])]
        for (kind, reason), counts in ordered
    ]
    return markdown_table(["Cause", "Kind", "Fail or differs", "Unsupported"], rows)
