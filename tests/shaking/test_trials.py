"""What is restarted when, and what a shaken failure is put down to."""

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from conformance.errors import Refusal
from conformance.judging.doctor.checks import probes
from conformance.judging.doctor.probing import try_check
from conformance.judging.results import ScenarioResult
from conformance.judging.shaking import fewest, restart_points, with_restarts
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.scenario import Step
from tests.shaking.engines import CannotRestore, Counting, Faulty, feature, shaken


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    file = tmp_path_factory.mktemp("shaking") / "sample.feature"
    file.write_text(feature("sound", "saved", "raced", "plain"))
    return {each.id: each for each in read_scenarios([file])}


def account(scenario, judgements):
    runs = {each.verdict: 1 for each in judgements}
    return ScenarioResult.of(scenario, judgements[0], runs).disturbance


def test_a_restart_follows_every_request(sample):
    (judgement,) = shaken(adapter := Counting(), sample["sound"], "restart")
    assert (judgement.verdict, judgement.restarts, adapter.in_all) == ("pass", (0, 1, 2, 3), 4)


def test_a_failure_is_narrowed_to_the_restart_that_causes_it(sample):
    found = shaken(Faulty(), sample["saved"], "restart")
    assert [(each.verdict, each.step, each.restarts) for each in found] == [("fail", 4, (2,))]
    assert account(sample["saved"], found).endswith('(When "review" is completed)')


def test_a_failure_that_takes_several_restarts_says_so(sample):
    found = shaken(Counting(fatal=2), sample["sound"], "restart")
    assert account(sample["sound"], found).startswith("no one restart, but 2 together")


def test_a_failure_that_does_not_repeat_is_flaky(sample):
    class Once(Counting):
        def signal(self, name):
            if self.in_all != 3:
                super().signal(name)

    found = shaken(Once(), sample["sound"], "restart")
    assert [each.verdict for each in found] == ["fail", "pass"]
    assert "not narrowed to one" in account(sample["sound"], found)


def test_a_failure_by_chance_is_not_put_down_to_shaking(sample):
    class Tiring(Counting):
        def signal(self, name):
            if not self.in_all:
                super().signal(name)

    (judgement,) = shaken(Tiring(), sample["sound"], "restart")
    assert (judgement.verdict, judgement.is_shaken) == ("fail", False)


@given(st.sets(st.integers(0, 40), min_size=1, max_size=3))
def test_exactly_the_restarts_that_are_needed_are_found_in_few_runs(needed):
    tried = []

    def fails(restarts):
        tried.append(restarts)
        return needed <= set(restarts)

    assert set(fewest(tuple(range(41)), fails)) == needed
    assert len(tried) <= 12 * len(needed)


@pytest.mark.parametrize("refusal", [Refusal("unsupported", "not yet"), Refusal("engine", "it broke")])
def test_no_restart_is_spent_on_what_does_not_pass_plainly(sample, refusal):
    class Refusing(Counting):
        def signal(self, name):
            raise refusal

    (judgement,) = shaken(adapter := Refusing(), sample["sound"], "restart")
    assert (judgement.verdict != "pass", judgement.is_shaken, adapter.in_all) == (True, False, 0)


def test_no_restart_is_spent_where_no_step_could_tell(sample):
    given_model, start, *_, check = sample["sound"].steps
    restart, accepted = Step("When", "the engine is restarted"), Step("Then", "the model is accepted")

    def points(*steps):
        return restart_points(evolve(sample["sound"], steps=steps).plan.actions)

    assert points(given_model, accepted) == ()
    assert points(given_model, start, restart, check) == (0,)


def test_the_answer_to_a_request_outlasts_the_restart_after_it(sample):
    given_model, start, review, *_ = sample["sound"].steps
    checks = Step("Then", "nothing was waiting for it"), Step("And", '"wait" is waiting')
    scenario = evolve(sample["sound"], steps=(given_model, start, review, review, *checks))
    assert [(each.verdict, each.restarts) for each in shaken(Counting(), scenario, "restart")] == [
        ("pass", (0, 1, 2, 3))
    ]
    assert with_restarts(scenario, (3,)).steps[5].text == "the engine is restarted"


def test_an_engine_that_cannot_load_what_it_saved_fails(sample):
    (judgement,) = shaken(CannotRestore(), sample["sound"], "restart")
    assert (judgement.verdict, judgement.restarts) == ("fail", (0,))
    assert "no such column" in judgement.observed


def test_a_schedule_failure_names_its_seed(sample):
    assert shaken(Faulty(), sample["raced"], "schedule", (1, 2))[0].verdict == "pass"
    assert [
        (each.verdict, each.seed) for each in shaken(Faulty(), sample["raced"], "schedule", (2, 3, 4))
    ] == [("fail", 3)]


class ForgetsNames(Counting):
    def restart(self):
        super().restart()
        self.numbers = {}


class SkipsWorkUnderASeed(Counting):
    def reset(self, seed=None):
        super().reset()
        if seed:
            self.engine.scheduler = lambda engine: None


@pytest.mark.parametrize(("check", "broken"), [("restart", ForgetsNames), ("schedule", SkipsWorkUnderASeed)])
def test_doctor_probes_both_capabilities(check, broken):
    def outcome(adapter):
        return try_check(check, probes()[check], Client(lambda: InProcess(adapter())), {check}).outcome

    assert (outcome(Counting), outcome(broken)) == ("ok", "failed")
