"""Random processes, as the tables that scenarios are written in.

Each is ordinary, well-formed BPMN, built from nested blocks. Every loop passes a wait that only a stimulus
ends. Names are few, so that triggers often meet.
"""

from collections import Counter

from attrs import astuple, define

from conformance.generating.choices import Chooser
from conformance.generating.palette import Palette
from conformance.generating.tables import given_process
from conformance.scenarios.scenario import Step

# Each name is a prefix of the next as text, and not as a path.
START_VARIABLES = {"x": 0, "xy": 0, "o": {"k": 0, "kk": 0}}
SIGNALS = ("go", "stop")

# With honest dependency lists first. A dishonest one is legal too, and shows when a condition is evaluated.
_CONDITIONS = {
    "x > 0": ("x", "xy", "xy, x"),
    "xy > 0": ("xy", "x"),
    "x > 0 and xy == 0": ("x, xy", "x"),
    "o.k > 0": ("o.k", "o", "o.kk"),
}
_SCRIPTS = ("x = 1", "x = 0", "xy = 1", "xy = x", "x = 1; xy = 1")
_TIMERS = ("after 50 minutes", "after 110 minutes")
_CYCLES = ("every 50 minutes", "every 25 minutes, 2 times")


@define
class _Row:
    id: str
    element: str
    scope: str
    on: str = ""
    trigger: str = ""
    script: str = ""
    next: str = ""

    def lead_to(self, target: "_Row") -> "_Row":
        self.next += f", {target.id}" if self.next else target.id
        return target


