"""No step may count an event that the protocol says is never judged."""

import pytest

from conformance.scenarios.scenario import Defect
from tests.scenarios.running import scenario_of

NESTED = "outer | sub-process", "inner | sub-process | outer"
THROW = "x | throw event | inner | | escalation late"


def boundary(kind, host, code=""):
    return f"on_{host}_{code} | {kind} boundary | | {host} | escalation {code}"


def handler(kind, scope):
    return f"h | event sub-process | {scope}", f"hs | {kind} start | h | | escalation late"


def is_refused(rows):
    table = "".join(f"| {row} {'| ' * (4 - row.count('|'))}|\n" for row in (*NESTED, *rows))
    plan = scenario_of(
        f'Given the process "p":\n| id | element | in | on | trigger |\n{table}'
        'And an instance started\nThen "x" has not fired'
    ).plan
    assert not isinstance(plan, Defect) or "need not report" in plan.message
    return isinstance(plan, Defect)


@pytest.mark.parametrize(
    "rows",
    [
        ["x | end event | inner | | error bad"],
        ["t | transaction", "x | end event | t | | cancel"],
        ["h | event sub-process | inner", "x | compensation start | h"],
        [THROW, boundary("interrupting", "inner", "late")],
        [THROW.replace("throw", "end"), boundary("interrupting", "outer")],
        [THROW, boundary("non-interrupting", "inner", "other"), *handler("interrupting", "")],
        [
            THROW.replace("inner", "h"),
            *handler("non-interrupting", "inner"),
            boundary("interrupting", "inner"),
        ],
    ],
)
def test_what_is_never_judged_is_refused(rows):
    assert is_refused(rows)


@pytest.mark.parametrize(
    "rows",
    [
        ["x | interrupting boundary | | inner | error bad"],
        ["x | end event | | | compensate"],
        [THROW],  # A caller may catch it.
        [THROW, boundary("interrupting", "inner", "other")],
        [THROW, boundary("non-interrupting", "inner"), boundary("interrupting", "outer", "late")],
        [THROW, boundary("non-interrupting", "inner", "late"), boundary("interrupting", "inner")],
        [THROW, *handler("non-interrupting", "inner"), boundary("interrupting", "inner", "late")],
        [THROW.replace("inner", "h"), *handler("interrupting", "inner")],
    ],
)
def test_what_engines_report_may_be_counted(rows):
    assert not is_refused(rows)
