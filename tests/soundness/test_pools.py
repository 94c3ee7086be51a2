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
PAYS_ONCE = """
    pool  | id    | element           | trigger       | to    | next
    buyer | pay   | send task         | message money | money |
    shop  | open  | user task         |               |       | money
    shop  | money | receive task      | message money |       | pick
    shop  | pick  | exclusive gateway |               |       | money if more, close otherwise
    shop  | close | end event         |               |       |
"""
PAYS_TWICE = """
    pool  | id    | element      | trigger       | to    | loop                | next
    buyer | pay   | send task    | message money | money | 2 times in sequence |
    shop  | open  | user task    |               |       |                     | money
    shop  | money | receive task | message money |       | 2 times in sequence |
"""
PAYS_TWICE_FOR_THREE = "3 times".join(PAYS_TWICE.rsplit("2 times", 1))
REMINDS_FOR_EVER = """
    pool  | id    | element             | trigger       | to    | next
    buyer | order | send task           | message order | taken | pay
    buyer | pay   | send task           | message money | money |
    shop  | taken | start event         | message order |       | open
    shop  | open  | user task           |               |       | wait
    shop  | wait  | event-based gateway |               |       | money, late
    shop  | money | catch event         | message money |       |
    shop  | late  | catch event         | after 1 hour  |       | open
"""
GIVES_UP = """
    pool   | id     | element             | trigger        | to    | next
    client | ask    | send task           | message query  | query | wait
    client | wait   | event-based gateway |                |       | reply, late
    client | reply  | catch event         | message answer |       |
    client | late   | catch event         | after 1 hour   |       |
    server | query  | start event         | message query  |       | think
    server | think  | user task           |                |       | answer
    server | answer | send task           | message answer | reply |
"""
SENDING_MAY_FAIL = """
    pool   | id     | element               | trigger        | to    | on     | next
    client | ask    | send task             | message query  | query |        | reply
    client | reply  | receive task          | message answer |       |        |
    server | query  | start event           | message query  |       |        | think
    server | think  | user task             |                |       |        | answer
    server | answer | send task             | message answer | reply |        |
    server | down   | interrupting boundary | error offline  |       | answer |
"""
ANSWERS_ONE_ROUND = """
    pool   | id     | element           | trigger        | to    | next
    client | begin  | start event       |                |       | ask
    client | ask    | send task         | message query  | query | reply
    client | reply  | receive task      | message answer |       | pick
    client | pick   | exclusive gateway |                |       | ask if more, done otherwise
    client | done   | end event         |                |       |
    server | ready  | start event       |                |       | query
    server | query  | receive task      | message query  |       | think
    server | think  | user task         |                |       | answer
    server | answer | send task         | message answer | reply |
"""
ANSWERS_EVERY_ROUND = """
    pool   | id     | element             | trigger        | to    | next
    client | begin  | start event         |                |       | greet
    client | greet  | send task           | message hello  | hello | write
    client | write  | user task           |                |       | ask
    client | ask    | send task           | message query  | query | reply
    client | reply  | receive task        | message answer |       | read
    client | read   | user task           |                |       | pick
    client | pick   | exclusive gateway   |                |       | ask if more, bye otherwise
    client | bye    | end event           | message bye    | quit  |
    server | hello  | start event         | message hello  |       | serve
    server | serve  | event-based gateway |                |       | query, quit
    server | query  | catch event         | message query  |       | think
    server | think  | user task           |                |       | answer
    server | answer | send task           | message answer | reply | serve
    server | quit   | catch event         | message bye    |       |
"""
ASKS_AGAIN_AT_ONCE = ANSWERS_EVERY_ROUND.replace("read   | user task", "read | task")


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


@pytest.mark.parametrize(
    ("with_flows", "doubt"),
    [(True, "waits after its message came too early"), (False, "is stuck unless the outside sends")],
)
@pytest.mark.parametrize(
    "rows",
    [PAYS_TWICE, REMINDS_FOR_EVER, ASKS_AGAIN_AT_ONCE],
    ids=["during a task", "in a loop", "in a race"],
)
def test_a_model_that_needs_an_early_message_kept_is_left_open(tmp_path, rows, with_flows, doubt):
    xml = compiled(rows)
    found = examined(tmp_path, xml if with_flows else re.sub(r"<messageFlow [^>]*>", "", xml))
    assert not found.problems
    assert any(doubt in each for each in found.bounds)


@pytest.mark.parametrize("with_names", [True, False])
def test_what_follows_an_early_message_is_not_called_unreached(tmp_path, with_names):
    xml = compiled(REMINDS_FOR_EVER)
    found = examined(tmp_path, xml if with_names else re.sub(r' messageRef="[^"]*"', "", xml))
    assert not found.problems and "money" in found.undecided


def test_a_reply_that_comes_too_late_leaves_nothing_open(tmp_path):
    found = examined(tmp_path, compiled(GIVES_UP))
    assert (found.problems, found.bounds) == ([], {})


def test_a_boundary_on_a_sender_is_left_open(tmp_path):
    found = examined(tmp_path, compiled(SENDING_MAY_FAIL))
    assert (found.problems, found.undecided) == ([], ["down"])
    assert list(found.bounds) == ["answer sends at once, and was not tried as work that takes time or fails"]


def test_a_flow_from_the_edge_of_a_drawn_pool_hides_no_deadlock(tmp_path):
    xml = compiled(EACH_WAITS)
    for process, sender in ("buyer", "pay"), ("shop", "ship"):
        pool = re.search(rf'<participant id="([^"]+)"[^>]*processRef="{process}"', xml)[1]
        xml = re.sub(rf'(<messageFlow [^>]*sourceRef="){sender}"', rf'\g<1>{pool}"', xml)
    found = examined(tmp_path, xml)
    assert not found.problems
    assert [each.split()[0] for each in sorted(found.bounds) if "outside sends" in each] == ["goods", "money"]


def test_pools_that_answer_each_other_in_every_round_are_sound(tmp_path):
    found = examined(tmp_path, compiled(ANSWERS_EVERY_ROUND))
    assert (found.problems, found.bounds) == ([], {})


@pytest.mark.parametrize("with_flows", [True, False])
@pytest.mark.parametrize(
    ("rows", "waiting"),
    [(PAYS_ONCE, "money"), (ANSWERS_ONE_ROUND, "reply"), (PAYS_TWICE_FOR_THREE, "money")],
    ids=["wanted twice", "second round", "third of two"],
)
def test_a_wait_for_more_messages_than_were_sent_is_not_called_sound(tmp_path, rows, waiting, with_flows):
    xml = compiled(rows)
    found = examined(tmp_path, xml if with_flows else re.sub(r"<messageFlow [^>]*>", "", xml))
    assert not found.problems
    assert any(each.startswith(f"{waiting} is stuck unless") for each in found.bounds)
