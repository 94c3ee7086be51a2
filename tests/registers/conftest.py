import json

import pytest


@pytest.fixture
def project(tmp_path):
    """Writes files into a repository of the user's."""
    (tmp_path / ".git").mkdir()

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    return write


@pytest.fixture
def statuses(command, tmp_path):
    """Of each row, after a run with these arguments."""

    def run(*arguments, file="r.json"):
        ran = command("run", *arguments, "--json", file)
        assert ran.returncode in (0, 1), ran.stderr
        return {each["id"]: each["status"] for each in json.loads((tmp_path / file).read_text())["clauses"]}

    return run
