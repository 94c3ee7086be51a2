"""The reduced search loses no outcome where errors and escalations race with other work."""

import pytest

from tests.exploring.comparing import assert_race_survives, starting
from tests.exploring.models import xml

RACES = {
    "an uncaught error cuts a sibling short": """
        fork | parallel gateway | | |            | | boom, one
        boom | end event        | | | error late | |
        one  | task             | | |            | | two
        two  | task             | | |            | |
    """,
    "a caught error cuts a cousin short": """
        box   | sub-process           |       |     |            | |
        inner | sub-process           | box   |     |            | |
        boom  | end event             | inner |     | error late | |
        other | sub-process           | box   |     |            | |
        one   | task                  | other |     |            | | two
        two   | task                  | other |     |            | |
        catch | interrupting boundary |       | box | error      | |
    """,
    "two errors want one scope": """
        box   | sub-process           |     |     |            | |
        one   | end event             | box |     | error late | |
        two   | end event             | box |     | error lost | |
        late  | interrupting boundary |     | box | error late | |
        lost  | interrupting boundary |     | box | error lost | |
    """,
    "an error is thrown only if a write comes first": """
        pick  | exclusive gateway | | |            |       | boom if a == 1, fine otherwise
        boom  | end event         | | | error late |       |
        fine  | end event         | | |            |       |
        first | task              | | |            |       | write
        write | script task       | | |            | a = 1 |
    """,
    "a handler writes what the thrower goes on to read": """
        warn  | throw event            |      | | escalation late |       | pick
        pick  | exclusive gateway      |      | |                 |       | yes if a == 1, no otherwise
        yes   | end event              |      | |                 |       |
        no    | end event              |      | |                 |       |
        side  | event sub-process      |      | |                 |       |
        hear  | non-interrupting start | side | | escalation late |       | write
        write | script task            | side | |                 | a = 1 |
    """,
    "a boundary's path writes what a cousin of the thrower reads": """
        box   | sub-process               |     |     |                 |       |
        warn  | end event                 | box |     | escalation late |       |
        hear  | non-interrupting boundary |     | box | escalation late |       | write
        write | script task               |     |     |                 | a = 1 |
        pick  | exclusive gateway         |     |     |                 |       | yes if a == 1, no otherwise
        yes   | end event                 |     |     |                 |       |
        no    | end event                 |     |     |                 |       |
    """,
    "a handler escalates as its scope's own flow ends": """
        warn  | throw event            |      | | escalation late | | last
        last  | task                   |      | |                 | |
        side  | event sub-process      |      | |                 | |
        hear  | non-interrupting start | side | | escalation late | | alarm
        alarm | end event              | side | | escalation lost | |
        next  | event sub-process      |      | |                 | |
        again | non-interrupting start | next | | escalation lost | |
    """,
}


@pytest.mark.parametrize("name", RACES)
def test_each_race_survives_reduction(name):
    assert_race_survives(starting(xml(RACES[name])))
