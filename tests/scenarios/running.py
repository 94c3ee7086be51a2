"""Feature files on the reference engine, without a child process."""

from pathlib import Path

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.feature_files import parse_feature, read_scenarios


def judgement(scenario):
    return judge(scenario, Client(lambda: InProcess(ReferenceAdapter())))


def verdicts(path):
    return {scenario.id: judgement(scenario).verdict for scenario in read_scenarios([path])}


def scenario_of(steps, folder=Path()):
    (scenario,) = parse_feature(f"Feature: f\nScenario: s\n{steps}", folder / "f.feature")
    return scenario


def row(element, name="x", **cells):
    return {"id": name, "element": element} | {column.rstrip("_"): text for column, text in cells.items()}
