"""A row per property, then each counterexample."""

import click

from conformance.verification.checking.checklist import PROPERTIES
from conformance.verification.checking.exhaustive import BY_DEFAULT
from conformance.verification.checking.properties import Property
from conformance.verification.checking.tally import Example, Tally
from conformance.verification.exploring.narration import numbered, sequence_diagram

# By kind: the result if the search found nothing, and if it found something.
_RESULTS = {
    "invariant": ("holds", "BROKEN"),
    "claim": ("not refuted", "refuted"),
    "coverage": ("VACUOUS", "seen"),
}
_COLOURS = {"holds": "green", "seen": "green", "BROKEN": "red", "VACUOUS": "red"}


def summarise(tally: Tally, diagrams: bool) -> tuple[str, bool]:
    """The text, and whether the check has failed. A refuted claim is a finding, not a failure."""
    results = {each.name: _RESULTS[each.kind][each.name in tally.examples] for each in PROPERTIES}
    if tally.cut_short:
        unproved = {"holds": "so far holds", "VACUOUS": "not yet seen"}
        results = {name: unproved.get(result, result) for name, result in results.items()}
    names, clauses = (
        max(len(getattr(each, column)) for each in PROPERTIES) + 1 for column in ("name", "clause")
    )
    lines = [f"{'Property':{names}} {'Kind':10} {'Clause':{clauses}} {'Result':12} Explored"]
    for each in PROPERTIES:
        result = click.style(f"{results[each.name]:12}", fg=_COLOURS.get(results[each.name], "yellow"))
        extent = f"{tally.explored[each.name]:,} {'run pairs' if each.name == BY_DEFAULT else 'states'}"
        lines.append(f"{each.name:{names}} {each.kind:10} {each.clause:{clauses}} {result} {extent}")
    for each in PROPERTIES:
        if each.kind != "coverage" and each.name in tally.examples:
            lines += ["", *_counterexample(each, results[each.name], tally.examples[each.name], diagrams)]
    if tally.cut_short:
        lines += [
            "",
            f"Incomplete: {len(tally.cut_short)} searches were cut short, such as {tally.cut_short[0]}.",
        ]
    counts = [
        f"{list(results.values()).count(result)} {result.lower()}"
        for result in dict.fromkeys(results.values())
    ]
    return "\n".join([*lines, "", ", ".join(counts)]), not {"BROKEN", "VACUOUS"}.isdisjoint(results.values())


def _counterexample(broken: Property, result: str, example: Example, diagram: bool) -> list[str]:
    body = [
        f"Stated: {broken.statement}",
        f"Found: {example.detail}.",
        "",
        *(line for step in example.system.steps for line in step.gherkin()),
        "",
        *numbered(list(example.trace)),
        *(["", *sequence_diagram(list(example.trace)).split("\n")] if diagram else []),
    ]
    return [f"{broken.name} ({broken.clause}) is {result.lower()}", *(f"  {line}".rstrip() for line in body)]
