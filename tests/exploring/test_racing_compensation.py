"""The reduction keeps every race with compensation, and still spares the work around it."""

import pytest
from hypothesis import Phase, assume, given, settings

from conformance.scenarios.plan import Request
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.search import Search
from conformance.verification.generating.palette import Palette
from refengine import Engine
from tests.exploring.models import xml
from tests.exploring.test_reduction import summary
from tests.fuzzing.generated import cases

RACES = {
    "a task completes as a sibling throws": """
        first | task                  | |      |            | | book
        book  | task                  | |      |            | | rest
        rest  | task                  | |      |            | |
        on    | compensation boundary | | book |            | | undo
        undo  | task                  | |      |            | |
        other | task                  | |      |            | | throw
        throw | throw event           | |      | compensate | | last
        last  | task                  | |      |            | |
    """,
    "a sub-process with no handler empties as its sibling throws": """
        box   | sub-process           |       |      |            | |
        inner | sub-process           | box   |      |            | |
        book  | task                  | inner |      |            | | rest
        on    | compensation boundary |       | book |            | | undo
        undo  | task                  | inner |      |            | |
        rest  | sub-process           | inner |      |            | |
        last  | task                  | rest  |      |            | |
        throw | end event             |       |      | compensate | |
    """,
    "a handler writes what a sibling of the throw reads": """
        book  | task                  | |      |            |       | throw
        on    | compensation boundary | | book |            |       | undo
        undo  | script task           | |      |            | a = 1 |
        throw | end event             | |      | compensate |       |
        pick  | exclusive gateway     | |      |            |       | yes if a == 1, no otherwise
        yes   | end event             | |      |            |       |
        no    | end event             | |      |            |       |
    """,
    "a handler reads what follows a throw that does not wait": """
        box   | sub-process        |      | |                            |       | throw
        side  | event sub-process  | box  | |                            |       |
        asked | compensation start | side | |                            |       | pick
        pick  | exclusive gateway  | side | |                            |       | yes if a == 1, no otherwise
        yes   | end event          | side | |                            |       |
        no    | end event          | side | |                            |       |
        throw | throw event        |      | | compensate without waiting |       | write
        write | script task        |      | |                            | a = 1 |
    """,
    "a handler is cut short where its throw is, and not where it is written": """
        book  | task                   |      |      |                 | | warn
        on    | compensation boundary  |      | book |                 | | undo
        undo  | task                   |      |      |                 | |
        warn  | throw event            |      |      | escalation late | | hold
        hold  | user task              |      |      |                 | |
        side  | event sub-process      |      |      |                 | |
        hear  | non-interrupting start | side |      | escalation late | | throw, stop
        throw | end event              | side |      | compensate      | |
        stop  | terminate end event    | side |      |                 | |
    """,
    "two tokens complete the tasks of a loop in either order": """
        fork   | parallel gateway      | |     |            | | one, two
        one    | task                  | |     |            | | join
        two    | task                  | |     |            | | join
        on_one | compensation boundary | | one |            | | undo_1
        on_two | compensation boundary | | two |            | | undo_2
        undo_1 | user task             | |     |            | |
        undo_2 | user task             | |     |            | |
        join   | parallel gateway      | |     |            | | more
        more   | exclusive gateway     | |     |            | | merge if a == 1, throw otherwise
        start  | start event           | |     |            | | merge
        merge  | exclusive gateway     | |     |            | | fork
        throw  | end event             | |     | compensate | |
    """,
    "a task completes as its transaction is cancelled": """
        deal  | transaction           |      |      |        | |
        book  | task                  | deal |      |        | | rest
        rest  | user task             | deal |      |        | |
        on    | compensation boundary |      | book |        | | undo
        undo  | task                  | deal |      |        | |
        abort | end event             | deal |      | cancel | |
        left  | interrupting boundary |      | deal | cancel | |
    """,
}


def requests_for(rows):
    start = Request("start", {"process": "p", "instance": "i", "variables": {"a": 0}})
    return [Request("deploy", {"xml": xml(rows)}), start]


@pytest.mark.parametrize("name", RACES)
def test_each_race_survives_reduction(name):
    full = summary(requests_for(RACES[name]), reduce=False)
    assert len(full[0]) > 1
    assert summary(requests_for(RACES[name]), reduce=True) == full


def test_generated_models_that_compensate_have_the_same_outcomes():
    """With no conditions and no interruptions, nearly all but compensation is reduced."""
    others = {"conditional", "error", "escalation", "terminate", "link", "inclusive-gateway", "transaction"}
    palette = Palette(frozenset({*others, "signal", "message", "timer"}))

    @settings(max_examples=25, phases=[Phase.generate], derandomize=True)
    @given(cases(palette))
    def check(case):
        assume("compensate" in case.plan.needs)
        requests = [stage.request for stage in case.stages]
        assume(full := summary(requests, reduce=False))
        assert summary(requests, reduce=True) == full

    check()


def test_branches_that_compensation_does_not_touch_are_tried_in_one_order():
    branches = [f"t{n}" for n in range(20)]
    rows = [
        f"book | task | | | | | {', '.join(branches)}",
        "on | compensation boundary | | book | | | undo\nundo | task | | | | |",
        *(f"{name} | task | | | | | join" for name in branches),
        "join | parallel gateway | | | | | throw\nthrow | end event | | | compensate | |",
    ]
    found = Search([Engine(manual_scheduler, SearchObserver())], requests_for("\n".join(rows))).run()
    assert found.complete and found.states < 3 * len(branches)
