"""The command line and the bindings, as whole processes."""

import shlex

from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import read_scenarios
from tests.benchmarks import models
from tests.benchmarks.measuring import Bench, duration, ratio, table, times
from tests.benchmarks.processes import KIT, Scenarios, starts, validate, written

_SMALL_SUITE = SUITE / "conditional" / "edge-rule.feature"
_REAL_ENGINES = ("spiff", "bpmn-engine", "operaton", "flowable")

FIRST, RUN, EMPTY = (
    "`run`, with an empty cache",
    "`run`",
    "pytest-bdd alone, as many empty six-step scenarios",
)
CHILD, JOBS = "`run --adapter 'bpmn-conformance serve'`", "`run --jobs 2`"


def section(bench: Bench) -> str:
    folder, features = bench.folder / "commands", bench.size(SUITE, _SMALL_SUITE)
    count = len(read_scenarios([features]))
    suite = Scenarios(folder, features, count)
    elements = bench.size(200, 20)
    suite.run()()  # It fills the cache.
    jobs = {
        "`--help`": suite.kit("--help", prints="Commands:"),
        FIRST: suite.first_run(),
        RUN: suite.run(),
        EMPTY: suite.empty_pytest_bdd(),
        CHILD: suite.run("--adapter", shlex.join([*KIT, "serve"])),
        JOBS: suite.run("--jobs", "2"),
        "The suite under pytest-bdd": suite.pytest_bdd(),
        "The suite under behave": suite.behave(),
        f"`validate`, {elements} elements": validate(
            written(folder / "row.bpmn", models.mixed_row(elements))
        ),
        "`check --suite`": suite.check(),
        **suite.reports(),
        "`export`": suite.export(),
    }
    missing = []
    for engine in bench.size(_REAL_ENGINES, _REAL_ENGINES[:1]):
        label = f"`run --engine {engine}`"
        if starts(engine):
            # A real engine fails some scenarios; an adapter that is broken passes none.
            prints = f" {count} scenarios: [1-9]"
            jobs[label] = suite.kit("run", *suite.paths, "--engine", engine, prints=prints, statuses=(0, 1))
        else:
            missing.append([label, "could not be started", ""])
    figures = bench.measure(jobs, seconds_a_job=8)

    remarks = {}
    for label, other in (FIRST, EMPTY), (RUN, EMPTY), (CHILD, RUN), (JOBS, RUN):
        if share := ratio(figures[label], figures[other]):
            remarks[label] = f"{times(share)} the time of {other.partition(',')[0]}"
    for label, figure in figures.items():
        if "--engine" in label and not figure.failed:
            remarks[label] = f"{duration(figure.value / count)} a scenario"
    rows = [[label, figure.shown(duration), remarks.get(label, "")] for label, figure in figures.items()]
    return (
        f"Whole processes, on {count:,} shipped scenarios. Building an adapter is not counted.\n\n"
        + table(["Command", "Time", "That is"], rows + missing)
    )
