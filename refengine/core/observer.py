"""Facts about what the engine does (SRD-048 FR-16). No decision depends on an observer (§4.2)."""

from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Instance, Watch


class Observer:
    """Override what you want to hear of."""

    def armed(self, watch: Watch) -> None: ...

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None: ...

    def fired(self, watch: Watch) -> None: ...

    def disarmed(self, watch: Watch) -> None: ...

    def committing(self, instance: Instance, writes: Variables) -> None:
        """The instance still has its old values."""

    def committed(self, instance: Instance) -> None: ...

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        """The loop has received a commit signal."""

    def thrown(self, signal: str) -> None: ...
