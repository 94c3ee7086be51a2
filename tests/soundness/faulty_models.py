"""Models with a problem: the rows, the problems, and the last steps of the scenario that shows it."""

from tests.soundness.examining import FAILED
from tests.soundness.models import BYPASS, SPLIT_INTO_JOIN

FAULTY = {
    "a boundary bypasses a join": (
        BYPASS,
        {("stuck", "join")},
        [
            'the message "paid" is sent',
            "2 hours pass",
            "1 second passes",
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
        ['"ask" is completed with n = 5', FAILED],
    ),
    "an error leaves the process": (
        "id | element | trigger | next\nask | user task | | raise\nraise | end event | error lost |",
        {("failed", "raise")},
        ['"ask" is completed', FAILED],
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
        ['"ask" is completed in iteration 2', FAILED],
    ),
}
