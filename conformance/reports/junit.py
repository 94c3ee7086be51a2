"""JUnit XML. With a baseline it is red where the gate is: a known deviation is a skip."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.baseline.gate import compare, news_of
from conformance.reports.news import change
from conformance.reports.rows import Run
from conformance.reports.terminal import explain
from conformance.reports.text import printable
from conformance.results import ScenarioResult


def render(runs: Sequence[Run]) -> str:
    root = Element("testsuites", name="bpmn-conformance")
    for run in runs:
        _suite(root, run)
    for element in (root, *root):
        tags = Counter(each.tag for each in element.iter())
        totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        element.attrib |= {name: str(tags[tag]) for name, tag in totals.items()}
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(root: Element, run: Run) -> None:
    results, engine = run.results, run.results.engine.name
    suite = _add(root, "testsuite", name=results.title)
    for result in results.scenarios:
        group = f"{engine}.{PurePath(result.file).stem}"
        case = _add(
            suite, "testcase", classname=group, name=result.id, file=result.file, line=str(result.line)
        )
        if outcome := _outcome(result, run):
            _add(case, outcome[0], message=outcome[1]).text = "\n".join(explain(result, portable=True))
        if result.judgement.assists:
            _add(case, "system-out").text = printable(f"assisted: {', '.join(result.judgement.assists)}")
    for name in compare(results, run.baseline).gone if run.baseline else ():
        case = _add(suite, "testcase", classname=f"{engine}.baseline", name=name)
        _add(case, "failure", message="the baseline lists it, but the scenario no longer exists")
    if not results.complete:
        case = _add(suite, "testcase", classname=engine, name="the run is complete")
        _add(case, "error", message="the run was cut short and is incomplete")


def _outcome(result: ScenarioResult, run: Run) -> tuple[str, str] | None:
    judgement = result.judgement
    why = judgement.message or f"expected {judgement.expected}; observed {judgement.observed}"
    if run.baseline and (news := news_of(result, run.baseline.deviations.get(result.id))):
        message = f"{news.kind} ({change(news)})" + ("" if result.verdict == "pass" else f": {why}")
        return "error" if news.kind == "error" else "failure", message
    if result.verdict == "pass":
        return None
    if known := run.known(result):
        return "skipped", f"known deviation ({known.verdict}): {known.reason or why}"
    return {"fail": "failure", "error": "error", "unsupported": "skipped"}[result.verdict], why


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return SubElement(parent, tag, {name: printable(text) for name, text in attributes.items()})
