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
