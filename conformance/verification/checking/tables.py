"""The parts that the systems are made of, as model tables without a header."""

# The fork leads to the first row of each.
# Columns: id, element, in, on, trigger, script, next[, loop, calls, outputs].
WATCHERS = {
    "catch": """
        wait  | catch event | | | when a depending on a | |
    """,
    "gateway": """
        race  | event-based gateway | | |                       | | on_b, on_a, on_go
        on_b  | catch event         | | | when b depending on b | |
        on_a  | catch event         | | | when a depending on a | | later
        on_go | catch event         | | | signal go             | |
        later | catch event         | | | signal later          | |
    """,
    "boundaries": """
        work  | user task                 | |      |                       | |
        one   | non-interrupting boundary | | work | when a depending on a | |
        two   | non-interrupting boundary | | work | when a                | |
        halt  | interrupting boundary     | | work | when b depending on b | |
    """,
    "scopes": """
        box   | sub-process            |        |     |                       | |
        open  | start event            | box    |     |                       | | inner
        inner | catch event            | box    |     | when b                | |
        side  | event sub-process      | box    |     |                       | |
        on_a  | non-interrupting start | side   |     | when a depending on a | |
        halt  | interrupting boundary  |        | box | signal go             | |
    """,
    "busy host": """
        work  | script task               | |      |           | b = true |
        halt  | interrupting boundary     | | work | when a    |          |
        on_go | non-interrupting boundary | | work | signal go |          |
    """,
    "signals": """
        first  | catch event | | | signal go         | | second
        second | catch event | | | signal go; when a | |
    """,
}
# These race within themselves, so each gets one actor at most.
LARGE_WATCHERS = {
    "compensation": """
        one    | task                  | |     |            | | two, early
        on_one | compensation boundary | | one |            | | undo_1
        undo_1 | task                  | |     |            | |
        two    | task                  | |     |            | | late
        on_two | compensation boundary | | two |            | | undo_2
        undo_2 | task                  | |     |            | |
        early  | end event             | |     | compensate | |
        late   | end event             | |     | compensate | |
    """,
    "transaction": """
        deal   | transaction           |      |      |           | |
        open   | start event           | deal |      |           | | one
        one    | task                  | deal |      |           | | wait, abort
        on_one | compensation boundary |      | one  |           | | undo
        undo   | script task           | deal |      |           | a = true |
        wait   | catch event           | deal |      | when a    | | again
        abort  | end event             | deal |      | cancel    | |
        again  | end event             | deal |      | cancel    | |
        undone | interrupting boundary |      | deal | cancel    | |
        halt   | interrupting boundary |      | deal | signal go | |
    """,
    "errors": """
        box   | sub-process           |       |       |            | |
        open  | start event           | box   |       |            | | inner, wait
        wait  | catch event           | box   |       | signal go  | | other
        other | end event             | box   |       | error lost | |
        inner | sub-process           | box   |       |            | |
        enter | start event           | inner |       |            | | own
        own   | end event             | inner |       | error late | |
        side  | event sub-process     | box   |       |            | |
        first | interrupting start    | side  |       | error late | | again
        again | end event             | side  |       | error late | |
        last  | interrupting boundary |       | box   | error      | |
        top   | event sub-process     |       |       |            | |
        never | interrupting start    | top   |       | error late | |
    """,
    "escalations": """
        box   | sub-process               |      |     |                 | |
        open  | start event               | box  |     |                 | | warn
        warn  | throw event               | box  |     | escalation late | | wait
        wait  | catch event               | box  |     | when a          | | alarm
        alarm | end event                 | box  |     | escalation lost | |
        side  | event sub-process         | box  |     |                 | |
        first | non-interrupting start    | side |     | escalation late | | again
        again | end event                 | side |     | escalation late | |
        note  | non-interrupting boundary |      | box | escalation late | |
        halt  | interrupting boundary     |      | box | escalation      | |
    """,
    "inclusive join": """
        split | inclusive gateway | | |           | | merge, wait, leave
        wait  | catch event       | | | signal go | | route
        route | exclusive gateway | | |           | | merge if b, join otherwise
        leave | throw event       | | | link on   | |
        on    | catch event       | | | link on   | | merge
        merge | exclusive gateway | | |           | | join
        join  | inclusive gateway | | |           | |
    """,
    "all triggers": """
        first | catch event               | |      | all of when a; when not b    | | work
        work  | user task                 | |      |                              | |
        one   | non-interrupting boundary | | work | all of when a; when a or b   | |
        halt  | interrupting boundary     | | work | all of signal go; when not b | |
    """,
    "timers": """
        work  | user task                 | |      |                                    | |
        late  | non-interrupting boundary | | work | at 2020-01-01                      | |
        again | non-interrupting boundary | | work | every 20 minutes, 1 times          | |
        halt  | interrupting boundary     | | work | at 2030-01-01T00:40:00Z; signal go | |
    """,
    "parallel iterations": """
        box   | sub-process           |     |     |           | | done | 2 times in parallel, until not b
        open  | start event           | box |     |           | | wait |
        wait  | catch event           | box |     | when a    | |      |
        halt  | interrupting boundary |     | box | signal go | |      |
        done  | end event             |     |     |           | |      |
    """,
    "iterations in turn": """
        some  | task                  | |      |           | | more | 2 times in sequence, until a
        more  | task                  | |      |           | |      | while not a, at most 2 times
        halt  | interrupting boundary | | more | signal go | |      |
    """,
    "two calls": """
        call  | call activity             | |      |                 | | | | middle
        halt  | interrupting boundary     | | call | when a          | | | |
        note  | non-interrupting boundary | | call | escalation late | | | |
        last  | interrupting boundary     | | call | error           | | | |
    """,
    "a return": """
        call  | call activity         | |      |                   | |      | | brief
        halt  | interrupting boundary | | call | when a; signal go | | work | |
        work  | user task             | |      |                   | |      | |
    """,
    "own data": """
        box   | sub-process           |     |     |                  |           |
        box.a | data object           | box |     |                  |           |
        open  | start event           | box |     |                  |           | reset
        reset | script task           | box |     |                  | a = false | wait, set
        wait  | catch event           | box |     | when a and not b |           |
        set   | script task           | box |     |                  | a = true  |
        halt  | interrupting boundary |     | box | when a           |           |
    """,
    "two visits": """
        twice | task        |     | | |                  | box, again
        again | task        |     | | |                  | box
        box   | sub-process |     | | |                  |
        box.a | data object | box | | |                  |
        set   | script task | box | | | a = b; b = true  |
    """,
    "outputs": """
        both | task        | | |                       |                    | work, wait | | |
        work | script task | | |                       | r = true; b = true |            | | | a = r
        wait | catch event | | | when a depending on a |                    |            | | |
    """,
    "awaited token": """
        split | parallel gateway      | |      |                              | | join, work
        work  | user task             | |      |                              | | join
        halt  | interrupting boundary | | work | all of signal go; when not b | |
        join  | inclusive gateway     | |      |                              | |
    """,
}
CALLEES = {
    "middle": """
        start | start event           | |      |            | | call | |
        call  | call activity         | |      |            | |      | | inner
        other | interrupting boundary | | call | error late | |      | |
    """,
    "inner": """
        start | start event | | |                 | | warn
        warn  | throw event | | | escalation late | | wait
        wait  | catch event | | | signal go       | | own
        own   | end event   | | | error lost      | |
    """,
    "brief": """
        start | start event | | | |          | write
        write | script task | | | | a = true |
    """,
}
ACTORS = {
    "raise": "raise | script task | | | | a = true |",
    "lower": "lower | script task | | | | a = false |",
    "copy": "copy | script task | | | | b = a |",
    "throw": "throw | throw event | | | signal go | |",
    "stop": "stop | terminate end event | | | | |",
    "crash": "crash | script task | | | | a = null |",
}
LISTENER = """
    start | start event | | |           | | hear
    hear  | catch event | | | signal go | |
"""
TIMED = """
    start | start event | | | after 50 minutes | |
"""
# Two instances wait for keyed messages. One signal sets off the sender and, in each receiver, what races it.
SENDER = """
    start | start event | | |                         | | go
    go    | catch event | | | signal go               | | one
    one   | throw event | | | message mail keyed by a | | two
    two   | end event   | | | message mail keyed by a | |
"""
RECEIVERS = {
    "a new key": """
        start | start event               | |      |                         |          | work, go
        work  | catch event               | |      | message mail keyed by a |          |
        go    | catch event               | |      | signal go               |          | raise
        raise | script task               | |      |                         | a = true |
    """,
    "a late wait": """
        start | start event               | |      |                         |          | go
        go    | catch event               | |      | signal go               |          | work
        work  | receive task              | |      | message mail keyed by a |          |
    """,
}
STARTED = """
    start | start event | | | message mail | |
"""
