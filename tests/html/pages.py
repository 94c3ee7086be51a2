"""A small feature, an engine that fails some of it, and ways to act on their page."""

import json
from pathlib import Path

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.baseline.file import read_baseline
from conformance.judging.results import Results
from conformance.judging.runner import judge_repeatedly
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.reports.html import render
from conformance.reports.rows import Run
from conformance.scenarios.feature_files import parse_feature

FEATURE = """Feature: Own
  Background:
    Given the process "order":
      | id     | element                   | on     | trigger   | next   |
      | start  | start event               |        |           | review |
      | review | user task                 |        |           | done   |
      | alert  | non-interrupting boundary | review | signal go | done   |
      | done   | end event                 |        |           |        |
    And an instance "early" started

  @id:twice @srd @SRD-020:FR-1
  Scenario: Fires for each broadcast
    When "review" is completed
    And an instance "late" started
    And the signal "go" is broadcast
    And the signal "go" is broadcast
    Then "alert" has fired 2 times in "late"
    And the instance "early" has completed

  @id:quiet @bpmn @SRD-020:FR-1
  Scenario: Waits at first
    Then the instance is waiting at "review"

  @id:other @bpmn @SRD-048:FR-5
  Scenario: Finishes
    When "review" is completed
    Then the instance has completed
"""


class Deaf(ReferenceAdapter):
    def hello(self, protocol):
        return super().hello(protocol) | {"name": "deaf", "assists": ["carry-signals"]}

    def signal(self, name):
        pass


BASELINE = """format = 2
engine = "deaf"
suite = "0.2.0"
[causes.no-hub]
kind = "design"
reason = "It has no `Hub`."
issue = "https://example.com/issues/7"
fail.twice = {}
"""


def run(adapter, feature=FEATURE):
    scenarios = parse_feature(feature, Path("own.feature")) if isinstance(feature, str) else feature
    client = Client(lambda: InProcess(adapter))
    results = tuple(judge_repeatedly(scenario, client, 1) for scenario in scenarios)
    profiles = {scenario.id: scenario.profile for scenario in scenarios}
    return Results(client.hello, results, {each.id: each.clauses for each in scenarios}, profiles=profiles)


def baseline_of(folder, text=BASELINE):
    (folder / "baseline.toml").write_text(text, encoding="utf-8")
    return read_baseline(folder / "baseline.toml")


def save(folder, *runs):
    page = render([each if isinstance(each, Run) else Run(each) for each in runs])
    (folder / "report.html").write_text(page, encoding="utf-8")
    return folder / "report.html"


def click(page, selector):
    page.navigate(f"document.querySelector({json.dumps(selector)}).click()")


def choose(page, **filters):
    for name, value in filters.items():
        field = f"document.querySelector('[name={name}]')"
        page.evaluate(f"{field}.value = {json.dumps(value)}")
        page.evaluate(f"{field}.dispatchEvent(new Event('input', {{bubbles: true}}))")


def listed(page):
    return page.texts(".list .id")


def defined(page, within):
    return dict(zip(page.texts(f"{within} dt"), page.texts(f"{within} dd"), strict=True))
