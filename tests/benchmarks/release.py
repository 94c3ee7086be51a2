"""This kit beside release 0.1.0, which is taken from the repository's history."""

import re
import shutil
import subprocess
import tarfile
from functools import partial
from io import BytesIO
from pathlib import Path

from tests.benchmarks import models
from tests.benchmarks.measuring import Bench, NotDone, duration, number, ratio, table, times
from tests.benchmarks.processes import ROOT, Kit, starts, written

COMMIT, VERSION = "1a7e142", "0.1.0"
_PATIENCE = 4  # Seconds, for a search that the release does not finish.
_ONE_SCENARIO = ("--id", "boundary-interrupts")


def section(bench: Bench) -> str:
    folder = bench.folder / "release"
    if not _unpack(folder / "checkout"):
        return f"Not measured: this copy has no history with the commit {COMMIT}."
    old, new = Kit(folder, folder / "checkout"), Kit(folder)
    old.job("--version", prints=re.escape(VERSION))()
    new.run("run", *_ONE_SCENARIO, prints=": 1 pass")  # It fills the cache.
    notes: dict[str, dict[Kit, str]] = {}
    rows = _commands(bench, notes) | _searches(bench, folder, old) | _java(bench, old)
    figures = bench.measure(
        {(label, kit): partial(job, kit) for label, job in rows.items() for kit in (old, new)},
        seconds_a_job=60,
    )

    def row(label):
        form = (lambda size: f"{number(size / 1e6)} MB") if label.endswith("memory") else duration
        cells = [figures[label, kit].shown(form) + notes.get(label, {}).get(kit, "") for kit in (old, new)]
        return [label, *cells, times(ratio(figures[label, new], figures[label, old]))]

    head = ["Work", VERSION, "Now", f"Now over {VERSION}"]
    return (
        "Whole processes, on every core that they use. Each release runs its own suite, systems, cases and\n"
        f"mutants, except on the Java engines, where both run the scenarios of {VERSION}.\n\n"
        + table(head, map(row, rows))
    )


def _unpack(folder: Path) -> bool:
    archive = shutil.which("git") and subprocess.run(
        ["git", "archive", COMMIT], cwd=ROOT, capture_output=True
    )
    if not archive or archive.returncode:
        return False
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return True


def _commands(bench: Bench, notes: dict) -> dict:
    cases = bench.size(600, 5)
    smaller = bench.size([], ["--actors", "1", "--examples", "2"])
    only = bench.size([], ["--only", "level-triggered"])

    def counted(label, arguments, prints, note, each=False, statuses=(0,)):
        """The pattern's groups go into the note. With `each`, the time is shared among the first."""

        def job(kit):
            seconds, found = kit.run(*arguments, prints=prints, statuses=statuses)
            notes.setdefault(label, {})[kit] = f" ({note.format(*found.groups('0'))})"
            return seconds / (int(found[1]) if each else 1)

        return {label: job}

    def fuzzing(label, engine):
        return counted(
            label,
            ["fuzz", "--engine", engine, "--seed", "1", "--cases", str(cases)],
            r"(?s) (\d+) cases judged, (\d+) not judged, 0 disagreements(?:.*# (\d+) cases? ended early)?",
            "{} judged, {} not, {} ended early",
            each=True,
        )

    return {
        "Start-up: `run` of one scenario": lambda kit: kit.job("run", *_ONE_SCENARIO, prints=": 1 pass")(),
        **counted("`run`, a scenario", ["run"], r" (\d+) scenarios: \1 pass", "of {}", each=True),
        **counted(
            "`check`",
            ["check", *smaller],
            r"(?s)([\d,]+) systems.*?([\d,]+) states.*\n([1-9]\d*) holds",
            "{} systems, {} states, {} invariants",
            statuses=bench.size((0,), (0, 1)),
        ),
        **fuzzing("`fuzz`, a judged case", "reference"),
        **fuzzing("The same, on `shuffled`, which needs more schedules searched", "shuffled"),
        **counted(
            "`mutants`, a mutant",
            ["mutants", *only],
            r"(\d+) mutants, (\d+) scenarios: \1 caught",
            "of {}, on {} scenarios",
            each=True,
        ),
    }


def _searches(bench: Bench, folder: Path, old: Kit) -> dict:
    full, guarded, ended = bench.size((15, 60, 40), (3, 3, 3))
    plain = written(folder / "plain.bpmn", models.branches(models.tasks(full)))
    files = {
        f"`explore`, {guarded} branches under an interrupting boundary": models.guarded_branches(guarded),
        f"`explore`, {ended} branches and then a terminate": models.branches_then_terminate(ended),
    }
    searches = {f"`explore --no-reduction`, {full} branches": (["--no-reduction", plain], None)}
    for index, (label, xml) in enumerate(files.items()):
        searches[label] = [written(folder / f"wide{index}.bpmn", xml)], _PATIENCE
    rows, peaks = {}, {}

    def time_of(label, kit):
        arguments, patience = searches[label]
        limit = patience if kit is old else None
        seconds, peaks[label, kit] = kit.weigh("explore", *arguments, prints=r"\n1 outcome in", limit=limit)
        return seconds

    for label in searches:
        rows[label] = partial(time_of, label)
        rows[f"{label}: memory"] = lambda kit, label=label: peaks.get((label, kit), float("inf"))
    return rows


def _java(bench: Bench, old: Kit) -> dict:
    features = old.folder / "scenarios"  # Without the register, which would be taken for a user's own.
    shutil.copytree(old.root / "features", features, ignore=shutil.ignore_patterns("*.toml", "*.py*"))
    rows: dict = {}
    for engine in filter(starts, bench.size(("operaton", "flowable"), ())):
        rows |= _on_engine(engine, features)
    return rows


def _on_engine(engine: str, features: Path) -> dict:
    costs = {}

    def run(kit, *options):
        # A real engine fails some scenarios; an adapter that is broken passes none.
        prints = r" (\d+) scenarios?: [1-9]"
        seconds, found = kit.run(
            "run", features, "--engine", engine, *options, prints=prints, statuses=(0, 1)
        )
        return seconds, int(found[1])

    def whole(kit):
        if kit not in costs:
            run(kit, *_ONE_SCENARIO)  # The first start builds the adapter.
        (start, _), (seconds, count) = run(kit, *_ONE_SCENARIO), run(kit)
        costs[kit] = (seconds - start) / (count - 1)
        return seconds / count

    def further(kit):
        if kit not in costs:
            raise NotDone("the whole run failed")
        return costs[kit]

    label = engine.capitalize()
    return {f"{label}, a scenario": whole, f"{label}, a scenario, without the start": further}
