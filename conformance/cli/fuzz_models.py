"""`fuzz --model`: each of a user's models in turn, and what became of them all."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from attrs import frozen

from conformance.cli import DID_NOT_HOLD, HELD, INTERRUPTED, NOT_JUDGED, complain
from conformance.cli.findings import Fuzzing, why_not_judged
from conformance.errors import InputError
from conformance.judging.runner import share_out
from conformance.judging.watchdog import Watchdog
from conformance.outputs import write_atomically
from conformance.progress import progress_bar
from conformance.protocol import Json
from conformance.reports.text import one_line
from conformance.scenarios.ids import slug
from conformance.verification.model_fuzzing.campaign import Effort, Verdict, judge_model
from conformance.verification.model_fuzzing.library import Library

_CASES_IN_ALL = 600
_FEWEST_CASES = 6
_MOST_CASES = 100


@frozen
class Report:
    verdict: Verdict
    scenarios: list[str]  # One for each finding.


def cases_for_each(models: int) -> int:
    return min(max(_CASES_IN_ALL // models, _FEWEST_CASES), _MOST_CASES)


def fuzz_models(
    fuzzing: Fuzzing, files: Sequence[Path], jobs: int, json_file: Path | None, verbose: bool
) -> int:
    done: dict[Path, Report] = {}
    stopped = None

    def judged(file: Path, watchdog: Watchdog) -> Report:
        verdict = judge_model(file, library, effort, watchdog)
        scenarios = [
            fuzzing.scenario(
                each,
                f"fuzz-{names[file]}-{slug(each.kind)}",
                one_line(f"{each.kind} in {file.name}"),
                watchdog.client,
            )
            for each in verdict.findings
        ]
        return Report(verdict, scenarios)

    def record(report: Report) -> None:
        done[report.verdict.path] = report
        advance()

    with ExitStack() as stack:
        clients = [stack.enter_context(each) for each in fuzzing.choice.clients(min(jobs, len(files)))]
        library, names, hello = Library.of(files), _names(files), clients[0].hello
        folder = fuzzing.output.absolute().parent if fuzzing.output else None
        palette = fuzzing.palette_for(hello)
        effort = Effort(
            fuzzing.cases, fuzzing.seed, palette, fuzzing.shake, fuzzing.shrink, fuzzing.known, folder
        )
        try:
            with progress_bar("Models", len(files)) as advance:
                share_out(files, clients, judged, record)
        except KeyboardInterrupt:
            stopped = INTERRUPTED
        except InputError as error:  # The adapter no longer starts, or was given up on.
            complain(error)
            stopped = NOT_JUDGED
    reports = [done[file] for file in files if file in done]
    verdicts = [report.verdict for report in reports]
    if json_file and reports:
        about = {"format": 1, "engine": hello.name, "version": hello.version, "seed": fuzzing.seed}
        document = about | {"complete": not stopped, "models": list(map(_as_json, reports))}
        write_atomically(json_file, json.dumps(document, indent=1) + "\n")
    is_detailed = verbose or len(files) == 1
    if not (stopped or any(each.judged for each in verdicts)):
        raise InputError("\n".join(["nothing was judged:", *_why_left(verdicts, is_detailed)]))
    summary = [
        f"{fuzzing.name_of(hello)}: {_totals(verdicts)}{'; interrupted' if stopped else ''}",
        *_why_left(verdicts, is_detailed),
        *why_not_judged(sum((each.unjudged for each in verdicts), Counter())),
        *(why_not_judged(verdicts[0].left_out, "steps left out") if len(verdicts) == len(files) == 1 else ()),
        *(f"{count} of the kind {kind}" for kind, count in _counts(verdicts).most_common()),
    ]
    fuzzing.publish([scenario for report in reports for scenario in report.scenarios], summary)
    deviates = any(not finding.rulings for each in verdicts for finding in each.findings)
    return stopped or (DID_NOT_HOLD if deviates else HELD)


def _names(files: Sequence[Path]) -> dict[Path, str]:
    """For the ids of scenarios. Files in different folders may have one name."""
    seen, names = Counter[str](), {}
    for file in files:
        name = slug(file.stem)
        seen[name] += 1
        names[file] = name if seen[name] == 1 else f"{name}.{seen[name]}"
    return names


def _counts(verdicts: Sequence[Verdict]) -> Counter[str]:
    return sum((each.counts for each in verdicts), Counter())


def _totals(verdicts: Sequence[Verdict]) -> str:
    judged = [each for each in verdicts if each.judged]
    return (
        f"{sum(each.judged for each in judged)} cases judged on {len(judged)} of {len(verdicts)} models, "
        f"{_counts(judged).total()} disagreements on {sum(bool(each.counts) for each in judged)} of them, "
        f"{sum(len(each.findings) for each in judged)} new findings"
    )


def _why_left(verdicts: Sequence[Verdict], is_detailed: bool) -> Iterator[str]:
    left = [(each.path, each.left) for each in verdicts if each.left]
    for reason, count in Counter(why.reason for _, why in left).most_common():
        yield f"{count} left: {reason}"
        for path, why in left if is_detailed else ():
            if why.reason == reason:
                yield from (
                    one_line(f"  {path}: {line}"[:400]).rstrip(": ") for line in why.detail.split("\n")
                )
    if left and not is_detailed:
        yield "--verbose names each of those, with its cause"


def _as_json(report: Report) -> Json:
    verdict = report.verdict
    return {
        "file": str(verdict.path),
        "left": {"reason": verdict.left.reason, "detail": verdict.left.detail} if verdict.left else None,
        "cases": verdict.judged,
        "cases_not_judged": verdict.unjudged,
        "steps_left_out": verdict.left_out,
        "disagreements": verdict.counts,
        "findings": [
            {"kind": finding.kind, "rulings": finding.rulings, "scenario": scenario}
            for finding, scenario in zip(verdict.findings, report.scenarios, strict=True)
        ],
    }
