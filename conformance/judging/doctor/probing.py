"""The checks that are Gherkin, in the feature files beside this one: whose fault is a probe's failure?"""

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from conformance.errors import AdapterError, Refusal
from conformance.judging.doctor.findings import Finding
from conformance.judging.shaking import MAX_SEED, RESTART, judge_under_seeds
from conformance.judging.trial import DEADLOCKED, Judgement, judge
from conformance.protocol import Json
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.child import ChildProcess
from conformance.protocol.client import Client
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of

BROKE = (
    "The adapter crashed, hung or broke the protocol. Its standard output is for replies alone. If it waits "
    "for an engine that is stuck, have it report a deadlock."
)
STUCK = "The engine deadlocks, and the adapter says so as it should. The suite will judge the engine on that."
UNSETTLED = "The adapter replies before the engine has settled. Wait until nothing more can happen."
_SECONDS_TO_SETTLE = 0.2
_ABSENT = "`hello` declares what the adapter then calls unsupported. Implement it, or do not declare it."
_DEVIATES = "The engine takes the model and does not do this. The suite will judge it on that."
_STALE = "`observe` lists the assists used since `reset`, so that a result is marked only for its own."
_OF_THE_ENGINE = "*"  # The keyword of a step that judges the engine, and not the adapter.
_FIELDS = {
    "facts": "facts",
    "evaluations": "evaluations",
    "commit-signals": "commit_signals",
    "hub-waiters": "waiters",
}


@cache
def read_probes(*names: str) -> dict[str, list[Scenario]]:
    """By check. One that passes is enough, because an engine may deviate in the others."""
    checks = defaultdict(list)
    for probe in read_scenarios(Path(__file__).with_name(f"{name}.feature") for name in names):
        checks[probe.name].append(probe)
    return dict(checks)


def within(usable: set[str], alternatives: list[Scenario]) -> list[Scenario]:
    return [probe for probe in alternatives if plan_of(probe).needs <= usable]


def lacking(usable: set[str], alternatives: list[Scenario]) -> str:
    missing = (" and ".join(sorted(plan_of(probe).needs - usable)) for probe in alternatives)
    return "needs " + ", or ".join(dict.fromkeys(missing))


def try_check(
    check: str, alternatives: list[Scenario], client: Client, usable: set[str], deviating: bool = False
) -> Finding:
    """`deviating` is the word of the adapter's author that the engine itself fails these probes."""
    wiring, *engine = (" ".join(each.split()) for each in alternatives[0].description.split("\n\n"))
    tried = []
    for probe in within(usable, alternatives):
        judgement = _judged(check, probe, client)
        if judgement.verdict == "pass":
            try:
                return _observed_as_declared(check, judgement, client, wiring)
            except (AdapterError, Refusal) as error:
                return Finding(check, "failed", str(error), BROKE)
        if judgement.verdict == "error":
            return Finding(check, "failed", account(probe, judgement), BROKE, probe)
        if judgement.verdict == "fail" and _goes_on(probe, judgement, client):
            detail = f"{account(probe, judgement)}\na moment later, `observe` gave something else"
            return Finding(check, "failed", detail, UNSETTLED, probe)
        tried.append((probe, judgement))
    if not tried:
        return Finding(check, "skipped", lacking(usable, alternatives))
    # A model that the engine refuses says nothing of the wires, while it takes another.
    taken = [(probe, judgement) for probe, judgement in tried if judgement.verdict == "fail"] or tried
    probe, judgement = min(taken, key=lambda each: _at_the_engine(*each))
    if judgement.observed.startswith(DEADLOCKED):
        return Finding(check, "deviates", account(probe, judgement), STUCK, probe)
    if _at_the_engine(probe, judgement) or (deviating and judgement.verdict == "fail"):
        return Finding(check, "deviates", account(probe, judgement), " ".join(engine) or _DEVIATES, probe)
    absent = judgement.verdict == "unsupported" and check in CAPABILITIES
    return Finding(check, "failed", account(probe, judgement), _ABSENT if absent else wiring, probe)


def _judged(check: str, probe: Scenario, client: Client) -> Judgement:
    """That of `schedule` runs under a few seeds, the largest among them."""
    if check != "schedule":
        return judge(probe, client)
    return judge_under_seeds(probe, client, (1, 2, 3, MAX_SEED))


def _goes_on(probe: Scenario, failure: Judgement, client: Client) -> bool:
    """Whether the engine was still at work. That would pass for a deviation of any kind."""
    at_a_restart = failure.step is not None and probe.steps[failure.step].text == RESTART.text
    if at_a_restart or failure.observed.startswith(DEADLOCKED):
        return False  # Nothing was observed, to compare with.
    if isinstance(client.transport, ChildProcess):
        time.sleep(_SECONDS_TO_SETTLE)
    try:
        return _progress(client.request("observe")["instances"]) != _progress(failure.instances)
    except (AdapterError, Refusal):
        return False


def _progress(instances: Sequence[Json]) -> list[object]:
    return [(each["state"], len(each["completed"]), sorted(each["waiting"])) for each in instances]


def _at_the_engine(probe: Scenario, judgement: Judgement) -> bool:
    if judgement.observed.startswith(DEADLOCKED):
        return True
    return judgement.step is not None and probe.steps[judgement.step].keyword == _OF_THE_ENGINE


def _observed_as_declared(check: str, judgement: Judgement, client: Client, meaning: str) -> Finding:
    if undeclared := sorted(set(judgement.assists) - set(client.hello.assists)):
        detail = f"`observe` names the assist {undeclared[0]!r}"
        return Finding(check, "failed", detail, "`hello` must declare every assist, in the same words.")
    if field := _FIELDS.get(check):
        observation = client.request("observe")
        if not any(each.get(field) for each in (observation, *observation["instances"])):
            return Finding(check, "failed", f"`{field}` is missing or empty", meaning)
    if judgement.assists:
        client.request("reset")
        if stale := client.request("observe").get("assists"):
            return Finding(check, "failed", f"after `reset`, `observe` still names {stale[0]!r}", _STALE)
    return Finding(check, "ok")


def account(probe: Scenario, judgement: Judgement) -> str:
    step = "" if judgement.step is None else f"at: {probe.steps[judgement.step]}"
    step += f"\nwith the seed {judgement.seed}" if judgement.seed else ""
    seen = f"observed: {judgement.observed}" if judgement.observed else judgement.message
    if judgement.verdict == "unsupported":
        seen = f"unsupported: {seen}"
    return "\n".join(
        filter(None, [step.strip(), seen, judgement.log if judgement.verdict == "error" else ""])
    )
