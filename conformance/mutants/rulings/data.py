"""Other choices on what a commit writes, what it changes, and what a path is."""

from collections.abc import Iterable
from itertools import chain, takewhile

from conformance.errors import Refusal
from conformance.mutants.dependencies import DependencyFilter
from conformance.mutants.models import Misreader
from conformance.mutants.mutant import differs_on
from refengine import Instance
from refengine.bpmn.document import Element, text_of
from refengine.bpmn.language.evaluation import compile_expression
from refengine.bpmn.language.expressions import Binary
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import KINDS, Value, Variables, same
from refengine.core.data import overlap
from refengine.core.instance import Change, Token, Watch
from refengine.core.loop import Loop
from refengine.core.tracks import Tracks
from refengine.elements.script_task import ScriptTask
from refengine.errors import EvaluationError

# What is written


def _merged(old: Value, new: Value) -> Value:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new


@differs_on("whole-values")
class ObjectsAreMerged(Tracks):
    """An object is merged into the one that was there."""

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        merged = _merged(self.visible(instance, scope), writes)
        return super().commit(instance, scope, {name: merged[name] for name in writes})


@differs_on("script-lines")
class LinesReadOldValues(ScriptTask):
    """Every line of a script reads the data from before the script."""

    def compute(self, variables: Variables) -> Variables:
        return {each.variable: each.evaluate(variables) for each in self.assignments}


@differs_on("mixed-equality")
class MixedEqualityFails(Loop):
    """A condition that compares values of two types cannot be evaluated."""

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        readings = super().evaluate(instance, watches)
        for watch in readings:
            match instance.conditions[watch].expression:
                case Binary("==" | "!=", left, right):
                    variables = self.tracks.visible(instance, watch.data_scope)
                    values = [compile_expression(side)(variables) for side in (left, right)]
                    if len({KINDS[type(value)] for value in values}) > 1:
                        raise EvaluationError("mismatched types")
        return readings


# What has changed


@differs_on("equal-write")
class EqualWriteIsChange(Tracks):
    """Writing the value that a variable already has counts as a change."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[DataPath, ...]:
        diffs = (
            Tracks.changes(self, variables, {name: value}) or [(name,)] for name, value in writes.items()
        )
        return tuple(chain(*diffs))


@differs_on("structural-diff")
class ShallowDiff(Tracks):
    """A change anywhere in a variable is reported as a change of all of it."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[DataPath, ...]:
        return tuple(change[:1] for change in super().changes(variables, writes))


@differs_on("structural-diff")
class ListChangesWhole(Tracks):
    """A change anywhere in a list is reported as a change of all of it."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[DataPath, ...]:
        changes = super().changes(variables, writes)
        return tuple(tuple(takewhile(lambda step: isinstance(step, str), change)) for change in changes)


def _leaves(value: Value, at: DataPath = ()) -> dict[DataPath, Value]:
    if not isinstance(value, dict | list):
        return {at: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {path: leaf for step, part in parts for path, leaf in _leaves(part, (*at, step)).items()}


@differs_on("structural-diff")
class LeafDiff(Tracks):
    """Only the leaves of a value are compared, and a missing one counts as null."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[DataPath, ...]:
        old, new = _leaves(variables), _leaves(variables | writes)
        return tuple(path for path in old | new if not same(old.get(path), new.get(path)))


@differs_on("structural-diff")
class TrueIsOne(Tracks):
    """Values are compared loosely, so going from 1 to true, or to "1", is no change."""

    def changes(self, variables: Variables, writes: Variables) -> tuple[DataPath, ...]:
        old = variables.get
        unequal = {name: new for name, new in writes.items() if new not in (old(name, ...), str(old(name)))}
        return super().changes(variables, unequal)


# Paths


@differs_on("path-grammar")
class PathsHaveNoKeys(Misreader):
    """A dependency may have fields and indexes, but no quoted key."""

    misread = "//conf:path[contains(., '\"')]"

    def edit(self, element: Element) -> None:
        raise Refusal("rejected", "a path has no quoted key")


@differs_on("path-grammar")
class PathsHaveWildcards(Misreader):
    """A dependency may end in `[*]` or a negative index, and then concerns the whole list."""

    misread = "//conf:path[contains(., '[*') or contains(., '[-')]"

    def edit(self, element: Element) -> None:
        element.text = text_of(element).rpartition("[")[0]


@differs_on("letter-case")
class PathCaseIgnored(DependencyFilter):
    """Paths that differ only by case overlap."""

    def overlaps(self, declared: DataPath, changed: DataPath) -> bool:
        one, other = (
            tuple(step.casefold() if isinstance(step, str) else step for step in path)
            for path in (declared, changed)
        )
        return overlap(one, other)
