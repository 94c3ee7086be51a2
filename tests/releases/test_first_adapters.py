"""An adapter that knows only the capabilities of 0.1.0 is still judged on its users' own files."""

import shlex
import sys

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.clauses import SUITE
from tests.scenarios.running import scenario_of


class First(ReferenceAdapter):
    def hello(self, protocol):
        return super().hello(protocol) | {"name": "first", "capabilities": ["message", "timer", "boundary"]}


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
        '<process id="q"><receiveTask id="r" messageRef="m"/></process>',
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


def judged(need, *steps, **where):
    scenario = scenario_of(steps_for(need, *steps), **where)
    assert need in scenario.plan.needs
    return judge(scenario, Client(lambda: InProcess(First())))


@pytest.mark.parametrize("need", BESIDE)
def test_a_scenario_that_does_without_a_later_capability_still_passes(need):
    assert judged(need, '"t" is waiting').verdict == "pass"


@pytest.mark.parametrize("need", BESIDE)
def test_a_failure_that_may_come_of_the_lack_is_not_charged_to_the_engine(need):
    result = judged(need, '"t" is not waiting')
    assert (result.verdict, result.message) == ("unsupported", f"needs the capability {need}")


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
        "from tests.releases.test_first_adapters import First\n"
        "serve(First(), sys.stdin.buffer, sys.stdout.buffer)\n"
    )
    command = shlex.join(["env", f"PYTHONPATH={SUITE.parent}", sys.executable, "adapter.py"])
    run = "run", ".", "--adapter", command, "--baseline", "known.toml"
    cli(*run, "--update-baseline", cwd=tmp_path)
    result = cli(*run, cwd=tmp_path)
    assert "1 pass, 0 fail, 1 unsupported" in result.stdout
    assert result.returncode == 0
