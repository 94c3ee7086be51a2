"""Scenarios as pytest-bdd tests: call `scenarios()` at the top level of a test module."""

import inspect
import os
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import pytest
from attrs import frozen
from gherkin.parser import Parser
from pytest_bdd import parser as bdd
from pytest_bdd import step
from pytest_bdd.gherkin_parser import GherkinDocument
from pytest_bdd.parsers import StepParser
from pytest_bdd.scenario import _get_scenario_decorator  # The public one reads the file itself.

from conformance.bindings.recording import Recording
from conformance.bindings.session import Session, session_for, stale_entries
from conformance.engine_choice import DEFAULT_TIMEOUT
from conformance.errors import InputError
from conformance.judging.baseline.entries import Baseline
from conformance.judging.baseline.file import read_baseline
from conformance.judging.baseline.gate import news_of
from conformance.judging.baseline.whereabouts import Found, whereabouts
from conformance.judging.results import ScenarioResult
from conformance.protocol.client import Hello
from conformance.reports.news import label
from conformance.reports.terminal import explain
from conformance.reports.text import one_line, printable
from conformance.scenarios.gathering import gather
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import select
from conformance.scenarios.vocabulary import find_step

_NEXT_STEP = pytest.StashKey[Callable[[], None]]()
_WRITTEN_AT_THE_END = pytest.StashKey[set[Recording]]()
_recorded_to: set[Path] = set()


class ScenarioFailed(pytest.fail.Exception):  # type: ignore[misc,name-defined]
    """The verdict `fail`. It alone can be an expected failure; a crash cannot."""


def scenarios(
    *paths: str | Path,
    engine: object = None,
    adapter: str | None = None,
    baseline: str | Path | None = None,
    tags: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    json: str | Path | None = None,
) -> None:
    """Add a test to the calling module for each scenario in `paths`, or else in the shipped suite.

    `engine` is a name as for `--engine`, or an adapter's class or object; `adapter` is a command.
    `paths`, `baseline`, and `json` for the results, are relative to the calling module.
    """
    module = inspect.stack(0)[1].frame.f_globals
    folder = Path(module["__file__"]).parent
    try:
        given = [folder / path for path in paths]
        gathered = gather(given)
        found = gathered.scenarios
        chosen = select(found, tags)
        known = whereabouts(read_baseline(folder / baseline), Found.among(found, given)) if baseline else None
        test_run = os.environ.get("PYTEST_XDIST_TESTRUNUID", "")  # The same in all workers.
        recording = Recording(_unshared(folder / json), gathered, given, test_run) if json else None
        binding = _Binding(
            session_for(engine, adapter, timeout), known.baseline if known else None, recording
        )
    except InputError as error:
        raise _failure(str(error)) from None
    step(_Vocabulary("a step of bpmn-conformance"), stacklevel=2)(_perform)
    features: dict[Path, bdd.Feature] = {}
    for scenario in chosen:
        if scenario.file not in features:
            features[scenario.file] = _HeadingParser(scenario).parse()
        _add(module, scenario.id, binding.test(scenario, features[scenario.file]))
    if known:

        def no_entry_is_stale() -> None:
            if known.gone:
                raise _failure(stale_entries(known))

        _add(module, "the baseline lists only scenarios that exist", no_entry_is_stale)


def _unshared(file: Path) -> Path:
    """Two recordings would write over each other."""
    if file.resolve() in _recorded_to:
        raise InputError(f"{file} is the `json` of another call of scenarios(); give each its own")
    _recorded_to.add(file.resolve())
    return file


def _add(module: dict[str, Any], title: str, test: Callable[..., None]) -> None:
    name = "test_" + re.sub(r"\W", "_", title)
    while name in module:
        name += "_"
    module[name] = test


def _failure(message: str) -> BaseException:
    return pytest.fail.Exception(printable(message), pytrace=False)


class _Vocabulary(StepParser):
    def is_matching(self, name: str) -> bool:
        return find_step(name) is not None

    def parse_arguments(self, name: str) -> dict[str, Any]:
        return {}


def _perform(request: pytest.FixtureRequest) -> None:
    if _NEXT_STEP not in request.node.stash:
        raise _failure(f"this step works only in scenarios bound by {__name__}.scenarios")
    request.node.stash[_NEXT_STEP]()


