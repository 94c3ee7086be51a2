"""Each `Then` step can fail, and a step that is wrongly written is an error that says why."""

from pathlib import Path

import pytest
from attrs import evolve

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal, ScenarioError
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.plan import Plan
from conformance.scenarios.vocabulary import STEPS, interpret
from tests.scenarios.running import judgement, scenario_of

GIVEN = """
Given the process "p":
  | id     | element                   | on     | trigger          | next         |
  | start  | start event               |        |                  | fork         |
  | fork   | parallel gateway          |        |                  | review, race |
  | review | user task                 |        |                  | done         |
  | alert  | non-interrupting boundary | review | when total > 100 | noted        |
  | race   | event-based gateway       |        |                  | arm          |
  | arm    | catch event               |        | signal go        | wait         |
  | wait   | catch event               |        | signal stop      | done         |
  | noted  | end event                 |        |                  |              |
  | done   | end event                 |        |                  |              |
And an instance started with total = 0, order = {"lines": [1], "a b": "x in y"} and paid = true
When total is set to 150
"""
# One that holds after GIVEN, and one that does not.
CLAIMS = [
    ('"alert" has fired once', '"alert" has fired twice'),
    ('"alert" has completed 1 time', '"alert" has completed 0 times'),
    ('"done" has not fired', '"alert" has not fired'),
    ('"alert" has fired between 1 and 2 times', '"alert" has fired between 2 and 3 times'),
    ('exactly one of "alert", "done" has fired', 'exactly one of "alert" and "noted" has fired'),
    ('"alert", "noted" have fired equally often', '"alert", "done" have fired equally often'),
    ('"alert", "noted" have fired in that order', '"noted", "alert" have fired in that order'),
    ('the instance is waiting at "race", "review"', 'the instance is waiting at "review"'),
    ('"race" is waiting', '"wait" is waiting'),
    ('"wait" is not waiting', '"review" is not waiting'),
    ("the instance is active", "the instance has completed"),
    ("order.lines[0] equals 1.0", "order.lines[0] equals true"),
    ('order["a b"] equals "x in y"', "order.gone equals null"),
    ('the process "p" has 1 instance', 'the process "p" has no instances'),
    ('"done" has not fired', '"done" has not fired in "p#1"'),
    ('the condition of "alert" has been evaluated twice', 'the condition of "alert" has been evaluated once'),
    ('the facts about "alert" are armed, fired', 'the facts about "alert" are fired'),
    ('the facts about "alert" include fired', 'the facts about "alert" include fired, armed'),
    ("the loop has received 1 commit signal", "the loop has received no commit signals"),
    ('the hub holds a waiter for "go"', "the hub holds no waiter"),
    (
        "one of these holds:\n| total equals 0 |\n| total equals 150 |",
        "one of these holds:\n| total equals 150 | paid equals false |",
    ),
    (
        'the instance is active\nWhen the message "m" is sent\nThen nothing was waiting for it',
        'the instance is active\nWhen "review" is completed\nThen nothing was waiting for it',
    ),
]


@pytest.mark.parametrize(("true", "false"), CLAIMS, ids=[true[:40] for true, _ in CLAIMS])
def test_a_claim_passes_only_if_it_is_true(true, false):
    assert judgement(scenario_of(f"{GIVEN}Then {true}")).verdict == "pass"
    assert judgement(scenario_of(f"{GIVEN}Then {false}")).verdict == "fail"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('"alert" has fire once', 'the nearest is: "review" has fired once'),
        ("“alert” has fired once", "curly quotes"),
        ('"alret" has not fired', "no element 'alret'; did you mean 'alert'?"),
        ('"fork" has not fired', "is a gateway"),
        ('"alert" is not waiting', "not a user task"),
        ('"arm" is not waiting', "arm of the event-based gateway 'race'"),
        ('"arm" is waiting', "arm of the event-based gateway 'race'"),
        ('the instance is waiting at "review", "arm"', "arm of the event-based gateway 'race'"),
        ('"wait" is completed', "not a user task"),
        ('"alert" has fired between 2 and 1 times', "smaller first"),
        ('exactly one of "alert", "alert" has fired', "each once"),
        ('the facts about "arm" are fired', "not a conditional event"),
        ('"alert" has not fired in "other"', "no instance 'other'"),
        (f'"alert" has not fired in "p#{"9" * 5000}"', "no instance"),
        ('total is set to 1 in "q#1"', "no process 'q'"),
        ("an instance started", "started already"),
        ('an instance "b" of "q" started', "no process 'q'"),
        ("total is set to True", "not a JSON value"),
        ("total is set to NaN", "not a JSON value"),
        ("total is set to 1,5", "unexpected ',5'"),
        ("total is set to 1, paid = true", "unexpected"),
        (f"total is set to {'[' * 5000}", "not a JSON value"),
        ("one commit sets a = 1 b = 2", "write `a = 1, b = true`"),
        ("one commit sets a = 1, a = 2", "given twice"),
        ("order..a equals 1", "malformed"),
        ("the model is rejected", "must directly follow"),
        ('the process "q":', "takes a table"),
        ("the instance is active\n| a |", "takes no table"),
        ("one of these holds:\n| total is set to 1 |", "no other kind"),
        ('the model "gone.bpmn"', "cannot read gone.bpmn"),
        ('the model "a\0b"', "cannot read"),
    ],
    ids=lambda text: text[:30].replace("\0", ""),
)
def test_a_wrongly_written_step_is_an_error_at_that_step(step, words):
    result = judgement(scenario_of(f"{GIVEN}* {step}"))
    assert (result.verdict, result.malformed, result.step) == ("error", True, 3)
    assert words in result.message


