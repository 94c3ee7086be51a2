"""Timers in tables, steps that let time pass, and what those need of an adapter."""

from pathlib import Path

import pytest

from conformance.errors import ScenarioError
from conformance.protocol.dialects import DIALECTS, translate
from conformance.scenarios.plan import Plan
from conformance.scenarios.tables import compile_table
from conformance.scenarios.triggers import parse_trigger
from conformance.scenarios.vocabulary import interpret


def table(trigger, element="catch event"):
    return (("id", "element", "trigger"), ("due", element, trigger))


@pytest.mark.parametrize(
    ("trigger", "xml", "needs"),
    [
        ("after 2 weeks", ">P14D</timeDuration>", set()),
        ("after 1 month", ">P1M</timeDuration>", {"calendar"}),
        ("after 1 minute", ">PT1M</timeDuration>", set()),
        ("at 2030-01-05T09:00:00+02:00", ">2030-01-05T09:00:00+02:00</timeDate>", {"calendar"}),
        ("every 1 year, from 2030-01-05", ">R/2030-01-05/P1Y<", {"calendar", "repeating-timer"}),
        ("every 1 day, 3 times, until 2030-01-05", ">R3/P1D/2030-01-05<", {"calendar", "repeating-timer"}),
        ("after the value of order.delay", '"portable">order.delay</timeDuration>', {"timer-expression"}),
    ],
)
def test_a_timer_in_a_table(trigger, xml, needs):
    plan = Plan(Path())
    assert xml in interpret(plan, 'the process "p":', table(trigger)).fields["xml"]
    assert plan.needs == {"timer", *needs}
    assert str(parse_trigger(trigger)) == trigger


@pytest.mark.parametrize(
    "trigger", ["at 2030-02-30", "at noon", "every 1 day, from 2030-01-01, until 2030-02-01"]
)
def test_a_mistyped_timer_is_the_scenarios_fault(trigger):
    with pytest.raises(ScenarioError, match="cannot read"):
        parse_trigger(trigger)


@pytest.mark.parametrize(
    ("dialect", "xml"), [("juel", 'Expression">${delay}<'), ("python", 'language="python">delay<')]
)
def test_only_a_time_that_is_marked_as_an_expression_is_rewritten(dialect, xml):
    model = compile_table("p", table("after the value of delay; after 1 day"))
    assert all(each in translate(model, DIALECTS[dialect]) for each in (xml, 'Expression">P1D<'))


def test_advance_is_sent_in_days_and_smaller_units():
    steps = {
        "time passes until 2032-01-31T01:30:00+01:00": "P760DT30M",
        "1 month passes": "P29D",
        "1 year passes": "P365D",
        "2 weeks pass": "P14D",
        "90 minutes pass": "PT90M",
        "time passes until 2033-03-14T02:00:00": "PT0S",
    }
    plan = Plan(Path())
    assert {text: interpret(plan, text).fields["duration"] for text in steps} == steps


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("time passes until 2029-12-31", "it is 2030-01-01"),
        ("time passes until 2030-13-01", "not an ISO 8601 date"),
        ("time passes until 9999-01-01", "at most"),
        ("999999999 years pass", "between"),
    ],
)
def test_a_time_that_the_clock_cannot_reach(text, words):
    with pytest.raises(ScenarioError, match=words):
        interpret(Plan(Path()), text)


def test_a_files_timers_need_the_calendar_only_once_time_passes():
    plan = Plan(Path())
    interpret(plan, "the model:", doc_string=compile_table("p", table("at 2099-01-01", "start event")))
    assert plan.needs == {"timer"}
    interpret(plan, "1 day passes")
    assert plan.needs == {"timer", "calendar", "timer-start"}
