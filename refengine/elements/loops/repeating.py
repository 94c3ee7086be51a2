"""What all loops share. A repeated activity is wrapped in nodes that are in no model:

loop of pick                  has the flows and the boundaries
  iteration of pick           one for each; has the counter and the item
    pick -> end of an iteration of pick
"""

from abc import abstractmethod
from math import prod

from attrs import evolve, frozen

from refengine.bpmn.language.values import Variables
from refengine.core.instance import Action, Change, Instance, Scope, Token, outwards
from refengine.core.loop import Loop
from refengine.core.model import Container, Node
from refengine.core.tracks import Tracks

MAX_ITERATIONS = 100_000


@frozen
class Progress:
    """In the memory of a loop as a whole."""

    planned: int  # 0 if that is not known.
    begun: int = 0
    completed: int = 0


@frozen
class Number:
    """In the memory of an iteration."""

    nth: int  # From 1.


@frozen(eq=False, kw_only=True)
class Iteration(Container):
    in_turn: bool  # It begins when the one before has completed.

    is_reported = False


@frozen(eq=False, kw_only=True)
class Repetition(Container):
    """A loop as a whole. Its one entry is its `Iteration`."""

    counter: str  # The variable that tells an iteration which one it is. Empty if nothing reads it.
    counts_from: int

    is_reported = False

    @abstractmethod
    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        """An iteration has done its work, and is about to leave. What this has committed."""

    def begin(self, tracks: Tracks, instance: Instance, whole: Token, data: Variables) -> None:
        scope, node = instance.scopes[whole], instance.process.nodes[self.entries[0]]
        assert isinstance(node, Iteration)
        progress = scope.memory[Progress]
        scope.memory[Progress] = evolve(progress, begun=progress.begun + 1)
        iteration = Token(node, whole)
        scope.tokens[iteration] = None
        instance.locals[iteration] = (
            {self.counter: progress.begun + self.counts_from} if self.counter else {}
        ) | data
        tracks.open(instance, iteration, node.entries)
        instance.scopes[iteration].memory[Number] = Number(progress.begun + 1)


def open_whole(instance: Instance, whole: Token, planned: int) -> None:
    instance.scopes[whole] = Scope({}, {}, {Progress: Progress(planned)})


def progress_of(instance: Instance, whole: Token) -> Progress:
    progress: Progress = instance.scopes[whole].memory[Progress]
    return progress


@frozen(eq=False, kw_only=True)
class EndOfIteration(Node):
    is_reported = False

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(Iterating(token))


@frozen
class Iterating(Action):
    def perform(self, loop: Loop, instance: Instance) -> None:
        """The loop as a whole ends as any scope does: when its last iteration has left."""
        iteration = self.token.data_scope
        whole = iteration.data_scope.node
        assert isinstance(whole, Repetition)
        loop.finish(instance, self.token, whole.go_on(loop, instance, iteration))

    def __str__(self) -> str:
        return f"ends an {self.token.data_scope.node.id}"


def activity_of(node: str) -> str:
    """The id in the model, also of a node that wraps an activity. No id there has a space."""
    return node.rpartition(" ")[2]


def loop_around(activity: Token) -> Token | None:
    """The loop as a whole, if this token is at a repeated activity."""
    return activity.data_scope.scope if isinstance(activity.data_scope.node, Iteration) else None


def iteration_of(instance: Instance, token: Token) -> int | None:
    """That of the innermost loop around it, from 1."""
    iteration = next((each for each in outwards(token) if isinstance(each.node, Iteration)), None)
    return instance.scopes[iteration].memory[Number].nth if iteration else None


def planned_iterations(instance: Instance) -> int:
    """Of the largest loop that is under way, times those of the loops around it."""
    planned = {
        token: scope.memory[Progress].planned
        for token, scope in instance.scopes.items()
        if Progress in scope.memory and scope.memory[Progress].planned
    }
    largest = max((prod(planned.get(each, 1) for each in outwards(whole)) for whole in planned), default=0)
    return min(largest, MAX_ITERATIONS)
