"""A scenario that would be judged on something other than what it says is `unsupported`."""

import json

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.trial import judge
from conformance.mutants import MUTANTS
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.refengine.models import catch, conditional, model, node
from tests.scenarios.running import judgement, scenario_of

DEPLOY = 'Given the model "order.bpmn"\n'
ACTIVE = "Then the instance is active"


def on_dialect(folder, dialect, body, steps, wants_model=False, name="other"):
    class Other(ReferenceAdapter):
        def hello(self, protocol):
            return super().hello(protocol) | {"name": name, "dialect": dialect, "wants_model": wants_model}

        def deploy(self, **fields):
            super().deploy(model(node("userTask")))

    (folder / "order.bpmn").write_text(model(body))
    return judge(scenario_of(DEPLOY + steps, folder), Client(lambda: InProcess(Other())))


def waiting_for(condition):
    return catch(conditional(condition))


@pytest.mark.parametrize(
    ("dialect", "condition", "values", "words"),
    [
        ("python", '${a == "true"}', "a = true", "gives true, but false in python"),
        ("python", "${a.b == null}", "a = {}", "gives true, but an error in python"),
        ("javascript", "${a > 1}", "a = null", "gives false, but something else in javascript"),
        ("juel", "=missing = null", "a = 1", "with missing unset"),
        ("juel", "=a + 0.2 = 0.3", "a = 0.1", "gives true, but false in juel"),
        ("juel", 'a == "2"', "a = 2", "gives false, but true in juel"),
        ("juel", 'a + "s" == "teas"', 'a = "tea"', "gives true, but an error in juel"),
        ("python", "a == 1", "a = true", "gives false, but true in python"),
        ("javascript", "a == b", "a = [1], b = [1]", "gives true, but false in javascript"),
    ],
)
def test_a_condition_that_would_mean_something_else(tmp_path, dialect, condition, values, words):
    found = on_dialect(
        tmp_path, dialect, waiting_for(condition), f"And an instance started with {values}\n{ACTIVE}"
    )
    assert (found.verdict, words in found.message) == ("unsupported", True)


@pytest.mark.parametrize("dialect", ["python", "javascript", "juel"])
@pytest.mark.parametrize("condition", ["${a > 1 && b == 'x'}", '=a > 1 and b = "x"', "a > 1"])
def test_a_condition_that_means_the_same_on_these_values_is_sent(tmp_path, dialect, condition):
    steps = f'And an instance started with a = 2, b = "x"\n{ACTIVE}'
    assert on_dialect(tmp_path, dialect, waiting_for(condition), steps).verdict == "pass"


def test_an_engine_that_calls_itself_the_reference_is_no_exception(tmp_path):
    steps = "And an instance started with a = 2\nThen the instance has completed"
    found = on_dialect(tmp_path, "python", waiting_for("${a == '2'}"), steps, name="reference")
    assert (found.verdict, "but false in python" in found.message) == ("unsupported", True)


def test_what_a_script_writes_is_tried_too(tmp_path):
    script = '<scriptTask id="w" scriptFormat="portable"><script>a = "2"</script></scriptTask>'
    steps = f"And an instance started with a = 1\n{ACTIVE}"
    found = on_dialect(tmp_path, "python", waiting_for("${a == 2}") + script, steps)
    assert 'with a = "2"' in found.message


def test_an_error_counts_only_where_a_failure_is_expected(tmp_path):
    start = "And an instance started with a = {}\n"
    assert on_dialect(tmp_path, "juel", waiting_for("a.b > 1"), start + ACTIVE).verdict == "pass"
    failing = on_dialect(tmp_path, "juel", waiting_for("a.b > 1"), start + "Then the instance has failed")
    assert failing.verdict == "unsupported"


def test_an_engine_with_strict_types_is_judged_on_them(tmp_path):
    steps = f"And conditions are strictly typed\nAnd an instance started with a = 2\n{ACTIVE}"
    assert on_dialect(tmp_path, "juel", waiting_for('a == "2"'), steps).verdict == "pass"


@pytest.mark.parametrize(("wants_model", "verdict"), [(True, "unsupported"), (False, "pass")])
def test_the_model_tree_has_the_portable_meaning(tmp_path, wants_model, verdict):
    steps = f"And an instance started with a = 2\n{ACTIVE}"
    assert on_dialect(tmp_path, "portable", waiting_for("${a == '2'}"), steps, wants_model).verdict == verdict


def test_export_leaves_out_what_would_mean_something_else(cli, tmp_path):
    (tmp_path / "order.bpmn").write_text(model(waiting_for("${a == '2'}")))
    steps = f"{DEPLOY}And an instance started with a = 2\nThen the instance has completed"
    (tmp_path / "f.feature").write_text(f"Feature: f\nScenario: s\n{steps}")
    cli("export", "out", "f.feature", "--dialect", "python", cwd=tmp_path)
    (scenario,) = json.loads((tmp_path / "out" / "suite.json").read_text())["scenarios"]
    assert "but false in python" in scenario["unsupported"]


@pytest.mark.parametrize(
    ("check", "verdict"),
    [("ok equals true", "unsupported"), ("ok equals false", "unsupported"), ("n equals 1", "pass")],
)
def test_a_check_of_a_variable_whose_write_the_reference_drops(tmp_path, check, verdict):
    (tmp_path / "order.bpmn").write_text(model(node("serviceTask", attributes='camunda:resultVariable="ok"')))
    steps = f"{DEPLOY}And an instance started with ok = false, n = 1\nThen {check}"
    assert judgement(scenario_of(steps, tmp_path)).verdict == verdict


@pytest.mark.parametrize("order", [("sender", "receiver"), ("receiver", "sender")])
def test_a_message_between_files_deployed_together(tmp_path, order):
    for name, tag in (("sender", "sendTask"), ("receiver", "receiveTask")):
        source = model(node(tag, attributes='messageRef="m"'), '<message id="m" name="paid"/>')
        (tmp_path / f"{name}.bpmn").write_text(source.replace('id="p"', f'id="{name}"'))
    deploys = "".join(f'Given the model "{name}.bpmn"\n' for name in order)
    starts = 'And an instance "r" of "receiver" started\nAnd an instance "s" of "sender" started\n'
    steps = f'{deploys}{starts}Then the instance "r" has completed'
    assert judgement(scenario_of(steps, tmp_path)).verdict == "pass"


class Namesake(ReferenceAdapter):
    def hello(self, protocol):
        return super().hello(protocol) | {"version": "7.3"}


@pytest.mark.parametrize(
    ("adapter", "verdict"), [(MUTANTS[0].new_adapter, "unsupported"), (Namesake, "fail")]
)
def test_a_dropped_write_excuses_only_the_engines_built_on_ours(tmp_path, adapter, verdict):
    (tmp_path / "order.bpmn").write_text(model(node("serviceTask", attributes='camunda:resultVariable="ok"')))
    scenario = scenario_of(f"{DEPLOY}And an instance started with ok = false\nThen ok equals true", tmp_path)
    assert judge(scenario, Client(lambda: InProcess(adapter()))).verdict == verdict
