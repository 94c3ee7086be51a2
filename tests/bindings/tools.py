"""pytest and behave, each run in a folder of its own as a user would."""

import json
import os
import subprocess
import sys

from lxml import etree

from tests.reports.sample import ROOT

PYTEST_HEAD = "from conformance.bindings.pytest_bdd import scenarios\nfrom tests.reports.sample import *\n"
BEHAVE_VERDICTS = {"passed": "pass", "failed": "fail", "skipped": "unsupported", "error": "error"}


def python(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)


def under_pytest(folder, body, *options):
    """By scenario id, or else by test name: the outcome and its message, and the test's properties."""
    (folder / "test_it.py").write_text(PYTEST_HEAD + body)
    strict = ("--strict-markers", "-W", "error::pytest.PytestUnknownMarkWarning")
    ran = python(folder, "-m", "pytest", *strict, "--junitxml=junit.xml", *options)
    assert ran.returncode in (0, 1), ran.stdout + ran.stderr
    cases = {}
    for case in etree.parse(folder / "junit.xml").iter("testcase"):
        facts = {each.get("name"): each.get("value") for each in case.iter("property")}
        facts |= {"outcome": "passed", "message": ""}
        for end in case.xpath("failure | error | skipped"):
            outcome = "xfailed" if end.get("type") == "pytest.xfail" else end.tag
            facts |= {"outcome": outcome, "message": f"{end.get('message')} {end.text}"}
        cases[facts.get("scenario", case.get("name"))] = facts
    return cases


def under_behave(folder, arguments, *options):
    """Each scenario as behave reports it, in order."""
    (folder / "features/steps").mkdir(exist_ok=True)
    head = "from conformance.bindings.behave import bind\nfrom tests.reports.sample import *\n"
    (folder / "features/steps/bpmn.py").write_text(f"{head}bind({arguments})\n")
    ran = python(folder, "-m", "behave", "-f", "json", "-o", "behave.json", *options)
    assert ran.returncode in (0, 1) and (folder / "behave.json").exists(), ran.stdout + ran.stderr
    scenarios = []
    for feature in json.loads((folder / "behave.json").read_text()):
        for element in feature.get("elements", ()):
            if element["type"] == "scenario":
                scenarios.append(element)
            elif "status" in element:  # behave writes a scenario's status into a background that follows it.
                scenarios[-1]["status"] = element["status"]
    return scenarios
