"""Naming an element by the label that a modeller shows."""

import re
from collections.abc import Iterable, Mapping

from conformance.errors import ScenarioError
from conformance.scenarios.phrases import nearest, quoted
from conformance.scenarios.survey import Part, plain_label

_LISTED = 10


def id_named(name: str, parts: Mapping[str, Part], owner: str) -> str:
    """An id wins over a label."""
    if name in parts:
        return name
    label = plain_label(name)
    ids = [each for each, part in parts.items() if label and part.label == label]
    if len(ids) > 1:
        listed = quoted(ids[:_LISTED]) + (" and more" if len(ids) > _LISTED else "")
        raise ScenarioError(f"{len(ids)} elements are labelled {label!r}; name one by its id: {listed}")
    if not ids:
        hint = nearest(name, [*parts, *(part.label for part in parts.values())])
        raise ScenarioError(f"{owner} has no element {name!r}{hint}")
    return ids[0]


def with_labels(message: str, processes: Iterable[Mapping[str, Part]]) -> str:
    """`"Activity_1x" has not fired` becomes `"Ship order" (Activity_1x) has not fired`."""
    labels = {name: part.label for parts in processes for name, part in parts.items() if part.label != name}

    def labelled(found: re.Match[str]) -> str:
        label = labels.get(found[2]) if found[2] else None
        return f"{found[1]}{label}{found[1]} ({found[2]})" if label else found[0]

    # What follows `equals` is a variable's value, whatever it looks like.
    return re.sub(r"""\bequals [^;]*|(["'])([^"'\s]+)\1""", labelled, message)
