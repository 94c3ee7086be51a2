"""An SVG badge, one line for each engine. A baseline does not make it greener, nor a ruling redder."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from conformance.judging.results import Results
from conformance.reports.rows import Run
from conformance.reports.text import one_line

_HEIGHT, _GAP, _PADDING = 20, 2, 6
_LETTER = 6.4  # An average width; `textLength` makes the text fit it in any font.
GREEN, AMBER, RED, GREY = "#2e7d32", "#9a6700", "#c62828", "#6e7781"


def render(runs: Sequence[Run]) -> str:
    shapes, titles, width = [], [], 0
    for number, run in enumerate(runs):
        label = one_line(_label(run.results, len(runs) > 1))[:60] + run.results.shaken
        message, colour = _message(run)
        top = number * (_HEIGHT + _GAP)
        shapes += [_box(label, "#444", 0, top), _box(message, colour, _width(label), top)]
        titles.append(f"{one_line(run.results.title)}: {message}")
        width = max(width, _width(label) + _width(message))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
        f'height="{len(runs) * (_HEIGHT + _GAP) - _GAP}" font-family="Verdana,sans-serif" font-size="11">\n'
        f"<title>{escape('; '.join(titles))}</title>\n{''.join(shapes)}</svg>\n"
    )


def _label(results: Results, among_others: bool) -> str:
    """It says what the count is of."""
    clauses = results.register.values()
    # Scenarios that cite nothing are run without the shipped ones, and say nothing of their clauses.
    of_shipped = any(names and results.rows[name].shipped for name, names in results.judging.items())
    shipped = ["BPMN conformance"] if of_shipped else []
    own = dict.fromkeys(clause.document for clause in clauses if not clause.shipped)
    label = results.release if among_others else ", ".join([*shipped, *own]) or "own scenarios"
    return f"{label} ({results.profile} profile)" if results.profile and shipped else label


def _message(run: Run) -> tuple[str, str]:
    results, profiles = run.results, run.results.profile_of_each()
    claimed = {name for clause in results.rows.values() if not clause.is_ruling for name in clause.claims}
    demanded = {name for name in results.scope if profiles[name] != "ruling"} | claimed
    unshaken = demanded & results.not_shaken
    demanded -= unshaken
    total, uncovered = len(demanded), len(results.uncovered)
    counted = [each for each in results.scenarios if each.id in demanded]
    counts = Counter(map(run.standing, counted))
    assisted = sum(run.standing(each) == "pass" and bool(each.judgement.assists) for each in counted)
    text = f"{counts['pass']}/{total} pass" + (f", {assisted} assisted" if assisted else "")
    text += f", {uncovered} uncovered" if uncovered else ""
    text += f", {len(unshaken)} fail unshaken" if unshaken else ""
    if counts["error"] or not results.complete or len(counted) < total:
        return f"{text}, incomplete", GREY
    if not total:
        return text, GREY
    if counts["fail"] or counts["flaky"]:
        return text, RED
    return text, AMBER if counts["unsupported"] or uncovered or unshaken else GREEN


def _width(text: str) -> int:
    return round(len(text) * _LETTER) + 2 * _PADDING


def _box(text: str, colour: str, left: int, top: int) -> str:
    width = _width(text)
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{_HEIGHT}" fill="{colour}"/>\n'
        f'<text x="{left + _PADDING}" y="{top + 14}" textLength="{width - 2 * _PADDING}" '
        f'lengthAdjust="spacingAndGlyphs" fill="#fff">{escape(text)}</text>\n'
    )
