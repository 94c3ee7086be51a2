"""On generated models, the open search finds what searches without its shortcuts find."""

from collections import Counter
from random import Random

from hypothesis import Phase, assume, given, settings

from conformance.scenarios.survey import survey
from conformance.scenarios.tables import to_xml
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import Palette
from refengine import ModelError, load
from tests.fuzzing.generated import choosers
from tests.soundness.brute_force import anything, brute_force, work_and_time
from tests.soundness.examining import compiled, examined, problems_of, verdict_of

CONDITIONS = {"a": ["a < 1", "a == 1", "a > 1", "a != 1"], "b": ["b", "not b"]}
SCRIPTS = {"a": ["a = 0", "a = 1", "a = 2"], "b": ["b = true", "b = not b", "b = a > 1"]}
ELEMENTS = [*["user task"] * 3, "catch event", "script task", *["parallel gateway"] * 2, "exclusive gateway"]


def tangle(random, names):
    """Flows drawn with no regard for structure, as the fuzzer's generator never does: many such deadlock."""
    conditions = [each for name in names for each in CONDITIONS[name]]
    ids = [f"n{number}" for number in range(random.randint(3, 6))]

    def trigger():
        kinds = [
            "after 1 hour",
            "after 2 hours",
            "message go",
            "signal go",
            f"when {random.choice(conditions)}",
        ]
        return random.choice(kinds)

    def target(number):
        return random.choice(ids if random.random() < 0.15 else [*ids[number + 1 :], "end"][:3])

    rows = ["id | element | on | trigger | script | next"]
    for number, name in enumerate(ids):
        element = random.choice([*ELEMENTS, "inclusive gateway"])
        ways = list(dict.fromkeys(target(number) for _ in range(2 if "gateway" in element else 1)))
        if element in ("exclusive gateway", "inclusive gateway"):
            guards = [f"if {random.choice(conditions)}", random.choice(["otherwise", f"if {conditions[0]}"])]
            ways = [f"{way} {guard}" for way, guard in zip(ways, guards, strict=False)]
        waits = trigger() if element == "catch event" else ""
        script = random.choice(SCRIPTS[random.choice(names)]) if element == "script task" else ""
        rows.append(f"{name} | {element} | | {waits} | {script} | {', '.join(ways)}")
        if element == "user task" and random.random() < 0.6:
            kind, on = random.choice(
                [("interrupting", "error e"), ("interrupting", trigger()), ("non-interrupting", trigger())]
            )
            rows.append(f"on_{name} | {kind} boundary | {name} | {on} | | {target(number)}")
    orphans = [name for name in [*ids[1:], "end"] if not any(name in row.rpartition("|")[2] for row in rows)]
    start = f"start | start event | | | | {', '.join(['n0', *orphans])}"
    head, *rows = [*rows, start, "end | end event | | | |"]
    if random.random() < 0.7:
        return compiled("\n".join([head, *rows]))
    # In a sub-process with an `a` of its own, which only what happens inside can write.
    rows = [row.replace("start | start event | | | |", "first | script task | | | a = 0 |") for row in rows]
    rows += ["start | start event | | | | first", "box.a | data object | | | |"]
    return compiled(
        "\n".join([f"in | {head}", " | box | sub-process | | | |", *(f"box | {row}" for row in rows)])
    )


def compare_with_brute_force(seed, folder):
    """The kinds of problem that both found, or None if either could not finish."""
    random = Random(seed)
    names = ("a", "b") if seed % 4 == 0 else ("a",)
    xml = tangle(random, names)
    try:
        load(xml)
    except ModelError:
        return None
    found = examined(folder, xml, max_states=3000)
    if found.bounds or not (expected := brute_force(xml, anything(names), most=120)):
        return None
    reached, failures, is_trapped = expected
    by_kind = {
        kind: [each for each in found.problems if each.kind == kind] for kind in ("unreached", "failed")
    }
    unreached = {element for each in by_kind["unreached"] for element in each.ids}
    assert unreached == survey(xml).processes["p"].keys() - reached, seed
    assert {each.message.split(": ", 1)[1] for each in by_kind["failed"]} == failures, seed
    assert any(each.kind in ("stuck", "endless") for each in found.problems) == is_trapped, seed
    assert all(verdict_of(each, folder) == "pass" for each in found.faults if not each.needs_schedule), seed
    return {each.kind for each in found.faults} or {"sound"}


