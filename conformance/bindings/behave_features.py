"""What behave finds and parses, made to agree with the command line.

behave has no hook before it reads its features, so `install` replaces two of its functions.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import behave.parser
from behave.exception import ConfigError
from behave.model import Rule, ScenarioOutline, Step, Tag
from behave.model_type import FileLocation
from behave.runner import Runner
from behave.runner_util import collect_feature_locations

from conformance.bindings.recording import Recording
from conformance.errors import InputError
from conformance.outputs import read_text
from conformance.reports.text import printable
from conformance.scenarios.discovery import feature_files
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.gathering import gather
from conformance.scenarios.registers import registers_of
from conformance.scenarios.scenario import Scenario


class Features:
    def __init__(self, json: Path | None) -> None:
        self.json = json
        self.recording: Recording | None = None
        self.gathered: dict[tuple[Path, int], Scenario] = {}  # By file and line.
        self.only_claimed: dict[Path, None] = {}  # Shipped files that behave was not given.

    def install(self) -> None:
        Runner.feature_locations = lambda runner: self._locations(runner)
        behave.parser.parse_file = self._parse_file

    def scenario_at(self, file: Path, line: int) -> Scenario | None:
        return self.gathered.get((file.resolve(), line)) or _by_line(file).get(line)

    def _locations(self, runner: Any) -> list[Any]:
        """Those that behave was given, then the files of the scenarios that their registers claim."""
        given = runner.config.paths
        locations = collect_feature_locations(given)
        files = [Path(location.filename) for location in locations]
        folders = [Path(os.path.relpath(path)) for path in given if Path(path).is_dir()]
        paths = [*folders, *(file for file in files if not any(_is_in(file, each) for each in folders))]
        json = Path(runner.config.userdata["json"]) if "json" in runner.config.userdata else self.json
        with _as_config_error():
            if not paths or not (json or any(map(registers_of, files))):
                return list(locations)
            gathered = gather(paths)
            if json:
                self.recording = Recording(json, gathered, paths)
                runner.context.add_cleanup(self.recording.write, layer="testrun")
        self.gathered = {(each.file.resolve(), each.line): each for each in gathered.scenarios}
        found = {file.resolve() for file in files}
        claimed = (file for (file, _), scenario in self.gathered.items() if scenario.claimed_by)
        self.only_claimed = dict.fromkeys(file for file in claimed if file not in found)
        return [*locations, *(FileLocation(str(file)) for file in self.only_claimed)]

    def _parse_file(self, filename: str, language: str | None = None) -> Any:
        """behave's own refuses a byte order mark, and passes a scenario with no steps."""
        file = Path(filename).resolve()
        with _as_config_error():
            spoken = None if file in self.only_claimed else language
            feature = behave.parser.parse_feature(read_text(Path(filename)), spoken, filename)
            if not (feature and feature.walk_scenarios()):
                read_scenarios([Path(filename)])  # It refuses a scenario that was taken for prose.
        if file in self.only_claimed:
            _keep(feature, {line for each, line in self.gathered if each == file})
        for scenario in feature.walk_scenarios() if feature else ():
            if not scenario.steps and not scenario.background_steps:
                scenario.steps.append(
                    Step(filename, scenario.line, "Then", "then", "(the scenario has no steps)")
                )
            if ours := self.gathered.get((file, scenario.line)):
                scenario.tags = [*scenario.tags, *(Tag(each.id, scenario.line) for each in ours.claimed_by)]
        return feature


def refuse_files_that_behave_skips(features: Path) -> None:
    with _as_config_error():
        if skipped := [file for file in feature_files([features]) if file.suffix != ".feature"]:
            raise InputError(f"behave would skip {skipped[0]}: write its suffix in lower case")


def _is_in(file: Path, folder: Path) -> bool:
    return not os.path.relpath(file, folder).startswith(os.pardir + os.sep)


def _keep(part: Any, lines: set[int]) -> bool:
    """Takes all other scenarios out, so that they are not listed as skipped. Says whether any is left."""
    if isinstance(part, ScenarioOutline):
        for examples in part.examples:
            examples.table.rows[:] = [row for row in examples.table.rows if row.line in lines]
        part.scenarios[:] = [row for row in part.scenarios if row.line in lines]
        return bool(part.scenarios)
    if not hasattr(part, "run_items"):
        return part.line in lines
    part.run_items[:] = [each for each in part.run_items if _keep(each, lines)]
    part.scenarios[:] = [each for each in part.run_items if not isinstance(each, Rule)]
    return bool(part.run_items)


@contextmanager
def _as_config_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ConfigError(printable(str(error))) from None


@cache
def _by_line(file: Path) -> dict[int, Scenario]:
    return {scenario.line: scenario for scenario in read_scenarios([file])}
