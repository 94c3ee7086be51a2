"""The end of an iteration, as the monitors see it before the loop applies it."""

from attrs import frozen

from refengine import Engine, Instance
from refengine.bpmn.language.values import Variables
from refengine.core.instance import LoopEvent, Token
from refengine.elements.loops.repeating import EndOfIteration, Iterating, iteration_of


@frozen
class Turn:
    instance: Instance
    iteration: Token
    nth: int
    variables: Variables  # Those that the iteration sees.
    working: tuple[Token, ...]  # The other iterations whose activity has not completed.
    done: tuple[Token, ...]  # Those whose activity has.
    beside: frozenset[Token]  # The tokens of the scope that holds the loop.

    @property
    def whole(self) -> Token:
        return self.iteration.data_scope


def turn_in(engine: Engine, instance: Instance, event: LoopEvent | None) -> Turn | None:
    if not (isinstance(event, Iterating) and instance.holds(event.token)):
        return None
    iteration, scopes = event.token.data_scope, instance.scopes
    others = [each for each in scopes[iteration.data_scope].tokens if each is not iteration]
    done = [each for each in others if any(isinstance(it.node, EndOfIteration) for it in scopes[each].tokens)]
    return Turn(
        instance,
        iteration,
        iteration_of(instance, iteration) or 0,
        engine.tracks.visible(instance, iteration).copy(),
        tuple(each for each in others if each not in done),
        tuple(done),
        frozenset(scopes[iteration.data_scope.data_scope].tokens),
    )
