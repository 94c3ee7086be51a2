"""Short ways to write a model, and to ask an adapter."""

import pytest

from conformance.errors import Refusal
from conformance.scenarios.tables import compile_table

COLUMNS = ["id", "element", "next", "trigger", "script", "in", "on"]


def model(*rows, process="order"):
    """Each row is `id | element | next | trigger | script | in | on`, and may stop early."""
    cells = [[cell.strip() for cell in row.split("|")] for row in rows]
    return compile_table(process, [COLUMNS, *(row + [""] * (len(COLUMNS) - len(row)) for row in cells)])


def line(*steps, process="order"):
    """A start event, the steps as `step0`, `step1` and so on, and an end event."""
    names = [f"step{number}" for number in range(len(steps))]
    rows = [
        "|".join([name, step.split("|")[0], after, *step.split("|")[1:]])
        for name, after, step in zip(names, [*names[1:], "done"], steps, strict=True)
    ]
    return model("start | start event | step0", *rows, "done | end event", process=process)


def around(tag, content="", attributes="", others="", beside=""):
    """A file as a user would bring it, with one activity `node` between a start and an end."""
    return f"""
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="d" targetNamespace="urn:test">
      <signal id="go" name="go"/>
      <process id="order" isExecutable="true">
        <startEvent id="start"><outgoing>in</outgoing></startEvent>
        <{tag} id="node" {attributes}><incoming>in</incoming><outgoing>out</outgoing>{content}</{tag}>
        <endEvent id="done"><incoming>out</incoming></endEvent>
        <sequenceFlow id="in" sourceRef="start" targetRef="node"/>
        <sequenceFlow id="out" sourceRef="node" targetRef="done"/>{beside}
      </process>{others}
    </definitions>""".strip()


def times(count, sequential):
    return (
        f'<multiInstanceLoopCharacteristics isSequential="{str(sequential).lower()}">'
        f"<loopCardinality>{count}</loopCardinality></multiInstanceLoopCharacteristics>"
    )


class Driver:
    def __init__(self, client):
        self.request = client.request
        self.request("reset")

    def run(self, xml, instance="one", process="order", **variables):
        self.request("deploy", xml=xml)
        self.request("start", process=process, instance=instance, variables=variables)

    def complete(self, element, **variables):
        self.request("complete", instance="one", element=element, variables=variables)

    def seen(self, field, number=0):
        return self.request("observe")["instances"][number][field]

    @property
    def assists(self):
        return self.request("observe")["assists"]

    def refusal(self, op, **fields):
        with pytest.raises(Refusal) as raised:
            self.request(op, **fields)
        return raised.value.kind
