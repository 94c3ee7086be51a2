"""For each variable that a model reads, one value of each class that its formulas tell apart."""

import json
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil, floor, inf, prod

from conformance.verification.outside.boundaries import Boundaries, linear
from conformance.verification.outside.formulas import COLLECTIONS, COUNTS, KEY, Write, formulas_of, leads_to
from conformance.verification.outside.predicates import denial, is_test, names_read, predicates_of
from refengine.bpmn.language.evaluation import Evaluator, compile_expression, compile_test
from refengine.bpmn.language.expressions import Constant, Expression, Lookup, paths_read, tree_of
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import KINDS, Value, Variables
from refengine.core.model import Process
from refengine.errors import EvaluationError

MAX_VALUES = 64  # Of one record or list, whose parts' values multiply.
_MAX_INDEX = 1000
_MAX_COUNT = 10  # Of iterations, where conditions name a count too.
_LONGEST_KEPT = 100
_MOST_LISTED = 6


class Values:
    """`of` has the values by variable. They are all that can matter, but for the variables in `sampled`."""

    def __init__(
        self, processes: Sequence[Process], given: Variables | None = None, kept: Collection[str] = ()
    ) -> None:
        """A collection, count, time or callee that is `given` gets no other value."""
        self.kept = kept  # Only the model writes these.
        self.formulas = formulas = formulas_of(processes)
        self.predicates = predicates_of(formulas.conditions, formulas.writes)
        self.boundaries = Boundaries()
        self.atoms: dict[str, dict[Expression, Evaluator]] = {}
        self.parts: dict[DataPath, dict[str | int, None]] = {(): {}}
        self.samples: dict[DataPath, tuple[Value, ...]] = {}
        self.users: dict[str, list[str]] = {}  # The elements that put a variable to work.
        self.sampled = set() if self.predicates.is_whole else self.predicates.derived.copy()
        self._add_atoms()
        self._add_partners(given or {})
        self.deciding = self.predicates.names | {str(path[0]) for path in formulas.wakers}
        self.sampled |= {str(path[0]) for path in self.boundaries.unsolved} & self.deciding
        self._add_uses()
        self.deciding |= self.users.keys()
        self.is_entangled = cache(self._is_entangled)
        self.class_of = cache(self._class_of)
        # No step can spell the variables that a loop keeps for itself.
        self.of = {str(name): self._values_at((name,)) for name in self.parts[()] if str(name).isidentifier()}
        fixed = {name: [value] for name, value in (given or {}).items() if self._stays_as_given(name)}
        self.of |= fixed
        self.sampled -= fixed.keys()
        self.classes = {name: [self._class((name,), each) for each in self.of[name]] for name in self.of}
        self.reaches = {name: self._reach(name) for name in self.deciding}
        self.nullable = self._nullable({name for name, value in (given or {}).items() if value is None})

    def script_counters(self) -> list[str]:
        """Those that the model sets to a number and then counts with, and that no event waits on."""
        writes = self.formulas.writes
        begun = {each.variable for each in writes if list(linear(tree_of(each.expression)) or ()) == [()]}
        counted = {each.variable for each in writes if _step_of(each, each.variable)}
        return sorted((begun & counted & self.deciding) - self.formulas.awaited)

    def others(self, name: str, value: Value) -> list[Value]:
        """The values that the model can tell from this one."""
        own = self._class((name,), value)
        return [each for each, kind in zip(self.of[name], self.classes[name], strict=True) if kind != own]

    def listed(self, name: str) -> str:
        texts = [json.dumps(each) for each in self.of[name]]
        return ", ".join(texts) if len(texts) <= _MOST_LISTED else f"{len(texts)} values"

    def stands_for(self, name: str, value: Value) -> bool:
        """Whether trying the variable's values is as good as trying this one too."""
        if self.is_entangled((name,)) and name not in self.users:
            return KINDS[type(value)] in {KINDS[type(each)] for each in self.of[name]}
        return self._class((name,), value) in self.classes[name]

    def is_unset(self, name: str, variables: Variables) -> bool:
        """One that is only declared holds null. A null that was written, or is tested for, is a value."""
        if name not in variables:
            return True
        return variables[name] is None and name not in self.nullable and not self.stands_for(name, None)

    def provokes(self, name: str, value: Value, failure: str) -> bool:
        """Whether it is one of ours that is to blame: meant for one formula, and unfit for another."""
        mentions = (each for user in self.users.get(name, ()) for each in (repr(user), f"the {user} "))
        is_misused = any(each in failure for each in mentions)
        return value in self.of[name] and (is_misused or failure in self._answers((name,), value))

    def simplest(self, name: str, value: Value) -> Value:
        """A value that no condition can ever tell from this one, so that counting makes no new states."""
        if name in self.deciding:
            least, most = self.reaches[name]
            return min(max(value, least), most) if type(value) is int else value
        return 0 if type(value) in (int, float) else value[:_LONGEST_KEPT] if type(value) is str else value

    def _stays_as_given(self, name: str) -> bool:
        """Not what an event waits to see changed, which would seem stuck; nor a key that a flow tests."""
        if name in self.formulas.awaited:
            return False
        users = set(self.users.get(name, ()))
        return bool(users - {KEY} if name in self.predicates.names else users)

    def _nullable(self, found: set[str]) -> set[str]:
        """Those, and the variables that the model may set to null, if only by a copy."""

        def may_be_null(expression: Expression) -> bool:
            if isinstance(tree := tree_of(expression), Lookup):
                return tree.path[0] in found or None in self.boundaries.named(tree.path)
            return tree == Constant(None)

        writes = [each for each in self.formulas.writes if not (each.only_declares or each.part)]
        while more := {each.variable for each in writes if may_be_null(each.expression)} - found:
            found |= more
        return found

    def _add_atoms(self) -> None:
        """What only a write reads decides nothing, but must be of a kind that lets it succeed."""
        writes = self.formulas.writes
        written = [write.expression for write in writes]
        written += [Lookup((write.variable, *write.part)) for write in writes if write.part]
        tests = self.predicates.atoms | predicates_of(filter(is_test, written), writes).atoms
        for atom in tests | predicates_of(written, writes).atoms:
            self.boundaries.add(atom, atom in tests)
            self._add_paths(paths_read(atom))
            evaluators = {atom: compile_expression(atom)}
            if isinstance(tree_of(atom), Lookup):
                # JUEL is stricter with a condition that is one variable than with an operand.
                as_tests = {atom: compile_test(atom), denial(atom): compile_expression(denial(atom))}
                evaluators = {**as_tests} if atom in tests else {}
            for name in names_read(atom):
                self.atoms.setdefault(name, {}).update(evaluators)
        self.boundaries.unsolved |= self.predicates.copied_twice
        self._add_paths(self.formulas.wakers)

    def _add_partners(self, given: Variables) -> None:
        """What is compared with a value that the outside does not choose needs values around that one."""
        boundaries, formulas = self.boundaries, self.formulas
        for path, group in boundaries.compared.items():
            name = str(path[0])
            boundaries.constants[path] += [*_scalars_at(given, path), *formulas.counters.get(name, ())]
            # An inner variable may be left with the last of the values, and none is then beyond it.
            if name in formulas.counters or (name in formulas.inner and boundaries.is_ordered(path)):
                self.sampled.update(str(each[0]) for each in group)

    def _add_uses(self) -> None:
        for use in self.formulas.uses:
            for source in predicates_of([use.expression], self.formulas.writes).atoms:
                self._add_paths(paths := list(paths_read(source)))
                is_copied = isinstance(tree_of(source), Lookup)
                self.samples |= dict.fromkeys(paths, use.samples if is_copied else COUNTS)
                for name in names_read(source):
                    self.users.setdefault(name, []).append(use.element)
                self.sampled.update(names_read(source) if use.leaves_out else ())

    def _add_paths(self, paths: Iterable[DataPath]) -> None:
        for path in paths:
            for length, step in enumerate(path):
                self.parts.setdefault(path[:length], {})[step] = None

    def _reach(self, name: str) -> tuple[float, float]:
        """A counter that only rises, or only falls, behaves alike once it is past all that it meets."""
        steps = [
            _step_of(write, name) for write in self.formulas.writes if name in names_read(write.expression)
        ]
        limits = [each for each in self.boundaries.named((name,)) if type(each) in (int, float)] or [0]
        if self.is_entangled((name,)) or None in steps:
            return -inf, inf
        may_fall, may_rise = (any(sign * each > 0 for each in filter(None, steps)) for sign in (-1, 1))
        return -inf if may_rise else ceil(min(limits)) - 1, inf if may_fall else floor(max(limits)) + 1

    def _values_at(self, path: DataPath) -> list[Value]:
        samples, named = self.samples.get(path, ()), self.boundaries.named(path)
        if path in self.parts:
            wholes = self._wholes(path)
            if samples == COLLECTIONS:
                wholes = [each[:count] for count in COUNTS for each in wholes if isinstance(each, list)]
            return self._distinct(path, [*wholes, *named])
        if samples == COUNTS:
            counts = (each for each in self.boundaries.values(path) if each in range(_MAX_COUNT + 1))
            return self._distinct(path, [*samples, *counts])
        return self._distinct(
            path, [*samples, *(self.boundaries.values(path) if named or not samples else ())]
        )

    def _wholes(self, path: DataPath) -> list[Value]:
        steps = [step for step in self.parts[path] if isinstance(step, str) or step < _MAX_INDEX]
        parts = [self._values_at((*path, step)) for step in steps]
        rows: Iterable[Iterable[Value]] = product(*parts)
        if too_many := prod(map(len, parts)) > MAX_VALUES:
            first = [values[0] for values in parts]
            rows = ([*first[:n], each, *first[n + 1 :]] for n, values in enumerate(parts) for each in values)
        is_odd = len(set(map(type, steps))) > 1 or len(steps) < len(self.parts[path])
        if too_many or is_odd or len(self.boundaries.compared[path]) > 1:
            self.sampled.add(str(path[0]))
        return [_whole(dict(zip(steps, row, strict=True))) for row in rows]

    def _distinct(self, path: DataPath, values: list[Value]) -> list[Value]:
        """One of each class. One that makes a formula fail is kept only if the model has a use for it."""
        wanted = [*self.boundaries.named(path), *self.samples.get(path, ())]
        fit = [
            each for each in values if not any(type(answer) is str for answer in self._answers(path, each))
        ]
        by_class: dict[Hashable, Value] = {}
        for value in [*fit, *(each for each in values if not fit or each in wanted or path in self.parts)]:
            by_class.setdefault(self._class(path, value), value)
        return list(by_class.values())

    def _class(self, path: DataPath, value: Value) -> Hashable:
        return self.class_of(path, json.dumps(value, sort_keys=True))

    def _class_of(self, path: DataPath, text: str) -> Hashable:
        return text if self.is_entangled(path) else self._answers(path, json.loads(text))

    def _is_entangled(self, path: DataPath) -> bool:
        """Its own atoms do not say all: it meets other data, is put to work, or wakes by changing."""
        atoms = (atom for atom in self.atoms.get(str(path[0]), ()) if atom in self.predicates.atoms)
        special = (*self.formulas.wakers, *self.boundaries.unsolved, *self.samples)
        return (
            any(leads_to(path, each) for each in special)
            or any(leads_to(each, path) for each in self.formulas.wakers)
            or any(len({leads_to(path, each) for each in paths_read(atom)}) > 1 for atom in atoms)
        )

    def _answers(self, path: DataPath, value: Value) -> tuple[Hashable, ...]:
        """Those of the atoms that read nothing else."""
        for step in reversed(path):
            value = _whole({step: value})
        atoms = self.atoms.get(str(path[0]), {})
        alone = (atom for atom in atoms if all(leads_to(path, each) for each in paths_read(atom)))
        return tuple(_answer(atoms[atom], value) for atom in alone)


def _scalars_at(value: Value, path: DataPath) -> Iterator[Value]:
    """An index stands for any, as a loop goes through all the items."""
    if not path:
        yield from [] if isinstance(value, list | dict) else [value]
    elif isinstance(value, list):
        yield from (each for item in value for each in _scalars_at(item, path[1:]))
    elif isinstance(value, dict) and path[0] in value:
        yield from _scalars_at(value[path[0]], path[1:])


def _whole(parts: dict[str | int, Value]) -> Value:
    if parts and all(isinstance(step, int) for step in parts):
        return [parts.get(index) for index in range(max(map(int, parts)) + 1)]
    return {str(step): value for step, value in parts.items()}


def _answer(evaluate: Evaluator, variables: Variables) -> Hashable:
    """True or false, the kind of any other result in a tuple, or why there is none."""
    try:
        result = evaluate(variables)
    except EvaluationError as error:
        return str(error)
    return result if isinstance(result, bool) else (KINDS[type(result)],)


def _step_of(write: Write, name: str) -> Fraction | None:
    """What it adds to the variable, if that is all that it does with it."""
    terms = linear(tree_of(write.expression)) or {}
    step = terms.pop((), Fraction(0))
    return step if write.variable == name and terms == {(name,): 1} else None
