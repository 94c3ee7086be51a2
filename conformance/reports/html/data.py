"""What the page shows, as JSON. A scenario that several runs share is in it once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from conformance.adapters.notes import ASSISTS
from conformance.judging.results import ScenarioResult, joint_register
from conformance.protocol import Json
from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.reports.html.causes import advice, headline, sections
from conformance.reports.html.models import Models
from conformance.reports.html.outcomes import outcome
from conformance.reports.html.slices import family_by_clause, slices
from conformance.reports.html.words import LEGEND, NONE, VERDICTS, verdict_of
from conformance.reports.rows import Run
from conformance.reports.status import coverage, of_profile, of_shaking
from conformance.reports.text import printable
from conformance.scenarios.clauses import Clause
from conformance.scenarios.scenario import PROFILES


def page_data(runs: Sequence[Run]) -> Json:
    register, models = joint_register([run.results for run in runs]), Models()
    family_of = family_by_clause(register)
    # Two releases may word one id differently, and a failing step is an index into its own wording.
    wordings: dict[object, int] = {}
    scenarios: list[Json] = []
    engines = []
    for run, key in zip(runs, _keys(runs), strict=True):
        judged = {(name, clause) for clause, names in run.results.judging.items() for name in names}
        results = []
        for result in run.results.scenarios + run.results.plain_failures:
            wording = (result.id, result.name, result.profile, result.clauses, result.steps, result.models)
            if wordings.setdefault(wording, len(scenarios)) == len(scenarios):
                judges = [clause for clause in result.clauses if (result.id, clause) in judged]
                scenarios.append(_scenario(result, family_of, models) | {"judges": judges})
            results.append({"scenario": wordings[wording], **outcome(run, result, models)})
        engines.append({"key": key, **_engine(run, family_of), "results": results})
    profiles = {each["profile"] for engine in engines for each in engine["slices"]}
    shown: Json = _printable(
        {
            "engines": engines,
            "scenarios": scenarios,
            "models": models.to_json(),
            "clauses": _clauses(runs, register),
            "citingNone": list(dict.fromkeys(name for run in runs for name in run.results.citing_none)),
            "families": sorted({family for scenario in scenarios for family in scenario["families"]}),
            "profiles": [profile for profile in (*PROFILES, NONE) if profile in profiles],
            "verdicts": list(VERDICTS),
            "none": NONE,
            "legend": [{"title": title, "words": list(words.items())} for title, words in LEGEND.items()],
            "assists": list(ASSISTS.items()),
            "capabilities": sorted((CAPABILITIES | UNCATALOGUED).items()),
        }
    )
    return shown | {"texts": list(models.texts)}  # To the letter, as they can be saved.


def _keys(runs: Sequence[Run]) -> list[str]:
    names = [run.results.engine.name + run.results.shaken for run in runs]
    return [
        f"{name} ({names[:index].count(name) + 1})" if name in names[:index] else name
        for index, name in enumerate(names)
    ]


def _engine(run: Run, family_of: Mapping[str, str]) -> Json:
    results = run.results
    verdicts = Counter(verdict_of(run, result) for result in results.scenarios)
    briefly = [word for word in ("fail", "flaky", "error") if verdicts[word]] or ["pass"]
    assists = Counter(assist for result in results.scenarios for assist in result.judgement.assists)
    return {
        "version": results.engine.version,
        "suite": f"Suite {results.suite_version}{of_profile(results)}.{of_shaking(results)}",
        "capabilities": sorted(results.engine.capabilities),
        "coverage": coverage(results).strip(),
        "briefly": [(word, f"{verdicts[word]} {word}") for word in briefly],
        "headline": headline(run),
        "advice": advice(run),
        "sections": sections(run),
        "slices": slices(run, family_of),
        "assists": assists.most_common(),
        "rerunNote": _rerun_note(run),
    }


def _rerun_note(run: Run) -> str:
    if run.results.engine_options is None:
        return "These results do not say how the engine was started: put your own options for `YOUR-ADAPTER`."
    return "Paths are from the folder in which the run was made." if run.results.paths else ""


def _clauses(runs: Sequence[Run], register: Mapping[str, Clause]) -> list[Json]:
    judged = {clause for run in runs for clause, names in run.results.judging.items() if names}
    uncovered = {clause for run in runs for clause in run.results.uncovered} - judged
    return [
        {
            "id": clause.id,
            "title": clause.title,
            "requires": clause.requires,
            "source": clause.source,
            "reason": clause.reason,
            "ruling": clause.is_ruling,
            "exempt": clause.not_applicable,
            "uncovered": clause.id in uncovered,
        }
        for clause in register.values()
    ]


def _scenario(result: ScenarioResult, family_of: Mapping[str, str], models: Models) -> Json:
    return {
        "id": result.id,
        "name": result.name,
        "place": f"{result.file}:{result.line}",
        "profile": result.profile or NONE,
        "clauses": result.clauses,
        "families": sorted({family_of[clause] for clause in result.clauses if clause in family_of}),
        "steps": [
            {"keyword": step.keyword, "text": step.text, "argument": "\n".join(step.gherkin()[1:])}
            for step in result.steps
        ],
        "models": models.figures(result),
    }


def _printable(value: Any) -> Any:
    match value:
        case str():
            return printable(value)
        case dict():
            return {printable(key): _printable(item) for key, item in value.items()}
        case list() | tuple():
            return [_printable(item) for item in value]
    return value
