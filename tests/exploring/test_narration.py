"""A trace can tell every field of a request."""

import pytest

from conformance.scenarios.plan import Request
from conformance.verification.exploring.moves import manual_scheduler
from conformance.verification.exploring.narration import Narrator, tell
from refengine import Engine


@pytest.mark.parametrize(
    ("op", "fields", "told"),
    [
        (
            "complete",
            {"instance": "one", "element": "pick", "iteration": 2},
            "complete one pick (iteration 2)",
        ),
        ("set", {"instance": None, "process": "ship", "nth": 1}, "set ship (nth 1)"),
        ("correlate", {"name": "paid", "key": {"order": 7}}, "correlate paid for order = 7"),
    ],
)
def test_a_request_is_told_with_its_address(op, fields, told):
    request = Request(op, fields | {"variables": {"n": 1}})
    (line,) = tell(Engine(manual_scheduler, Narrator()), [request])
    assert line.action == f"{told} with n = 1"
