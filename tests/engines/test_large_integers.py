"""An adapter does not round an integer and leave its engine to take the blame."""

import pytest

from tests.engines.driving import line


@pytest.mark.parametrize(("name", "bits"), [("operaton", 63), ("flowable", 63), ("bpmn-engine", 53)])
def test_an_integer_arrives_whole_or_is_unsupported(driver, name, bits):
    engine = driver(name)
    carried = {"most": 2**bits - 1, "least": 1 - 2**bits, "real": 1e30, "text": f'"{2**70}'}
    engine.run(line("user task"), **carried)
    assert engine.seen("variables") == carried
    for value in 2**bits + 1, {"lines": [-(2**bits) - 1]}:
        assert engine.refusal("set", instance="one", variables={"n": value}) == "unsupported"
