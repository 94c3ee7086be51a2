"""Groups of engines whose faults are known, because they are mutants."""

import json
from functools import cache

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.judging.grouping import clustering
from conformance.judging.grouping.diagnosis import symptom_of
from conformance.judging.grouping.graph import processes_of
from conformance.judging.grouping.group import Group
from conformance.judging.grouping.groups import RecordedCause, groups_of
from conformance.judging.grouping.likeness import WEIGHTS
from conformance.judging.grouping.symptom import Manner
from conformance.judging.grouping.tracing import Trace
from conformance.judging.results_file import results_text
from conformance.judging.trial import DEADLOCKED
from conformance.mutants import mutant_named
from conformance.scenarios.feature_files import read_scenarios
from conformance.scenarios.scenario import Step
from tests.grouping.fitting import Sample, fitted
from tests.grouping.mutant_engines import causes_of, results_of
from tests.grouping.scoring import Score, score
from tests.reports.sample import MARKUP, result

THREE = ("level-triggered", "signal-end-is-plain", "handler-cancels-nothing")
suite = cache(read_scenarios)


@cache
def run_of(*names):
    return results_of([*map(mutant_named, names)], suite())


def failures_of(run):
    return [each for each in run.scenarios if each.verdict == "fail"]


def failing_with(scenario, observed):
    step = len(scenario.steps) - 1
    judgement = evolve(scenario.judgement, verdict="fail", step=step, observed=observed, instances=())
    return evolve(scenario, judgement=judgement, runs={"fail": 1})


def test_the_largest_group_of_each_of_three_faults_says_what_it_is():
    run = run_of(*THREE)
    groups, causes = groups_of(run.scenarios), causes_of(run, [*map(mutant_named, THREE)], suite())
    titles = {causes[group.example]: group.title for group in reversed(groups)}
    assert "non-interrupting conditional boundary fires too often" in titles["level-triggered"]
    assert "does not fire, in models with a signal end event" in titles["signal-end-is-plain"]
    assert "handler start leaves tokens that it should cancel" in titles["handler-cancels-nothing"]
    assert score(groups, causes).share >= 0.9


def test_each_failure_is_in_one_group_and_rulings_are_apart_and_last():
    run = run_of(*THREE)
    groups = groups_of(run.scenarios)
    assert sorted(name for each in groups for name in each.scenarios) == sorted(
        each.id for each in failures_of(run)
    )
    assert all(run.by_id[name].differs == each.differs for each in groups for name in each.scenarios)
    order = [(each.differs, -len(each.scenarios)) for each in groups]
    assert order == sorted(order) and groups[-1].differs
    assert all(each.guess and each.example == each.scenarios[0] for each in groups)
    assert {run.by_id[each.nearest_pass].verdict for each in groups} == {"pass"}


def test_ids_play_no_part():
    run = run_of(*THREE)
    numbers = {each.id: f"s{number}" for number, each in enumerate(run.scenarios)}
    renamed = groups_of([evolve(each, id=numbers[each.id]) for each in run.scenarios])
    expected = {frozenset(map(numbers.get, each.scenarios)) for each in groups_of(run.scenarios)}
    assert {frozenset(each.scenarios) for each in renamed} == expected


def test_another_process_finds_the_same_groups(cli, tmp_path, monkeypatch):
    file = tmp_path / "results.json"
    file.write_text(results_text(run_of(*THREE), file))
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    cli("report", file, "--json", tmp_path / "again.json")
    first, again = (json.loads(each.read_text())["groups"] for each in (file, tmp_path / "again.json"))
    assert first == again and len(first) >= 3


@pytest.mark.parametrize(
    ("observed", "words"),
    [
        (f"{DEADLOCKED}: the loop waits for itself", "the engine deadlocks"),
        ("the engine answered engine: no thread left: pool 7", 'the engine reports "no thread left"'),
    ],
)
def test_a_title_names_what_the_failing_models_share(observed, words):
    def is_hit(scenario):
        tables = [
            [dict(zip(step.table[0], row, strict=True)) for row in step.table]
            for step in scenario.steps
            if step.text.startswith("the process") and step.table
        ]
        kinds = {row["id"]: row["element"] for table in tables for row in table}
        rows = [row for table in tables for row in table if row["element"] == "interrupting boundary"]
        return any(kinds.get(name) == "user task" for row in rows for name in row["next"].split(", "))

    run = [failing_with(each, observed) if is_hit(each) else each for each in run_of().scenarios]
    run = [each for each in run if "non-interrupting" not in str(each.steps)]
    [group] = [each for each in groups_of(run) if not each.differs]
    assert group.title == f"A user task straight after a boundary: {words}"


