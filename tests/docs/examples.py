"""Reads the examples out of the manual, and follows a page as its reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")
FILE_NAME = re.compile(r"(?:#|<!--) (\S+\.\w+)(?: -->)?\n")


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page, language):
    found = [text for kind, text in FENCE.findall(text_of(page)) if kind == language]
    assert found
    return found


def shell(command, folder, **variables):
    """Its exit status is the one that its comment gives, or else 0."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, **variables}
    ran = subprocess.run(
        ["bash", "-ec", command], cwd=folder, env=environment, capture_output=True, text=True, timeout=600
    )
    stated = re.search(r"# exits with (\d+)$", command)
    printed = ran.stdout + ran.stderr
    assert ran.returncode == (int(stated[1]) if stated else 0), f"{command}\n{printed}"
    assert "Traceback" not in printed
    return printed


def follow(page, folder):
    """Saves each block that begins with a file's name, runs each shell line, and returns those lines.

    Each line of a `text` block must be in what the shell block before it printed.
    """
    commands, printed = [], ""
    for language, text in FENCE.findall(text_of(page)):
        if language == "sh":
            commands += text.splitlines()
            printed = "".join(shell(command, folder) for command in text.splitlines())
        elif language == "text":
            assert all(line in printed for line in text.splitlines()), f"{text}is not in:\n{printed}"
        elif name := FILE_NAME.match(text):
            (folder / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1]).write_text(text, "utf-8")
    return commands
