"""A condition must mean the same in each dialect. Python and Node judge that for their own languages."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from conformance.protocol.client import Client
from conformance.protocol.dialects import DIALECTS, translate
from conformance.protocol.model_tree import model_tree
from conformance.protocol.serving import InProcess
from conformance.scenarios.tables import compile_table
from refengine.bpmn.document import BPMN_NAMESPACE, parse_xml
from refengine.bpmn.language.evaluation import compile_expression
from refengine.bpmn.language.expressions import Binary, Constant, Lookup, Unary, tree_of
from refengine.bpmn.language.parser import parse_expression

VARIABLES = {"n": 3, "yes": True, "none": None, "order": {"items": [4, 5], 'a."b': "x\\", "length": 9}}


def binary(operators, operands):
    return st.builds(Binary, st.sampled_from(operators), operands, operands)


def lookups(*paths):
    return st.sampled_from(paths).map(Lookup)


numbers = st.recursive(
    st.sampled_from([0, 1, 2, 0.5]).map(Constant)
    | lookups(("n",), ("order", "items", 1), ("order", "length")),
    lambda inner: binary(["+", "-", "*"], inner) | st.builds(Unary, st.just("-"), inner),
    max_leaves=4,
)
texts = st.text("x1\\\"'\n\té}$", max_size=3).map(Constant) | lookups(("order", 'a."b'))
conditions = st.recursive(
    st.booleans().map(Constant)
    | lookups(("yes",))
    | binary(["<", "<=", ">", ">=", "==", "!="], numbers)
    | binary(["==", "!="], texts | numbers | st.just(Constant(None)) | lookups(("none",))),
    lambda inner: binary(["and", "or", "==", "!="], inner) | st.builds(Unary, st.just("not"), inner),
    max_leaves=5,
)


@given(conditions)
def test_python_agrees_with_the_reference(condition):
    printed = DIALECTS["python"].condition(condition)
    assert eval(printed, {}, VARIABLES) is compile_expression(condition)(VARIABLES)


@given(conditions.filter(lambda condition: "\\n" not in repr(condition)))  # Our strings stay on one line.
def test_portable_and_juel_read_back_as_the_same_tree(condition):
    for dialect in "portable", "juel":
        assert tree_of(parse_expression(DIALECTS[dialect].condition(condition))) == condition


def test_javascript_agrees_with_the_reference(require):
    require("node")
    cases = []
    settings(max_examples=300)(given(conditions)(lambda condition: cases.append(condition)))()
    printed = ",\n".join(map(DIALECTS["javascript"].condition, cases))
    program = f"with ({json.dumps(VARIABLES)}) console.log(JSON.stringify([{printed}]))"
    found = json.loads(
        subprocess.run(["node"], input=program.encode(), capture_output=True, check=True).stdout
    )
    assert found == [compile_expression(case)(VARIABLES) for case in cases]
    assert set(found) == {True, False}


def model(condition, script="n = n + 1; held = not held"):
    return compile_table(
        "order",
        [
            ("id", "element", "trigger", "script", "next"),
            ("wait", "catch event", f"when {condition}", "", "raise"),
            ("raise", "script task", "", script, "wait if held"),
        ],
    )


@pytest.mark.parametrize(
    ("dialect", "parts"),
    [
        ("python", ['>(order["id"] != None) and (not held)<', "n = n + 1\nheld = not held"]),
        ("javascript", ['language="javascript">(order["id"] !== null) &amp;&amp; (!held)<', "held = !held"]),
        (
            "juel",
            ['>${(order["id"] != null) &amp;&amp; (!held)}<', ">${held}<", "n = ${n + 1}\nheld = ${!held}"],
        ),
    ],
)
def test_a_model_has_its_conditions_and_scripts_rewritten(dialect, parts):
    translated = translate(model("order.id != null and not held"), DIALECTS[dialect])
    assert [part for part in [*parts, f'scriptFormat="{dialect}"'] if part not in translated] == []


@pytest.mark.parametrize(
    ("dialect", "name"), [("python", "lambda"), ("javascript", "new"), ("juel", "empty")]
)
def test_a_reserved_word_is_unsupported_and_not_the_engines_fault(dialect, name):
    with pytest.raises(Refusal, match=f"unsupported: the variable name '{name}'"):
        translate(model(f"{name} > 1"), DIALECTS[dialect])


def test_what_we_cannot_read_is_left_for_the_engine():
    unreadable = model("items > 1").replace("items", "size(order)")
    assert ">size(order) &gt; 1<" in translate(unreadable, DIALECTS["juel"])
    assert translate("<broken", DIALECTS["juel"]) == "<broken"


@pytest.mark.parametrize(
    ("condition", "dialect"),
    [("${empty items}", "python"), ("${empty items}", "javascript"), ("=count(items) > 1", "juel")],
)
def test_what_we_cannot_read_is_not_sent_to_an_engine_of_another_language(condition, dialect):
    source = model("PLACE").replace("PLACE", condition)
    with pytest.raises(Refusal, match=f"unsupported: the .* has no {dialect} form"):
        translate(source, DIALECTS[dialect])


def test_juel_that_we_cannot_read_goes_to_an_engine_of_juel():
    assert ">${empty a}<" in translate(model("PLACE").replace("PLACE", "${empty a}"), DIALECTS["juel"])


def test_every_element_stays_on_its_line_of_the_users_file():
    source = '<?xml version="1.0"?>\n<!-- Two\nlines. -->\n' + model("PLACE").replace("PLACE", "n >\n 1")
    source = source.replace(" id=", "\n id=")
    lines = [
        [element.sourceline for element in parse_xml(xml).iterdescendants()]
        for xml in (source, translate(source, DIALECTS["juel"]))
    ]
    assert lines[0] == lines[1]


def test_the_model_tree_has_parsed_conditions_and_scripts():
    [process] = model_tree(model("order.items[0] > -1 depending on order.items", "n = 2"))["children"]
    wait, script = process["children"][:2]
    definition = wait["children"][-1]
    assert (wait["kind"], wait["attributes"]["id"]) == ("intermediateCatchEvent", "wait")
    assert definition["dependencies"] == ["order.items"]
    assert definition["children"][0]["expression"] == {
        "operator": ">",
        "operands": [{"path": ["order", "items", 0]}, {"operator": "-", "operands": [{"value": 1}]}],
    }
    assert script["assignments"] == [{"variable": "n", "expression": {"value": 2}}]


@pytest.mark.parametrize("wanted", [True, False])
def test_the_tree_is_sent_only_to_an_adapter_that_wants_it(wanted):
    received = {}

    class Own(ReferenceAdapter):
        def hello(self, protocol):
            return super().hello(protocol) | {"wants_model": wanted, "dialect": "juel"}

        def deploy(self, **fields):
            received.update(fields)

    Client(lambda: InProcess(Own())).request("deploy", xml=model("n > 1"))
    assert "${n &gt; 1}" in received["xml"]
    assert ("model" in received) == wanted


def test_a_time_with_juel_inside_is_sent_only_to_an_engine_that_reads_juel():
    xml = f"""<definitions xmlns="{BPMN_NAMESPACE}"><timerEventDefinition>
      <timeCycle>R3/PT${{hours}}H</timeCycle></timerEventDefinition></definitions>"""
    assert ">R3/PT${hours}H<" in translate(xml, DIALECTS["juel"])
    with pytest.raises(Refusal, match="has no python form") as refused:
        translate(xml, DIALECTS["python"])
    assert refused.value.kind == "unsupported"
