"""Each broken adapter is the reference with one wire loose."""

import re

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import InputError, Refusal
from conformance.judging.doctor.checks import probes
from conformance.judging.trial import judge
from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.doctor.examining import failures, findings, outcomes
from tests.doctor.rewiring import declining, observing, rewired, rewriting


def greeting(**fields):
    return lambda own, protocol: own(protocol) | fields


def conditions_as(text, tags="condition|conditionExpression"):
    return lambda own, xml: own(re.sub(rf"(<(?:{tags}) [^>]*>)[^<]*", rf"\g<1>{text}", xml))


def ignored(own, **fields):
    pass


def unsupported(own, **fields):
    raise Refusal("unsupported", "not written yet")


def keeping_models(own):
    processes = own.__self__.engine.processes
    own()
    own.__self__.engine.processes = processes


def crashing_on_unknown_processes(own, process, **fields):
    own.__self__.engine.processes[process]
    own(process, **fields)


def refusing(text):
    return lambda own, xml: unsupported(own) if text in xml else own(xml)


def leaving_out(field, element):
    return observing(lambda each: {field: [name for name in each[field] if name != element]})


def answering_as(kind):
    def change(own, **fields):
        try:
            return own(**fields)
        except Refusal as refusal:
            raise Refusal(kind, refusal.message) from None

    return change


def merging(own, instance, variables):
    old = own.__self__.observe()["instances"][0]["variables"]
    own(
        instance, {name: old[name] | new if isinstance(new, dict) else new for name, new in variables.items()}
    )


def messaging_everyone(own, instance, name):
    for each in own.__self__.observe()["instances"]:
        own(each["instance"], name)


def replacing_models(own, xml):
    own.__self__.reset()
    own(xml)


def refusing_stray_signals(own, name):
    before = own.__self__.observe()
    own(name)
    if own.__self__.observe() == before:
        raise Refusal("not-waiting", "nothing catches it")


def listing(change):
    return lambda own: {"instances": change(own()["instances"])}


errors_as_engine = answering_as("engine")
HANDLERS_NEVER_START = rewriting(
    r'(triggeredByEvent="true".*?<startEvent [^>]*>).*?(</startEvent>)',
    r"\1<conditionalEventDefinition><condition>false</condition></conditionalEventDefinition>\2",
)
LISTS_IGNORED = rewriting(r"<conf:dependencies.*?</conf:dependencies>", "")

