"""Inclusive joins that close no one split, shared links, and events that wait for all of their triggers."""

from collections.abc import Callable

from attrs import evolve

from conformance.scenarios.model_table import Row
from conformance.verification.generating.builder import Block, ProcessBuilder
from conformance.verification.generating.triggers import event_in
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import Position

_GUARDS = ("x == 0", "x == 0", "x > 0")  # Mostly true at the start, so that there is something to join.
_AROUND_A_TASK = (*kinds.BOUNDARIES, *kinds.HANDLER_STARTS)


class JoinGenerator:
    def __init__(self, process: ProcessBuilder) -> None:
        self.process, self.choose, self.palette = process, process.choose, process.palette
        self.has_guards = process.has_data and self.palette.has("conditional-flow")

    def blocks(self, nests: bool) -> dict[Callable[[str, int], Block], int]:
        """With their weights."""
        has, triggers = self.palette.has, self.process.triggers
        has_all_of = has(kinds.PARALLEL_MULTIPLE.name)
        return {
            self.tangle: 3 * (nests and has("inclusive-gateway", "fork")),
            self.shared_link: nests and has("link", "fork"),
            self.catch: has_all_of and bool(triggers.kinds(Position.CATCH)),
            self.watched_task: has_all_of and nests and bool(triggers.usable(_AROUND_A_TASK)),
        }

    # Inclusive joins

    def tangle(self, scope: str, depth: int) -> Block:
        """Branches that reach a join by two merges, which they may share, choose between or miss."""
        process = self.process
        process.budget -= 2
        splits = self.has_guards and self.choose.sometimes(1, 2)
        entry, split = process.fork_in(scope, kinds.INCLUSIVE_GATEWAY if splits else kinds.PARALLEL_GATEWAY)
        branches = [self.branch(scope, depth + 1) for _ in range(self.choose.one_of((2, 3, 3)))]
        merges = [process.add(kinds.EXCLUSIVE_GATEWAY, scope) for _ in range(2)]
        join = process.add(kinds.INCLUSIVE_GATEWAY, scope)
        for index, (first, last) in enumerate(branches):
            is_default = splits and index == 1
            is_plain = not splits or (self.palette.has("plain-flow-is-true") and self.choose.sometimes(1, 4))
            guard = "" if is_default or is_plain else self.choose.one_of(_GUARDS)
            process.lead(split, first, guard, is_default)
            self.leave_branch(last, merges[index % 2], merges[1 - index % 2], depth + 1)
        for merge in merges:
            process.lead(merge, join)
        if process.triggers.kinds(start := Position.INTERRUPTING_START) and self.choose.sometimes(1, 5):
            handler = process.add(kinds.EVENT_SUB_PROCESS, scope)
            process.reaction(
                process.add(event_in(start), handler.id, process.triggers.draw(start)), depth + 1
            )
        after = process.follow(join, kinds.USER_TASK)
        if self.has_guards and self.palette.has("loop") and self.choose.sometimes(1, 4):
            return entry, self.either(after, merges[0], process.add(kinds.EXCLUSIVE_GATEWAY, scope))
        return entry, after

    def branch(self, scope: str, depth: int) -> Block:
        process = self.process
        first, last = (process.block if self.choose.sometimes(1, 3) else process.user_task)(scope, depth)
        if (links := self.palette.jumps) and self.choose.sometimes(1, 5):
            source, target = process.jump(links[0], scope, depth)
            process.lead(last, source)
            last = target
        return first, last

    def leave_branch(self, last: Row, merge: Row, other: Row, depth: int) -> None:
        process, guards = self.process, self.has_guards
        positions = process.triggers.usable(kinds.BOUNDARIES) if last.kind is kinds.USER_TASK else []
        ways = {"straight": 6, "either": 2 * guards, "or end": 2 * guards, "boundary": 2 * bool(positions)}
        match self.choose.weighted(ways | {"stuck": guards}):
            case "either":
                self.either(last, other, merge)
            case "or end":
                self.either(last, process.add(kinds.END_EVENT, last.scope), merge)
            case "stuck":
                # Before a parallel join, whose other token may never come.
                fork = process.follow(last, kinds.PARALLEL_GATEWAY)
                both = process.lead(fork, process.add(kinds.PARALLEL_GATEWAY, last.scope))
                self.either(fork, process.add(kinds.END_EVENT, last.scope), both)
                process.lead(both, merge)
            case "boundary":
                position = self.choose.one_of(positions)
                trigger = process.triggers.draw(position)
                boundary = process.add(event_in(position), last.scope, trigger, host=last.id)
                if self.choose.sometimes(1, 2):
                    targets = [merge, other] if self.palette.has("boundary-is-no-path") else [merge]
                    process.lead(boundary, self.choose.one_of(targets))
                else:
                    process.follow(boundary, kinds.END_EVENT)
                process.lead(last, merge)
            case _:
                process.lead(last, merge)

    def either(self, source: Row, guarded: Row, default: Row) -> Row:
        choice = self.process.follow(source, kinds.EXCLUSIVE_GATEWAY)
        self.process.lead(choice, guarded, self.choose.one_of(_GUARDS))
        return self.process.lead(choice, default, is_default=True)

    def shared_link(self, scope: str, depth: int) -> Block:
        """Two branches end at sources of one link, whose target joins nothing."""
        process = self.process
        process.budget -= 1
        entry, fork = process.fork_in(scope)
        source, target = process.jump(kinds.LINK, scope, depth)
        for each in (source, process.add(kinds.THROW_EVENT, scope, *source.triggers)):
            process.lead(process.follow(fork, kinds.USER_TASK), each)
        return entry, target

    # Parallel multiple events

    def catch(self, scope: str, depth: int) -> Block:
        row = self.all_of(Position.CATCH, scope)
        return row, row

    def watched_task(self, scope: str, depth: int) -> Block:
        """A user task with such boundaries, or with such an event sub-process beside it."""
        process = self.process
        task = process.add(kinds.USER_TASK, scope)
        for _ in range(self.choose.one_of((1, 2))):
            process.budget -= 1
            position = self.choose.one_of(process.triggers.usable(_AROUND_A_TASK))
            if position in kinds.BOUNDARIES:
                event = self.all_of(position, scope, host=task.id)
            else:
                event = self.all_of(position, process.add(kinds.EVENT_SUB_PROCESS, scope).id)
            process.reaction(event, depth + 1)
        return task, task

    def all_of(self, position: Position, scope: str, host: str = "") -> Row:
        drawn = dict.fromkeys(self.process.triggers.draw(position) for _ in range(4))
        triggers = list(drawn)[: self.choose.one_of((2, 2, 2, 3))]
        row = self.process.add(event_in(position), scope, *triggers, host=host)
        self.process.rows[-1] = evolve(row, needs_all=len(triggers) > 1)
        return self.process.rows[-1]
