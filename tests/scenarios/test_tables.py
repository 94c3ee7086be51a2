"""The notation of model tables."""

from datetime import timedelta

import pytest

from conformance.errors import ScenarioError
from conformance.scenarios.model_table import COLUMNS
from conformance.scenarios.tables import compile_table
from refengine import load
from refengine.bpmn.document import BPMN, parse_xml
from refengine.bpmn.language.parser import parse_expression
from refengine.bpmn.timetables import ENDLESS
from tests.scenarios.running import row


def compiled(*rows):
    cells = [[row.get(column, "") for column in COLUMNS] for row in rows]
    return compile_table("p", [COLUMNS, *cells])


def nodes(*rows):
    return load(compiled(*rows)).processes[0].nodes


def triggers(text):
    return [wait.trigger for wait in nodes(row("catch event", trigger=text))["x"].waits]


@pytest.mark.parametrize(
    "condition",
    [
        'a == "x; y"',
        "a == 'x; \"y'",
        r"a == 'it\'s; so'",
        'a == " depending on b"',
        'a < 1 && b != "</a>&amp;"',
    ],
)
def test_quoted_text_in_a_condition_stays_text(condition):
    first, second = triggers(f'when {condition} depending on a["x, y"], b; signal go')
    assert first.expression == parse_expression(condition)
    assert first.dependencies == (("a", "x, y"), ("b",))
    assert second.name == "go"


@pytest.mark.parametrize(
    ("text", "interval", "repeats"),
    [
        ("after 1 second", timedelta(seconds=1), 1),
        ("after 90 minutes", timedelta(minutes=90), 1),
        ("every 2 hours", timedelta(hours=2), ENDLESS),
        ("every 1 day, 3 times", timedelta(days=1), 3),
    ],
)
def test_timers(text, interval, repeats):
    (timer,) = triggers(text)
    assert (timer.timetable.interval.exact, len(timer.timetable.numbers)) == (interval, repeats)


def test_a_signal_has_an_id_that_is_not_its_name_unless_the_table_says_so():
    root = parse_xml(compiled(row("catch event", trigger='signal "a <b>"; signal go with id go')))
    first, second = (dict(each.attrib) for each in root.iter(f"{BPMN}signal"))
    assert first["name"] == "a <b>" != first["id"]
    assert second == {"id": "go", "name": "go"}


def test_flows_and_scripts():
    found = nodes(
        row("exclusive gateway", next='a if s == "1, 2", flow_1 otherwise'),
        row("script task", "a", script='s = "x; y"; n = 1'),
        row("end event", "flow_1"),
    )
    (flow,) = found["x"].outgoing
    assert (flow.target, flow.expression) == ("a", parse_expression('s == "1, 2"'))
    assert found["x"].default.target == "flow_1"
    assert [(each.variable, each.evaluate({})) for each in found["a"].assignments] == [
        ("s", "x; y"),
        ("n", 1),
    ]


def test_a_boundary_is_in_the_scope_of_its_host_whatever_the_order_of_rows():
    found = nodes(
        row("interrupting boundary", on="host", trigger="signal go"),
        row("user task", "host", in_="scope"),
        row("sub-process", "scope"),
    )
    assert set(found["scope"].children) == {"x", "host"}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([row("usr task")], "did you mean 'user task'"),
        ([row("task"), row("task")], "used twice"),
        ([row("task", "1st")], "not an id"),
        ([row("task", "p")], "both the process and an element"),
        ([row("task", next="don"), row("end event", "done")], "did you mean 'done'"),
        ([row("task", next="x when a")], "a if CONDITION"),
        ([row("task", next="x otherwise, x otherwise")], "`otherwise` twice"),
        ([row("task", on="x")], "names its host"),
        ([row("interrupting boundary")], "names its host"),
        ([row("task", script="a = 1")], "has a `script`"),
        ([row("catch event", trigger="when total = 100")], "cannot read 'total = 100': unexpected '='"),
        ([row("task", next="x if total >")], "ends too early"),
        ([row("script task", script="total += 1")], "variable = expression"),
        ([row("task", trigger="signal go")], "has no trigger"),
        ([row("receive task", trigger="signal go")], "message NAME"),
        ([row("catch event", trigger="if a")], "cannot read the trigger"),
        ([row("catch event", trigger="signal go with id x", next="x")], "used twice"),
        ([row("catch event", trigger="when a == '\x01'")], "cannot be written as XML"),
        ([row("task"), row("task", "y", in_="x")], "not a sub-process"),
        ([row("sub-process", in_="y"), row("sub-process", "y", in_="x")], "inside itself"),
    ],
)
def test_a_mistake_in_the_notation_is_named(rows, words):
    with pytest.raises(ScenarioError, match=words):
        compiled(*rows)


@pytest.mark.parametrize("header", [("id", "elements"), ("id", "id")])
def test_an_unknown_or_repeated_column(header):
    with pytest.raises(ScenarioError, match="unexpected column"):
        compile_table("p", [header, ("x", "task")])


# At this length a pattern that backtracks would hang the test.
@pytest.mark.parametrize("run", [" ", '\\"', "\\'", " depending "], ids=repr)
def test_a_very_long_cell_is_read_to_its_end(run):
    condition = "a" + run * 100_000 + '"'
    for cells in {"trigger": f"when {condition}"}, {"next": f"x if {condition}"}:
        with pytest.raises(ScenarioError, match=r"cannot read .a"):
            compiled(row("catch event", **cells))
