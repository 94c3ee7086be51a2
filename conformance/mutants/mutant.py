"""From a subclass of one part of the reference to an adapter on a wrong engine."""

import importlib
import pkgutil
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Literal, TypeVar

from attrs import frozen

from conformance.adapters.reference import ReferenceAdapter
from conformance.mutants.livelocks import SeesLivelocks
from conformance.mutants.substitution import engine_with
from conformance.protocol import Json
from refengine import Engine

_Part = TypeVar("_Part", bound=type)
_engine_with: Callable[[type], type[Engine]] = cache(engine_with)


class MutantAdapter(ReferenceAdapter):
    """Gives its own name, so that its results cannot be taken for the reference's."""

    def __init__(self, name: str, engine_type: type[Engine]) -> None:
        super().__init__(engine_type)
        self.name = name

    def hello(self, protocol: int) -> Json:
        return super().hello(protocol) | {"name": f"mutant:{self.name}"}


@frozen
class Mutant:
    name: str
    clause: str
    description: str
    part: type  # A subclass of MutantAdapter, or of a part of the reference.
    fault: str | None  # The kind, as in the tag `@fault:KIND`, if real engines have shipped it.
    shake: Literal["restart"] | None = None  # The mode of `--shake` that it takes to show it.

    def new_adapter(self) -> MutantAdapter:
        if issubclass(self.part, MutantAdapter):
            return self.part(self.name, SeesLivelocks)
        return MutantAdapter(self.name, self.engine_type)

    @property
    def engine_type(self) -> type[Engine]:
        return _engine_with(self.part)


_DEFINED: list[Mutant] = []


def breaks(
    clause: str, fault: str | None = None, shake: Literal["restart"] | None = None
) -> Callable[[_Part], _Part]:
    """Make the class a mutant, named after it and described by its docstring."""

    def define(part: _Part) -> _Part:
        name = re.sub(r"(?<!^)(?=[A-Z])", "-", part.__name__).lower()
        _DEFINED.append(Mutant(name, clause, part.__doc__ or "", part, fault, shake))
        return part

    return define


def differs_on(ruling: str, fault: str | None = None) -> Callable[[_Part], _Part]:
    """Make the class a legal engine that chose the other way on one of our rulings."""
    return breaks(f"RULING:{ruling}", fault)


def defined_in(package: str) -> tuple[Mutant, ...]:
    """Those of each module directly in the package, so that a new module needs no listing."""
    found = pkgutil.iter_modules(sys.modules[package].__path__, f"{package}.")
    modules = [importlib.import_module(each.name).__name__ for each in found if not each.ispkg]
    return tuple(each for module in modules for each in _DEFINED if each.part.__module__ == module)
