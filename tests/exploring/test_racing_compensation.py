"""The reduction keeps every race with compensation, and still spares the work around it."""

import pytest

from conformance.verification.exploring.addressing import Addressing
from tests.exploring.comparing import assert_race_survives, compare_generated, explored, starting
from tests.exploring.models import xml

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


@pytest.mark.parametrize("name", RACES)
def test_each_race_survives_reduction(name):
    assert_race_survives(starting(xml(RACES[name])))


def test_generated_models_that_compensate_have_the_same_outcomes():
    """With no conditions and no interruptions, nearly all but compensation is reduced."""
    others = {"conditional", "error", "escalation", "terminate", "link", "inclusive-gateway", "transaction"}
    assert compare_generated(25, {*others, "signal", "message", "timer"}, needed=["compensate"])


def test_branches_that_compensation_does_not_touch_are_tried_in_one_order():
    branches = [f"t{n}" for n in range(20)]
    rows = [
        f"book | task | | | | | {', '.join(branches)}",
        "on | compensation boundary | | book | | | undo\nundo | task | | | | |",
        *(f"{name} | task | | | | | join" for name in branches),
        "join | parallel gateway | | | | | throw\nthrow | end event | | | compensate | |",
    ]
    assert explored(starting(xml("\n".join(rows))), Addressing()).states < 3 * len(branches)
