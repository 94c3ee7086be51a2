"""An engine that decided one of our rulings the other way is legal, and `fuzz` must not say otherwise."""

import re
from functools import cache, partial

import pytest

from conformance.mutants import DISSENTERS, mutant_named
from conformance.mutants.recordings import Recorder, Recording, suspects
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.clauses import register
from conformance.scenarios.scenario import Scenario, Step
from conformance.verification.fuzzing.campaign import Campaign, try_case
from conformance.verification.fuzzing.cases import case_of
from conformance.verification.generating.palette import RULINGS, Palette
from conformance.verification.generating.steps import completion, start
from tests.fuzzing.generated import first_cases, process_of

cases = cache(lambda: first_cases(1, 190, "ruling"))


@pytest.fixture(scope="module")
def recordings():
    """Of the reference, with which no case disagrees."""
    made = [Recording(Scenario("", "", case.steps)) for case in cases()]
    tried = [
        try_case(case, Client(partial(Recorder, recording)), None)
        for case, recording in zip(cases(), made, strict=True)
    ]
    assert not any(each.found for each in tried)
    assert sum(not each.why_not_judged for each in tried) > 150
    return made


def findings_on(dissenter, recordings):
    """A case that it answers as the reference did can show nothing, and is not tried."""
    differing = {scenario.steps for scenario in suspects(dissenter, recordings)}
    campaign = Campaign(Client(lambda: InProcess(dissenter.new_adapter())), Palette())
    for case in (each for each in cases() if each.steps in differing):
        campaign.judge(case)
    return list(campaign.findings.values())


@pytest.mark.parametrize("dissenter", DISSENTERS, ids=lambda each: each.name)
def test_a_legal_engine_shows_no_deviation(dissenter, recordings):
    assert all(dissenter.clause in each.rulings for each in findings_on(dissenter, recordings))


def test_those_cases_do_show_a_legal_engines_differences(recordings):
    assert findings_on(mutant_named("signal-case-ignored"), recordings)


def test_each_ruling_is_in_the_register():
    assert set(RULINGS.values()) <= register().keys()


def test_a_difference_is_tagged_with_its_ruling_and_fails_nothing(cli, tmp_path):
    engine, file = ["--engine", "mutant:signal-case-ignored"], tmp_path / "found.feature"
    result = cli("fuzz", *engine, "--profile", "ruling", "--seed", 1, "--cases", 60, "--output", file)
    assert result.returncode == 0
    tags = re.findall(r"@id:fuzz-ruling-\S+ (.*)", result.stdout)
    assert len(tags) == result.stdout.count("Scenario:")
    assert tags
    assert all({"@ruling", "@RULING:letter-case"} <= set(each.split()) for each in tags)
    ran = cli("run", file, *engine)
    assert (ran.returncode, "differ" in ran.stdout) == (0, True)


def test_a_deviation_still_fails_under_the_ruling_profile(cli):
    options = ["--profile", "ruling", "--seed", 3, "--cases", 80, "--no-shrink"]
    result = cli("fuzz", "--engine", "mutant:level-triggered", *options)
    assert (result.returncode, " @srd\n" in result.stdout) == (1, True)


def test_the_ruling_profile_tries_every_case_of_the_default_one():
    assert {case.steps for case in first_cases(1, 95)} < {case.steps for case in cases()}


def test_a_difference_that_shrinks_free_of_its_rulings_is_a_deviation():
    adapter = mutant_named("level-triggered").new_adapter()
    campaign = Campaign(Client(lambda: InProcess(adapter)), Palette())
    tried = map(campaign.attempt, cases())
    campaign.record(next(each for each in tried if each.found and each.found.rulings))
    campaign.shrink(known=())
    [finding] = campaign.findings.values()
    assert (finding.rulings, campaign.counts) == ((), {finding.kind: 1})


BROKEN = """
id     | element               | on   | trigger          | next
start  | start event           |      |                  | work
work   | user task             |      |                  |
heard  | interrupting boundary | work | signal go        | broken
broken | catch event           |      | when missing > 0 |
"""
ANSWERED = """
id    | element               | in  | on  | trigger    | outputs    | next
start | start event           |     |     |            |            | box
box   | sub-process           |     |     |            |            |
stop  | interrupting boundary |     | box | when x > 0 |            |
work  | user task             | box |     |            | x = answer | rest
rest  | user task             | box |     |            |            |
x     | property              |     |     |            |            |
"""
ONE = start("one", "main", {"x": 0})


@pytest.mark.parametrize(
    ("rows", "stimuli", "rulings"),
    [
        (BROKEN, [ONE, Step("When", 'the signal "go" is broadcast')], []),
        (
            BROKEN,
            [ONE, start("two", "main", {}), Step("When", 'the signal "go" is broadcast')],
            ["failing-boundary"],
        ),
        (BROKEN, [ONE, Step("When", 'the message "stray" is sent with x = 1')], ["message-variables"]),
        (ANSWERED, [ONE, completion("one", "work", {"answer": 0})], []),
        (ANSWERED, [ONE, completion("one", "work", {})], ["unset-declaration"]),
        (
            ANSWERED,
            [ONE, completion("one", "work", {"answer": 0, "x": 1})],
            ["own-commit", "sweep-before-next-node"],
        ),
        (ANSWERED.replace("property", "data input"), [ONE], ["instance-data"]),
    ],
    ids=["alone", "beside another", "stray payload", "output", "no output", "two commits", "undeclared"],
)
def test_a_case_knows_the_rulings_that_it_meets(rows, stimuli, rulings):
    steps = (process_of(rows), *stimuli)
    assert case_of(steps, Palette()).stages[-1].rulings == tuple(f"RULING:{each}" for each in rulings)
    assert bool(case_of(steps, Palette().without(RULINGS))) == (not rulings)


@pytest.mark.parametrize(
    ("row", "is_decided"),
    [
        ("catch event | when x > 0 | | | end", True),
        ("script task | | y = x | | end", False),
        ("task | | | | end if x > 0, rest otherwise", False),
        ("user task | | | x times in sequence | end", False),
    ],
    ids=["event", "script", "flow", "count"],
)
def test_shrinking_keeps_to_failures_that_a_clause_of_the_profile_decides(row, is_decided):
    """It takes `x` away. SRD-048 FR-13 fails the instance for an event, and no text speaks of the rest."""
    model = process_of(f"""
id    | element     | trigger | script | loop | next
start | start event |         |        |      | reads, rest
reads | {row}
rest  | user task   |         |        |      | end
end   | end event   |         |        |      |
""")
    srd, bpmn = (Palette.of(frozenset(CAPABILITIES), profile, ()) for profile in ("srd", "bpmn"))
    shrunk = (model, start("one", "main", {}))
    assert case_of((model, ONE), srd)
    assert [bool(case_of(shrunk, each)) for each in (Palette(), srd, bpmn)] == [is_decided, is_decided, False]
