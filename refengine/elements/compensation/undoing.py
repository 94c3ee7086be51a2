"""What a compensation throw does.

Each visit is undone in a scope of its own: by its handler or, for a sub-process with none, by undoing the
visits inside it. The scope around those keeps in its memory a `Batch` for each stage that is still to undo.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from attrs import Factory, evolve, frozen

from refengine.bpmn.language.values import Snapshot
from refengine.core.instance import Instance, Scope, Token, Watch
from refengine.core.model import Container, Follower, Node, Process
from refengine.core.tracks import Tracks
from refengine.elements.compensation.log import Log, Visit
from refengine.elements.compensation.order import stages_of
from refengine.footprints import Footprint, touches

_JUST_UNDONE = "stage of the visit just undone"  # In memory, from a completion to the move that follows it.


@frozen(eq=False, kw_only=True)
class Undoing(Node):
    """A scope that is in no model, in which visits are undone."""

    activity: str = ""  # Whose visit it undoes, if only one.

    is_reported = False

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        raise AssertionError("it is opened where it is made, and is never ready")


@cache
def undoing(activity: str = "") -> Undoing:
    return Undoing(id=f"compensation of {activity}" if activity else "compensation", activity=activity)


def open_inside(instance: Instance, scope: Token, node: Undoing) -> Token:
    token = Token(node, scope)
    instance.scopes[scope].tokens[token] = None
    instance.scopes[token] = Scope({}, {}, {})
    return token


def log_of(instance: Instance, scope: Token) -> Log:
    return Log(instance.scopes[scope].memory, stages_of(instance.process))


@frozen
class Batch:
    """The visits of one stage."""

    visits: tuple[Visit, ...]
    in_turn: bool  # One at a time, from the last. Otherwise all at once.
    frees: tuple[int, ...]  # The stages that wait for this one.
    waits_for: int  # How many stages.
    left: int  # How many visits are not yet undone.


@frozen
class _BatchOf:
    stage: int


@frozen(eq=False)
class Compensation(Follower):
    handlers: dict[str, str] = Factory(dict)  # By the activity that each undoes.

    def completed(self, instance: Instance, token: Token) -> None:
        node, own = token.node, instance.scopes.get(token)
        if isinstance(node, Undoing) and node.activity:
            stage = stages_of(instance.process).of[node.activity]
            instance.scopes[token.data_scope].memory[_JUST_UNDONE] = stage
        elif token.scope and (own is None or self.has_succeeded(node, own)):
            inside = log_of(instance, token).take() if own else ()
            if inside or node.id in self.handlers:
                data = instance.locals.get(token) if own else None
                self.record(instance, token, Visit(node.id, inside, data=Snapshot.of(data) if data else None))

    def holds_back(self, instance: Instance, watch: Watch) -> bool:
        """It never does. But a receive task completes by firing, and not by leaving."""
        if watch.wait.event in self.handlers:
            self.record(instance, watch.owner, Visit(watch.wait.event))
        return False

    def has_succeeded(self, node: Node, scope: Scope) -> bool:
        """An event sub-process is no part of its scope's work, and an interrupted sub-process has failed."""
        return isinstance(node, Container) and not (node.is_handler or scope.interrupted)

    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        log_of(instance, token.data_scope).add(visit)

    def take(self, instance: Instance, scope: Token, activity: str = "") -> tuple[Visit, ...]:
        """Out of the log, so that no visit is undone twice."""
        return log_of(instance, scope).take(activity)

    def undo(self, tracks: Tracks, instance: Instance, scope: Token, visits: Sequence[Visit]) -> None:
        """The scope is open and empty. It finishes when all are undone."""
        for stage, batch in self.batches(instance, visits).items():
            instance.scopes[scope].memory[_BatchOf(stage)] = batch
            self.proceed(tracks, instance, scope, batch)

    def batches(self, instance: Instance, visits: Sequence[Visit]) -> dict[int, Batch]:
        stages, by_stage = stages_of(instance.process), defaultdict(list)
        for visit in visits:
            by_stage[stages.of[visit.activity]].append(visit)
        frees = stages.nearest_before(by_stage)
        waits = Counter(stage for freed in frees.values() for stage in freed)
        return {
            stage: Batch(tuple(own), stage in stages.loops, tuple(frees[stage]), waits[stage], len(own))
            for stage, own in by_stage.items()
        }

    def proceed(self, tracks: Tracks, instance: Instance, scope: Token, batch: Batch) -> None:
        if not batch.waits_for:
            for visit in [batch.visits[batch.left - 1]] if batch.in_turn else batch.visits:
                self.begin(tracks, instance, open_inside(instance, scope, undoing(visit.activity)), visit)

    def begin(self, tracks: Tracks, instance: Instance, scope: Token, visit: Visit) -> None:
        handler = self.handlers.get(visit.activity)
        # BPMN 13.5.5: the handlers inside a scope see its data as it was when it completed.
        if visit.data and (not handler or instance.process.nodes[handler].is_handler):
            instance.locals[scope] = visit.data.value
        if handler:
            for inner in visit.inside:  # For the throws of a compensation event sub-process.
                log_of(instance, scope).add(inner)
            tracks.enter(instance, instance.process.nodes[handler], scope)
        else:
            self.undo(tracks, instance, scope, visit.inside)

    def moved(self, tracks: Tracks, instance: Instance, scope: Token) -> None:
        memory = instance.scopes[scope].memory
        if (stage := memory.pop(_JUST_UNDONE, None)) is None:
            return
        batch = memory.pop(_BatchOf(stage))
        if batch.left > 1:
            batch = memory[_BatchOf(stage)] = evolve(batch, left=batch.left - 1)
            if batch.in_turn:
                self.proceed(tracks, instance, scope, batch)
            return
        for key in map(_BatchOf, batch.frees):
            memory[key] = evolve(memory[key], waits_for=memory[key].waits_for - 1)
            self.proceed(tracks, instance, scope, memory[key])


def largest_batch(instance: Instance) -> int:
    """Of those being undone. The iterations of a loop are one."""
    remembered = (each for scope in instance.scopes.values() for each in scope.memory.values())
    return max((len(each.visits) for each in remembered if isinstance(each, Batch)), default=0)


def handlers_of(process: Process) -> dict[str, str]:
    return next((each.handlers for each in process.followers if isinstance(each, Compensation)), {})


def compensation_of(instance: Instance) -> Compensation:
    return next(each for each in instance.process.followers if isinstance(each, Compensation))


@frozen(eq=False, kw_only=True)
class CompensationThrow(Node):
    activity: str  # Empty: all that it can see.
    waits_for_completion: bool

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        compensation, visits = compensation_of(instance), self.claim(instance, token)
        if visits and self.waits_for_completion:
            instance.scopes[token] = Scope({}, {}, {})
            compensation.undo(tracks, instance, token, visits)
            return
        if visits:
            compensation.undo(tracks, instance, open_inside(instance, token.data_scope, undoing()), visits)
        tracks.finish(instance, token)

    def claim(self, instance: Instance, token: Token) -> list[Visit]:
        take = compensation_of(instance).take
        return [visit for scope in self.scopes_seen(token) for visit in take(instance, scope, self.activity)]

    def scopes_seen(self, token: Token) -> list[Token]:
        """Its own and, from an event sub-process, the one that holds that."""
        own = token.data_scope
        return [own.data_scope, own] if own.node.is_handler else [own]


touches(CompensationThrow, lambda _: Footprint(recalls=True))
touches(
    Compensation,
    lambda it: Footprint(remembers=frozenset(it.handlers), summons=frozenset(it.handlers.values())),
)
