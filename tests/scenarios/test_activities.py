"""The notation, steps and needs of loops, data and calls."""

from pathlib import Path

import pytest

from conformance.errors import ScenarioError
from conformance.protocol.dialects import DIALECTS, translate
from conformance.protocol.model_tree import model_tree
from conformance.reports.diagram.interchange import with_diagram
from conformance.scenarios.expectations import CalledBy, HasEnded, Subject, View
from conformance.scenarios.meanings import changed_meaning
from conformance.scenarios.model_table import ALL_COLUMNS
from conformance.scenarios.tables import compile_table
from refengine.bpmn.document import BPMN, BPMN_NAMESPACE, kind_of, parse_xml
from tests.scenarios.running import judgement, row, scenario_of, verdicts

EACH = "for each item in items in parallel"


def cells(*rows):
    return [ALL_COLUMNS, *([each.get(column, "") for column in ALL_COLUMNS] for each in rows)]


def compiled(*rows):
    return compile_table("p", cells(*rows))


def found(xml, path):
    return parse_xml(xml).xpath(path, namespaces={"b": BPMN_NAMESPACE})


def given(*rows, process="p"):
    return f'Given the process "{process}":\n' + "".join(f"| {' | '.join(each)} |\n" for each in cells(*rows))


def as_file(*rows):
    return f'Given the model:\n"""\n{compiled(*rows)}"""\n'


def test_the_examples_pass_on_the_reference():
    assert set(verdicts(Path(__file__).with_name("activities.feature")).values()) == {"pass"}


def test_a_task_loops_over_its_own_input_and_a_sub_process_over_the_data_object():
    """BPMN table 10.29. Either way the reference is the variable's name, which is what engines look up."""
    for element, declaration in ("user task", "dataInput"), ("sub-process", "dataObject"):
        xml = compiled(row("data object", "items"), row(element, loop=EACH))
        assert found(xml, "//b:loopDataInputRef/text()") == ["items"]
        assert [kind_of(each) for each in found(xml, "//*[@id = 'items'][@isCollection = 'true']")] == [
            declaration
        ]


def test_the_parts_of_an_activity_and_of_an_event_are_in_the_schemas_order():
    task = row("script task", script="a = 1", loop=EACH, inputs="b", outputs="a")
    event = row("catch event", "e", trigger="message m", outputs="c")
    xml = compiled(task, row("property", "own", in_="x"), event)
    assert [kind_of(each) for each in found(xml, "//b:scriptTask/* | //b:intermediateCatchEvent/*")] == [
        *("ioSpecification", "property", "dataInputAssociation", "dataInputAssociation"),
        *("dataOutputAssociation", "multiInstanceLoopCharacteristics", "script"),
        *("dataOutput", "dataOutputAssociation", "outputSet", "messageEventDefinition"),
    ]
    ids = found(xml, "//@id")
    assert len(set(ids)) == len(ids)
    assert set(found(xml, "//b:sourceRef/text() | //b:targetRef/text() | //@dataObjectRef")) <= set(ids)


def test_an_association_refers_to_the_nearest_declaration():
    inner = row("data object", "box.total", in_="box")
    xml = compiled(
        row("property", "total"), row("sub-process", "box"), inner, row("task", in_="box", inputs="total")
    )
    assert found(xml, "//b:dataObjectReference[@id = //b:sourceRef]/@dataObjectRef") == ["box.total"]


