"""Printing a table and reading it again changes nothing."""

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.scenarios.loops import Each, MultiInstance, While
from conformance.scenarios.mappings import DataMapping
from conformance.scenarios.model_table import Assignment, Exit, ModelTable, Row
from conformance.scenarios.triggers import After, Compensate, Duration, Every, Named, Unnamed, When
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import Palette
from refengine.bpmn.catalogue import (
    BOUNDARIES,
    CALL_ACTIVITY,
    CANCEL,
    ELEMENTS,
    ERROR,
    MESSAGE,
    SIGNAL,
    THROWING,
)
from refengine.bpmn.kinds import Family
from tests.fuzzing.generated import choosers


def some(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=3).map(tuple)


# The words and marks that the notation itself uses, as names and inside quotes.
WORDS = ["if", "otherwise", "with", "id", "when", "nothing", "without", "waiting", "all", "a.b-c", "é_1"]
IDS = st.sampled_from(WORDS)
TEXTS = st.lists(st.sampled_from([*WORDS, " ", ";", ",", "'", "=", " depending on ", " with id "])).map(
    "".join
)
EXPRESSIONS = st.sampled_from(["a", "a.b[0] >= 1 and not c"]) | TEXTS.map(lambda text: f'a == "{text}"')
PATHS = st.sampled_from(["a", "a.b[0]"]) | TEXTS.map(lambda text: f'a["{text}"]')
DURATIONS = st.builds(Duration, st.integers(0, 999), st.sampled_from(["second", "minute", "hour", "day"]))


def named(kind):
    return st.builds(Named, st.just(kind), TEXTS, id=st.none() | IDS)


TRIGGERS = st.one_of(
    st.builds(When, EXPRESSIONS, st.none() | some(PATHS)),
    st.builds(After, DURATIONS),
    st.builds(Every, DURATIONS, st.none() | st.integers(0, 9)),
    named(SIGNAL),
    named(MESSAGE),
    st.builds(Named, st.just(ERROR), TEXTS, st.none() | TEXTS, st.none() | IDS),
    st.builds(Unnamed, st.sampled_from([ERROR, CANCEL])),
    st.builds(Compensate, st.just("") | IDS, st.booleans()),
)

LOOP_WORDS = st.sampled_from(["each", "times", "until", "collecting", "parallel", "tested", "first", "in"])
IN_LOOPS = (
    EXPRESSIONS
    | LOOP_WORDS
    | st.sampled_from(["1", 'a == " times in parallel, until "', 'a == ", tested first, at most 2 times"'])
)
EACH = st.builds(Each, LOOP_WORDS, LOOP_WORDS)
LOOPS = st.one_of(
    st.builds(While, IN_LOOPS, st.booleans(), st.none() | st.integers(0, 9)),
    st.builds(MultiInstance, IN_LOOPS | EACH, st.booleans(), st.just("") | IN_LOOPS, st.none() | EACH),
)
TARGETS = st.sampled_from(["a", "b", "a.b[0]", 'a["x = ;"]'])
MAPPINGS = st.lists(st.builds(DataMapping, TARGETS, EXPRESSIONS), unique_by=lambda each: each.target).map(
    tuple
)


@st.composite
def rows(draw):
    kind = draw(st.sampled_from([each for each in ELEMENTS if each.phrase]))
    exits = list(draw(some(st.builds(Exit, IDS, st.just("") | EXPRESSIONS))))
    if draw(st.booleans()):
        exits.insert(draw(st.integers(0, len(exits))), Exit(draw(IDS), is_default=True))
    if kind.leads_to_handler:
        exits = [Exit(each.target) for each in exits]
    row = Row(draw(IDS), kind, draw(st.just("") | IDS), exits=tuple(exits) * kind.family.is_flow_node)
    if kind.family in (Family.TASK, Family.SCOPE):
        row = evolve(row, loop=draw(st.none() | LOOPS), callee=draw(IDS) if kind is CALL_ACTIVITY else "")
    if kind.family is Family.TASK:
        row = evolve(row, inputs=draw(MAPPINGS), outputs=draw(MAPPINGS))
    if kind.family is Family.EVENT:
        row = evolve(row, **{"inputs" if THROWING & set(kind.positions) else "outputs": draw(MAPPINGS)})
        host = draw(IDS) if kind.positions[0] in BOUNDARIES else ""
        triggers = draw(some(TRIGGERS))
        return evolve(row, host=host, triggers=triggers, needs_all=len(triggers) > 1 and draw(st.booleans()))
    if kind.has_script:
        return evolve(row, script=draw(some(st.builds(Assignment, st.just("x"), EXPRESSIONS), least=1)))
    return evolve(row, triggers=(draw(named(kind.definition)),)) if kind.definition else row


WRITTEN = st.lists(rows(), max_size=4, unique_by=lambda row: row.id).map(
    lambda it: ModelTable("p", tuple(it))
)
GENERATED = choosers(256).map(lambda choose: draw_processes(choose, Palette())[0])


@settings(max_examples=300, derandomize=True)
@given(WRITTEN | GENERATED)
def test_print_then_parse_is_the_identity(table):
    assert ModelTable.parse(table.process, table.cells()) == table


def test_other_spellings_print_in_one_way():
    cells = [
        ("ID", "Element", "next", "in", "trigger", "script"),
        ("a", "Catch  Event", "b   if x,a otherwise", "", 'signal  "go";every 1 days 2 times', ""),
        ("", "", "", "", "", ""),
        ("b", "script task", "", "", "", "x=1;y =2\nz= 3"),
    ]
    assert ModelTable.parse("p", cells).cells() == (
        ("id", "element", "trigger", "script", "next"),
        ("a", "catch event", "signal go; every 1 day, 2 times", "", "b if x, a otherwise"),
        ("b", "script task", "", "x = 1; y = 2; z = 3", ""),
    )
