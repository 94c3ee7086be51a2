"""Partial-order reduction: where the order of steps cannot matter, try one order.

A *local* step can be taken alone. Nothing that could happen before it can cancel it, change what it does,
or be changed by it. Failing that, the steps of an *isolated* instance are taken before any other's.

A failure cancels every track of its instance, and almost any expression could fail. So the search assumes
that none does. If one can, the reduced search meets it too, and then starts again with that process marked.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import cache, lru_cache

from refengine import Engine, Instance
from refengine.instance import Arrived, Failed, Token, Triggered, Watch
from refengine.language.expressions import paths_read
from refengine.model import (
    Catch,
    Message,
    Node,
    Process,
    ScriptTask,
    Signal,
    SubProcess,
    Terminate,
    Throw,
    Timer,
    UserTask,
    Wait,
)
from refengine.steps import Apply, Deliver, Run, Step, Tick


class Fallible(Exception):
    """A process was assumed not to fail, and does. The reduction now knows: search again."""


class Reduction:
    def __init__(self) -> None:
        self.fallible: set[Process] = set()

    def sufficient(self, engine: Engine, enabled: Callable[[], list[Step]]) -> list[tuple[int, Step]]:
        """Some enabled steps, with their indexes, from which every outcome can still be reached."""
        for instance in engine.instances:
            failing = instance.failure or any(isinstance(event, Failed) for event in instance.queue)
            if failing and instance.process not in self.fallible:
                self.fallible.add(instance.process)
                raise Fallible
        analyses = _analyse(
            frozenset([*engine.processes.values(), *(each.process for each in engine.instances)])
        )
        # One at a time, since in a wide fork the first will do.
        for index, step in enumerate(engine.work()):
            if (actor := _actor(step)) is not None:
                instance = engine.instances[actor]
                if instance.process not in self.fallible and analyses[instance.process].is_local(
                    instance, step
                ):
                    return [(index, step)]
        steps = list(enumerate(enabled()))
        if len(engine.instances) > 1 and not any(isinstance(step, Tick) for _, step in steps):
            for actor in (_actor(step) for _, step in steps):
                if actor is not None and analyses[engine.instances[actor].process].isolated:
                    return [(index, step) for index, step in steps if _actor(step) == actor]
        return steps


@lru_cache(maxsize=16)
def _analyse(processes: frozenset[Process]) -> "dict[Process, _Analysis]":
    thrown = {signal for process in processes for signal in _thrown(process)}
    heard = {signal for process in processes for signal in _heard(process)}
    return {process: _Analysis(process, thrown & heard) for process in processes}


def _actor(step: Step) -> int | None:
    if isinstance(step, Deliver):
        return step.catcher.instance if isinstance(step.catcher, Watch) else None
    return None if isinstance(step, Tick) else step.instance


def _thrown(process: Process) -> set[str]:
    return {signal for node in process.nodes.values() if isinstance(node, Throw) for signal in node.signals}


def _heard(process: Process) -> set[str]:
    waited_for = {trigger.name for trigger in process.triggers() if isinstance(trigger, Signal)}
    return waited_for | {signal for signal, _ in process.signal_starts}


def _exits(node: Node) -> list[str]:
    return [flow.target for flow in (*node.outgoing, node.default) if flow]


class _Analysis:
    """What can be known of one process before it runs."""

    def __init__(self, process: Process, live_signals: set[str]) -> None:
        self.process = process
        self.live_signals = live_signals  # Thrown by some process, and heard by some process.
        self.isolated = not live_signals & (_thrown(process) | _heard(process))
        self.messages = Counter(each.name for each in process.triggers() if isinstance(each, Message))
        self.at_top = {process.nodes[name] for name in process.children}
        self.exposed: set[Node] = set()  # May be cancelled from outside.
        self.watched: set[Node] = set()  # The moment at which its scope empties may matter.
        self._mark(process, exposed=False, watched=False)
        self.runs_locally = cache(self._runs_locally)
        self.bits: dict[str | int, int] = {}  # Sets of variables are bit masks.
        self.reads, self.writes = {}, {}
        for name, node in process.nodes.items():
            assignments = node.assignments if isinstance(node, ScriptTask) else ()
            expressions = [each.expression for each in assignments] + [
                each.expression for each in node.outgoing
            ]
            self.reads[name] = self._mask(
                path[0] for each in expressions if each for path in paths_read(each)
            )
            self.writes[name] = self._mask(each.variable for each in assignments)
        self.future_reads, self.future_writes = self._downstream(self.reads), self._downstream(self.writes)

    def _mask(self, variables: Iterable[str | int]) -> int:
        return sum({self.bits.setdefault(name, 1 << len(self.bits)) for name in variables})

    def _downstream(self, own: dict[str, int]) -> dict[str, int]:
        """For each node, all that a token there may come to touch."""
        before = defaultdict(list)
        for name, node in self.process.nodes.items():
            inside = node.children if isinstance(node, SubProcess) else ()
            for following in (*_exits(node), *inside, *(wait.event for wait in node.waits)):
                before[following].append(name)
        future = own.copy()
        changed = [name for name, mask in own.items() if mask]
        while changed:
            mask = future[name := changed.pop()]
            for earlier in before[name]:
                if mask & ~future[earlier]:
                    future[earlier] |= mask
                    changed.append(earlier)
        return future

    def _mark(self, scope: SubProcess, exposed: bool, watched: bool) -> None:
        children = [self.process.nodes[name] for name in scope.children]
        exposed = exposed or any(wait.interrupting for wait in scope.waits)
        exposed = exposed or any(isinstance(child, Terminate) for child in children)
        watched = watched or bool(scope.waits) or scope.chooses
        self.exposed.update(children if exposed else ())
        self.watched.update(children if watched else ())
        for child in children:
            if isinstance(child, SubProcess):
                self._mark(child, exposed, watched)

    def is_local(self, instance: Instance, step: Step) -> bool:
        match step, instance.queue[0] if instance.queue else None:
            case Run(), _:
                return self.runs_locally(step.token.node) and not self._races(instance, step.token)
            case Apply(), Arrived(token):
                return self.runs_locally(token.node)
            case (Apply(), Triggered(watch)) | (Deliver(Watch() as watch), _):
                return self._fires_locally(watch.owner.node)
        return False

    def _runs_locally(self, node: Node) -> bool:
        """Data apart, which `_races` looks at."""
        if node in self.exposed:
            return False
        if node.waits or isinstance(node, UserTask):
            # Waits are served oldest first, which tells two tokens apart only if their scopes differ.
            parks = isinstance(node, Catch | UserTask) and node in self.at_top
            return parks and all(map(self._is_quiet, node.waits))
        match node:
            case SubProcess():
                return bool(node.entries)
            case Throw():
                return False
            case ScriptTask() if self.process.has_conditionals:
                return False
        return bool(_exits(node)) or node not in self.watched

    def _is_quiet(self, wait: Wait) -> bool:
        """It cannot fire before the engine has settled, so when it is armed makes no difference."""
        match trigger := wait.trigger:
            case Signal():
                return trigger.name not in self.live_signals
            case Message():
                return self.messages[trigger.name] == 1
            case Timer():
                return trigger.interval > timedelta(0)
        return False

    def _fires_locally(self, owner: Node) -> bool:
        """A catch with one trigger has no rival, and here it only passes its token on."""
        alone = isinstance(owner, Catch) and len(owner.waits) == 1 and owner.waits[0].event == owner.id
        return alone and owner not in self.exposed and bool(owner.outgoing) and not owner.chooses

    def _races(self, instance: Instance, token: Token) -> bool:
        """Whether another track could touch the same data first."""
        reads, writes = self.reads.get(token.node.id, 0), self.writes.get(token.node.id, 0)
        if not reads | writes:
            return False
        enclosing, scope = set(), token.scope
        while scope:
            enclosing.add(scope)
            scope = scope.scope
        # An enclosing scope cannot leave before this token does, but its waits can fire.
        rivals = [wait.handler or wait.event for scope in enclosing for wait in scope.node.waits]
        rivals += [
            other.node.id for other in instance.tokens() if other is not token and other not in enclosing
        ]
        return any(
            self.future_writes[rival] & (reads | writes) or self.future_reads[rival] & writes
            for rival in rivals
        )
