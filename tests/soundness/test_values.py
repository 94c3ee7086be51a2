"""The values that the outside world writes are those that the model tells apart, in each of its languages."""

import re
from xml.sax.saxutils import escape

import pytest

from conformance.verification.outside.values import Values
from refengine import load
from tests.soundness.examining import compiled, examined, problems_of

PICK = compiled(
    "id | element | next\npick | exclusive gateway | a if CONDITION, b otherwise\na | task |\nb | task |"
)


def model(condition):
    return re.sub(r"CONDITION(?=</)", lambda _: escape(condition), PICK)


@pytest.mark.parametrize(
    ("condition", "values"),
    [
        ("n > 100", [100, 101]),
        ("n > 1 and n < 2", [1, 2, 1.5]),
        ("2 * n - 1 == 4", [2.5, 3]),
        ('n == "yes"', ["yes", "other"]),
        ("not n", [False, True]),
        ("n.items[1] >= 3", [{"items": [None, 3]}, {"items": [None, 2]}]),
    ],
)
def test_there_is_one_value_of_each_class(condition, values):
    found = Values(load(model(condition)).processes)
    assert (found.of, found.sampled) == ({"n": values}, set())


@pytest.mark.parametrize(
    "condition",
    [
        "n != null and n > 5",
        "order != null and order.total > 5",
        's > "m" and s < "n"',
        "a == b and not b",
        "${approved}",
        "${execution.getVariable('n') != null && !n}",
        "${empty note}",
        "${total / 4 > 2}",
        "${state == 'open' || state == 'new'}",
        '= order.kind = "gift" and n >= 0.5',
    ],
)
def test_both_ways_are_taken_and_nothing_fails(tmp_path, condition):
    found = examined(tmp_path, model(condition))
    assert (found.problems, found.bounds) == ([], {})


@pytest.mark.parametrize(
    "user", ["catch event | message m keyed by n |", "task | | n times in sequence"], ids=["key", "count"]
)
def test_what_is_given_may_still_be_written_for_an_event_that_waits(tmp_path, user):
    rows = f"""
        id   | element     | trigger    | loop | next
        wait | catch event | when n > 0 |      | use
        use  | {user} |
    """
    assert examined(tmp_path, compiled(rows), given={"n": 0}).problems == []


def test_a_key_that_is_given_may_still_be_written_for_a_flow(tmp_path):
    rows = """
        id   | element           | trigger              | next
        mail | catch event       | message m keyed by n | pick
        pick | exclusive gateway |                      | a if n > 0, b otherwise
        a    | task              |                      |
        b    | task              |                      |
    """
    found = examined(tmp_path, compiled(rows), given={"n": 0})
    assert (found.problems, found.bounds) == ([], {})


def test_a_failure_is_not_put_down_to_a_timer_whose_id_is_part_of_a_word_in_it(tmp_path):
    rows = """
        id   | element           | trigger                  | next
        pick | exclusive gateway |                          | t if delay == "PT1H"
        t    | catch event       | after the value of delay |
    """
    assert ["pick"] in [each.ids for each in examined(tmp_path, compiled(rows)).faults]


@pytest.mark.parametrize(
    ("condition", "given"),
    [
        ("total > limit", {"limit": 100}),
        ("tier == wanted", {"wanted": "gold"}),
        ("n > o.most", {"o": {"most": 9}}),
    ],
)
def test_values_are_tried_around_one_that_is_given(tmp_path, condition, given):
    found = examined(tmp_path, model(condition), given=given)
    assert (found.problems, found.bounds) == ([], {})


def waits_in_each_iteration(loop, condition, script="seen = 0"):
    return compiled(f"""
        id        | element     | in   | loop   | trigger          | script   | next
        each      | sub-process |      | {loop} |                  |          |
        each.seen | data object | each |        |                  |          |
        note      | script task | each |        |                  | {script} | wait
        wait      | catch event | each |        | when {condition} |          |
    """)


def test_a_wait_for_each_item_that_is_given_can_end(tmp_path):
    xml = waits_in_each_iteration("for each item in items in sequence", "delivered == item")
    # Writing the process's own `item`, which the loop's hides, would take far more states than this.
    found = examined(tmp_path, xml, given={"items": ["tea", "milk", "rice"]}, max_states=20_000)
    assert (found.problems, found.bounds) == ([], {})


def test_a_hidden_variable_is_still_written_for_what_reads_it_outside(tmp_path):
    rows = """
        id    | element               | in  | on  | trigger    | script | next
        box   | sub-process           |     |     |            |        |
        box.n | data object           | box |     |            |        |
        zero  | script task           | box |     |            | n = 0  | wait
        wait  | catch event           | box |     | when n > 0 |        |
        leave | interrupting boundary |     | box | when n > 0 |        | pick
        pick  | exclusive gateway     |     |     |            |        | a if n > 5, b otherwise
        a     | task                  |     |     |            |        |
        b     | task                  |     |     |            |        |
    """
    found = examined(tmp_path, compiled(rows))
    assert (found.problems, found.bounds) == ([], {})


@pytest.mark.parametrize(("condition", "script"), [("n > loopCounter", "seen = 0"), ("n > seen", "seen = n")])
def test_a_wait_for_more_than_an_inner_value_is_not_stuck(tmp_path, condition, script):
    found = examined(tmp_path, waits_in_each_iteration("4 times in sequence", condition, script))
    assert not found.problems
    assert any(each.startswith("n was given only") for each in found.bounds)


def test_values_are_tried_around_the_count_of_a_loop(tmp_path):
    rows = """
        id   | element           | in   | loop                | next
        each | sub-process       |      | 5 times in sequence |
        pick | exclusive gateway | each |                     | a if quorum <= numberOfInstances
        a    | task              | each |                     |
    """
    assert problems_of(examined(tmp_path, compiled(rows))) == {("failed", "pick")}


def test_the_results_of_two_iterations_may_differ(tmp_path):
    rows = """
        id   | element           | loop                                       | next
        vote | user task         | 2 times in sequence, collecting v in votes | pick
        pick | exclusive gateway |                                            | a if votes[0] == votes[1]
        a    | task              |                                            |
    """
    assert problems_of(examined(tmp_path, compiled(rows))) == {("failed", "pick")}
