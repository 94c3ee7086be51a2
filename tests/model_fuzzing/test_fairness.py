"""No engine is blamed for a ruling, or for what the reference does not run."""

import re

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from conformance.mutants.rulings import DISSENTERS
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.gathering import gather
from tests.model_fuzzing.fuzzing_files import ORDER, flow, fuzzed, vendor_file, written

READS = {"Flowable": ["flowable", "activiti"], "Operaton": ["operaton", "camunda"], "plain": []}


class Named(ReferenceAdapter):
    """Says that it reads what another engine does, and keeps what it is sent."""

    def __init__(self, name):
        super().__init__()
        self.reads = {"extensions": READS[name]} if name in READS else {}
        self.sent, self.reached = [], set()

    def hello(self, protocol):
        return super().hello(protocol) | {"name": "not flowable"} | self.reads

    def deploy(self, xml, model=None):
        self.sent.append(xml)
        super().deploy(xml)

    def observe(self):
        seen = super().observe()
        self.reached.update(
            name for each in seen["instances"] for name in each["waiting"] + each["completed"]
        )
        return seen


@pytest.fixture(scope="module")
def scenarios():
    return gather([SUITE], False).scenarios


@pytest.mark.parametrize("dissenter", DISSENTERS, ids=lambda each: each.name)
def test_a_legal_engine_is_not_blamed_on_the_models_that_show_its_ruling(dissenter, scenarios, tmp_path):
    showing = [each for each in scenarios if dissenter.clause in each.cited]
    for scenario in showing[:2]:
        files = [tmp_path / f"{scenario.line}-{nth}.bpmn" for nth, _ in enumerate(scenario.plan.models)]
        for file, xml in zip(files, scenario.plan.models, strict=True):
            file.write_text(xml, encoding="utf-8")
        for file in files:
            verdict = fuzzed(file, *files, engine=dissenter.new_adapter(), cases=4, shrink=False)
            assert [list(map(str, each.steps)) for each in verdict.findings] == [], scenario.id
    assert showing


def then_b(attributes="", inside=""):
    return (
        f'<userTask id="a"/><userTask id="b" {attributes}>{inside}</userTask>{flow("a", "b")}{flow("b", "z")}'
    )


LISTENER = '<extensionElements><v:taskListener event="create" class="org.example.Audit"/></extensionElements>'
EACH = '<multiInstanceLoopCharacteristics v:collection="items" v:elementVariable="item"/>'


@pytest.mark.parametrize(
    ("engine", "body", "goes_on"),
    [
        ("Flowable", then_b(inside=LISTENER), False),
        ("silent", then_b(inside=LISTENER), False),
        ("silent", then_b(inside=EACH), False),
        ("plain", then_b(inside=LISTENER), True),
        ("Operaton", then_b(inside=LISTENER), True),
        ("Flowable", then_b(inside=EACH), True),
        ("Operaton", then_b(inside=EACH), False),
        ("Flowable", then_b('v:assignee="${people.next()}"'), False),
        ("Flowable", then_b('v:assignee="${clerk}"'), True),
        ("Flowable", then_b('v:assignee="${item}"', EACH), True),
        ("Operaton", then_b('name="Check ${order.id}"'), False),
        ("Flowable", then_b('name="Copy ${loopCounter}"', EACH), True),
        ("Flowable", then_b('v:assignee="${loopCounter}"', EACH), False),
        ("Operaton", then_b('v:async="true"'), True),
    ],
)
def test_a_case_stops_where_an_extension_may_part_the_engine_from_the_reference(
    tmp_path, engine, body, goes_on
):
    verdict = fuzzed(vendor_file(tmp_path, body), engine=(adapter := Named(engine)))
    assert verdict.judged and ("b" in adapter.reached) == goes_on
    assert goes_on or any(re.search("[\"']b[\"']", reason) for reason in verdict.left_out)


@pytest.mark.parametrize("tag", ["serviceTask", "sendTask"])
@pytest.mark.parametrize("work", ["http", "mail", "shell"])
def test_outside_work_reaches_the_engine_as_a_plain_task(tmp_path, tag, work):
    field = '<extensionElements><v:field name="target" stringValue="nowhere"/></extensionElements>'
    file = vendor_file(tmp_path, f'<{tag} id="a" v:type="{work}">{field}</{tag}>{flow("a", "z")}')
    assert fuzzed(file, engine=(adapter := Named("Flowable"))).judged
    assert not any(word in xml for xml in adapter.sent for word in (tag, f'"{work}"', "nowhere"))


