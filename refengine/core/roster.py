"""The deployed processes and their instances: how one instance starts another, or reaches it."""

from collections import deque

from refengine.bpmn.language.values import Variables
from refengine.core.instance import Instance, LoopEvent, State, Token
from refengine.core.model import Process


class Roster:
    def __init__(self) -> None:
        self.processes: dict[str, Process] = {}
        self.instances: list[Instance] = []
        self.busy: deque[Instance] = deque()  # Every instance with a step to take, and maybe others.

    def create(
        self, process: Process, entries: tuple[str, ...], data: Variables, name: str | None
    ) -> Instance:
        root, variables = Token(process, None), process.defaults | data
        instance = Instance(len(self.instances), name, process, entries, variables, root, [root])
        self.instances.append(instance)
        self.busy.append(instance)
        return instance

    def post(self, number: int, event: LoopEvent) -> None:
        """Queue an event for an instance's loop, unless that has ended."""
        if (instance := self.instances[number]).state is State.ACTIVE:
            instance.queue.append(event)
            self.busy.append(instance)
