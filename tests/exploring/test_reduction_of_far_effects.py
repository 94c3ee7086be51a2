"""What a step does beyond its own node survives reduction: payloads, computed times and far terminates."""

import pytest

from conformance.scenarios.plan import Request
from conformance.verification.exploring.addressing import NOTHING_FOLLOWS
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.outcomes import outcomes
from conformance.verification.exploring.search import Search
from refengine import Engine
from tests.exploring.test_reduction_of_loops_and_calls import fork, process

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


def explored(tables, attribute, reduce):
    far = f'<terminateEventDefinition xmlns:f="http://flowable.org/bpmn" f:{attribute}="true"'
    models = [process(rows, name) for rows, name in zip(tables, "pq", strict=False)]
    deploys = [Request("deploy", {"xml": xml.replace("<terminateEventDefinition", far)}) for xml in models]
    variables = {"a": 0, "pause": "PT1H", "never": "PT0S"}
    start = Request("start", {"process": "p", "instance": "i", "variables": variables})
    engine = Engine(manual_scheduler, SearchObserver())
    found = Search([engine], [*deploys, start], reduce, addressing=NOTHING_FOLLOWS).run()
    assert found.complete
    return found


@pytest.mark.parametrize("name", RACES)
def test_each_race_survives_reduction(name):
    full, reduced = (
        outcomes(explored(RACES[name], name.split()[0], reduce).endings).keys() for reduce in (False, True)
    )
    assert len(full) > 1
    assert reduced == full


@pytest.mark.parametrize("last", ["terminate end event", "catch event | trigger: after the value of pause"])
def test_one_such_node_leaves_the_rest_reduced(last):
    found = explored([f"{fork(14)}\njoin: parallel gateway | next: last\nlast: {last}"], "terminateAll", True)
    assert (len(found.endings), found.states < 14 * 10) == (1, True)
