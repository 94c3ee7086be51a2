"""What tells two states apart. That every field does so is tested with the engine's seams."""

import pytest

from conformance.verification.exploring.fingerprints import Fingerprints
from conformance.verification.exploring.moves import SearchObserver
from refengine import Engine, load
from refengine.core.instance import Finished, Token
from tests.exploring.models import process

WAITING = process("""
    fork: parallel gateway | next: join, wait
    wait: catch event | trigger: signal go | next: join
    join: parallel gateway
""")


def classes(change, values):
    """For each value, the first whose change of the same state gives the same fingerprint."""
    engine = Engine(observer=SearchObserver())
    engine.deploy(load(WAITING))
    engine.start("p")
    engine.start("p")
    fingerprints, found = Fingerprints(), []
    for value in values:
        change(twin := engine.copy(), value)
        found.append(fingerprints.of(twin))
    return [found.index(each) for each in found]


@pytest.mark.parametrize("owner", [0, 1], ids=["its own", "a later instance's"])
def test_a_token_is_not_taken_for_one_that_has_gone_from_its_node(owner):
    def mention(engine, is_gone):
        [token] = engine.instances[owner].tokens()
        engine.instances[0].queue.append(Finished(Token(token.node, token.scope) if is_gone else token, ()))

    assert classes(mention, [False, True, True]) == [0, 1, 1]


def test_deliveries_are_counted_and_have_no_order():
    def send(engine, numbers):
        engine.hub.in_flight.extend(engine.instances[number].armed()[0] for number in numbers)

    assert classes(send, [[0, 1], [1, 0], [0, 1, 1], [1, 0, 1], [0, 0, 1]]) == [0, 0, 2, 2, 4]


def test_tokens_at_a_join_are_counted():
    def hold(engine, count):
        instance = engine.instances[0]
        [flows] = instance.scopes[instance.root].held.values()
        flows.update(dict.fromkeys(flows, count))

    assert classes(hold, [1, 2, 3, 2]) == [0, 1, 2, 1]


def test_values_differ_as_they_do_in_json():
    def write(engine, value):
        engine.instances[0].variables["a"] = value

    assert classes(write, [1, True, "1", {"b": 1, "c": 2}, {"c": 2, "b": 1}]) == [0, 1, 2, 3, 3]
