"""Weighted choices on top of Hypothesis. The first option is the simplest, and shrinking moves towards it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from hypothesis import strategies as st

T = TypeVar("T")


@cache
def _index(count: int) -> st.SearchStrategy[int]:
    return st.integers(0, count - 1)


class Chooser:
    def __init__(self, draw: Callable[[st.SearchStrategy[int]], Any]) -> None:
        self.draw = draw

    def one_of(self, options: Sequence[T]) -> T:
        return options[self.draw(_index(len(options))) if len(options) > 1 else 0]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.one_of([option for option, weight in weights.items() for _ in range(weight)])

    def sometimes(self, times: int, out_of: int) -> bool:
        return self.weighted({False: out_of - times, True: times})