@pytest.mark.parametrize(
    ("outputs", "parts", "names"),
    [
        ("sum = amount", [], ["amount"]),
        ("sum", [], ["sum"]),
        ("sum = sum + amount * loopCounter", ["transformation"], ["amount"]),
        ("sum = order.total", ["transformation"], ["order"]),
        ("sum.net = amount", ["assignment"], ["amount"]),
    ],
)
def test_what_an_output_becomes(outputs, parts, names):
    xml = compiled(row("data object", "sum"), row("user task", outputs=outputs))
    assert [kind_of(each) for each in found(xml, "//b:targetRef/following-sibling::*")] == parts
    assert found(xml, "//b:dataOutput/@name") == names


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([row("task", loop="3 times")], "cannot read the loop"),
        ([row("task", loop="while n <")], "ends too early"),
        ([row("task", loop="while" + " a" * 20_000 + ",")], "cannot read"),
        ([row("end event", loop="while a")], "only an activity"),
        ([row("call activity")], "has a callee"),
        ([row("task", calls="q")], "has a callee"),
        ([row("sub-process", inputs="a")], "no `inputs`"),
        ([row("catch event", inputs="a")], "no `inputs`"),
        ([row("end event", outputs="a")], "no `outputs`"),
        ([row("task", inputs="a == 1")], "write `amount = total"),
        ([row("task", inputs="a = 1; a = 2")], "given twice"),
        ([row("task", loop=EACH, inputs="items = 1")], "already, for its loop"),
        ([row("global task", inputs="a = b")], "only names"),
        ([row("task"), row("data object", "d", in_="x")], "not a sub-process"),
        ([row("sub-process"), row("global task", "g", in_="x")], "in no other element"),
        ([row("task", next="d"), row("data object", "d")], "which is a data object"),
        ([row("property", "a.n"), row("data object", "b.n")], "a second time"),
    ],
)
def test_a_mistake_in_the_notation_is_named(rows, words):
    with pytest.raises(ScenarioError, match=words):
        compiled(*rows)


@pytest.mark.parametrize(
    ("task", "steps", "needs"),
    [
        (row("user task", loop=EACH), "Then items equals 1", {"multi-instance"}),
        (row("user task", loop=f"{EACH}, collecting r in rs"), "Then a equals 1", {"multi-instance"}),
        (
            row("user task", loop=f"{EACH}, collecting r in rs"),
            'When "x" is completed with r = 1 in iteration 1\nThen rs equals [1]',
            {"multi-instance", "loop-output", "iteration"},
        ),
        (row("user task", outputs="a"), 'When "x" is completed with a = 1\nThen a equals 1', set()),
        (row("user task", outputs="a = out"), 'When "x" is completed with a = 1\nThen a equals 1', set()),
        (row("user task", outputs="a = b"), 'When "x" is completed with b = 1\nThen b equals 1', set()),
        (
            row("user task", outputs="a = b"),
            'When "x" is completed with b = 1\nThen a equals 1',
            {"data-association"},
        ),
        (row("user task"), 'When "x" is completed in "p#1"\nThen a equals 1', {"address"}),
    ],
)
def test_a_file_needs_only_what_its_scenario_relies_on(task, steps, needs):
    assert scenario_of(f"{as_file(task)}And an instance started\n{steps}").plan.needs == needs


def test_a_table_needs_all_that_it_holds_and_a_callee_may_come_later():
    call = given(row("call activity", calls="g", inputs="a"))
    tasks = "And the global tasks:\n| id | element | script |\n| g | global script task | a = 1 |\n"
    needs = scenario_of(f"{call}{tasks}Then the model is accepted").plan.needs
    assert needs == {"call-activity", "data-association", "global-task", "script"}


EVERYWHERE = (
    row("task", "a", loop="while not done", inputs="b = n + 1", outputs="o.f = c"),
    row("task", "d", loop="3 times in parallel until n == 2"),
    row("task", "e", loop="n times in sequence"),
    row("global script task", "g", script="n = 1"),
)
FORMULAS = "//*[@*[local-name() = 'type']]/text() | //b:script/text()"


def test_every_expression_is_rewritten_and_associations_only_on_request():
    xml = compiled(*EVERYWHERE)
    of_loops = ["${!done}", "3", "${n == 2}", "${n}"]
    rewritten = translate(xml, DIALECTS["juel"], associations=True)
    assert found(rewritten, FORMULAS) == ["n = ${1}", "${n + 1}", "${c}", '${o["f"]}', *of_loops]
    assert found(rewritten, "//@scriptLanguage") == ["juel"]
    assert found(translate(xml, DIALECTS["juel"]), FORMULAS) == ["n = ${1}", "n + 1", "c", "o.f", *of_loops]


