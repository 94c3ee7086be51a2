"""One scenario's result on one engine."""

import shlex
from collections.abc import Iterator

from conformance.judging.results import ScenarioResult
from conformance.judging.statuses import tally
from conformance.protocol import Json
from conformance.reports.gaps import as_a_choice
from conformance.reports.html.models import Models
from conformance.reports.html.words import WRONG, verdict_of
from conformance.reports.instances import assignments, named
from conformance.reports.rows import Run


def outcome(run: Run, result: ScenarioResult, models: Models) -> Json:
    """What is empty is left out."""
    judgement, known, verdict = result.judgement, run.known(result), verdict_of(run, result)
    reason = known.reason if known else ""
    counts_as_failed = result.verdict == "fail" and result.id in run.results.by_id
    fields = {
        "verdict": verdict,
        "wrong": verdict in WRONG,
        "stopped": result.verdict != "pass",
        "message": judgement.message,
        "expected": judgement.expected,
        "observed": judgement.observed,
        "shaken": result.disturbance,
        "leansOn": list(map(as_a_choice, result.leans_on)),
        "log": judgement.log,
        "assists": judgement.assists,
        "reason": reason,
        "unexplained": "" if reason or not counts_as_failed else _why_no_reason(run),
        "runs": _runs(run, result),
        "instances": list(_instances(result, models)),
        "sent": models.sent(result, run.results.engine),
        "rerun": shlex.join(run.results.command_for(result)),
        "bugReport": result.verdict == "fail" and shlex.join(run.results.command_for(result, "bug-report")),
    }
    step = {} if judgement.step is None else {"step": judgement.step}
    return step | {name: value for name, value in fields.items() if value}


def _why_no_reason(run: Run) -> str:
    return "The baseline has none." if run.baseline else "None: the page was written without `--baseline`."


def _runs(run: Run, result: ScenarioResult) -> str:
    counts = {"differs" if result.differs and name == "fail" else name: n for name, n in result.runs.items()}
    if len(counts) > 1:
        return tally(counts)
    return f"{tally(counts)}; flaky by the baseline" if run.standing(result) == "flaky" else ""


def _instances(result: ScenarioResult, models: Models) -> Iterator[Json]:
    """Under the names that steps call them by. One that the failing step names is `blamed`."""
    step = "" if result.judgement.step is None else result.steps[result.judgement.step].text
    for label, instance in named(result.judgement.instances):
        fields = ("process", "state", "completed", "waiting", "at_joins", "failure")
        yield {name: instance[name] for name in fields if name in instance} | {
            "label": label,
            "blamed": f'"{label}"' in step,
            "variables": ", ".join(assignments(instance["variables"])),  # A script would round numbers.
            **models.marks(result, instance),
        }
