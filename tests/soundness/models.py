"""Models that several tests examine."""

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
CALLER = """
    id   | element       | calls    | inputs | next
    ship | call activity | shipping | total  | done
    done | end event     |          |        |
"""

BOUNDED = {
    "tokens pile up": (
        """id  | element                   | on     | trigger      | script    | next
        review | user task                 |        |              |           |
        nag    | non-interrupting boundary | review | every 1 hour |           | chase
        chase  | user task                 |        |              |           |""",
        "tokens at chase pile up, and were followed up to 3",
        [],
    ),
    "only a later lap comes there": (
        """id | element           | in  | loop         | next
        box   | sub-process       |     | while again  |
        ask   | user task         | box |              | pick
        pick  | exclusive gateway | box |              | far if loopCounter == 500, near otherwise
        far   | task              | box |              |
        near  | task              | box |              |""",
        "the wait at ask was come back to 200 times, and no more",
        ["far"],
    ),
    "no value is solved for": (
        """id | element     | trigger                               | next
        wait  | catch event | when a * b == 391 and a > 1 and b > 1 | far
        far   | task        |                                       |""",
        "a was given only",
        ["far"],
    ),
    "a longer collection would come there": (
        """id | element           | in   | loop                               | next
        each  | sub-process       |      | for each item in items in sequence |
        pick  | exclusive gateway | each | | far if loopCounter > 2, near otherwise
        far   | task              | each |                                    |
        near  | task              | each |                                    |""",
        "items was given only",
        ["far"],
    ),
    "a signal can give no variables": (
        """id | element           | trigger   | next
        start | start event       | signal go | pick
        pick  | exclusive gateway |           | far if n > 0, far otherwise
        far   | task              |           |""",
        "no step can give variables to an instance of p as it starts",
        ["far"],
    ),
    "a value fits one condition only": (
        """id | element           | next
        one   | exclusive gateway | ask if x == "none", ask otherwise
        ask   | user task         | two
        two   | exclusive gateway | end if x > 5, end otherwise
        end   | end event         |""",
        "x was given a value that does not fit everywhere",
        [],
    ),
    "two events wait for one message": (
        """id | element               | on   | trigger
        wait  | receive task          |      | message go
        other | interrupting boundary | wait | message go""",
        "several events wait for the message go",
        ["other"],
    ),
    "months race days": (
        """id | element               | on  | trigger       | next
        ask   | user task             |     |               |
        days  | interrupting boundary | ask | after 30 days |
        month | interrupting boundary | ask | after 1 month |""",
        "month races another timer",
        ["month"],
    ),
}
