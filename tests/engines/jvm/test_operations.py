"""What the Java adapters add to their engines. The engines themselves are judged by the baselines."""

import re

import pytest

from conformance.errors import LimitReached
from tests.engines.jvm.driving import END, START, TASK, catch, model, row


def test_values_come_back_as_they_went_in_even_after_the_end(adapter):
    values = {"n": 2**40, "f": 1.5, "s": 'é "\n😀', "none": None, "flag": True, "o": {"k": [1, None, {}]}}
    adapter.deploy(*TASK)
    adapter.start(**values)
    assert repr(sorted(adapter.only()["variables"].items())) == repr(sorted(values.items()))
    adapter.request("complete", instance="a", element="node", variables={"n": 3})
    assert adapter.only() == {
        "instance": "a",
        "process": "p",
        "state": "completed",
        "completed": ["start", "node", "end"],
        "waiting": [],
        "variables": values | {"n": 3},
    }
    assert adapter.refusal("set", instance="a", variables={"n": 4}).kind == "not-waiting"


def test_a_script_is_one_commit_whose_lines_see_each_other(adapter):
    adapter.deploy(
        row("start", "start event", "torn, whole, go"),
        row("torn", "catch event", trigger="when x != y"),
        row("whole", "catch event", trigger="when y == 1"),
        row("go", "user task", "write"),
        row("write", "script task", script='x = x + 1; y = x; z = null; s = "}${x}\'"'),
    )
    adapter.start(x=0, y=0)
    adapter.request("complete", instance="a", element="go")
    assert adapter.only()["variables"] == {"x": 1, "y": 1, "z": None, "s": "}${x}'"}
    assert adapter.only()["waiting"] == ["torn"]


def test_a_rollback_leaves_no_completion_and_no_instance(adapter):
    adapter.deploy(START, row("node", "user task", "bad"), row("bad", "script task", script="x = missing"))
    adapter.deploy(
        row("start", "start event", "bad", trigger="signal go"),
        row("bad", "script task", script="x = missing"),
        process="q",
    )
    adapter.start()
    before = adapter.instances()
    assert "missing" in adapter.refusal("complete", instance="a", element="node", variables={"y": 1}).message
    assert adapter.refusal("signal", name="go").kind == "engine"
    adapter.request("set", instance="a", variables={})
    assert adapter.instances() == before


@pytest.mark.parametrize(
    "rows",
    [
        (START, row("node", "exclusive gateway", "other"), row("other", "exclusive gateway", "node")),
        (
            START,
            row("node", "catch event", "count", trigger="when x >= 0"),
            row("count", "script task", "node", script="x = x + 1"),
        ),
    ],
    ids=["gateways", "conditions"],
)
def test_an_endless_model_reaches_a_limit_and_the_adapter_lives_on(adapter, rows):
    adapter.deploy(*rows)
    refusal = adapter.refusal("start", process="p", instance="a", variables={"x": 0})
    assert (type(refusal), "not settled" in refusal.message) == (LimitReached, True)
    adapter.request("reset")
    assert adapter.instances() == []


def test_reset_forgets_models_subscriptions_timers_and_assists(adapter):
    adapter.deploy(row("start", "start event", "end", trigger="signal go"), END, process="q")
    adapter.deploy(START, row("node", "catch event", "node", trigger="after 1 hour"))
    adapter.start()
    adapter.request("advance", duration="PT1H")
    assert adapter.assists() == ["run-jobs"]
    adapter.request("reset")
    adapter.request("signal", name="go")
    adapter.request("advance", duration="P1D")
    assert adapter.request("observe") == {"instances": [], "assists": []}
    assert adapter.refusal("start", process="p", instance="a").kind == "engine"
    adapter.deploy(row("start", "start event", "end", trigger="signal go"), END, process="q")
    adapter.request("reset")
    adapter.deploy(*TASK, process="q")  # It gets the same ids, so a cached model would show.
    adapter.start(process="q")
    assert adapter.only()["waiting"] == ["node"]


