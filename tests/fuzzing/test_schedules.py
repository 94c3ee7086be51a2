"""A case follows one schedule, and no engine is blamed before all the others have been searched."""

from functools import partial

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.shaking import Shake
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.scenario import Step
from conformance.verification.fuzzing import cases
from conformance.verification.fuzzing.campaign import Campaign
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.steps import completion, start
from refengine import Engine
from tests.fuzzing.generated import process_of

# The signal is heard only if `hear` is armed before `tell` throws it.
RACE = """
id    | element          | trigger   | next
start | start event      |           | fork
fork  | parallel gateway |           | hear, tell
hear  | catch event      | signal go | heard
tell  | throw event      | signal go | told
heard | user task        |           | done
told  | user task        |           | done
done  | end event        |           |
"""
MISSED = completion("one", "told", {})
NEEDS_THE_FIRST = completion("one", "heard", {})


def last_first(engine):
    while steps := engine.steps():
        engine.take(steps[-1])


class Hasty(ReferenceAdapter):
    def __init__(self):
        super().__init__(partial(Engine, last_first))


class StartsNothing(ReferenceAdapter):
    def start(self, process, instance, variables):
        pass


def tried(adapter, *stimuli: Step, rows=RACE, shake=None):
    palette = Palette.of(frozenset(CAPABILITIES), "srd", ())
    campaign = Campaign(Client(lambda: InProcess(adapter)), palette, shake)
    campaign.judge(campaign.case_of((process_of(rows), start("one", "main", {}), *stimuli)))
    return campaign


@pytest.mark.parametrize(("adapter", "searches"), [(ReferenceAdapter, 0), (Hasty, 2)])
def test_only_an_engine_that_takes_another_schedule_costs_a_search(monkeypatch, adapter, searches):
    made, search = [], cases.Search
    monkeypatch.setattr(cases, "Search", lambda *given, **named: made.append(1) or search(*given, **named))
    campaign = tried(adapter(), MISSED)
    assert (campaign.judged, campaign.findings, len(made)) == (1, {}, searches)


def test_a_finding_allows_the_outcome_of_every_schedule():
    [finding] = tried(StartsNothing()).findings.values()
    [then] = finding.expected
    assert then.table == (('"hear" has not fired in "one"',), ('"hear" has fired once in "one"',))


def test_an_engine_may_refuse_a_step_that_its_schedule_has_not_led_to():
    campaign = tried(Hasty(), NEEDS_THE_FIRST)
    assert (campaign.judged, campaign.findings) == (0, {})
    assert "a step is refused under some schedule" in str(campaign.unjudged)


def test_an_engine_is_not_blamed_where_another_schedule_meets_a_ruling():
    """Only if the signal is missed does the second one end the wait, and the terminate a sub-process."""
    rows = """
id    | element             | in  | trigger   | next
start | start event         |     |           | box
box   | sub-process         |     |           |
begin | start event         | box |           | fork
fork  | parallel gateway    | box |           | race, tell
race  | event-based gateway | box |           | hear, late
hear  | catch event         | box | signal go | heard
late  | catch event         | box | signal no | stop
tell  | throw event         | box | signal go | told
heard | user task           | box |           |
told  | user task           | box |           |
stop  | terminate end event | box |           |
"""
    campaign = tried(Hasty(), Step("When", 'the signal "no" is broadcast'), rows=rows)
    assert (campaign.judged, campaign.findings) == (0, {})
    assert "meets terminated-sub-process" in str(campaign.unjudged)


def test_a_difference_whose_search_is_cut_short_is_counted_and_not_blamed(monkeypatch):
    monkeypatch.setattr(cases, "MAX_ENDINGS", 1)
    campaign = tried(StartsNothing())
    assert (campaign.judged, campaign.cut_short, campaign.findings) == (0, 1, {})


def test_a_crash_is_a_finding_even_where_the_other_schedules_cannot_be_judged():
    class Crashes(ReferenceAdapter):
        def complete(self, **fields):
            raise RuntimeError

    assert list(tried(Crashes(), NEEDS_THE_FIRST).findings) == ["adapter-error"]


def test_a_seed_that_cannot_be_judged_does_not_hide_the_next():
    class BySeed(ReferenceAdapter):
        def reset(self, seed=None):
            self.new_engine, self.starts = partial(Engine, last_first) if seed == 1 else Engine, seed != 2
            super().reset()

        def start(self, **fields):
            if self.starts:
                super().start(**fields)

    campaign = tried(BySeed(), NEEDS_THE_FIRST, shake=Shake("schedule", range(1, 3)))
    assert [each.seed for each in campaign.findings.values()] == [2]
