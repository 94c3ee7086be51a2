"""Around inclusive joins the reduced search finds what the full one finds, and stays small."""

from random import Random

import pytest

from conformance.scenarios.plan import Request
from conformance.verification.exploring import locality
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.search import Search
from refengine import Engine
from tests.exploring.comparing import assert_race_survives, starting, summary
from tests.exploring.models import xml


def requests(rows):
    return [*starting(xml(rows)), *[Request("signal", {"name": "go"})] * 2]


# In each, `pick` has a path to both flows, so the join may fire before it moves or wait for it after.
_JOIN = """
    merge | exclusive gateway | | | | | join
    join  | inclusive gateway | | | | | after
    after | end event         | | | | |
"""
_PICK = "pick | exclusive gateway | | | | | merge if a == 1, join otherwise"
RACES = {
    "a token turns towards the empty flow": f"""
        fork | parallel gateway | | | | | merge, pick
        {_PICK}""",
    "the filling token is still far off": f"""
        fork | parallel gateway | | | | | pick, one
        one  | task             | | | | | two
        two  | task             | | | | | merge
        {_PICK}""",
    "the filling token is behind another join": f"""
        fork  | parallel gateway  | | | | | pick, one, inner
        one   | task              | | | | | inner
        inner | inclusive gateway | | | | | merge
        {_PICK}""",
    "a sub-process moves when its last token ends": """
        fork  | parallel gateway |     | | | | box, one
        one   | task             |     | | | | merge
        box   | sub-process      |     | | | | join, pick
        inner | task             | box | | | |
        pick  | exclusive gateway |    | | | | merge if a == 1, gone otherwise
        gone  | end event        |     | | | |""",
    "one broadcast moves both": """
        fork | parallel gateway | | |           | | pick, one
        one  | catch event      | | | signal go | | merge
        pick | catch event      | | | signal go | | join, turn
        turn | exclusive gateway | | |          | | merge if a == 1, gone otherwise
        gone | end event        | | |           | |""",
    "a boundary adds a token while the join is about to fire": """
        fork | parallel gateway          | |      |           | | work, one
        one  | catch event               | |      | signal go | | merge
        work | user task                 | |      |           | |
        more | non-interrupting boundary | | work | signal go | | join""",
}


@pytest.mark.parametrize("name", RACES)
def test_each_race_at_a_join_survives_reduction(name):
    assert_race_survives(requests(RACES[name] + _JOIN))


_KINDS = ["task", "catch event", "user task", "sub-process", "parallel gateway"]
_KINDS += ["exclusive gateway", "inclusive gateway"] * 2


def random_graph(random):
    """A fork into nodes that flow to later ones. Only a catch may lead back, so it always settles."""
    names = [f"n{number}" for number in range(random.randint(4, 7))]
    fed = random.sample(names[:4], random.randint(2, 3))
    rows = [f"fork | parallel gateway | | | | | {', '.join(fed)}"]
    for number, name in enumerate(names):
        if name not in fed:
            continue
        kind, later = random.choice(_KINDS), [*names[number + 1 :], "join", "merge"]
        targets = [*fed, *later] if kind == "catch event" else later
        exits = random.sample(sorted(set(targets)), random.randint(1 + (kind == "exclusive gateway"), 2))
        fed += exits
        if kind == "exclusive gateway":
            exits = [f"{exits[0]} if a == 1", f"{exits[1]} otherwise"]
        rows.append(f"{name} | {kind} | | | {'signal go' * (kind == 'catch event')} | | {', '.join(exits)}")
        if kind == "sub-process":
            rows.append(f"in-{name} | task | {name} | | | |")
        if kind == "user task":
            fed.append(random.choice(later))
            boundary = random.choice(["interrupting boundary", "non-interrupting boundary"])
            rows.append(f"on-{name} | {boundary} | | {name} | signal go | | {fed[-1]}")
    return "\n".join(rows) + _JOIN


def differences(seeds):
    for seed in seeds:
        graph = requests(random_graph(Random(seed)))
        if (full := summary(graph, reduce=False)) and summary(graph, reduce=True) != full:
            yield seed


def test_random_graphs_have_the_same_outcomes_and_violations():
    assert not list(differences(range(25)))


def test_those_graphs_show_a_reduction_that_overlooks_joins(monkeypatch):
    monkeypatch.setattr(locality, "moves_unnoticed", lambda instance, token: True)
    assert next(differences(range(25)), None) is not None


@pytest.mark.parametrize("first", ["inclusive gateway", "parallel gateway"])
def test_two_joins_of_a_dozen_branches_take_one_order(first):
    rows = []
    for stem, kind, then in (("a", first, "b"), ("b", "inclusive gateway", "done")):
        tasks = [f"{stem}{n}" for n in range(12)]
        rows += [f"{stem} | {kind} | | | | | {', '.join(tasks)}", f"{stem}-join | {kind} | | | | | {then}"]
        rows += [f"{name} | task | | | | | {stem}-join" for name in tasks]
    model = "\n".join([*rows, "done | end event | | | | |"])
    found = Search([Engine(manual_scheduler, SearchObserver())], requests(model), max_states=100).run()
    assert found.complete
