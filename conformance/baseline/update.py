"""Brings a baseline in line with a run, keeping what people wrote in it."""

import os
import re
from pathlib import Path
from typing import Any
from uuid import uuid4

import tomlkit
from tomlkit.items import Table

from conformance.baseline.file import FORMAT, parse_baseline
from conformance.baseline.gate import Comparison, compare
from conformance.errors import InputError
from conformance.outputs import read_text, write_atomically
from conformance.protocol.capabilities import lacked_in
from conformance.reports.text import printable
from conformance.results import Results, ScenarioResult


def update(path: Path, results: Results) -> Comparison:
    """Returns how the run differed from the old baseline. An error is never recorded."""
    # Read afresh: someone may have written reasons while the run went on.
    old = read_text(path) if path.exists() else ""
    text = old.replace("\r\n", "\n") or tomlkit.dumps({"format": FORMAT, "engine": results.engine.name})
    comparison = compare(results, parse_baseline(text, path))
    document: Any = tomlkit.parse(text)
    removed = list(comparison.gone)
    added = []
    for news in comparison.news:
        match news.kind:
            case "regression":
                added.append(_new_entry(news.result, path))
            case "unexpected pass":
                removed.append(news.result.id)
            case "changed":
                _amend(document["deviations"][news.result.id], news.result)
    text = _without(document, removed)
    if added:
        text = "\n".join([text.rstrip("\n") + "\n", *added])
    try:
        parse_baseline(text, path)
    except InputError:
        raise InputError(f'cannot update {path}: write each entry as a table, [deviations."id"]') from None
    text = text.replace("\n", "\r\n") if "\r\n" in old else text
    if text != old:
        write_atomically(path, text)
    return comparison


def _new_entry(result: ScenarioResult, baseline: Path) -> str:
    entry: dict[str, Any] = {"verdict": result.verdict}
    if result.flaky:
        entry["flaky"] = True
    if not result.shipped:
        entry["file"] = Path(
            os.path.relpath(Path(result.file).resolve(), baseline.resolve().parent)
        ).as_posix()
    entry["reason"] = printable(result.judgement.message)
    return f"[deviations.{tomlkit.string(result.id).as_string()}]\n{tomlkit.dumps(entry)}"


def _amend(entry: Any, result: ScenarioResult) -> None:
    entry["verdict"] = result.verdict
    if result.flaky:
        entry["flaky"] = True
    else:
        entry.pop("flaky", None)
    # That reason was a run's and no person's, and it would pass for the cause of the failure.
    if result.verdict == "fail" and lacked_in(entry.get("reason", "")):
        entry["reason"] = ""
    if result.verdict == "unsupported" and not entry.get("reason") and "cause" not in entry:
        entry["reason"] = printable(result.judgement.message)


def _without(document: Any, names: list[str]) -> str:
    """tomlkit files a comment under the table before it, so deleting a table would take the next one's
    comment along. Instead the table is emptied, and its header is marked and then cut from the text."""
    mark = uuid4().hex
    for name in names:
        entry = document["deviations"][name]
        if isinstance(entry, Table) and not entry.is_super_table():
            for key in list(entry):
                del entry[key]
            entry.comment(mark)
        else:
            del document["deviations"][name]
    return re.sub(rf"(?m)(^\n)?^.*{mark}\n?", "", tomlkit.dumps(document))
