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
from tests.soundness.brute_force import brute_force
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
    if found.bounds or not (expected := brute_force(xml, names, most=120)):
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