@frozen
class _Binding:
    session: Session
    baseline: Baseline | None
    recording: Recording | None

    def test(self, scenario: Scenario, feature: bdd.Feature) -> Callable[..., None]:
        run_steps = _under_pytest_bdd(scenario, feature)

        def test(request: pytest.FixtureRequest) -> None:
            request.node.user_properties.append(("scenario", scenario.id))
            self._write_at_the_end(request.session)
            try:
                client = self.session.connect()
                if self.baseline:
                    self.baseline.require_engine(client.hello.name)
            except InputError as error:
                raise _failure(str(error)) from None
            walk = self.session.walk(scenario, self.recording)
            request.node.stash[_NEXT_STEP] = lambda: self._report(walk.step(), walk.engine, request)
            self._report(walk.begin(), walk.engine, request)
            run_steps(request, {})
            if walk.result is None:
                raise _failure("there is no verdict: another step definition took one of the steps")

        known = self.baseline.deviations.get(scenario.id) if self.baseline else None
        if known and known.verdict == "fail":
            reason = one_line(known.reason)
            return pytest.mark.xfail(reason=reason, raises=ScenarioFailed, strict=not known.flaky)(test)
        return test

    def _write_at_the_end(self, session: pytest.Session) -> None:
        """With the session's fixtures: after those, pytest-xdist does not wait long for a worker."""
        booked, recording = session.stash.setdefault(_WRITTEN_AT_THE_END, set()), self.recording
        if recording and recording not in booked:
            booked.add(recording)
            session.addfinalizer(recording.write)
            session.addfinalizer(lambda: booked.remove(recording))  # A plugin that retries may go on.

    def _report(self, result: ScenarioResult | None, engine: Hello, request: pytest.FixtureRequest) -> None:
        if result is None:
            return
        request.node.user_properties.append(("verdict", result.verdict))
        request.node.user_properties.extend(("assist", name) for name in result.judgement.assists)
        details = "\n".join([one_line(f"{result.id}: {result.name}"), *explain(result)])
        news = news_of(result, self.baseline) if self.baseline else None
        # That a known failure passes is left to the strict xfail to report.
        left_to_xfail = news and result.verdict == "pass" and news.known and news.known.verdict == "fail"
        if news and not news.harmless and not left_to_xfail:
            raise _failure(f"{label(news)} {details}")
        match result.verdict:
            case "fail" if result.differs and not self.baseline:
                pytest.xfail(f"DIFFERS {details}")
            case "fail":
                raise ScenarioFailed(f"FAIL {details}", pytrace=False)
            case "error":
                raise _failure(f"ERROR {details}")
            case "unsupported" if result.is_refused_by_the_reference(engine) and not self.baseline:
                raise _failure(f"NOT JUDGED {details}")
            case "unsupported":
                pytest.skip(one_line(f"unsupported: {result.judgement.message}"))


class _HeadingParser(bdd.FeatureParser):
    """Only the feature's heading is wanted, so it reads no further than the line of the scenario given."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(str(scenario.file.parent), scenario.file.name)
        with scenario.file.open(encoding="utf-8-sig") as lines:
            self.text = "".join(islice(lines, scenario.line))

    # pytest-bdd has no public way to parse text, or a file with a byte order mark.
    def _parse_feature_file(self) -> GherkinDocument:
        return GherkinDocument.from_dict(Parser().parse(self.text + "\n"))

    def parse_steps(self, steps_data: object) -> list[bdd.Step]:
        return []


def _under_pytest_bdd(scenario: Scenario, feature: bdd.Feature) -> Callable[..., None]:
    """pytest-bdd is handed the compiled scenario. Reading the file itself, it would drop scenarios that share
    a name and leave a placeholder inside an XML tag unfilled."""
    template = bdd.ScenarioTemplate(
        feature, "Scenario", scenario.name, scenario.line, templated=False, description=scenario.description
    )
    for each in scenario.steps:
        found = find_step(each.text)
        kind = found[0].keyword.lower() if found else "given"
        template.add_step(bdd.Step(each.text, kind, 4, each.line, each.keyword, docstring=each.doc_string))
    # Tags are added after the test is made, so that they reach the reports but become no unknown marks.
    feature.tags = set()
    run_steps = _get_scenario_decorator(feature, feature.filename, template, scenario.name)(lambda: None)
    template.tags = {tag.removeprefix("@") for tag in scenario.tags}
    return run_steps
