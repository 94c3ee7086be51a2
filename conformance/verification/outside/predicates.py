"""Formulas taken apart, and traced back through the writes that feed them: weakest preconditions."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define

from conformance.verification.outside.formulas import Write, leads_to
from refengine.bpmn.language.expressions import (
    COMPARISONS,
    Binary,
    Expression,
    Foreign,
    Lookup,
    Tree,
    Unary,
    can_be_boolean,
    paths_read,
    tree_of,
)
from refengine.bpmn.language.paths import DataPath
from refengine.core.model import Node

_MAX_DERIVED = 500
_MAX_LOOKUPS = 50  # In one derived atom.


@define
class Predicates:
    """Each write is undone at most once, or a counter would have no end of atoms."""

    atoms: dict[Expression, None]  # An ordered set.
    derived: set[str] = Factory(set)  # The variables that reach a formula by way of a write.
    once_only: set[Node] = Factory(set)  # Atoms are lacking for a way that passes one of these twice.
    copied_twice: set[DataPath] = Factory(set)  # A formula reads two copies, which may be of different times.
    is_whole: bool = True

    @property
    def names(self) -> set[str]:
        return {name for atom in self.atoms for name in names_read(atom)}


def predicates_of(formulas: Iterable[Expression], writes: Sequence[Write]) -> Predicates:
    found = Predicates({atom: None for formula in formulas for atom in _atoms(formula)})
    most = len(found.atoms) + _MAX_DERIVED
    writers: dict[str, list[Write]] = {}
    for write in writes:
        writers.setdefault(write.variable, []).append(write)
    pending = deque((atom, frozenset[Write]()) for atom in found.atoms)
    while pending:
        atom, undone = pending.popleft()
        for write in (each for name in names_read(atom) for each in writers.get(name, ())):
            before = _in_language_of(atom, _before(write, tree_of(atom)))
            for earlier in (each for each in _atoms(before) if each not in found.atoms):
                found.derived.update(names_read(earlier))
                found.copied_twice |= _read_twice(earlier) - _read_twice(atom)
                if write in undone:
                    found.once_only.add(write.node)
                elif len(found.atoms) >= most or len(list(paths_read(earlier))) > _MAX_LOOKUPS:
                    found.is_whole = False
                else:
                    found.atoms[earlier] = None
                    pending.append((earlier, undone | {write}))
    return found


def names_read(expression: Expression) -> list[str]:
    return list(dict.fromkeys(str(path[0]) for path in paths_read(expression)))


def _read_twice(expression: Expression) -> set[DataPath]:
    return {path for path, count in Counter(paths_read(expression)).items() if count > 1}


def is_test(expression: Expression) -> bool:
    return isinstance(tree_of(expression), Unary | Binary) and can_be_boolean(expression)


def denial(expression: Expression) -> Expression:
    return _in_language_of(expression, Unary("not", tree_of(expression)))


def _atoms(expression: Expression) -> Iterator[Expression]:
    """The comparisons and variables that it connects, or else itself. None is constant."""
    match tree_of(expression):
        case Unary("not", operand):
            parts = [operand]
        case Binary("and" | "or", left, right):
            parts = [left, right]
        case Binary(symbol, left, right) if symbol in COMPARISONS and (is_test(left) or is_test(right)):
            parts = [left, right]
        case _:
            yield from [expression] if names_read(expression) else []
            return
    for part in parts:
        yield from _atoms(_in_language_of(expression, part))


def _in_language_of(expression: Expression, tree: Tree) -> Expression:
    return Foreign(expression.language, tree) if isinstance(expression, Foreign) else tree


def _before(write: Write, tree: Tree) -> Tree:
    match tree:
        case Lookup(path) if leads_to(target := (write.variable, *write.part), path):
            value, steps = tree_of(write.expression), path[len(target) :]
            if steps or not write.is_item:
                return Lookup((*value.path, *steps[write.is_item :])) if isinstance(value, Lookup) else value
        case Unary(symbol, operand):
            return Unary(symbol, _before(write, operand))
        case Binary(symbol, left, right):
            return Binary(symbol, _before(write, left), _before(write, right))
    return tree
