"""Run by `dummies.py`, whose kinds no source file names."""

from random import Random

import pytest

from conformance.protocol.capabilities import CAPABILITIES
from conformance.reports.diagram.interchange import with_diagram
from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.survey import survey
from conformance.scenarios.tables import compile_table, to_xml
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import AVOIDABLE, Palette
from conformance.verification.generating.shrinking import smaller
from conformance.verification.generating.steps import given_process, table_in
from refengine.bpmn.document import parse_xml
from tests.docs.catalogue_tables import tables

NAMES = {"hop", "mishap", "shrug", "chore", "sieve", "crate"}
CELLS = (
    ("id", "element", "in", "on", "trigger", "next"),
    ("split", "odd sieve", "", "", "", "away, box"),
    ("away", "throw event", "", "", "hop over", ""),
    ("land", "catch event", "", "", "hop over", "work"),
    ("work", "odd chore", "", "", "", ""),
    ("box", "odd crate", "", "", "", ""),
    ("fail", "end event", "box", "", 'mishap "no stock" with code E7', ""),
    ("named", "interrupting boundary", "", "box", "mishap late", ""),
    ("any", "interrupting boundary", "", "box", "mishap", ""),
    ("meh", "interrupting boundary", "", "box", "shrug", ""),
)
XML = compile_table("p", CELLS)


def test_the_table_reads_prints_and_compiles_them():
    assert ModelTable.parse("p", CELLS).cells() == CELLS
    root = parse_xml(XML)
    assert [each.get("name") for each in root.iter("{*}hopEventDefinition")] == ["over", "over"]
    declared = {each.get("id"): (each.get("name"), each.get("mishapCode")) for each in root.iter("{*}mishap")}
    referred = [declared.get(each.get("mishapRef")) for each in root.iter("{*}mishapEventDefinition")]
    assert referred == [("no stock", "E7"), ("late", "late"), None]
    assert root.find(".//{*}crate/{*}endEvent").get("id") == "fail"


def test_each_is_a_capability_that_a_model_needs():
    assert survey(XML).needs == NAMES | {"boundary"}
    assert CAPABILITIES.keys() & AVOIDABLE >= NAMES


def test_they_are_drawn_and_captioned():
    root = parse_xml(with_diagram(XML))
    captions = {each.get("id"): each.get("name") for each in root.iter()}
    assert [captions[name] for name in ("away", "fail", "any", "meh")] == [
        "away\nhop over",
        "fail\nmishap no stock\nwith code E7",
        "any\nmishap",
        "meh\nshrug",
    ]
    shapes = {each.get("bpmnElement"): each for each in root.iter("{*}BPMNShape")}
    assert [shapes[name][0].get("width") for name in ("split", "work")] == ["50", "100"]
    assert shapes["box"].get("isExpanded") == "true"


def test_the_manual_lists_them():
    text = "".join(tables().values())
    for words in "`odd sieve`", "| `hop one` | A hop. |", "| `mishap` | mishap events |":
        assert words in text


def generated(palette):
    return [draw_processes(Chooser(Random(seed).randbytes(256)), palette)[0] for seed in range(150)]


@pytest.mark.parametrize("avoided", [set(), {"hop", "sieve", "crate"}])
def test_the_generator_uses_those_that_are_not_avoided(avoided):
    needs = {name for table in generated(Palette(frozenset(avoided))) for name in survey(to_xml(table)).needs}
    assert needs & NAMES == NAMES - {"mishap", "shrug"} - avoided


def test_the_shrinker_follows_a_jump_and_can_take_it_out():
    def ends(table):
        hops = [row for row in table.rows if any(each.kind.name == "hop" for each in row.triggers)]
        return sorted(row.kind.phrase for row in hops)

    whole = ["catch event", "throw event"]
    table = next(each for each in generated(Palette()) if ends(each) == whole)
    found = [ends(table_in(steps[0])) for steps in smaller((given_process(table),)) if steps]
    assert whole in found and [] in found and ["catch event"] not in found
