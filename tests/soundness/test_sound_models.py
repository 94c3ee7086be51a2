"""A sound model has no problem, and meets no bound."""

import pytest

from tests.soundness.examining import (
    compiled,
    examined,
)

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
        pick  | exclusive gateway |                     | done if ok or n > 100, ask otherwise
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
    "an output sets a part of a variable": """
        id   | element           | outputs               | next
        ask  | user task         | order.paid = amount   | more
        more | user task         | items[1] = amount     | pick
        pick | exclusive gateway |                       | a if order.paid > 5 and order.due == 1, b otherwise
        a    | task              |                       |
        b    | task              |                       |""",
    "a message carries what its sender computes": """
        pool  | id    | element           | trigger       | inputs             | to    | next
        buyer | order | send task         | message order | amount = total * 2 | taken |
        shop  | taken | start event       | message order |                    |       | pick
        shop  | pick  | exclusive gateway |               | | | a if amount == 14, b otherwise
        shop  | a     | task              |               |                    |       |
        shop  | b     | task              |               |                    |       |""",
    "two pools talk": """
        pool  | id    | element      | trigger       | to    | next
        buyer | order | send task    | message order | taken | wait
        buyer | wait  | receive task | message bill  |       |
        shop  | taken | start event  | message order |       | count
        shop  | count | user task    |               |       | bill
        shop  | bill  | send task    | message bill  | wait  |""",
}


@pytest.mark.parametrize("rows", SOUND.values(), ids=SOUND)
def test_a_sound_model_has_no_problem_and_no_bound(tmp_path, rows):
    found = examined(tmp_path, compiled(rows), max_states=5000)
    assert (found.problems, found.bounds) == ([], {})
