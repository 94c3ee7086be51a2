"""The manual's tables that come from the catalogue of kinds."""

from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.reports.text import markdown_table
from refengine.bpmn.catalogue import BOUNDARIES, DEFINITIONS, ELEMENTS, HANDLER_STARTS, LOOPS


def group(kind):
    if set(kind.positions) & set(BOUNDARIES):
        return "Boundaries"
    return (
        "Starts of an event sub-process" if set(kind.positions) & set(HANDLER_STARTS) else kind.family.value
    )


def capabilities(covers):
    return markdown_table(["Capability", "Covers"], [(f"`{name}`", text) for name, text in covers.items()])


def tables():
    """By page and marker."""
    groups = {}
    for kind in (each for each in ELEMENTS if each.phrase):
        groups.setdefault(group(kind), []).append(f"`{kind.phrase}`")
    kinds = [(name, ", ".join(phrases)) for name, phrases in groups.items()]
    triggers = [(f"`{text}`", meaning) for kind in DEFINITIONS for text, meaning in kind.examples.items()]
    loops = [(f"`{text}`", meaning) for kind in LOOPS for text, meaning in kind.examples.items()]
    return {
        ("scenarios.md", "loops"): markdown_table(["Loop", "Means"], loops),
        ("scenarios.md", "kinds"): markdown_table(["Group", "Kinds of element"], kinds),
        ("scenarios.md", "triggers"): markdown_table(["Trigger", "Means"], triggers),
        ("protocol.md", "capabilities"): capabilities(CAPABILITIES),
        ("protocol.md", "uncatalogued"): capabilities(UNCATALOGUED),
    }