def test_the_clock_stops_at_each_timer(adapter):
    adapter.deploy(START, row("node", "catch event", "node", trigger="after 1 hour"))
    adapter.start()
    adapter.request("advance", duration="PT179M")
    assert adapter.only()["completed"].count("node") == 2
    adapter.request("advance", duration="PT1M")
    assert adapter.only()["completed"].count("node") == 3


def test_the_step_limit_is_not_spent_by_time_passing(adapter):
    gateways = [row(f"g{n}", "exclusive gateway", f"g{n + 1}" if n < 99 else "node") for n in range(100)]
    adapter.deploy(START, row("node", "catch event", "g0", trigger="after 1 minute"), *gateways)
    adapter.start()
    adapter.request("advance", duration="PT1H")
    assert adapter.only()["completed"].count("node") == 60


def test_a_job_that_fails_refuses_no_request_and_stops_no_other_job(adapter):
    adapter.deploy(
        START,
        row("node", "catch event", "copy", trigger="after 1 hour"),
        row("copy", "script task", script="y = x"),
    )
    adapter.start("broken")
    adapter.start("sound", x=1)
    adapter.request("advance", duration="P1D")
    assert [(each["state"], each["waiting"]) for each in adapter.instances()] == [
        ("active", ["node"]),
        ("completed", []),
    ]


def test_a_cycle_ends_on_time_and_does_not_delay_what_follows(adapter):
    adapter.deploy(
        *TASK,
        row("tick", "non-interrupting boundary", "later", on="node", trigger="every 1 hour, 2 times"),
        row("later", "catch event", trigger="after 1 hour"),
    )
    adapter.start()
    for duration, ticks, laters in ("PT7199S", 1, 0), ("PT1S", 2, 1), ("PT1H", 2, 2), ("P1D", 2, 2):
        adapter.request("advance", duration=duration)
        completed = adapter.only()["completed"]
        assert (completed.count("tick"), completed.count("later")) == (ticks, laters)


def test_a_gateway_waits_once_per_token_and_its_arms_do_not(adapter):
    adapter.deploy(
        row("start", "start event", "node, node"),
        row("node", "event-based gateway", "one, two"),
        row("one", "catch event", trigger="message m"),
        row("two", "catch event", trigger="signal s"),
    )
    adapter.start()
    assert adapter.only()["waiting"] == ["node", "node"]
    adapter.request("message", instance="a", name="m")
    assert (adapter.only()["waiting"], adapter.assists()) == (["node"], ["choose-receiver"])


def test_a_receive_task_takes_only_its_own_message(adapter):
    adapter.deploy(START, row("node", "receive task", "end", trigger="message m"), END)
    adapter.start()
    assert adapter.refusal("message", instance="a", name="other").kind == "not-waiting"
    adapter.request("message", instance="a", name="m")
    assert adapter.only()["state"] == "completed"
    assert adapter.assists() == {"flowable": ["trigger-receive-task"], "operaton": []}[adapter.name]


def test_what_is_interrupted_has_not_completed(adapter):
    adapter.deploy(
        START,
        row("node", "sub-process", "end"),
        row("enter", "start event", "work", **{"in": "node"}),
        row("work", "user task", **{"in": "node"}),
        row("stop", "interrupting boundary", "end", on="node", trigger="signal go"),
        END,
    )
    adapter.start()
    adapter.request("signal", name="go")
    assert adapter.only()["completed"] == ["start", "enter", "stop", "end"]


@pytest.mark.parametrize(
    ("last", "state"), [("end event", "completed"), ("terminate end event", "terminated")]
)
def test_only_a_top_level_terminate_terminates_the_instance(adapter, last, state):
    adapter.deploy(
        START,
        row("node", "sub-process", "end"),
        row("enter", "start event", "work, quit", **{"in": "node"}),
        row("work", "user task", **{"in": "node"}),
        row("quit", "terminate end event", **{"in": "node"}),
        row("end", last),
    )
    adapter.start()
    assert adapter.only()["completed"] == ["start", "enter", "quit", "node", "end"]
    assert adapter.only()["state"] == state
    assert adapter.assists() == {"flowable": ["infer-completion"], "operaton": []}[adapter.name]


