"""Installs bpmn-engine beside the adapter, and gives the command that runs the two."""

import re
from pathlib import Path

from conformance.adapters.building import built, require
from conformance.errors import InputError

_SOURCES = Path(__file__).parent
_QUIETLY = ("--ignore-scripts", "--no-audit", "--no-fund")
# An engine is many small objects that die together at `reset`. With room, most die before they are copied.
_HEAP = ("--min-semi-space-size=64", "--max-semi-space-size=64", "--no-allocation-site-pretenuring")


def command(name: str, version: str | None, path: Path | None) -> list[str]:
    if version and path:
        raise InputError("give --engine-version or --engine-path, not both")
    # npm would also take a URL or a folder; or a tag or a range, whose first meaning the cache would keep.
    if version and not re.fullmatch(r"v?\d+\.\d+\.\d+([+-][0-9A-Za-z.+-]+)?", version):
        raise InputError(f"{version!r} is not a version of {name}; write one such as 25.0.1")
    if path and not ((path / "package.json").is_file() and (path / "node_modules").is_dir()):
        raise InputError(f"{path} is not a working copy of {name} in which `npm install` has been run")
    require(name, {"node": "Node.js 18 or later", "npm": "it comes with Node.js"})
    # The lock file holds the pinned release's packages, which another release must not inherit.
    install = ("install", "--no-package-lock", f"bpmn-engine@{version}") if version else ("ci",)
    folder = built(f"{name} {version}" if version else name, _SOURCES, [("npm", *install, *_QUIETLY)])
    # A working copy is imported where it lies, so its edits count without a build.
    engine = path.resolve() if path else folder / "node_modules" / "bpmn-engine"
    return ["node", *_HEAP, str(folder / "main.js"), str(engine)]
