"""Which part of an existing file a report may replace: only what the kit wrote."""

import re
from difflib import unified_diff
from pathlib import Path

from conformance.errors import InputError
from conformance.outputs import text_to_replace
from conformance.reports.text import printable

BEGIN, END = "<!-- conformance-status -->", "<!-- /conformance-status -->"
_SHOWN = 40
# A page may quote the markers, in a fence or between backticks.
_CODE = re.compile(r"(?ms)^ {0,3}(`{3,}+(?![^`\n]*`)|~{3,}+).*?(?:^ {0,3}\1[`~]*[ \t\r]*$|\Z)|`[^`\n]+`")

# All of a form's patterns are in every file of that form, from the first release on.
_SIGNS = {
    "json": (r"\A\W*\{", r'"suite_version"\s*:', r'"wants_model"\s*:'),
    "junit": (r'<testsuites name="bpmn-conformance"',),
    "badge": (r'\A\W*<svg xmlns="http://www.w3.org/2000/svg" role="img"', r": \d+/\d+ pass\b.*</title>"),
    "html": (r"Made by bpmn-conformance\.", r'<script type="application/json" id="data">'),
    "outcomes": (r"\A\W*\{", r'"states"\s*:', r'"(outcomes|problems)"\s*:'),
    "problems": (r"\A\W*Feature: Problems found by explore --open",),
    "models": (r"\A\W*\{", r'"models"\s*:', r'"steps_left_out"\s*:'),
    "disagreements": (
        r"\A\W*(Feature: Disagreements with|# .* cases judged)",
        r"# again: bpmn-conformance fuzz",
    ),
}
# The first release wrote a status page whole and unmarked. Any other line on it is somebody's own.
_UNMARKED_LINE = re.compile(
    r"# Conformance status( of .*)?|Computed by bpmn-conformance .*|The standard demands the `@bpmn` .*"
    r"|Each cell: status, .*|\| (Clause|---|SRD-\d+:\S+|BPMN:\S+) \|.*\||"
)


def in_place(form: str, file: Path, report: str) -> str:
    """The file's new content. Raises InputError if that would destroy something of the user's."""
    if form == "status":
        return _between_markers(text_to_replace(file), report, file)
    require_own(form, file, f"--{form}")
    return report


def staleness(file: Path, rows: str) -> str:
    """How the page differs from what --status would make of it. Empty if it is current."""
    page = text_to_replace(file)
    current = _between_markers(page, rows, file)
    if page == current:
        return ""
    lines = list(unified_diff(page.splitlines(), current.splitlines(), n=0, lineterm=""))[2:]
    changed = [line for line in lines if not line.startswith("@@")]
    more = [f"and {len(changed) - _SHOWN} more lines"] if len(changed) > _SHOWN else []
    advice = f"{file} is out of date; run this again without --check-status"
    return printable("\n".join([*changed[:_SHOWN], *more, advice]))


def require_own(form: str, file: Path, writer: str) -> None:
    """The file is missing, empty or of this form."""
    old = text_to_replace(file)
    if old.strip() and not all(re.search(sign, old) for sign in _SIGNS[form]):
        raise InputError(
            f"cannot write {file}: it holds something that {writer} did not write; "
            "remove it or choose another name"
        )


def _between_markers(page: str, rows: str, file: Path) -> str:
    newline = "\r\n" if "\r\n" in page else "\n"
    if not page.strip() or _is_unmarked_status(page):
        page = f"{BEGIN}{END}{newline}"
    prose = _CODE.sub(lambda code: " " * len(code[0]), page)
    if BEGIN not in prose and END not in prose:
        raise InputError(
            f"cannot write {file}: --status did not write it. "
            f"To have the rows in it, put the lines {BEGIN} and {END} where they belong"
        )
    if (prose.count(BEGIN), prose.count(END)) != (1, 1) or prose.index(END) < prose.index(BEGIN):
        raise InputError(f"cannot write {file}: it must have {BEGIN} once, and after it {END} once")
    marked = f"{BEGIN}\n\n{rows}\n".replace("\n", newline)
    return page[: prose.index(BEGIN)] + marked + page[prose.index(END) :]


def _is_unmarked_status(page: str) -> bool:
    # With several engines, each has a heading just above its first sentence.
    page = re.sub(r"(?m)^## .*\s+(?=Computed by)", "", page.removeprefix("\ufeff"))
    return "Computed by bpmn-conformance" in page and all(map(_UNMARKED_LINE.fullmatch, page.splitlines()))
