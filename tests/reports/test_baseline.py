import re
import tomllib

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from conformance.baseline.file import parse_baseline, read_baseline
from conformance.baseline.gate import compare
from conformance.baseline.update import update
from conformance.errors import InputError
from tests.reports.sample import MARKUP, feature, result, results

HEAD = 'format = 1\nengine = "toy"\n'
ENTRIES = {
    "none": "",
    "fail": '[deviations.a]\nverdict = "fail"\n',
    "unsupported": '[deviations.a]\nverdict = "unsupported"\n',
    "flaky": '[deviations.a]\nverdict = "fail"\nflaky = true\n',
}
OUTCOMES = {
    "pass": result("a", "pass"),
    "fail": result("a", "fail"),
    "unsupported": result("a", "unsupported"),
    "error": result("a", "error"),
    "pass and fail": result("a", "fail", runs={"pass": 1, "fail": 1}),
    "fail and error": result("a", "fail", runs={"fail": 1, "error": 1}),
}
NEWS = {
    "none": [None, "regression", "regression", "error", "regression", "error"],
    "fail": ["unexpected pass", None, "changed", "error", "changed", "error"],
    "unsupported": ["unexpected pass", "changed", None, "error", "changed", "error"],
    "flaky": [None, None, "changed", "error", None, "error"],
}
CASES = [(entry, *case) for entry in NEWS for case in zip(OUTCOMES, NEWS[entry], strict=True)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "baseline.toml"


@pytest.mark.parametrize(("entry", "outcome", "kind"), CASES)
def test_the_gate_and_the_update(file, entry, outcome, kind):
    file.write_text(HEAD + ENTRIES[entry])
    run = results(OUTCOMES[outcome])
    comparison = compare(run, read_baseline(file))
    assert [news.kind for news in comparison.news] == ([kind] if kind else [])
    assert comparison.holds == (kind is None)

    update(file, run)
    assert compare(run, read_baseline(file)).holds == (kind != "error")
    assert (file.read_text() == HEAD + ENTRIES[entry]) == (kind in (None, "error"))


def test_an_entry_that_was_not_run_is_left_alone_and_one_that_is_gone_is_news(file):
    file.write_text(HEAD + ENTRIES["fail"])
    assert update(file, results(result("b", "pass"), unrun=["a"])).holds
    assert "a" in read_baseline(file).deviations
    assert update(file, results(result("b", "pass"))).gone == ("a",)
    assert not read_baseline(file).deviations


def test_an_entry_of_another_feature_file_is_gone_only_when_that_file_loses_it(file, tmp_path):
    own = tmp_path / "own.feature"
    own.write_text(feature("a"))
    update(file, results(evolve(result("a", "fail"), file=str(own), shipped=False), paths=(str(own),)))
    assert read_baseline(file).deviations["a"].file == "own.feature"
    for other in (results(result("b", "pass")), results(result("b", "pass"), paths=("b.feature",))):
        assert compare(other, read_baseline(file)).holds
    own.write_text(feature("renamed"))
    assert compare(other, read_baseline(file)).gone == ("a",)


def test_a_run_of_some_files_keeps_an_entry_that_it_cannot_place(file):
    file.write_text(HEAD + ENTRIES["fail"])
    assert update(file, results(result("b", "pass"), paths=("b.feature",))).strangers == ("a",)
    assert "a" in read_baseline(file).deviations


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_update_keeps_what_people_wrote(file, newline):
    top = f'# Ours.\n{HEAD}\n[causes.once]\nkind = "fault"\nreason = "Fires once."\n'
    fixed = '\n[deviations."fixed"]  # soon\nverdict = "fail"\nreason = "Old."\n'
    kept = '\n# About kept.\n[deviations."kept"]\nverdict = "fail"  # since 2.0\ncause = "once"\n'
    turned = "\n[deviations.turned]\nverdict = \"{}\"\nreason = '''\nTwo\nlines.'''\n"
    file.write_text("\ufeff" + top + fixed + kept + turned.format("fail"), newline=newline)
    verdicts = {"fixed": "pass", "kept": "fail", "turned": "unsupported", "new": "fail"}
    lacking = result("lacking", "unsupported", message="needs timers")
    update(file, results(*(result(*each) for each in verdicts.items()), lacking))
    added = (
        '\n[deviations."new"]\nverdict = "fail"\nreason = ""\n'
        '\n[deviations."lacking"]\nverdict = "unsupported"\nreason = "needs timers"\n'
    )
    expected = top + kept + turned.format("unsupported") + added
    assert file.read_bytes() == expected.replace("\n", newline).encode()
    assert read_baseline(file).reasons["kept"] == "Fires once."


@pytest.mark.parametrize(
    "layout",
    [
        '[deviations]\na = { verdict = "fail" }\nb = { verdict = "fail", reason = "R" }\n',
        '[deviations]\na.verdict = "fail"\na.reason = ""\nb.verdict = "fail"\nb.reason = "R"\n',
        '[deviations.a]\nverdict = "fail"\n[causes.c]\nkind = "design"\nreason = "R"\n'
        '[deviations.b]\nverdict = "fail"\ncause = "c"',
    ],
)
def test_an_update_takes_other_layouts(file, layout):
    file.write_text(HEAD + layout)
    run = results(result("a", "pass"), result("b", "fail", runs={"pass": 1, "fail": 1}), result("c", "fail"))
    update(file, run)
    assert compare(run, read_baseline(file)).holds
    assert read_baseline(file).reasons == {"b": "R"}


def test_a_layout_that_cannot_be_added_to_is_left_untouched(file):
    file.write_text(text := HEAD + "deviations = {}\n")
    with pytest.raises(InputError, match="cannot update"):
        update(file, results(result("a", "fail")))
    assert file.read_text() == text


@given(
    st.lists(st.lists(st.sampled_from(["pass", "fail", "unsupported"]), min_size=3, max_size=3), max_size=4)
)
def test_after_any_history_the_file_lists_just_the_last_deviations(tmp_path_factory, history):
    file = tmp_path_factory.mktemp("history") / "baseline.toml"
    for verdicts in history:
        run = dict(zip(['a.b/"c"', "é\\", "x"], verdicts, strict=True))
        update(file, results(*(result(*each, message=MARKUP) for each in run.items())))
        listed = tomllib.loads(file.read_text()).get("deviations", {})
        assert {name: listed.get(name, {"verdict": "pass"})["verdict"] for name in run} == run


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no `format`"),
        ("format = true", "no `format`"),
        ("format = 2\nnovel = 1", "newer format 2"),
        ("format = 1", "`engine` is missing"),
        (HEAD + "<<<<<<< HEAD", "line 3"),
        (HEAD + "deviations = 1", "must be a table"),
        (HEAD + "[deviations]\na = 'fail'", "must be a table"),
        (HEAD + "[deviation.a]", "unknown key `deviation`"),
        (HEAD + "[deviations.a]\nverdict = 'error'", "`verdict` must be"),
        (HEAD + ENTRIES["fail"] + "flaky = 'false'", "true or false"),
        (HEAD + ENTRIES["unsupported"] + "flaky = true", "only a failure"),
        (HEAD + ENTRIES["fail"] + "cause = 'x'", "no [causes.x]"),
        (HEAD + "[causes.x]\nkind = 'bug'\nreason = ''", "`kind` must be"),
    ],
)
def test_a_bad_baseline_is_refused_with_the_cause(file, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse_baseline(text, file)
