"""The finer points of the protocol, and engines that are stuck."""

import re

import pytest

from conformance.errors import Deadlock, Refusal
from refengine.elements import user_task
from tests.doctor.examining import failures, findings, outcomes
from tests.doctor.rewiring import declining, observing, rewired, rewriting


def one_by_one(own, variables, **fields):
    for name, value in variables.items():
        own(variables={name: value}, **fields)


def refusing_after_the_end(own, instance, **fields):
    if not own.__self__.observe()["instances"][0]["waiting"]:
        raise Refusal("engine", "no such instance")
    own(instance, **fields)


def boundaries_listed_once(instance):
    names = instance["completed"]
    return {"completed": [name for at, name in enumerate(names) if name != "alert" or name not in names[:at]]}


@pytest.mark.parametrize(
    ("check", "changes"),
    [
        ("two processes in one file", {"deploy": rewriting(r"(</process>)\s*<process.*</process>", r"\1")}),
        ("complete after the end", {"complete": refusing_after_the_end}),
        ("a message after the end", {"message": refusing_after_the_end}),
        ("a name that is not ASCII", {"signal": lambda own, name: own(name.encode().decode("latin-1"))}),
        ("a boundary once for each fire", {"observe": observing(boundaries_listed_once)}),
        ("iteration", {"complete": lambda own, iteration=None, **fields: own(**fields)}),
        (
            "address",
            {"complete": lambda own, **fields: own(**fields | ({"nth": 1} if "nth" in fields else {}))},
        ),
        ("call-activity", {"observe": observing(lambda each: {"parent": 0} if "parent" in each else {})}),
        ("message-payload", {"message": lambda own, variables=None, **fields: own(**fields)}),
        ("correlate", {"correlate": lambda own, key, **fields: own(key={}, **fields)}),
        ("calendar", {"deploy": rewriting("2030-01-05", "2031-01-05")}),
        ("inspect by number", {"inspect": lambda own, nth=None, **fields: own(**fields, nth=nth and 1)}),
    ],
)
def test_a_loose_wire_is_found(check, changes):
    assert check in failures(rewired(**changes))


def test_completing_the_newest_task_is_found(monkeypatch):
    oldest = user_task.longest_waiting

    def complete(own, instance, element, variables, **place):
        def newest(running, task, iteration):
            first = oldest(running, task, iteration)
            return first if iteration else [each for each in running.parked if each.node is first.node][-1]

        with monkeypatch.context() as patch:
            patch.setattr(user_task, "longest_waiting", newest)
            own(instance, element, variables, **place)

    assert list(failures(rewired(complete=complete))) == ["the longest-waiting task"]


def test_a_write_in_pieces_is_pointed_out():
    assert outcomes(rewired(set=one_by_one))["set is one commit"] == "deviates"


def stuck_where(pattern):
    """It deadlocks at every request but `reset`, once an instance of such a model has started."""
    state = {}

    def reset(own, seed=None):
        state.clear()
        own()

    def deploy(own, xml):
        state["doomed"] = state.get("doomed") or re.search(pattern, xml)
        own(xml)

    def start(own, **fields):
        if state.get("doomed"):
            raise Deadlock("the loop waits for itself")
        own(**fields)

    return rewired(reset=reset, deploy=deploy, start=start)


def test_an_engine_that_deadlocks_does_not_fail_its_adapter():
    found = findings(stuck_where("parallelGateway|boundaryEvent|triggeredByEvent"))
    assert "failed" not in {finding.outcome for finding in found.values()}
    assert found["a parallel gateway"].outcome == found["boundary"].outcome == "deviates"
    assert "the loop waits for itself" in found["boundary"].detail


def test_it_is_said_when_nothing_more_could_be_checked():
    assert list(outcomes(stuck_where("process")).values()) == ["deviates", "skipped"]


def test_an_adapter_that_could_not_be_checked_does_not_pass(cli, tmp_path):
    (tmp_path / "own.py").write_text(
        "from conformance.adapters.reference import ReferenceAdapter\n"
        "from conformance.errors import Deadlock\n"
        "class Own(ReferenceAdapter):\n"
        "    def start(self, **fields):\n"
        "        raise Deadlock('it waits for itself')\n"
    )
    assert cli("doctor", "--engine", "own:Own", cwd=tmp_path).returncode == 2


def test_a_restart_that_is_refused_is_not_taken_for_an_early_reply():
    def restart(own):
        raise Refusal("engine", "no such column")

    finding = failures(rewired(restart=restart))["restart"]
    assert "no such column" in finding.detail
    assert finding.meaning.startswith("`restart` must save the engine")


def test_what_is_not_declared_is_tried_in_the_dialect_that_declaring_it_would_bring():
    """Or the engine would fail on our spelling, and the adapter be told that it hides that."""
    transformations = []

    def hello(own, protocol):
        return declining("data-association")(own, protocol) | {"dialect": "juel"}

    def deploy(own, xml):
        transformations.extend(re.findall("<transformation[^>]*>([^<]*)", xml))
        own(xml)

    findings(rewired(hello=hello, deploy=deploy))
    assert {each[:2] for each in transformations} == {"${"}
