"""The reference engine: SRD-048 (conditional events) and SRD-020 (signals) in executable form.

Read `model`, `instance`, `tracks`, `loop`, `hub` and `engine`, in that order.
"""

from refengine.engine import Engine
from refengine.errors import EngineError, ModelError, NotWaitingError, StepLimitError
from refengine.instance import Instance, State
from refengine.loading.loader import load
from refengine.model import Definitions
from refengine.observer import Observer

__all__ = [
    "Definitions",
    "Engine",
    "EngineError",
    "Instance",
    "ModelError",
    "NotWaitingError",
    "Observer",
    "State",
    "StepLimitError",
    "load",
]