def test_tangled_models_have_the_problems_that_brute_force_finds(tmp_path):
    kinds = Counter(kind for seed in range(50) for kind in compare_with_brute_force(seed, tmp_path) or ())
    assert min(kinds[each] for each in ("sound", "stuck", "endless", "failed")) >= 2, kinds


def conversation(random):
    """Two pools that send and await messages in any order. Some wait with a timeout, and go back."""
    rows = {}
    messages = [(f"m{number}", *random.sample("pq", 2)) for number in range(random.randint(1, 3))]
    for pool in "pq":
        steps = [(name, "send" if sender == pool else "get") for name, sender, _ in messages]
        if random.random() < 0.3:
            random.shuffle(steps)
        for number in range(len(steps), -1, -1):
            is_before_send = steps[number:] and steps[number][1] == "send"
            if random.random() < (0.8 if is_before_send else 0.15):
                steps.insert(number, (f"{pool}{number}", "work"))
        ids = [*(f"{kind}_{name}" for name, kind in steps), f"end_{pool}"]
        opening = "send task | message hi | start_q" if pool == "p" else "start event | message hi |"
        rows[f"start_{pool}"] = (pool, opening, ids[0])
        rows[ids[-1]] = (pool, "end event | |", "")
        for (name, kind), own, after in zip(steps, ids, ids[1:], strict=False):
            if kind == "work":
                rows[own] = (pool, "user task | |", after)
            elif kind == "send":
                rows[own] = (pool, f"send task | message {name} | catch_{name}", after)
            else:
                rows[f"catch_{name}"] = (pool, f"catch event | message {name} |", after)
                if random.random() < 0.4:
                    rows[own] = (pool, "event-based gateway | |", f"catch_{name}, late_{name}")
                    rows[f"late_{name}"] = (pool, "catch event | after 1 hour |", random.choice(ids))
                else:
                    rows[own] = (pool, "task | |", f"catch_{name}")
    lines = (f"{pool} | {name} | {middle} | {after}" for name, (pool, middle, after) in rows.items())
    return compiled("\n".join(["pool | id | element | trigger | to | next", *lines]))


def compare_pools_with_brute_force(seed, folder):
    """What the open search said. Where it is bounded, what it does claim must still hold."""
    xml = conversation(Random(seed))
    found = examined(folder, xml, max_states=3000)
    if not (expected := brute_force(xml, work_and_time, most=300)):
        return None
    reached, _, is_trapped = expected
    unreached = {name for each in found.problems if each.kind == "unreached" for name in each.ids}
    assert not unreached & reached, seed
    if found.faults or not found.bounds:
        assert bool(found.faults) == is_trapped, seed
    return "faulty" if found.faults else "open" if found.bounds else "sound"


def test_pools_have_the_problems_that_brute_force_finds(tmp_path):
    verdicts = Counter(compare_pools_with_brute_force(seed, tmp_path) for seed in range(40))
    assert min(verdicts[each] for each in ("sound", "faulty", "open")) >= 2, verdicts


def test_the_fuzzers_models_have_the_same_problems_without_the_reduction(tmp_path):
    @settings(max_examples=15, phases=[Phase.generate])
    @given(choosers(256))
    def check(choose):
        models = [to_xml(table) for table in draw_processes(choose, Palette(frozenset()))]
        full = examined(tmp_path, *models, reduce=False, max_states=1500)
        assume(not any("cut short" in bound for bound in full.bounds))
        reduced = examined(tmp_path, *models)
        assert problems_of(reduced) == problems_of(full)

    check()
