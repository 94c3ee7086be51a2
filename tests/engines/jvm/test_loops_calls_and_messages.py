"""What the Java adapters respell, look up or carry."""

import re

from tests.engines.jvm.driving import END, START, TASK, catch, model, row

INSIDE = {"in": "node"}


def test_a_counter_is_respelled_where_it_is_a_variable_and_nowhere_else(adapter):
    script = 'n = numberOfInstances; text = "numberOfInstances"; field = box.numberOfInstances'
    adapter.deploy(START, row("node", "script task", loop="2 times in sequence", script=script))
    adapter.start(n=0, text="", field=0, box={"numberOfInstances": 7})
    variables = adapter.only()["variables"]
    assert [variables[name] for name in ("n", "text", "field")] == [2, "numberOfInstances", 7]


def test_a_collection_is_found_by_the_name_of_what_its_id_refers_to(adapter):
    xml = model(START, row("node", "user task", loop="for each item in items in parallel"))
    xml = re.sub(r'(<dataInput id=)"items" name="items"', r'\1"given" name="given"', xml)
    adapter.request("deploy", xml=xml.replace(">items<", ">given<"))
    adapter.start(items=[1, 2, 3])
    assert adapter.only()["waiting"] == ["node"] * 3


def test_an_iteration_is_that_of_the_innermost_loop(adapter):
    adapter.deploy(
        START,
        row("node", "sub-process", loop="3 times in sequence"),
        row("enter", "start event", "once, twice", **INSIDE),
        row("once", "user task", **INSIDE),
        row("twice", "user task", loop="2 times in parallel", **INSIDE),
    )
    adapter.start()
    assert adapter.refusal("complete", instance="a", element="once", iteration=2).kind == "not-waiting"
    for element, iteration in ("twice", 2), ("twice", 1), ("once", 1), ("once", 2), ("twice", 1):
        adapter.request("complete", instance="a", element=element, iteration=iteration)
    assert adapter.only()["waiting"] == ["twice"]


def test_a_task_in_no_loop_is_in_no_iteration(adapter):
    adapter.deploy(*TASK)
    adapter.start(loopCounter=0)
    assert adapter.refusal("complete", instance="a", element="node", iteration=1).kind == "not-waiting"


def test_a_call_passes_its_data_and_nothing_else_and_that_is_no_assist(adapter):
    adapter.deploy(*TASK, process="q")
    data = {"inputs": "who = customer; amount = total + 1", "outputs": "paid = fee; twice = fee * 2"}
    adapter.deploy(START, row("node", "call activity", calls="q", **data))
    adapter.start(customer="Ada", total=4)
    assert adapter.instances()[1]["variables"] == {"who": "Ada", "amount": 5}
    adapter.request("complete", instance=None, process="q", nth=1, element="node", variables={"fee": 3})
    assert adapter.instances()[0]["variables"] == {"customer": "Ada", "total": 4, "paid": 3, "twice": 6}
    assert adapter.assists() == []


def test_a_number_counts_only_what_the_engine_started_and_an_interrupted_call_is_terminated(adapter):
    adapter.deploy(*TASK, process="q")
    stop = row("stop", "interrupting boundary", on="node", trigger="signal go")
    adapter.deploy(START, row("node", "call activity", calls="q"), stop)
    adapter.start("named", process="q")
    adapter.start()
    adapter.request("set", instance=None, process="q", nth=1, variables={"x": 1})
    assert adapter.refusal("set", instance=None, process="q", nth=2).kind == "engine"
    adapter.request("signal", name="go")
    assert [(each["state"], each.get("parent"), each["variables"]) for each in adapter.instances()] == [
        ("active", None, {}),
        ("completed", None, {}),
        ("terminated", 1, {"x": 1}),
    ]


def test_a_key_is_matched_with_the_variable_that_its_property_is_bound_to(adapter):
    xml = model(*catch("message paid keyed by order"))
    adapter.request("deploy", xml=xml.replace("<dataPath>order<", "<dataPath>number<"))
    adapter.start("other", number=1, order=2)
    adapter.start("meant", number=2, order=1)
    adapter.request("correlate", name="paid", key={"order": 2}, variables={})
    assert [each["state"] for each in adapter.instances()] == ["active", "completed"]
    assert adapter.assists() == {"flowable": ["correlate-by-query"], "operaton": []}[adapter.name]


def test_a_message_is_carried_only_if_its_transaction_commits_whatever_its_name(adapter):
    def deploy(*rows, process):
        xml = model(*rows, process=process).replace('name="note"', 'name="it\'s \\ }"')
        adapter.request("deploy", xml=xml)

    deploy(*catch("message note"), process="q")
    deploy(
        START,
        row("node", "throw event", "copy", trigger="message note", inputs="sent = n + 1"),
        row("copy", "script task", "end", script="n = y"),
        END,
        process="p",
    )
    adapter.start("witness", process="q")
    assert adapter.refusal("start", process="p", instance="broken", variables={"n": 1}).kind == "engine"
    adapter.request("set", instance="witness", variables={})
    assert adapter.only()["state"] == "active"
    adapter.start(n=1, y=9)
    assert (adapter.instances()[0]["state"], adapter.instances()[0]["variables"]) == (
        "completed",
        {"sent": 2},
    )
    assert adapter.assists() == ["carry-messages"]


def test_a_called_instance_outlives_its_escalation_unless_that_interrupts(adapter):
    for boundary, states in ("non-interrupting", ["active", "completed"]), ("interrupting", ["terminated"]):
        adapter.request("reset")
        late = row("node", "throw event", "work", trigger="escalation late")
        adapter.deploy(START, late, row("work", "user task"), process="q")
        catcher = row("told", f"{boundary} boundary", on="node", trigger="escalation late")
        adapter.deploy(START, row("node", "call activity", calls="q"), catcher)
        adapter.start()
        seen = [adapter.instances()[1]["state"]]
        if adapter.instances()[1]["waiting"]:
            adapter.request("complete", instance=None, process="q", nth=1, element="work")
            seen.append(adapter.instances()[1]["state"])
        assert seen == states


def test_operaton_maps_the_data_of_a_task_and_keeps_its_output_local(running):
    operaton = running("operaton")
    task = row("node", "user task", "wait", inputs="base = total + 1", outputs="paid = base + fee")
    operaton.deploy(START, task, row("wait", "user task"))
    operaton.start(total=4, fee=0, paid=0)
    operaton.request("complete", instance="a", element="node", variables={"fee": 3})
    assert operaton.only()["variables"] == {"total": 4, "fee": 0, "paid": 8}


def test_flowable_gets_a_keyed_message_in_the_iteration_that_sees_the_key(running):
    flowable = running("flowable")
    flowable.deploy(
        START,
        row("node", "sub-process", loop="for each parcel in parcels in parallel"),
        row("enter", "start event", "arrived", **INSIDE),
        row("arrived", "catch event", "note", trigger="message receipt", **INSIDE),
        row("note", "script task", script="last = parcel", **INSIDE),
    )
    flowable.start(parcels=["a", "b"], last="")
    flowable.request("correlate", name="receipt", key={"parcel": "b"}, variables={})
    assert flowable.only()["variables"]["last"] == "b"
