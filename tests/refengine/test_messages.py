"""Messages, in what no table can say: Zeebe's keys, odd files, and the index."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.scenarios.tables import compile_table
from refengine import Engine, NotWaitingError, State, StepLimitError, load
from refengine.core.tracks import Tracks
from refengine.elements.message import index
from refengine.elements.message.keys import Key
from tests.refengine.models import catch, flow, model, node, refusal, started

PAID = '<messageEventDefinition messageRef="m"/>'
MESSAGE = '<message id="m" name="paid"/>'


def deployed(*tables, engine_type=Engine):
    engine = engine_type()
    for name, text in tables:
        rows = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
        engine.deploy(load(compile_table(name, [["id", "element", "on", "trigger", "next"], *rows])))
    return engine


def zeebe(key):
    subscription = f'<extensionElements><zeebe:subscription correlationKey="{key}"/></extensionElements>'
    return model(catch(PAID), f'<message id="m" name="paid">{subscription}</message>')


def takes(engine, key=None, variables=None):
    try:
        engine.correlate("paid", key, variables)
    except NotWaitingError:
        return False
    return True


# Zeebe


def test_zeebes_key_is_read_once_as_the_wait_is_armed():
    engine, instance = started(zeebe("= order.id"), order={"id": "a"})
    engine.set(instance, {"order": {"id": "b"}})
    assert not takes(engine, {"id": "b"})
    assert takes(engine, {"id": "a"})


@pytest.mark.parametrize(("held", "sent"), [(7, "7"), ("7", 7), (7.0, 7)])
def test_zeebes_key_is_compared_as_text(held, sent):
    engine, _ = started(zeebe("=order"), order=held)
    assert takes(engine, {"correlationKey": sent})


def test_a_zeebe_wait_with_no_value_takes_no_key_but_can_be_sent_its_message():
    engine, instance = started(zeebe("=order"))
    assert not takes(engine, {"order": 1})
    engine.message(instance, "paid")
    assert instance.state is State.COMPLETED


def test_a_key_that_cannot_be_read_is_noted():
    (note,) = load(zeebe("=string(order)")).notes
    assert "cannot read its key" in note.message


# The standard's keys


def keyed(binding="<dataPath>order.id</dataPath>"):
    retrieval = '<correlationPropertyRetrievalExpression messageRef="m"><messagePath>body.ref</messagePath>'
    root = f'{MESSAGE}<correlationProperty id="c" name="ref">{retrieval}'
    bound = f'<correlationPropertyBinding correlationPropertyRef="c">{binding}</correlationPropertyBinding>'
    subscription = f"<correlationSubscription>{bound}</correlationSubscription>" if binding else ""
    return model(
        catch(PAID) + subscription, f"{root}</correlationPropertyRetrievalExpression></correlationProperty>"
    )


def test_a_key_is_retrieved_from_the_payload():
    engine, _ = started(keyed(), order={"id": 1})
    assert not takes(engine, variables={"body": {"ref": 2}})
    assert takes(engine, variables={"body": {"ref": 1}})


def test_a_property_with_no_binding_is_read_as_from_an_earlier_message():
    engine, _ = started(keyed(""), body={"ref": 1})
    assert not takes(engine, {"ref": 2})
    assert takes(engine, {"ref": 1})


def test_a_property_that_is_not_yet_set_matches_but_comes_last():
    engine, unset = started(keyed())
    equal = engine.start("p", {"order": {"id": 1}})
    assert takes(engine, {"ref": 1})
    assert (unset.state, equal.state) == (State.ACTIVE, State.COMPLETED)
    assert takes(engine, {"ref": 1})


@pytest.mark.parametrize(("sent", "matches"), [(1.0, True), (True, False), ("1", False), ([1], False)])
def test_keys_are_equal_as_json_values(sent, matches):
    assert takes(started(keyed(), order={"id": 1})[0], {"ref": sent}) == matches


# Files


def two_pools(sender, receiver, target="r", attributes=""):
    message_flow = f'<messageFlow id="f" sourceRef="x" targetRef="{target}" {attributes}/>'
    pools = f'<collaboration id="c"><participant id="outside"/>{message_flow}</collaboration>'
    return model(f'{sender}</process><process id="q">{receiver}', MESSAGE + pools)


def delivers(source):
    engine = Engine()
    engine.deploy(load(source))
    receiver = engine.start("q")
    engine.start("p")
    return receiver.state is State.COMPLETED


@pytest.mark.parametrize("sender", ["sendTask", "serviceTask", "task", "subProcess", "endEvent"])
def test_a_flow_carries_a_message_that_has_no_name(sender):
    assert delivers(
        two_pools(
            node(sender), '<intermediateCatchEvent id="r"><messageEventDefinition/></intermediateCatchEvent>'
        )
    )


def test_a_flow_to_an_empty_pool_goes_by_its_messages_name():
    assert delivers(
        two_pools(node("task"), '<receiveTask id="r" messageRef="m"/>', "outside", 'messageRef="m"')
    )


def test_a_send_task_sends_the_message_of_its_operation():
    interface = '<interface id="i"><operation id="o"><inMessageRef>m</inMessageRef></operation></interface>'
    sender = node("sendTask", attributes='operationRef="o"')
    assert delivers(
        model(f'{sender}</process><process id="q"><receiveTask id="r" messageRef="m"/>', MESSAGE + interface)
    )


@pytest.mark.parametrize("target", ["outside", "r"])
def test_a_flow_that_leads_to_no_wait_is_noted(target):
    (note,) = load(two_pools(node("task"), '<task id="r"/>', target)).notes
    assert (note.element, note.message.partition(":")[0]) == ('messageFlow "f"', "it carries nothing")


def test_a_flow_from_what_cannot_send_is_refused():
    (reason,) = refusal(two_pools(node("exclusiveGateway"), '<receiveTask id="r"/>')).reasons
    assert (reason.kind, reason.element) == ("unsupported", 'messageFlow "f"')


@pytest.mark.parametrize("attributes", ["", 'messageRef="gone"', 'messageRef="m"'])
def test_a_send_task_that_nothing_hears_completes(attributes):
    _, instance = started(model(node("sendTask", attributes=attributes), MESSAGE))
    assert instance.completed == ["s", "x"]


def test_a_payload_that_cannot_be_filled_fails_its_sender_only_if_the_message_is_awaited():
    ends = "<targetRef>i</targetRef><transformation>missing + 1</transformation>"
    inputs = f'<ioSpecification><dataInput id="i"/></ioSpecification><dataInputAssociation>{ends}'
    sender = node("sendTask", f"{inputs}</dataInputAssociation>", 'messageRef="m"')
    engine, unheard = started(
        model(f'{sender}</process><process id="q"><receiveTask id="r" messageRef="m"/>', MESSAGE)
    )
    engine.start("q")
    assert (unheard.state, engine.start("p").state) == (State.COMPLETED, State.FAILED)


def test_an_instantiating_task_with_a_flow_into_it_is_refused():
    source = model(node("receiveTask", attributes='messageRef="m" instantiate="true"'), MESSAGE)
    assert "instantiates" in str(refusal(source))


def test_outputs_of_a_start_event_that_fail_fail_its_instance():
    output = '<camunda:outputParameter name="a">${b.c}</camunda:outputParameter>'
    mapping = f"<camunda:inputOutput>{output}</camunda:inputOutput>"
    start = f'<startEvent id="t"><extensionElements>{mapping}</extensionElements>{PAID}</startEvent>'
    engine = Engine()
    engine.deploy(load(model(f'{start}<userTask id="u"/>{flow("t", "u")}', MESSAGE)))
    engine.correlate("paid", variables={"b": {"c": 1}})
    engine.correlate("paid")
    mapped, failed = engine.instances
    assert (mapped.variables["a"], mapped.waiting) == (1, ["u"])
    assert (failed.state, failed.waiting) == (State.FAILED, [])


def test_a_process_that_starts_itself_stops_at_the_step_limit(monkeypatch):
    monkeypatch.setattr("refengine.scheduling.STEP_LIMIT", 500)
    engine = deployed(("p", "s | start event | | message paid | e\ne | end event | | message paid |"))
    with pytest.raises(StepLimitError):
        engine.correlate("paid")
    assert not engine.steps()


# The index

RECEIVER = """
    start | start event               |      |                            | work
    work  | receive task              |      | message paid keyed by a, b | again
    again | catch event               |      | message note               | work
    aside | non-interrupting boundary | work | message note               | tell
    tell  | throw event               |      | message paid keyed by a, b | twice
    twice | end event                 |      | message paid keyed by a, b |