def test_the_engine_itself_says_that_it_lacks_a_scripts_language(adapter):
    xml = model(START, row("node", "user task", "write"), row("write", "script task", script="x = 1"))
    adapter.request("deploy", xml=re.sub(r"<script>.*</script>", "<script>? :</script>", xml))
    adapter.start()
    assert adapter.refusal("complete", instance="a", element="node").kind == "unsupported"


def test_operaton_refuses_two_definitions_of_one_kind_as_beyond_it(running):
    assert (
        running("operaton").refusal("deploy", xml=model(*catch("signal a; signal b"))).kind == "unsupported"
    )


def test_flowables_evaluation_is_an_assist_when_all_it_does_is_remove_tokens(running):
    flowable = running("flowable")
    boundaries = (row(name, "interrupting boundary", "end", on="node", trigger="when x > 1") for name in "ab")
    flowable.deploy(*TASK, *boundaries)
    flowable.start(x=0)
    flowable.request("set", instance="a", variables={"x": 2})
    assert (flowable.only()["completed"], flowable.assists()) == (["start"], ["evaluate-conditions"])


def test_an_invalid_model_is_rejected_and_a_limit_of_the_engine_is_unsupported(adapter):
    def answer(*rows):
        return adapter.refusal("deploy", xml=model(*rows)).kind

    gateway = START, row("node", "event-based gateway", "one, two")
    one = row("one", "catch event", trigger="signal s")
    assert answer(*gateway, one, row("two", "user task")) == "rejected"
    assert answer(*gateway, one, row("two", "receive task", trigger="message m")) == "unsupported"
    assert answer(*gateway, one, row("two", "catch event", trigger="signal s with id twin")) == "unsupported"
    assert answer(*catch("")) == "rejected"
    assert adapter.refusal("deploy", xml="<definitions").kind == "rejected"
    assert adapter.refusal("deploy", xml=model(*TASK).replace("userTask", "noTask")).kind == "rejected"


def test_flowable_counts_an_evaluation_as_an_assist_only_if_it_did_something(running):
    flowable = running("flowable")
    flowable.deploy(*catch("when x > 1"))
    flowable.start(x=0)
    flowable.request("set", instance="a", variables={"x": 1})
    assert flowable.assists() == []
    flowable.request("set", instance="a", variables={"x": 2})
    assert (flowable.only()["state"], flowable.assists()) == ("completed", ["evaluate-conditions"])


def test_operaton_takes_one_plain_name_as_a_dependency_list(running):
    operaton = running("operaton")
    for paths in "x, y", "x.y", "nothing":
        xml = model(*catch(f"when x > 1 depending on {paths}"))
        assert operaton.refusal("deploy", xml=xml).kind == "unsupported"
    operaton.deploy(*catch("when x > 1 depending on y"))
    operaton.start(x=0, y=0)
    operaton.request("set", instance="a", variables={"x": 2})
    assert operaton.only()["waiting"] == ["node"]
    operaton.request("set", instance="a", variables={"y": 1})
    assert operaton.only()["state"] == "completed"


def test_a_gateway_that_bpmn_allows_and_the_engine_does_not_is_unsupported(adapter):
    only_flow = START, row("node", "exclusive gateway", "end if x > 1"), END
    assert adapter.refusal("deploy", xml=model(*only_flow)).kind == "unsupported"
    both = model(
        START, row("node", "exclusive gateway", "end if x > 1, other if x < 1"), END, row("other", "task")
    )
    [flow] = re.findall(r'<sequenceFlow id="([^"]+)"[^>]*targetRef="other"', both)
    default_with_a_condition = both.replace("<exclusiveGateway", f'<exclusiveGateway default="{flow}"')
    assert adapter.refusal("deploy", xml=default_with_a_condition).kind == "unsupported"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("flowable", "<startEvent", '<dataObject id="nameless"/><startEvent'),
        ("flowable", '"node"', f'"{"n" * 256}"'),
        ("operaton", "tFormalExpression", "tExpression"),
    ],
    ids=["a data object with no name", "a long id", "an informal condition"],
)
def test_other_valid_files_that_an_engine_refuses_are_unsupported(running, name, old, new):
    xml = model(START, row("node", "task", "end if x > 1"), END).replace(old, new)
    assert running(name).refusal("deploy", xml=xml).kind == "unsupported"
