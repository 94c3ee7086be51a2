"""What a bound or a choice of values kept from the search is said, and never reported as a problem."""

import pytest

from tests.soundness.examining import compiled, examined, problems_of
from tests.soundness.models import BOUNDED, BYPASS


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
