"""Results files: writing them, reading them back, and merging the shards of one run."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import fastjsonschema
from attrs import asdict, evolve, fields_dict

from conformance.errors import InputError
from conformance.judging.baseline.causes import groups_under
from conformance.judging.grouping.group import Group
from conformance.judging.profiles import wider
from conformance.judging.results import FORMAT, Results, ScenarioResult
from conformance.judging.trial import Judgement
from conformance.outputs import read_text, require_format
from conformance.protocol import Json
from conformance.protocol.client import Hello
from conformance.protocol.schema import violation
from conformance.scenarios.clauses import Clause, register
from conformance.scenarios.scenario import Step

_Value = TypeVar("_Value", Clause, Hello, Judgement, Step, ScenarioResult, Results)


def results_text(results: Results, file: Path, groups: Sequence[Group] | None = None, **more: str) -> str:
    """The run's folder is given from the file's own, which holds on any machine."""
    folder = {"folder": os.path.relpath(results.folder, file.resolve().parent)} if results.paths else {}
    causes = {"groups": list(map(asdict, groups_under(results, None) if groups is None else groups))}
    return json.dumps(results.to_json() | causes | folder | more) + "\n"


def read_results(file: Path) -> Results:
    try:
        document = json.loads(read_text(file))
        found = document.get("format") if isinstance(document, dict) else None
        require_format(file, found, FORMAT, "a results file")
        _validator()(document, name_prefix="results")
        results = _build(
            Results,
            document,
            engine=_build(
                Hello, document["engine"], capabilities=frozenset(document["engine"]["capabilities"])
            ),
            scenarios=tuple(map(_scenario, document["scenarios"])),
            plain_failures=tuple(map(_scenario, document.get("plain_failures", ()))),
            suite={name: tuple(clauses) for name, clauses in document["suite"].items()},
            folder=_folder(document, file.resolve().parent),
            register=_register(document),
        )
        for name, count in Counter(each.id for each in results.scenarios + results.plain_failures).items():
            if count > 1 or name not in results.suite:
                raise ValueError(f"the scenario {name} is {'there twice' if count > 1 else 'not in `suite`'}")
    except (ValueError, RecursionError) as error:  # Those of JSON and of the schema are ValueErrors.
        raise InputError(f"the results file {file} is damaged: {error}") from None
    return results


def _register(document: Json) -> dict[str, Clause]:
    if "register" not in document:
        # Of the first release. We still have all its clauses, and it knew none that its suite does not cite.
        cited = {name for names in document["suite"].values() for name in names}
        return {
            name: each
            for name, each in register().items()
            if name in cited or each.not_applicable or not cited
        }
    clauses: dict[str, Clause] = {}
    for clause in (_build(Clause, given) for given in document["register"]):
        if clauses.setdefault(clause.id, clause) is not clause:
            raise ValueError(f"the clause {clause.id} is there twice")
        if unknown := [name for name in clause.claims if name not in document["suite"]]:
            raise ValueError(f"the clause {clause.id} claims {unknown[0]}, which is not in `suite`")
    return clauses


def _folder(document: Json, beside: Path) -> Path:
    """The file may have been moved since, or be from the first release, which recorded no folder."""
    recorded = [beside / document["folder"]] if "folder" in document else []
    for folder in (*recorded, Path.cwd(), beside, *beside.parents):
        if all((folder / path).exists() for path in document.get("paths", ())):
            return folder.resolve()
    return Path.cwd()


@cache
def _validator() -> Callable[..., object]:
    schema = json.loads(Path(__file__).parent.with_name("results.schema.json").read_bytes())
    validator: Callable[..., object] = fastjsonschema.compile(schema)
    return validator


def _scenario(given: Json) -> ScenarioResult:
    steps = tuple(_build(Step, step) for step in given["steps"])
    for index in (given["step"], *given.get("also_failed_at", ()), *given.get("restarts", ())):
        if index not in (None, *range(len(steps))) or isinstance(index, float):
            raise ValueError(f"the scenario {given['id']} has no step {index}")
    if any(len(set(map(len, step.table or ()))) > 1 for step in steps):
        raise ValueError(f"the scenario {given['id']} has a table with rows of different lengths")
    if problem := violation("observe-reply", {"instances": given["instances"]}, given["id"]):
        raise ValueError(problem)
    # The verdict is what counts, should a program have changed it and not `runs`.
    runs = given["runs"] if given["verdict"] in given["runs"] else {given["verdict"]: 1}
    return _build(ScenarioResult, given, steps=steps, judgement=_build(Judgement, given), runs=runs)


def _build(kind: type[_Value], given: Json, **converted: Any) -> _Value:
    names = fields_dict(kind).keys() & given.keys() - converted.keys()
    return kind(**{name: _as_tuples(given[name]) for name in names}, **converted)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def read_runs(files: Iterable[Path]) -> list[Results]:
    """One run for each engine and mode, in the files' order. One that lacks a shard is incomplete."""
    runs: dict[str, Results] = {}
    firsts: dict[tuple[str, tuple[str, ...]], Results] = {}
    for file in files:
        shard = read_results(file)
        shard = evolve(shard, complete=shard.complete or shard.shard_missing, shard_missing=False)
        name = shard.engine.name + shard.shaken
        try:
            # Runs of different feature files know different scenarios; runs of the same files must not.
            first = firsts.setdefault((name, shard.paths), shard)
            runs[name] = merge(runs[name], shard) if name in runs else shard
            _require_same_scenarios(first, shard, first.suite.keys() | shard.suite)
        except InputError as error:
            raise InputError(f"cannot merge {file} with the other results of {name}: {error}") from None
    return [
        evolve(run, complete=False, shard_missing=run.complete) if run.other_shards else run
        for run in runs.values()
    ]


