"""One case on a disturbed engine. As in a shaken run, only what agrees undisturbed is shaken."""

from collections.abc import Iterable
from functools import cache, partial

from attrs import evolve

from conformance.judging.shaking import Shake, fewest
from conformance.protocol.client import Client
from conformance.verification.fuzzing.cases import Case, NotJudged
from conformance.verification.fuzzing.comparison import ADAPTER_ERROR, Disagreement, compare, flaw_of


def compare_shaken(case: Case, client: Client, shake: Shake) -> Disagreement | None:
    if flaw_of(case):
        raise NotJudged("a model that must be rejected leaves nothing to shake")
    if plain := compare(case, client):
        if plain.kind == ADAPTER_ERROR:
            return plain
        raise NotJudged("it disagrees unshaken too, as `fuzz` without --shake reports")
    found = _restarted(case, client) if shake.mode == "restart" else _under_seeds(case, client, shake.seeds)
    return found and evolve(found, kind=f"{shake.mode}:{found.kind}")


def _under_seeds(case: Case, client: Client, seeds: Iterable[int]) -> Disagreement | None:
    """One seed that cannot be judged does not hide what another shows."""
    unjudged = None
    for seed in seeds:
        try:
            if found := compare(case, client, seed):
                return found
        except NotJudged as reason:
            unjudged = reason
    if unjudged:
        raise unjudged
    return None


def _restarted(case: Case, client: Client) -> Disagreement | None:
    compare_with = cache(partial(compare, case, client, None))
    last = max(index for index, stage in enumerate(case.stages) if stage.legal)
    whole = compare_with(tuple(range(last + 1)))
    if whole is None or not whole.restarts or whole.kind == ADAPTER_ERROR:  # An error may cost a timeout.
        return whole
    try:
        return compare_with(fewest(whole.restarts, lambda restarts: bool(compare_with(restarts)))) or whole
    except NotJudged:  # With fewer restarts, the engine got to a step that cannot be judged.
        return whole
