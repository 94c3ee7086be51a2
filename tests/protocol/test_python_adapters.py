import os
import subprocess
import sys
from pathlib import Path

import pytest

ADAPTER = """
import os, signal, sys
from conformance.adapters.reference import ReferenceAdapter

class Own(ReferenceAdapter):
    def signal(self, name):
        if name == "trouble":
            {}
        return super().signal(name)
"""


def run(bench, statement, *options, engine="own:Own", **keywords):
    (bench.folder / "own.py").write_text(ADAPTER.format(statement))
    return bench.cli(
        *bench.arguments("trouble", "calm"), "--engine", engine, *options, cwd=bench.folder, **keywords
    )


@pytest.mark.parametrize(
    ("statement", "shown"),
    [
        ("{}['token']", "KeyError: 'token' ("),
        ("sys.exit(4)", "exited with status 4"),
        ("return {'when': object()}", "reply is not JSON"),
        ("return {'total': float('nan')}", "reply is not JSON"),
        ("return 5", "reply.ok must be object"),
    ],
)
def test_a_fault_is_an_error_for_that_scenario(bench, statement, shown):
    result = run(bench, statement)
    assert bench.verdicts == ["error", "pass"]
    assert shown in result.stdout


def test_a_hang_times_out(bench):
    run(bench, "signal.pause()", "--timeout", 2)
    assert bench.verdicts == ["error", "pass"]


def test_what_an_engine_prints_is_not_taken_for_a_reply(bench):
    run(bench, "print('one'); os.write(1, b'two\\n'); os.system('echo three')")
    assert bench.verdicts == ["pass", "pass"]


def test_an_engine_that_reads_its_input_gets_no_request(bench):
    run(bench, "assert sys.stdin.read() == ''", "--timeout", 5)
    assert bench.verdicts == ["pass", "pass"]


def test_a_script_given_without_its_interpreter_gets_a_hint(bench):
    (bench.folder / "adapter.js").write_text("")
    result = bench.cli("doctor", "--adapter", "adapter.js", cwd=bench.folder)
    assert result.returncode == 2
    assert "name its interpreter" in result.stderr


def test_an_adapter_is_found_by_its_entry_point(bench):
    metadata = bench.folder / "own-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: own\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[bpmn_conformance.adapters]\nmine = own:Own\n")
    run(bench, "return", engine="mine", env=os.environ | {"PYTHONPATH": str(bench.folder)})
    assert bench.verdicts == ["fail", "pass"]


@pytest.mark.parametrize(
    ("engine", "message"),
    [("own:Absent", "cannot load the adapter own:Absent"), ("absent", "there is no engine 'absent'")],
)
def test_an_adapter_that_cannot_be_loaded_is_named(bench, engine, message):
    result = run(bench, "pass", engine=engine)
    assert result.returncode == 2
    assert message in result.stderr


def test_the_users_own_conformance_module_is_not_taken_for_ours(bench):
    (bench.folder / "conformance.py").write_text("raise SystemExit('not this one')")
    command = [Path(sys.executable).with_name("bpmn-conformance"), *bench.arguments("calm"), "--jobs", "2"]
    assert subprocess.run(command, cwd=bench.folder, capture_output=True).returncode == 0