def test_the_example_is_the_smallest_that_is_not_flaky():
    by_id = run_of().by_id
    small, large = (
        failing_with(by_id[name], DEADLOCKED)
        for name in ("catch-signal-parallel", "interrupted-join-forgotten")
    )
    assert groups_of([large, small])[0].example == small.id
    assert groups_of([large, evolve(small, runs={"pass": 1, "fail": 1})])[0].example == large.id


@pytest.mark.parametrize(
    ("mutant", "scenario", "manner", "blamed"),
    [
        ("level-triggered", "edge-rule-stays-true", Manner.REPEATS, "non-interrupting conditional boundary"),
        ("conditional-arm-unarmed", "arm-conditional-wins", Manner.SILENT, "conditional gateway arm"),
        (
            "handler-cancels-nothing",
            "interrupting-start-signal",
            Manner.SPARES,
            "interrupting signal handler start",
        ),
        (
            "false-does-not-rearm",
            "edge-rule-every-edge",
            Manner.SPENT,
            "non-interrupting conditional boundary",
        ),
        ("join-counts-tokens", "parallel-join-counts-flows", Manner.LEAKS, "join"),
        ("inclusive-join-consumes-spares", "inclusive-join-counts-flows", Manner.HOLDS, "inclusive gateway"),
        (
            "compensation-end-is-plain",
            "compensation-end-spares-other-tokens",
            Manner.SKIPS,
            "compensating task",
        ),
        ("active-work-compensated", "compensate-active-sub-process", Manner.RUNS, "compensating task"),
        ("throw-never-waits", "compensation-beside-signal", Manner.HURRIES, "compensation throw event"),
        (
            "error-climbs-one-scope",
            "compensation-error-climbs-from-throw",
            Manner.SILENT,
            "interrupting error boundary",
        ),
        (
            "boundary-always-interrupts",
            "non-interrupting-boundary-timer",
            Manner.CANCELS,
            "non-interrupting timer boundary",
        ),
        ("signal-buffered", "catch-signal-late", Manner.UNDUE, "signal catch event"),
        ("error-is-false", "error-in-sweep", Manner.SURVIVES, ""),
        ("non-boolean-accepted", "validation-not-boolean/sum", Manner.ACCEPTS, ""),
    ],
)
def test_a_difference_is_traced_to_where_it_began(mutant, scenario, manner, blamed):
    [failure] = results_of(
        [mutant_named(mutant)], [each for each in suite() if each.id == scenario]
    ).scenarios
    symptom = symptom_of(failure)
    assert (symptom.manner, " ".join(each.description for each in symptom.blamed)) == (manner, blamed)


def test_a_handler_is_not_blamed_if_the_event_before_its_throw_is_silent():
    scenario = run_of().by_id["compensate-from-any-handler/conditional"]
    [process] = processes_of(scenario).values()
    handler = next(each for each in process.values() if each.compensates)
    trace = Trace(process, {"state": "active", "completed": [], "waiting": []})
    symptom = trace.absent(handler.id)
    assert (symptom.manner, [each.role for each in symptom.blamed]) == (Manner.SILENT, ["handler start"])


def test_errors_are_told_apart_by_their_words_and_not_by_the_state_printed_after_them():
    dump = "Execution[ id 7 ] - definition order - activity task - parent scope - tenant none - revision one"
    errors = (
        "No outgoing flow was selected in",
        "No outgoing flow was selected in",
        "Timer lacks a due date:",
    )
    run = [
        failing_with(scenario, f"the engine answered engine: {error} {dump}")
        for scenario, error in zip(run_of().scenarios, errors, strict=False)
    ]
    assert [len(each.scenarios) for each in groups_of(run)] == [2, 1]


