"""JUnit XML. With a baseline it is red where the gate is: a known deviation is a skip.

It has only the attributes that the strictest common reader allows, Jenkins xUnit with its junit-10.xsd.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.judging.baseline.gate import News
from conformance.judging.results import ScenarioResult
from conformance.judging.shaking import MODES
from conformance.reports.news import change
from conformance.reports.rows import Run
from conformance.reports.status import why_incomplete
from conformance.reports.terminal import explain
from conformance.reports.text import printable

_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(runs: Sequence[Run]) -> str:
    root = Element("testsuites", name="bpmn-conformance")
    for run in runs:
        _suite(root, run)
    for element in (root, *root):
        tags = Counter(each.tag for each in element.iter())
        seconds = sum(float(case.attrib["time"]) for case in element.iter("testcase"))
        element.attrib |= {name: str(tags[tag]) for name, tag in _TOTALS.items()} | {"time": f"{seconds:.3f}"}
    del root.attrib["skipped"]
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(root: Element, run: Run) -> None:
    results = run.results
    engine = results.engine.name + (f".shake-{results.shake}" if results.shake else "")
    suite = _add(root, "testsuite", name=results.title)
    news = {each.result.id: each for each in run.comparison.news} if run.comparison else {}
    for result in results.scenarios:
        case = _case(suite, f"{engine}.{PurePath(result.file).stem}", result.id, result.judgement.seconds)
        if outcome := _outcome(result, news.get(result.id), run):
            _add(case, outcome[0], message=outcome[1]).text = "\n".join(explain(result, portable=True))
        if result.judgement.assists:
            _add(case, "system-out").text = printable(f"assisted: {', '.join(result.judgement.assists)}")
    for result in results.plain_failures:
        case = _case(suite, f"{engine}.{PurePath(result.file).stem}", result.id, result.judgement.seconds)
        # With a baseline, those that are news fail together, below.
        end = "skipped" if run.baseline or result.differs else "failure"
        _add(case, end, message="not shaken, as it fails without")
    if unshaken := [each.id for each in run.comparison.unshaken] if run.comparison else []:
        case = _case(suite, f"{engine}.baseline", "what should pass unshaken does")
        _add(case, "failure", message=f"the baseline expects a pass of {', '.join(unshaken)}")
    for name in run.comparison.entries.gone if run.comparison else ():
        case = _case(suite, f"{engine}.baseline", name)
        _add(case, "failure", message="the baseline lists it, but the scenario no longer exists")
    if not results.complete:
        _add(_case(suite, engine, "the run is complete"), "error", message=why_incomplete(results))
    elif run.is_vacuous and not suite.findall("*/failure") + suite.findall("*/error"):
        _add(_case(suite, engine, "something was judged"), "error", message="nothing was judged")


def _case(suite: Element, group: str, name: str, seconds: float = 0) -> Element:
    return _add(suite, "testcase", classname=group, name=name, time=f"{seconds:.3f}")


def _outcome(result: ScenarioResult, news: News | None, run: Run) -> tuple[str, str] | None:
    judgement = result.judgement
    why = judgement.message or f"expected {judgement.expected}; observed {judgement.observed}"
    if result.verdict == "fail" and run.results.shake:
        why = f"fails {MODES[run.results.shake]}: {why}"
    if news:
        message = f"{news.kind} ({change(news)})" + ("" if result.verdict == "pass" else f": {why}")
        return "skipped" if news.harmless else "error" if news.kind == "error" else "failure", message
    if result.verdict == "pass":
        return None
    if result.differs and "error" not in result.runs:
        return "skipped", f"differs from a ruling: {why}"
    if known := run.known(result):
        return "skipped", f"known deviation ({known.verdict}): {known.reason or why}"
    if result.is_refused_by_the_reference(run.results.engine) and not run.baseline:
        return "error", f"the reference cannot run it: {why}"
    return {"fail": "failure", "error": "error", "unsupported": "skipped"}[result.verdict], why


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return SubElement(parent, tag, {name: printable(text) for name, text in attributes.items()})
