"""What the engine raises."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen


class EngineError(Exception):
    """The engine cannot do what it was asked."""


class NotWaitingError(EngineError):
    """Nothing is there to complete, to take the message or to take the commit."""


class StepLimitError(EngineError):
    def __init__(self, limit: int, hint: str = "does the model loop?", of: str = "") -> None:
        reached = f"limit of {limit:,} {of}" if of else f"step limit of {limit:,}"
        super().__init__(f"the engine has not settled at the {reached}; {hint}")


OUR_LIMIT = "which is a limit of the reference"  # Ends the failure of an instance that is not to blame.


class EvaluationError(Exception):
    """Fails one instance, and never reaches the engine's caller (SRD-048 FR-13)."""


@frozen
class Remark:
    """`rejected`: the model is invalid. `unsupported`: we cannot run it. `note`: it runs, with a caveat."""

    kind: Literal["rejected", "unsupported", "note"]
    line: int
    element: str
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.element}: {self.message}"


class ModelError(EngineError):
    """Every reason why a model cannot be run."""

    def __init__(self, reasons: Iterable[Remark]) -> None:
        self.reasons = sorted(reasons, key=lambda reason: reason.line)
        super().__init__("\n".join(map(str, self.reasons)))

    @property
    def kind(self) -> Literal["rejected", "unsupported"]:
        return "rejected" if any(reason.kind == "rejected" for reason in self.reasons) else "unsupported"
