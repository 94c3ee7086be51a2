"""The values that the outside world writes are those that the model tells apart, in each of its languages."""

import re
from xml.sax.saxutils import escape

import pytest

from conformance.verification.outside.values import Values
from refengine import load
from tests.soundness.examining import compiled, examined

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
