"""The cases of a run. Each follows from the seed and its number alone, so any process can make it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import count
from random import Random
from typing import TypeVar

from conformance.verification.fuzzing.campaign import Tried
from conformance.verification.fuzzing.cases import Case, draw_case, invalid_case
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.invalid_models import INVALID_PROCESSES
from conformance.verification.generating.palette import Palette

_Item = TypeVar("_Item", bound=Case | Tried)

_BATCH = 10
_CHOICES = 1024  # More than any case makes.
_INVALID_EVERY = 12  # Until each invalid model has had its turn.
_MOST_DRAWS = 5  # Some models meet what is left out as soon as they start.
_MOST_REPEATS = 40


def numbered_case(palette: Palette, seed: int, number: int) -> Case:
    nth, turn = divmod(number, len(palette.in_turn))
    palette = palette.in_turn[turn]
    invalid = [step for step, names in INVALID_PROCESSES.items() if palette.has("invalid-model", *names)]
    lap, place = divmod(nth, _INVALID_EVERY)
    if lap < len(invalid) and place == _INVALID_EVERY - 1:
        return invalid_case(invalid[lap])
    random = Random(f"{seed}/{turn}/{nth}")
    for _ in range(_MOST_DRAWS):
        case = draw_case(Chooser(random.randbytes(_CHOICES)), palette)
        if any(stage.legal for stage in case.stages):
            break
    return case


def worked_ahead(pool: Executor, processes: int, make: Callable[[int], _Item]) -> Iterator[_Item]:
    """What is made of each number, in order, so that the number of processes makes no difference."""
    batches = (pool.submit(_batch, make, first) for first in count(0, _BATCH))
    pending = deque(next(batches) for _ in range(2 * processes))
    for batch in batches:
        pending.append(batch)
        yield from pending.popleft().result()


def _batch(make: Callable[[int], _Item], first: int) -> list[_Item]:
    return [make(number) for number in range(first, first + _BATCH)]


def different(cases: Iterable[_Item]) -> Iterator[_Item]:
    """It ends if nothing new comes, as it may when nearly everything is avoided."""
    seen, repeats = set[int](), 0
    for case in cases:
        if (key := hash(case.steps)) not in seen:
            seen.add(key)
            repeats = 0
            yield case
        elif (repeats := repeats + 1) == _MOST_REPEATS:
            return
