"""Every scenario fails on an engine that ignores the thing it is about."""

import pytest

from conformance.judging.trial import judge
from conformance.mutants import mutant_named
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from refengine.elements.propagation import Propagated
from tests.suite.ignoring import NeverWithdraws, engine, subjects
from tests.suite.reading import processes_of

# A script completes at once, so no text ever forces its boundary to fire, and an engine that has no such
# boundary is right here. What these two forbid is taking both exits, as these engines do.
ONE_EXIT_FROM_A_SCRIPT = {
    "boundary-on-script-own-commit": engine(NeverWithdraws),
    "race-interruption-against-completion": mutant_named("boundary-never-interrupts"),
}


def fails(scenario, mutant):
    """A crash of the engine is an `error`, and does not count."""
    with Client(lambda: InProcess(mutant.new_adapter())) as client:
        return judge(scenario, client).verdict == "fail"


def unjudged(scenario):
    return [
        what for what, engines in subjects(scenario) if not any(fails(scenario, each) for each in engines)
    ]


def test_every_scenario_fails_on_an_engine_that_ignores_its_subject(suite):
    weak = {scenario.id: missed for scenario in suite if (missed := unjudged(scenario))}
    assert {name: missed for name, missed in weak.items() if name not in ONE_EXIT_FROM_A_SCRIPT} == {}
    assert weak.keys() >= ONE_EXIT_FROM_A_SCRIPT.keys(), "an exemption is no longer needed"


@pytest.mark.parametrize("name", sorted(ONE_EXIT_FROM_A_SCRIPT))
def test_an_exempt_scenario_fails_on_an_engine_that_takes_both_exits(suite, name):
    assert fails(next(each for each in suite if each.id == name), ONE_EXIT_FROM_A_SCRIPT[name])


def test_a_handler_of_errors_or_escalations_is_seen_to_wait_for_its_throw(suite):
    def has_one(scenario):
        nodes = (node for process in processes_of(scenario) for node in (process, *process.nodes.values()))
        return any(
            wait.handler and isinstance(wait.trigger, Propagated) for node in nodes for wait in node.waits
        )

    about = [each for each in suite if each.id.startswith(("error-", "fail-", "escalation-"))]
    run = [each for each in about if each.plan.instances and has_one(each)]
    assert len(run) > 25
    assert [each.id for each in run if not fails(each, mutant_named("handler-starts-with-scope"))] == []