def test_one_error_is_one_group_though_many_reach_it_by_each_of_two_ways():
    errors = ("loop deadlock: emit park check spawn fork", "loop deadlock: emit park check open scope")
    run = [
        failing_with(scenario, f"the engine answered engine: {errors[number % 2]}")
        for number, scenario in enumerate(run_of().scenarios[:80])
    ]
    assert len([each for each in groups_of(run) if not each.differs]) == 1


def test_invalid_models_that_no_clause_has_rejected_are_one_group():
    invalid = ("link-without-target", "cancel-end-in-process", "error-thrown-without-code")
    [group] = groups_of([failing_with(run_of().by_id[name], "it was deployed") for name in invalid])
    assert group.title.endswith("nvalid model is accepted (3 kinds of mistake)")


@pytest.mark.parametrize(("size", "clusters"), [(1, 1), (20, 2)])
def test_large_clusters_must_be_more_alike_to_merge(size, clusters):
    vectors = {(side, number): {"both": 1.05, side: 2.0} for side in "ab" for number in range(size)}
    assert len(clustering.clusters_of(vectors)) == clusters


def test_the_fit_begins_with_the_weights_in_use_and_scores_the_groups_that_users_get():
    run = run_of(*THREE)
    causes = causes_of(run, [*map(mutant_named, THREE)], suite())
    sample = Sample.of(run, causes)
    (first, weights), *later = fitted([sample], [], rounds=1)
    assert sample.scored(weights) == score(groups_of(run.scenarios), causes)
    assert all(merit >= first for merit, _ in later)


def test_a_recorded_cause_overrides_the_guess():
    run = run_of(*THREE)
    one, other = (group.example for group in groups_of(run.scenarios)[:2])
    cause = RecordedCause("both", "Both", "design", "As documented.")
    [group] = [each for each in groups_of(run.scenarios, {one: cause, other: cause}) if not each.guess]
    assert (set(group.scenarios), group.title, group.kind) == ({one, other}, "Both", "design")


@settings(max_examples=150)
@given(st.data())
def test_whatever_a_results_file_holds_is_grouped(data):
    """Any step may have failed, on another scenario's observation, and models and steps may be unreadable."""
    scenarios, failures = st.sampled_from(run_of(*THREE).scenarios), []
    for number in range(data.draw(st.integers(1, 6))):
        scenario, other = data.draw(scenarios), data.draw(scenarios)
        judgement = evolve(
            data.draw(st.sampled_from([scenario, other])).judgement,
            verdict="fail",
            step=data.draw(st.none() | st.integers(0, len(scenario.steps) - 1)),
            observed=data.draw(
                st.sampled_from(
                    ["", MARKUP, f"the engine answered engine: {MARKUP}", "the engine answered engine: {} 7"]
                )
            ),
        )
        models = data.draw(st.sampled_from([scenario.models, scenario.models, other.models, (), ("<no",)]))
        steps = data.draw(st.sampled_from([scenario.steps] * 3 + [(Step("Then", "what"), *scenario.steps)]))
        failures.append(evolve(scenario, id=str(number), judgement=judgement, models=models, steps=steps))
    groups = groups_of(failures)
    assert sum(len(each.scenarios) for each in groups) == len(failures)
    assert all(each.title and "\n" not in each.title for each in groups)


@pytest.mark.parametrize("kinds", [1, 7, 10**6])
def test_the_work_of_clustering_grows_no_faster_than_the_failures(monkeypatch, kinds):
    same_error = WEIGHTS["said"] ** 0.5

    def work(count):
        products, dot = [], clustering._dot
        with monkeypatch.context() as patch:
            patch.setattr(clustering, "_dot", lambda one, other: products.append(1) or dot(one, other))
            clusters = clustering.clusters_of({n: {str(n % kinds): same_error} for n in range(count)})
        assert sorted(n for each in clusters for n in each) == [*range(count)]
        assert kinds > count or len(clusters) == kinds
        return len(products)

    assert work(4000) <= 5 * work(1000)


def test_the_measure():
    groups = [Group("", ids[0], tuple(ids)) for ids in ("abc", "de", "f", "g")]
    causes = dict(zip("abcdef", "xxyyzz", strict=True))
    assert score(groups, causes) == Score(failures=6, with_own_cause=2 + 1 + 1, causes=3, groups=3)


def test_a_run_without_failures_has_no_groups():
    assert groups_of([result("a", "pass"), result("b", "error"), result("c", "unsupported")]) == []
