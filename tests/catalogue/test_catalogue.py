"""What must hold of every entry, and of the BPMN that has none."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from conformance.scenarios.survey import survey
from conformance.scenarios.tables import compile_table
from conformance.scenarios.triggers import parse_trigger
from conformance.verification.generating.steps import table_in
from refengine import load
from refengine.bpmn import kinds
from refengine.bpmn.catalogue import DEFINITIONS, ELEMENTS
from refengine.bpmn.kinds import LeftOut, Position
from tests.fuzzing.generated import first_cases
from tests.refengine.models import model, node, refusal
from tests.scenarios.running import judgement, scenario_of

ROOT = Path(__file__).parents[2]
EXAMPLES = [(kind, text) for kind in DEFINITIONS for text in kind.examples]


def test_phrases_are_distinct():
    for entries in ELEMENTS, DEFINITIONS:
        phrases = [kind.phrase for kind in entries if kind.phrase]
        assert len(set(phrases)) == len(phrases)


@pytest.mark.parametrize(("kind", "text"), EXAMPLES, ids=[text for _, text in EXAMPLES])
def test_each_example_is_read_as_its_kind(kind, text):
    assert (parse_trigger(text).kind, str(parse_trigger(text))) == (kind, text)
    if kind.generated is kinds.Use.AWAITED and Position.CATCH in kind.positions:
        xml = compile_table("p", [("id", "element", "trigger"), ("x", "catch event", text)])
        if "reject" in kind.examples[text]:
            assert refusal(xml).kind == "rejected"
        else:
            load(xml)


@cache
def generated_kinds():
    """In cases that the reference runs."""
    cases = (case for case in first_cases(1, 200) if any(stage.legal for stage in case.stages))
    rows = [row for case in cases for step in case.steps if step.table for row in table_in(step).rows]
    definitions = {trigger.kind for row in rows for trigger in row.triggers}
    return {row.kind for row in rows} | {row.kind.definition for row in rows} | definitions


@pytest.mark.parametrize("kind", [*ELEMENTS, *DEFINITIONS], ids=lambda kind: kind.phrase or kind.tag)
def test_the_generator_uses_a_kind_unless_it_is_left_out(kind):
    assert (kind in generated_kinds()) != isinstance(kind.generated, LeftOut)


# The names stand when a tag gets an entry, since adapters declare them.
NEEDS = {
    "call-activity": node("callActivity"),
    "transaction": node("transaction"),
    "ad-hoc-sub-process": node("adHocSubProcess"),
    "inclusive-gateway": node("inclusiveGateway"),
    "complex-gateway": node("complexGateway"),
    "link": node("intermediateThrowEvent", "<linkEventDefinition/>"),
    "error": node("endEvent", "<errorEventDefinition/>"),
    "escalation": node("endEvent", "<escalationEventDefinition/>"),
    "compensate": node("endEvent", "<compensateEventDefinition/>"),
    "cancel": node("endEvent", "<cancelEventDefinition/>"),
    "standard-loop": node("task", "<standardLoopCharacteristics/>"),
    "multi-instance": node("userTask", "<multiInstanceLoopCharacteristics/>"),
}


@pytest.mark.parametrize("name", NEEDS)
def test_other_bpmn_needs_a_capability_named_after_it(name):
    assert survey(model(NEEDS[name])).needs == {name}
    assert (name in CAPABILITIES) != (name in UNCATALOGUED)


def test_a_definition_at_the_root_is_needed_where_it_is_referred_to():
    xml = model(node("endEvent", "<eventDefinitionRef>e</eventDefinitionRef>"))
    assert survey(xml.replace("<process", '<errorEventDefinition id="e"/><process', 1)).needs == {"error"}


@pytest.mark.parametrize("name", UNCATALOGUED)
def test_the_reference_gives_its_own_reason(name):
    result = judgement(
        scenario_of(f'Given the model:\n"""\n{model(NEEDS[name])}\n"""\nThen the model is accepted')
    )
    assert result.verdict == "unsupported"
    assert result.message.startswith("line ")


def test_a_new_entry_is_known_everywhere():
    """In a process of its own, since the entries must be there before anything reads them."""
    command = [sys.executable, "-m", "tests.catalogue.dummies"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
