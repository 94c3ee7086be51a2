"""What each binding adds to the verdicts: baselines, one adapter a session, and guards."""

import shlex

import pytest

from tests.bindings.tools import python, under_behave, under_pytest
from tests.reports.sample import adapter, feature
from tests.running.leaning import DISSENTER, LEANING, RULING


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/own.feature").write_text(feature("a", "b", "c", "d"))
    return tmp_path


def counted(command):
    return shlex.join(["sh", "-c", f"echo >> starts; exec {command}"])


def gated(folder, table):
    """A scenario for each entry and verdict. Returns the verdicts to script, and the outcomes in `table`."""
    expected, verdicts = {}, {}
    text = 'format = 2\nengine = "toy"\nsuite = "7.0"\n[causes.c]\n'
    for entry, outcomes in table.items():
        for verdict, outcome in zip(
            ("pass", "fail", "refuse", "unsupported", "error"), outcomes, strict=True
        ):
            name = f"{entry}_{verdict}"
            expected[name], verdicts[name] = outcome, verdict
            text += "" if entry == "none" else f"{entry}.{name} = 'an instance started'\n"
    (folder / "features/own.feature").write_text(feature(*expected))
    (folder / "b.toml").write_text(text + "fail.gone = { file = 'features/own.feature' }\n")
    return verdicts, expected


def test_a_baseline_makes_pytest_the_gate(folder):
    table = {
        "none": ["passed", "failure", "failure", "failure", "failure"],
        "fail": ["failure", "xfailed", "failure", "failure", "failure"],
        "unsupported": ["failure", "failure", "failure", "skipped", "failure"],
        "flaky": ["passed", "xfailed", "failure", "failure", "failure"],
    }
    verdicts, expected = gated(folder, table)
    cases = under_pytest(folder, f"scenarios('features', engine=Scripted(**{verdicts}), baseline='b.toml')")
    assert (
        "no longer exist: gone" in cases.pop("test_the_baseline_lists_only_scenarios_that_exist")["message"]
    )
    assert {name: case["outcome"] for name, case in cases.items()} == expected
    assert "XPASS(strict)" in cases["fail_pass"]["message"]


def test_a_baseline_makes_behave_the_gate(folder):
    table = {
        "none": ["passed", "failed", "failed", "failed", "error"],
        "fail": ["failed", "skipped", "failed", "failed", "error"],
        "unsupported": ["failed", "failed", "failed", "skipped", "error"],
        "flaky": ["passed", "skipped", "failed", "failed", "error"],
    }
    verdicts, expected = gated(folder, table)
    scenarios = under_behave(folder, f"engine=Scripted(**{verdicts}), baseline='../../b.toml'")
    assert {each["name"]: each["status"] for each in scenarios} == expected

    matching = ("-m", "behave", "--name", "fail_fail")
    stale = python(folder, *matching)
    assert (stale.returncode, "no longer exist: gone" in stale.stdout) == (1, True)
    (folder / "c.toml").write_text((folder / "b.toml").read_text().partition("fail.gone")[0])
    assert python(folder, *matching, "-D", "baseline=c.toml").returncode == 0


def test_a_baseline_of_another_engine_excuses_nothing(folder):
    (folder / "b.toml").write_text('format = 1\nengine = "other"\n[deviations.a]\nverdict = "fail"\n')
    cases = under_pytest(folder, "scenarios('features', engine=Scripted(a='fail'), baseline='b.toml')")
    assert (cases["a"]["outcome"], "baseline of other" in cases["a"]["message"]) == ("failure", True)
    assert under_behave(folder, "engine=Scripted(a='fail')", "-D", "baseline=b.toml")[0]["status"] == "error"


def test_differing_from_a_ruling_fails_neither_tool(folder):
    (folder / "features/own.feature").write_text(feature("a").replace("@id:a", "@id:a @ruling"))
    case = under_pytest(folder, "scenarios('features', engine=Scripted(a='fail'))")["a"]
    assert (case["outcome"], case["verdict"]) == ("xfailed", "fail")
    assert under_behave(folder, "engine=Scripted(a='fail')")[0]["status"] == "skipped"


