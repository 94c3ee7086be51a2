"""A trace tells the moves that were made, and every field of a request."""

import pytest

from conformance.scenarios.plan import Request
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.narration import Narrator, narrate, tell
from conformance.verification.exploring.search import Search
from refengine import Engine, load
from tests.exploring.models import parallel_branches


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


def test_a_full_search_is_retold_by_the_steps_that_its_engine_allows():
    class LastOnly(Engine):
        def steps(self):
            return super().steps()[-1:]

    engine = LastOnly(manual_scheduler, SearchObserver())
    engine.deploy(load(parallel_branches(3)))
    engine.start("p")
    search = Search([engine], reduce=False)
    (ending,) = search.run().endings
    actors = [line.actor for line in narrate(search, ending.trail)]
    assert actors == ["p", "start", "fork", "t2", "t1", "t0", "join", "end"]