def merge(one: Results, other: Results) -> Results:
    if one.engine.version != other.engine.version:
        raise InputError(f"it is of version {other.engine.version}, not {one.engine.version}")
    if one.engine != other.engine:
        raise InputError("its adapter declares another dialect, or other capabilities or assists")
    if one.seeds != other.seeds:
        raise InputError(f"it was run under {other.seeds} seeds, not {one.seeds}")
    if one.suite_version != other.suite_version:
        raise InputError(f"its suite is version {other.suite_version}, not {one.suite_version}")
    _require_same_scenarios(one, other, one.suite.keys() & other.suite)
    both = one.register.keys() & other.register
    if differing := [name for name in both if one.register[name] != other.register[name]]:
        raise InputError(f"its register differs, as in the clause {min(differing)}")
    found = {result.id: result for result in one.scenarios + one.plain_failures}
    for result in other.scenarios + other.plain_failures:
        first = found.setdefault(result.id, result)
        if (first.steps, first.models) != (result.steps, result.models):
            raise InputError(f"its suite differs, as in the scenario {result.id}")
        if (first.verdict, first.runs.keys()) != (result.verdict, result.runs.keys()):
            now, before = (" and ".join(sorted(each.runs)) for each in (result, first))
            raise InputError(f"they conflict: {result.id} is {now} here and {before} there")
        if others := set(result.failed_at) - set(first.failed_at):
            found[result.id] = evolve(first, also_failed_at=tuple(sorted({*first.also_failed_at, *others})))
    suite = {**one.suite, **other.suite}
    clauses = {**_rows_judged(one), **_rows_judged(other)} or one.register
    # One run may have judged a scenario that only the other's register claims.
    for clause in clauses.values():
        found |= {name: _claimed(found[name], clause) for name in clause.claims if name in found}
    return evolve(
        one.holding(found[name] for name in suite if name in found),
        suite=suite,
        register=clauses,
        profile=wider(one.profile, other.profile),
        profiles={**one.profiles, **other.profiles},
        engine_options=other.engine_options if one.engine_options is None else one.engine_options,
        complete=one.complete and other.complete,
        paths=tuple(dict.fromkeys(one.paths + other.paths)),
        folder=one.folder if one.paths else other.folder,
        other_shards=tuple(sorted({*one.other_shards, *other.other_shards} - found.keys())),
    )


def _require_same_scenarios(one: Results, other: Results, names: Iterable[str]) -> None:
    if differing := [name for name in names if one.suite.get(name) != other.suite.get(name)]:
        raise InputError(f"its suite differs, as in the scenario {min(differing)}")


def _rows_judged(run: Results) -> dict[str, Clause]:
    """A run whose scenarios cite nothing has the shipped rows, but not the scenarios that they need."""
    cites = any(run.suite.values())
    return {name: clause for name, clause in run.register.items() if cites or not clause.shipped}


def _claimed(result: ScenarioResult, clause: Clause) -> ScenarioResult:
    return evolve(
        result,
        clauses=tuple(dict.fromkeys((*result.clauses, clause.id))),
        titles={**result.titles, clause.id: clause.title},
        claimed=result.claimed or not clause.is_ruling,
    )
