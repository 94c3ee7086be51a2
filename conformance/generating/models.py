"""Random processes, as the tables that scenarios are written in.

Each is ordinary, well-formed BPMN, built from nested blocks. Every loop passes a wait that only a stimulus
ends. Names are few, so that triggers often meet.
"""

from collections import Counter

from attrs import astuple, define

from conformance.generating.choices import Chooser
from conformance.generating.palette import Palette
from conformance.generating.tables import STEMS, given_process
from conformance.scenarios.scenario import Step

# `x` is a prefix of `xy` as text, and not as a path. No condition reads `d`, so it may take any shape.
START_VARIABLES = {"x": 0, "xy": 0, "o": {"k": 0, "kk": 0}, "d": {"k": [1, 0]}}
SIGNALS = ("go", "stop")

# With honest dependency lists first. A dishonest one is legal too, and shows when a condition is evaluated.
_CONDITIONS = {
    "x > 0": ("x", "xy", "xy, x", "d.k[0]", "d.k[0]", "d.k[0]"),
    "xy > 0": ("xy", "x"),
    "x > 0 and xy == 0": ("x, xy", "x"),
    "o.k > 0": ("o.k", "o", "o.kk"),
}
# None reads a variable: the reference reads and commits in one step, and an engine need not.
_SCRIPTS = ("x = 1", "x = 0", "xy = 1", "x = 1; xy = 1")
_GUARDS = ("if x > 0", "if x == 0", "if xy == 0")
_TIMERS = ("after 50 minutes", "after 110 minutes")
_CYCLES = ("every 50 minutes", "every 25 minutes, 2 times", "every 25 minutes, 3 times")


@define
class _Row:
    id: str
    element: str
    scope: str
    on: str = ""
    trigger: str = ""
    script: str = ""
    next: str = ""

    def lead_to(self, target: "_Row", guard: str = "") -> "_Row":
        self.next = ", ".join(filter(None, (self.next, f"{target.id} {guard}".strip())))
        return target


