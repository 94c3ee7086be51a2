"""One baseline holds three modes, and a run reads and writes only its own."""

import pytest
from attrs import evolve

from conformance.errors import InputError
from conformance.judging.baseline.file import read_baseline
from conformance.judging.baseline.gate import compare
from conformance.judging.baseline.update import update
from tests.docs.engine_tables import causes
from tests.reports.sample import lacking, result, results

BASELINE = """format = 2
engine = "toy"
suite = "0.2.0"

[lacks]
facts = "Not kept."

[causes.always]
kind = "fault"
confirmed = "api"
reason = "Plain."
fail.a = "the instance is active"  # 1

[causes.unsaved]
kind = "fault"
confirmed = "patch"
reason = "Not saved."
# 2
restart.fail.b = "the instance is active"

[causes.racy]
reason = ""
schedule.fail.b = { at = "the instance is active", seed = 7 }  # 3
"""
DISTURBANCES = {None: {}, "restart": {"restarts": (0,)}, "schedule": {"seed": 7}}


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "baseline.toml").write_text(BASELINE)
    return file


def run(mode, *more, **verdicts):
    """In a shaken mode, `a` fails before it is shaken."""
    found = [
        result(
            name, verdict, step=0 if verdict == "fail" else None, **{} if name == "a" else DISTURBANCES[mode]
        )
        for name, verdict in ({"a": "fail", "b": "fail" if mode else "pass", "c": "pass"} | verdicts).items()
    ]
    whole = results(*found, lacking("d", "facts"), *more, shake=mode)
    return whole.holding(whole.scenarios)


@pytest.mark.parametrize("mode", DISTURBANCES)
def test_each_mode_is_gated_on_its_own_entries(file, mode):
    baseline = read_baseline(file)
    assert compare(run(mode), baseline).holds
    assert [each.kind for each in compare(run(mode, c="fail"), baseline).news] == ["regression"]
    other = compare(run(mode, b="pass" if mode else "fail"), baseline)
    assert [each.kind for each in other.news] == ["unexpected pass" if mode else "regression"]


@pytest.mark.parametrize("mode", DISTURBANCES)
def test_an_update_leaves_the_other_modes_and_all_comments_alone(file, mode):
    before = read_baseline(file)
    update(file, changed := run(mode, c="fail"))
    after = read_baseline(file)
    assert compare(changed, after).holds
    added = set(after.entries_of_every_mode()) ^ set(before.entries_of_every_mode())
    assert [(each[0], each[1]) for each in added] == [(mode, "c")]
    assert set(BASELINE.splitlines()) <= set(file.read_text().splitlines())
    assert "# 2\nrestart.fail.b" in file.read_text()


def test_a_shaken_update_changes_neither_what_is_lacking_nor_the_release(file):
    file.write_text(BASELINE.replace("0.2.0", "0.1.0"))
    update(file, run("restart", lacking("e", "set"), c="fail"))
    assert (read_baseline(file).suite, list(read_baseline(file).lacks)) == ("0.1.0", ["facts"])


@pytest.mark.parametrize("unshaken", [result("e", "fail", step=0), lacking("e", "set")])
def test_an_engine_does_not_pass_the_gate_by_having_less_to_shake(file, unshaken):
    comparison = update(file, run("restart", unshaken)).comparison
    assert (comparison.holds, comparison.news, comparison.unshaken) == (False, (), (unshaken,))
    assert file.read_text() == BASELINE


@pytest.mark.parametrize(("standing", "holds"), [("fail", False), ("flaky", True)])
def test_only_a_flaky_entry_of_a_shaken_run_excuses_a_plain_failure(file, standing, holds):
    file.write_text(BASELINE.replace("schedule.fail.b", f"schedule.{standing}.b"))
    always = results(result("b", "fail", step=0), unrun="acd", shake="schedule")
    assert compare(always.holding(always.scenarios), read_baseline(file)).holds == holds


def test_what_is_flaky_without_shaking_is_no_finding_of_shaking(file):
    file.write_text(BASELINE + "flaky.c = {}\n")
    assert update(file, run("restart", c="fail")).comparison.holds
    assert "c" not in read_baseline(file).in_mode("restart").deviations


def test_format_1_gates_a_shaken_run_and_is_migrated_only_by_a_plain_one(file):
    file.write_text(text := 'format = 1\nengine = "toy"\n[deviations.a]\nverdict = "fail"\n')
    assert compare(run("restart", b="pass"), read_baseline(file)).holds
    with pytest.raises(InputError, match="without --shake first"):
        update(file, run("restart"))
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"patch"', '"yes"', "`confirmed` must say how"),
        ("seed = 7", "seed = 0", "`seed` must be a number from 1"),
        ("schedule.fail", "restart.fail", "unknown key `seed`"),
        ("restart.fail", "restart.fails", "unknown key `fails`"),
        ("fail.a", "restart.fail.b", "b is also under"),
    ],
)
def test_a_slip_is_refused(file, old, new, complaint):
    file.write_text(BASELINE.replace(old, new))
    with pytest.raises(InputError, match=complaint):
        read_baseline(file)


@pytest.mark.parametrize(
    "now", [result("a", "fail", step=1), result("a", "unsupported", message="no", step=0)]
)
def test_an_entry_that_ends_otherwise_leaves_its_cause(file, now):
    file.write_text(
        BASELINE.replace('"the instance is active"  # 1', '{ at = "the instance is active", reason = "R" }')
    )
    plain = run(None)
    after = update(file, evolve(plain, scenarios=(now, *plain.scenarios[1:]))).after
    assert after.deviations["a"].cause != "always"
    assert (after.reasons, after.causes["always"].reason) == ({}, "Plain.")
    assert "its reason was: R" in file.read_text()


def test_an_engines_page_lists_what_is_confirmed_and_what_only_shaking_shows(file):
    plain, shaken, confirmed = causes(read_baseline(file)).split("###")
    assert ("Plain." in plain, "Not saved." in plain, "Plain." in shaken) == (True, False, False)
    assert "| Not saved. | fault | 1 | 0 |" in shaken
    assert "| No reason is recorded. | not classified | 0 | 1 |" in shaken
    assert "| Plain. | through the engine's own API | `a` |" in confirmed
    assert "| Not saved. | by a patch to the engine | `b`, only after a restart |" in confirmed
