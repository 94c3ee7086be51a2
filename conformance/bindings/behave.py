"""The step table for behave: call `bind()` in a file of the `steps` folder."""

from functools import cache
from pathlib import Path
from typing import Any

import behave.parser
from behave.exception import ConfigError
from behave.matchers import Matcher
from behave.model import Step
from behave.runner import the_step_registry  # `step_registry.registry` is replaced at start-up; this is not.

from conformance.adapters.catalogue import DEFAULT_TIMEOUT
from conformance.bindings.session import Walk, session_for
from conformance.errors import InputError
from conformance.outputs import read_text
from conformance.reports.terminal import explain
from conformance.reports.text import one_line, printable
from conformance.results import ScenarioResult
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.vocabulary import find_step


class NotJudged(Exception):
    """The verdict `error`. behave counts any exception but an AssertionError as an error."""


def bind(engine: object = None, adapter: str | None = None, timeout: float = DEFAULT_TIMEOUT) -> None:
    """`engine` is a name as for `--engine`, or an adapter's class or object; `adapter` is a command.

    `behave -D engine=NAME` and `-D adapter=COMMAND` take their place.
    """

    def perform(context: Any) -> None:
        """One of the steps that `bpmn-conformance steps` lists."""
        result = None
        if "conformance_walk" not in context:  # behave clears it after each scenario.
            given = context.config.userdata
            if "engine" in given or "adapter" in given:
                session = session_for(given.get("engine"), given.get("adapter"), timeout)
            else:
                session = session_for(engine, adapter, timeout)
            context.conformance_walk = Walk(_compiled(context.scenario), session.connect())
            result = context.conformance_walk.begin()
        if result := result or context.conformance_walk.step():
            _report(result, context.scenario)

    # First in line and for every keyword: a step that another definition took would go unjudged.
    for keyword, definitions in the_step_registry.steps.items():
        definitions.insert(0, _Vocabulary(perform, "a step of bpmn-conformance", keyword))
    behave.parser.parse_file = _parse_file


class _Vocabulary(Matcher):  # type: ignore[misc]
    def compile(self) -> "_Vocabulary":
        return self

    def check_match(self, step_text: str) -> list[object] | None:
        return [] if find_step(step_text) else None


def _parse_file(filename: str, language: str | None = None) -> Any:
    """In place of behave's own, which refuses a byte order mark and passes a scenario with no steps."""
    try:
        feature = behave.parser.parse_feature(read_text(Path(filename)), language, filename)
    except InputError as error:
        raise ConfigError(printable(str(error))) from None
    for scenario in feature.walk_scenarios() if feature else ():
        if not scenario.steps and not scenario.background_steps:
            scenario.steps.append(
                Step(filename, scenario.line, "Then", "then", "(the scenario has no steps)")
            )
    return feature


@cache
def _by_line(file: Path) -> dict[int, Scenario]:
    return {scenario.line: scenario for scenario in read_scenarios([file])}


def _compiled(running: Any) -> Scenario:
    """For a row of an outline, both parsers give the line of the row."""
    scenario = _by_line(Path(running.filename)).get(running.line)
    if scenario is None or [step.line for step in scenario.steps] != [
        step.line for step in running.all_steps
    ]:
        raise NotJudged(f"{running.location}: this is not standard Gherkin; check the case of its keywords")
    return scenario


def _report(result: ScenarioResult, running: Any) -> None:
    details = "\n".join([one_line(result.id), *explain(result)])
    match result.verdict:
        case "fail":
            raise AssertionError(details)
        case "error":
            raise NotJudged(details)
        case "unsupported":
            running.skip(one_line(f"unsupported: {result.judgement.message}"))
        case "pass" if result.judgement.assists:
            print(one_line(f"assisted: {', '.join(result.judgement.assists)}"))
