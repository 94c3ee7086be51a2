"""Random processes, as the tables that scenarios are written in.

Each is ordinary, well-formed BPMN, built from nested blocks. Every loop passes a wait that only a stimulus
ends. A kind whose `generated` in the catalogue names a pattern is used here with no code of its own.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from attrs import evolve

from conformance.scenarios.model_table import Assignment, Exit, ModelTable, Row
from conformance.scenarios.triggers import At, Named, Trigger, Unnamed, When
from conformance.verification.generating import letters
from conformance.verification.generating.builder import Block
from conformance.verification.generating.calls import NOT_IN_A_CALLEE, CallGenerator
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.compensation import CompensationGenerator
from conformance.verification.generating.joins import JoinGenerator
from conformance.verification.generating.loops import LoopGenerator
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.propagation import PropagationGenerator
from conformance.verification.generating.scoped_data import DataGenerator
from conformance.verification.generating.steps import Names
from conformance.verification.generating.timers import start_timers, with_second_start
from conformance.verification.generating.triggers import SIGNALS, TriggerGenerator, event_in
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import Bare, DefinitionKind, ElementKind, Family, Position, Use

# None reads a variable: the reference reads and commits in one step, and an engine need not.
_X, _NOT_X, _XY = Assignment("x", "1"), Assignment("x", "0"), Assignment("xy", "1")
_SCRIPTS = ((_X,), (_NOT_X,), (_XY,), (_X, _XY))
_GUARDS = ("x > 0", "x == 0", "xy == 0")


class ProcessGenerator:
    def __init__(
        self, choose: Chooser, palette: Palette, budget: int, names: Names, has_data: bool = True
    ) -> None:
        self.choose, self.palette, self.budget, self.names = choose, palette, budget, names
        self.has_data = has_data  # An instance that a signal starts has no variables.
        # An instance that a signal starts throws none, or it could start others for ever.
        self.throwable = list(SIGNALS) if has_data and palette.has("signal", "throw") else []
        self.triggers = TriggerGenerator(choose, palette, names, has_data)
        self.propagation = PropagationGenerator(self)
        self.compensation = CompensationGenerator(self, self.propagation)
        self.joins = JoinGenerator(self)
        self.loops = LoopGenerator(self)
        self.calls = CallGenerator(self, self.propagation)
        self.data = DataGenerator(self)
        self.letters = letters.LetterGenerator(self)
        self.rows: list[Row] = []  # Without their exits, which are known only later.
        self.exits: defaultdict[str, list[Exit]] = defaultdict(list)

    def process(self, name: str, *start_triggers: Trigger) -> ModelTable:
        self.scope("", 0, *start_triggers)
        rows = tuple(evolve(row, exits=tuple(self.exits[row.id])) for row in self.rows)
        return self.loops.repeating(self.data.completed(ModelTable(name, rows)))

    def with_calls(self, name: str, levels: int) -> list[ModelTable]:
        """The process, and then those that it calls, to this depth."""

        def draw_callee(caught: list[Named]) -> list[ModelTable]:
            palette = self.palette.without(NOT_IN_A_CALLEE)
            has_data = self.has_data and palette.has("data-association")
            callee = ProcessGenerator(self.choose, palette, 2, self.names, has_data)
            callee.throwable, callee.propagation.caught = self.throwable, caught
            return callee.with_calls(f"called{self.names.number('called')}", levels - 1)

        self.calls.draw_callee = draw_callee if levels else None
        return self.calls.linked(self.process(name))

    def add(
        self,
        kind: ElementKind,
        scope: str,
        *triggers: Trigger,
        host: str = "",
        script: tuple[Assignment, ...] = (),
    ) -> Row:
        self.rows.append(Row(self.names.new_id(kind), kind, scope, host, triggers, script))
        return self.rows[-1]

    def lead(self, source: Row, target: Row, condition: str = "", is_default: bool = False) -> Row:
        self.exits[source.id].append(Exit(target.id, condition, is_default))
        return target

    def follow(self, source: Row, kind: ElementKind, *triggers: Trigger) -> Row:
        return self.lead(source, self.add(kind, source.scope, *triggers))

    def fork_in(self, scope: str, kind: ElementKind = kinds.PARALLEL_GATEWAY) -> Block:
        """Entered through a merge: a second flow into the gateway itself would make it a join."""
        merge = self.add(kinds.EXCLUSIVE_GATEWAY, scope)
        return merge, self.follow(merge, kind)

    def spend(self, times: int, out_of: int) -> bool:
        """Whether to add one more thing."""
        wanted = self.budget > 0 and self.choose.sometimes(times, out_of)
        self.budget -= wanted
        return wanted

    def thrown(self) -> Named:
        return self.choose.one_of([self.throwable[0], *self.throwable])

    # Scopes and paths

    def scope(self, scope: str, depth: int, *start_triggers: Trigger) -> None:
        first, last = self.block(scope, depth)
        self.start(first, *start_triggers)
        self.path(last, depth, loop_to=first)
        for _ in range(2):
            if self.triggers.usable(kinds.HANDLER_STARTS) and self.spend(2 if scope else 1, 5):
                self.handler(scope, depth)

    def start(self, first: Row, *triggers: Trigger) -> None:
        self.lead(self.add(kinds.START_EVENT, first.scope, *triggers), first)
        self.rows.insert(self.rows.index(first), self.rows.pop())

    def path(self, row: Row, depth: int, loop_to: Row | None = None) -> None:
        """Some more blocks after the row, and an ending."""
        has = self.palette.has
        while self.spend(2, 5):
            first, last = self.block(row.scope, depth)
            self.lead(row, first)
            row = last
        loops = 0 if not (loop_to and has("loop")) else 8 if loop_to.kind.family is Family.SCOPE else 3
        ending = self.choose.weighted(
            {
                "end": 5,
                "wait": 3,
                "loop": loops,
                "propagate": 7 * bool(self.propagation.caught),
                "throw": bool(self.throwable) and has("signal-end"),
                "stop": has("terminate")
                and (not row.scope or has("inner-terminate", "terminated-sub-process")),
            }
        )
        if ending in ("wait", "loop"):
            row = self.follow(row, kinds.USER_TASK)
        if ending == "loop" and loop_to:
            self.lead(row, loop_to)
        elif ending == "propagate":
            self.propagation.end(row)
        elif ending == "throw":
            self.follow(row, kinds.END_EVENT, self.thrown())
        else:
            self.follow(row, kinds.TERMINATE_END_EVENT if ending == "stop" else kinds.END_EVENT)

    def reaction(self, event: Row, depth: int, loop_to: Row | None = None) -> None:
        """What follows a signal throws only signals later in the list, so no throw sets itself off again."""
        throwable = self.throwable
        heard = [index for index, signal in enumerate(SIGNALS) if signal in event.triggers]
        self.throwable = [each for each in throwable if SIGNALS.index(each) > max(heard, default=-1)]
        self.path(event, depth, loop_to)
        self.throwable = throwable

    def handler(self, scope: str, depth: int) -> None:
        position = self.choose.one_of(self.triggers.usable(kinds.HANDLER_STARTS))
        handler = self.add(kinds.EVENT_SUB_PROCESS, scope)
        self.reaction(self.add(event_in(position), handler.id, self.triggers.draw(position)), depth + 1)

    def boundaries(self, host: Row, depth: int) -> None:
        positions = self.triggers.usable(kinds.BOUNDARIES)
        for odds in (3, 2, 1):
            if not (positions and self.spend(odds, 4)):
                return
            position = self.choose.one_of(positions)
            triggers = [self.triggers.draw(position)]
            if self.palette.has("multiple-definitions") and self.choose.sometimes(1, 10):
                triggers.append(self.triggers.draw(position))
            boundary = self.add(event_in(position), host.scope, *dict.fromkeys(triggers), host=host.id)
            may_loop = position is Position.INTERRUPTING_BOUNDARY and self.palette.has("loop")
            # Straight back to a user task is safe, unless it would fire again there at once.
            safe = host.kind is kinds.USER_TASK and not any(isinstance(each, When | At) for each in triggers)
            if may_loop and safe and self.choose.sometimes(1, 4):
                self.lead(boundary, host)
            else:
                self.reaction(boundary, depth + 1, loop_to=host if may_loop else None)

    # Blocks

    def block(self, scope: str, depth: int) -> Block:
        has, theme, nests = self.palette.has, self.triggers.theme, depth < 2 and self.budget > 0
        elements = self.palette.elements
        guards = self.has_data and has("conditional-flow")
        can_fail = {kinds.SIGNAL, kinds.CONDITIONAL} <= {*self.triggers.kinds(Position.CATCH)}
        weights: dict[Callable[[str, int], Block], int] = {
            self.user_task: 5,
            self.catch: 3 * bool(self.triggers.kinds(Position.CATCH)),
            self.race: 2 * bool(self.triggers.kinds(Position.GATEWAY_ARM)),
            self.doomed: 3 * (theme is kinds.SIGNAL and can_fail and has("evaluation-error")),
            self.script: (3 if theme is kinds.CONDITIONAL else 1) * (self.has_data and has("script")),
            self.throw: (3 if theme is kinds.SIGNAL else 1) * bool(self.throwable),
            **{partial(self.box, kind): 3 * nests for kind in elements[Use.SCOPE]},
            self.fork: 3 * (nests and has("fork")),
            self.choice: guards,
            **{partial(self.step, kind): 1 for kind in elements[Use.STEP]},
            **{partial(self.split, kind): 2 * (nests and guards) for kind in elements[Use.SPLIT]},
            **{partial(self.jump, kind): 1 for kind in self.palette.jumps},
            **self.propagation.blocks(nests),
            **self.joins.blocks(nests),
            **self.loops.blocks(nests),
            **self.calls.blocks(),
            **self.data.blocks(nests),
            **self.letters.blocks(),
            **self.compensation.blocks(nests),
        }
        return self.choose.weighted(weights)(scope, depth)

    def user_task(self, scope: str, depth: int) -> Block:
        self.boundaries(row := self.add(kinds.USER_TASK, scope), depth)
        return row, row

    def catch(self, scope: str, depth: int) -> Block:
        row = self.add(kinds.CATCH_EVENT, scope, self.triggers.draw(Position.CATCH))
        return row, row

    def doomed(self, scope: str, depth: int) -> Block:
        """A signal leads to a failure, which must not keep it from other instances."""
        row = self.add(kinds.CATCH_EVENT, scope, SIGNALS[0])
        return row, self.follow(row, kinds.CATCH_EVENT, When("missing > 0"))

    def script(self, scope: str, depth: int) -> Block:
        row = self.add(kinds.SCRIPT_TASK, scope, script=self.choose.one_of(_SCRIPTS))
        return row, row

    def throw(self, scope: str, depth: int) -> Block:
        row = self.add(kinds.THROW_EVENT, scope, self.thrown())
        return row, row

    def race(self, scope: str, depth: int) -> Block:
        gateway = self.add(kinds.EVENT_BASED_GATEWAY, scope)
        triggers = [self.triggers.draw(Position.GATEWAY_ARM) for _ in range(self.choose.one_of((2, 2, 3)))]
        arms = [self.follow(gateway, kinds.CATCH_EVENT, each) for each in triggers]
        merge = self.add(kinds.EXCLUSIVE_GATEWAY, scope)
        for arm in arms:
            self.lead(arm, merge)
        return gateway, merge

    def fork(self, scope: str, depth: int) -> Block:
        merge, fork = self.fork_in(scope)
        self.budget -= 1
        (first, last), (side, side_last) = self.block(scope, depth + 1), self.block(scope, depth + 1)
        self.lead(fork, first)
        self.lead(fork, side)
        if self.choose.sometimes(1, 3):
            if self.choose.sometimes(1, 3):  # A spare token, by the same flow as the side branch's.
                side_last = self.lead(fork, self.follow(side_last, kinds.EXCLUSIVE_GATEWAY))
            return merge, self.lead(side_last, self.follow(last, kinds.PARALLEL_GATEWAY))
        self.path(side_last, depth + 1)
        return merge, last

    def choice(self, scope: str, depth: int) -> Block:
        split = self.add(self.choose.one_of((kinds.EXCLUSIVE_GATEWAY, kinds.TASK)), scope)
        for _ in range(2):
            self.lead(split, self.add(kinds.END_EVENT, scope), self.choose.one_of(_GUARDS))
        return split, self.lead(split, self.add(kinds.EXCLUSIVE_GATEWAY, scope), is_default=True)

    # Blocks for any kind with that `Use`

    def step(self, kind: ElementKind, scope: str, depth: int) -> Block:
        row = self.add(kind, scope)
        return row, row

    def box(self, kind: ElementKind, scope: str, depth: int) -> Block:
        self.boundaries(row := self.add(kind, scope), depth)
        self.scope(row.id, depth + 1)
        return row, row

    def split(self, kind: ElementKind, scope: str, depth: int) -> Block:
        merge, split = self.fork_in(scope, kind)
        self.budget -= 1
        branches = [self.block(scope, depth + 1) for _ in range(2)]
        join = self.add(kind, scope)
        for first, last in branches:
            self.lead(split, first, self.choose.one_of(_GUARDS))
            self.lead(last, join)
        return merge, self.lead(split, join, is_default=True)

    def jump(self, kind: DefinitionKind, scope: str, depth: int) -> Block:
        trigger = self.unique(kind)
        return self.add(kinds.THROW_EVENT, scope, trigger), self.add(kinds.CATCH_EVENT, scope, trigger)

    def unique(self, kind: DefinitionKind) -> Trigger:
        if isinstance(kind.form, Bare):
            return Unnamed(kind)
        return Named(kind, f"{kind.name}{self.names.number(kind.name)}")


def _draw_correspondents(choose: Chooser, palette: Palette, names: Names) -> list[ModelTable]:
    """`main` with keyed messages, and at times a process that a message starts."""
    has_other = palette.has("message-start", "second-instance") and choose.sometimes(1, 2)
    by_main, by_other = letters.throws(choose, palette) if has_other else ((), ())
    main = ProcessGenerator(choose, palette, budget=3, names=names)
    main.letters.correspond(*by_main, keyed=letters.KEYED if has_other else choose.one_of(letters.KEYINGS))
    tables = [main.process("main")]
    if has_other:
        other = ProcessGenerator(choose, palette, budget=2, names=names, has_data=False)
        other.letters.correspond(*by_other)
        started = with_second_start(choose, other.process("other", letters.STARTING), ())
        tables.append(letters.taking_its_key(started, palette))
    return tables


def draw_processes(choose: Chooser, palette: Palette) -> list[ModelTable]:
    """`main`, and at times processes that it calls, that an event starts, or that only listen and throw."""
    names = Names()
    if palette.has("message", "correlate") and choose.sometimes(1, 8):
        return _draw_correspondents(choose, palette, names)
    if palette.has("call-activity", "second-instance") and choose.sometimes(1, 7):
        caller = ProcessGenerator(choose, palette, budget=3, names=names)
        caller.calls.weight = 80
        return caller.with_calls("main", levels=2)
    tables = [ProcessGenerator(choose, palette, budget=5, names=names).process("main")]
    if palette.has("signal", "second-instance") and choose.sometimes(1, 4):
        starts = palette.has("signal-start") and choose.sometimes(1, 2)
        for name in ("other", "third")[: 1 + (starts and choose.sometimes(1, 2))]:
            generator = ProcessGenerator(choose, palette, budget=1, names=names, has_data=not starts)
            generator.triggers.theme = kinds.SIGNAL
            tables.append(generator.process(name, *SIGNALS[:starts]))
    if len(tables) == 1 and (timers := start_timers(palette)) and choose.sometimes(1, 12):
        generator = ProcessGenerator(choose, palette, budget=1, names=names, has_data=False)
        tables.append(with_second_start(choose, generator.process("timed", choose.one_of(timers)), timers))
    return tables
