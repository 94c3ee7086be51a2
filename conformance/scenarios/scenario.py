"""One scenario: what its file says, and the plan that follows from it."""

from collections import ChainMap
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from attrs import frozen

from conformance.errors import ScenarioError
from conformance.scenarios.clauses import REGISTER_NAME, Clause, is_clause_tag, is_shipped, register
from conformance.scenarios.expectations import Expectation
from conformance.scenarios.phrases import nearest
from conformance.scenarios.plan import Plan
from conformance.scenarios.registers import Register
from conformance.scenarios.vocabulary import interpret

PROFILES = ("bpmn", "srd", "ruling")
_WIDEST_ALIGNED = 100


@frozen
class Step:
    keyword: str
    text: str
    line: int = 0
    table: tuple[tuple[str, ...], ...] | None = None
    doc_string: str | None = None

    def __str__(self) -> str:
        return f"{self.keyword} {self.text}"

    def gherkin(self) -> list[str]:
        """The step with its table or doc string, as lines of a feature file."""
        lines = [str(self)]
        if self.table:
            escapes = str.maketrans({"\\": "\\\\", "|": "\\|", "\n": "\\n"})
            rows = [[cell.translate(escapes) for cell in row] for row in self.table]
            widths = [_width(column) for column in zip(*rows, strict=True)]
            lines += ["  | " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
        if self.doc_string is not None:
            lines += [f"  {line}" for line in ('"""', *self.doc_string.split("\n"), '"""')]
        return lines


def _width(column: tuple[str, ...]) -> int:
    """A very wide cell sticks out. Padding every row to it would multiply its size."""
    return max((len(cell) for cell in column if len(cell) <= _WIDEST_ALIGNED), default=0)


@frozen
class Defect:
    """Why a scenario cannot be run."""

    step: Step | None
    message: str


@frozen(slots=False)
class Scenario:
    id: str
    name: str
    steps: tuple[Step, ...]
    tags: tuple[str, ...] = ()  # With their @.
    file: Path = Path()
    line: int = 0  # For a row of an outline, that of the row.
    description: str = ""
    registers: tuple[Register, ...] = ()  # The user's own, in or above its folder.
    claimed_by: tuple[Clause, ...] = ()  # The user's clauses that a shipped scenario judges too.
    miswritten: Defect | None = None  # What only its file shows: a step's place, or its placeholders.

    @property
    def profile(self) -> str | None:
        return next((profile for profile in PROFILES if f"@{profile}" in self.tags), None)

    @cached_property
    def cited(self) -> tuple[str, ...]:
        """The clauses in its tags, mistyped ones included."""
        return tuple(
            tag[1:]
            for tag in dict.fromkeys(self.tags)
            if is_clause_tag(tag) or any(each.is_meant_by(tag) for each in self.registers)
        )

    @property
    def clauses(self) -> tuple[str, ...]:
        return (*self.cited, *(clause.id for clause in self.claimed_by))

    @property
    def is_claimed(self) -> bool:
        """A user's clause demands it, even if it is a ruling's."""
        return any(not clause.is_ruling for clause in self.claimed_by)

    @property
    def may_differ(self) -> bool:
        return self.profile == "ruling" and not self.is_claimed

    @property
    def own_clauses(self) -> tuple[Clause, ...]:
        """Those of its clauses that are in a user's register."""
        cited = (each.clauses[name] for name in self.cited for each in self.registers if name in each.clauses)
        return (*cited, *self.claimed_by)

    @property
    def citable(self) -> Mapping[str, Clause]:
        return ChainMap(register(), *(each.clauses for each in self.registers))

    @cached_property
    def plan(self) -> Plan | Defect:
        """Made on first use, so that a filtered run pays only for what it runs."""
        for name in self.cited:
            if (clause := self.citable.get(name)) is None:
                return Defect(None, f"there is no clause {name}{self._hint(name)}")
            if clause.not_applicable and not clause.shipped:
                return Defect(None, f"it cites {name}, which its register calls not applicable")
        if self.miswritten:
            return self.miswritten
        plan = Plan(self.file.parent)
        for step in self.steps:
            try:
                plan.actions.append(interpret(plan, step.text, step.table, step.doc_string))
            except ScenarioError as error:
                return Defect(step, str(error))
        if not any(isinstance(action, Expectation) for action in plan.actions):
            return Defect(None, "the scenario expects nothing, so it could not fail; add a `Then` step")
        return plan

    @property
    def prerequisites(self) -> set[str]:
        """The capabilities without which it is not run. A shipped scenario is about all that it needs."""
        if isinstance(plan := self.plan, Defect):
            return set()
        return plan.needs if not plan.presumed or is_shipped(self.file) else plan.needs - plan.presumed

    def _hint(self, name: str) -> str:
        document = name.partition(":")[0]
        hint = nearest(name, list(self.citable))
        if self.registers or any(clause.document == document for clause in register().values()):
            return hint
        return f"{hint or '.'} Your own clauses go in a {REGISTER_NAME}, in or above this file's folder"

    def gherkin(self) -> str:
        body = [line for step in self.steps for line in step.gherkin()]
        head = [" ".join(self.tags)] if self.tags else []
        return "\n".join([*head, f"Scenario: {self.name}", *(f"  {line}" for line in body)])
