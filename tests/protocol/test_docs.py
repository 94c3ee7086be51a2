import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from conformance.engine_choice import EngineChoice
from conformance.judging.doctor import checks
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.dialects import DIALECTS
from conformance.protocol.model_tree import model_tree
from conformance.protocol.schema import DEFINITIONS, OPERATIONS
from refengine.bpmn.language.parser import parse_expression, parse_script

DOCS = Path(__file__).parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text()
TUTORIAL = (DOCS / "adapter-tutorial.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


PROGRAM, *ADDITIONS = blocks("python")


def program_with(name):
    (addition,) = (each for each in ADDITIONS if f"class {name}(" in each)
    return PROGRAM.replace("adapter = Adapter()", f"{addition}\nadapter = {name}()")


@pytest.fixture
def tutorial(cli, tmp_path):
    """Runs a command of the tutorial, word for word, beside its adapter."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(command, source):
        (tmp_path / "adapter.py").write_text(source)
        return cli(*shlex.split(command)[1:], cwd=tmp_path, env=os.environ | {"PATH": path})

    return run


def test_the_tutorials_adapter_passes_doctor_and_the_suite(tutorial):
    doctor, run = (tutorial(command, PROGRAM) for command in blocks("sh"))
    assert (doctor.returncode, run.returncode) == (0, 0)
    assert re.search(r"\b\d{3} pass, 0 fail, \d+ unsupported, 0 error", run.stdout)


def test_doctor_says_what_the_tutorial_shows(tutorial):
    broken = re.sub(r"self\.engine\.set\(.*", "pass", PROGRAM)
    assert blocks("text")[0] in tutorial(blocks("sh")[0], broken).stdout


@pytest.mark.parametrize(
    ("name", "lines", "scenarios"),
    [
        ("WithTimers", ["ok +a timer at its deadline", "ok +a timer that is already due"], "@BPMN:timer"),
        ("InBackground", ["ok +a reply only when the engine has settled"], "@BPMN:signal"),
        ("WithoutSet", ["declined +set", "ok +conditional"], "@BPMN:condition"),
    ],
)
def test_each_addition_passes_doctor_and_its_scenarios(tutorial, name, lines, scenarios):
    doctor = tutorial(blocks("sh")[0], program_with(name))
    assert doctor.returncode == 0
    assert all(re.search(line, doctor.stdout) for line in lines)
    run = tutorial(f"{blocks('sh')[1].strip()} --tags {scenarios}", program_with(name))
    assert re.search(r"\b[1-9]\d* pass, 0 fail, \d+ unsupported, 0 error", run.stdout)


def test_the_adapter_with_pauses_is_legal(tutorial):
    doctor, run = blocks("sh")
    assert re.search("ok +schedule", tutorial(doctor, program_with("Shaken")).stdout)
    shaken = tutorial(f"{run.strip()} --shake schedule --seeds 2 --id 'race-*'", program_with("Shaken"))
    assert re.search(
        r"\b\d\d pass, 0 fail only under some schedules, \d+ unsupported, 0 error\n", shaken.stdout
    )


def test_doctor_sees_a_reply_that_comes_too_early(tutorial):
    hasty = program_with("InBackground").replace("self.work.join()", "pass")
    slow = hasty.replace("if steps :=", "if not threading.Event().wait(0.05) and (steps :=")
    doctor = tutorial(blocks("sh")[0], slow.replace("engine.steps():", "engine.steps()):"))
    assert (doctor.returncode, "replies before the engine has settled" in doctor.stdout) == (1, True)


def test_doctor_sees_an_adapter_that_outlives_its_input(monkeypatch, tmp_path):
    monkeypatch.setattr(checks, "_SECONDS_TO_EXIT", 0.1)
    (tmp_path / "adapter.py").write_text(f"{PROGRAM}\nimport signal\nsignal.pause()")
    command = shlex.join([sys.executable, str(tmp_path / "adapter.py")])
    with EngineChoice(adapter=command).clients()[0] as client:
        first = next(finding for finding in checks.examine(client) if finding.outcome == "failed")
    assert first.check == "exit at the end of input"


def test_the_tutorials_deadlock_is_a_failure_of_the_engine(tutorial):
    error = json.loads(blocks("json")[0])["error"]
    reply = f"reply = {{'error': {error}}} if request['op'] == 'set' else reply"
    stuck = PROGRAM.replace("adapter.settle()", reply)
    run = tutorial(f"{blocks('sh')[1].strip()} --id edge-rule-every-edge", stuck)
    assert "the engine deadlocked: the loop waits for track 2" in run.stdout


def test_the_model_tree_is_what_is_sent():
    assert json.loads(blocks("json")[1]) == model_tree(*blocks("xml"))


def test_the_reference_page_has_every_name():
    kinds = DEFINITIONS["reply"]["properties"]["error"]["properties"]["kind"]["enum"]
    names = [*OPERATIONS, *kinds, *DEFINITIONS["instance"]["properties"]]
    rows = [f"| `{name}` |" for name in names] + [
        f"| `{name}` | {text} |" for name, text in CAPABILITIES.items()
    ]
    assert [row for row in rows if row not in PROTOCOL] == []


@pytest.mark.parametrize("name", sorted(DIALECTS.keys() - {"portable"}))
def test_the_dialect_examples_are_what_is_sent(name):
    condition = DIALECTS[name].condition(parse_expression("order.total > 100 and not held"))
    script = DIALECTS[name].script(parse_script("total = total + 1"))
    assert f"| `{name}` | `{condition}` | `{script}` |" in PROTOCOL
