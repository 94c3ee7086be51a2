"""What `run` and `report` both do with results: write them to files, show them, and give an exit status."""

import functools
import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
from attrs import frozen

from conformance.cli import DID_NOT_HOLD, HELD, NOT_JUDGED, complain
from conformance.cli.options import with_options
from conformance.errors import InputError
from conformance.judging.baseline.entries import Baseline
from conformance.judging.baseline.file import read_baseline
from conformance.judging.baseline.update import Update, update
from conformance.judging.profiles import WHOLE_RUNS
from conformance.judging.results import Results
from conformance.judging.results_file import results_text
from conformance.outputs import ensure_outputs, ensure_writable, write_atomically
from conformance.reports import tracker
from conformance.reports.gaps import gaps_of
from conformance.reports.groups import Listing
from conformance.reports.news import show_gate, show_update
from conformance.reports.ownership import in_place, staleness
from conformance.reports.rows import Run
from conformance.reports.terminal import show_problem, show_summary, show_unsupported
from conformance.reports.text import listed, one_line

_FORMS = {
    "json": "Write the results.",
    "status": "Write the status rows, as Markdown, between the markers of a page.",
    "junit": "Write JUnit XML.",
    "badge": "Write an SVG badge.",
    "html": "Write the report page.",
}


@frozen
class Publication:
    files: Mapping[str, Path]  # By form.
    baselines: tuple[Path, ...]
    update: bool
    profile: str | None = None
    rows: str = "full"
    checked: Path | None = None  # The page whose rows are compared, and not written.
    every_failure: bool = False

    def prepare(self, inputs: Iterable[Path]) -> None:
        """Called before the work, so that none is lost."""
        ensure_outputs(self.files.values(), [*inputs, *self.baselines, *filter(None, [self.checked])])
        for form, file in self.files.items():
            in_place(form, file, "")
        if self.checked:
            in_place("status", self.checked, "")
        for path in self.baselines if self.update else ():
            ensure_writable(path)

    def baselines_for(self, engines: Sequence[str]) -> dict[str, Baseline]:
        found: dict[str, Baseline] = {}
        for path in self.baselines:
            if self.update and len(engines) == 1 and not path.exists():
                baseline = Baseline(path, engines[0], {}, {})
            else:
                baseline = read_baseline(path)
            if baseline.engine not in engines:
                others = " or ".join(each or "an adapter that never started" for each in engines)
                raise InputError(f"{path} is a baseline of {baseline.engine}, not of {others}")
            if baseline.engine in found:
                raise InputError(f"{found[baseline.engine].path} and {path} are baselines of the same engine")
            found[baseline.engine] = baseline
        return found

    def write(self, runs: Sequence[Run]) -> str:
        """One file that fails does not cost the others. Returns what is out of date in the checked page."""
        failures = []
        for form, file in self.files.items():
            try:
                write_atomically(file, in_place(form, file, _render(form, runs, file, self.rows)))
            except InputError as error:
                failures.append(str(error))
        if failures:
            raise InputError("\n".join(dict.fromkeys(failures)))
        return (
            staleness(self.checked, _render("status", runs, self.checked, self.rows)) if self.checked else ""
        )

    def conclude(
        self, runs: Sequence[Run], rerun: Sequence[str] = (), bug_report: Sequence[str] = (), notes: str = ""
    ) -> int:
        """Returns the exit status."""
        runs, updates = list(runs), {}
        try:
            for number, run in enumerate(runs):
                if self.update and run.baseline and run.results.complete and run.results.judged_any:
                    updates[number] = update(run.baseline.path, run.results)
                    runs[number] = Run(run.results, updates[number].after)
        finally:
            # Neither a baseline that was spoilt during the run nor a closed pipe may cost the results.
            stale = self.write(runs)
        if notes:
            click.echo(notes)
        statuses = [
            _show(run, updates.get(number), Listing(run.results, rerun, self.every_failure, bug_report))
            for number, run in enumerate(runs)
        ]
        show_gaps([run.results for run in runs])
        if stale:
            click.echo(stale)
            statuses.append(DID_NOT_HOLD)
        if self.update and not all(run.results.complete for run in runs):
            complain(InputError("an incomplete run does not update its baseline"))
        elif self.update and not all(run.results.judged_any for run in runs):
            complain(InputError("a run in which nothing was judged does not update its baseline"))
            return NOT_JUDGED
        return max(statuses)


