"""Wrong engines, each the reference with one plausible misreading. The suite must catch them all."""

from conformance.errors import InputError
from conformance.mutants.mutant import Mutant, defined_in
from conformance.mutants.rulings import DISSENTERS
from conformance.scenarios.phrases import nearest

__all__ = ["DISSENTERS", "MUTANTS", "SHAKEN_MUTANTS", "Mutant", "mutant_named"]

MUTANTS = tuple(each for each in defined_in(__name__) if not each.shake)  # A plain run catches these.
SHAKEN_MUTANTS = tuple(each for each in defined_in(__name__) if each.shake)


def mutant_named(name: str) -> Mutant:
    by_name = {mutant.name: mutant for mutant in (*MUTANTS, *SHAKEN_MUTANTS, *DISSENTERS)}
    if name not in by_name:
        hint = nearest(name, list(by_name)) or "; `mutants --list` names them"
        raise InputError(f"there is no mutant {name!r}{hint}")
    return by_name[name]
