"""How the Java adapters are built, and what they are run on."""

import json
import os
import subprocess
import zipfile
from pathlib import Path

import pytest

from conformance.adapters.jvm import launch
from conformance.errors import InputError
from tests.engines.shipped import JAVA


def test_the_rehearsal_runs_to_its_end(adapter):
    """Else the archive would lack the engine's classes, and only the start's time would tell."""
    requests = map(json.loads, (launch.SOURCES / "rehearsal.jsonl").read_text().splitlines())
    sent = [{name: value for name, value in each.items() if name != "id"} for each in requests]
    replies = [adapter.request(each.pop("op"), **each) for each in sent if each["op"] != "hello"]
    assert [each["state"] for each in replies[-2]["instances"]] == ["terminated"]


@pytest.mark.parametrize(("version", "builds"), [("1.0", 2), ("1.1-SNAPSHOT", 3)])
def test_a_build_is_kept_until_a_library_is_gone_or_a_snapshot_is_installed_again(
    tmp_path, monkeypatch, version, builds
):
    (jar := tmp_path / version / "engine.jar").parent.mkdir()
    log = tmp_path / "log"
    maven = f"""#!/bin/sh
        echo >> '{log}'; touch '{jar}'; mkdir target; printf %s '{jar}' > target/classpath.txt
        touch target/adapter.jar"""
    for program, script in {"mvn": maven, "java": "#!/bin/sh", "javac": "#!/bin/sh"}.items():
        (tmp_path / program).write_text(script)
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("BPMN_CONFORMANCE_CACHE", str(tmp_path / "cache"))

    def install_again():
        before = max(each.stat().st_ctime_ns for each in tmp_path.rglob("adapter.jar"))
        while jar.stat().st_ctime_ns <= before:  # The clock of files moves in ticks.
            jar.touch()

    for change in jar.touch, jar.exists, jar.unlink, install_again, jar.exists:
        change()
        launch.command("operaton", version, None)
    assert len(log.read_text().splitlines()) == builds


def test_a_local_build_comes_first_and_is_read_anew(require, tmp_path):
    require(*JAVA)
    name = "StandaloneInMemProcessEngineConfiguration"  # The first class of the engine that the adapter uses.
    source = tmp_path / f"{name}.java"
    for marker in "first build", "second build":
        source.write_text(
            f"package org.operaton.bpm.engine.impl.cfg; public class {name} {{"
            f' static {{ System.err.println("{marker}"); System.exit(0); }} }}'
        )
        subprocess.run(["javac", "-d", tmp_path / "classes", source], check=True)
        command = launch.command("operaton", None, tmp_path / "classes")
        assert marker in subprocess.run(command, input="", capture_output=True, text=True).stderr


def test_a_folder_of_jars_is_a_local_build_but_other_files_are_not(require, tmp_path):
    require(*JAVA)
    with pytest.raises(InputError, match="holds no classes under org/flowable/"):
        launch.command("flowable", None, tmp_path)
    for name in "engine.jar", "engine-tests.jar":
        with zipfile.ZipFile(tmp_path / name, "w") as jar:
            jar.writestr("org/flowable/Patched.class", "")
    command = launch.command("flowable", None, tmp_path)
    first, second, *_ = command[command.index("-cp") + 1].split(os.pathsep)
    assert (Path(first).name, Path(second).name, command[-1]) == ("engine.jar", "adapter.jar", "8.0.0+local")
    with pytest.raises(InputError, match="as a jar"):
        launch.command("flowable", None, Path(__file__))
    with pytest.raises(InputError, match="not a Maven version"):
        launch.command("flowable", "latest", None)


def test_a_missing_toolchain_is_named(cli, tmp_path):
    result = cli("run", "--engine", "flowable", env=os.environ | {"PATH": str(tmp_path)})
    assert result.returncode == 2
    assert "JDK" in result.stderr
    assert "Maven" in result.stderr
