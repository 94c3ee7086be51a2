"""Engines made of several mutants, with the cause of each failure."""

from random import Random

from conformance.judging.results import Results
from conformance.judging.runner import judge_repeatedly
from conformance.mutants import MUTANTS
from conformance.mutants.mutant import MutantAdapter
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from refengine import Engine

SLOTS = [name for name in vars(Engine) if name.endswith("_type")]
TOGETHER = "only together"


def _derived(kinds, **attributes):
    """A class comes before those that it derives from, as Python requires."""
    bases = sorted(dict.fromkeys(kinds), key=lambda kind: -len(kind.__mro__))
    return type("Combined", tuple(bases), attributes)


def adapter_of(mutants):
    """Where two replace the same method, one may hide the other."""
    adapters = [each.part for each in mutants if issubclass(each.part, MutantAdapter)]
    engines = [each.engine_type for each in mutants if each.part not in adapters]
    slots = {}
    for slot in SLOTS:
        if wrong := [
            getattr(each, slot) for each in engines if getattr(each, slot) is not getattr(Engine, slot)
        ]:
            slots[slot] = _derived(wrong)
    name = "+".join(each.name for each in mutants)
    return _derived([*adapters, MutantAdapter])(name, _derived([*engines, Engine], **slots))


def results_of(mutants, scenarios):
    with Client(lambda: InProcess(adapter_of(mutants))) as client:
        judged = tuple(judge_repeatedly(each, client, 1) for each in scenarios)
        return Results(client.hello, judged, {each.id: each.clauses for each in scenarios})


def causes_of(results, mutants, scenarios):
    """The mutant that, alone, fails the scenario in the same way, or else at the earliest step."""
    failures = {each.id: each.judgement for each in results.scenarios if each.verdict == "fail"}
    candidates = {name: [] for name in failures}
    for mutant in mutants:
        for alone in results_of([mutant], [each for each in scenarios if each.id in failures]).scenarios:
            if alone.verdict == "fail":
                seen, together = alone.judgement, failures[alone.id]
                otherwise = (seen.step, seen.observed) != (together.step, together.observed)
                candidates[alone.id].append((otherwise, seen.step, mutant.name))
    return {name: min(found)[-1] if found else TOGETHER for name, found in candidates.items()}


def random_engine(seed, scenarios):
    """Its results and their causes. A draw in which a mutant causes no failure is drawn again."""
    random = Random(seed)
    count = random.choice((3, 4))
    while True:
        mutants = random.sample(MUTANTS, count)
        results = results_of(mutants, scenarios)
        causes = causes_of(results, mutants, scenarios)
        if set(causes.values()) >= {each.name for each in mutants}:
            return results, causes
