"""An outcome is a settled state as `observe` shows it, whatever the order of completion."""

import json
from collections.abc import Iterable

from conformance.adapters.reference import at_joins
from conformance.verification.exploring.search import Ending
from refengine import Engine

Outcome = tuple[str, ...]


def outcome_of(engine: Engine) -> Outcome:
    """Instances that the engine started have no name, so their order is no difference either."""
    return tuple(
        sorted(
            json.dumps(
                [
                    instance.name,
                    instance.process.id,
                    instance.state,
                    sorted(instance.completed),
                    sorted(instance.waiting),
                    sorted(at_joins(instance)),
                    instance.variables,
                ],
                sort_keys=True,
            )
            for instance in engine.instances
        )
    )


def outcomes(endings: Iterable[Ending]) -> dict[Outcome, Ending]:
    """Each with the first ending that shows it, which has a shortest schedule."""
    found: dict[Outcome, Ending] = {}
    for ending in endings:
        found.setdefault(outcome_of(ending.engine), ending)
    return found
