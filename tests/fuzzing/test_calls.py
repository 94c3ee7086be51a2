"""Cases with calls: they find wrong engines, and blame no legal one."""

import pytest

from conformance.adapters.shuffled import ShuffledAdapter
from conformance.mutants import mutant_named
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.model_table import ModelTable
from conformance.verification.fuzzing.campaign import try_case
from conformance.verification.fuzzing.cases import case_of
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.steps import given_process, start
from tests.fuzzing.generated import calling_cases


def findings(new_adapter):
    cases = calling_cases(60, Palette.of(frozenset(CAPABILITIES), "srd", ()))
    client = Client(lambda: InProcess(new_adapter()))
    return filter(None, (try_case(case, client, None).found for case in cases))


@pytest.mark.parametrize(
    "name", ["call-does-not-wait", "call-passes-no-inputs", "throw-stays-in-callee", "callee-outlives-call"]
)
def test_a_wrong_engine_is_found(name):
    assert any(findings(mutant_named(name).new_adapter))


def test_another_schedule_is_no_finding():
    assert list(findings(ShuffledAdapter)) == []


@pytest.mark.parametrize("name", ["callee-inherits-variables", "terminated-callee-ends-token"])
def test_a_dissenter_shows_no_deviation(name):
    assert list(findings(mutant_named(name).new_adapter)) == []


def case_with(*rows):
    main = ModelTable.parse("main", [("id", "element", "calls", "loop", "next"), *rows])
    callee = ModelTable.parse("callee", [("id", "element"), ("work", "user task")])
    return case_of((given_process(main), given_process(callee), start("one", "main", {})), Palette())


def test_no_case_names_instances_that_could_be_numbered_either_way():
    left, right = ((name, "call activity", "callee", "", "") for name in ("left", "right"))
    assert case_with(("fork", "parallel gateway", "", "", "left, right"), left, right) is None
    assert case_with(("both", "call activity", "callee", "2 times in parallel", ""))
