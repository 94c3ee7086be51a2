"""Mutation testing of the reference engine, with the feature files as the only tests. See docs/figures.md.

cosmic-ray makes the mutants. They are run here, in a temporary copy, because the harness borrows the engine's
path parser and equality: its own runner would mutate the judge along with the engine.
"""

import ast
import difflib
import importlib
import multiprocessing
import resource
import shutil
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

import refengine
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.feature_files import read_scenarios
from conformance.verification.exploring.search import MAX_STATES

MODULES = (
    "core/loop",
    "core/tracks",
    "core/hub",
    "core/runtime",
    "core/model",
    "core/instance",
    "core/data",
    "core/roster",
)
BUILT_ON_THE_ENGINE = (
    "refengine",
    "conformance.loaded",
    "conformance.adapters.reference",
    "conformance.verification.exploring",
)
# Of the eleven replacements for each binary operator, one is kept. The rest mostly raise a TypeError.
ARITHMETIC = ("_Add_Sub", "_Sub_Add", "_Mul_Add", "_BitOr_BitAnd")
SECONDS, BYTES = 60, 2 << 30
SURVIVED, FAILED, FAILED_UNDER_SOME_SCHEDULE = 0, 10, 11
OUTCOMES = {SURVIVED: "survived", FAILED: "failed", FAILED_UNDER_SOME_SCHEDULE: "failed under some schedule"}


def by_cosmic_ray(source):
    names = [name for name in operator_names() if "BinaryOperator" not in name or name.endswith(ARITHMETIC)]
    for operator in map(get_operator, names):
        if not operator.arguments():  # The others must be told which variables to swap.
            for occurrence in count():
                if (mutated := mutate_code(source, operator(), occurrence)) is None:
                    break
                yield mutated


def by_deletion(source):
    """cosmic-ray deletes no statement, and a forgotten one is the commonest fault of an engine."""
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Expr(ast.Call()) | ast.Delete() | ast.AugAssign() | ast.Raise() | ast.Return(None):
                pass
            case ast.Assign([ast.Attribute() | ast.Subscript()]):
                pass
            case _:
                continue
        yield "".join(
            [*lines[: node.lineno - 1], " " * node.col_offset + "pass\n", *lines[node.end_lineno :]]
        )


def without_annotations(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for field in {"annotation", "returns"}.intersection(node._fields):
            setattr(node, field, None)
    return ast.dump(tree)


def mutants_of(source):
    """Each once, and none that changes only a type annotation."""
    seen = {without_annotations(source)}
    for mutated in (*by_cosmic_ray(source), *by_deletion(source)):
        try:
            code = without_annotations(mutated)
        except SyntaxError:  # cosmic-ray takes the | of a pattern for an operator.
            continue
        if code not in seen:
            seen.add(code)
            yield mutated


def run_suite(scenarios, copy):
    """In a forked child. The scenarios keep the unmutated modules that they were planned with."""
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    sys.stderr.close()
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(copy))
    for name in [name for name in sys.modules if name.startswith(BUILT_ON_THE_ENGINE)]:
        del sys.modules[name]
    adapter = importlib.import_module("conformance.adapters.reference").ReferenceAdapter()
    assert Path(sys.modules["refengine"].__file__).is_relative_to(copy)
    client = Client(lambda: InProcess(adapter))
    for scenario in scenarios:
        if (verdict := judge(scenario, client).verdict) != "pass":
            sys.exit(FAILED if verdict == "fail" else 1)
    explore = importlib.import_module("conformance.verification.exploring.scenarios").under_every_schedule
    if any(explore(each.steps, each.plan, MAX_STATES).step for each in scenarios):
        sys.exit(FAILED_UNDER_SOME_SCHEDULE)


def outcome_of(scenarios, copy):
    child = multiprocessing.get_context("fork").Process(target=run_suite, args=(scenarios, copy))
    child.start()
    child.join(SECONDS)
    outcome = "timed out" if child.is_alive() else OUTCOMES.get(child.exitcode, "crashed")
    child.kill()
    child.join()
    return outcome


def change(source, mutated):
    old, new = source.splitlines(), mutated.splitlines()
    _, start, end, first, last = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()[1]
    before, after = (" ".join(" ".join(lines).split()) for lines in (old[start:end], new[first:last]))
    return f"{start + 1}: {before}  ->  {after}"


def main(modules):
    scenarios = [scenario for scenario in read_scenarios() if scenario.plan]
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copytree(refengine.__path__[0], copy / "refengine")
        if (outcome := outcome_of(scenarios, copy)) != "survived":
            sys.exit(f"the unmutated engine {outcome}")
        for module in modules:
            file = copy / "refengine" / f"{module}.py"
            source = file.read_text()
            for mutated in mutants_of(source):
                file.write_text(mutated)
                Path(importlib.util.cache_from_source(file)).unlink(missing_ok=True)
                tally[outcome := outcome_of(scenarios, copy)] += 1
                print(f"{outcome}\t{module}.py:{change(source, mutated)}", flush=True)
            file.write_text(source)
    print(f"{tally.total()} mutants, {len(scenarios)} scenarios: {dict(tally)}")


if __name__ == "__main__":
    main(sys.argv[1:] or MODULES)
