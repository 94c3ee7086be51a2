"""The properties of inclusive joins, parallel multiple events and links."""

from conformance.verification.checking.ledger import Ledger, Transition
from conformance.verification.checking.markings import Marking
from conformance.verification.checking.properties import OF_SETTLED_STATES, coverage, first, invariant
from refengine import Engine
from refengine.core.instance import Token
from refengine.core.model import Node, Process
from refengine.core.steps import Run
from refengine.elements.inclusive_gateway import InclusiveGateway
from refengine.elements.link import Link


def marking_around(engine: Engine, move: object) -> Marking | None:
    """That of the scope in which the move runs an inclusive join or a link."""
    if isinstance(move, Run) and (_is_join(move.token.node) or isinstance(move.token.node, Link)):
        scope = engine.instances[move.instance].scopes.get(move.token.data_scope)
        return Marking.of(scope) if scope else None
    return None


def _is_join(node: Node) -> bool:
    return isinstance(node, InclusiveGateway) and node.joins


def _run(t: Transition) -> tuple[Process, Token, Marking, Marking] | None:
    """The process and token of such a move, with the markings before and after. None if its scope ended."""
    if t.marking and isinstance(t.move, Run) and (after := marking_around(t.engine, t.move)):
        return t.instance.process, t.move.token, t.marking, after
    return None


def _firing(t: Transition) -> tuple[Process, Node, Marking, Marking] | None:
    """A join's step does nothing at all if it finds that it must wait."""
    match _run(t):
        case process, token, before, after if _is_join(token.node):
            if after != Marking(before.tokens - {token}, before.held):
                return process, token.node, before, after
    return None


@invariant("BPMN 13.4.3", about="marking")
def join_waits_for_its_tokens(t: Transition) -> str | None:
    """An inclusive join fires only when no token has a path to an empty flow and none to a filled one."""
    match _firing(t):
        case process, join, before, _ if awaited := before.awaited(process, join):
            return f"{join.id} fired while the token at {awaited[0]} was on its way"
    return None


@invariant("BPMN 13.4.3", about="marking")
def join_takes_one_from_each_flow(t: Transition) -> str | None:
    """An inclusive join that fires takes one token from each flow that has any."""
    match _firing(t):
        case _, join, before, after:
            left, own = after.before(join), (*join.outgoing, join.default)
            for flow, count in before.before(join).items():
                if left.get(flow, 0) != count - 1 and flow not in own:
                    return f"{join.id} left {left.get(flow, 0)} of the {count} tokens on one flow"
    return None


@invariant("BPMN 13.4.3", OF_SETTLED_STATES)
def join_waits_for_no_other(engine: Engine, ledger: Ledger) -> str | None:
    """Once settled, each inclusive join with a token before it has another to wait for."""
    for instance in engine.instances:
        for scope in instance.scopes.values():
            for join in filter(_is_join, scope.held):
                if not Marking.of(scope).awaited(instance.process, join):
                    return f"{join.id} has nothing to wait for, and does not fire"
    return None


@invariant("BPMN 10.5.1", about="earlier_triggers")
def all_triggers_before_a_fire(t: Transition) -> str | None:
    """A parallel multiple event fires only when each of its triggers has occurred, for that token."""
    early = (fire.watch.wait.event for fire in t.fires if fire.watch in t.earlier_triggers)
    return first(f"{event} fired before its last trigger" for event in early)


@invariant("BPMN 10.5.1", about="last_triggers")
def last_trigger_fires(t: Transition) -> str | None:
    """A parallel multiple event fires on its last trigger, unless an earlier fire voids it."""
    for watch in t.last_triggers:
        if watch in t.ledger.armed and all(fire.watch is not watch for fire in t.fires):
            return f"{watch.wait.event} has had all of its triggers, and did not fire"
    return None


@invariant("BPMN 10.5.4", about="marking")
def link_passes_one_token(t: Transition) -> str | None:
    """A token at the source of a link is next at its target, in the same scope, and nothing else moves."""
    if jump := _jump(t):
        source, target, before, after = jump
        come, gone = after.tokens - before.tokens, before.tokens - after.tokens
        if [token.node for token in come] != [target] or gone != {source}:
            return f"the token at {source.node.id} did not go on at {target.id} alone"
    return None


def _jump(t: Transition) -> tuple[Token, Node, Marking, Marking] | None:
    match _run(t):
        case process, token, before, after if isinstance(token.node, Link) and len(token.node.outgoing) == 1:
            if isinstance(target := process.nodes[token.node.outgoing[0].target], Link):
                return token, target, before, after
    return None


@coverage("BPMN 13.4.3", about="marking")
def a_join_passes_over_a_token(t: Transition) -> object:
    """An inclusive join fires while a token has a path to both a filled flow and an empty one."""
    match _firing(t):
        case process, join, before, _:
            if any(ends - before.before(join).keys() for ends in before.paths_to(process, join).values()):
                return True
    return False


@coverage("BPMN 13.4.3", about="marking")
def a_join_leaves_a_spare(t: Transition) -> object:
    """An inclusive join fires with two tokens on one flow."""
    match _firing(t):
        case _, join, before, _ if any(count > 1 for count in before.before(join).values()):
            return True
    return False


@coverage("BPMN 10.5.1", about="last_triggers")
def a_last_trigger_comes(t: Transition) -> object:
    """A parallel multiple event gets the last of its triggers."""
    return t.last_triggers


@coverage("BPMN 10.5.4", about="marking")
def a_token_takes_a_link(t: Transition) -> object:
    """A token goes from the source of a link to its target."""
    return _jump(t)