"""
KEYS = st.dictionaries(st.sampled_from("abc"), st.integers(0, 1))
MOVES = st.lists(
    st.tuples(st.sampled_from(["start", "set", "paid", "note", "copy"]), KEYS, st.integers(0, 9)), max_size=30
)


class Scanning(Engine):
    tracks_type = Tracks


def make(engine, move, key, number):
    try:
        if move == "copy":
            return engine.copy()
        if move == "start" or not engine.instances:
            engine.start("p", key)
        elif move == "set":
            engine.set(engine.instances[number % len(engine.instances)], key)
        else:
            engine.correlate(move, key, {"b": 1} if number == 0 else {})
    except NotWaitingError:
        pass
    return engine


@given(MOVES)
@settings(max_examples=100, derandomize=True, deadline=None)
def test_the_index_picks_what_a_scan_does(moves):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "FEWEST_INDEXED", 1)
        engines = [deployed(("p", RECEIVER), engine_type=each) for each in (Engine, Scanning)]
        for move in (("start", {"a": 0, "b": 0}, 0), ("start", {"a": 0}, 0), *moves):
            engines = [make(engine, *move) for engine in engines]
            indexed, scanned = ([each.completed for each in engine.instances] for engine in engines)
            assert indexed == scanned


@pytest.mark.parametrize("key", [{"a": 7, "b": 7}, {}])
def test_a_message_reads_as_many_keys_among_many_instances_as_among_few(monkeypatch, key):
    def keys_read(instances):
        engine, reads, held = deployed(("p", RECEIVER)), [], Key.held
        for number in range(instances):
            engine.start("p", {"a": number, "b": number})
        engine.correlate("paid", {"a": 8, "b": 8} if key else {})
        with monkeypatch.context() as patch:
            patch.setattr(Key, "held", lambda *arguments: reads.append(1) or held(*arguments))
            patch.setattr(type(engine.instances[0]), "armed", None)  # No scan of the instances.
            engine.correlate("paid", key)
        assert engine.instances[7 if key else 1].waiting == ["again"]
        return len(reads)

    assert keys_read(1000) == keys_read(40)
