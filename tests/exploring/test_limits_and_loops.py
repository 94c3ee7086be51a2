"""`run` and `check` agree, and a limit of the kit's own is no engine's failure."""

import json

import pytest

from conformance.scenarios.gathering import gather
from conformance.verification.exploring.addressing import NOTHING_FOLLOWS
from conformance.verification.exploring.fingerprints import Fingerprints
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.scenarios import check_scenario
from conformance.verification.exploring.search import MAX_MEMORY, MAX_STATES, Search
from refengine import Engine, StepLimitError, load
from tests.benchmarks.models import branches, from_table, repeated, tasks
from tests.exploring.models import process, xml

REMINDER = """
    start  | start event               | |        |                | | review
    review | user task                 | |        |                | | one, two
    remind | non-interrupting boundary | | review | every 1 minute | | sent
    sent   | end event                 | |        |                | |
    one    | script task               | |        |           | n = 1 |
    two    | script task               | |        |           | n = 2 |
"""
SPINS_IF_FIRST = """
    start | start event       | | | |       | {}
    write | script task       | | | | n = 1 | work
    test  | exclusive gateway | | | |       | work if n == 1, spin otherwise
    spin  | exclusive gateway | | | |       | {}
    work  | user task         | | | |       |
"""
WAITS = """
    start | start event | | | | | work
    work  | user task   | | | | |
"""
COUNTS = """
    start | start event | | | |           | count
    count | script task | | | | n = n + n | count
"""


def write_feature(folder, rows, steps, n="0"):
    (folder / "p.bpmn").write_text(xml(rows))
    head = ["Feature: f", "Scenario: s", 'Given the model "p.bpmn"', f"And an instance started with n = {n}"]
    (file := folder / "f.feature").write_text("\n".join([*head, *steps]))
    return file


@pytest.fixture
def both(cli, tmp_path):
    """What `run` says of the scenario, and the outcome of `check`."""

    def judge(rows, *steps, n="0"):
        write_feature(tmp_path, rows, steps, n)
        cli("run", "f.feature", "--json", "out.json", cwd=tmp_path)
        [result] = json.loads((tmp_path / "out.json").read_text())["scenarios"]
        return result, cli("check", "f.feature", cwd=tmp_path)

    return judge


def test_a_timer_every_minute_for_thirty_days_is_no_loop_even_if_a_race_follows(tmp_path):
    steps = ["When 30 days pass", 'And "review" is completed', 'Then "remind" has fired 43200 times']
    [scenario] = gather([write_feature(tmp_path, REMINDER, steps)]).scenarios
    assert check_scenario(scenario, MAX_STATES, MAX_MEMORY).observed == ""


def test_a_long_schedule_is_told_without_its_middle(both):
    run, check = both(REMINDER, "When 1 day passes", 'Then "remind" has fired once')
    assert (run["verdict"], check.returncode) == ("fail", 1)
    assert "more steps" in check.stdout
    assert len(check.stdout.splitlines()) < 120


@pytest.mark.parametrize(
    ("rows", "n", "step", "limit"),
    [
        (COUNTS, "0", "", "step limit"),
        (COUNTS, '"x"', "", "too large"),
        (WAITS, "0", "When 400000 days pass", "365000 days"),
        (
            WAITS,
            "0",
            "When 200000 days pass\nAnd 200000 days pass",
            "365000 days",
        ),
    ],
    ids=["steps", "size", "duration", "clock"],
)
def test_a_limit_of_the_reference_judges_nothing(both, rows, n, step, limit):
    run, check = both(rows, step, "Then the instance has failed", n=n)
    assert (run["verdict"], check.returncode) == ("error", 2)
    assert limit in run["message"]


def test_a_limit_is_known_for_one_across_the_protocol(both, cli, tmp_path):
    both(COUNTS, "Then the instance has completed")
    result = cli("run", "f.feature", "--jobs", 2, cwd=tmp_path)
    assert "0 fail, 0 unsupported, 1 error" in result.stdout


def test_the_passing_of_time_is_bounded_too():
    class Impatient(Engine):
        step_limit = 100

    engine = Impatient()
    engine.deploy(load(xml(REMINDER)))
    engine.start("p")
    with pytest.raises(StepLimitError, match="5,000; let less time pass"):
        engine.advance(engine.clock.now.max / 10_000)


