"""What the architecture promises to whoever adds an element: nothing that is left out is assumed."""

import inspect
from collections import Counter
from pathlib import Path

import pytest
from attrs import Factory, define, evolve, fields, frozen

import refengine
from conformance.verification.exploring.fingerprints import LEFT_OUT, Fingerprints
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.search import Search
from refengine import Engine, Instance, State, load
from refengine.bpmn import catalogue
from refengine.copying import copy_state
from refengine.core.hub import Hub
from refengine.core.instance import Committed, Scope, Token
from refengine.core.model import Node
from refengine.elements.task import Task
from refengine.elements.timer import Clock
from refengine.loading.registry import EVENT_READERS, NODE_READERS, TRIGGER_READERS
from tests.exploring.models import parallel_branches, xml


def test_the_core_is_short():
    core = Path(refengine.__file__).with_name("core")
    assert sum(len(file.read_text().splitlines()) for file in core.glob("*.py")) <= 1100


def test_a_kind_with_no_behaviour_is_abstract():
    @frozen(eq=False, kw_only=True)
    class Dummy(Node):
        pass

    assert inspect.isabstract(Dummy)


def test_every_kind_of_the_catalogue_has_a_reader():
    nodes = {kind.tag for kind in catalogue.ELEMENTS if kind.family.is_flow_node}
    assert nodes == NODE_READERS.keys()
    assert set(catalogue.DEFINITIONS) == {*TRIGGER_READERS, *(kind for _, kind in EVENT_READERS)}


def test_a_kind_with_no_footprint_is_searched_in_every_order():
    @frozen(eq=False, kw_only=True)
    class Undeclared(Task):
        pass

    def states(kind, reduce):
        definitions = load(parallel_branches(5))
        (process,) = definitions.processes
        nodes = process.nodes | {"t0": kind(id="t0", outgoing=process.nodes["t0"].outgoing)}
        engine = Engine(manual_scheduler, SearchObserver())
        engine.deploy(evolve(definitions, processes=(evolve(process, nodes=nodes),)))
        engine.start("p")
        return Search([engine], reduce=reduce).run().states

    assert states(Task, reduce=True) < 2**5 <= states(Task, reduce=False) <= states(Undeclared, reduce=True)


# State is declared once

BUSY = xml("""
    start | start event               |     |      |                |  | fork
    fork  | parallel gateway          |     |      |                |  | work, join
    work  | user task                 |     |      |                |  | join
    large | non-interrupting boundary |     | work | when total > 1 |  |
    heard | non-interrupting boundary |     | work | signal go      |  |
    late  | non-interrupting boundary |     | work | after 1 hour   |  |
    join  | parallel gateway          |     |      |                |  |
""")


def busy_engine():
    engine = Engine(observer=SearchObserver())
    engine.deploy(load(BUSY))
    instance = engine.start("p", {"total": 0})
    instance.ready.append(next(iter(instance.parked)))
    instance.queue.append(Committed(()))
    instance.scopes[instance.root].memory["note"] = 1
    instance.locals[instance.tokens()[0]] = {"own": 1}
    engine.hub.broadcast("go")
    return engine


def holders(engine):
    (instance,) = engine.instances
    return {Instance: instance, Scope: instance.scopes[instance.root], Hub: engine.hub, Clock: engine.clock}


def altered(value):
    match value:
        case State():
            return State.FAILED
        case bool():
            return not value
        case None:
            return "named"
        case Token():
            return Token(Task(id="other"), None)
        case Node():
            return evolve(value)
    return type(value)() if value else value + value.resolution


FIELDS = [(kind, each.name) for kind in (Instance, Scope, Hub, Clock) for each in fields(kind)]


@pytest.mark.parametrize(
    ("kind", "field"), [each for each in FIELDS if each[1] not in LEFT_OUT.get(each[0], ())]
)
def test_every_field_of_the_state_tells_states_apart(kind, field):
    engine, fingerprints = busy_engine(), Fingerprints()
    twin = engine.copy()
    before = fingerprints.of(engine)
    assert fingerprints.of(twin) == before
    holder = holders(twin)[kind]
    setattr(holder, field, altered(getattr(holder, field)))
    assert fingerprints.of(twin) != before


@pytest.mark.parametrize(("kind", "field"), FIELDS)
def test_a_copy_shares_no_container(kind, field):
    engine = busy_engine()
    original, copied = (getattr(holders(each)[kind], field) for each in (engine, engine.copy()))
    assert original is not copied if hasattr(original, "clear") else original == copied


def test_a_new_field_is_copied_and_fingerprinted_unasked():
    @define(eq=False)
    class Counting(Instance):
        laps: dict[Token, list[int]] = Factory(dict)

    engine, fingerprints = busy_engine(), Fingerprints()
    old = engine.instances[0]
    engine.instances[0] = Counting(*(getattr(old, each.name) for each in fields(Instance)), {old.root: [1]})
    twin = engine.copy()
    assert fingerprints.of(twin) == fingerprints.of(engine)
    twin.instances[0].laps[old.root].append(2)
    assert engine.instances[0].laps == {old.root: [1]}
    assert fingerprints.of(twin) != fingerprints.of(engine)


@pytest.mark.parametrize("hint", [list[int] | None, Scope | None, Counter[str]])
def test_a_field_that_cannot_be_copied_is_not_shared_in_silence(hint):
    @define
    class State:
        field: hint

    with pytest.raises(TypeError, match="cannot copy a field"):
        copy_state(State(None))
