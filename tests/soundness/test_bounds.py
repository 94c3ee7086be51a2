"""What a bound or a choice of values kept from the search is said, and never reported as a problem."""

import pytest

from tests.soundness.examining import compiled, examined, problems_of
from tests.soundness.models import BYPASS

BOUNDED = {
    "tokens pile up": (
        """id  | element                   | on     | trigger      | script    | next
        review | user task                 |        |              |           |
        nag    | non-interrupting boundary | review | every 1 hour |           | chase
        chase  | user task                 |        |              |           |""",
        "tokens at chase pile up, and were followed up to 3",
        [],
    ),
    "only a later lap comes there": (
        """id | element           | in  | loop         | next
        box   | sub-process       |     | while again  |
        ask   | user task         | box |              | pick
        pick  | exclusive gateway | box |              | far if loopCounter == 500, near otherwise
        far   | task              | box |              |
        near  | task              | box |              |""",
        "the wait at ask was come back to 200 times, and no more",
        ["far"],
    ),
    "no value is solved for": (
        """id | element     | trigger                               | next
        wait  | catch event | when a * b == 391 and a > 1 and b > 1 | far
        far   | task        |                                       |""",
        "a was given only",
        ["far"],
    ),
    "a longer collection would come there": (
        """id | element           | in   | loop                               | next
        each  | sub-process       |      | for each item in items in sequence |
        pick  | exclusive gateway | each | | far if loopCounter > 2, near otherwise
        far   | task              | each |                                    |
        near  | task              | each |                                    |""",
        "items was given only",
        ["far"],
    ),
    "a signal can give no variables": (
        """id | element           | trigger   | next
        start | start event       | signal go | pick
        pick  | exclusive gateway |           | far if n > 0, far otherwise
        far   | task              |           |""",
        "no step can give variables to an instance of p as it starts",
        ["far"],
    ),
    "a value fits one condition only": (
        """id | element           | next
        one   | exclusive gateway | ask if x == "none", ask otherwise
        ask   | user task         | two
        two   | exclusive gateway | end if x > 5, end otherwise
        end   | end event         |""",
        "x was given a value that does not fit everywhere",
        [],
    ),
    "two events wait for one message": (
        """id | element               | on   | trigger
        wait  | receive task          |      | message go
        other | interrupting boundary | wait | message go""",
        "several events wait for the message go",
        ["other"],
    ),
    "months race days": (
        """id | element               | on  | trigger       | next
        ask   | user task             |     |               |
        days  | interrupting boundary | ask | after 30 days |
        month | interrupting boundary | ask | after 1 month |""",
        "month races another timer",
        ["month"],
    ),
}


@pytest.mark.parametrize(("rows", "bound", "undecided"), BOUNDED.values(), ids=BOUNDED)
def test_a_bound_is_stated_and_makes_no_problem(tmp_path, rows, bound, undecided):
    found = examined(tmp_path, compiled(rows))
    assert any(each.startswith(bound) for each in found.bounds), found.bounds
    assert (found.problems, found.undecided) == ([], undecided)


def test_no_state_bound_makes_a_sound_model_stuck_or_anything_unreached(tmp_path):
    sound = compiled(
        BYPASS.replace("after 2 hours |", "after 2 hours | stop\nstop | terminate end event | | |")
    )
    whole = examined(tmp_path, sound)
    assert (whole.problems, whole.bounds) == ([], {})
    for most in range(1, whole.states - 20, 3):
        found = examined(tmp_path, sound, max_states=most)
        assert not found.problems
        assert any(f"the bound of {most} states" in each for each in found.bounds)


def test_a_bound_leaves_what_no_token_could_come_to_unreached(tmp_path):
    rows = """
        id    | element                   | on     | trigger      | next
        pick  | exclusive gateway         |        |              | never if n > n, review otherwise
        never | task                      |        |              |
        review | user task                |        |              |
        nag   | non-interrupting boundary | review | every 1 hour | chase
        chase | user task                 |        |              |
    """
    found = examined(tmp_path, compiled(rows))
    assert found.bounds
    assert problems_of(found) == {("unreached", "never")}


def test_a_collection_that_is_given_is_no_bound(tmp_path):
    model = compiled(BOUNDED["a longer collection would come there"][0])
    found = examined(tmp_path, model, given={"items": [1, 2, 3]})
    assert (found.problems, found.bounds) == ([], {})


def test_what_follows_outside_work_that_races_a_terminate_is_not_called_unreached(tmp_path):
    found = examined(
        tmp_path,
        compiled(
            """
            id     | element             | next
            start  | start event         | fork
            fork   | parallel gateway    | charge, stop
            charge | service task        | ship
            ship   | user task           |
            stop   | terminate end event |
            """
        ),
    )
    assert (found.problems, found.undecided, len(found.bounds)) == ([], ["ship"], 1)
