"""What `fuzz` was asked, and the feature file that it answers with."""

import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

import click
from attrs import frozen

from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from conformance.judging.shaking import MODES, Shake, label_of
from conformance.judging.trial import judge
from conformance.outputs import write_atomically
from conformance.protocol.client import Client, Hello
from conformance.reports.text import printable
from conformance.scenarios.scenario import Scenario
from conformance.verification.fuzzing.comparison import Disagreement
from conformance.verification.generating.palette import Palette

_CONFIRMATIONS = 3
_MOST_REASONS = 8
_MOST_LINES = 3


@frozen
class Fuzzing:
    choice: EngineChoice
    models: tuple[Path, ...]
    cases: int
    seed: int
    profile: str
    avoid: tuple[str, ...]
    known: tuple[str, ...]
    shake: Shake | None
    shrink: bool
    output: Path | None

    def palette_for(self, hello: Hello) -> Palette:
        if self.shake:
            self.shake.require_of(hello)
        return Palette.of(hello.capabilities, self.profile, self.avoid)

    def name_of(self, hello: Hello) -> str:
        return f"{hello.name} {hello.version}{label_of(self.shake.mode) if self.shake else ''}"

    def scenario(self, finding: Disagreement, name: str, title: str, client: Client) -> str:
        """Run as `run` would run it, to say what the engine shows and whether it does so every time."""
        profile = "bpmn" if self.profile == "bpmn" else "srd"
        tags = (f"id:{name}", *(("ruling", *finding.rulings) if finding.rulings else (profile,)))
        scenario = Scenario(
            name, title, finding.steps, tuple(f"@{tag}" for tag in tags), self.output or Path()
        )
        try:
            judgements = [judge(scenario, client, finding.seed) for _ in range(_CONFIRMATIONS)]
        except InputError:
            return f"# not run again, as the adapter no longer starts\n{scenario.gherkin()}"
        failures = [each for each in judgements if each.verdict != "pass"]
        notes = [f"observed: {_first_lines(each.observed or each.message)}" for each in failures[:1]]
        if finding.seed:
            under = ["--shake", "schedule", "--seed", str(finding.seed), "--id", name]
            again = shlex.join(
                ["bpmn-conformance", "run", "THIS-FILE", *self.choice.public_arguments(), *under]
            )
            notes.append(f"fails {MODES['schedule']}: {again}")
        elif len(finding.restarts) > 1:
            notes.append(f"not narrowed to one restart: it is written with {len(finding.restarts)}")
        if len(failures) < _CONFIRMATIONS:
            notes.append(
                f"failed in only {len(failures)} of {_CONFIRMATIONS} more runs: try it with --repeat"
            )
        return f"{_comments(notes)}\n{scenario.gherkin()}"

    def publish(self, scenarios: Sequence[str], summary: Sequence[str]) -> None:
        body = "\n\n".join([*(indent(each, "  ") for each in scenarios), ""])
        feature = f"Feature: Disagreements with the reference engine\n\n{body}" if scenarios else ""
        text = feature + _comments([*summary, f"again: {self._command()}"])
        try:
            click.echo(text)
        finally:  # A closed pipe must not cost the findings.
            if self.output:
                write_atomically(self.output, text + "\n")

    def _command(self) -> str:
        options = [word for path in self.models for word in ("--model", str(path))]
        options += ["--seed", str(self.seed), "--cases", str(self.cases), "--profile", self.profile]
        options += [word for name in self.avoid for word in ("--avoid", name)]
        options += [word for kind in self.known for word in ("--known", kind)]
        options += ["--no-shrink"] * (not self.shrink) + (self.shake.options() if self.shake else [])
        return shlex.join(["bpmn-conformance", "fuzz", *self.choice.public_arguments(), *options])


def why_not_judged(unjudged: Counter[str], what: str = "not judged") -> list[str]:
    reasons = unjudged.most_common(_MOST_REASONS)
    if others := unjudged.total() - sum(count for _, count in reasons):
        reasons.append((f"{len(unjudged) - len(reasons)} rarer reasons", others))
    return [f"{count} {what}: {printable(reason[:200])}" for reason, count in reasons]


def _first_lines(text: str) -> str:
    """An engine's message may hold a whole SQL statement."""
    lines = text.split("\n")
    return "\n".join(lines[:_MOST_LINES]) + (" ..." if len(lines) > _MOST_LINES else "")


def _comments(lines: Sequence[str]) -> str:
    return "\n".join(f"# {part}" for line in lines for part in printable(line).splitlines())
