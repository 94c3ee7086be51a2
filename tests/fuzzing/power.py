"""Which mutants the fuzzer misses in its default number of cases: `python -m tests.fuzzing.power SEED...`."""

import sys

from conformance.cli.fuzz import DEFAULT_CASES
from conformance.mutants import MUTANTS
from conformance.mutants.hunt import SEEN_ONLY_THROUGH
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.verification.fuzzing.campaign import try_case
from tests.fuzzing.generated import first_cases


def outside_mutants():
    return [mutant for mutant in MUTANTS if mutant.clause not in SEEN_ONLY_THROUGH]


def undetected(seed, mutants):
    cases = first_cases(seed, DEFAULT_CASES)
    return [mutant.name for mutant in mutants if not detects(cases, mutant)]


def detects(cases, mutant):
    client = Client(lambda: InProcess(mutant.new_adapter()))
    for case in cases:
        found = try_case(case, client, None).found
        # As in `mutants`, a crash or an engine error is not a catch.
        if found and not found.kind.endswith(("adapter-error", ":engine")):
            return True
    return False


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:]):
        missed, total = undetected(seed, outside_mutants()), len(outside_mutants())
        print(f"seed {seed}: {total - len(missed)} of {total} found; missed: {', '.join(missed)}")
