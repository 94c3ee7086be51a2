"""The reference engine beside its peers, each through its own API."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from attrs import frozen

from conformance.errors import InputError
from tests.benchmarks.drivers import reference
from tests.benchmarks.drivers.bpmn_engine import NodeWorkloads
from tests.benchmarks.measuring import Bench, a_second, duration, number, ratio, table, times
from tests.benchmarks.workloads import Workloads

OURS, SPIFF = "refengine", "SpiffWorkflow"

_NOTES = """\
In brackets: the peer's cost over ours, so above 1x we lead. gobpm is not measured, as the kit has no adapter
for it. The peers have no dependency lists, so one figure serves both rows of commits. SpiffWorkflow and
bpmn-engine leave it to the host to have conditions evaluated and to carry a signal to each instance, and that
is in their time. Memory is what `tracemalloc` sees, or for bpmn-engine the growth of the V8 heap."""


@frozen
class Work:
    label: str
    workload: str
    size: int
    form: Callable[[float], str]
    dependencies: bool = False

    def key(self, engine: str):
        return engine, self.workload, self.dependencies and engine == OURS


def contestants(bench: Bench) -> dict:
    """Each engine's workloads, or None if it is not installed."""
    span = bench.size(0.2, 0.005)

    def in_python(package, driver):
        if find_spec(package):
            return Workloads(import_module(f"{__package__}.drivers.{driver}").Driver, span)
        return None

    try:
        in_node = NodeWorkloads(span)
    except InputError:
        in_node = None
    return {
        OURS: Workloads(reference.Driver, span),
        SPIFF: in_python("SpiffWorkflow", "spiff"),
        "camunda-python": in_python("camunda", "camunda"),
        "bpmn-engine": in_node,
    }


def section(bench: Bench) -> str:
    watches, waiting, elements = bench.size((100, 1000, 200), (5, 10, 20))
    works = [
        Work("Instances of ten tasks in a row", "instances", 10, a_second),
        Work(f"Commits, {watches} armed conditions", "commits", watches, a_second),
        Work("The same, with dependencies", "commits", watches, a_second, dependencies=True),
        Work(f"One signal ends {waiting:,} instances", "signal", waiting, duration),
        Work(f"Loading {elements} elements and their flows", "loading", elements, duration),
        Work("Memory of a waiting instance", "memory", waiting // 5, lambda n: f"{number(n / 1024)} KiB"),
    ]
    engines = contestants(bench)
    jobs = {}
    for work in works:
        for name, engine in engines.items():
            if engine and (engine.has_conditions or work.workload != "commits"):
                options = {"dependencies": work.dependencies} if name == OURS and work.dependencies else {}
                jobs[work.key(name)] = partial(getattr(engine, work.workload), work.size, **options)
    figures = bench.measure(jobs)

    def row(work):
        ours = figures[work.key(OURS)]
        cells = [ours.shown(work.form)]
        for name in list(engines)[1:]:
            if not (figure := figures.get(work.key(name))):
                cells.append("no conditional events" if engines[name] else "not installed")
                continue
            lead = ratio(figure, ours)
            cells.append(figure.shown(work.form) + (f" ({times(lead)})" if lead else ""))
        return [work.label, *cells]

    return f"{table(['Work', *engines], map(row, works))}\n\n{_NOTES}"
