"""The manual's tables of what the code lists: kinds, steps, capabilities, properties and features."""

import inspect

from click.testing import CliRunner

from conformance.cli import steps
from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.protocol.dialects import DIALECTS
from conformance.reports.text import markdown_table
from conformance.verification.checking.checklist import PROPERTIES
from conformance.verification.checking.variants import VARIANTS
from conformance.verification.generating import palette
from refengine import Engine
from refengine.bpmn.catalogue import BOUNDARIES, DEFINITIONS, ELEMENTS, HANDLER_STARTS, LOOPS
from refengine.bpmn.language.parser import parse_expression, parse_script

CALLS = ("deploy", "start", "complete", "fail", "set", "signal", "message", "correlate", "advance")


def named(head, meanings):
    return markdown_table(head, [(f"`{name}`", text) for name, text in meanings.items()])


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def group(kind):
    if set(kind.positions) & set(BOUNDARIES):
        return "Boundaries"
    return (
        "Starts of an event sub-process" if set(kind.positions) & set(HANDLER_STARTS) else kind.family.value
    )


def kinds():
    groups = {}
    for kind in (each for each in ELEMENTS if each.phrase):
        groups.setdefault(group(kind), []).append(kind.phrase)
    return markdown_table(
        ["Group", "Kinds of element"], [(name, listed(each)) for name, each in groups.items()]
    )


def examples(title, of_kinds):
    return named(
        [title, "Means"], {text: means for kind in of_kinds for text, means in kind.examples.items()}
    )


def dialects():
    condition, script = "order.total > 100 and not held", "total = total + 1"
    rows = [
        (name, dialect.condition(parse_expression(condition)), dialect.script(parse_script(script)))
        for name, dialect in DIALECTS.items()
        if name != "portable"
    ]
    rows.insert(0, ("portable", condition, script))
    return markdown_table(["Dialect", "A condition", "A script"], [[f"`{x}`" for x in row] for row in rows])


def properties(kind):
    rows = [(f"`{each.name}`", each.clause, each.statement) for each in PROPERTIES if each.kind == kind]
    return markdown_table(["Property", "Clause", "Statement"], rows)


def features():
    explained = {*palette.CONSTRUCTS, *palette.SRD_ONLY}
    groups = {
        "A [capability](protocol.md#capabilities)": CAPABILITIES.keys() - explained,
        "A position": set(map(str, palette.POSITIONS)),
        "A trigger in a position": {name for name in palette.AVOIDABLE if ":" in name},
        "What only a [ruling](clauses.md#our-rulings) decides": palette.RULINGS,
    }
    rows = [(title, listed(x for x in palette.AVOIDABLE if x in names)) for title, names in groups.items()]
    return "\n".join(
        [
            markdown_table(["Feature", "Names"], rows),
            named(["A construct", "Is"], palette.CONSTRUCTS),
            named(["Also left out by `--profile bpmn`", "Is"], palette.SRD_ONLY),
        ]
    )


def calls():
    def signature(name):
        _, *parameters = inspect.signature(getattr(Engine, name)).parameters.values()
        return ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)

    return "".join(f"- `{name}({signature(name)})`\n" for name in CALLS)


def tables():
    """By page and marker."""
    variants = {name: engine.__doc__ for name, engine in VARIANTS.items()}
    return {
        ("scenarios.md", "steps"): CliRunner().invoke(steps.command, ["--markdown"]).output,
        ("scenarios.md", "kinds"): kinds(),
        ("scenarios.md", "triggers"): examples("Trigger", DEFINITIONS),
        ("scenarios.md", "loops"): examples("Loop", LOOPS),
        ("supported.md", "kinds"): kinds(),
        ("protocol.md", "capabilities"): named(["Capability", "Covers"], CAPABILITIES),
        ("protocol.md", "uncatalogued"): named(["Capability", "Covers"], UNCATALOGUED),
        ("protocol.md", "dialects"): dialects(),
        ("fuzzing.md", "features"): features(),
        ("reference-engine.md", "calls"): calls(),
        ("evidence.md", "variants"): named(["Variant", "Fault"], variants),
        **{("evidence.md", kind): properties(kind) for kind in ("invariant", "claim", "coverage")},
    }
