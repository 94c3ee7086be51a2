"""Generators read their choices off a tape of bytes.

The first option of each choice is the simplest, so a tape of zeros gives the simplest case.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chooser:
    def __init__(self, tape: bytes) -> None:
        self.tape = iter(tape)

    def one_of(self, options: Sequence[T]) -> T:
        return options[next(self.tape, 0) % len(options)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.one_of([option for option, weight in weights.items() for _ in range(weight)])

    def sometimes(self, times: int, out_of: int) -> bool:
        return self.one_of(range(out_of)) >= out_of - times
