"""What the generator of one kind may ask of the process that it adds to. `models` implements it."""

from typing import Protocol

from conformance.scenarios.model_table import Assignment, Row
from conformance.scenarios.triggers import Named, Trigger
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.triggers import TriggerGenerator
from refengine.bpmn.catalogue import PARALLEL_GATEWAY
from refengine.bpmn.kinds import DefinitionKind, ElementKind

Block = tuple[Row, Row]  # The row that it is entered by, and the one that it is left by.


class ProcessBuilder(Protocol):
    choose: Chooser
    palette: Palette
    triggers: TriggerGenerator
    budget: int
    has_data: bool
    throwable: list[Named]
    rows: list[Row]

    def add(
        self,
        kind: ElementKind,
        scope: str,
        *triggers: Trigger,
        host: str = "",
        script: tuple[Assignment, ...] = (),
    ) -> Row: ...

    def lead(self, source: Row, target: Row, condition: str = "", is_default: bool = False) -> Row: ...

    def follow(self, source: Row, kind: ElementKind, *triggers: Trigger) -> Row: ...

    def fork_in(self, scope: str, kind: ElementKind = PARALLEL_GATEWAY) -> Block: ...

    def spend(self, times: int, out_of: int) -> bool: ...

    def start(self, first: Row, *triggers: Trigger) -> None: ...

    def path(self, row: Row, depth: int, loop_to: Row | None = None) -> None: ...

    def reaction(self, event: Row, depth: int, loop_to: Row | None = None) -> None: ...

    def handler(self, scope: str, depth: int) -> None: ...

    def boundaries(self, host: Row, depth: int) -> None: ...

    def block(self, scope: str, depth: int) -> Block: ...

    def user_task(self, scope: str, depth: int) -> Block: ...

    def script(self, scope: str, depth: int) -> Block: ...

    def jump(self, kind: DefinitionKind, scope: str, depth: int) -> Block: ...

    def unique(self, kind: DefinitionKind) -> Trigger: ...
