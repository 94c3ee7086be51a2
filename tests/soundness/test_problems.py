"""Each kind of problem is found, by a shortest way, and its scenario shows it. Sound models have none."""

import pytest

from tests.soundness.examining import compiled, examined, problems_of, steps_of, verdict_of

BYPASS = """
    id     | element               | on     | trigger       | next
    start  | start event           |        |               | fork
    fork   | parallel gateway      |        |               | review, paid
    review | user task             |        |               | join
    late   | interrupting boundary | review | after 2 hours |
    paid   | catch event           |        | message paid  | join
    join   | parallel gateway      |        |               | done
    done   | end event             |        |               |
"""
SPLIT_INTO_JOIN = """
    id    | element           | next
    start | start event       | split
    split | exclusive gateway | big if total > 100, small if total <= 100
    big   | service task      | join
    small | service task      | join
    join  | parallel gateway  | done
    done  | end event         |
"""
NEVER_JOINS = """
    split | exclusive gateway |  |  |  | join if true, never if false
    never | task              |  |  |  | join
    join  | parallel gateway  |  |  |  |
"""
HEAD = "id | element | in | on | trigger | next"

FAULTY = {
    "a boundary bypasses a join": (
        BYPASS,
        {("stuck", "join")},
        [
            'the message "paid" is sent',
            "2 hours pass",
            "the instance is waiting at nothing",
            '"done" has not fired',
        ],
    ),
    "a choice runs into a join": (
        SPLIT_INTO_JOIN,
        {("stuck", "join"), ("unreached", "done")},
        ["the instance is waiting at nothing", '"done" has not fired'],
    ),
    "a condition can never hold": (
        "id | element | trigger\nwait | catch event | when n > 2 and n < 1",
        {("stuck", "wait")},
        ['the instance is waiting at "wait"'],
    ),
    "conditions leave a gap": (
        """id | element           | next
        ask   | user task         | pick
        pick  | exclusive gateway | a if n < 5, b if n > 5
        a     | task              |
        b     | task              |""",
        {("failed", "pick")},
        ['"ask" is completed with n = 5', "the instance has failed"],
    ),
    "an error leaves the process": (
        "id | element | trigger | next\nask | user task | | raise\nraise | end event | error lost |",
        {("failed", "raise")},
        ['"ask" is completed', "the instance has failed"],
    ),
    "a service fails past a join": (
        """id  | element               | on     | trigger        | next
        start  | start event           |        |                | fork
        fork   | parallel gateway      |        |                | charge, pack
        charge | service task          |        |                | join
        pack   | service task          |        |                | join
        denied | interrupting boundary | charge | error declined |
        join   | parallel gateway      |        |                |""",
        {("stuck", "join")},
        ['"charge" fails with the error "declined"', "the instance is waiting at nothing"],
    ),
    "a loop of tasks has no way out": (
        "id | element | next\nstart | start event | a\na | user task | b\nb | task | a",
        {("endless", "a", "b")},
        ['the instance is waiting at "a"', '"a" is completed', 'the instance is waiting at "a"'],
    ),
    "the second iteration has its own item": (
        """id | element           | in   | loop                               | next
        each  | sub-process       |      | for each item in items in parallel |
        ask   | user task         | each |                                    | pick
        pick  | exclusive gateway | each | | ok if item.n > 0 or loopCounter < 2
        ok    | task              | each |                                    |""",
        {("failed", "pick")},
        ['"ask" is completed in iteration 2', "the instance has failed"],
    ),
}


@pytest.mark.parametrize(("rows", "problems", "last_steps"), FAULTY.values(), ids=FAULTY)
def test_a_problem_comes_with_a_shortest_scenario_that_shows_it(tmp_path, rows, problems, last_steps):
    found = examined(tmp_path, compiled(rows))
    assert problems_of(found) == problems
    [fault] = found.faults
    steps = steps_of(fault)
    started = next(number for number, step in enumerate(steps) if "started" in step)
    assert steps[started + 1 :] == last_steps
    assert verdict_of(fault, tmp_path) == "pass"
    assert not fault.needs_schedule


