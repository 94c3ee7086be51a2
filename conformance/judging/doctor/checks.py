"""The checks, in the order they run."""

from collections.abc import Collection, Iterator

from attrs import evolve

from conformance.errors import AdapterError, Deadlock, InputError, Refusal
from conformance.judging.doctor.declining import examine_declined
from conformance.judging.doctor.findings import Finding
from conformance.judging.doctor.probing import BROKE, STUCK, read_probes, try_check, within
from conformance.judging.trial import DEADLOCKED, judge
from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.protocol.child import ChildProcess
from conformance.protocol.client import Client
from conformance.scenarios.phrases import nearest
from conformance.scenarios.scenario import Scenario

_KNOWN = CAPABILITIES | UNCATALOGUED
_UNKNOWN = (
    "Starting a process that is not deployed must get the error kind `engine`, and not crash the adapter."
)
_LEAKS = "`reset` must leave no instance and no model, or one scenario decides the verdict of the next."
_INSPECT = "`inspect` must agree with `observe`, but for what `skip` leaves out. Or leave out `inspects`."
_LINGERS = "The adapter must exit when its input ends. Stop the engine's threads, or exit in spite of them."
_SECONDS_TO_EXIT = 5
_ORDER = "`observe` must list instances in order of creation, whatever their names and states."
CUT_SHORT = Finding("all other checks", "skipped", "they would not hold, for the same reason")


def probes() -> dict[str, list[Scenario]]:
    return read_probes(
        *("operations", "triggers", "structures", "propagation", "details"),
        *("activities", "messages", "timers", "optional", "shaking"),
    )


def examine(client: Client, deviating: Collection[str] = ()) -> Iterator[Finding]:
    """`deviating` names the checks that the engine is known to fail by itself."""
    checks = probes()
    for name in sorted(set(deviating) - checks.keys()):
        raise InputError(f"there is no check {name!r}{nearest(name, list(checks))}")
    declared = client.hello.capabilities
    usable = set(declared)
    yield _capability_names(declared)
    (basics, plainest), *others = checks.items()
    yield (first := try_check(basics, plainest, client, usable))
    if first.outcome != "ok":
        yield CUT_SHORT
        return
    yield _order_of_instances(client)
    if client.inspects:
        yield _inspect(client)
    yield _reset(plainest, client)
    for check, alternatives in others:
        if check in declared or check not in CAPABILITIES:
            yield (finding := try_check(check, alternatives, client, usable, check in deviating))
            if finding.outcome in ("failed", "deviates"):
                usable.discard(check)  # Later probes could not tell its fault from their own.
    if client.inspects and (starting := within(usable, checks["signal-start"][:1])):
        yield _inspect_nth(starting[0], client)
    yield from _exit(client)
    declined = {
        check: alternatives
        for check, alternatives in (checks | read_probes("uncatalogued")).items()
        if check in _KNOWN and check not in declared
    }
    if declined:
        yield from examine_declined(declined, client)


def _capability_names(declared: frozenset[str]) -> Finding:
    unknown = sorted(declared - _KNOWN.keys())
    lines = [f"there is no capability {name!r}{nearest(name, list(_KNOWN))}" for name in unknown]
    meaning = "With a capability misspelt, every scenario that needs it is unsupported."
    return Finding("hello", "failed", "\n".join(lines), meaning) if unknown else Finding("hello", "ok")


def _order_of_instances(client: Client) -> Finding:
    """The first probe has just run, so its model is deployed."""
    check, names = "order of instances", ["second", "third", "fourth"]
    try:
        for name in names:
            client.request("start", process="probe", instance=name, variables={})
        client.request("complete", instance="third", element="work", variables={})
        listed = [each["instance"] for each in client.request("observe")["instances"]]
    except (AdapterError, Refusal) as error:
        return _unanswered(check, error, _ORDER)
    if listed[1:] != names:
        return Finding(check, "failed", f"`observe` lists {', '.join(map(str, listed))}", _ORDER)
    return Finding(check, "ok")


def _inspect(client: Client) -> Finding:
    """The check before has left four instances, of which one has a history to skip in."""
    try:
        observed = client.request("observe")["instances"]
        third = [
            each | {"completed": each["completed"][1:]} for each in observed if each["instance"] == "third"
        ]
        for which, wanted in ({"instance": "third"}, third), ({"instance": "nobody"}, []), ({"nth": 1}, []):
            reply = client.request("inspect", process="probe", skip={"completed": 1, "facts": 0}, **which)
            if (reply["instances"], reply["count"]) != (wanted, len(observed)):
                return Finding("inspect", "failed", f"asked for {which}, it gave {reply}", _INSPECT)
    except (AdapterError, Refusal) as error:
        return _unanswered("inspect", error, _INSPECT)
    return Finding("inspect", "ok")


def _inspect_nth(starting_on_a_signal: Scenario, client: Client) -> Finding:
    """`nth` counts only the instances that the engine started."""
    check = "inspect by number"
    try:
        judge(starting_on_a_signal, client)
        client.request("signal", name="go")
        observed = client.request("observe")["instances"]
        for nth in 1, 2, 3:
            reply = client.request("inspect", process="probe", nth=nth)
            if reply["instances"] != observed[nth - 1 : nth]:
                return Finding(check, "failed", f"asked for number {nth}, it gave {reply}", _INSPECT)
    except (AdapterError, Refusal) as error:
        return _unanswered(check, error, _INSPECT)
    return Finding(check, "ok")


def _exit(client: Client) -> Iterator[Finding]:
    """After work, when an engine's threads are running."""
    check = "exit at the end of input"
    if isinstance(client.transport, ChildProcess) and not client.deadlocked:
        exits = client.transport.exits_within(_SECONDS_TO_EXIT)
        client.close()
        detail = f"it still ran after {_SECONDS_TO_EXIT} s"
        yield Finding(check, "ok") if exits else Finding(check, "failed", detail, _LINGERS)


def _reset(plainest: list[Scenario], client: Client) -> Finding:
    """The checks before have left a model and instances to be forgotten."""
    try:
        client.request("reset")
        left = client.request("observe")["instances"]
    except (AdapterError, Refusal) as error:
        return _unanswered("reset", error, _LEAKS)
    if left:
        return Finding("reset", "failed", f"`observe` still lists {len(left)} instances", _LEAKS)
    try:
        client.request("start", process="probe", instance="stranger", variables={})
    except AdapterError as error:
        return evolve(_unanswered("reset", error, _UNKNOWN), meaning=_UNKNOWN)
    except Refusal as refusal:
        if refusal.kind != "engine":
            return _unanswered("reset", refusal, _UNKNOWN)
        again = try_check("reset", plainest, client, set())
        return again if again.outcome == "ok" else evolve(again, meaning=_LEAKS)
    return Finding("reset", "failed", "a process deployed before it can still be started", _LEAKS)


def _unanswered(check: str, error: AdapterError | Refusal, meaning: str) -> Finding:
    if isinstance(error, Deadlock):
        return Finding(check, "deviates", f"{DEADLOCKED}: {error.message}", STUCK)
    if isinstance(error, Refusal):
        return Finding(check, "failed", f"the adapter answered {error}", meaning)
    return Finding(check, "failed", f"{error}\n{error.log}".strip(), BROKE)
