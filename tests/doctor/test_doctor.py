"""Each broken adapter is the reference with one wire loose."""

import re
from functools import partial

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.doctor.checks import examine, probes
from conformance.errors import Refusal
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.running.trial import judge


def findings(adapter):
    return {finding.check: finding for finding in examine(Client(lambda: InProcess(adapter)))}


def failures(adapter):
    return {check: finding for check, finding in findings(adapter).items() if finding.outcome == "failed"}


def rewired(**changes):
    """Each change is given the reference's own method, then the request's fields."""
    adapter = ReferenceAdapter()
    for op, change in changes.items():
        setattr(adapter, op, partial(change, getattr(adapter, op)))
    return adapter


def greeting(**fields):
    return lambda own, protocol: own(protocol) | fields


def observing(change):
    return lambda own: {"instances": [each | change(each) for each in own()["instances"]]}


def conditions_as(text, tags="condition|conditionExpression"):
    return lambda own, xml: own(re.sub(rf"(<(?:{tags}) [^>]*>)[^<]*", rf"\g<1>{text}", xml))


def ignored(own, **fields):
    pass


def unsupported(own, **fields):
    raise Refusal("unsupported", "not written yet")


def errors_as_engine(own, **fields):
    try:
        return own(**fields)
    except Refusal as refusal:
        raise Refusal("engine", refusal.message) from None


def keeping_models(own):
    processes = own.__self__.engine.processes
    own()
    own.__self__.engine.processes = processes


def crashing_on_unknown_processes(own, process, **fields):
    own.__self__.engine.processes[process]
    own(process, **fields)


BROKEN = {
    "crash on an unknown process": ({"start": crashing_on_unknown_processes}, "reset", "is not deployed"),
    "always true": ({"deploy": conditions_as("true")}, "a false condition", "always true"),
    "never true": ({"deploy": conditions_as("false")}, "a true condition", "never true"),
    "events always true": ({"deploy": conditions_as("true", "condition")}, "conditional", "always true"),
    "events never true": ({"deploy": conditions_as("false", "condition")}, "conditional", "or never"),
    "reset keeps instances": ({"reset": ignored}, "reset", "no instance"),
    "reset keeps models": ({"reset": keeping_models}, "reset", "no model"),
    "misspelt capability": ({"hello": greeting(capabilities=["signals"])}, "hello", "did you mean 'signal'"),
    "declared but absent": ({"signal": unsupported}, "signal", "do not declare it"),
    "signal dropped": ({"signal": ignored}, "signal", '"wait" has not fired'),
    "message dropped": ({"message": ignored}, "message", '"wait" has not fired'),
    "set dropped": ({"set": ignored}, "set", "total equals 0"),
    "clock stands": ({"advance": ignored}, "timer", '"wait" has not fired'),
    "clock runs": ({"advance": lambda own, duration: own("P1D")}, "timer", "the instance is completed"),
    "no rejected": ({"deploy": errors_as_engine}, "the error rejected", "answered engine"),
    "no not-waiting": ({"complete": errors_as_engine}, "the error not-waiting", "answered engine"),
    "stray message": ({"message": errors_as_engine}, "a message that nothing waits for", "answered engine"),
    "crash": ({"advance": lambda own, duration: 1 / 0}, "timer", "ZeroDivisionError"),
    "variables dropped": (
        {"complete": lambda own, instance, element, variables: own(instance, element, {})},
        "variables",
        "total equals 1",
    ),
    "no facts": ({"observe": observing(lambda each: {"facts": []})}, "facts", "missing or empty"),
    "no waiters": ({"observe": observing(lambda each: {})}, "hub-waiters", "missing or empty"),
    "never terminated": (
        {"observe": observing(lambda each: {"state": each["state"].replace("terminated", "completed")})},
        "terminate",
        "normal end",
    ),
    "hides finished": (
        {"observe": lambda own: {"instances": [each for each in own()["instances"] if each["waiting"]]}},
        "deploy, start, complete and observe",
        "there is no instance",
    ),
    "undeclared assist": (
        {"observe": lambda own: own() | {"assists": ["nudge"]}},
        "deploy, start, complete and observe",
        "nudge",
    ),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_adapter_is_caught_and_told_why(name):
    changes, check, words = BROKEN[name]
    finding = failures(rewired(**changes))[check]
    assert finding.meaning
    assert words in f"{finding.detail} {finding.meaning}"


def test_the_reference_passes_a_check_of_every_capability():
    found = findings(ReferenceAdapter())
    assert {finding.outcome for finding in found.values()} == {"ok"}
    assert found.keys() >= CAPABILITIES.keys()


def test_every_probe_passes_on_the_reference_and_not_only_the_first_of_each_check():
    client = Client(lambda: InProcess(ReferenceAdapter()))
    every = [probe for alternatives in probes().values() for probe in alternatives]
    assert [probe.id for probe in every if judge(probe, client).verdict != "pass"] == []


def test_what_is_not_declared_is_not_tried():
    found = findings(rewired(hello=greeting(capabilities=["boundary"]), signal=unsupported))
    assert "signal" not in found
    assert found["boundary"].outcome == "skipped"
    assert "failed" not in {finding.outcome for finding in found.values()}


def test_an_engine_whose_boundaries_ignore_signals_deviates_and_its_adapter_is_sound():
    def deploy(own, xml):
        own(xml.replace('name="go"', 'name="gone"') if "<boundaryEvent" in xml and "<signal" in xml else xml)

    assert failures(rewired(deploy=deploy)) == {}


def test_exit_status_and_output(cli, tmp_path):
    (tmp_path / "own.py").write_text(
        "from conformance.adapters.reference import ReferenceAdapter\n"
        "class Own(ReferenceAdapter):\n"
        "    def advance(self, duration): raise ValueError('\\x1b[2J')\n"
    )
    assert cli("doctor").returncode == 0
    broken = cli("doctor", "--engine", "own:Own", "-v", cwd=tmp_path)
    assert broken.returncode == 1
    assert re.search(r"failed +timer\n +at: When 59 minutes pass", broken.stdout)
    assert "Scenario: timer" in broken.stdout
    assert "ValueError: \\x1b[2J" in broken.stdout
    assert cli("doctor", "--adapter", "false").returncode == 2
