"""A capability is declined only if the engine refuses the model, or cannot take the request."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from conformance.errors import AdapterError, Deadlock, Refusal
from conformance.judging.doctor.findings import Finding
from conformance.judging.doctor.probing import account, lacking, within
from conformance.judging.trial import judge
from conformance.protocol import Json
from conformance.protocol.capabilities import MODEL_CAPABILITIES, UNCATALOGUED
from conformance.protocol.client import Client, Hello
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.plan import Request
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of

# BPMN lets an engine skip an extension that it does not know, so to take such a model is not to read it.
_EXTENSION = "dependencies"
_OPTIONAL = {
    *("calendar", "timer-expression"),  # Promises, which taking the model does not show.
    "call-activity",  # Not every adapter can see a called instance.
}
_UNDER_THE_RULE = {*MODEL_CAPABILITIES, *UNCATALOGUED, "set", "fail"} - _OPTIONAL
_DECLARE = (
    "An engine that takes a model is judged on it, so declare this in `hello`. If the adapter cannot pass "
    "the request on, have it answer `unsupported`."
)


class _Claiming(Client):
    """The same adapter, as if it declared more. That also decides how a model is spelt for it."""

    def __init__(self, client: Client, claims: set[str]) -> None:
        super().__init__(client.launch)
        self.claims = claims  # With those that it does declare.

    @property
    def hello(self) -> Hello:
        return evolve(super().hello, capabilities=frozenset(self.claims))

    def request(self, op: str, /, **fields: Any) -> Json:
        self.greeting = self.hello
        return super().request(op, **fields)


def examine_declined(declined: dict[str, list[Scenario]], client: Client) -> Iterator[Finding]:
    """`declined` has the probes of each capability that is not declared, after those that they build on."""
    usable = set(client.hello.capabilities)
    taken = []
    client.close()
    with _Claiming(client, usable) as claiming:
        for capability, alternatives in declined.items():
            if capability not in _UNDER_THE_RULE:
                yield Finding(capability, "declined")
                continue
            usable.add(capability)
            if refusal := _refusal_of_all(capability, alternatives, claiming, usable):
                usable.remove(capability)
                yield Finding(capability, "declined", refusal)
            else:
                taken.append(capability)
        suite = within(usable, read_scenarios([SUITE])) if taken else []
        for capability in taken:
            yield _what_is_hidden(capability, suite, claiming)


def _refusal_of_all(capability: str, alternatives: list[Scenario], client: Client, usable: set[str]) -> str:
    """Why none of the probes is taken, or nothing if one is."""
    refusal = lacking(usable, alternatives)
    for probe in within(usable, alternatives):
        try:
            if not (refusal := _refusal(probe, client)):
                ignored = capability == _EXTENSION and judge(probe, client).verdict != "pass"
                return "the engine does not act on the list" if ignored else ""
        except AdapterError as error:  # It was never promised these requests.
            return str(error)
    return refusal


def _refusal(probe: Scenario, client: Client) -> str:
    """Only the requests are made: whether the engine then does the right thing is beside the point."""
    for request in Request("reset", {}), *plan_of(probe).actions:
        if isinstance(request, Request):
            try:
                client.request(request.op, **request.fields)
            except Deadlock:
                return ""  # The engine took the model.
            except Refusal as refusal:
                if refusal.kind != "not-waiting":
                    return f"`{request.op}` answered {refusal}"
    return ""


def _what_is_hidden(capability: str, suite: list[Scenario], client: Client) -> Finding:
    """Capabilities may be added one at a time, so only one that hides a failure fails the adapter."""
    for scenario in suite:
        if capability in plan_of(scenario).needs and scenario.profile != "ruling":
            judgement = judge(scenario, client)
            if judgement.verdict == "fail":
                detail = f"not declared, though the engine takes it; that hides the failure of {scenario.id}"
                return Finding(
                    capability, "failed", f"{detail}\n{account(scenario, judgement)}", _DECLARE, scenario
                )
            if judgement.verdict == "error":
                break  # Each further one might take the whole timeout.
    return Finding(capability, "undeclared", "the engine takes it, so declare it in `hello`")
