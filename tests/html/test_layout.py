"""The layout, judged from the diagram data that it writes."""

from itertools import combinations, pairwise
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree

from conformance.reports.diagram.interchange import BPMNDI, DC, DI, drawn, with_diagram
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.tables import compile_table

HEADER = ("id", "element", "in", "on", "trigger", "next")
DRAWN = ("Event", "Gateway", "ask", "subProcess", "transaction", "sequenceFlow", "association")
AWAITING = ("catch event", "interrupting boundary")
SCOPES = ("sub-process", "transaction")
LOOP_ENTERED_IN_ITS_MIDDLE = [
    ("id", "element", "next"),
    ("a", "task", "b"),
    ("b", "task", "c"),
    ("c", "task", "a"),
    ("fork", "task", "fork, c, a"),
]


def corners(parent):
    bounds = parent.find(f"{DC}Bounds")
    x, y, width, height = (int(bounds.get(name)) for name in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def within(inner, outer):
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def can_be_drawn(element):
    """A global task is in no process, and diagram data refers to a scope by its id."""
    *scopes, _ = element.iterancestors()
    return bool(scopes) and all(each.get("id") for each in (element, *scopes))


def flaws(xml):
    root = etree.fromstring(with_diagram(xml))
    elements = {element.get("id"): element for element in root.iter()}
    for plane in root.iter(f"{BPMNDI}BPMNPlane"):
        yield from flaws_of_plane({elements[each.get("bpmnElement")]: each for each in plane}, elements)
    drawn = {each.get("bpmnElement") for each in root.iter(f"{BPMNDI}*")}
    for name, element in elements.items():
        if element.tag.endswith(DRAWN) and name not in drawn and can_be_drawn(element):
            yield f"{name} is not drawn"


def flaws_of_plane(drawn, elements):
    shapes = {element: corners(each) for element, each in drawn.items() if each.tag.endswith("Shape")}
    labels = [
        (element, corners(label))
        for element, each in drawn.items()
        for label in each.iter(f"{BPMNDI}BPMNLabel")
    ]
    lines = {
        element: [(int(point.get("x")), int(point.get("y"))) for point in each.iter(f"{DI}waypoint")]
        for element, each in drawn.items()
        if element not in shapes
    }
    segments = [
        (flow, (min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])))
        for flow, line in lines.items()
        for a, b in pairwise(line)
    ]
    solids = [*shapes.items(), *labels]
    around = {each: set(elements[each.get("sourceRef", each.get("id"))].iterancestors()) for each in drawn}
    hosts = {each: elements.get(each.get("attachedToRef", "")) for each in drawn}
    for (one, box), (other, other_box) in [
        *combinations(solids, 2),
        *((solid, segment) for solid in solids for segment in segments),
    ]:
        is_shape = box is shapes.get(one)
        holds = is_shape and one in around[other]
        attached = is_shape and other_box is shapes.get(other) and hosts[other] is one
        if not (within(other_box, box) if holds else overlap(box, other_box) == attached):
            yield f"{one.get('id')} and {other.get('id')} are badly placed"
    for flow, line in lines.items():
        for end, point in ("sourceRef", line[0]), ("targetRef", line[-1]):
            if not within(point * 2, shapes[elements[flow.get(end)]]):
                yield f"{flow.get('id')} misses its {end}"
        if any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(line)):
            yield f"{flow.get('id')} is slanted"


def test_nothing_collides_in_a_shipped_model_that_is_meant_to_run():
    runnable = (each for each in read_scenarios() if "is rejected" not in each.gherkin())
    found = {(each.id, flaw) for each in runnable for xml in each.plan.models for flaw in flaws(xml)}
    assert found == set()


@st.composite
def tables(draw):
    """Any graph at all within each scope: loops, self-loops, islands and repeated flows."""
    kinds = [
        "user task",
        "catch event",
        "exclusive gateway",
        "sub-process",
        "event sub-process",
        "interrupting boundary",
        "inclusive gateway",
        "transaction",
        "compensation boundary",
    ]
    rows = []
    for number, kind in enumerate(draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=12))):
        scope = draw(st.sampled_from(["", *(row[0] for row in rows if row[1].endswith(SCOPES))]))
        hosts = [row[0] for row in rows if row[2] == scope and row[1] in ("user task", *SCOPES)]
        kind = "user task" if kind.endswith("boundary") and not hosts else kind
        host = draw(st.sampled_from(hosts)) if kind.endswith("boundary") else ""
        trigger = "when " + "total > 100 and " * draw(st.integers(0, 3)) + "paid" if kind in AWAITING else ""
        rows.append([f"node{number}", kind, scope, host, trigger, ""])
    for row in rows:
        targets = [other[0] for other in rows if other[2] == row[2] and not other[3]]
        ways = st.tuples(st.sampled_from(targets), st.sampled_from(["", " if order.total > 100000"]))
        if row[1] == "compensation boundary":
            row[5] = draw(st.sampled_from(targets))
        else:
            row[5] = ", ".join(map("".join, draw(st.lists(ways, max_size=3))))
    return [HEADER, *rows]


