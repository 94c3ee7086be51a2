"""The adapter's journal of one process instance: a workflow, or a called process inside one."""

from typing import Any, Generic, Protocol, TypeVar
from uuid import UUID

from attrs import Factory, define


class Failing(Protocol):
    failure: str | None


W = TypeVar("W", bound=Failing)


@define(eq=False)
class Instance(Generic[W]):
    name: str | None
    workflow: W
    scope: Any
    caller: "Instance[W] | None" = None
    completed: list[str] = Factory(list)
    # User tasks, oldest first. The engine may offer one twice.
    offered: dict[UUID, None] = Factory(dict)
    terminated: bool = False

    @property
    def process(self) -> str:
        return str(self.scope.spec.name)

    @property
    def state(self) -> str:
        ended = self.scope.is_completed()
        if self.workflow.failure and not (self.caller and ended):
            return "failed"
        cancelled = self.caller and ended and not self.scope.success
        return "terminated" if self.terminated or cancelled else "completed" if ended else "active"
