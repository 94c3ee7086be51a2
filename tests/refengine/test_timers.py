"""Dates, months and cycles on the virtual calendar, times from data, and processes that start on a timer."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refengine import Engine, State, load
from refengine.bpmn.durations import CALENDAR_START, format_duration, parse_date, parse_duration
from refengine.bpmn.timetables import parse_timetable
from tests.refengine.models import catch, conditional, flow, for_flowable, model, node, refusal, started

HOUR = timedelta(hours=1)


def timer(tag, text, attributes=""):
    return f"<timerEventDefinition><{tag} {attributes}>{text}</{tag}></timerEventDefinition>"


def reminded(definition):
    boundary = f'<boundaryEvent id="b" attachedToRef="x" cancelActivity="false">{definition}</boundaryEvent>'
    return model(node("userTask") + boundary)


def starting_on(*definitions):
    return model(f'<startEvent id="t">{"".join(definitions)}</startEvent>')


def moments(tag, text, armed="2030-01-01"):
    """The first four."""
    timetable, found = parse_timetable(tag, text).armed_at(parse_date(armed)), []
    while len(found) < 4 and (moment := timetable.first()) is not None:
        found.append(f"{CALENDAR_START + moment:%Y-%m-%d %H}".removesuffix(" 00"))
        timetable = timetable.rest()
    return found


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2030-02-01T09:30:00Z",
            "2030-02-01T09:30",
            "2030-02-01T10:30:00+01:00",
            "2030-01-31T23:30:00.000-10",
        ),
        *("20300201T093000Z", "2030-032T09:30Z", "2030-W05-5T09:30Z"),
    ],
)
def test_the_forms_of_one_date(text):
    assert CALENDAR_START + parse_date(text) == datetime(2030, 2, 1, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        "2030-02-30",
        "2030-02-01 09:30",
        "01.02.2030",
        "2030-02-01T25:00",
        "2030-02-01T09:30+25:00",
        "\u0661",
        "0000-01-01",
        "0001-01-01T00:00+01:00",
        "9999-12-31T24:00",
        "2030-02-01T09:30Z[Europe/Berlin]",
    ],
)
def test_what_is_no_date_is_refused(text):
    assert repr(text) in str(refusal(model(catch(timer("timeDate", text)))))


@pytest.mark.parametrize(
    ("tag", "text", "armed", "expected"),
    [
        ("timeDuration", "P1Y1M1DT1H", "2031-01-31", ["2032-03-01 01"]),
        ("timeDuration", "P0.5Y", "2030-08-31", ["2031-02-28"]),
        ("timeDuration", "2030-03-01/P1D", "2030-01-01", ["2030-03-02"]),
        ("timeDuration", "P1D/2030-03-01", "2030-01-01", ["2030-03-01"]),
        ("timeCycle", "R3/P1M", "2032-01-31", ["2032-02-29", "2032-03-31", "2032-04-30"]),
        ("timeCycle", "R/P4Y", "2092-02-29", ["2096-02-29", "2100-02-28", "2104-02-29", "2108-02-29"]),
        ("timeCycle", "R3/2029-12-31T09:00/P1D", "2030-01-01", ["2030-01-01 09", "2030-01-02 09"]),
        ("timeCycle", "R3/2020-01-01/P1D", "2030-01-01", []),
        ("timeCycle", "R2/2030-02-01/2030-02-03", "2030-01-01", ["2030-02-01", "2030-02-03"]),
        ("timeCycle", "R/P1M/2030-03-31", "2030-01-01", ["2030-01-31", "2030-02-28", "2030-03-31"]),
        ("timeCycle", "R/P1D/2029-03-31", "2030-01-01", []),
        ("timeCycle", "R/0001-01-01/PT0.000001S", "2030-01-01", ["2030-01-01"] * 4),
    ],
)
def test_when_a_timer_fires(tag, text, armed, expected):
    assert moments(tag, text, armed) == expected


@given(st.timedeltas(timedelta(0), timedelta(days=365_000)))
def test_a_duration_is_read_as_it_was_written(duration):
    assert parse_duration(format_duration(duration)) == duration


@pytest.mark.parametrize(
    ("source", "fires"),
    [
        (reminded(timer("timeCycle", "R2/PT1H/2030-01-01T10:00Z")), [9, 10]),
        (for_flowable(reminded(timer("timeCycle", "R2/PT1H/2030-01-01T10:00Z"))), [1, 2]),
        (for_flowable(reminded(timer("timeCycle", "R9/PT1H/2030-01-01T03:00Z"))), [1, 2, 3]),
        (
            reminded(timer("timeCycle", "R9/PT1H/2030-01-01T01:00Z", 'flowable:endDate="${end}"')),
            [1, 2, 3, 4],
        ),
        (reminded(timer("timeCycle", "R${n}/PT${n + 1}H")), [3, 6]),
        (reminded(timer("timeDate", "=end")), [4]),
        (reminded(timer("timeDuration", "#{'PT5H'}")), [5]),
    ],
)
def test_the_hours_at_which_a_boundary_fires(source, fires):
    engine, instance = started(source, end="2030-01-01T04:00:00Z", n=2)
    hours = []
    for hour in range(1, 13):
        engine.advance(HOUR)
        hours += [hour] * (instance.completed.count("b") - len(hours))
    assert hours == fires


@pytest.mark.parametrize(
    ("variables", "words"),
    [({}, "delay does not exist"), ({"delay": None}, "found null"), ({"delay": 5}, "not an ISO 8601")],
)
def test_a_time_that_cannot_be_computed_fails_the_instance_and_leaves_nothing_armed(variables, words):
    engine, instance = started(
        model(catch(timer("timeDuration", "${delay}") + conditional("false"))), **variables
    )
    assert instance.state is State.FAILED
    assert words in instance.failure
    assert not (instance.watches or instance.conditions or engine.clock.alarms)


def test_a_write_that_is_not_run_is_refused_if_a_timer_reads_it():
    task = '<serviceTask id="y" flowable:resultVariable="delay"/>' + flow("s", "y")
    assert "'delay', which" in str(refusal(model(task + catch(timer("timeDuration", "${delay}")))))


def test_a_start_timer_has_no_data_to_read():
    assert "reads a variable" in str(refusal(starting_on(timer("timeDuration", "${delay}"))))


def test_each_timer_of_one_start_event_starts_an_instance():
    engine = Engine()
    engine.deploy(load(starting_on(timer("timeDuration", "PT1H"), timer("timeCycle", "R2/PT2H"))))
    engine.advance(9 * HOUR)
    assert [each.completed for each in engine.instances] == [["t"]] * 3


@pytest.mark.parametrize("minutes", [0, 30])
def test_deploying_the_very_same_process_again_starts_its_timer_afresh(minutes):
    engine, definitions = Engine(), load(starting_on(timer("timeCycle", "R/PT1H")))
    engine.deploy(definitions)
    engine.advance(timedelta(minutes=minutes))
    engine.deploy(definitions)
    engine.advance(HOUR - timedelta.resolution)
    assert engine.instances == []
    engine.advance(timedelta.resolution)
    assert len(engine.instances) == 1
