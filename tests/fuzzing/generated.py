"""The fuzzer's cases, for tests."""

from functools import cache
from itertools import count, islice

from conformance.protocol.capabilities import CAPABILITIES
from conformance.verification.fuzzing.cases import draw_case
from conformance.verification.fuzzing.supply import different, numbered_case
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.strategies import choosers

_shared = cache(numbered_case)  # Making a case costs more than judging it.


def first_cases(seed, number, profile="srd"):
    """Those that `fuzz --seed` tries on an engine with every capability."""
    palette = Palette.of(frozenset(CAPABILITIES), profile, ())
    return list(islice(different(_shared(palette, seed, each) for each in count()), number))


def cases(palette):
    return choosers(256).map(lambda choose: draw_case(choose, palette))