def show_gaps(runs: Sequence[Results]) -> None:
    for sentence in dict.fromkeys(each for results in runs for each in gaps_of(results)):
        click.echo(one_line(sentence))


def show_without_baseline(run: Run, listing: Listing) -> None:
    results = run.results
    listing.show(run.groups)
    for result in results.scenarios:
        if result.verdict == "error":
            show_problem(result, listing.rerun)
    show_unsupported(results.scenarios)
    show_summary(results)


def _show(run: Run, updated: Update | None, listing: Listing) -> int:
    results, baseline = run.results, run.baseline
    if updated:
        show_update(updated, listing)
        errors = any(news.kind == "error" for news in updated.comparison.news)
        held = not (errors or updated.comparison.unshaken)
    elif baseline and run.comparison:
        show_gate(run.comparison, baseline, listing)
        held = run.comparison.holds
    else:
        show_without_baseline(run, listing)
        problems = [result for result in results.scenarios if result.verdict in ("fail", "error")]
        problems += results.plain_failures  # They are no finding of shaking, but they did not hold.
        held = all(result.differs and "error" not in result.runs for result in problems)
    if not results.complete:
        return NOT_JUDGED
    # A pass that turned unsupported is a regression, even if no other scenario was run.
    if (held or not (baseline or results.plain_failures)) and run.is_vacuous:
        also = ", or fails unshaken" if results.plain_failures else ""
        complain(InputError(f"nothing was judged: every scenario is unsupported or wrongly written{also}"))
        return NOT_JUDGED
    refused = [each.id for each in results.scenarios if each.is_refused_by_the_reference(results.engine)]
    if held and refused and not baseline:
        complain(InputError(f"the reference cannot run, and so has not judged: {listed(refused)}"))
        return NOT_JUDGED
    return HELD if held else DID_NOT_HOLD


def _render(form: str, runs: Sequence[Run], file: Path, rows: str) -> str:
    if form == "status" and rows != "full":
        return tracker.render(runs, rows)
    if form == "json":
        try:
            return results_text(runs[0].results, file, runs[0].groups)
        except InputError:  # The gate will say what is wrong with the baseline. The results are not lost.
            return results_text(runs[0].results, file)
    render: Callable[..., str] = importlib.import_module(f"conformance.reports.{form}").render
    return render(runs)


def publication_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `publication`."""

    @functools.wraps(command)
    def with_publication(
        baselines: tuple[Path, ...],
        update_baseline: bool,
        profile: str | None,
        rows: str | None,
        check_status: bool,
        all_failures: bool,
        **others: Any,
    ) -> None:
        if update_baseline and not baselines:
            raise click.UsageError("--update-baseline needs --baseline FILE")
        files = {form: file for form in _FORMS if (file := others.pop(form))}
        if (rows or check_status) and "status" not in files:
            raise click.UsageError(f"{'--rows' if rows else '--check-status'} needs --status FILE")
        if check_status and update_baseline:
            raise click.UsageError("--check-status changes nothing, so it cannot go with --update-baseline")
        checked = files.pop("status") if check_status else None
        publication = Publication(
            files, baselines, update_baseline, profile, rows or "full", checked, all_failures
        )
        command(publication=publication, **others)

    file: dict[str, Any] = {"type": click.Path(path_type=Path), "metavar": "FILE"}
    options = [
        click.option(
            "--profile",
            type=click.Choice(list(WHOLE_RUNS)),
            help="A whole run of the standard, or of the standard and the SRDs.",
        ),
        *(click.option(f"--{form}", help=text, **file) for form, text in _FORMS.items()),
        click.option(
            "--rows",
            type=click.Choice(["full", "clause", "family"]),
            help="For --status: in full, the default, or short, by clause or by family of elements.",
        ),
        click.option(
            "--check-status", is_flag=True, help="Do not write --status; exit with 1 if it is stale."
        ),
        click.option(
            "--baseline", "baselines", multiple=True, help="Gate on an engine's known deviations.", **file
        ),
        click.option("--update-baseline", is_flag=True, help="Record these results in the baseline."),
        click.option(
            "--all-failures", is_flag=True, help="Show every failure, not an example of each group."
        ),
    ]
    return with_options(with_publication, options)
