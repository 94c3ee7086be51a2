"""A user task waits until someone completes it."""

from attrs import frozen

from refengine.bpmn.catalogue import USER_TASK
from refengine.core.instance import Instance, Token
from refengine.core.model import Node
from refengine.core.tracks import Tracks
from refengine.elements.loops.repeating import iteration_of
from refengine.errors import NotWaitingError
from refengine.footprints import touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class UserTask(Node):
    is_wait_state = True

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.parked[token] = None


def longest_waiting(instance: Instance, task: str, iteration: int | None = None) -> Token:
    for token in instance.parked:
        is_named = token.node.id == task and isinstance(token.node, UserTask)
        if is_named and (iteration is None or iteration_of(instance, token) == iteration):
            return token
    where = "" if iteration is None else f" in iteration {iteration}"
    raise NotWaitingError(f"no user task {task!r} is waiting{where}")


@reads(USER_TASK)
def read(place: Place) -> UserTask:
    return UserTask(**place.common())


touches_nothing(UserTask)
