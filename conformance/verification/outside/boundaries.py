"""The values at which comparisons change their answer, and some from each stretch between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, inf

from attrs import Factory, define

from refengine.bpmn.language.expressions import (
    Binary,
    Constant,
    Expression,
    Lookup,
    Tree,
    Unary,
    can_be_boolean,
    paths_read,
    tree_of,
)
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import KINDS, MAX_NUMBER, Value

Linear = dict[DataPath, Fraction]  # The factor of each path. The empty path has the constant term.


def linear(tree: Tree) -> Linear | None:
    match tree:
        case Constant(int() | float() as number) if not isinstance(number, bool):
            return {(): Fraction(str(number))}
        case Lookup(path):
            return {path: Fraction(1)}
        case Unary("-", operand):
            return linear(Binary("-", Constant(0), operand))
        case Binary("/", left, Constant(int() | float() as divisor)) if divisor and (terms := linear(left)):
            return {key: each / Fraction(divisor) for key, each in terms.items()}
        case Binary("+" | "-" | "*" as symbol, left, right) if (one := linear(left)) and (
            other := linear(right)
        ):
            if symbol != "*":
                sign = 1 if symbol == "+" else -1
                return {key: one.get(key, Fraction(0)) + sign * other.get(key, 0) for key in one | other}
            for factor, terms in ((one, other), (other, one)):
                if list(factor) == [()]:
                    return {key: factor[()] * each for key, each in terms.items()}
    return None


def _constants(tree: Tree) -> Iterator[Value]:
    match tree:
        case Constant(value):
            yield value
        case Unary(_, operand):
            yield from _constants(operand)
        case Binary(_, left, right):
            yield from (*_constants(left), *_constants(right))


class _Groups(dict[DataPath, tuple[DataPath, ...]]):
    def __missing__(self, path: DataPath) -> tuple[DataPath, ...]:
        return (path,)

    def join(self, paths: Iterable[DataPath]) -> None:
        group = tuple(dict.fromkeys(member for path in paths for member in self[path]))
        self.update(dict.fromkeys(group, group))


@define
class Boundaries:
    constants: defaultdict[DataPath, list[Value]] = Factory(lambda: defaultdict(list))
    kinds: defaultdict[DataPath, set[str]] = Factory(lambda: defaultdict(set))  # As arithmetic needs them.
    compared: _Groups = Factory(_Groups)  # With each other, so each needs the constants of all.
    akin: _Groups = Factory(_Groups)  # In one formula, so they are of one kind.
    ordered: set[DataPath] = Factory(set)
    unsolved: set[DataPath] = Factory(set)  # In a comparison whose boundaries are only guessed at.

    def add(self, atom: Expression, is_test: bool) -> None:
        tree, paths = tree_of(atom), list(dict.fromkeys(paths_read(atom)))
        self.akin.join(paths)
        if isinstance(tree, Lookup):
            self.constants[tree.path] += [False, True] if is_test else []
        elif not can_be_boolean(tree):
            for path in paths:
                self.kinds[path].update(KINDS[type(each)] for each in _constants(tree))
        elif isinstance(tree, Binary):
            self.ordered.update(paths if tree.operator not in ("==", "!=") else ())
            self._add_comparison(tree, paths)
        elif isinstance(tree, Unary) and isinstance(tree.operand, Lookup):
            self.constants[tree.operand.path].append(None)  # For `empty`.
        else:
            self.unsolved.update(paths)

    def _add_comparison(self, tree: Binary, paths: list[DataPath]) -> None:
        terms = linear(Binary("-", tree.left, tree.right)) or {}
        offset, factors = terms.pop((), Fraction(0)), [factor for factor in terms.values() if factor]
        sides = tree.left, tree.right
        if all(any(isinstance(side, kind) for side in sides) for kind in (Lookup, Constant)):
            self.constants[paths[0]] += _constants(tree)
        elif len(paths) == len(factors) == 1:
            self.constants[paths[0]] += _number(-offset / factors[0])
        elif len(paths) == len(factors) == 2 and not offset and not sum(factors):
            self.compared.join(paths)
        elif factors or not terms:
            self.unsolved.update(paths)
            for path in paths:
                alone = _number(-offset / terms[path]) if terms.get(path) else []
                self.constants[path] += [*alone, *_constants(tree)]
                self.constants[path] += [""] if str in map(type, _constants(tree)) else [0]

    def is_ordered(self, path: DataPath) -> bool:
        return not self.ordered.isdisjoint(self.compared[path])

    def named(self, path: DataPath) -> list[Value]:
        return [value for each in self.compared[path] for value in self.constants.get(each, ())]

    def values(self, path: DataPath) -> list[Value]:
        """Each constant, and from each stretch as many values as there are paths to put in order there."""
        named, count = self.named(path), len(self.compared[path])
        kinds = self._kinds([path]) or self._kinds(self.akin[path]) or {"number"}
        found: list[Value] = []
        if "boolean" in kinds:
            found += [False, True]
        if "number" in kinds:
            found += _numbers(sorted({each for each in named if type(each) in (int, float)}) or [0], count)
        if "string" in kinds:
            texts = [each for each in named if type(each) is str]
            found += [*texts, *(f"other{n or ''}" for n in range(count + len(texts)))]
            if self.is_ordered(path):
                found += ["", *(text + " " * n for text in ("", *texts) for n in range(1, count + 1))]
        return [*found, *named]

    def _kinds(self, paths: Iterable[DataPath]) -> set[str]:
        by_path = ({KINDS[type(each)] for each in self.named(path)} | self.kinds[path] for path in paths)
        return set[str]().union(*by_path) - {"null"}


def _number(exact: Fraction) -> list[Value]:
    """Nothing, if no JSON number is near it."""
    with suppress(OverflowError):
        return [int(exact) if exact.denominator == 1 and abs(exact) < MAX_NUMBER else float(exact)]
    return []


def _numbers(limits: list[Value], count: int) -> list[Value]:
    """Whole numbers first, since the first of several that are alike is the one that is kept."""
    steps = range(1, count + 1)
    stretches = pairwise([*limits, inf])
    above = [floor(low) + step for low, high in stretches for step in steps if floor(low) + step < high]
    below = [ceil(limits[0]) - step for step in steps]
    narrow = [(low, high) for low, high in pairwise(limits) if floor(low) + count >= high]
    fractions = [low + (high - low) * step / (count + 1) for low, high in narrow for step in steps]
    return [each for each in (*limits, *above, *below, *fractions) if abs(each) <= MAX_NUMBER]