def test_an_arm_that_another_flow_enters_can_wait():
    given = GIVEN.replace("review, race", "review, race, arm")
    assert judgement(scenario_of(f'{given}Then "arm" is waiting')).verdict == "pass"


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_alternatives_does_not_change_which_answers_are_judged(order):
    rows = ["| nothing was waiting for it |", "| the instance has failed, or the engine refused that |"]
    steps = ['And "review" is completed'] * 2 + ["Then one of these holds:", *rows[::order]]
    assert judgement(scenario_of(GIVEN + "\n".join(steps))).verdict == "pass"


def test_a_scenario_that_expects_nothing_is_an_error():
    assert "could not fail" in judgement(scenario_of(GIVEN)).message


def test_a_model_that_is_only_unsupported_does_not_pass_as_rejected():
    table = 'Given the process "p":\n| id | element | trigger |\n| a | {} |\nThen the model is rejected'
    for element, verdict in (
        ("catch event | when 1 + 2", "pass"),
        ("throw event | signal paid; message paid", "unsupported"),
        ("catch event | when a", "fail"),
    ):
        assert judgement(scenario_of(table.format(element))).verdict == verdict


@pytest.mark.parametrize("tag", ["@SRD-48:FR-15", "@srd-048:FR-15", "@bpmn:catch"])
def test_a_mistyped_clause_tag_is_an_error(tag):
    scenario = evolve(scenario_of(GIVEN + "Then the instance is active"), tags=(tag,))
    assert "there is no clause" in judgement(scenario).message


def test_needs_follow_from_the_model_and_the_steps():
    needs = {"conditional", "signal", "boundary", "non-interrupting", "event-gateway", "set"}
    assert scenario_of(GIVEN + "Then the instance is active").plan.needs == needs
    assert scenario_of(GIVEN + "Then the hub holds no waiter").plan.needs == needs | {"hub-waiters"}


@pytest.mark.parametrize("optional", [False, True])
def test_the_example_of_each_step_matches_that_step_alone(optional):
    for definition in STEPS:
        example = definition.example(optional)
        assert [each for each in STEPS if each.pattern.fullmatch(example)] == [definition]


# At this length a pattern that backtracks would hang the test.
@pytest.mark.parametrize("run", [" ", "a", '"', '"a", ', ' in "a'], ids=repr)
@pytest.mark.parametrize("opening", ["", "a is set to", "a is set to 1", "one commit sets a = 1"])
def test_a_very_long_wrong_step_is_refused(opening, run):
    with pytest.raises(ScenarioError):
        interpret(Plan(Path()), opening + run * 100_000 + "\n?")


@pytest.mark.parametrize(
    ("starts_callee", "refusal", "verdict"),
    [(True, None, "pass"), (True, "engine", "pass"), (True, "not-waiting", "fail"), (False, None, "fail")],
    ids=["fails", "rolls back", "does not wait", "never called"],
)
def test_only_an_instance_that_exists_can_have_its_failure_rolled_back(starts_callee, refusal, verdict):
    class Adapter(ReferenceAdapter):
        def deploy(self, xml):
            super().deploy(xml if starts_callee else xml.replace("callActivity", "userTask"))

        def complete(self, **fields):
            if refusal:
                raise Refusal(refusal, "no")
            super().complete(**fields)

    scenario = scenario_of("""
        Given the process "caller":
          | id   | element       | calls  |
          | call | call activity | callee |
        And the process "callee":
          | id     | element     | trigger          | next   |
          | work   | user task   |                  | broken |
          | broken | catch event | when missing > 0 |        |
        And an instance started
        When "work" is completed in "callee#1"
        Then the instance has failed, or the engine refused that
    """)
    assert judge(scenario, Client(lambda: InProcess(Adapter()))).verdict == verdict
