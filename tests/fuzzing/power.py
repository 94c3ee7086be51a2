"""Which mutants the fuzzer misses in its default number of cases: `python -m tests.fuzzing.power SEED...`."""

import sys
from contextlib import suppress
from functools import cache
from itertools import count, islice

from conformance.cli.fuzz import DEFAULT_CASES
from conformance.mutants import MUTANTS
from conformance.mutants.hunt import SEEN_ONLY_THROUGH
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.verification.fuzzing.comparison import NotJudged, compare
from conformance.verification.fuzzing.supply import batch_of, different
from conformance.verification.generating.palette import Palette


def outside_mutants():
    return [mutant for mutant in MUTANTS if mutant.clause not in SEEN_ONLY_THROUGH]


shared_batch = cache(batch_of)  # Making a case costs more than judging it.


def first_cases(seed, number, profile="srd", batch_of=shared_batch):
    """Those that `fuzz --seed` tries on an engine with every capability."""
    palette = Palette.of(frozenset(CAPABILITIES), profile, ())
    return list(islice(different(batch_of(palette, seed, batch) for batch in count()), number))


def undetected(seed, mutants):
    cases = first_cases(seed, DEFAULT_CASES)
    return [mutant.name for mutant in mutants if not detects(cases, mutant)]


def detects(cases, mutant):
    client = Client(lambda: InProcess(mutant.new_adapter()))
    for case in cases:
        with suppress(NotJudged):
            # As in `mutants`, a crash or an engine error is not a catch.
            if (found := compare(case, client)) and not found.kind.endswith(("adapter-error", ":engine")):
                return True
    return False


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:]):
        missed, total = undetected(seed, outside_mutants()), len(outside_mutants())
        print(f"seed {seed}: {total - len(missed)} of {total} found; missed: {', '.join(missed)}")
