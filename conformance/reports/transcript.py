"""All that passed between the kit and an adapter in one scenario, under the step that caused it."""

import json
from collections import deque
from collections.abc import Iterator
from textwrap import indent

from conformance.judging.results import ScenarioResult
from conformance.protocol.client import Exchange
from conformance.reports.text import one_line, printable
from conformance.scenarios.plan import Action, Request
from conformance.scenarios.scenario import Defect, Scenario

_LOOKING = ("observe", "inspect")


def transcript(scenario: Scenario, result: ScenarioResult) -> str:
    judgement, pending = result.judgement, deque(result.judgement.exchanges)
    lines = [one_line(f"{scenario.id}: {scenario.name}")]
    while pending and pending[0].request["op"] in ("hello", "reset"):
        lines += _lines(pending.popleft())
    if not isinstance(scenario.plan, Defect) and judgement.exchanges:
        last = len(scenario.steps) if judgement.step is None else judgement.step + 1
        for index, step in enumerate(scenario.steps[:last]):
            lines.append(f"  {step}")
            taken = _taken_by(scenario.plan.actions[index], pending, index in judgement.restarts)
            lines += (line for exchange in taken for line in _lines(exchange))
    lines += (line for exchange in pending for line in _lines(exchange))
    reason = judgement.observed or judgement.message
    lines.append(f"  {'differs' if result.differs else result.verdict}{': ' * bool(reason)}{reason}")
    return printable("\n".join(lines)) + "\n"


def _taken_by(action: Action, pending: deque[Exchange], shaken: bool) -> Iterator[Exchange]:
    if isinstance(action, Request):
        if pending and pending[0].request["op"] == action.op:
            yield pending.popleft()
        if shaken and pending and pending[0].request["op"] == "restart":
            yield pending.popleft()
    else:
        while pending and pending[0].request["op"] in _LOOKING:
            yield pending.popleft()


def _lines(exchange: Exchange) -> Iterator[str]:
    xml = exchange.request.get("xml")
    request = exchange.request | ({"xml": "(below)"} if xml else {})
    yield f"    -> {json.dumps(request, ensure_ascii=False)}"
    if xml:
        yield indent(xml.replace("\r\n", "\n").strip(), " " * 7)
    yield from (f"    log: {line}" for line in exchange.log.splitlines())
    yield f"    <- {exchange.reply or '(no reply that could be read)'}"
