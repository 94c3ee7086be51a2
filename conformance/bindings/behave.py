"""The step table for behave: call `bind()` in a file of the `steps` folder."""

import inspect
from pathlib import Path
from typing import Any

from attrs import evolve
from behave.matchers import Matcher
from behave.runner import the_step_registry  # `step_registry.registry` is replaced at start-up; this is not.

from conformance.bindings.behave_features import Features, refuse_files_that_behave_skips
from conformance.bindings.session import session_for, stale_entries
from conformance.engine_choice import DEFAULT_TIMEOUT
from conformance.judging.baseline.entries import Baseline
from conformance.judging.baseline.file import read_baseline
from conformance.judging.baseline.gate import accounting_for, news_of
from conformance.judging.baseline.whereabouts import Found, whereabouts
from conformance.judging.results import ScenarioResult
from conformance.protocol.client import Hello
from conformance.reports.news import label
from conformance.reports.terminal import explain
from conformance.reports.text import one_line, printable
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.vocabulary import find_step


class NotJudged(Exception):
    """The verdict `error`. behave counts any exception but an AssertionError as an error."""


def bind(
    engine: object = None,
    adapter: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    baseline: str | Path | None = None,
    json: str | Path | None = None,
) -> None:
    """`engine` is a name as for `--engine`, or an adapter's class or object; `adapter` is a command.
    `baseline`, and `json` for the results, are relative to the calling file.

    `behave -D engine=NAME`, `-D adapter=COMMAND`, `-D baseline=FILE` and `-D json=FILE` take their place.
    """
    steps_folder = Path(inspect.stack(0)[1].filename).absolute().parent
    if steps_folder.name == "steps":
        refuse_files_that_behave_skips(steps_folder.parent)
    bound = steps_folder / baseline if baseline else None
    features = Features(steps_folder / json if json else None)
    gates: dict[Path, Baseline] = {}

    def baseline_of(context: Any) -> Baseline | None:
        given = context.config.userdata.get("baseline")
        path = Path(given) if given else bound
        if path and path not in gates:
            gates[path] = _read_for_run(path, context)
        return gates[path] if path else None

    def perform(context: Any) -> None:
        """One of the steps that `bpmn-conformance steps` lists."""
        result, known = None, baseline_of(context)
        if "conformance_walk" not in context:  # behave clears it after each scenario.
            given = context.config.userdata
            if "engine" in given or "adapter" in given:
                session = session_for(given.get("engine"), given.get("adapter"), timeout)
            else:
                session = session_for(engine, adapter, timeout)
            client = session.connect()
            if known:
                known.require_engine(client.hello.name)
            context.conformance_walk = session.walk(_compiled(context.scenario, features), features.recording)
            result = context.conformance_walk.begin()
        if result := result or context.conformance_walk.step():
            _report(result, context.conformance_walk.engine, context.scenario, known)

    # First in line and for every keyword: a step that another definition took would go unjudged.
    for keyword, definitions in the_step_registry.steps.items():
        definitions.insert(0, _Vocabulary(perform, "a step of bpmn-conformance", keyword))
    features.install()


def _read_for_run(path: Path, context: Any) -> Baseline:
    features = Path(context.config.base_dir)
    scenarios = read_scenarios([features])
    entries = whereabouts(read_baseline(path), Found.among(scenarios, [features]))
    # Where the shipped suite is linked in, an entry with no file that is not found is gone too.
    if any(scenario.file.resolve().is_relative_to(SUITE.resolve()) for scenario in scenarios):
        shipped = [name for name in entries.strays if entries.baseline.deviations[name].file is None]
        entries = evolve(entries, gone=(*entries.gone, *shipped))

    def no_entry_is_stale() -> None:
        if entries.gone:
            raise AssertionError(printable(stale_entries(entries)))

    context.add_cleanup(no_entry_is_stale, layer="testrun")
    return entries.baseline


class _Vocabulary(Matcher):  # type: ignore[misc]
    def compile(self) -> "_Vocabulary":
        return self

    def check_match(self, step_text: str) -> list[object] | None:
        return [] if find_step(step_text) else None


def _compiled(running: Any, features: Features) -> Scenario:
    """For a row of an outline, both parsers give the line of the row."""
    scenario = features.scenario_at(Path(running.filename), running.line)
    if scenario is None or [step.line for step in scenario.steps] != [
        step.line for step in running.all_steps
    ]:
        raise NotJudged(f"{running.location}: this is not standard Gherkin; check the case of its keywords")
    return scenario


def _report(result: ScenarioResult, engine: Hello, running: Any, baseline: Baseline | None) -> None:
    details = "\n".join([one_line(result.id), *explain(result)])
    news = news_of(result, baseline) if baseline else None
    if news and not news.harmless and news.kind != "error":
        raise AssertionError(f"{one_line(label(news))} {details}")
    match result.verdict:
        case "fail" if baseline and (known := accounting_for(result, baseline)):
            running.skip(one_line(f"known deviation: {known.reason or details}"))
        case "fail" if result.differs:
            running.skip(one_line(f"differs: {details}"))
        case "fail":
            raise AssertionError(details)
        case "error":
            raise NotJudged(details)
        case "unsupported" if result.is_refused_by_the_reference(engine) and not baseline:
            raise NotJudged(details)
        case "unsupported":
            running.skip(one_line(f"unsupported: {result.judgement.message}"))
        case "pass" if result.judgement.assists:
            print(one_line(f"assisted: {', '.join(result.judgement.assists)}"))