class ProcessGenerator:
    def __init__(self, choose: Chooser, palette: Palette, budget: int, has_data: bool = True) -> None:
        self.choose, self.palette, self.budget = choose, palette, budget
        self.has_data = has_data  # An instance that a signal starts has no variables.
        self.rows: list[_Row] = []
        self.counts: Counter[str] = Counter()
        # Most triggers of one model are of one kind, so that they interact.
        self.theme = choose.weighted({"conditional": 5, "signal": 3, "message": 1, "timer": 1})

    def process(self, name: str, start_signal: str = "") -> Step:
        self.scope("", depth=0, trigger=start_signal and f"signal {start_signal}")
        return given_process(name, [astuple(row) for row in self.rows])

    def add(self, stem: str, element: str, scope: str, **cells: str) -> _Row:
        self.counts[stem] += 1
        self.rows.append(_Row(f"{stem}{self.counts[stem]}", element, scope, **cells))
        return self.rows[-1]

    def spend(self, times: int, out_of: int) -> bool:
        """Whether to add one more thing."""
        wanted = self.budget > 0 and self.choose.sometimes(times, out_of)
        self.budget -= wanted
        return wanted

    # Scopes and paths

    def scope(self, scope: str, depth: int, trigger: str = "") -> None:
        first, last = self.block(scope, depth)
        self.add("start", "start event", scope, trigger=trigger).lead_to(first)
        self.rows.insert(self.rows.index(first), self.rows.pop())
        self.path(last, depth, loop_to=first)
        for _ in range(2):
            if self.positions("start") and self.spend(1, 4):
                self.handler(scope, depth)

    def path(self, row: _Row, depth: int, loop_to: _Row | None = None) -> None:
        """Some more blocks after the row, and an ending."""
        has = self.palette.has
        while self.spend(2, 5):
            first, last = self.block(row.scope, depth)
            row.lead_to(first)
            row = last
        can_throw = has("signal", "throw", "signal-end")
        ending = self.choose.weighted(
            {
                "end": 5,
                "wait": 3,
                "loop": 3 * bool(loop_to and has("loop")),
                "throw": can_throw,
                "stop": has("terminate"),
            }
        )
        if ending in ("wait", "loop"):
            row = row.lead_to(self.add("task", "user task", row.scope))
        if ending == "loop" and loop_to:
            row.lead_to(loop_to)
        elif ending == "stop":
            row.lead_to(self.add("stop", "terminate end event", row.scope))
        else:
            row.lead_to(
                self.add("end", "end event", row.scope, trigger=self.signal() if ending == "throw" else "")
            )

    def handler(self, scope: str, depth: int) -> None:
        position = self.choose.one_of(self.positions("start"))
        handler = self.add("handler", "event sub-process", scope)
        element = position.replace("-start", " start")
        self.path(self.add("on", element, handler.id, trigger=self.trigger(position)), depth + 1)

    # Blocks: each returns the row that it is entered by, and the one that it is left by

    def block(self, scope: str, depth: int) -> tuple[_Row, _Row]:
        has, nests = self.palette.has, depth < 2 and self.budget > 0
        kind = self.choose.weighted(
            {
                "task": 5,
                "catch": 3 * bool(self.triggers("catch")),
                "race": 2 * bool(self.triggers("gateway-arm")),
                "script": (3 if self.theme == "conditional" else 1) * (self.has_data and has("script")),
                "throw": (3 if self.theme == "signal" else 1) * has("signal", "throw"),
                "box": 3 * (nests and has("sub-process")),
                "fork": 3 * (nests and has("fork")),
            }
        )
        match kind:
            case "race":
                return self.race(scope)
            case "fork":
                return self.fork(scope, depth)
            case "catch":
                row = self.add("catch", "catch event", scope, trigger=self.trigger("catch"))
            case "script":
                row = self.add("script", "script task", scope, script=self.choose.one_of(_SCRIPTS))
            case "throw":
                row = self.add("throw", "throw event", scope, trigger=self.signal())
            case "box":
                row = self.add("box", "sub-process", scope)
                self.boundaries(row, depth)
                self.scope(row.id, depth + 1)
            case _:
                row = self.add("task", "user task", scope)
                self.boundaries(row, depth)
        return row, row

    def boundaries(self, host: _Row, depth: int) -> None:
        for odds in (3, 2, 1):
            if not (self.positions("boundary") and self.spend(odds, 4)):
                return
            position = self.choose.one_of(self.positions("boundary"))
            element = position.replace("-boundary", " boundary")
            boundary = self.add("on", element, host.scope, on=host.id, trigger=self.trigger(position))
            if self.palette.has("multiple-definitions") and self.choose.sometimes(1, 10):
                boundary.trigger = "; ".join(dict.fromkeys([boundary.trigger, self.trigger(position)]))
            interrupts = position == "interrupting-boundary" and self.palette.has("loop")
            # Straight back to a user task is safe, unless the condition would still be true there.
            direct = interrupts and host.element == "user task" and "when" not in boundary.trigger
            if direct and self.choose.sometimes(1, 4):
                boundary.lead_to(host)
            else:
                self.path(boundary, depth + 1, loop_to=host if interrupts else None)

    def race(self, scope: str) -> tuple[_Row, _Row]:
        gateway = self.add("race", "event-based gateway", scope)
        triggers = [self.trigger("gateway-arm") for _ in range(self.choose.one_of((2, 2, 3)))]
        arms = [gateway.lead_to(self.add("arm", "catch event", scope, trigger=each)) for each in triggers]
        merge = self.add("merge", "exclusive gateway", scope)
        for arm in arms:
            arm.lead_to(merge)
        return gateway, merge

    def fork(self, scope: str, depth: int) -> tuple[_Row, _Row]:
        # Entered through a merge: a second flow into the gateway itself would make it a join.
        merge = self.add("merge", "exclusive gateway", scope)
        fork = merge.lead_to(self.add("fork", "parallel gateway", scope))
        self.budget -= 1
        (first, last), (side, side_last) = self.block(scope, depth + 1), self.block(scope, depth + 1)
        fork.lead_to(first)
        fork.lead_to(side)
        if self.choose.sometimes(1, 3):
            return merge, side_last.lead_to(last.lead_to(self.add("join", "parallel gateway", scope)))
        self.path(side_last, depth + 1)
        return merge, last

    # Triggers

    def triggers(self, position: str) -> list[str]:
        return [each for each in self.palette.triggers(position) if self.has_data or each != "conditional"]

    def positions(self, kind: str) -> list[str]:
        return [each for each in (f"interrupting-{kind}", f"non-interrupting-{kind}") if self.triggers(each)]

    def trigger(self, position: str) -> str:
        match self.choose.weighted(
            {kind: 9 if kind == self.theme else 1 for kind in self.triggers(position)}
        ):
            case "conditional":
                return self.condition()
            case "signal":
                return self.signal()
            case "message":
                self.counts["message"] += 1
                return f"message m{self.counts['message']}"
        repeats = position.startswith("non-") and self.palette.has("repeating-timer")
        return self.choose.one_of(_TIMERS + _CYCLES * repeats)

    def signal(self) -> str:
        return f"signal {self.choose.weighted(dict(zip(SIGNALS, (3, 1), strict=True)))}"

    def condition(self) -> str:
        if self.palette.has("evaluation-error") and self.choose.sometimes(1, 12):
            return self.choose.one_of(("when x > 0 and missing > 0", "when missing > 0"))
        condition = self.choose.weighted(dict(zip(_CONDITIONS, (5, 1, 1, 2), strict=True)))
        if self.palette.has("dependencies") and self.choose.sometimes(3 if "o." in condition else 1, 4):
            return f"when {condition} depending on {self.choose.one_of(_CONDITIONS[condition])}"
        return f"when {condition}"


def draw_processes(choose: Chooser, palette: Palette) -> dict[str, Step]:
    """`main`, and at times processes that a signal starts or that only listen and throw."""
    processes = {"main": ProcessGenerator(choose, palette, budget=6).process("main")}
    if palette.has("signal", "second-instance") and choose.sometimes(1, 4):
        starts = palette.has("signal-start") and choose.sometimes(1, 2)
        # Those that a signal starts throw none, or they could start each other for ever.
        quiet = Palette(palette.avoided | {"throw"}) if starts else palette
        for name in ("other", "third")[: 1 + (starts and choose.sometimes(1, 2))]:
            generator = ProcessGenerator(choose, quiet, budget=1, has_data=not starts)
            generator.theme = "signal"
            processes[name] = generator.process(name, start_signal="go" if starts else "")
    return processes