class ProcessGenerator:
    def __init__(
        self, choose: Chooser, palette: Palette, budget: int, counts: Counter[str], has_data: bool = True
    ) -> None:
        self.choose, self.palette, self.budget = choose, palette, budget
        self.has_data = has_data  # An instance that a signal starts has no variables.
        # An instance that a signal starts throws none, or it could start others for ever.
        self.throwable = list(SIGNALS) if has_data and palette.has("signal", "throw") else []
        self.rows: list[_Row] = []
        self.counts = counts  # Shared by the processes of a case, so that no id is used twice.
        # Most triggers of one model are of one kind, so that they interact.
        self.theme = choose.weighted({"conditional": 8, "signal": 5, "message": 2, "timer": 3})

    def process(self, name: str, start_signal: str = "") -> Step:
        self.scope("", depth=0, trigger=start_signal and f"signal {start_signal}")
        return given_process(name, [astuple(row) for row in self.rows])

    def add(self, element: str, scope: str, **cells: str) -> _Row:
        self.counts[stem := STEMS[element]] += 1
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
        self.add("start event", scope, trigger=trigger).lead_to(first)
        self.rows.insert(self.rows.index(first), self.rows.pop())
        self.path(last, depth, loop_to=first)
        for _ in range(2):
            if self.positions("start") and self.spend(2 if scope else 1, 5):
                self.handler(scope, depth)

    def path(self, row: _Row, depth: int, loop_to: _Row | None = None) -> None:
        """Some more blocks after the row, and an ending."""
        has = self.palette.has
        while self.spend(2, 5):
            first, last = self.block(row.scope, depth)
            row.lead_to(first)
            row = last
        can_throw = bool(self.throwable) and has("signal-end")
        ending = self.choose.weighted(
            {
                "end": 5,
                "wait": 3,
                "loop": (8 if loop_to and loop_to.element == "sub-process" else 3)
                * bool(loop_to and has("loop")),
                "throw": can_throw,
                "stop": has("terminate") and (not row.scope or has("inner-terminate")),
            }
        )
        if ending in ("wait", "loop"):
            row = row.lead_to(self.add("user task", row.scope))
        if ending == "loop" and loop_to:
            row.lead_to(loop_to)
        elif ending == "stop":
            row.lead_to(self.add("terminate end event", row.scope))
        else:
            row.lead_to(self.add("end event", row.scope, trigger=self.thrown() if ending == "throw" else ""))

    def reaction(self, event: _Row, depth: int, loop_to: _Row | None = None) -> None:
        """What follows a signal throws only signals later in the list, so no throw sets itself off again."""
        throwable = self.throwable
        heard = [index for index, signal in enumerate(SIGNALS) if f"signal {signal}" in event.trigger]
        self.throwable = [each for each in throwable if SIGNALS.index(each) > max(heard, default=-1)]
        self.path(event, depth, loop_to)
        self.throwable = throwable

    def handler(self, scope: str, depth: int) -> None:
        position = self.choose.one_of(self.positions("start"))
        handler = self.add("event sub-process", scope)
        element = position.replace("-start", " start")
        self.reaction(self.add(element, handler.id, trigger=self.trigger(position)), depth + 1)

    # Blocks: each returns the row that it is entered by, and the one that it is left by

    def block(self, scope: str, depth: int) -> tuple[_Row, _Row]:
        has, nests = self.palette.has, depth < 2 and self.budget > 0
        kind = self.choose.weighted(
            {
                "task": 5,
                "catch": 3 * bool(self.triggers("catch")),
                "race": 2 * bool(self.triggers("gateway-arm")),
                "script": (3 if self.theme == "conditional" else 1) * (self.has_data and has("script")),
                "throw": (3 if self.theme == "signal" else 1) * bool(self.throwable),
                "box": 3 * (nests and has("sub-process")),
                "fork": 3 * (nests and has("fork")),
                "choice": self.has_data and has("conditional-flow"),
            }
        )
        match kind:
            case "race":
                return self.race(scope)
            case "fork":
                return self.fork(scope, depth)
            case "choice":
                return self.choice(scope)
            case "catch":
                row = self.add("catch event", scope, trigger=self.trigger("catch"))
            case "script":
                row = self.add("script task", scope, script=self.choose.one_of(_SCRIPTS))
            case "throw":
                row = self.add("throw event", scope, trigger=self.thrown())
            case "box":
                row = self.add("sub-process", scope)
                self.boundaries(row, depth)
                self.scope(row.id, depth + 1)
            case _:
                row = self.add("user task", scope)
                self.boundaries(row, depth)
        return row, row

    def boundaries(self, host: _Row, depth: int) -> None:
        for odds in (3, 2, 1):
            if not (self.positions("boundary") and self.spend(odds, 4)):
                return
            position = self.choose.one_of(self.positions("boundary"))
            element = position.replace("-boundary", " boundary")
            boundary = self.add(element, host.scope, on=host.id, trigger=self.trigger(position))
            if self.palette.has("multiple-definitions") and self.choose.sometimes(1, 10):
                boundary.trigger = "; ".join(dict.fromkeys([boundary.trigger, self.trigger(position)]))
            interrupts = position == "interrupting-boundary" and self.palette.has("loop")
            # Straight back to a user task is safe, unless the condition would still be true there.
            direct = interrupts and host.element == "user task" and "when" not in boundary.trigger
            if direct and self.choose.sometimes(1, 4):
                boundary.lead_to(host)
            else:
                self.reaction(boundary, depth + 1, loop_to=host if interrupts else None)

    def race(self, scope: str) -> tuple[_Row, _Row]:
        gateway = self.add("event-based gateway", scope)
        triggers = [self.trigger("gateway-arm") for _ in range(self.choose.one_of((2, 2, 3)))]
        arms = [gateway.lead_to(self.add("catch event", scope, trigger=each)) for each in triggers]
        merge = self.add("exclusive gateway", scope)
        for arm in arms:
            arm.lead_to(merge)
        return gateway, merge

    def fork(self, scope: str, depth: int) -> tuple[_Row, _Row]:
        # Entered through a merge: a second flow into the gateway itself would make it a join.
        merge = self.add("exclusive gateway", scope)
        fork = merge.lead_to(self.add("parallel gateway", scope))
        self.budget -= 1
        (first, last), (side, side_last) = self.block(scope, depth + 1), self.block(scope, depth + 1)
        fork.lead_to(first)
        fork.lead_to(side)
        if self.choose.sometimes(1, 3):
            if self.choose.sometimes(1, 3):  # A spare token, by the same flow as the side branch's.
                side_last = fork.lead_to(side_last.lead_to(self.add("exclusive gateway", scope)))
            return merge, side_last.lead_to(last.lead_to(self.add("parallel gateway", scope)))
        self.path(side_last, depth + 1)
        return merge, last

    def choice(self, scope: str) -> tuple[_Row, _Row]:
        split = self.add(self.choose.one_of(("exclusive gateway", "task")), scope)
        for _ in range(2):
            split.lead_to(self.add("end event", scope), self.choose.one_of(_GUARDS))
        return split, split.lead_to(self.add("exclusive gateway", scope), "otherwise")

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
                # A message may share its name with a signal, and is still not that signal.
                return "message go" if self.counts["message"] == 1 else f"message m{self.counts['message']}"
        repeats = position.startswith("non-") and self.palette.has("repeating-timer")
        return self.choose.one_of(_TIMERS + _CYCLES * repeats)

    def signal(self) -> str:
        return f"signal {self.choose.weighted(dict(zip(SIGNALS, (3, 1), strict=True)))}"

    def thrown(self) -> str:
        return f"signal {self.choose.one_of([self.throwable[0], *self.throwable])}"

    def condition(self) -> str:
        if self.palette.has("evaluation-error") and self.choose.sometimes(1, 12):
            return self.choose.one_of(("when x > 0 and missing > 0", "when missing > 0"))
        condition = self.choose.weighted(dict(zip(_CONDITIONS, (6, 1, 2, 2), strict=True)))
        if self.palette.has("dependencies") and self.choose.sometimes(5 if "o." in condition else 3, 8):
            return f"when {condition} depending on {self.choose.one_of(_CONDITIONS[condition])}"
        return f"when {condition}"


def draw_processes(choose: Chooser, palette: Palette) -> dict[str, Step]:
    """`main`, and at times processes that a signal starts or that only listen and throw."""
    counts: Counter[str] = Counter()
    processes = {"main": ProcessGenerator(choose, palette, budget=5, counts=counts).process("main")}
    if palette.has("signal", "second-instance") and choose.sometimes(1, 4):
        starts = palette.has("signal-start") and choose.sometimes(1, 2)
        for name in ("other", "third")[: 1 + (starts and choose.sometimes(1, 2))]:
            generator = ProcessGenerator(choose, palette, budget=1, counts=counts, has_data=not starts)
            generator.theme = "signal"
            processes[name] = generator.process(name, start_signal="go" if starts else "")
    return processes
