"""The checks, in the order they run. Most are Gherkin, in the feature files beside this one."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from attrs import frozen

from conformance.errors import AdapterError, Refusal
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.running.selection import plan_of
from conformance.running.trial import Judgement, judge
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.phrases import nearest
from conformance.scenarios.scenario import Scenario

_FILES = ("operations", "triggers", "structures", "insides")
_FIELDS = {
    "facts": "facts",
    "evaluations": "evaluations",
    "commit-signals": "commit_signals",
    "hub-waiters": "waiters",
}
_BROKE = "The adapter crashed, hung or broke the protocol. Its standard output is for replies alone."
_ABSENT = "`hello` declares what the adapter then calls unsupported. Implement it, or do not declare it."
_UNKNOWN = (
    "Starting a process that is not deployed must get the error kind `engine`, and not crash the adapter."
)
_LEAKS = "`reset` must leave no instance and no model, or one scenario decides the verdict of the next."


@frozen
class Finding:
    check: str
    outcome: Literal["ok", "failed", "skipped"]
    detail: str = ""
    meaning: str = ""  # What a failure probably means.
    probe: Scenario | None = None


def probes() -> dict[str, list[Scenario]]:
    """By check. One that passes is enough, because an engine may deviate in the others."""
    checks = defaultdict(list)
    for probe in read_scenarios(Path(__file__).with_name(f"{name}.feature") for name in _FILES):
        checks[probe.name].append(probe)
    return dict(checks)


def examine(client: Client) -> Iterator[Finding]:
    yield _capability_names(client)
    (basics, plainest), *others = probes().items()
    yield (first := _try(basics, plainest, client))
    if first.outcome != "ok":
        return  # Every other check would fail for the same reason.
    yield _reset(plainest[0], client)
    for check, alternatives in others:
        if check in client.hello.capabilities or check not in CAPABILITIES:
            yield _try(check, alternatives, client)


def _capability_names(client: Client) -> Finding:
    unknown = sorted(client.hello.capabilities - CAPABILITIES.keys())
    lines = [f"there is no capability {name!r}{nearest(name, list(CAPABILITIES))}" for name in unknown]
    meaning = "With a capability misspelt, every scenario that needs it is unsupported."
    return Finding("hello", "failed", "\n".join(lines), meaning) if unknown else Finding("hello", "ok")


def _reset(probe: Scenario, client: Client) -> Finding:
    """The probe has just run, so its model and its instance are there to be forgotten."""
    try:
        client.request("start", process="probe", instance="leftover", variables={})
        client.request("reset")
        if left := client.request("observe")["instances"]:
            return Finding("reset", "failed", f"`observe` still lists {len(left)} instances", _LEAKS)
        try:
            client.request("start", process="probe", instance="stranger", variables={})
        except Refusal:
            return _try("reset", [probe], client, _LEAKS)
        except AdapterError as error:
            return Finding("reset", "failed", f"{error}\n{error.log}".strip(), _UNKNOWN)
        return Finding("reset", "failed", "a process deployed before it can still be started", _LEAKS)
    except Refusal as refusal:
        return Finding("reset", "failed", f"the adapter answered {refusal}", _LEAKS)
    except AdapterError as error:
        return Finding("reset", "failed", f"{error}\n{error.log}".strip(), _BROKE)


def _try(check: str, alternatives: list[Scenario], client: Client, meaning: str = "") -> Finding:
    meaning = meaning or " ".join(alternatives[0].description.split())
    lacking = [plan_of(probe).needs - client.hello.capabilities for probe in alternatives]
    if all(lacking):
        return Finding(
            check, "skipped", "needs " + ", or ".join(" and ".join(sorted(each)) for each in lacking)
        )
    tried = []
    for probe in (probe for probe, missing in zip(alternatives, lacking, strict=True) if not missing):
        judgement = judge(probe, client)
        if judgement.verdict == "pass":
            return _observed_as_declared(check, judgement, client, meaning)
        if judgement.verdict == "error":
            return Finding(check, "failed", _account(probe, judgement), _BROKE, probe)
        tried.append((probe, judgement))
    probe, judgement = min(tried, key=lambda each: each[1].verdict != "fail")
    if judgement.verdict == "unsupported":
        meaning = _ABSENT if check in CAPABILITIES else "No capability covers this: every adapter needs it."
    return Finding(check, "failed", _account(probe, judgement), meaning, probe)


def _observed_as_declared(check: str, judgement: Judgement, client: Client, meaning: str) -> Finding:
    if undeclared := sorted(set(judgement.assists) - set(client.hello.assists)):
        detail = f"`observe` names the assist {undeclared[0]!r}"
        return Finding(check, "failed", detail, "`hello` must declare every assist, in the same words.")
    if field := _FIELDS.get(check):
        observation = client.request("observe")
        if not any(each.get(field) for each in (observation, *observation["instances"])):
            return Finding(check, "failed", f"`{field}` is missing or empty", meaning)
    return Finding(check, "ok")


def _account(probe: Scenario, judgement: Judgement) -> str:
    step = "" if judgement.step is None else f"at: {probe.steps[judgement.step]}"
    seen = f"observed: {judgement.observed}" if judgement.observed else judgement.message
    if judgement.verdict == "unsupported":
        seen = f"unsupported: {seen}"
    return "\n".join(filter(None, [step, seen, judgement.log]))
