"""What the shipped baselines must say. That the engines match them is for `run --baseline` to show."""

from pathlib import Path

import pytest

from conformance.judging.baseline.file import read_baseline
from conformance.protocol.capabilities import CAPABILITIES, MODEL_CAPABILITIES

FOLDER = Path(__file__).parents[1] / "baselines"


@pytest.fixture(params=sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def baseline(request):
    return read_baseline(request.param)


def test_every_deviation_has_a_cause_of_some_kind_and_every_cause_a_deviation(baseline):
    assert baseline.causes_in_use == baseline.causes.keys()
    assert [name for name, cause in baseline.causes.items() if not (cause.kind and cause.reason)] == []


def test_an_engine_lacks_only_what_is_optional_or_refused_and_says_why(baseline):
    optional = CAPABILITIES.keys() - MODEL_CAPABILITIES.keys() - {"set", "fail"} | {"dependencies"}
    # `doctor` shows that they do.
    refused = {"flowable": {"link"}, "bpmn-engine": {"global-task"}}.get(baseline.engine, set())
    assert baseline.lacks.keys() <= optional | refused
    assert all(baseline.lacks.values())


@pytest.mark.parametrize(
    ("engine", "scenario"),
    [
        ("flowable", "parallel-join-counts-flows"),
        ("operaton", "parallel-join-counts-flows"),
        ("bpmn-engine", "parallel-join-counts-flows"),
        ("flowable", "neighbour-boundary-outlasts-interrupting-handler"),
        ("operaton", "neighbour-boundary-outlasts-interrupting-handler"),
    ],
)
def test_what_an_engine_documents_or_the_standard_leaves_open_is_not_called_a_fault(engine, scenario):
    baseline = read_baseline(FOLDER / f"{engine}.toml")
    assert baseline.causes[baseline.deviations[scenario].cause].kind == "design"
