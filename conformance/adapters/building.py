"""Adapters in other languages are built on first use, into the user's cache folder."""

import fcntl
import hashlib
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from conformance.cache import cache_folder
from conformance.errors import InputError
from conformance.progress import spinner

BUILD_SECONDS = 1200  # For each command. Other runs wait for the lock that a hung one holds.


def require(engine: str, tools: Mapping[str, str]) -> None:
    """`tools` maps each program to what must be installed to get it."""
    if missing := [f"`{tool}` ({package})" for tool, package in tools.items() if not shutil.which(tool)]:
        raise InputError(
            f"the {engine} adapter needs {' and '.join(missing)}: install that and put it on PATH"
        )


def built(
    label: str,
    sources: Path,
    commands: Sequence[Sequence[str]],
    fingerprint: str = "",
    is_current: Callable[[Path], bool] = lambda folder: True,
) -> Path:
    """A copy of `sources` in which `commands` have run. A change to either, or to `fingerprint`, builds anew.

    `is_current` judges an earlier build by inputs that only that build could name.
    """
    files = {
        path.relative_to(sources).as_posix(): path.read_bytes()
        for path in sorted(sources.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    }
    digest = hashlib.sha256(repr((commands, fingerprint, files)).encode())
    cache = cache_folder()
    folder = cache / f"{sources.name}-{digest.hexdigest()[:16]}"
    finished = folder / ".built"
    cache.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Shards and pytest workers may all want it at once.
        if not (finished.exists() and is_current(folder)):
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(sources, folder, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
            with spinner(f"Building the adapter for {label}"):
                for command in commands:
                    _run(label, command, folder)
            finished.touch()
    return folder


def _run(label: str, command: Sequence[str], folder: Path) -> None:
    failure = f"cannot build the adapter for {label}: `{' '.join(command)}`"
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=BUILD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{failure} did not end within {BUILD_SECONDS} seconds") from None
    if result.returncode:
        log = "\n".join((result.stdout + result.stderr).splitlines()[-20:])
        raise InputError(f"{failure} failed\n{log}")
