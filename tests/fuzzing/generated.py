"""The fuzzer's cases, for tests."""

from functools import cache
from itertools import count, islice
from random import Random

from hypothesis import strategies as st

from conformance.protocol.capabilities import CAPABILITIES
from conformance.scenarios.model_table import ModelTable
from conformance.verification.fuzzing.cases import draw_case
from conformance.verification.fuzzing.supply import different, numbered_case
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.steps import given_process

_shared = cache(numbered_case)  # Making a case costs more than judging it.


def first_cases(seed, number, profile="srd"):
    """Those that `fuzz --seed` tries on an engine with every capability."""
    palette = Palette.of(frozenset(CAPABILITIES), profile, ())
    return list(islice(different(_shared(palette, seed, each) for each in count()), number))


def choosers(choices):
    return st.binary(min_size=choices, max_size=choices).map(Chooser)


def cases(palette):
    return choosers(256).map(lambda choose: draw_case(choose, palette))


def process_of(rows):
    cells = [[cell.strip() for cell in row.split("|")] for row in rows.strip().split("\n")]
    return given_process(ModelTable.parse("main", cells))


@cache
def calling_cases(number, palette):
    tapes = (Random(seed).randbytes(256) for seed in count())
    calling = (
        each for each in tapes if any(row.callee for row in draw_processes(Chooser(each), palette)[0].rows)
    )
    return [draw_case(Chooser(tape), palette) for tape in islice(calling, number)]
