"""A faster way to a waiting task, in instances with many. It decides nothing of its own."""

from collections import defaultdict, deque
from itertools import takewhile
from typing import Any

from refengine.core.instance import Instance, Token, Watch
from refengine.elements import user_task
from refengine.elements.catch import Catch
from refengine.elements.loops.repeating import iteration_of
from refengine.elements.message import delivery

FEWEST_INDEXED = 32

_Waiting = dict[Token, Any]  # Oldest first. No token enters it twice.


class _Queues:
    """Tokens by node and by iteration. One that has gone is dropped when it comes to the front."""

    def __init__(self) -> None:
        self.filed: set[Token] = set()
        self.queues: defaultdict[tuple[str, int | None], deque[Token]] = defaultdict(deque)

    def first(self, instance: Instance, waiting: _Waiting, task: str, iteration: int | None) -> Token | None:
        new = list(takewhile(lambda token: token not in self.filed, reversed(waiting)))
        self.filed.update(new)
        for token in reversed(new):
            for each in {None, iteration_of(instance, token)}:
                self.queues[token.node.id, each].append(token)
        queue = self.queues.get((task, iteration))
        while queue and queue[0] not in waiting:
            queue.popleft()
        return queue[0] if queue else None


class TaskIndex:
    """Where it finds nothing, the plain rule is asked, which also says what is missing."""

    def __init__(self) -> None:
        self.parked: dict[Instance, _Queues] = {}
        self.armed: dict[Instance, _Queues] = {}

    def longest_waiting(self, instance: Instance, task: str, iteration: int | None) -> Token:
        token = _first(self.parked, instance, instance.parked, task, iteration)
        if token and isinstance(token.node, user_task.UserTask):
            return token
        return user_task.longest_waiting(instance, task, iteration)

    def nameless_wait(self, instance: Instance, task: str, iteration: int | None) -> Watch | None:
        is_catch = isinstance(instance.process.nodes.get(task), Catch)
        token = _first(self.armed, instance, instance.watches, task, iteration) if is_catch else None
        return delivery.nameless_wait(instance, task, iteration, among=token)


def _first(
    indexes: dict[Instance, _Queues], instance: Instance, waiting: _Waiting, task: str, iteration: int | None
) -> Token | None:
    if len(waiting) < FEWEST_INDEXED:
        indexes.pop(instance, None)
        return None
    if instance not in indexes or len(indexes[instance].filed) > 2 * len(waiting):  # Most of them have gone.
        indexes[instance] = _Queues()
    return indexes[instance].first(instance, waiting, task, iteration)
