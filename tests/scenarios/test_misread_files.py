"""What Gherkin would read otherwise than its author meant is refused, and honest text is not."""

from pathlib import Path

import pytest

from conformance.errors import InputError
from conformance.scenarios.feature_files import parse_feature
from conformance.scenarios.scenario import Defect

BACKGROUND = """Feature: f
Background:
Given the process "p":
  | id | element   |
  | a  | user task |
And an instance started with n = 1
"""
CHECK = "Then n equals 1"


def mistake(text):
    (scenario,) = parse_feature(text, Path("f.feature"))
    return scenario.plan.message if isinstance(scenario.plan, Defect) else None


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ('Then "a" is completed', "write `When` before it, or check with `has completed once`"),
        ("And n is set to 2", "write `When` before it, or check with `equals`"),
        ('And n equals 1\nBut the signal "go" is broadcast', "write `When` before it"),
        ('And an instance "other" started', "write `Given` before it"),
    ],
)
def test_an_action_under_then_is_an_error(steps, words):
    assert words in mistake(f"{BACKGROUND}Scenario: s\n{CHECK}\n{steps}")


def test_so_it_is_in_another_language():
    steps = 'Alors the hub holds no waiter\nEt the signal "go" is broadcast'
    assert "write `When`" in mistake(f"# language: fr\nFonctionnalité: f\nScénario: s\n{steps}")


@pytest.mark.parametrize("steps", ["When n is set to 2\nAnd n is set to 3", "* n is set to 2"])
def test_an_action_may_follow_a_check(steps):
    assert mistake(f"{BACKGROUND}Scenario: s\n{CHECK}\n{steps}") is None


@pytest.mark.parametrize(
    "step",
    [
        "conditions are strictly typed",
        "watches armed together are armed in document order",
        "2 hours pass",
        "time passes until 2030-03-01T09:00:00Z",
        "the engine is restarted",
        'the process "q":\n| id | element |\n| b | user task |',
    ],
)
def test_what_no_one_takes_for_a_check_may_stand_under_then(step):
    assert mistake(f"{BACKGROUND}Scenario: s\n{CHECK}\nAnd {step}\nAnd n equals 1") is None


@pytest.mark.parametrize("block", ["| 2 |", "v |\n2 |", ""])
def test_each_block_of_examples_needs_rows(block):
    with pytest.raises(InputError, match=r"f\.feature:12: this block has no example rows"):
        mistake(f"{BACKGROUND}Scenario Outline: s\n{CHECK}\nExamples:\n| v |\n| 1 |\nExamples:\n{block}")


def outline(step, columns):
    rows = f"Examples:\n| {' | '.join(columns)} |\n{'| 1 ' * len(columns)}|" if columns else ""
    return f"{BACKGROUND}Scenario Outline: s\nWhen {step}\n{CHECK}\n{rows}"


def model(content):
    return f'the model:\n"""\n<definitions>{content}</definitions>\n"""'


def catch(trigger):
    return f'the process "q":\n| id | element | trigger |\n| c | catch event | {trigger} |'


@pytest.mark.parametrize(
    ("step", "columns", "words"),
    [
        ('the signal "<signl>" is broadcast', ["signal"], "no column for <signl>; did you mean 'signal'?"),
        ('the message "<m>" is sent', ["other"], "no column for <m>"),
        ('"a" fails with the error "<the code>"', ["other"], "no column for <the code>"),
        ("n is set to <w>", ["v"], "no column for <w>"),
        ('n is set to "<colour>"', ["color"], "no column for <colour>"),
        (catch("signal <s>"), ["other"], "no column for <s>"),
        (model('<signal name="<signl>"/>'), ["signal"], "no column for <signl>"),
        ('the signal "<s>" is broadcast', [], "nothing fills <s>"),
        ("n is set to <v>", ["v", "v"], "the column 'v' more than once"),
    ],
)
def test_a_placeholder_that_no_one_column_fills_is_an_error(step, columns, words):
    assert words in mistake(outline(step, columns))


def test_a_background_has_no_placeholders():
    text = outline("n is set to <v>", ["v"]).replace("n = 1", 'n = "<v>"')
    assert "not filled in a background" in mistake(text)


@pytest.mark.parametrize(
    "step",
    [
        'n is set to "<b>"',
        'the message "m" is sent with n = {"html": "<br> <item>x</item>"}',
        catch("when a <b and c> d"),
        catch('when a == "<b>"'),
        model("<item><items></item>"),
    ],
)
def test_text_in_angle_brackets_is_no_placeholder(step):
    assert mistake(outline(step, ["items", "bar", "note", "note"])) is None


@pytest.mark.parametrize(
    "description",
    [
        '"a" has fired once',
        'Some prose.\n"a" is completed',
        "n equals <v>",
        "<hours> hours pass",
        'when "a" is completed.',
        "when n is set to True",
        'Some prose\nThen"a" has fired once',
        "Thenthe instance is active",
    ],
)
def test_a_first_step_is_not_taken_for_prose(description):
    with pytest.raises(InputError, match="the description holds a step"):
        mistake(f"{BACKGROUND}Scenario: s\n{description}\n{CHECK}")


@pytest.mark.parametrize(
    "description",
    [
        "total equals the sum of the lines",
        "Here total equals the sum of the lines.",
        "when total equals the limit, nothing happens.",
        'It ends\nwhen "a" is completed.',
        "We check that in the end\nthe instance has completed",
        '"a" is completed.',
    ],
)
def test_prose_is_not_taken_for_a_step(description):
    assert mistake(f"{BACKGROUND}Scenario: s\n{description}\n{CHECK}") is None
