"""The deployed processes and their instances: how one instance starts another, or reaches it."""

from collections import deque
from collections.abc import Iterator

from refengine.bpmn.language.values import Variables
from refengine.core.instance import Instance, LoopEvent, State, Token, outwards
from refengine.core.model import Process


class Roster:
    def __init__(self) -> None:
        self.processes: dict[str, Process] = {}
        self.instances: list[Instance] = []
        self.busy: deque[Instance] = deque()  # Every instance with a step to take, and maybe others.

    def create(
        self, process: Process, entries: tuple[str, ...], data: Variables, name: str | None
    ) -> Instance:
        root = Token(process, None)
        instance = Instance(
            len(self.instances), name, process, entries, process.defaults | data, root, [root]
        )
        self.instances.append(instance)
        self.busy.append(instance)
        return instance

    def post(self, number: int, event: LoopEvent) -> None:
        """Queue an event for an instance's loop, unless that has ended."""
        if (instance := self.instances[number]).state is State.ACTIVE:
            instance.queue.append(event)
            self.busy.append(instance)

    def scopes_around(self, instance: Instance, token: Token) -> Iterator[tuple[Instance, Token]]:
        """The token, and outwards from it through each caller."""
        while True:
            yield from ((instance, each) for each in outwards(token))
            if not (caller := instance.caller):
                return
            instance, token = self.instances[caller.instance], caller.returning.token
