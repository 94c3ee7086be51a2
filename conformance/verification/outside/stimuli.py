"""One act of the outside world, as a request and as a step."""

from datetime import timedelta
from typing import Literal

from attrs import Factory, frozen

from conformance.protocol import Json
from conformance.scenarios.phrases import assignments
from conformance.scenarios.plan import Request
from conformance.scenarios.scenario import Step
from refengine.bpmn.language.values import Variables

Operation = Literal["start", "complete", "fail", "set", "message", "correlate", "signal", "advance"]

_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


@frozen
class Stimulus:
    op: Operation
    instance: str = ""  # As steps name it. For `correlate`, the one that it starts.
    subject: str = ""  # The process, task, message or signal.
    code: str = ""
    iteration: int | None = None
    seconds: int = 0
    variables: Variables = Factory(dict)

    def request(self) -> Request:
        process, mark, nth = self.instance.rpartition("#")
        address: Json = {"instance": self.instance}
        if mark:
            address = {"instance": None, "process": process, "nth": int(nth)}
        match self.op:
            case "start":
                fields = address | {"process": self.subject, "variables": self.variables}
            case "complete" | "fail":
                fields = address | {"element": self.subject, "variables": self.variables}
                fields |= {"code": self.code} if self.op == "fail" else {}
                fields |= {"iteration": self.iteration} if self.iteration else {}
            case "set":
                fields = address | {"variables": self.variables}
            case "message":
                fields = address | {"name": self.subject}
                fields |= {"variables": self.variables} if self.variables else {}
            case "correlate":
                fields = {"name": self.subject, "key": {}, "variables": self.variables}
            case "signal":
                fields = {"name": self.subject}
            case "advance":
                fields = {"duration": f"PT{self.seconds}S"}
        return Request(self.op, fields)

    def step(self, unnamed: str = "") -> Step:
        """`unnamed` is the instance that the scenario gives no name."""
        name = "" if self.instance == unnamed else f' "{self.instance}"'
        where = (f" in iteration {self.iteration}" if self.iteration else "") + (name and f" in{name}")
        values = assignments(self.variables)
        carried = values and f" with {values}"
        match self.op:
            case "start":
                return Step("Given", f'an instance{name} of "{self.subject}" started{carried}')
            case "complete":
                text = f'"{self.subject}" is completed{carried}{where}'
            case "fail":
                carried = values and f" and {values}"
                text = f'"{self.subject}" fails with the error "{self.code}"{carried}{where}'
            case "set":
                text = f"one commit sets {values}{where}"
            case "message":
                text = f'the message "{self.subject}" is sent{name and f" to{name}"}{carried}'
            case "correlate":
                text = f'the message "{self.subject}" is published{carried}'
            case "signal":
                text = f'the signal "{self.subject}" is broadcast'
            case "advance":
                unit = next(unit for unit, length in _UNITS.items() if self.seconds % length == 0)
                count = self.seconds // _UNITS[unit]
                text = f"1 {unit} passes" if count == 1 else f"{count} {unit}s pass"
        return Step("When", text)


def whole_seconds(duration: timedelta) -> int:
    """Steps count nothing finer."""
    return -(-duration // timedelta(seconds=1))
