"""What the adapters for SpiffWorkflow and bpmn-engine both promise. Each engine runs one instance alone."""

import pytest

from conformance.errors import LimitReached
from tests.engines.driving import line, model


class SingleInstanceEngine:
    """A subclass's module provides the fixture `engine`, a `Driver`."""

    def test_a_plain_run_is_observed_in_order(self, engine):
        engine.run(line("task", "script task | | n = n + 1; twice = n * 2", "user task"), n=1)
        assert engine.seen("waiting") == ["step2"]
        engine.request("complete", instance="one", element="step2", variables={"content": [None]})
        assert engine.seen("completed") == ["start", "step0", "step1", "step2", "done"]
        assert engine.seen("variables") == {"n": 2, "twice": 4, "content": [None]}
        assert engine.seen("state") == "completed"

    def test_user_tasks_signals_and_messages_in_one_instance_need_no_assist(self, engine):
        engine.run(line("user task", "catch event | signal go", "receive task | message paid"), n=1)
        engine.request("complete", instance="one", element="step0", variables={"n": 2})
        engine.request("signal", name="go")
        engine.request("message", instance="one", name="paid")
        assert (engine.seen("state"), engine.assists) == ("completed", [])

    def test_a_signal_is_carried_only_if_another_instance_catches_it(self, engine):
        engine.run(line("catch event | signal go"))
        engine.run(line("throw event | signal other", "user task", process="loud"), "two", "loud")
        engine.request("signal", name="other")
        assert engine.assists == []
        engine.request("signal", name="go")
        assert engine.assists == ["carry-signals"]

    def test_asking_again_is_an_assist_if_it_fails_the_instance(self, engine):
        engine.run(line("catch event | when n > 0 and absent"), n=0)
        engine.request("set", instance="one", variables={"n": 1})
        assert (engine.seen("state"), "re-evaluate" in engine.assists) == ("failed", True)

    def test_a_condition_fires_only_when_true_and_the_assist_lasts_until_reset(self, engine):
        engine.run(line("catch event | when order.total > 100"), order={"total": 0})
        engine.request("set", instance="one", variables={"order": {"total": 100}})
        assert (engine.seen("waiting"), engine.assists) == (["step0"], [])
        engine.request("set", instance="one", variables={"order": {"total": 101}})
        assert (engine.seen("state"), engine.assists) == ("completed", ["re-evaluate"])
        engine.request("reset")
        assert engine.request("observe") == {"instances": [], "assists": []}

    def test_a_missing_variable_fails_the_instance_and_not_the_request(self, engine):
        engine.run(line("catch event | when absent == 1"))
        assert (engine.seen("state"), engine.seen("waiting")) == ("failed", [])
        assert "absent" in engine.seen("failure")

    def test_a_sub_process_reads_and_writes_the_variables_of_the_instance(self, engine):
        xml = model(
            "start | start event | inner",
            "inner | sub-process | done",
            "begin | start event | wait | | | inner",
            "wait | catch event | raise | when n > 0 | | inner",
            "raise | script task | finish | | n = n + 1 | inner",
            "finish | end event | | | | inner",
            "done | end event",
        )
        engine.run(xml, n=0)
        assert engine.seen("waiting") == ["wait"]
        engine.request("set", instance="one", variables={"n": 1})
        assert (engine.seen("state"), engine.seen("variables")) == ("completed", {"n": 2})
        assert "sub-process-variables" in engine.assists

    def test_a_gateway_waits_in_place_of_its_arms(self, engine):
        xml = model(
            "start | start event | choice",
            "choice | event-based gateway | paid, late",
            "paid | catch event | done | message paid",
            "late | catch event | done | after 1 hour",
            "done | terminate end event",
        )
        engine.run(xml)
        assert engine.seen("waiting") == ["choice"]
        engine.request("advance", duration="PT1H")
        assert ("late" in engine.seen("completed"), engine.seen("state")) == (True, "terminated")

    def test_timers_in_a_row_fire_at_their_deadlines_and_no_sooner(self, engine):
        engine.run(line(*["catch event | after 1 hour"] * 3))
        engine.request("advance", duration="PT2H59M59S")
        assert engine.seen("waiting") == ["step2"]
        engine.request("advance", duration="PT1S")
        assert engine.seen("state") == "completed"

    def test_a_timer_of_no_length_fires_before_the_reply(self, engine):
        engine.run(line(*["catch event | after 0 seconds"] * 2))
        assert engine.seen("state") == "completed"

    def test_a_cycle_is_reported_once_for_each_time_round(self, engine):
        xml = model(
            "start | start event | review",
            "review | user task | done",
            "nag | non-interrupting boundary | noted | every 1 hour, 3 times | | | review",
            "noted | end event",
            "done | end event",
        )
        engine.run(xml)
        engine.request("advance", duration="P1D")
        assert engine.seen("completed").count("nag") == engine.seen("completed").count("noted") == 3

    def test_a_throw_is_carried_by_name_and_without_the_variables_of_the_thrower(self, engine):
        engine.run(line("catch event | signal go with id here"))
        engine.run(line("catch event | signal stop with id there", process="deaf"), "two", "deaf")
        engine.run(line("throw event | signal go with id there", process="loud"), "three", "loud", n=1)
        assert [engine.seen("state", number) for number in range(3)] == ["completed", "active", "completed"]
        assert (engine.seen("variables"), engine.assists) == ({}, ["carry-signals"])

    def test_a_signal_starts_an_instance_each_time(self, engine):
        xml = model("start | start event | done | signal go", "done | end event")
        engine.request("deploy", xml=xml)
        for name in "go", "stop", "go":
            engine.request("signal", name=name)
        found = [(each["instance"], each["state"]) for each in engine.request("observe")["instances"]]
        assert (found, engine.assists) == ([(None, "completed")] * 2, ["start-on-signal"])

    def test_what_nothing_waits_for_is_refused_and_not_kept(self, engine):
        engine.run(line("user task", "receive task | message paid"))
        assert engine.refusal("message", instance="one", name="paid") == "not-waiting"
        engine.complete("step0")
        assert engine.refusal("complete", instance="one", element="step0") == "not-waiting"
        assert engine.seen("waiting") == ["step1"]
        engine.request("message", instance="one", name="paid")
        assert engine.refusal("set", instance="one", variables={"n": 1}) == "not-waiting"
        assert engine.refusal("set", instance="nobody", variables={}) == "engine"

    def test_a_file_that_is_not_xml_is_rejected(self, engine):
        assert engine.refusal("deploy", xml="<definitions") == "rejected"

    def test_an_element_that_the_engine_lacks_is_unsupported(self, engine):
        xml = line("parallel gateway").replace("parallelGateway", "complexGateway")
        assert engine.refusal("deploy", xml=xml) == "unsupported"

    def test_a_process_that_starts_itself_for_ever_reaches_the_adapters_limit(self, engine):
        xml = model(
            "start | start event | again | signal go",
            "again | throw event | done | signal go",
            "done | end event",
        )
        engine.request("deploy", xml=xml)
        with pytest.raises(LimitReached):
            engine.request("signal", name="go")

    def test_an_endless_loop_is_an_engine_error(self, engine):
        xml = model(
            "start | start event | work",
            "work | task | again",
            "again | exclusive gateway | work if true, done otherwise",
            "done | end event",
        )
        engine.request("deploy", xml=xml)
        assert engine.refusal("start", process="order", instance="one") == "engine"
