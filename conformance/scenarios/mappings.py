"""What a table holds under `inputs` and `outputs`. Each prints as it is read."""

import re

from attrs import frozen

from conformance.errors import ScenarioError
from conformance.scenarios.phrases import QUOTED, split_outside_quotes
from conformance.scenarios.triggers import readable
from refengine.bpmn.language.expressions import Lookup, paths_read, tree_of
from refengine.bpmn.language.parser import parse_expression
from refengine.bpmn.language.paths import NAME, parse_path

_MAPPING = re.compile(rf"(?s)({NAME})|((?>{NAME})(?:{QUOTED}|[^\s=])*+)\s*+=(?!=)\s*+(.+)")


@frozen
class DataMapping:
    target: str  # A variable, or a path into one.
    expression: str

    @property
    def variable(self) -> str:
        return str(parse_path(self.target)[0])

    @property
    def reads(self) -> list[str]:
        return list({str(path[0]): None for path in paths_read(parse_expression(self.expression))})

    @property
    def reads_whole_variable(self) -> bool:
        tree = tree_of(parse_expression(self.expression))
        return isinstance(tree, Lookup) and len(tree.path) == 1

    @property
    def is_bare(self) -> bool:
        return self.variable == self.target == self.expression

    def __str__(self) -> str:
        return self.target if self.is_bare else f"{self.target} = {self.expression}"


def parse_mappings(cell: str) -> tuple[DataMapping, ...]:
    mappings: dict[str, DataMapping] = {}
    for text in split_outside_quotes(cell, ";"):
        if not (found := _MAPPING.fullmatch(text)):
            raise ScenarioError(f"cannot read {text[:60]!r}; write `amount = total + 1; who = customer`")
        target = readable(found[1] or found[2], parse_path)
        if target in mappings:
            raise ScenarioError(f"{target} is given twice")
        mappings[target] = DataMapping(target, readable(found[1] or found[3], parse_expression))
    return tuple(mappings.values())
