"""Around scoped data and associations, the reduced search finds what the full one does."""

import pytest

from tests.exploring.comparing import assert_race_survives, compare_generated, starting
from tests.exploring.models import process

LATE_READER = "first: task | next: read\nread: script task | script: seen = a"
RACES = {
    "two scripts write a local variable that a third hands out": """
        box: sub-process
        box.a: data object | in: box
        one: script task | in: box | script: a = 1 | next: join
        two: script task | in: box | script: a = 2 | next: join
        join: parallel gateway | in: box | next: out
        out: script task | in: box | script: seen = a
    """,
    "an output races a reader": f"w: script task | script: r = 1 | outputs: a = r\n{LATE_READER}",
    "a part is set beside a write of the whole": """
        w: script task | script: r = 9 | outputs: items[0] = r
        first: script task | script: other = items | next: again
        again: script task | script: items = other
    """,
    "the output of a condition races a reader": f"""
        c: catch event | trigger: when a == 0 | outputs: a = 1
        {LATE_READER}
    """,
    "the output of a boundary's condition races a gateway": """
        t: user task
        b: non-interrupting boundary | on: t | trigger: when a == 0 | outputs: a = 1
        first: task | next: g
        g: exclusive gateway | next: yes if a == 1, no otherwise
        yes: user task
        no: user task
    """,
    "the output of an error's catcher races a reader": f"""
        box: sub-process
        out: end event | in: box | trigger: error lost | inputs: sent = 1
        b: interrupting boundary | on: box | trigger: error | outputs: a = got
        {LATE_READER}
    """,
    "the output of an escalation's catcher races a reader in the scope": """
        box: sub-process
        up: throw event | in: box | trigger: escalation late | inputs: sent = 1
        first: task | in: box | next: read
        read: script task | in: box | script: seen = a
        b: non-interrupting boundary | on: box | trigger: escalation | outputs: a = got
    """,
}


@pytest.mark.parametrize("rows", RACES.values(), ids=RACES)
def test_each_kind_of_race_survives_reduction(rows):
    assert_race_survives(starting(process(rows), items=[1, 2]))


def test_generated_models_have_the_same_outcomes_and_violations():
    others = ("signal", "message", "timer", "error", "escalation", "compensate", "transaction", "link")
    avoided = (*others, "call-activity", "multi-instance", "standard-loop", "inclusive-gateway")
    compared = [requests[0].fields["xml"] for requests in compare_generated(25, avoided)]
    assert all(any(tag in xml for xml in compared) for tag in ("dataOutputAssociation", 'name="own"'))
