"""The properties of loops: from tokens, data and the model, and never from a loop's own counts."""

from conformance.verification.checking.ledger import Transition
from conformance.verification.checking.properties import coverage, first, invariant
from conformance.verification.checking.turns import Turn
from refengine import State
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.expressions import Constant
from refengine.core.instance import Token, outwards
from refengine.core.model import Role
from refengine.elements.loops.counters import COUNTS
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Repetition
from refengine.elements.loops.standard import StandardLoop


def _undisturbed(t: Transition) -> Turn | None:
    """The end of an iteration, unless the move also fired something or failed."""
    return t.turn if t.turn and not t.fires and t.turn.instance.state is not State.FAILED else None


def _iterations(turn: Turn) -> list[Token]:
    """After the move."""
    scope = turn.instance.scopes.get(turn.whole)
    return list(scope.tokens) if scope else []


def _is_enough(loop: MultiInstance, turn: Turn) -> bool | None:
    """None if that depends on the counts."""
    if not (loop.completion and loop.is_complete):
        return False
    return None if variables_read([loop.completion]) & set(COUNTS) else loop.is_complete(turn.variables)


def _wants_another(turn: Turn) -> bool | None:
    """None if the monitor cannot tell."""
    loop = turn.whole.node
    if isinstance(loop, StandardLoop):
        return turn.nth != loop.maximum and loop.holds(turn.variables)
    assert isinstance(loop, MultiInstance)
    if not loop.in_turn or (is_enough := _is_enough(loop, turn)):
        return False
    count = loop.cardinality and loop.cardinality.expression
    planned = count.value if isinstance(count, Constant) else None
    return turn.nth < planned if isinstance(planned, int) and is_enough is not None else None


@invariant("BPMN 13.3.6, 13.3.7", about="turn")
def next_iteration_begins_when_due(t: Transition) -> str | None:
    """An iteration's end begins one more if the condition and the count ask for it, and otherwise none."""
    if not (turn := _undisturbed(t)):
        return None
    begun = sum(each not in (*turn.working, *turn.done) for each in _iterations(turn))
    wanted = _wants_another(turn)
    is_right = begun <= 1 if wanted is None else begun == wanted
    return None if is_right else f"{begun} began after iteration {turn.nth} of the {turn.whole.node.id}"


@invariant("BPMN 13.3.7", about="turn")
def only_completion_cancels_iterations(t: Transition) -> str | None:
    """An iteration's end cancels all that are still at work if the completion condition holds, else none."""
    if not ((turn := _undisturbed(t)) and isinstance(loop := turn.whole.node, MultiInstance)):
        return None
    left = tuple(filter(turn.instance.holds, turn.working))
    is_enough = _is_enough(loop, turn)
    if not ((not left and is_enough is not False) or (left == turn.working and not is_enough)):
        return f"{len(left)} of {len(turn.working)} iterations of the {loop.id} are left at work"
    return None


@invariant("BPMN 13.3.6, 13.3.7", about="turn")
def no_token_leaves_a_running_loop(t: Transition) -> str | None:
    """While a loop has an iteration, the end of another sends no token on."""
    if not ((turn := _undisturbed(t)) and _iterations(turn)):
        return None
    sent = (each for each in turn.instance.scopes[turn.whole.data_scope].tokens if each not in turn.beside)
    return first(f"a token went on to {each.node.id}" for each in sent)


def _interrupted(t: Transition) -> list[Token]:
    """The loops that a boundary of this move interrupts, according to the model."""
    return [
        fire.watch.owner
        for fire in t.fires
        if isinstance(loop := fire.watch.owner.node, Repetition)
        for wait in loop.waits
        if wait.event == fire.watch.wait.event and wait.role is Role.BOUNDARY and wait.interrupting
    ]


@invariant("BPMN 13.5.3", about="fires")
def boundary_ends_every_iteration(t: Transition) -> str | None:
    """An interrupting boundary of a repeated activity leaves no token of any iteration."""
    for whole in _interrupted(t):
        tokens = (token for instance in t.engine.instances for token in instance.tokens())
        if any(whole in outwards(token) for token in tokens):
            return f"the {whole.node.id} was interrupted, and goes on"
    return None


@coverage("BPMN 13.3.6", about="turn")
def an_iteration_follows_another(t: Transition) -> object:
    """The end of an iteration has to begin the next."""
    return (turn := _undisturbed(t)) and _wants_another(turn)


@coverage("BPMN 13.3.7", about="turn")
def a_completion_cancels_work(t: Transition) -> object:
    """The end of an iteration cancels one that is still at work."""
    return (turn := _undisturbed(t)) and not all(map(turn.instance.holds, turn.working))


@coverage("BPMN 13.3.7", about="turn")
def two_iterations_end_together(t: Transition) -> object:
    """A completion condition holds when the activity of another iteration has completed too."""
    turn = _undisturbed(t)
    loop = turn.whole.node if turn and turn.done else None
    return turn and isinstance(loop, MultiInstance) and _is_enough(loop, turn)


@coverage("BPMN 13.5.3", about="fires")
def a_boundary_ends_two_iterations(t: Transition) -> object:
    """A boundary withdraws watches of two iterations."""
    for whole in _interrupted(t):
        if len({each for w in t.disarmed for each in outwards(w.owner) if each.scope is whole}) > 1:
            return True
    return False