BROKEN = {
    "waits at a plain task": ({"deploy": rewriting(r"(</?)task\b", r"\1userTask")}, "a plain task", "assist"),
    "refuses a plain task": ({"deploy": refusing("<task ")}, "a plain task", "unsupported"),
    "due timers wait for advance": (
        {"deploy": rewriting("PT0S", "PT0.001S")},
        "a timer that is already due",
        "after every request",
    ),
    "timers fire only past their deadline": (
        {"deploy": rewriting("PT24H", "PT24H0.001S")},
        "a timer at its deadline",
        "not only after",
    ),
    "the clock jumps": (
        {"advance": lambda own, duration: own(duration.replace("PT150M", "PT60M"))},
        "timers in a row",
        "each deadline",
    ),
    "one model at a time": ({"deploy": replacing_models}, "two models", "add to the first"),
    "waits listed once": (
        {"observe": observing(lambda each: {"waiting": sorted(set(each["waiting"]))})},
        "a parallel gateway",
        'waiting at "work"',
    ),
    "completions listed once": (
        {"observe": observing(lambda each: {"completed": list(dict.fromkeys(each["completed"]))})},
        "a parallel gateway",
        "fired once",
    ),
    "variables lost at the end": (
        {"observe": observing(lambda each: {} if each["waiting"] else {"variables": {}})},
        "variables after the end",
        "total",
    ),
    "newest first": ({"observe": listing(lambda all: all[::-1])}, "order of instances", "fourth, third"),
    "inspect skips nothing": (
        {"inspect": lambda own, skip, **fields: own(**fields, skip={"completed": 0, "facts": 0})},
        "inspect",
        "agree with `observe`",
    ),
    "set merges": ({"set": merging}, "set replaces a variable whole", "rush"),
    "one line of a script": (
        {"deploy": rewriting(r"\ntwice = [^<]*", "")},
        "a script of two lines",
        "equals 0",
    ),
    "stray signal": ({"signal": refusing_stray_signals}, "a signal that nothing catches", "not-waiting"),
    "message to all": ({"message": messaging_everyone}, "a message for one of two instances", "no other"),
    "unknown process not waiting": ({"start": answering_as("not-waiting")}, "reset", "kind `engine`"),
    "boundaries not listed": ({"observe": leaving_out("completed", "alert")}, "boundary", "must list it"),
    "gateways not listed": ({"observe": leaving_out("waiting", "race")}, "event-gateway", "not its arms"),
    "handlers not looked into": (
        {"observe": leaving_out("waiting", "handle")},
        "event-sub-process",
        "inside",
    ),
    "unnamed instances not listed": (
        {"observe": listing(lambda all: [each for each in all if each["instance"]])},
        "signal-start",
        "null",
    ),
    "dependencies not handed on": ({"deploy": LISTS_IGNORED}, "dependencies", "no such setting"),
    "assists outlive reset": (
        {"hello": greeting(assists=["nudge"]), "observe": lambda own: own() | {"assists": ["nudge"]}},
        "deploy, start, complete and observe",
        "after `reset`",
    ),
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
    assert {finding.outcome for check, finding in found.items() if check not in UNCATALOGUED} == {"ok"}
    assert found.keys() >= CAPABILITIES.keys()


def test_every_probe_passes_on_the_reference_and_not_only_the_first_of_each_check():
    client = Client(lambda: InProcess(ReferenceAdapter()))
    every = [probe for alternatives in probes().values() for probe in alternatives]
    assert [probe.id for probe in every if judge(probe, client).verdict != "pass"] == []


DEVIATING = {
    "event-sub-process": HANDLERS_NEVER_START,
    "terminate": rewriting("<terminateEventDefinition[^>]*>", ""),
    "signal-end": rewriting(
        r"(<endEvent [^>]*[^/]>(?:(?!</endEvent>).)*?)<signalEventDefinition[^>]*>", r"\1"
    ),
    "event-gateway": rewriting("eventBasedGateway", "parallelGateway"),
    "non-interrupting": rewriting('cancelActivity="false"', ""),
    "indexing in a condition": refusing("tags[0]"),
}


@pytest.mark.parametrize("check", DEVIATING)
def test_an_engine_that_deviates_in_every_probe_does_not_fail_its_adapter(check):
    found = outcomes(rewired(deploy=DEVIATING[check]))
    assert found.pop(check) == "deviates"
    assert set(found.values()) <= {"skipped"}


def test_an_engine_that_reads_conditions_only_at_arming_deviates():
    def deploy(own, xml):
        deaf = '<dependencies xmlns="urn:bpmn-conformance:1"><path>unused</path></dependencies>'
        own(
            re.sub(
                "<conditionalEventDefinition[^>]*>",
                rf"\g<0><extensionElements>{deaf}</extensionElements>",
                xml,
            )
        )

    finding = findings(rewired(deploy=deploy))["conditional"]
    assert (finding.outcome, "assist" in finding.meaning) == ("deviates", True)


def test_what_cannot_be_told_from_outside_is_for_the_author_to_say():
    deaf = rewired(deploy=conditions_as("false", "condition"))
    assert outcomes(deaf)["conditional"] == "failed"
    assert outcomes(deaf, deviating=["conditional"])["conditional"] == "deviates"
    crashing = rewired(advance=lambda own, duration: 1 / 0)
    assert outcomes(crashing, deviating=["timer"])["timer"] == "failed"
    with pytest.raises(InputError, match="did you mean 'conditional'"):
        findings(deaf, ["conditionals"])


@pytest.mark.parametrize("capability", ["event-sub-process", "signal-end", "terminate"])
def test_declining_what_the_engine_takes_and_gets_wrong_fails(capability):
    finding = failures(rewired(hello=declining(capability), deploy=DEVIATING[capability]))[capability]
    assert f"hides the failure of {finding.probe.id}" in finding.detail


@pytest.mark.parametrize("capability", ["event-sub-process", "set", "dependencies"])
def test_declining_what_the_engine_gets_right_is_reported_and_is_no_failure(capability):
    found = outcomes(rewired(hello=declining(capability)))
    assert found.pop(capability) == "undeclared"
    assert set(found.values()) <= {"skipped"}


@pytest.mark.parametrize(
    ("capability", "changes", "reason"),
    [
        ("event-sub-process", {"deploy": refusing("triggeredByEvent")}, "`deploy` answered unsupported"),
        ("signal", {"signal": unsupported}, "`signal` answered unsupported"),
        ("timer", {"advance": lambda own, duration: 1 / 0}, "ZeroDivisionError"),
        ("dependencies", {"deploy": LISTS_IGNORED}, "does not act on the list"),
        ("document-order", {}, ""),
        ("facts", {}, ""),
    ],
)
def test_a_capability_may_be_declined(capability, changes, reason):
    found = findings(rewired(hello=declining(capability), **changes))
    assert (found[capability].outcome, reason in found[capability].detail) == ("declined", True)
    assert {finding.outcome for finding in found.values()} <= {"ok", "declined", "skipped"}


def test_a_check_that_needs_what_is_not_declared_is_skipped():
    found = findings(rewired(hello=greeting(capabilities=["boundary"]), signal=unsupported))
    assert (found["boundary"].outcome, found["signal-end"].detail) == ("skipped", "needs signal")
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
