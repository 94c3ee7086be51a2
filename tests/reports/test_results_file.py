import json
from itertools import permutations
from pathlib import Path

import pytest
from attrs import evolve

from conformance.errors import InputError
from conformance.judging.baseline.file import read_baseline
from conformance.judging.baseline.gate import compare
from conformance.judging.results_file import merge, read_results, read_runs
from conformance.reports import badge, junit, status
from conformance.reports.rows import Run
from tests.reports.sample import MARKUP, result, results, save

# Written by the first release. Never regenerate them: they stand for the files that users have kept.
KEPT = Path(__file__).with_name("format_1")


def test_files_of_format_1_still_open():
    run, known = read_results(KEPT / "results.json"), read_baseline(KEPT / "baseline.toml")
    verdicts = {each.id: each.verdict for each in run.scenarios}
    assert verdicts == {"a": "pass", "b": "fail", "c": "unsupported", "d": "error"}
    assert known.reasons == {"b": "It breaks. Seen since 0.1.", "c": "not yet"}
    assert [news.result.id for news in compare(run, known).news] == ["d"]


def test_results_come_back_as_they_were_written(tmp_path):
    kept = read_results(KEPT / "results.json")
    odd = results(
        result(MARKUP, "fail", runs={"pass": 2, "fail": 1}, step=0), complete=False, other_shards=("x",)
    )
    for run in (kept, odd):
        assert read_results(save(tmp_path / "copy.json", run)) == run


def test_a_byte_order_mark_and_added_fields_do_no_harm(tmp_path):
    document = json.loads((KEPT / "results.json").read_text())
    document["novel"] = document["engine"]["novel"] = document["scenarios"][0]["novel"] = 1
    (tmp_path / "r.json").write_text(json.dumps(document, indent=1), encoding="utf-8-sig", newline="\r\n")
    assert read_results(tmp_path / "r.json") == read_results(KEPT / "results.json")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:500], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: "[]", "not a results file"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer format 2"),
        (lambda text: text.replace('"verdict": "fail"', '"verdict": "ok"'), r"scenarios\[1\].verdict"),
        (lambda text: text.replace('"id": "b"', '"id": "a"'), "twice"),
        (lambda text: text.replace('"id": "b"', '"id": "z"'), "not in `suite`"),
        (lambda text: text.replace('"step": 1', '"step": 9'), "no step 9"),
        (lambda text: text.replace('"state"', '"mood"'), "state"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, spoil, cause):
    (tmp_path / "r.json").write_text(spoil((KEPT / "results.json").read_text()))
    with pytest.raises(InputError, match=cause):
        read_results(tmp_path / "r.json")


def test_a_wrong_value_anywhere_is_refused_or_harmless(tmp_path):
    document = json.loads((KEPT / "results.json").read_text())
    document |= {"scenarios": document["scenarios"][1:2], "clauses": []}
    refused = 0
    for holder in (document, document["engine"], *document["scenarios"], *document["scenarios"][0]["steps"]):
        for key, value in holder.items():
            for holder[key] in (None, "x", 1.0, [[1]], {"x": 1}):
                (tmp_path / "r.json").write_text(json.dumps(document))
                try:
                    run = Run(read_results(tmp_path / "r.json"))
                except InputError:
                    refused += 1
                else:
                    assert all(form.render([run]) for form in (status, junit, badge))
            holder[key] = value
    assert refused


FIRST = results(result("a", "pass"), unrun="b", other_shards=("b",))
SECOND = evolve(FIRST, scenarios=(result("b", "fail"),), other_shards=("a",))


def test_shards_merge_in_any_order_and_may_overlap():
    whole = results(result("a", "pass"), result("b", "fail"))
    assert merge(FIRST, SECOND) == merge(SECOND, FIRST) == merge(whole, FIRST) == whole
    assert merge(FIRST, FIRST).other_shards == ("b",)
    assert not merge(FIRST, evolve(SECOND, complete=False)).complete


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"engine": evolve(FIRST.engine, version="2.0")}, "version 2.0"),
        ({"engine": evolve(FIRST.engine, capabilities=frozenset({"timer"}))}, "capabilities"),
        ({"suite_version": "9"}, "suite is version 9"),
        ({"suite": {**FIRST.suite, "c": ()}}, "as in the scenario c"),
        ({"scenarios": (evolve(result("a", "pass"), steps=()),)}, "as in the scenario a"),
        ({"scenarios": (result("a", "fail"),)}, "a is fail here and pass there"),
    ],
)
def test_shards_that_do_not_belong_together_are_refused(tmp_path, changed, cause):
    with pytest.raises(InputError, match=cause):
        read_runs([save(tmp_path / "1.json", FIRST), save(tmp_path / "2.json", evolve(SECOND, **changed))])


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_shards_of_the_suite_merge_with_a_run_of_other_files(tmp_path, order):
    runs = FIRST, SECOND, results(result("own", "pass"), paths=("features",))
    [merged] = read_runs([save(tmp_path / f"{number}.json", runs[number]) for number in order])
    assert (merged.by_id.keys(), merged.paths, merged.complete) == ({"a", "b", "own"}, ("features",), True)
