"""What a scenario's messages need of an engine, and how pools and keys are written."""

from pathlib import Path

import pytest

from conformance.errors import ScenarioError
from conformance.reports.diagram.captions import node_caption
from conformance.scenarios.plan import Plan
from conformance.scenarios.triggers import parse_trigger
from conformance.scenarios.vocabulary import interpret
from refengine.bpmn.document import Document


def table(*rows):
    return tuple(tuple(cell.strip() for cell in row.split("|")) for row in rows)


def process(name, *rows):
    return f'the process "{name}":', table("id | element | trigger", *rows)


def pools(*rows):
    return "the pools:", table("pool | id | element | trigger | to", *rows)


def planned(*steps):
    plan = Plan(Path())
    for step in steps:
        plan.actions.append(interpret(plan, *((step,) if isinstance(step, str) else step)))
    return plan


SENDER = process("shop", "bill | send task | message invoice")
WAITER = process("buyer", "billed | catch event | message invoice")
STARTER = process("buyer", "billed | start event | message invoice")
FLOW = pools("shop | bill | task | | billed", "buyer | billed | catch event | message invoice |")
START, BY_HAND = 'an instance of "buyer" started', 'the message "invoice" is sent'


@pytest.mark.parametrize(
    ("steps", "needs"),
    [
        ([SENDER], ""),
        ([SENDER, WAITER], "message-throw"),
        ([WAITER, SENDER], "message-throw"),
        ([SENDER, WAITER, START, BY_HAND], ""),
        ([SENDER, STARTER], "message-throw message-start"),
        ([SENDER, STARTER, START], ""),
        ([STARTER, START], ""),
        ([STARTER, 'the message "invoice" is published'], "correlate message-start"),
        ([FLOW], "message-flow"),
        ([FLOW, START, BY_HAND], ""),
        ([WAITER, START, f"{BY_HAND} with a = 1"], "message-payload"),
        ([process("buyer", "wait | receive task |"), START, '"wait" is completed'], "receive-by-id"),
    ],
)
def test_a_scenario_needs_only_the_carrying_that_it_leaves_to_the_engine(steps, needs):
    assert planned(*steps).needs - {"message"} == set(needs.split())


@pytest.mark.parametrize(
    ("words", "key", "variables"),
    [
        ("for a = 1, b = 2 with c = 3", {"a": 1, "b": 2}, {"c": 3}),
        ('for a = "tea with milk = 1" with c = "for a = 1"', {"a": "tea with milk = 1"}, {"c": "for a = 1"}),
        ('for a = {"b": [1, 2]}', {"a": {"b": [1, 2]}}, {}),
        ("with a = 1", {}, {"a": 1}),
    ],
)
def test_a_key_ends_where_the_variables_begin(words, key, variables):
    (request,) = planned(f'the message "m" is published {words}').actions
    assert request.fields == {"name": "m", "key": key, "variables": variables}


@pytest.mark.parametrize(
    "text", ["message a keyed by b, c", 'message "a keyed by b"', "message a with id b keyed by c"]
)
def test_a_keyed_trigger_prints_as_it_is_read(text):
    assert str(parse_trigger(text)) == text


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([process("p", "a | catch event | message m keyed by order.id")], "name variables"),
        (
            [process("p", "a | catch event | message m keyed by a", "b | catch event | message m")],
            "same `keyed by`",
        ),
        ([process("p", "a | catch event | signal m keyed by a")], "cannot read the trigger"),
        ([pools("p | a | task | | nobody")], "under `to`"),
        ([pools("p | a | task | |", "q | a | task | |")], "used twice"),
        ([pools(" | a | task | |")], "nothing under `pool`"),
        ([("the pools:", table("id | element", "a | task"))], "one column `pool`"),
        ([process("buyer", "a | receive task | message m"), START, '"a" is completed'], "send that"),
    ],
)
def test_a_mistake_is_named(steps, words):
    with pytest.raises(ScenarioError, match=words):
        planned(*steps)


def test_a_diagram_names_keys_and_message_flows():
    rows = "shop | bill | task | | billed", "buyer | billed | catch event | message invoice keyed by order |"
    document = Document(planned(pools(*rows)).models[0])
    assert node_caption(document, document.find("bill")) == "bill\nto billed"
    assert (
        node_caption(document, document.find("billed"))
        == "billed\nmessage invoice\nkeyed by order\nfrom bill"
    )
