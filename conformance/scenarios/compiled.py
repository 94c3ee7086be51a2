"""The shipped scenarios with their plans, kept between runs. Parsing and compiling them is half of a run.

The entry is stamped with a digest of all that it is made from, so one that is stale is never read.
"""

import hashlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import attr
import dateutil
import gherkin
from lxml import etree

import conformance
import refengine
from conformance.cache import cache_folder
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.scenario import Scenario

_ByFile = dict[Path, list[Scenario]]


def compiled_suite(parse: Callable[[], _ByFile]) -> _ByFile:
    """One entry serves each installation, so the cache does not grow as the kit is edited."""
    entry = cache_folder() / f"suite-{hashlib.sha256(os.fsencode(SUITE)).hexdigest()[:16]}.pickle"
    stamp = _stamp()
    with suppress(OSError):
        content = entry.read_bytes()
        digest, pickled = content[:32], content[32:]
        if digest == hashlib.sha256(stamp + pickled).digest():
            kept: _ByFile = pickle.loads(pickled)
            return kept
    suite = parse()
    for scenario in (each for scenarios in suite.values() for each in scenarios):
        _ = scenario.plan  # It is made on first use, and is then pickled with its scenario.
    if _stamp() == stamp:  # Nothing was edited meanwhile.
        _Pickler(stream := BytesIO()).dump(suite)
        pickled = stream.getvalue()
        _keep(entry, hashlib.sha256(stamp + pickled).digest() + pickled)
    return suite


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """An attrs class is rebuilt much faster by its constructor than by its `__setstate__`."""
        kind: type = type(value)
        if (names := _arguments_of(kind)) is None:
            return NotImplemented
        return kind, tuple([getattr(value, name) for name in names])


@cache
def _arguments_of(kind: type) -> list[str] | None:
    """None unless its positional arguments are all its state."""
    if not (attr.has(kind) and "__slots__" in vars(kind)):
        return None
    fields = attr.fields(kind)
    return [each.name for each in fields] if all(each.init and not each.kw_only for each in fields) else None


def _keep(entry: Path, content: bytes) -> None:
    """A cache that cannot be written only costs time."""
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entry.parent) as folder:
            (draft := Path(folder, entry.name)).write_bytes(content)
            draft.replace(entry)


def _stamp() -> bytes:
    digest = hashlib.sha256(repr((SUITE, sys.version, etree.__version__, etree.LIBXML_VERSION)).encode())
    packages = (conformance, refengine, gherkin, attr, dateutil)
    sources = {folder: (".py", ".json") for package in packages for folder in package.__path__}
    for top, suffixes in {os.fspath(SUITE): ("",), **sources}.items():
        for folder, inner, names in os.walk(top):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            for file in (Path(folder, name) for name in sorted(names) if name.endswith(suffixes)):
                digest.update(os.fsencode(file) + hashlib.sha256(file.read_bytes()).digest())
    return digest.digest()
