"""Random triggers for one process. Names are few, so that triggers often meet."""

from conformance.scenarios.triggers import Named, Trigger, When
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.steps import Names
from conformance.verification.generating.timers import DELAY, draw_timer
from refengine.bpmn.catalogue import CONDITIONAL, ELEMENTS, HANDLER_STARTS, MESSAGE, SIGNAL, TIMER
from refengine.bpmn.kinds import DefinitionKind, ElementKind, Position

# `x` is a prefix of `xy` as text, and not as a path. No condition reads `d`, so it may take any shape.
START_VARIABLES = {"x": 0, "xy": 0, "o": {"k": 0, "kk": 0}, "d": {"k": [1, 0]}, **DELAY}
SIGNALS = (Named(SIGNAL, "go"), Named(SIGNAL, "stop"))

# With honest dependency lists first. A dishonest one is legal too, and shows when a condition is evaluated.
_CONDITIONS: dict[str, tuple[tuple[str, ...], ...]] = {
    "x > 0": (("x",), ("xy",), ("xy", "x"), *[("d.k[0]",)] * 3),
    "xy > 0": (("xy",), ("x",)),
    "x > 0 and xy == 0": (("x", "xy"), ("x",)),
    "o.k > 0": (("o.k",), ("o",), ("o.kk",)),
}
_REPEATABLE = (Position.NON_INTERRUPTING_BOUNDARY, Position.NON_INTERRUPTING_START)


def event_in(position: Position) -> ElementKind:
    return next(kind for kind in ELEMENTS if position in kind.positions)


class TriggerGenerator:
    def __init__(self, choose: Chooser, palette: Palette, names: Names, has_data: bool) -> None:
        self.choose, self.palette, self.names, self.has_data = choose, palette, names, has_data
        # Most triggers of one model are of one kind, so that they interact.
        self.theme = choose.weighted({CONDITIONAL: 8, SIGNAL: 5, MESSAGE: 2, TIMER: 3})
        self.keyed: Named | None = None  # A message with a key, which many of its events may wait for.
        self.makers = {
            CONDITIONAL: self.condition,
            SIGNAL: self.signal,
            MESSAGE: self.message,
            TIMER: self.timer,
        }

    def kinds(self, position: Position) -> list[DefinitionKind]:
        return [kind for kind in self.palette.awaited[position] if self.has_data or kind is not CONDITIONAL]

    def usable(self, positions: tuple[Position, ...]) -> list[Position]:
        return [position for position in positions if self.kinds(position)]

    def draw(self, position: Position) -> Trigger:
        kind = self.choose.weighted({kind: 9 if kind is self.theme else 1 for kind in self.kinds(position)})
        return self.makers[kind](position)

    def condition(self, position: Position) -> Trigger:
        may_fail = position not in HANDLER_STARTS or self.palette.has("conditional-handler")
        if may_fail and self.palette.has("evaluation-error") and self.choose.sometimes(1, 12):
            return When(self.choose.one_of(("x > 0 and missing > 0", "missing > 0")))
        condition = self.choose.weighted(dict(zip(_CONDITIONS, (6, 1, 2, 2), strict=True)))
        if self.palette.has("dependencies") and self.choose.sometimes(5 if "o." in condition else 3, 8):
            return When(condition, self.choose.one_of(_CONDITIONS[condition]))
        return When(condition)

    def signal(self, position: Position) -> Trigger:
        return self.choose.weighted(dict(zip(SIGNALS, (3, 1), strict=True)))

    def message(self, position: Position) -> Trigger:
        if self.keyed and self.choose.sometimes(3, 4):
            return self.keyed
        number = self.names.number("message")
        # A message may share its name with a signal, and is still not that signal.
        return Named(MESSAGE, "go" if number == 1 else f"m{number}")

    def timer(self, position: Position) -> Trigger:
        return draw_timer(self.choose, self.palette, position in _REPEATABLE, self.has_data)
