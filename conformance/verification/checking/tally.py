"""What the searches have covered, and what they found."""

from collections import Counter

from attrs import Factory, define, frozen

from conformance.verification.checking.checklist import INVARIANTS
from conformance.verification.checking.systems import System
from conformance.verification.exploring.narration import Line


@frozen
class Example:
    """A counterexample or, of a coverage goal, an example."""

    detail: str
    system: System
    trace: tuple[Line, ...]


@define
class Tally:
    states: int = 0
    subsumed: int = 0  # Systems that needed no search, as their states are those of others.
    random_moves: int = 0
    explored: Counter[str] = Factory(Counter)  # By property: the states, or pairs of runs, it was put to.
    cut_short: list[str] = Factory(list)
    examples: dict[str, Example] = Factory(dict)

    @property
    def broken(self) -> frozenset[str]:
        return INVARIANTS.intersection(self.examples)

    def note(self, name: str, example: Example) -> None:
        if name not in self.examples or len(example.trace) < len(self.examples[name].trace):
            self.examples[name] = example

    def add(self, other: "Tally") -> None:
        self.states += other.states
        self.subsumed += other.subsumed
        self.random_moves += other.random_moves
        self.explored.update(other.explored)
        self.cut_short += other.cut_short
        for name, example in other.examples.items():
            self.note(name, example)
