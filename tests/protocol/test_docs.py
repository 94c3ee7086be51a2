"""The recipes of docs/adapters.md, on the adapter of the engine author's guide without its planted fault."""

import json
import re
import shlex
import sys

import pytest

from conformance.engine_choice import EngineChoice
from conformance.judging.doctor import checks
from conformance.protocol.model_tree import model_tree
from conformance.protocol.schema import DEFINITIONS
from tests.docs.examples import blocks, text_of

PROGRAM = blocks("engine-author.md", "python")[0].replace("FaultyEngine()", "Engine()")
ADDITIONS = blocks("adapters.md", "python")


def program_with(name):
    (addition,) = (each for each in ADDITIONS if f"class {name}(" in each)
    return PROGRAM.replace("adapter = Adapter()", f"{addition}\nadapter = {name}()")


@pytest.fixture
def kit(cli, tmp_path):
    def run(command, source):
        (tmp_path / "adapter.py").write_text(source)
        adapter = shlex.join([sys.executable, "adapter.py"])
        return cli(*shlex.split(command), "--adapter", adapter, cwd=tmp_path)

    return run


def test_doctor_blames_an_adapter_that_drops_a_write(kit):
    doctor = kit("doctor", re.sub(r"self\.engine\.set\(.*", "pass", PROGRAM))
    assert (doctor.returncode, "The variables of `set` do not reach" in doctor.stdout) == (1, True)


@pytest.mark.parametrize(
    ("name", "lines", "scenarios"),
    [
        ("WithTimers", ["ok +a timer at its deadline", "ok +a timer that is already due"], "@BPMN:timer"),
        ("InBackground", ["ok +a reply only when the engine has settled"], "@BPMN:signal"),
        ("WithoutSet", ["declined +set", "ok +conditional"], "@BPMN:condition"),
    ],
)
def test_each_addition_passes_doctor_and_its_scenarios(kit, name, lines, scenarios):
    doctor = kit("doctor", program_with(name))
    assert doctor.returncode == 0
    assert all(re.search(line, doctor.stdout) for line in lines)
    run = kit(f"run --tags {scenarios}", program_with(name))
    assert re.search(r"\b[1-9]\d* pass, 0 fail, \d+ unsupported, 0 error", run.stdout)


def test_the_adapter_with_pauses_is_legal(kit):
    assert re.search("ok +schedule", kit("doctor", program_with("Shaken")).stdout)
    shaken = kit("run --shake schedule --seeds 2 --id 'race-*'", program_with("Shaken"))
    assert re.search(
        r"\b\d\d pass, 0 fail only under some schedules, \d+ unsupported, 0 error\n", shaken.stdout
    )


def test_doctor_sees_a_reply_that_comes_too_early(kit):
    hasty = program_with("InBackground").replace("self.work.join()", "pass")
    pause = "if not threading.Event().wait(0.05) and (steps := engine.steps()):"
    doctor = kit("doctor", hasty.replace("if steps := engine.steps():", pause))
    assert (doctor.returncode, "replies before the engine has settled" in doctor.stdout) == (1, True)


def test_doctor_sees_an_adapter_that_outlives_its_input(monkeypatch, tmp_path):
    monkeypatch.setattr(checks, "_SECONDS_TO_EXIT", 0.1)
    (tmp_path / "adapter.py").write_text(f"{PROGRAM}\nimport signal\nsignal.pause()")
    command = shlex.join([sys.executable, str(tmp_path / "adapter.py")])
    with EngineChoice(adapter=command).clients()[0] as client:
        first = next(finding for finding in checks.examine(client) if finding.outcome == "failed")
    assert first.check == "exit at the end of input"


def test_the_printed_deadlock_is_a_failure_of_the_engine(kit):
    error = json.loads(blocks("adapters.md", "json")[0])["error"]
    reply = f"reply = {{'error': {error}}} if request['op'] == 'set' else reply"
    stuck = PROGRAM.replace("adapter.settle()", reply)
    run = kit("run --id edge-rule-every-edge", stuck)
    assert "the engine deadlocked: the loop waits for track 2" in run.stdout


def test_the_model_tree_is_what_is_sent():
    assert json.loads(*blocks("protocol.md", "json")) == model_tree(*blocks("protocol.md", "xml"))


def test_every_kind_of_error_is_explained():
    kinds = DEFINITIONS["reply"]["properties"]["error"]["properties"]["kind"]["enum"]
    assert [kind for kind in kinds if f"| `{kind}` |" not in text_of("protocol.md")] == []