def test_only_the_tasks_that_must_be_are_held(tmp_path):
    [fault] = examined(tmp_path, compiled(FAULTY["a service fails past a join"][0])).faults
    assert [step for step in steps_of(fault) if "held" in step] == ['"charge" is held']


SOUND = {
    "a condition waits for a write": "id | element | trigger\nwait | catch event | when a.sum * 2 > 301",
    "two variables are compared": """
        id   | element           | next
        pick | exclusive gateway | a if x < y and y < 3 and x > 2, b if s == "yes", c otherwise
        a    | task              |
        b    | task              |
        c    | task              |""",
    "a script stands between the value and the condition": """
        id   | element           | script                | next
        add  | script task       | gross = net + 19      | copy
        copy | script task       | due = gross; t = s + "!" | pick
        pick | exclusive gateway |                       | a if due == 119, b otherwise
        a    | task              |                       |
        b    | task              |                       |""",
    "a service answers differently the next time": """
        id    | element           | next
        start | start event       | poll
        poll  | service task      | pick
        pick  | exclusive gateway | done if ready, poll otherwise
        done  | end event         |""",
    "a task decides what a script began": """
        id    | element           | script              | next
        begin | script task       | ok = false; n = 0   | ask
        ask   | user task         |                     | count
        count | script task       | n = n + 1           | pick
        pick  | exclusive gateway |                     | done if ok or n > 1000, ask otherwise
        done  | end event         |                     |""",
    "a reminder repeats for ever": """
        id     | element                   | on     | trigger      | next
        review | user task                 |        |              |
        nag    | non-interrupting boundary | review | every 1 hour | mail
        mail   | task                      |        |              |""",
    "only the completion's own commit gets past a boundary": """
        id   | element               | on  | trigger    | next
        ask  | user task             |     |            | pick
        stop | interrupting boundary | ask | when n > 0 |
        pick | exclusive gateway     |     |            | a if n > 0, b otherwise
        a    | task                  |     |            |
        b    | task                  |     |            |""",
    "a loop asks until it is told to stop": "id | element | loop\nask | user task | while again",
    "a sub-process's variable is given by one task and read after the next": """
        id     | element           | in  | next
        box    | sub-process       |     |
        box.ok | data object       | box |
        ask    | user task         | box | wait
        wait   | receive task      | box | pick
        pick   | exclusive gateway | box | a if ok, b otherwise
        a      | task              | box |
        b      | task              | box |""",
    "a task's output is mapped": """
        id   | element           | outputs       | next
        ask  | user task         | paid = amount | pick
        pick | exclusive gateway |               | a if paid > 7, b otherwise
        a    | task              |               |
        b    | task              |               |""",
    "a message starts it with its variables": """
        id    | element           | trigger       | next
        start | start event       | message order | pick
        pick  | exclusive gateway |               | a if n > 7, b otherwise
        a     | task              |               |
        b     | task              |               |""",
    "a timer starts it again and again": """
        id    | element     | trigger      | next
        start | start event | every 1 hour | ask
        ask   | user task   |              |""",
    "five iterations are compensated": """
        id     | element               | on   | trigger    | loop                | next
        book   | user task             |      |            | 5 times in sequence | undo
        booked | compensation boundary | book |            |                     | cancel
        cancel | task                  |      |            |                     |
        undo   | end event             |      | compensate |                     |""",
    "a month repeats for ever": """
        id  | element                   | on  | trigger
        ask | user task                 |     |
        nag | non-interrupting boundary | ask | every 1 month""",
    "each start event gets its turn": """
        id    | element     | trigger
        past  | start event | at 2020-01-01T00:00:00Z
        later | start event | after 1 hour
        asked | start event | message go""",
    "a time is in the data": "id | element | trigger\nwait | catch event | after the value of delay",
    "twenty iterations wait": "id | element | loop\nask | user task | 20 times in parallel",
    "two pools talk": """
        pool  | id    | element      | trigger       | to    | next
        buyer | order | send task    | message order | taken | wait
        buyer | wait  | receive task | message bill  |       |
        shop  | taken | start event  | message order |       | bill
        shop  | bill  | send task    | message bill  | wait  |""",
}