def test_a_loop_in_the_engines_own_python_is_left_alone():
    xml = translate(compiled(row("task", loop="while done == False")), DIALECTS["python"])
    assert found(xml, FORMULAS) == ["done == False"]


def test_the_tree_has_every_expression_parsed():
    def parsed(tree):
        own = [tree["kind"]] if tree.keys() & {"expression", "assignments"} else []
        return own + [kind for child in tree["children"] for kind in parsed(child)]

    assert parsed(model_tree(compiled(*EVERYWHERE))) == [
        *("globalScriptTask", "transformation", "from", "to", "loopCondition"),
        *("loopCardinality", "completionCondition", "loopCardinality"),
    ]


@pytest.mark.parametrize(
    ("task", "words"),
    [
        (row("script task", loop=EACH, script="b = item == 2"), 'with item = "2"'),
        (row("script task", loop=EACH, script='b = item == "2"'), None),
        (row("task", loop="2 times in parallel until loopCounter == text"), "loopCounter = 2"),
        (row("task", loop="2 times in parallel until loopCounter == 2"), None),
        (row("task", loop="text + text times in parallel"), "gives"),
        (row("script task", inputs="own = text", script="b = own == 2"), 'with own = "2"'),
        (row("task", inputs='own = text + "s"'), "an error in juel"),
        (row("task", inputs="own = empty + 1"), "reserved word"),
        (row("task", outputs="o.f = 2", loop="while o.f == text"), '{"f": 2}'),
    ],
)
def test_items_counters_and_mapped_values_are_tried_in_the_engines_language(task, words):
    start = 'And an instance started with items = ["2"], text = "2"\nThen the instance is active'
    reason = changed_meaning(scenario_of(given(task) + start).plan, "juel")
    assert words in reason if words else reason is None


def test_a_caption_reads_as_the_table_does_and_a_data_object_is_drawn():
    loop = "for each item in items in sequence, collecting r in rs, until r > 1"
    xml = with_diagram(
        compiled(row("call activity", calls="q", loop=loop, inputs="item", outputs="r = a + 1"))
    )
    (caption,) = found(xml, "//b:callActivity/@name")
    assert " ".join(caption.split()) == f"x calls q {loop} in: item out: r = a + 1"
    drawn = parse_xml(xml).findall(f".//{BPMN}dataObjectReference")
    assert [each.get("name") for each in drawn] == ["items", "rs"]
    assert {each.get("id") for each in drawn} <= set(found(xml, "//@bpmnElement"))


def test_a_wrong_caller_is_named():
    def instance(name, process, **more):
        return {"instance": name, "process": process, "state": "active", "waiting": [], **more}

    calls = instance(None, "q", parent=1), instance(None, "q", parent=2), instance(None, "q")
    view = View({"instances": [instance("a", "p"), instance("b", "p"), *calls]}, None)
    seen = [CalledBy(Subject("q", None, nth), Subject("p", "a")).mismatch(view) for nth in (1, 2, 3, 4)]
    assert seen == [
        'it was called by "b"',
        'it was called by "q#1"',
        "nothing called it",
        'there is no instance "q#4"',
    ]
    assert "is active" in HasEnded(Subject("p", "a")).mismatch(view)


@pytest.mark.parametrize(
    ("step", "verdict", "words"),
    [
        ('"x" is completed in iteration 1', "error", "in no loop"),
        ('"x" is completed in "p#1"', "fail", "there is no instance 'p#1'"),
    ],
)
def test_a_request_for_what_is_not_there(step, verdict, words):
    result = judgement(
        scenario_of(f"{given(row('user task'))}And an instance started\nWhen {step}\nThen a equals 1")
    )
    assert result.verdict == verdict
    assert words in result.message + result.observed