def test_a_failure_that_leans_on_a_ruling_fails_in_both_tools_and_names_it(folder):
    (folder / "features/own.feature").write_text(LEANING)
    [case] = under_pytest(folder, f"scenarios('features', engine={DISSENTER!r})").values()
    assert (case["outcome"], f"leans on: {RULING}" in case["message"]) == ("failure", True)
    [scenario] = under_behave(folder, f"engine={DISSENTER!r}")
    assert (scenario["status"], f"leans on: {RULING}" in str(scenario["steps"])) == ("failed", True)


@pytest.mark.parametrize(("options", "most"), [((), 1), (("-n", "2"), 2)])
def test_one_adapter_serves_a_session_or_an_xdist_worker(folder, options, most):
    calls = [
        f"scenarios('features', adapter={counted(adapter())!r}, tags={tags!r})"
        for tags in ("@id:a", "not @id:a")
    ]
    cases = under_pytest(folder, "\n".join(calls), *options)
    assert {name: case["outcome"] for name, case in cases.items()} == dict.fromkeys("abcd", "passed")
    assert 1 <= (folder / "starts").read_text().count("\n") <= most


def test_an_adapter_that_does_not_start_fails_every_test_and_is_not_tried_for_each(folder):
    cases = under_pytest(folder, f"scenarios('features', adapter={counted('false')!r})")
    assert ["did not start" in case["message"] for case in cases.values()] == [True] * 4
    assert (folder / "starts").read_text().count("\n") == 3


def test_a_reply_that_is_not_json_is_an_error_in_process_too(folder):
    body = "class Odd(Scripted):\n  def reset(self):\n    super().reset()\n    return {'x': {1}}\n"
    cases = under_pytest(folder, body + "scenarios('features', engine=Odd)")
    assert cases["a"]["verdict"] == "error"


def test_an_adapter_that_exits_in_process_does_not_end_behave_with_a_success(folder):
    quitter = "engine=type('Quitter', (Scripted,), {'observe': lambda self: __import__('sys').exit(0)})"
    assert under_behave(folder, quitter)[0]["status"] == "error"


def test_a_step_definition_of_the_user_cannot_turn_a_failure_into_a_pass(folder):
    (folder / "features/own.feature").write_text(feature("a").replace("once", "twice"))
    own = "@then('\"done\" has fired twice')\ndef anything(*context): pass\n"
    body = "scenarios('features')\nfrom pytest_bdd import then\n" + own.replace("*context", "")
    assert under_pytest(folder, body)["a"]["outcome"] == "failure"
    (folder / "features/steps").mkdir()
    (folder / "features/steps/a_first.py").write_text(own)
    assert under_behave(folder, "")[0]["status"] == "failed"


def test_a_mistyped_path_is_a_clear_collection_error(folder):
    (folder / "test_it.py").write_text(
        "from conformance.bindings.pytest_bdd import scenarios\nscenarios('x')"
    )
    ran = python(folder, "-m", "pytest")
    assert (ran.returncode, "cannot read" in ran.stdout) == (2, True)


def test_behave_takes_the_engine_from_its_command_line_and_starts_it_once(folder):
    scenarios = under_behave(folder, "engine='reference'", "-D", f"adapter={counted(adapter(b='fail'))} ")
    assert [each["status"] for each in scenarios] == ["passed", "failed", "passed", "passed"]
    assert (folder / "starts").read_text() == "\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Loud.FEATURE", feature("e")),
        ("prose.feature", feature("e").replace("@id:e\n  Scenario:", "Scenaro:")),
    ],
)
def test_behave_skips_no_scenario_in_silence(folder, name, text):
    under_behave(folder, "")
    (folder / "features" / name).write_text(text)
    ran = python(folder, "-m", "behave")
    assert (ran.returncode, name in ran.stdout + ran.stderr) == (1, True)


def test_behave_does_not_pass_what_only_its_own_parser_reads(folder):
    (folder / "features/own.feature").write_text(feature("a") + '    and "done" has not fired\n')
    assert under_behave(folder, "")[0]["status"] == "error"
