"""A restart or a seed must change nothing but what the engine itself gets wrong."""

from tests.engines.jvm.driving import END, START, model, row

SEEDS = range(1, 9)


def under(seed, adapter, *rows):
    adapter.request("reset", **{"seed": seed} if seed else {})
    adapter.deploy(*rows)


def test_a_restart_keeps_the_clock_the_models_and_every_kind_of_wait(adapter):
    adapter.deploy(
        row("start", "start event", "timer, receive, work"),
        row("timer", "catch event", trigger="after 2 hours"),
        row("receive", "receive task", trigger="message m"),
        row("work", "user task"),
        row("failed", "interrupting boundary", on="work", trigger="error late"),
    )
    adapter.start(order={"items": [1]})
    for op, fields, waiting in [
        ("advance", {"duration": "PT1H"}, ["receive", "timer", "work"]),
        ("advance", {"duration": "PT1H"}, ["receive", "work"]),
        ("message", {"instance": "a", "name": "m"}, ["work"]),
        ("fail", {"instance": "a", "element": "work", "code": "late"}, []),
    ]:
        before = adapter.request("observe")
        adapter.request("restart")
        assert adapter.request("observe") == before
        adapter.request(op, **fields)
        assert sorted(adapter.only()["waiting"]) == waiting
    assert adapter.only()["completed"] == ["start", "timer", "receive", "failed"]
    assert adapter.only()["variables"] == {"order": {"items": [1]}}


def test_a_seed_gives_its_own_order_every_time_and_none_is_left_after_it(adapter):
    def order(seed):
        under(seed, adapter, row("start", "start event", "a, b, c"), *(row(name, "task") for name in "abc"))
        adapter.start()
        return tuple(adapter.only()["completed"])

    plain, orders = order(None), [order(seed) for seed in SEEDS]
    assert len(set(orders)) > 2
    assert all(sorted(each) == sorted(plain) for each in orders)
    assert [order(seed) for seed in SEEDS] == orders
    assert (order(None), adapter.assists()) == (plain, [])


def test_a_seed_orders_timers_that_are_due_together_and_no_others(adapter):
    def order(seed):
        hours = {"a": 1, "b": 1, "late": 2}
        timers = (row(name, "catch event", trigger=f"after {each} hours") for name, each in hours.items())
        under(seed, adapter, row("start", "start event", "late, a, b"), *timers)
        adapter.start()
        adapter.request("advance", duration="P1D")
        return " ".join(adapter.only()["completed"])

    assert set(map(order, SEEDS)) == {"start a b late", "start b a late"}


def test_an_exception_behind_a_save_point_is_still_the_callers(adapter):
    for seed in SEEDS:
        under(
            seed, adapter, START, row("node", "user task", "bad"), row("bad", "script task", script="x = y")
        )
        adapter.start()
        assert "'y'" in adapter.refusal("complete", instance="a", element="node").message


def test_a_token_whose_job_has_failed_does_not_wait_at_its_task(adapter):
    for seed in SEEDS:
        under(
            seed,
            adapter,
            START,
            row("node", "catch event", "work", trigger="after 1 hour"),
            row("work", "user task"),
            row("bad", "interrupting boundary", on="work", trigger="after the value of missing"),
        )
        adapter.start()
        adapter.request("advance", duration="PT1H")
        assert adapter.only()["waiting"] in (["node"], [])


def test_conditions_are_evaluated_once_the_save_points_are_passed(adapter):
    for seed in SEEDS:
        under(seed, adapter, START, row("node", "task", "wait"), row("wait", "catch event", trigger="when x"))
        adapter.start(x=True)
        assert adapter.only()["completed"] == ["start", "node", "wait"]


def test_a_save_point_of_the_models_own_still_fails_in_the_log(adapter):
    own = {
        "operaton": 'xmlns:own="http://camunda.org/schema/1.0/bpmn" own:asyncBefore="true"',
        "flowable": 'xmlns:own="http://flowable.org/bpmn" own:async="true"',
    }[adapter.name]
    xml = model(START, row("node", "script task", script="x = y")).replace(
        "<scriptTask", f"<scriptTask {own}"
    )
    for seed in SEEDS:
        adapter.request("reset", seed=seed)
        adapter.request("deploy", xml=xml)
        adapter.start()
        assert adapter.only()["completed"] == ["start"]


def test_flowable_answers_when_a_job_fails_as_it_is_written_to_the_database(running):
    flowable = running("flowable")
    xml = model(
        START,
        row("node", "task", "regret"),
        row("on-node", "compensation boundary", "undo", on="node"),
        row("undo", "user task"),
        row("regret", "throw event", "end", trigger="compensate"),
        END,
    )
    own = '<task xmlns:own="http://flowable.org/bpmn" own:async="true"'
    flowable.request("deploy", xml=xml.replace("<task", own))
    flowable.start()
    assert flowable.only()["completed"] == ["start"]


def test_a_seed_puts_save_points_at_gateways_and_events_too(adapter):
    for element in "parallel gateway", "end event":
        assists = set()
        for seed in SEEDS:
            under(seed, adapter, START, row("node", element))
            adapter.start()
            assists.update(adapter.assists())
        assert assists == {"run-jobs"}
