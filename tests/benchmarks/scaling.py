"""Each way in, on a small input and on a fresh one ten times larger."""

from datetime import timedelta
from functools import partial
from statistics import median

from conformance.mutants import MUTANTS
from refengine import Engine, State, load
from tests.benchmarks import elements as at_size
from tests.benchmarks import models
from tests.benchmarks.drivers.reference import Driver
from tests.benchmarks.measuring import Bench, duration, ratio, seconds, table, times, verify
from tests.benchmarks.processes import Scenarios, explore, explore_open, fuzz, fuzz_models, validate, written
from tests.benchmarks.workloads import Workloads

_FEW = 10
_NOTES = """\
The work grows tenfold, or not at all where only what it does not touch has grown. Rows that name a command or
a tool are whole processes, whose start-up is the same at both sizes."""


def section(bench: Bench) -> str:
    factor = bench.size(10, 1)  # A quick run only shows that each job works, and one size will do for that.
    cases = {scale: _cases(bench, scale) for scale in {1, factor}}
    figures = bench.measure({(label, scale): cases[scale][label][0] for label in cases[1] for scale in cases})
    rows = [
        [
            label,
            f"{size:,} and {cases[factor][label][1]:,} {unit}",
            figures[label, 1].shown(duration),
            figures[label, factor].shown(duration),
            times(ratio(figures[label, factor], figures[label, 1])),
            times(growth),
        ]
        for label, (_, size, unit, growth) in cases[1].items()
    ]
    return table(["Work", "Sizes", "Small", "Large", "Cost grew", "Work grew"], rows) + f"\n\n{_NOTES}"


def _cases(bench: Bench, scale: int) -> dict:
    """By label: the job, its size, the unit of that, and how much the work grows with ten times the size."""
    sizes = bench.size((200, 10_000, 100, 1000, 200, 30), (2, 20, 2, 1, 5, 1))
    scenarios, instances, watches, kilobytes, elements, cases = (size * scale for size in sizes)
    folder = bench.folder / f"scaling-{scale}"
    suite = Scenarios(folder, written(folder / "orders.feature", models.feature(scenarios)), scenarios)
    ours = Workloads(Driver, bench.size(0.1, 0.001))
    found = {}

    def add(size, unit, jobs, growth=10):
        found.update({label: (job, size, unit, growth) for label, job in jobs.items()})

    ways_in = {"`run`": suite.run(), "pytest-bdd": suite.pytest_bdd(), "behave": suite.behave()}
    ways_in |= {"`check`": suite.check(), "`export`": suite.export(), **suite.reports()}
    add(scenarios, "scenarios", ways_in)
    fewer = scenarios // 2
    add(fewer, "scenarios", _reviewing(folder, fewer))
    count = bench.size(2, 1) * scale
    for index in range(count):
        written(folder / "own" / f"{index}.bpmn", models.mixed_row(12, f"own{index}"))
    add(count, "models", {"`fuzz --model`": fuzz_models(folder / "own")})
    add(cases, "cases", {"`fuzz`": fuzz(folder, cases)})
    long = written(folder / "long.bpmn", models.row(models.tasks(elements - 2)))
    wide = written(folder / "wide.bpmn", models.branches(models.tasks(elements - 4)))
    mixed = written(folder / "mixed.bpmn", models.mixed_row(elements))
    on_models = {"`validate`": validate(mixed), "`explore`, tasks in a row": explore(long)}
    add(elements, "elements", on_models | {"`explore`, parallel tasks": explore(wide)})
    add(elements, "elements", {"`explore --open`": explore_open(mixed)})
    laps, depth = bench.size(1000, 2) * scale, bench.size(10, 1) * scale
    add(laps, "iterations", _repeating(folder, laps))
    add(depth, "deep", _calling(folder, depth))
    keyed = partial(at_size.keyed_message, instances)
    add(instances, "instances", {"The first keyed message": partial(keyed, is_first=True)})
    add(instances, "instances", {"A later keyed message": partial(keyed, is_first=False)}, growth=1)
    for kind, (catching, ignoring, wake) in _WAKINGS.items():
        few = partial(_wake, catching, ignoring, wake, _FEW, instances - _FEW)
        everyone = partial(_wake, catching, ignoring, wake, instances, 0)
        add(instances, "instances", {f"{kind} for {_FEW} of them": few}, growth=1)
        add(instances, "instances", {f"{kind} for all": everyone})
    add(watches, "watches", {"A commit that all are evaluated for": partial(ours.commits, watches)})
    add(watches, "watches", {"A commit that one depends on": partial(ours.commits, watches, True)}, growth=1)
    beside = {"A commit beside an untouched variable": lambda: ours.commits(2, False, _records(kilobytes))}
    add(kilobytes, "kB", beside, growth=1)
    return found


