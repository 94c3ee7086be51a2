"""The gate stays red on news, and an update loses nothing that a person wrote."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from conformance.judging.baseline.file import read_baseline
from tests.reports.sample import adapter, feature, result, results, save

GATE = ("--baseline", "b.toml")
UPDATE = (*GATE, "--update-baseline")


@pytest.fixture
def command(cli, tmp_path):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/own.feature").write_text(feature("a", "b", "c"))
    return partial(cli, cwd=tmp_path)


@pytest.fixture
def run(command):
    return lambda *options, **verdicts: command("run", "features", "--adapter", adapter(**verdicts), *options)


@pytest.fixture(scope="module")
def recorded(cli, tmp_path_factory):
    project = tmp_path_factory.mktemp("recorded")
    (project / "features").mkdir()
    (project / "features/own.feature").write_text(feature("a", "b", "c"))
    cli("run", "features", "--adapter", adapter(b="fail"), *UPDATE, cwd=project)
    return (project / "b.toml").read_text()


@pytest.fixture
def explained(command, recorded, tmp_path):
    """A baseline in which `b` fails, for a reason that somebody wrote."""
    file = tmp_path / "b.toml"
    file.write_text(recorded.replace('reason = ""', 'reason = "Known to us."'))
    return file


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_known_failure_that_moves_is_news(run, explained):
    moved = run(*GATE, b="refuse")
    assert moved.returncode == 1
    assert 'MOVED (an instance started -> the process "b":) b' in moved.stdout
    assert [run(*options, b="refuse").returncode for options in (UPDATE, GATE)] == [0, 0]
    after = read_baseline(explained)
    assert after.reasons == {}  # It was the reason for another failure, and stays in the file.
    assert "Known to us." in [cause.reason for cause in after.causes.values()]


def test_a_failure_that_moves_in_only_one_repeat_is_news(run, explained):
    assert "MOVED" in run(*GATE, "--repeat", "2", b=["fail", "refuse"]).stdout


def test_a_harmless_edit_moves_no_failure(run, explained, tmp_path):
    edit(
        tmp_path / "features/own.feature",
        "And an",
        "# Why.\n\n    And conditions are strictly typed\n    When an",
    )
    assert run(*GATE, b="fail").returncode == 0


def test_diff_shows_a_failure_that_moved_and_fails_if_it_comes_sooner(run, command):
    run("--json", "late.json", b="fail")
    run("--json", "soon.json", b="refuse")
    sooner, later = command("diff", "late.json", "soon.json"), command("diff", "soon.json", "late.json")
    assert (sooner.returncode, later.returncode) == (1, 0)
    assert '| b | fail at: the process "b": | fail at: an instance started |' in later.stdout


def test_updates_at_the_same_time_are_all_kept(command, tmp_path):
    names = [str(number) for number in range(1200)]
    for shard in range(4):
        failed = [result(name, "fail") for name in names[shard::4]]
        save(tmp_path / f"{shard}.json", results(*failed, unrun=names))
    with ThreadPoolExecutor(4) as pool:
        updates = list(pool.map(lambda shard: command("report", f"{shard}.json", *UPDATE), range(4)))
    assert [each.returncode for each in updates] == [0] * 4
    assert read_baseline(tmp_path / "b.toml").deviations.keys() == set(names)


def test_an_entry_follows_its_renamed_file(run, command, explained, tmp_path):
    (tmp_path / "features/own.feature").rename(tmp_path / "features/renamed.feature")
    assert command("run", "--id", "flow-in-sequence", "--adapter", adapter(), *UPDATE).returncode == 0
    assert [run(*options, b="fail").returncode for options in (GATE, UPDATE)] == [0, 0]
    entry = read_baseline(explained).deviations["b"]
    assert (entry.file, entry.reason) == ("features/renamed.feature", "Known to us.")


def test_a_regression_does_not_inherit_the_reason_of_a_deleted_scenario(run, explained, tmp_path):
    edit(explained, "fail.b ", "# About it.\nfail.b ")
    (tmp_path / "features/own.feature").write_text(feature("a", "c"))
    assert [run(*options, c="fail").returncode for options in (GATE, UPDATE, GATE)] == [1, 0, 0]
    after = read_baseline(explained)
    assert (list(after.deviations), after.reasons) == (["c"], {})
    assert "Known to us." in explained.read_text() and "# About it." in explained.read_text()


def test_an_entry_follows_an_id_that_changed_with_its_file(run, explained, tmp_path):
    untagged = feature("b").replace("@id:b", "")
    (own := tmp_path / "features/own.feature").write_text(untagged)
    edit(explained, "fail.b ", '# About it.\nfail."own/b" ')
    own.rename(own.with_stem("other"))
    assert "RENAMED own/b -> other/b" in run(*UPDATE, b="fail").stdout
    assert read_baseline(explained).reasons == {"other/b": "Known to us."}
    assert '# About it.\nfail."other/b" ' in explained.read_text()


@pytest.mark.parametrize("files", [("own.json", "shipped.json"), ("shipped.json", "own.json")])
def test_more_results_hide_no_scenario_that_is_gone(run, command, explained, tmp_path, files):
    (tmp_path / "features/own.feature").write_text(feature("a"))
    run("--json", "own.json")
    command("run", "--id", "flow-in-sequence", "--adapter", adapter(), "--json", "shipped.json")
    merged = command("report", *files, *GATE)
    assert (merged.returncode, "GONE b" in merged.stdout) == (1, True)


def test_a_gated_shard_may_be_dealt_only_known_gaps(run, tmp_path):
    run(*UPDATE, b="unsupported")
    for options, status in (GATE, 0), ((), 2):
        assert run(*options, "--shard", "2/3", "--junit", "j.xml", b="unsupported").returncode == status
        assert ("nothing was judged" in (tmp_path / "j.xml").read_text()) == bool(status)


def test_junit_is_red_for_what_fails_before_it_is_shaken(run, tmp_path):
    assert run("--shake", "schedule", "--junit", "j.xml", b="fail").returncode == 1
    assert '<failure message="not shaken' in (tmp_path / "j.xml").read_text()


def test_diff_does_not_pass_a_run_that_was_cut_short(command, tmp_path):
    whole = save(tmp_path / "whole.json", results(result("a", "pass"), result("b", "pass")))
    cut = save(tmp_path / "cut.json", results(result("a", "pass"), unrun="b", complete=False))
    assert [command("diff", *pair).returncode for pair in ((whole, cut), (cut, whole))] == [2, 0]


@pytest.mark.parametrize(("tag", "status"), [("@BPMN:catch", 1), ("@SRD-048:FR-11", 0)])
def test_a_profile_keeps_a_scenario_that_cites_its_text_beside_a_register(run, tmp_path, tag, status):
    (tmp_path / "features/clauses.toml").write_text('["OWN:1"]\ntitle = "One"\nrequires = "It ends."\n')
    edit(tmp_path / "features/own.feature", "@id:a", "@id:a @OWN:1")
    edit(tmp_path / "features/own.feature", "@id:b", f"@id:b {tag}")
    assert run("--profile", "bpmn", b="fail").returncode == status


def test_the_reasons_of_a_scenario_that_is_gone_stay_in_the_file(run, explained, tmp_path):
    edit(explained, '.feature" }', '.feature", reason = "Its own." }')
    (tmp_path / "features/own.feature").write_text(feature("a"))
    assert [run(*options).returncode for options in (GATE, UPDATE, GATE)] == [1, 0, 0]
    assert not read_baseline(explained).deviations
    assert "Known to us." in explained.read_text() and "# b is gone: Its own." in explained.read_text()


def test_the_entry_of_a_deleted_twin_does_not_pass_to_the_other(run, tmp_path):
    twin = feature("a").replace("@id:a", "").partition("\n")[2]
    (tmp_path / "features/own.feature").write_text(f"Feature: Twins\n{twin}{twin}")
    run(*UPDATE, a="fail")
    (tmp_path / "features/own.feature").write_text(f"Feature: Twins\n{twin}")
    assert "GONE own/a-2" in run(*GATE, a="fail").stdout


def test_an_entry_is_not_taken_for_that_of_another_file_with_the_same_id(command, explained, tmp_path):
    before = explained.read_text()
    (tmp_path / "other.feature").write_text(feature("b"))
    for options in (GATE, UPDATE):
        refused = command("run", "other.feature", "--adapter", adapter(), *options)
        assert (refused.returncode, explained.read_text()) == (2, before)
        assert "own.feature" in refused.stderr and "other.feature" in refused.stderr


def test_an_update_from_another_folder_names_the_right_file(cli, run, tmp_path):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    inner = partial(cli, cwd=tmp_path / "features")
    inner("run", "own.feature", "--adapter", adapter(b="fail"), "--json", "../out/r.json")
    cli("report", "../out/r.json", "--baseline", "../b.toml", "--update-baseline", cwd=tmp_path / "elsewhere")
    assert read_baseline(tmp_path / "b.toml").deviations["b"].file == "features/own.feature"


def test_an_update_far_from_the_feature_files_names_none(cli, run, tmp_path, tmp_path_factory):
    far = tmp_path_factory.mktemp("far")
    run("--json", "r.json", b="fail")
    shutil.copy(tmp_path / "r.json", far)
    assert cli("report", "r.json", *UPDATE, cwd=far).returncode == 0
    assert read_baseline(far / "b.toml").deviations["b"].file == ""


def test_recording_a_flaky_engine_gives_a_baseline_that_holds(run, tmp_path):
    rarely_fails, moves = ["pass"] * 14 + ["fail"], ["fail", "refuse"]
    assert run(*UPDATE, a=rarely_fails, b=moves, c="fail").returncode == 0
    entries = read_baseline(tmp_path / "b.toml").deviations
    assert {name: entry.standing for name, entry in entries.items()} == {
        "a": "flaky",
        "b": "fail",
        "c": "fail",
    }
    assert run(*GATE, a="pass", b="refuse", c="fail").returncode == 0
    assert run(*GATE, a="fail", b="fail", c=["pass", "pass", "fail"]).returncode == 0
    assert run(*GATE, a="refuse", b="fail", c="fail").returncode == 1
    assert run(*GATE, a="fail", b="fail", c="pass").returncode == 1


def test_a_regression_of_a_flaky_engine_gets_no_second_chance(run):
    run(*UPDATE, a=["fail", "pass"])
    assert run(*GATE, b=["fail", *["pass"] * 30]).returncode == 1


def test_a_missing_shard_leaves_the_results_incomplete_until_it_is_merged_in(run, command, tmp_path):
    for shard in "12":
        run("--shard", f"{shard}/2", "--json", f"{shard}.json")
    assert command("report", "1.json", "--json", "part.json").returncode == 2
    assert command("report", "part.json", "2.json", "--json", "all.json").returncode == 0
    written = (json.loads((tmp_path / name).read_text()) for name in ("part.json", "all.json"))
    assert [each["complete"] for each in written] == [False, True]


@pytest.mark.parametrize("verdict", ["unsupported", "error"])
def test_a_run_that_judged_nothing_starts_no_baseline(run, tmp_path, verdict):
    assert run(*UPDATE, **dict.fromkeys("abc", verdict)).returncode == 2
    assert not (tmp_path / "b.toml").exists()


def test_an_unsupported_scenario_of_ones_own_is_named(run):
    for options in ((), UPDATE):
        assert "b: b (features/own.feature:13)\n  not yet" in run(*options, b="unsupported").stdout


def test_repeated_tags_must_all_hold(run, command, tmp_path):
    tags = ("--tags", "not @id:a", "--tags", "not @id:b")
    assert ": 1 scenario: " in run(*tags).stdout
    assert ": 1 scenario, " in command("export", "out", "features", *tags).stdout


def test_a_row_links_to_the_issue(run, explained, tmp_path):
    edit(tmp_path / "features/own.feature", "@id:b", "@id:b @SRD-048:FR-11")
    edit(explained, "reason =", 'issue = "https://example.com/issues/7?a=(b)|c"\nreason =')
    run(*GATE, "--status", "s.md", b="fail")
    assert "](https://example.com/issues/7?a=%28b%29%7Cc)" in (tmp_path / "s.md").read_text()