@pytest.mark.parametrize("rows", SOUND.values(), ids=SOUND)
def test_a_sound_model_has_no_problem_and_no_bound(tmp_path, rows):
    found = examined(tmp_path, compiled(rows), max_states=5000)
    assert (found.problems, found.bounds) == ([], {})


def test_a_task_may_be_completed_at_any_moment_before_a_timer(tmp_path):
    """The limit comes first only if the work takes over two hours, and `slow` ends it after 150 minutes."""
    rows = """
        id    | element               | on   | trigger           | next
        fork  | parallel gateway      |      |                   | work, limit
        work  | user task             |      |                   | pause
        slow  | interrupting boundary | work | after 150 minutes | stop
        pause | catch event           |      | after 1 hour      | stop
        stop  | terminate end event   |      |                   |
        limit | catch event           |      | after 3 hours     | late
        late  | end event             |      | error late        |
    """
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert steps_of(fault)[1:] == [
        "7201 seconds pass",
        '"work" is completed',
        "3599 seconds pass",
        "the instance has failed",
    ]
    assert (verdict_of(fault, tmp_path), fault.needs_schedule) == ("pass", False)


@pytest.mark.parametrize(
    ("rows", "elements"),
    [
        ("id | element | next\nstart | start event | a\na | task | b\nb | task | a", ("a", "b")),
        ("id | element | script | next\nstart | start event | | a\na | script task | n = n + 1 | a", ("a",)),
        (
            """id | element           | script    | next
            start | script task       | n = 2     | a
            a     | script task       | n = n - 1 | pick
            pick  | exclusive gateway |           | a if n != 3""",
            ("a", "pick"),
        ),
        ("id | element | loop\na | task | while again", ("a",)),
        (
            """id | element           | script    | next
            start | script task       | n = 0     | a
            a     | script task       | n = n + 1 | pick
            pick  | exclusive gateway |           | a if n > 0""",
            ("a", "pick"),
        ),
    ],
)
def test_a_loop_that_never_waits_is_endless_even_if_it_counts(tmp_path, rows, elements):
    found = examined(tmp_path, compiled(rows))
    assert (problems_of(found), found.bounds) == ({("endless", *elements)}, {})
    assert '"a" is held' in steps_of(found.faults[0])
    assert verdict_of(found.faults[0], tmp_path) == "pass"


def test_a_loop_with_no_task_to_hold_is_shown_by_the_step_limit(tmp_path):
    [fault] = examined(
        tmp_path, compiled("id | element | next\ns | start event | x\nx | exclusive gateway | x")
    ).faults
    assert (fault.kind, fault.elements, verdict_of(fault, tmp_path)) == ("endless", ("x",), "error")
    assert "never answers the last request" in fault.witness.remarks[0]


@pytest.mark.parametrize("element", ["end event", "user task", "parallel gateway"])
def test_a_loop_that_leaves_a_token_on_each_lap_is_endless(tmp_path, element):
    rows = f"""
        id    | element          | next
        start | start event      | a
        a     | task             | fork if true, never if false
        fork  | parallel gateway | a, left
        never | user task        | left
        left  | {element}        |
    """
    found = examined(tmp_path, compiled(rows))
    [endless] = [each for each in found.faults if each.kind == "endless"]
    assert {"a", "fork"} <= set(endless.elements) <= {"a", "fork", "left"}
    assert found.states < 5000


def test_what_runs_beside_an_endless_loop_is_still_reached(tmp_path):
    rows = "id | element | next\nfork | parallel gateway | a, b\na | task | a\nb | task | c\nc | task |"
    assert problems_of(examined(tmp_path, compiled(rows))) == {("endless", "a")}


def test_a_problem_of_one_schedule_says_so_and_gives_it(tmp_path):
    rows = """
        id    | element           | script     | next
        start | script task       | ok = true  | fork
        fork  | parallel gateway  |            | spoil, pick
        spoil | script task       | ok = false |
        pick  | exclusive gateway |            | done if ok
        done  | end event         |            |
    """
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert (fault.kind, fault.elements, fault.needs_schedule) == ("failed", ("pick",), True)
    assert any("spoil: commits ok = false" in remark for remark in fault.witness.remarks)