def test_a_model_whose_outside_work_cannot_be_taken_out_is_never_sent(tmp_path):
    tasks = '<sendTask id="a" v:type="mail" messageRef="m"/><receiveTask id="b" messageRef="m"/>'
    file = vendor_file(tmp_path, tasks + flow("a", "b") + flow("b", "z"), root='<message id="m" name="m"/>')
    verdict = fuzzed(file, engine=(adapter := Named("Flowable")))
    assert (verdict.left.reason, adapter.sent) == ("it would have the engine call outside", [])


def test_a_loop_around_a_held_task_no_longer_promises_that_nothing_waits(tmp_path):
    loop = EACH.replace("/>", ' v:noWaitStatesAsyncLeave="true"/>')
    file = vendor_file(tmp_path, f'<serviceTask id="a">{loop}</serviceTask>{flow("a", "z")}')
    assert fuzzed(file, engine=(adapter := Named("Flowable"))).judged
    assert not any("noWaitStates" in xml for xml in adapter.sent)


def test_a_throw_that_names_a_handler_is_judged_only_on_flowable(tmp_path):
    body = f"""<userTask id="a"/>{flow("a", "b")}{flow("b", "z")}
      <boundaryEvent id="on" attachedToRef="a"><compensateEventDefinition/></boundaryEvent>
      <userTask id="undo" isForCompensation="true"/><association sourceRef="on" targetRef="undo"/>
      <intermediateThrowEvent id="b"><compensateEventDefinition activityRef="undo"/>
      </intermediateThrowEvent>"""
    adapters = [Named("Flowable"), Named("Operaton")]
    assert all(fuzzed(vendor_file(tmp_path, body), engine=each).judged for each in adapters)
    assert ["undo" in each.reached for each in adapters] == [True, False]


def test_a_cycle_that_an_end_date_cuts_off_is_judged_only_on_flowable(tmp_path):
    cycle = "<timerEventDefinition><timeCycle>R2/PT1H/2031-01-01T00:00:00Z</timeCycle></timerEventDefinition>"
    file = vendor_file(
        tmp_path, f'<intermediateCatchEvent id="a">{cycle}</intermediateCatchEvent>{flow("a", "z")}'
    )
    assert fuzzed(file, engine=Named("Flowable")).judged
    assert "cycle-dates" in fuzzed(file, engine=Named("Operaton")).left.detail


def test_flowable_may_run_a_listener_in_camundas_spelling(tmp_path):
    fuzzed(vendor_file(tmp_path, then_b(inside=LISTENER), "camunda"), engine=(adapter := Named("Flowable")))
    assert {"a", "b"} & adapter.reached == {"a"}


def test_nothing_is_written_to_a_renamed_counter(tmp_path):
    loop = """<multiInstanceLoopCharacteristics v:elementIndexVariable="nth">
      <loopCardinality>${count}</loopCardinality></multiInstanceLoopCharacteristics>"""
    file = vendor_file(tmp_path, f'<userTask id="a" name="No. ${{nth}}">{loop}</userTask>{flow("a", "z")}')
    fuzzed(file, engine=(adapter := Named("Flowable")), profile="ruling")
    assert [list(each.variables) for each in adapter.engine.instances[:1]] == [["count"]]


def test_a_script_in_another_language_is_held(tmp_path):
    script = '<scriptTask id="a" scriptFormat="groovy"><script>new Ledger().post()</script></scriptTask>'
    assert fuzzed(
        vendor_file(tmp_path, script + flow("a", "z")), engine=(adapter := Named("Flowable"))
    ).judged
    assert not any("Ledger" in xml for xml in adapter.sent)


def test_a_process_that_is_marked_as_not_executable_is_left(tmp_path):
    file = vendor_file(tmp_path, then_b(), process='isExecutable="false"')
    assert fuzzed(file).left.reason == "it has no executable process"


def test_a_model_that_the_engine_will_not_deploy_is_left(tmp_path):
    class Picky(ReferenceAdapter):
        def deploy(self, xml, model=None):
            raise Refusal("rejected", "no timers here")

    verdict = fuzzed(written(tmp_path, ORDER), engine=Picky())
    assert (verdict.left.args, verdict.counts) == (("the engine will not deploy it", "no timers here"), {})
