"""What a run found."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from attrs import Factory, asdict, evolve, field, frozen

from conformance import __version__
from conformance.judging.obstacles import is_built_on_the_reference
from conformance.judging.profiles import WHOLE_RUNS, has_row, judges_by_clause
from conformance.judging.shaking import disturbance_of, label_of
from conformance.judging.statuses import NOT_SHAKEN, ClauseResult, clause_status
from conformance.judging.trial import Judgement, Verdict
from conformance.protocol import Json
from conformance.protocol.capabilities import lacked_in
from conformance.protocol.client import Hello
from conformance.scenarios.clauses import Clause, place_in_suite, register
from conformance.scenarios.gathering import Gathered
from conformance.scenarios.scenario import Defect, Scenario, Step
from conformance.scenarios.vocabulary import deploys

FORMAT = 1
_REPEATS_OF_A_FLAKY = 20
_WORST_FIRST = ("fail", "error", "unsupported", "pass")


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
    needs: tuple[str, ...] = ()  # Capabilities.
    also_failed_at: tuple[int, ...] = ()  # The indexes of the other steps at which repeats failed.
    titles: Mapping[str, str] = field(factory=dict, hash=False)  # Of those of its clauses that are a user's.
    claimed: bool = False  # A user's clause demands it, even if it is a ruling's.
    leans_on: tuple[str, ...] = ()  # Of a user's failure: rulings that an engine may decide otherwise.

    @classmethod
    def of(cls, scenario: Scenario, judgement: Judgement, runs: Mapping[Verdict, int]) -> Self:
        place = place_in_suite(scenario.file.absolute())
        return cls(
            id=scenario.id,
            name=scenario.name,
            file=f"features/{place}" if place else str(scenario.file),
            line=scenario.line,
            profile=scenario.profile,
            clauses=scenario.clauses,
            steps=scenario.steps,
            models=() if isinstance(scenario.plan, Defect) else tuple(scenario.plan.models),
            judgement=judgement,
            runs=dict(runs),
            shipped=place is not None,
            needs=tuple(sorted(scenario.prerequisites)),
            titles={clause.id: clause.title for clause in scenario.own_clauses},
            claimed=scenario.is_claimed,
        )

    def with_rerun(self, rerun: "ScenarioResult") -> "ScenarioResult":
        """The worst run stands: a fault that shows once in a hundred is a fault."""
        worst = min(self, rerun, key=lambda it: (_WORST_FIRST.index(it.verdict), it.judgement.is_shaken))
        others = {*self.failed_at, *rerun.failed_at} - {worst.judgement.step}
        runs = dict(Counter(self.runs) + Counter(rerun.runs))
        return evolve(worst, runs=runs, also_failed_at=tuple(sorted(others)))

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def flaky(self) -> bool:
        return "pass" in self.runs and "fail" in self.runs

    @property
    def fails_plainly(self) -> bool:
        return self.verdict == "fail" and not self.judgement.is_shaken

    @property
    def disturbance(self) -> str:
        return disturbance_of(self.judgement, self.steps, self.flaky)

    @property
    def differs(self) -> bool:
        """The engine chose otherwise where we had to rule. That is no deviation."""
        return self.profile == "ruling" and self.verdict == "fail" and not self.claimed

    @property
    def standing(self) -> str:
        """Its verdict, as shown."""
        return "flaky" if self.flaky else "differs" if self.differs else self.verdict

    @property
    def selection(self) -> list[str]:
        """The options that choose it again, under the same schedule."""
        seed = self.judgement.seed
        return [*(["--seed", str(seed)] if seed and self.verdict != "pass" else []), "--id", self.id]

    @property
    def lacked(self) -> list[str]:
        """The capabilities for lack of which it was not run."""
        not_begun = self.verdict == "unsupported" and self.judgement.step is None
        return lacked_in(self.judgement.message) if not_begun else []

    def is_refused_by_the_reference(self, engine: Hello) -> bool:
        """Of a real engine, a refusal is a finding. Here it is often a slip, such as a lost flow."""
        return self.verdict == "unsupported" and not self.lacked and is_built_on_the_reference(engine)

    @property
    def models_sent(self) -> tuple[str, ...]:
        """Those of the steps that were reached."""
        step = self.judgement.step
        if self.judgement.malformed or (step is None and self.verdict == "unsupported"):
            return ()
        reached = self.steps if step is None else self.steps[: step + 1]
        return self.models[: sum(deploys(each.text) for each in reached)]

    @property
    def failed_at(self) -> tuple[int, ...]:
        step = self.judgement.step
        return (step, *self.also_failed_at) if self.verdict == "fail" and step is not None else ()

    @property
    def places(self) -> tuple[str, ...]:
        """The steps at which it failed, by their words, which outlast moved lines and added steps."""
        return tuple(map(self.place_of, self.failed_at))

    def place_of(self, index: int) -> str:
        words = self.steps[index].text
        nth = sum(step.text == words for step in self.steps[: index + 1])
        return words if nth == 1 else f"{words} #{nth}"

    def to_json(self) -> Json:
        fields = asdict(self, filter=lambda attribute, _: attribute.name != "exchanges")
        return {"id": self.id, **fields.pop("judgement"), "flaky": self.flaky, **fields}


@frozen(slots=False)
class Results:
    engine: Hello
    scenarios: tuple[ScenarioResult, ...]
    # The clauses cited by every scenario that could have been run, so a filtered run knows what it left out.
    suite: Mapping[str, tuple[str, ...]]
    complete: bool = True  # False if the run was cut short.
    suite_version: str = __version__
    paths: tuple[str, ...] = ()  # The feature files and folders that were given, if any.
    other_shards: tuple[str, ...] = ()  # The scenarios that were selected, but left to other shards.
    shard_missing: bool = False  # It is incomplete for no other reason, so merging can still complete it.
    profiles: Mapping[str, str | None] = Factory(dict)  # Of the scenarios in `suite`.
    folder: Path = field(factory=Path.cwd, eq=False)  # Where `paths` and the users' own files start from.
    engine_options: tuple[str, ...] | None = None  # Without secrets. The first release recorded none.
    register: Mapping[str, Clause] = Factory(register)  # What it was judged by.
    profile: str | None = None  # It is a whole run of this `--profile`.
    shake: str | None = None  # The mode of `--shake`.
    seeds: int = 0  # How many each scenario was to run under.
    # A shaken run keeps these out of `scenarios`, and so out of every count: they are a plain run's findings.
    plain_failures: tuple[ScenarioResult, ...] = ()

    @property
    def release(self) -> str:
        return f"{self.engine.name} {self.engine.version}".strip()

    @property
    def title(self) -> str:
        """Whatever shows a shaken run says so, and it cannot pass for a plain one."""
        return self.release + self.shaken

    @property
    def shaken(self) -> str:
        return label_of(self.shake) if self.shake else ""

    def holding(self, results: Iterable[ScenarioResult]) -> Self:
        found = tuple(results)
        apart = {each.id: each for each in found if self.shake and each.fails_plainly}
        scenarios = tuple(each for each in found if each.id not in apart)
        return evolve(self, scenarios=scenarios, plain_failures=tuple(apart.values()))

    @property
    def judged_any(self) -> bool:
        return any(result.verdict in ("pass", "fail") for result in self.scenarios)

    @property
    def tells_nothing(self) -> bool:
        """Where every disturbance was declined, scenarios that had nothing to shake do not make a pass."""
        shaken = [result for result in self.scenarios if result.judgement.is_shaken]
        wrong = [result for result in self.scenarios if result.verdict in ("fail", "error")]
        telling = [*shaken, *wrong] if shaken else self.scenarios
        return all(result.verdict == "unsupported" or result.judgement.malformed for result in telling)

    def command_for(self, result: ScenarioResult, command: str = "run") -> list[str]:
        """The words that run one scenario again, from the folder of the run. Also for `bug-report`."""
        options = ("--adapter", "YOUR-ADAPTER") if self.engine_options is None else self.engine_options
        paths: tuple[str, ...] = () if result.shipped else (result.file,)
        if result.shipped and result.claimed and self.paths:  # The claim is in a register that they lead to.
            paths = (*self.paths, *["--suite"] * any(clause.shipped for clause in self.register.values()))
        repeat = max(sum(result.runs.values()), _REPEATS_OF_A_FLAKY)
        again = ("--repeat", str(repeat)) if result.flaky else ()
        shake = ("--shake", self.shake) if self.shake and not result.fails_plainly else ()
        return ["bpmn-conformance", command, *paths, *options, *shake, *again, *result.selection]

    def profile_of_each(self) -> dict[str, str | None]:
        """The first release did not record the profile of a scenario that was not run."""
        ran = {result.id: result.profile for result in self.scenarios}
        return {name: ran.get(name, self.profiles.get(name)) for name in self.suite}

    @cached_property
    def by_id(self) -> dict[str, ScenarioResult]:
        return {result.id: result for result in self.scenarios}

    @cached_property
    def not_shaken(self) -> frozenset[str]:
        return frozenset(result.id for result in self.plain_failures)

    @cached_property
    def rows(self) -> dict[str, Clause]:
        return {name: clause for name, clause in self.register.items() if has_row(clause, self.profile)}

    @cached_property
    def judging(self) -> dict[str, tuple[str, ...]]:
        """For each row, the scenarios that have a say in it, run or not."""
        return judges_by_clause(self.rows, self.suite, self.profile_of_each())

    @cached_property
    def scope(self) -> frozenset[str]:
        """The scenarios of a whole run. One with no profile is left out only if all that it cites is."""
        if self.profile is None:
            return frozenset(self.suite)
        # Beside a user's register the shipped clauses have no rows, but can still be cited.
        left_out = {name for name, clause in register().items() if not has_row(clause, self.profile)}
        return frozenset(
            name
            for name, profile in self.profile_of_each().items()
            if profile in WHOLE_RUNS[self.profile]
            or not (profile or (self.suite[name] and left_out.issuperset(self.suite[name])))
        ).union(*self.judging.values())

    @property
    def uncovered(self) -> list[str]:
        """The user's clauses that no scenario judges."""
        return [each.id for each in self.clauses() if each.status == "no scenario"]

    @property
    def citing_none(self) -> list[str]:
        """Only beside a user's register is that a gap."""
        has_own = not all(clause.shipped for clause in self.register.values())
        return [name for name, cited in self.suite.items() if has_own and not cited]

    def within(self, profile: str | None) -> Self:
        """`suite` stays whole, or a baseline's other entries would seem to be gone."""
        scope = evolve(self, profile=profile).scope
        other_shards = tuple(name for name in self.other_shards if name in scope)
        whole_now = self.shard_missing and not other_shards
        return evolve(
            self,
            profile=profile,
            scenarios=tuple(result for result in self.scenarios if result.id in scope),
            plain_failures=tuple(result for result in self.plain_failures if result.id in scope),
            other_shards=other_shards,
            complete=self.complete or whole_now,
            shard_missing=self.shard_missing and not whole_now,
        )

    def clauses(self, rows: Mapping[str, Clause] | None = None) -> list[ClauseResult]:
        """One for each of its rows, or of those of several runs."""
        return [self._summary(clause) for clause in (self.rows if rows is None else rows).values()]

    def _summary(self, clause: Clause) -> ClauseResult:
        if clause.id not in self.rows:
            return ClauseResult(clause.id, "not run", {}, ())
        results = {name: self.by_id.get(name) for name in self.judging[clause.id]}
        counts = Counter(each.verdict if each else self.left_out_as(name) for name, each in results.items())
        assists = {assist for each in results.values() if each for assist in each.judgement.assists}
        status = clause_status(self.rows[clause.id], counts)
        return ClauseResult(clause.id, status, dict(sorted(counts.items())), tuple(sorted(assists)))

    def left_out_as(self, name: str) -> str:
        return NOT_SHAKEN if name in self.not_shaken else "not run"

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "engine": asdict(self.engine, filter=lambda field, value: field.name != "plain_tasks" or value)
            | {"capabilities": sorted(self.engine.capabilities)},
            "suite_version": self.suite_version,
            "complete": self.complete,
            "paths": self.paths,
            "engine_options": self.engine_options,
            "scenarios": [result.to_json() for result in self.scenarios],
            "clauses": [asdict(clause) for clause in self.clauses()],
            "register": [asdict(clause) for clause in self.register.values()],
            "profile": self.profile,
            "shake": self.shake,
            "seeds": self.seeds,
            "plain_failures": [result.to_json() for result in self.plain_failures],
            "suite": self.suite,
            "profiles": self.profiles,
            "other_shards": self.other_shards,
            "shard_missing": self.shard_missing,
        }


def unjudged(gathered: Gathered, profile: str | None = None) -> Results:
    """Before any engine is asked: it knows its rows, its scope and its gaps."""
    return Results(
        Hello("", "", "portable", frozenset(), (), False),
        scenarios=(),
        suite={name: scenario.cited for name, scenario in gathered.suite.items()},
        profiles={name: scenario.profile for name, scenario in gathered.suite.items()},
        register=gathered.clauses,
        profile=profile,
    )


def joint_register(runs: Sequence[Results]) -> dict[str, Clause]:
    """The rows of all the runs. Where two word a clause differently, the later one stands."""
    return {name: clause for run in runs for name, clause in run.rows.items()}
