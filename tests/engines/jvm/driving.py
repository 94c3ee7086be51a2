"""Short ways to write a model, and to ask a Java adapter."""

import pytest

from conformance.errors import Refusal
from conformance.scenarios.tables import compile_table


class Adapter:
    def __init__(self, client):
        self.request = client.request
        self.name = client.hello.name
        self.request("reset")

    def deploy(self, *rows, process="p"):
        self.request("deploy", xml=model(*rows, process=process))

    def start(self, instance="a", process="p", **variables):
        self.request("start", process=process, instance=instance, variables=variables)

    def instances(self):
        return self.request("observe")["instances"]

    def only(self):
        [instance] = self.instances()
        return instance

    def assists(self):
        return self.request("observe")["assists"]

    def refusal(self, op, **fields):
        with pytest.raises(Refusal) as refused:
            self.request(op, **fields)
        return refused.value


def row(name, element, to="", **cells):
    return {"id": name, "element": element, "next": to, **cells}


def model(*rows, process="p"):
    columns = sorted({column for each in rows for column in each})
    return compile_table(process, [columns, *([each.get(column, "") for column in columns] for each in rows)])


START, END = row("start", "start event", "node"), row("end", "end event")
TASK = START, row("node", "user task", "end"), END


def catch(trigger):
    return START, row("node", "catch event", "end", trigger=trigger), END