CALLER = """
    id   | element       | calls    | inputs | next
    ship | call activity | shipping | total  | done
    done | end event     |          |        |
"""


def test_a_called_instance_is_addressed_and_gets_its_values_from_its_caller(tmp_path):
    callee = """
        id    | element           | next
        total | data input        |
        pick  | exclusive gateway | pack if total == 42, ok otherwise
        ok    | end event         |
        pack  | user task         | split
        split | exclusive gateway | join if true, never if false
        never | task              | join
        join  | parallel gateway  |
    """
    found = examined(tmp_path, compiled(CALLER), compiled(callee, "shipping"))
    assert problems_of(found) == {("stuck", "join"), ("unreached", "never")}
    assert steps_of(found.faults[0])[:2] == [
        'an instance of "p" started with total = 42',
        '"pack" is completed in "shipping#1"',
    ]
    assert verdict_of(found.faults[0], tmp_path) == "pass"


def test_a_loop_round_a_call_comes_to_an_end(tmp_path):
    caller = "id | element | calls | loop\nship | call activity | shipping | while again"
    found = examined(tmp_path, compiled(caller), compiled("id | element\npack | user task", "shipping"))
    assert (found.problems, found.bounds) == ([], {})


def test_a_loop_round_a_call_that_never_waits_is_endless(tmp_path):
    caller = "id | element | calls | loop\nship | call activity | shipping | while again"
    found = examined(tmp_path, compiled(caller), compiled("id | element\npack | task", "shipping"))
    assert (problems_of(found), found.states < 1000) == ({("endless", "ship", "pack")}, True)


def test_a_deadline_is_reached_past_any_number_of_reminders(tmp_path):
    rows = """
        id   | element                   | on  | trigger       | next
        ask  | user task                 |     |               |
        nag  | non-interrupting boundary | ask | every 1 hour  |
        late | interrupting boundary     | ask | after 30 days | lost
        lost | end event                 |     | error lost    |
    """
    found = examined(tmp_path, compiled(rows))
    assert (steps_of(found.faults[0])[1:], found.bounds) == (["30 days pass", "the instance has failed"], {})


def test_a_start_timer_whose_date_has_passed_fires_before_anything_else(tmp_path):
    rows = """
        id    | element     | trigger                 | next
        past  | start event | at 2020-01-01T00:00:00Z | lost
        asked | start event | message go              | lost
        lost  | end event   | error lost              |
    """
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert (steps_of(fault), verdict_of(fault, tmp_path)) == (['the instance "p#1" has failed'], "pass")


def test_a_missing_callee_fails_and_makes_nothing_unreached(tmp_path):
    found = examined(tmp_path, compiled(CALLER))
    assert (problems_of(found), found.undecided) == ({("failed", "ship")}, ["done"])
    assert "'shipping', and no such process is deployed" in found.faults[0].message


@pytest.mark.parametrize(("trigger", "fires"), [("every 1 hour", "task"), ("signal go", "user task")])
def test_an_instance_is_stuck_though_an_event_sub_process_can_still_run(tmp_path, trigger, fires):
    rows = f"""{HEAD}{NEVER_JOINS.rstrip()}
        side | event sub-process      |      | |           |
        tick | non-interrupting start | side | | {trigger} | work
        work | {fires}                | side | |           |"""
    found = examined(tmp_path, compiled(rows))
    assert problems_of(found) == {("stuck", "join"), ("unreached", "never")}


def test_an_instance_that_a_message_can_still_end_is_not_stuck(tmp_path):
    rows = f"""{HEAD}{NEVER_JOINS.rstrip()}
        side | event sub-process  |      | |              |
        stop | interrupting start | side | | message stop |"""
    assert not examined(tmp_path, compiled(rows)).faults


def test_what_follows_outside_work_that_races_a_terminate_is_not_called_unreached(tmp_path):
    found = examined(
        tmp_path,
        compiled(
            """
            id     | element             | next
            start  | start event         | fork
            fork   | parallel gateway    | charge, stop
            charge | service task        | ship
            ship   | user task           |
            stop   | terminate end event |
            """
        ),
    )
    assert (found.problems, found.undecided, len(found.bounds)) == ([], ["ship"], 1)
