"""Every reply is checked against the schema, and the complaint names the field."""

from pathlib import Path

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import AdapterError, InputError, Refusal
from conformance.judging.trial import judge
from conformance.protocol import child
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess, answer
from conformance.scenarios.feature_files import parse_feature
from tests.protocol.conftest import SCENARIO

[CALM] = parse_feature(
    "Feature: Own\n" + SCENARIO.format(name="calm", number=0, note=""), Path("own.feature")
)


def tampering(op, change):
    """A client of the reference adapter, whose replies to `op` are changed in place."""

    class Tampered(InProcess):
        def exchange(self, request):
            reply = answer(self.adapter, request)
            if request["op"] == op:
                change(reply)
            return reply

    return Client(lambda: Tampered(ReferenceAdapter()))


def instance(reply):
    return reply["ok"]["instances"][0]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda reply: reply.pop("id"), "reply must contain ['id']"),
        (lambda reply: reply.update(id=str(reply["id"])), "reply.id must be integer"),
        (lambda reply: reply.pop("ok"), "reply must contain ['ok']"),
        (lambda reply: reply.update(ok=True), "reply.ok must be object"),
        (lambda reply: reply.update(error={"kind": "engine", "message": ""}), "reply.ok must not be there"),
        (lambda reply: reply["ok"].clear(), "reply.ok must contain ['instances']"),
        (lambda reply: instance(reply).pop("waiting"), "reply.ok.instances[0] must contain ['waiting']"),
        (lambda reply: instance(reply).update(state="done"), "reply.ok.instances[0].state must be one of"),
        (lambda reply: instance(reply).update(completed="wait"), "instances[0].completed must be array"),
        (lambda reply: instance(reply).update(completed=[1]), "instances[0].completed[0] must be string"),
        (lambda reply: instance(reply).update(variables=None), "instances[0].variables must be object"),
        (lambda reply: instance(reply).update(evaluations={"wait": -1}), "evaluations.wait must be bigger"),
        (
            lambda reply: reply["ok"]["instances"].append(instance(reply)),
            "lists the instance 'the instance' 2 times",
        ),
    ],
)
def test_a_breach_is_an_error_and_never_a_verdict_on_the_engine(change, complaint):
    judgement = judge(CALM, tampering("observe", change))
    assert judgement.verdict == "error"
    assert complaint in judgement.message


def test_fields_that_we_do_not_know_are_ignored():
    assert judge(CALM, tampering("observe", lambda reply: instance(reply).update(tenant=1))).verdict == "pass"


def test_a_bad_hello_names_the_field():
    with pytest.raises(InputError, match=r"reply\.ok\.dialect must be one of"):
        judge(CALM, tampering("hello", lambda reply: reply["ok"].update(dialect="feel")))


@pytest.mark.parametrize(
    ("op", "kind", "verdict"),
    [
        ("signal", "engine", "fail"),
        ("deploy", "rejected", "fail"),
        ("deploy", "unsupported", "unsupported"),
        ("reset", "engine", "error"),
        ("observe", "unsupported", "error"),
    ],
)
def test_what_an_error_reply_means(op, kind, verdict):
    def refuse(**fields):
        raise Refusal(kind, "no")

    adapter = ReferenceAdapter()
    setattr(adapter, op, refuse)
    assert judge(CALM, Client(lambda: InProcess(adapter))).verdict == verdict


@pytest.mark.parametrize("given", [{}, {"a": [1]}])
def test_an_adapter_in_this_process_cannot_change_the_scenarios_values(given):
    class Keeping(ReferenceAdapter):
        def start(self, process, instance, variables):
            variables.setdefault("a", []).append(2)

    before = repr(given)
    Client(lambda: InProcess(Keeping())).request("start", process="p", instance="i", variables=given)
    assert repr(given) == before


def test_a_reply_without_end_is_cut_off(monkeypatch):
    monkeypatch.setattr(child, "MAX_REPLY_BYTES", 1 << 20)
    process = child.ChildProcess(["cat", "/dev/zero"], 60, 60)
    with pytest.raises(AdapterError, match="is over 1 MiB"):
        process.exchange({"id": 1, "op": "hello"})
    process.close()