@settings(max_examples=200)
@given(tables())
@example(LOOP_ENTERED_IN_ITS_MIDDLE)
def test_nothing_collides_in_any_graph(table):
    assert list(flaws(compile_table("order", table))) == []


def test_triggers_and_conditions_become_names():
    table = [
        HEADER,
        (
            "wait",
            "catch event",
            "",
            "",
            "when n > 1 depending on n; signal go; after 1 hour",
            "end if n > 2, wait otherwise",
        ),
        ("end", "end event", "", "", "", ""),
    ]
    names = etree.fromstring(with_diagram(compile_table("order", table))).xpath("*/*/@name")
    assert names == ["wait\nwhen n > 1\ndepending on n\nsignal go\nafter PT1H", "end", "n > 2", "otherwise"]


@pytest.mark.parametrize(
    ("element", "trigger", "lines"),
    [
        ("throw event", "compensate", ["compensate"]),
        ("throw event", "compensate work without waiting", ["compensate work", "without waiting"]),
        ("throw event", "link later", ["link later"]),
        ("end event", "error declined with code 402", ["error declined", "with code 402"]),
        ("end event", "escalation late", ["escalation late"]),
        ("end event", "cancel", ["cancel"]),
        ("catch event", "all of signal go; message paid", ["all of", "signal go", "message paid"]),
    ],
)
def test_a_caption_says_what_the_table_did(element, trigger, lines):
    table = [HEADER, ("work", "task", "", "", "", "event"), ("event", element, "", "", trigger, "")]
    (name,) = etree.fromstring(with_diagram(compile_table("order", table))).xpath("//*[@id='event']/@name")
    assert name.splitlines() == ["event", *lines]


def test_a_compensation_handler_hangs_from_its_boundary():
    xml = Path(__file__).with_name("trip.bpmn").read_text(encoding="utf-8")
    assert list(flaws(xml)) == []
    shapes = {
        each.get("bpmnElement"): corners(each)
        for each in etree.fromstring(with_diagram(xml)).iter(f"{BPMNDI}BPMNShape")
    }
    for boundary, handler in ("undo_room", "free_room"), ("undo_seat", "free_seat"):
        assert shapes[handler][0] > shapes[boundary][2]
        assert shapes[handler][1] > shapes[boundary][3]


def test_without_captions_the_model_itself_is_unchanged():
    xml = compile_table("order", [HEADER, ("wait", "catch event", "", "", "signal go", "wait if n > 1")])
    drawn = etree.fromstring(with_diagram(xml, captions=False))
    assert len(drawn.findall(f".//{BPMNDI}BPMNEdge")) == 1
    assert drawn.xpath("//@name") == etree.fromstring(xml.encode()).xpath("//@name")


def test_a_files_own_diagram_is_kept_and_an_empty_one_replaced():
    own = with_diagram(compile_table("order", [HEADER, ("work", "task", "", "", "", "")])).replace(
        'x="160"', 'x="7"'
    )
    assert 'x="7"' in own
    assert with_diagram(own) == own
    root = etree.fromstring(own)
    etree.strip_elements(root, f"{BPMNDI}BPMNShape")
    assert drawn(etree.tostring(root, encoding="unicode")).diagrams == drawn(own).diagrams == [["order"]]


def test_invalid_models_are_drawn_as_far_as_they_go():
    table = [
        HEADER,
        ("di_1", "sub-process", "", "", "", "inner, alert"),
        ("inner", "task", "di_1", "", "", "di_1"),
        ("alert", "interrupting boundary", "", "alert", "signal go", ""),
    ]
    root = etree.fromstring(with_diagram(compile_table("order", table)))
    assert len(root.findall(f".//{BPMNDI}BPMNEdge")) == 3
    assert len(root.xpath("//@id")) == len(set(root.xpath("//@id")))
    assert with_diagram("<broken") == "<broken"


def test_a_long_chain_needs_no_recursion():
    rows = [(f"n{number}", "task", "", "", "", f"n{(number + 1) % 2000}") for number in range(2000)]
    assert with_diagram(compile_table("order", [HEADER, *rows])).count("<bpmndi:BPMNEdge") == 2000
