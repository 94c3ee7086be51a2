"""The outside world does not send a message that one pool owes another."""

import re

import pytest

from tests.soundness.examining import (
    compiled,
    examined,
    verdict_of,
)

EACH_WAITS = """
    pool  | id    | element      | trigger       | to    | next
    buyer | goods | receive task | message goods |       | pay
    buyer | pay   | send task    | message money | money |
    shop  | money | receive task | message money |       | ship
    shop  | ship  | send task    | message goods | goods |
"""
MAY_NOT_PAY = """
    pool  | id    | element           | trigger       | to    | next
    buyer | order | send task         | message order | taken | think
    buyer | think | user task         |               |       | pick
    buyer | pick  | exclusive gateway |               |       | pay if ok, quit otherwise
    buyer | pay   | send task         | message money | money |
    buyer | quit  | end event         |               |       |
    shop  | taken | start event       | message order |       | money
    shop  | money | receive task      | message money |       |
"""
WAITS_BEFORE_IT_STARTS_THE_OTHER = EACH_WAITS.replace("money | receive task", "money | start event")


def stuck_at(found):
    return {name for each in found.faults if each.kind == "stuck" for name in each.ids}


@pytest.mark.parametrize(
    ("rows", "stuck"),
    [
        (EACH_WAITS, {"goods", "money"}),
        (re.sub(r"message \w+", "", EACH_WAITS), {"goods", "money"}),
        (WAITS_BEFORE_IT_STARTS_THE_OTHER, {"goods"}),
        (MAY_NOT_PAY, {"money"}),
    ],
    ids=["each waits", "without names", "one starts the other", "one may never send"],
)
def test_a_pool_that_waits_for_a_message_flow_in_vain_is_stuck(tmp_path, rows, stuck):
    found = examined(tmp_path, compiled(rows))
    assert (stuck_at(found), found.bounds) == (stuck, {})
    assert {verdict_of(each, tmp_path) for each in found.faults} == {"pass"}


@pytest.mark.parametrize("rows", [EACH_WAITS, WAITS_BEFORE_IT_STARTS_THE_OTHER, MAY_NOT_PAY])
def test_with_no_flow_the_outside_may_be_the_sender_so_it_is_left_open(tmp_path, rows):
    found = examined(tmp_path, re.sub(r"<messageFlow [^>]*>", "", compiled(rows)))
    assert not found.problems
    assert found.bounds and all("is stuck unless the outside sends" in each for each in found.bounds)


def test_a_flow_from_a_pool_as_a_whole_lets_the_outside_send(tmp_path):
    bank = '<participant id="bank"/><messageFlow id="transfer" sourceRef="bank" targetRef="money"/>'
    found = examined(tmp_path, compiled(MAY_NOT_PAY).replace("<messageFlow ", f"{bank}<messageFlow ", 1))
    assert (found.problems, found.bounds) == ([], {})


@pytest.mark.parametrize(("rows", "chosen"), [(EACH_WAITS, "buyer"), (MAY_NOT_PAY, "shop")])
def test_the_outside_plays_a_pool_that_is_not_started(tmp_path, rows, chosen):
    found = examined(tmp_path, compiled(rows), chosen=[chosen])
    assert (found.problems, found.bounds) == ([], {})


def test_a_message_that_came_too_early_or_is_wanted_twice_is_sent_again(tmp_path):
    rows = """
        pool  | id    | element      | trigger       | to         | next
        buyer | pay   | send task    | message money | money      |
        shop  | open  | user task    |               |            | money
        shop  | money | receive task | message money |            | pick
        shop  | pick  | exclusive gateway | | | money if more, close otherwise
        shop  | close | end event    |               |            |
    """
    found = examined(tmp_path, compiled(rows))
    assert (found.problems, found.bounds) == ([], {})
