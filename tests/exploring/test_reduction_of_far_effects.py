"""What a step does beyond its own node survives reduction: payloads, computed times and far terminates."""

import pytest

from tests.exploring.comparing import assert_race_survives, explored, starting
from tests.exploring.models import fork, process

SENDER = "t: task | next: send\nsend: end event | trigger: message m | inputs: a = 1"
PICK = """pick: exclusive gateway | next: yes if a == 1, no otherwise
    yes: end event
    no: end event"""
BOX = "box: sub-process\none: task | in: box | next: two\ntwo: task | in: box"
# The tables of `p` and `q`. A terminate has the attribute that its race is named for.
RACES = {
    "a gateway reads what a payload writes": [
        f"c: call activity | calls: q\nwait: catch event | trigger: message m\nt: task | next: pick\n{PICK}",
        SENDER,
    ],
    "a script overwrites a payload": [
        """c: call activity | calls: q
        side: event sub-process
        hear: non-interrupting start | in: side | trigger: message m
        t: task | next: w
        w: script task | script: a = a + 10""",
        SENDER,
    ],
    "a payload wakes the boundary around a sibling": [
        f"""c: call activity | calls: q
        wait: catch event | trigger: message m
        {BOX}
        b: interrupting boundary | on: box | trigger: when a > 0""",
        SENDER,
    ],
    "a sibling changes a timer's time": [
        """wait: catch event | trigger: after the value of pause
        t: task | next: w
        w: script task | script: pause = "PT0S" """
    ],
    "a computed timer is due as it is armed": [
        f"{BOX}\nb: interrupting boundary | on: box | trigger: after the value of never"
    ],
    "a sibling spoils a timer's time": [
        """wait: catch event | trigger: after the value of pause
        w: script task | script: pause = 1"""
    ],
    "terminateAll": [f"{BOX}\ninner: sub-process\nstop: terminate end event | in: inner"],
    "terminateAll in a called process": [f"{BOX}\nc: call activity | calls: q", "stop: terminate end event"],
    "terminateAll in one of two calls": [
        "c: call activity | calls: q | loop: 2 times in parallel",
        "t: task | next: stop\nstop: terminate end event",
    ],
    "terminateMultiInstance": [
        """box: sub-process | loop: 2 times in parallel
        t: task | in: box | next: stop
        stop: terminate end event | in: box"""
    ],
}


def requests_for(tables, attribute):
    far = f'<terminateEventDefinition xmlns:f="http://flowable.org/bpmn" f:{attribute}="true"'
    models = [process(rows, name) for rows, name in zip(tables, "pq", strict=False)]
    models = [model.replace("<terminateEventDefinition", far) for model in models]
    return starting(*models, pause="PT1H", never="PT0S")


@pytest.mark.parametrize("name", RACES)
def test_each_race_survives_reduction(name):
    assert_race_survives(requests_for(RACES[name], name.split()[0]))


@pytest.mark.parametrize("last", ["terminate end event", "catch event | trigger: after the value of pause"])
def test_one_such_node_leaves_the_rest_reduced(last):
    rows = f"{fork(14)}\njoin: parallel gateway | next: last\nlast: {last}"
    found = explored(requests_for([rows], "terminateAll"))
    assert (len(found.endings), found.states < 14 * 10) == (1, True)
