"""How alike two failures are: the dot product of their vectors. At 1 they probably have one cause."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from conformance.judging.grouping.clustering import CAUTION, Vector, clusters_of
from conformance.judging.grouping.evidence import Failure, Passes
from conformance.judging.grouping.graph import processes_of
from conformance.judging.grouping.rules import rules_for
from conformance.judging.grouping.symptom import Manner
from conformance.judging.grouping.traits import Trait

_Item = TypeVar("_Item")

# What full agreement in each aspect adds. `python -m tests.grouping fit` fits them.
WEIGHTS = {
    "said": 2.35,  # Nothing else counts for a failure that comes with words.
    "manner": 0.6,
    "role": 0.3,
    "blamed": 0.15,
    "request": 0.55,
    "model": 1.0,
    "rule": 0.8,
    "clauses": 0.2,
}
_TOO_FEW = (Manner.SILENT, Manner.SPENT, Manner.LOSES, Manner.HOLDS, Manner.SKIPS, Manner.CANCELS)
_NEGLIGIBLE = 0.1
_FEWEST_WORDS = 4
_FILLERS = {"the", "and", "that", "its", "for"}
QUOTED = re.compile(r"\"[^\"]*\"|(?<!\w)'[^']*'")


def alike(
    aspects: Mapping[_Item, Mapping[str, Vector]],
    given: Iterable[Sequence[_Item]],
    weights: Mapping[str, float] = WEIGHTS,
    caution: float = CAUTION,
) -> list[list[_Item]]:
    """The clusters. Shared words need no caution: one fault's stack traces differ with the way to it."""
    vectors = {item: _weighted(each, weights) for item, each in aspects.items()}
    worded = {item: vectors.pop(item) for item, each in aspects.items() if "said" in each}
    return clusters_of(worded, caution=0) + clusters_of(vectors, given, caution)


def aspects_of(failures: Sequence[Failure], passes: Passes) -> dict[Failure, dict[str, Vector]]:
    rules = rules_for(failures, passes)
    counts = Counter(trait for each in failures for trait in each.model)
    suspicion = {trait: (count / (count + passes.count(trait) + 1)) ** 2 for trait, count in counts.items()}
    return {each: _aspects(each, rules.get(each), suspicion) for each in failures}


def _aspects(failure: Failure, rule: int | None, suspicion: Mapping[Trait, float]) -> dict[str, Vector]:
    result, symptom = failure.result, failure.symptom
    if symptom.manner is Manner.ACCEPTS:
        # Each reason is a check of its own. But an engine that lacks one that no clause demands lacks many.
        reason = [] if result.differs else sorted(words_of(symptom.said))
        return {"said": _evenly([" ".join([symptom.manner.name, *reason])])}
    if said := _gist(failure):
        return {"said": _evenly(said)}
    way = "too few" if symptom.manner in _TOO_FEW else "too many"
    return {
        "manner": _evenly([symptom.manner.name + symptom.check]),
        "role": _evenly(f"{way} {node.role}" for node in symptom.blamed),
        "blamed": {f"{way} {trait}": suspicion[trait] for trait in failure.blamed & failure.model},
        "request": _evenly([symptom.request]),
        "model": _strongest({str(trait): suspicion[trait] for trait in failure.model}),
        "rule": _evenly([] if rule is None else [str(rule)]),
        "clauses": _evenly(result.clauses),
    }


def _gist(failure: Failure) -> set[str]:
    """The words of an error, less the model's ids."""
    ids = {name.lower() for process in processes_of(failure.result).values() for name in process}
    words = words_of(without_dump(failure.symptom.said))
    return words - ids - _FILLERS or words


def without_dump(said: str) -> str:
    """Up to the first bracket, after which engines print their state, if enough is left to tell by."""
    head = said.partition("[")[0]
    return head if len(words_of(head)) >= _FEWEST_WORDS else said


def words_of(text: str) -> set[str]:
    """Those of its beginning. Numbers and what is quoted differ between two cases of one error."""
    return set(re.findall(r"[^\W\d_]{3,}", QUOTED.sub("", text[:300]).lower()))


def _evenly(keys: Iterable[str]) -> Vector:
    return dict.fromkeys(keys, 1.0)


def _strongest(values: Vector) -> Vector:
    """Without those that would add next to nothing, at the cost of comparing them."""
    least = _NEGLIGIBLE * max(values.values(), default=0)
    return {key: value for key, value in values.items() if value >= least}


def _weighted(aspects: Mapping[str, Vector], weights: Mapping[str, float]) -> Vector:
    vector: dict[str, float] = {}
    for aspect, values in aspects.items():
        if values and weights[aspect]:
            scale = math.sqrt(weights[aspect] / math.fsum(value**2 for value in values.values()))
            vector |= {f"{aspect}: {key}": value * scale for key, value in values.items()}
    return vector
