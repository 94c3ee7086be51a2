"""A null that the model writes is tried as it is. One that only declares a variable is not."""

import pytest

from tests.soundness.examining import (
    compiled,
    examined,
    problems_of,
    verdict_of,
)

ASK_THEN_COMPARE = """
    ask  | user task         | | | | pick
    pick | exclusive gateway | | | | done if n > 5, done otherwise
    done | end event         | | | |"""
HEAD = "id | element | script | inputs | outputs | next"
ADDS_TO_ITS_INPUT = "ask | user task | | x = {} | k = x + 1 |"


@pytest.mark.parametrize(
    ("rows", "given", "element"),
    [
        (f"clear | script task | n = null | | | ask{ASK_THEN_COMPARE}", {}, "pick"),
        (ASK_THEN_COMPARE.strip(), {"n": None}, "pick"),
        (ADDS_TO_ITS_INPUT.format("null"), {}, "ask"),
        ("clear | script task | y = null | | | ask\n" + ADDS_TO_ITS_INPUT.format("y"), {}, "ask"),
        (
            "test | exclusive gateway | | | | ask if y == null, ask otherwise\n"
            + ADDS_TO_ITS_INPUT.format("y"),
            {},
            "ask",
        ),
    ],
    ids=["by a script", "by the user", "by an input", "copied", "tested for and copied"],
)
def test_a_null_that_was_written_outlasts_a_wait(tmp_path, rows, given, element):
    found = examined(tmp_path, compiled(f"{HEAD}\n{rows}"), given=given)
    assert problems_of(found) == {("failed", element)}
    assert verdict_of(found.faults[0], tmp_path) == "pass"


def test_a_null_may_be_passed_to_a_callee(tmp_path):
    caller = compiled("id | element | calls | inputs\ncall | call activity | callee | n = null")
    callee = compiled(f"{HEAD}\nn | data input | | | |{ASK_THEN_COMPARE}", "callee")
    assert problems_of(examined(tmp_path, caller, callee)) == {("failed", "pick")}


def test_a_declared_variable_is_given_a_value_though_it_is_cleared_later(tmp_path):
    rows = """
        id    | element           | script   | next
        n     | data object       |          |
        pick  | exclusive gateway |          | clear if n > 5, clear otherwise
        clear | script task       | n = null |
    """
    found = examined(tmp_path, compiled(rows))
    assert (found.problems, found.bounds) == ([], {})


def test_an_empty_input_parameter_only_declares_its_variable(tmp_path):
    model = """
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:c="http://camunda.org/schema/1.0/bpmn">
      <process id="p">
        <userTask id="ask"><extensionElements><c:inputOutput>
          <c:inputParameter name="ok"/><c:outputParameter name="ok">${ok}</c:outputParameter>
        </c:inputOutput></extensionElements></userTask>
        <sequenceFlow id="on" sourceRef="ask" targetRef="next"/>
        <task id="next"/>
        <sequenceFlow id="yes" sourceRef="next" targetRef="done">
          <conditionExpression>${ok}</conditionExpression>
        </sequenceFlow>
        <sequenceFlow id="always" sourceRef="next" targetRef="done"/>
        <endEvent id="done"/>
      </process>
    </definitions>"""
    assert examined(tmp_path, model.strip()).faults == []
    assert examined(tmp_path, model.strip().replace('"ok"/>', '"ok">${null}</c:inputParameter>')).faults
