"""Taking figures and printing them. A job does some work, verifies it, and returns what it cost."""

import gc
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import isinf
from pathlib import Path
from statistics import median
from time import perf_counter

from attrs import Factory, define

from conformance.progress import progress_bar

Job = Callable[[], float]

ROUNDS = 3


class NotDone(Exception):
    """The work was not done, so its cost means nothing."""


def verify(found, expected, what: str) -> None:
    if found != expected:
        raise NotDone(f"{what}: expected {expected!r:.200}, found {found!r:.200}")


def seconds(action: Callable[[], object], collect=True) -> float:
    if collect:
        gc.collect()
    began = perf_counter()
    action()
    return perf_counter() - began


@define
class Figure:
    samples: list[float] = Factory(list)
    spent: float = 0
    failed: bool = False

    @property
    def value(self) -> float:
        return median(self.samples)

    def shown(self, form: Callable[[float], str]) -> str:
        if self.failed:
            return "FAILED"
        if isinf(self.value):
            return "does not finish"
        return form(self.value) + ("†" if len(self.samples) < 3 else "")


@define
class Bench:
    quick: bool
    folder: Path  # For generated inputs.
    failures: list[str] = Factory(list)

    def size(self, full, quick):
        return quick if self.quick else full

    def measure(self, jobs: Mapping[Hashable, Job], seconds_a_job: float = 4) -> dict[Hashable, Figure]:
        """Each round runs every job in turn, so that a busy moment does not fall on one of them alone.

        A job that has used its seconds, its setting up included, sits out the later rounds.
        """
        figures = {key: Figure() for key in jobs}
        turns = [*jobs] * self.size(ROUNDS, 1)
        with progress_bar("Measuring", len(turns)) as advance:
            for key in turns:
                figure = figures[key]
                if not figure.failed and figure.spent < seconds_a_job:
                    began = perf_counter()
                    try:
                        figure.samples.append(jobs[key]())
                    except NotDone as error:
                        figure.failed = True
                        self.failures.append(f"{key}: {error}")
                    figure.spent += perf_counter() - began
                advance()
        return figures


def number(value: float) -> str:
    """Three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def duration(value: float) -> str:
    unit, scale = ("s", 1) if value >= 1 else ("ms", 1e3) if value >= 1e-3 else ("µs", 1e6)
    return f"{number(value * scale)} {unit}"


def a_second(cost: float) -> str:
    return f"{number(1 / cost)}/s"


def ratio(over: Figure, under: Figure) -> float | None:
    return None if over.failed or under.failed or isinf(under.value) else over.value / under.value


def times(value: float | None) -> str:
    return "" if value is None else f"{number(value)}x"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
