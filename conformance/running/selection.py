"""Which scenarios a run covers."""

from collections.abc import Sequence

from conformance.errors import InputError
from conformance.scenarios.phrases import nearest
from conformance.scenarios.scenario import Scenario


def select(
    scenarios: list[Scenario],
    tags: str | None = None,
    ids: Sequence[str] = (),
    shard: tuple[int, int] = (1, 1),
) -> list[Scenario]:
    chosen = _by_id(scenarios, ids) if ids else scenarios
    if tags is not None:
        chosen = _by_tags(chosen, tags)
    # Dealt out like cards, so that slow files are spread over the shards.
    chosen = chosen[shard[0] - 1 :: shard[1]]
    if not chosen:
        raise InputError(f"no scenario is selected, of {len(scenarios)} found")
    return chosen


def _by_id(scenarios: list[Scenario], ids: Sequence[str]) -> list[Scenario]:
    """The id of an outline selects all its rows."""
    names = {scenario.id: {scenario.id, scenario.id.rpartition("/")[0]} for scenario in scenarios}
    for name in set(ids).difference(*names.values()):
        raise InputError(f"there is no scenario {name!r}{nearest(name, list(names))}")
    return [scenario for scenario in scenarios if names[scenario.id].intersection(ids)]


def _by_tags(scenarios: list[Scenario], tags: str) -> list[Scenario]:
    from cucumber_tag_expressions import TagExpressionError, parse

    try:
        expression = parse(tags)
    except TagExpressionError as error:
        raise InputError(f"cannot read --tags: {error}") from None
    # A tag may be typed with or without its @.
    return [each for each in scenarios if expression.evaluate([*each.tags, *(tag[1:] for tag in each.tags)])]
