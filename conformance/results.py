"""What a run found. A clause's status is computed from its scenarios, never typed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from attrs import asdict, frozen

from conformance import __version__
from conformance.protocol import Json
from conformance.protocol.client import Hello
from conformance.running.trial import VERDICTS, Judgement, Verdict
from conformance.scenarios.clauses import SUITE, register
from conformance.scenarios.scenario import Defect, Scenario, Step

FORMAT = 1


@frozen
class ScenarioResult:
    """Holds all that a report shows, so that a results file can be rendered without the feature files."""

    id: str
    name: str
    file: str  # Of a shipped scenario: from the suite's folder, after `features/`.
    line: int
    profile: str | None
    clauses: tuple[str, ...]
    steps: tuple[Step, ...]
    models: tuple[str, ...]
    judgement: Judgement
    runs: Mapping[Verdict, int]
    shipped: bool = True

    @classmethod
    def of(cls, scenario: Scenario, judgement: Judgement, runs: Mapping[Verdict, int]) -> Self:
        file = scenario.file.resolve()
        shipped = file.is_relative_to(SUITE.resolve())
        return cls(
            id=scenario.id,
            name=scenario.name,
            file=str(Path("features") / file.relative_to(SUITE.resolve()) if shipped else scenario.file),
            line=scenario.line,
            profile=scenario.profile,
            clauses=scenario.clauses,
            steps=scenario.steps,
            models=() if isinstance(scenario.plan, Defect) else tuple(scenario.plan.models),
            judgement=judgement,
            runs=dict(runs),
            shipped=shipped,
        )

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def flaky(self) -> bool:
        return "pass" in self.runs and "fail" in self.runs

    def to_json(self) -> Json:
        fields = asdict(self)
        return {"id": self.id, **fields.pop("judgement"), "flaky": self.flaky, **fields}


@frozen
class ClauseResult:
    id: str
    status: str
    counts: Mapping[str, int]  # By verdict, and "not run".
    assists: tuple[str, ...]


def tally(counts: Mapping[Any, int]) -> str:
    """Such as "3 pass, 1 fail"."""
    return ", ".join(f"{counts[name]} {name}" for name in (*VERDICTS, "flaky", "not run") if counts.get(name))


def clause_status(counts: Mapping[str, int]) -> str:
    seen = {verdict for verdict, count in counts.items() if count}
    if seen & {"fail", "flaky"}:
        return "deviates"
    if seen <= {"not run"}:
        return "not run"
    if seen & {"error", "not run"}:
        return "incomplete"
    return "conformant" if seen == {"pass"} else "partial" if "pass" in seen else "unsupported"


@frozen
class Results:
    engine: Hello
    scenarios: tuple[ScenarioResult, ...]
    # The clauses of every scenario that could have been run, so that a filtered run knows what it left out.
    suite: Mapping[str, tuple[str, ...]]
    complete: bool = True  # False if the run was cut short.
    suite_version: str = __version__
    paths: tuple[str, ...] = ()  # The feature files and folders that were given, if any.
    other_shards: tuple[str, ...] = ()  # The scenarios that were selected, but left to other shards.

    @property
    def title(self) -> str:
        return f"{self.engine.name} {self.engine.version}".strip()

    def clauses(self) -> list[ClauseResult]:
        results = {result.id: result for result in self.scenarios}
        counts: dict[str, Counter[str]] = {name: Counter() for name in register()}
        assists: dict[str, set[str]] = {name: set() for name in register()}
        for name, cited in self.suite.items():
            result = results.get(name)
            for clause in counts.keys() & cited:
                counts[clause][result.verdict if result else "not run"] += 1
                assists[clause].update(result.judgement.assists if result else ())
        return [
            ClauseResult(
                name,
                "not applicable" if clause.not_applicable else clause_status(counts[name]),
                dict(sorted(counts[name].items())),
                tuple(sorted(assists[name])),
            )
            for name, clause in register().items()
        ]

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "engine": asdict(self.engine) | {"capabilities": sorted(self.engine.capabilities)},
            "suite_version": self.suite_version,
            "complete": self.complete,
            "paths": self.paths,
            "scenarios": [result.to_json() for result in self.scenarios],
            "clauses": [asdict(clause) for clause in self.clauses()],
            "suite": self.suite,
            "other_shards": self.other_shards,
        }


def index_of(scenarios: Iterable[Scenario]) -> dict[str, tuple[str, ...]]:
    return {scenario.id: scenario.clauses for scenario in scenarios}