def _reviewing(folder, count: int) -> dict:
    """Each scenario cites a clause of its own, in the user's register."""
    folder /= "registered"
    written(folder / "clauses.toml", models.register(count))
    suite = Scenarios(folder, written(folder / "orders.feature", models.feature(count, cites=True)), count)
    only = [f"--only={each.name}" for each in MUTANTS[::10]]
    return {
        "`run`, a clause for each": suite.run("--status", "status.md"),
        "`run`, all failing and grouped": suite.failing(),
        "The same, with the page": suite.failing("--html", "page.html"),
        "`run --shake restart`": suite.run("--shake", "restart"),
        "`run --shake schedule`": suite.run("--shake", "schedule"),
        "`mutants`, one in ten of them": suite.kit(
            "mutants", *suite.paths, *only, prints=f"mutants, {count} scenarios: ", statuses=(0, 1)
        ),
    }


def _repeating(folder, count: int) -> dict:
    table = models.repeated("task", count, "parallel")
    feature = written(folder / "repeated.feature", models.completing({"main": table}))
    return {
        "Iterations in parallel": partial(at_size.iterations, count, "parallel"),
        "Iterations in sequence": partial(at_size.iterations, count, "sequence"),
        "`run`, iterations in parallel": Scenarios(folder, feature, 1).run(),
        "`explore`, iterations in parallel": explore(
            written(folder / "repeated.bpmn", models.from_table("main", table))
        ),
    }


def _calling(folder, depth: int) -> dict:
    step = f'When "work" is completed in "level{depth - 1}#1"'
    feature = written(folder / "calls.feature", models.completing(models.nested_calls(depth), step))
    suite = Scenarios(folder, feature, 1)
    return {
        "Calls": partial(at_size.calls, depth),
        "`run`, calls": suite.run(),
        "`check`, calls": suite.check(),
    }


def _records(kilobytes: int) -> dict:
    """Each record is 100 bytes of JSON."""
    return {"untouched": [{"number": f"{index:09}", "text": "x" * 63} for index in range(kilobytes * 10)]}


def _send_messages(engine, instances):
    for instance in instances:
        engine.message(instance, "letter")


# What the catchers wait for, what the others wait for, and how the catchers are woken.
_WAKINGS = {
    "A signal": (models.SIGNAL, models.OTHER_SIGNAL, lambda engine, _: engine.signal("go")),
    "Timers": (
        models.timer("PT1H"),
        models.timer("P300D"),
        lambda engine, _: engine.advance(timedelta(hours=1)),
    ),
    "Messages": (models.MESSAGE, models.MESSAGE, _send_messages),
}


def _wake(catching, ignoring, wake, catchers, others) -> float:
    engine = Engine()
    engine.deploy(load(models.waiting_for(catching, "catcher")))
    engine.deploy(load(models.waiting_for(ignoring, "bystander")))
    bystanders = [engine.start("bystander") for _ in range(others)]

    def once():
        instances = [engine.start("catcher") for _ in range(catchers)]
        cost = seconds(lambda: wake(engine, instances), collect=not others)
        verify({instance.state for instance in instances}, {State.COMPLETED}, "the catchers")
        return cost

    cost = median(once() for _ in range(21 if others else 1))  # Waking a few is too brief to time once.
    verify(all(instance.waiting == ["wait"] for instance in bystanders), True, "the others still wait")
    return cost
