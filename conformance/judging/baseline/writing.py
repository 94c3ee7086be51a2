"""A baseline as text: one line for each lacking capability, and one for each scenario, under its cause."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from conformance.judging.baseline.comments import Comments, Subject, subject_of
from conformance.judging.baseline.entries import FORMAT, Baseline, Deviation
from conformance.judging.baseline.file import STANDINGS, key_of


def as_toml(baseline: Baseline, comments: Mapping[Subject, Comments]) -> str:
    """Every comment is written. One whose subject is no more goes with its table, or else to the end."""
    statements = dict(_statements(baseline))
    adopted: defaultdict[Subject, list[str]] = defaultdict(list)
    for subject, each in comments.items():
        if subject not in statements:
            table = subject[:2] if subject[:2] in statements else subject[:1]
            adopted[table if table in statements else ()] += each.above + each.beside
    lines = []
    for subject, statement in statements.items():
        own = comments.get(subject, Comments())
        lines += [""] if statement.startswith("[") else []
        lines += [*adopted[subject], *own.above, "  ".join([statement, *own.beside])]
    return "\n".join([*lines, *(["", *adopted[()]] if adopted[()] else [])]) + "\n"


def _statements(baseline: Baseline) -> Iterator[tuple[Subject, str]]:
    yield ("format",), f"format = {FORMAT}"
    yield ("engine",), f"engine = {_string(baseline.engine)}"
    yield ("suite",), f"suite = {_string(baseline.suite)}"
    if baseline.lacks:
        yield ("lacks",), "[lacks]"
    for capability, reason in baseline.lacks.items():
        yield ("lacks", capability), f"{_key(capability)} = {_string(reason)}"
    listed = defaultdict(list)
    for mode, scenario, entry in sorted(
        baseline.entries_of_every_mode(), key=lambda it: (it[0] or "", STANDINGS.index(it[2].standing))
    ):
        statement = f"{key_of(mode, entry.standing)}.{_key(scenario)} = {_value(entry)}"
        listed[entry.cause].append((subject_of(mode, scenario), statement))
    for name, cause in baseline.causes.items():
        yield ("causes", name), f"[causes.{_key(name)}]"
        for key in "title", "kind", "confirmed", "reason", "issue":
            if (text := getattr(cause, key)) or key == "reason":
                yield ("causes", name, key), f"{key} = {_prose(text)}"
        yield from listed[name]


def _value(entry: Deviation) -> str:
    places = ", ".join(map(_string, entry.at))
    fields = {
        "at": f"[{places}]" if len(entry.at) > 1 else places,
        "seed": str(entry.seed or ""),
        "file": "" if entry.file is None else _string(entry.file),
        "reason": entry.own_reason and _string(entry.own_reason),
    }
    written = {key: value for key, value in fields.items() if value}
    if list(written) == ["at"]:
        return written["at"]
    return "{ " + ", ".join(f"{key} = {value}" for key, value in written.items()) + " }" if written else "{}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _string(name)


def _prose(text: str) -> str:
    if "\n" in text and "'''" not in text and text.replace("\n", "").isprintable():
        return f"'''\n{text}'''"
    return _string(text)


def _string(text: str) -> str:
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    # JSON's escapes are TOML's too. Neither has a lone surrogate, and TOML has no bare DEL.
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False).replace("\x7f", "\\u007f")
