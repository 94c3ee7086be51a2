"""An outline's placeholders. Gherkin leaves an unknown one as text, and ignores a repeated column."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from conformance.scenarios.phrases import QUOTED, nearest
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import find_step

_PLACEHOLDER = re.compile(r"<([^\W\d][\w -]{0,80})>")
_UNCHECKED_SLOTS = ("name", "names", "code")  # The model need not have them, so a wrong one goes unnoticed.
_MISSPELLING = 0.75  # How alike two words must be.


def placeholder_mistake(
    written: Step, filled: Step, columns: Sequence[str], in_background: bool
) -> str | None:
    """`written` is the step as the file has it, and `filled` as one row of examples makes it."""
    texts = [written.text, *(cell for row in written.table or () for cell in row)]
    everything = "\n".join([*texts, written.doc_string or ""])
    repeated = (name for name in columns if f"<{name}>" in everything and columns.count(name) > 1)
    if name := next(repeated, None):
        return f"the examples have the column {name!r} more than once"
    certain = _outside_values(texts, filled)
    for name in dict.fromkeys(_PLACEHOLDER.findall(everything)):
        is_markup = name not in certain and re.search(rf"</{re.escape(name.split()[0])}\s*>", everything)
        if in_background:
            if name in columns and not is_markup:
                return f"<{name}> is not filled in a background; move this step into the outline"
        elif name in columns or is_markup:
            continue
        elif not columns and any(f"<{name}>" in text and " " not in name for text in texts):
            return f"nothing fills <{name}>; add `Examples:`, or write `Scenario:` if it is plain text"
        elif name in certain or _is_misspelt(name, columns):
            return f"the examples have no column for <{name}>{nearest(name, list(columns))}"
    return None


def _outside_values(texts: list[str], filled: Step) -> set[str]:
    """Those that can be no text, XML, or pair of comparisons such as `a <b and c> d`."""
    unquoted = (name for text in texts for name in _PLACEHOLDER.findall(re.sub(QUOTED, '""', text)))
    slots = found[1].groupdict() if (found := find_step(filled.text)) else {}
    named = (name for slot in _UNCHECKED_SLOTS for name in _PLACEHOLDER.findall(slots.get(slot) or ""))
    return {*(name for name in unquoted if " " not in name), *named}


def _is_misspelt(name: str, columns: Sequence[str]) -> bool:
    """A tag as short as `<br>` is like too many words."""
    known = [each.casefold() for each in columns]
    return len(name) > 2 and bool(get_close_matches(name.casefold(), known, cutoff=_MISSPELLING))
