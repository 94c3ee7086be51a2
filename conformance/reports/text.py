"""Text from a model, a scenario or an adapter stays text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_IDS_ON_A_LINE = 8
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&NoBreak;"})


def printable(text: str) -> str:
    """With control characters spelled out: it cannot move a terminal's cursor, and XML can hold it."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int | None = _IDS_ON_A_LINE) -> str:
    more = len(names) - len(names[:most])
    return ", ".join(names[:most]) + (f" and {more} more" if more else "")


def markdown(text: str) -> str:
    """Fit for a table cell on GitHub: no markup, no link, and nobody is notified by an @."""
    text = re.sub(r"[\\`*_\[\]|~$#]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text))
    return text.translate(_ENTITIES)


def markdown_link(url: str) -> str:
    return f"[{markdown(url.partition('://')[2])}]({quote(printable(url), safe=':/?#&=%+@,;')})"


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already. They are not padded, so that one changed row is one changed line."""
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def markdown_code(text: str) -> str:
    """A code span, for outside a table."""
    text = printable(text).replace("\n", " ")
    ticks, pad = _longer_than_any_in(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}"


def markdown_block(text: str) -> str:
    fence = _longer_than_any_in(text, 3)
    return f"{fence}text\n{printable(text)}\n{fence}"


def _longer_than_any_in(text: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
