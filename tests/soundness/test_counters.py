"""A model does not say whether the outside writes a counter that its scripts keep."""

from tests.soundness.examining import compiled, examined, problems_of


def counting(first, step, ways):
    return compiled(f"""
        id    | element           | trigger     | script       | next
        begin | script task       |             | n = {first}  | wait
        wait  | catch event       | after 1 day |              | count
        count | script task       |             | n = n {step} | pick
        pick  | exclusive gateway |             |              | {ways}
        done  | end event         |             |              |
    """)


def test_a_gap_that_only_the_outside_could_hit_is_a_bound(tmp_path):
    found = examined(tmp_path, counting(0, "+ 1", "wait if n < 3, done if n == 3"))
    assert not found.problems
    [bound] = found.bounds
    assert bound.startswith("if the outside writes n, ")


def test_a_loop_that_only_the_outside_could_end_is_a_bound(tmp_path):
    found = examined(tmp_path, counting(5, "- 2", "done if n == 0, wait otherwise"))
    assert not found.problems
    [bound] = found.bounds
    assert bound.startswith("if only the model writes n, ")


def test_a_gap_that_the_model_hits_by_itself_is_a_failure(tmp_path):
    found = examined(tmp_path, counting(0, "+ 2", "wait if n < 3, done if n == 3"))
    assert (problems_of(found), found.bounds) == ({("failed", "pick")}, {})


def test_a_loop_that_ends_either_way_is_sound(tmp_path):
    found = examined(tmp_path, counting(0, "+ 1", "wait if n < 3, done otherwise"))
    assert (found.problems, found.bounds) == ([], {})


def test_a_loop_too_long_to_count_through_is_not_called_sound(tmp_path):
    found = examined(tmp_path, counting(0, "+ 2", "done if n == 1001, wait otherwise"))
    assert not found.problems
    assert any("was come back to" in bound for bound in found.bounds)