@pytest.mark.parametrize("order", ["write, test", "test, write"])
@pytest.mark.parametrize("back_to", ["spin", "test"], ids=["for ever", "until the write"])
@pytest.mark.parametrize("unreduced", ["", 'Then "write" have fired in that order'])
def test_a_schedule_that_never_ends_fails_check_however_unfair(both, order, back_to, unreduced):
    _, check = both(SPINS_IF_FIRST.format(order, back_to), unreduced, 'Then "work" is waiting')
    assert check.returncode == 1
    assert "never settles" in check.stdout
    assert "spin: runs" in check.stdout


def test_branches_that_meet_again_are_no_loop(both):
    rows = """
        start | start event       | | | | | a, b
        a     | exclusive gateway | | | | | b
        b     | exclusive gateway | | | | | work
        work  | user task         | | | | |
    """
    _, check = both(rows, 'Then "start" have fired in that order')
    assert check.returncode == 0


def test_explore_shows_a_schedule_that_never_ends_beside_the_outcomes(cli, tmp_path):
    (tmp_path / "p.bpmn").write_text(xml(SPINS_IF_FIRST.format("write, test", "spin")))
    result = cli("explore", "p.bpmn", "--variables", '{"n": 0}', "--json", "out.json", cwd=tmp_path)
    found = json.loads((tmp_path / "out.json").read_text())
    assert (len(found["outcomes"]), found["complete"], found["endless"]) == (1, True, True)
    assert "some schedule never settles" in result.stdout


def test_explore_shows_the_notes_that_validate_shows(cli, tmp_path):
    model = xml("start | start event | | | | | call\ncall | task | | | | |")
    (tmp_path / "p.bpmn").write_text(
        model.replace("<task ", "<serviceTask ").replace("</task>", "</serviceTask>")
    )
    [note] = [
        line for line in cli("validate", "p.bpmn", cwd=tmp_path).stdout.splitlines() if ": note:" in line
    ]
    assert note in cli("explore", "p.bpmn", "--json", "out.json", cwd=tmp_path).stdout
    [written] = json.loads((tmp_path / "out.json").read_text())["notes"]
    assert note == "p.bpmn:{line}: note: {element}: {message}".format(**written)


def test_check_reports_every_badly_written_scenario_and_judges_the_rest(cli, tmp_path):
    (tmp_path / "p.bpmn").write_text(xml(REMINDER))
    endings = ["Then pigs fly", "Then the instance is active", 'Then "nobody" has fired once', ""]
    start = 'Scenario: s\nGiven the model "p.bpmn"\nAnd an instance started\n'
    (tmp_path / "f.feature").write_text("Feature: f\n" + "".join(f"{start}{last}\n" for last in endings))
    result = cli("check", "f.feature", cwd=tmp_path)
    assert (result.returncode, result.stdout.count("NOT JUDGED")) == (2, 3)
    assert all(f"f.feature:{line}\n" in result.stdout for line in (5, 13, 14))
    assert "1 of 4 scenarios hold" in result.stdout


def test_a_search_stops_once_it_is_no_longer_wanted():
    engine = Engine(manual_scheduler, SearchObserver())
    engine.deploy(load(branches(tasks(5))))
    engine.start("main")
    answers = iter([True, True, False])
    found = Search([engine], reduce=False, is_wanted=answers.__next__).run()
    assert (found.states, found.complete) == (3, False)


def looping(rows):
    engine = Engine(manual_scheduler, SearchObserver())
    engine.deploy(load(process(rows)))
    engine.start("p")
    return Search([engine], addressing=NOTHING_FOLLOWS, max_steps=100).run()


@pytest.mark.parametrize(
    "loop", ["700 times in parallel", "700 times in sequence", "while true, at most 700 times"]
)
def test_a_loop_with_a_known_end_meets_no_bound_even_if_a_race_follows(loop):
    found = looping(f"""
        t: task | loop: {loop} | next: one, two
        one: script task | script: n = 1
        two: script task | script: n = 2
    """)
    assert (found.cut_by, len(found.endings)) == ("", 2)


def test_such_a_loop_adds_to_the_bound_once_however_often_it_is_run():
    found = looping("start: start event | next: t\nt: task | loop: 30 times in sequence | next: t")
    assert (found.complete, found.states) == (False, 1 + 100 + 30 * 100)


def test_a_large_state_is_fingerprinted_seldom_while_there_is_no_choice(monkeypatch):
    taken, of = [], Fingerprints.of
    monkeypatch.setattr(Fingerprints, "of", lambda self, engine: taken.append(1) or of(self, engine))
    engine = Engine(manual_scheduler, SearchObserver())
    engine.deploy(load(from_table("main", repeated("task", 3000, "parallel"))))
    engine.start("main")
    assert Search([engine], addressing=NOTHING_FOLLOWS).run().complete
    assert len(taken) < 20
