"""An adapter that knows only the capabilities of 0.1.0 is still judged on its users' own files."""

import shlex
import sys

import pytest

from conformance.judging.trial import judge
from conformance.protocol.capabilities import lacked_in
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.clauses import SUITE
from tests.releases.first_adapters import First, Ignoring
from tests.scenarios.running import scenario_of


def timer(duration):
    return f"<timerEventDefinition><timeDuration>{duration}</timeDuration></timerEventDefinition>"


# What stands beside the user task, in the process `p` and after it.
BESIDE = {
    "calendar": (
        f'<boundaryEvent id="b" attachedToRef="t">{timer("P1M")}</boundaryEvent>',
        "",
    ),
    "timer-start": (
        "",
        f'<process id="q"><startEvent id="s">{timer("P9D")}</startEvent></process>',
    ),
    "message-throw": (
        '<sendTask id="s" messageRef="m"/>',
        '<process id="q"><startEvent id="r"><messageEventDefinition messageRef="m"/></startEvent></process>',
    ),
    "data-association": (
        """<dataObject id="a" name="a"/><dataObject id="b" name="b"/>
        <userTask id="u">
          <ioSpecification><dataOutput id="o" name="a"/><inputSet/><outputSet/></ioSpecification>
          <dataOutputAssociation><sourceRef>o</sourceRef><targetRef>b</targetRef></dataOutputAssociation>
        </userTask>""",
        "",
    ),
}


def steps_for(need, check, passing="1 hour passes"):
    inside, after = BESIDE[need]
    return f'''Given the model:
        """
        <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
          <message id="m" name="m"/><process id="p"><userTask id="t"/>{inside}</process>{after}
        </definitions>
        """
        And an instance of "p" started with a = 1, b = 1
        When {passing}
        Then b equals 1
        And {check}'''


def judged(need, *steps, adapter=First, **where):
    scenario = scenario_of(steps_for(need, *steps), **where)
    assert need in scenario.plan.needs
    return judge(scenario, Client(lambda: InProcess(adapter())))


@pytest.mark.parametrize("need", BESIDE)
def test_a_scenario_that_does_without_a_later_capability_still_passes(need):
    assert judged(need, '"t" is waiting').verdict == "pass"


# What makes each part act, and a check that it has.
ACTING = {
    "calendar": ("40 days pass", '"b" has fired once'),
    "timer-start": ("10 days pass", 'the process "q" has 1 instance'),
    "message-throw": ("1 hour passes", 'the process "q" has 1 instance'),
    "data-association": ('1 hour passes\nAnd "u" is completed with a = 1', "b equals 1"),
}


@pytest.mark.parametrize("need", ACTING)
def test_an_engine_that_has_what_its_adapter_does_not_declare_keeps_its_pass(need):
    passing, check = ACTING[need]
    assert judged(need, check, passing).verdict == "pass"


@pytest.mark.parametrize("need", ["calendar", "timer-start", "message-throw"])
def test_a_failure_that_may_come_of_the_lack_is_not_charged_to_the_engine(need):
    passing, check = ACTING[need]
    result = judged(need, check, passing, adapter=Ignoring)
    assert (result.verdict, need in lacked_in(result.message)) == ("unsupported", True)


@pytest.mark.parametrize("need", ["calendar", "timer-start"])
def test_a_failure_before_the_part_could_act_is_still_a_failure(need):
    assert judged(need, '"t" is not waiting', adapter=Ignoring).verdict == "fail"


@pytest.mark.parametrize(
    ("need", "passing", "check"),
    [
        ("calendar", "1 hour passes", '"b" has not fired'),
        ("calendar", "40 days pass", '"t" is waiting'),
        ("timer-start", "1 hour passes", 'the process "q" has 0 instances'),
        ("message-throw", "1 hour passes", 'the process "q" has 0 instances'),
        ("data-association", '1 hour passes\nAnd "u" is completed with a = 2', "b equals 1"),
    ],
)
def test_a_pass_for_doing_nothing_is_no_pass(need, passing, check):
    result = judged(need, check, passing, adapter=Ignoring)
    assert (result.verdict, need in lacked_in(result.message)) == ("unsupported", True)


def test_a_shipped_scenario_is_about_what_it_needs():
    assert judged("message-throw", '"t" is waiting', folder=SUITE).verdict == "unsupported"


def test_a_step_that_names_a_date_needs_the_calendar():
    result = judged("calendar", '"t" is waiting', "time passes until 2030-01-02T00:00:00Z")
    assert result.verdict == "unsupported"


def test_a_baseline_holds_such_a_pass_beside_the_lack(cli, tmp_path):
    passings = {"plain": "1 hour passes", "dated": "time passes until 2030-01-02T00:00:00Z"}
    for name, passing in passings.items():
        steps = steps_for("calendar", '"t" is waiting', passing)
        (tmp_path / f"{name}.feature").write_text(f"Feature: f\nScenario: s\n{steps}")
    (tmp_path / "adapter.py").write_text(
        "import sys\n"
        "from conformance.protocol.serving import serve\n"
        "from tests.releases.first_adapters import First\n"
        "serve(First(), sys.stdin.buffer, sys.stdout.buffer)\n"
    )
    command = shlex.join(["env", f"PYTHONPATH={SUITE.parent}", sys.executable, "adapter.py"])
    run = "run", ".", "--adapter", command, "--baseline", "known.toml"
    cli(*run, "--update-baseline", cwd=tmp_path)
    result = cli(*run, cwd=tmp_path)
    assert "1 pass, 0 fail, 1 unsupported" in result.stdout
    assert result.returncode == 0
