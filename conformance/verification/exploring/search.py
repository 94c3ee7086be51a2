"""Breadth-first search, so the first trail to anything is a shortest one."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from attrs import Factory, define, frozen

from conformance.scenarios.plan import Request
from conformance.verification.exploring import memory
from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.fingerprints import Fingerprints
from conformance.verification.exploring.moments import MAX_LAPS, Moment
from conformance.verification.exploring.moves import Move, SearchObserver, fork, make, observer_of
from conformance.verification.exploring.reduction import Reduction, UnexpectedFailure
from conformance.verification.exploring.trails import Cycles, Trail, Visit, choices_of
from refengine import Engine
from refengine.core.steps import Apply
from refengine.schedules import MAX_ARMING_ORDERS, enabled

MAX_STATES = 500_000
MAX_MEMORY = 512  # MiB
MAX_STEPS = 20_000
MAX_STARTED = 12

_STRIDE = 64  # Of a stretch with no choice, one state in this many is stored, in case the stretch is a cycle.
_BYTES_A_STEP = 1024  # A larger state is stored less often, so that this much of it is read for each step.

_Choices = Sequence[tuple[int, Move]]  # Each move with its index among the enabled ones.


@frozen
class Ending:
    engine: Engine
    trail: Trail


@frozen
class Finding:
    detail: str
    trail: Trail


@define
class Exploration:
    states: int = 0
    peak_bytes: int = 0  # By estimate.
    cut_by: str = ""  # The bound that stopped the search, if one did.
    endings: list[Ending] = Factory(list)
    findings: dict[str, Finding] = Factory(dict)
    endless: Trail | None = None  # Leads into a cycle: a schedule under which the engine never settles.

    @property
    def complete(self) -> bool:
        return not self.cut_by


@frozen
class Search:
    """From each start to every settled state. Whenever the engine settles, the next request is made."""

    starts: Sequence[Engine]
    requests: Sequence[Request] = ()
    reduce: bool = True
    every_arming_order: bool = True
    ordered: frozenset[str] = frozenset()  # Elements whose order of completion is to tell states apart.
    addressing: Addressing = Factory(Addressing)  # By its own requests, and by whatever follows it.
    max_states: int = MAX_STATES
    max_steps: int = MAX_STEPS
    max_memory: int = MAX_MEMORY
    on_progress: Callable[[int], None] = lambda states: None
    is_wanted: Callable[[], bool] = lambda: True  # What its observer has seen may make the rest pointless.

    def run(self) -> Exploration:
        reduction = Reduction(self.addressing) if self.reduce and not self.ordered else None
        while True:
            with suppress(UnexpectedFailure):
                return _Traversal(self, reduction).explore()

    def replay(self, trail: Trail, observer: SearchObserver) -> tuple[Engine, Iterator[Move]]:
        """A copy of the start, and the moves along the trail. Make each move before asking for the next."""
        start, *choices = choices_of(trail)
        engine = self.starts[start].copy(observer)
        requests = iter(self.requests)

        def moves() -> Iterator[Move]:
            for choice in choices:
                # As the reduction does: to list all would cost a wide fork its width at every step.
                if self.reduce and (step := next(islice(engine.work(), choice, None), None)):
                    yield step
                else:
                    steps = enabled(engine, self.every_arming_order)
                    yield steps[choice] if steps else next(requests)

        return engine, moves()


@define
class _State:
    engine: Engine
    trail: Trail
    moment: Moment
    steps: int = 0  # Taken in this moment.
    last_stored: Visit | None = None  # The last state on its trail that was stored.
    is_stored: bool = False
    size: int = 0  # In bytes, when it or a state before it was last measured. 0: it is to be measured.

    @property
    def is_milestone(self) -> bool:
        """Along a stretch with no choice, only such a state is read whole: stored, measured, and so on."""
        steps = self.steps + 1
        return steps % _STRIDE == 0 and steps % (1 << (self.size // _BYTES_A_STEP).bit_length()) == 0

    def successor(self, engine: Engine, trail: Trail, visit: Visit | None) -> "_State":
        """`visit` is its own, if it has been stored."""
        moment, steps, size = self.moment, self.steps + 1, self.size
        if not self.steps or self.is_milestone:
            moment, size = moment.noting_loops(engine), 0
        if engine.clock.now != moment.now:
            moment, steps = Moment.beginning(engine, moment.requests_made), 0
        return _State(engine, trail, moment, steps, visit or self.last_stored, bool(visit), size)


class _CutShort(Exception):
    """A bound ends the whole search. Others end one schedule, and only set `cut_by`."""


class _Traversal:
    """One pass over the states. The reduction may learn something that calls for another."""

    def __init__(self, search: Search, reduction: Reduction | None) -> None:
        self.search, self.reduction = search, reduction
        self.found = Exploration()
        self.frontier: deque[_State] = deque()
        self.fingerprints = Fingerprints(search.ordered, search.addressing if search.reduce else Addressing())
        self.stored: list[dict[str, Visit]] = [
            {} for _ in range(len(search.requests) + 1)
        ]  # By requests made.
        self.visits = 0
        self.cycles = Cycles()
        self.tables = memory.TableGrowth(self.fingerprints)
        self.bytes_held = 0
        self.most_instances = (
            MAX_STARTED + len(search.requests) + max(len(start.instances) for start in search.starts)
        )

    def explore(self) -> Exploration:
        try:
            for index, start in enumerate(self.search.starts):
                # The caller keeps each start, and may keep the state that it was made from.
                self._hold(2 * memory.of_engine(start, self.fingerprints))
                self._enqueue(_State(fork(start), (index, None), Moment.beginning(start, 0)))
            while self.frontier:
                state = self.frontier.popleft()
                self.bytes_held -= state.size
                self._visit(state)
        except _CutShort as bound:
            self.found.cut_by = str(bound)
        except MemoryError:
            self.found.cut_by = "this machine's lack of memory"
        self.frontier.clear()
        self.stored.clear()
        self.found.endless = self.cycles.find()
        return self.found

    def _visit(self, state: _State) -> None:
        choices = self._choices(state.engine)
        if self._needs_storing(state, choices):
            if not (visit := self._store(state.engine, state.trail, state)):
                return
            state.last_stored, state.is_stored = visit, True
        self._count(state)
        if not choices:
            self._settle(state)
        elif len(choices) > 1 and state.moment.has_looped_too_often(state.engine):
            self.found.cut_by = f"the bound of {MAX_LAPS} completions for each node"
        elif state.steps == self.search.max_steps + state.moment.further_steps:
            self.found.cut_by = f"the bound of {self.search.max_steps:,} steps in which no time passes"
        else:
            if _lacks_arming_orders(choices):
                self.found.cut_by = f"the bound of {MAX_ARMING_ORDERS:,} arming orders"
            self._expand(state, choices)

    def _choices(self, engine: Engine) -> _Choices:
        steps = partial(enabled, engine, self.search.every_arming_order)
        return self.reduction.sufficient(engine, steps) if self.reduction else list(enumerate(steps()))

    def _is_forced(self, choices: _Choices) -> bool:
        """A reduced search is mostly stretches with no choice, which are cheaper to run than to store."""
        return self.reduction is not None and len(choices) == 1

    def _needs_storing(self, state: _State, choices: _Choices) -> bool:
        if state.is_stored:
            return False
        if self._is_forced(choices):
            return state.is_milestone
        # The one ending of a search that never had a choice has nothing to be compared with.
        return bool(choices or self.frontier or self.visits)

    def _store(self, engine: Engine, trail: Trail, source: _State) -> Visit | None:
        """None if the search has been in that state before. `source` is the latest state on the trail."""
        stored, fingerprint = self.stored[source.moment.requests_made], self.fingerprints.of(engine)
        new = None
        if (visit := stored.get(fingerprint)) is None:
            completions = sum([len(each.completed) for each in engine.instances])
            visit = new = stored[fingerprint] = Visit(self.visits, completions)
            self.visits += 1
            self._hold(memory.VISIT + len(fingerprint) + self.tables.since_last_asked())
        if source.last_stored and self.cycles.link(source.last_stored, visit, trail):
            self._hold(memory.LINK)
        return new

    def _count(self, state: _State) -> None:
        self.found.states += 1
        if self.found.states % 1000 == 0:
            self.search.on_progress(self.found.states)
        if not self.search.is_wanted():
            raise _CutShort("its caller")
        instances = state.engine.instances
        if len(instances) > self.most_instances < sum(not each.caller for each in instances):
            raise _CutShort(f"the bound of {MAX_STARTED} instances started by events")

    def _settle(self, state: _State) -> None:
        engine, made = state.engine, state.moment.requests_made
        observer_of(engine).settled(engine)
        self._take_findings(engine, state.trail)
        if made < len(self.search.requests):
            state.moment, state.steps = Moment.beginning(engine, made + 1), 0
            self._expand(state, [(0, self.search.requests[made])])
        else:
            self.found.endings.append(Ending(engine, state.trail))
            self._hold(state.size + memory.of_outcome(engine))

    def _expand(self, state: _State, choices: _Choices) -> None:
        is_forced, last = self._is_forced(choices), choices[-1][0]
        for index, move in choices:
            engine, trail = state.engine if index == last else fork(state.engine), (index, state.trail)
            make(engine, move)
            self._take_findings(engine, trail)
            visit = None if is_forced else self._store(engine, trail, state)
            if (is_forced or visit) and not self._enqueue(state.successor(engine, trail, visit)):
                return
        if not is_forced:  # A state that was met before may hold its values anew.
            self._hold(self.tables.since_last_asked())

    def _enqueue(self, state: _State) -> bool:
        """Whether there is room. A state that waits counts already, so `max_states` bounds memory too."""
        if self.found.states + len(self.frontier) >= self.search.max_states:
            self.found.cut_by = f"the bound of {self.search.max_states:,} states"
            return False
        if state.is_stored or not state.size:
            state.size = memory.of_engine(state.engine, self.fingerprints)
        self.frontier.append(state)
        self._hold(state.size + memory.CHOICE)
        return True

    def _hold(self, size: int) -> None:
        self.bytes_held += size
        if self.bytes_held > self.found.peak_bytes:
            self.found.peak_bytes = self.bytes_held
            if self.bytes_held > self.search.max_memory * memory.MIB:
                raise _CutShort(f"the bound of {self.search.max_memory:,} MiB of memory")

    def _take_findings(self, engine: Engine, trail: Trail) -> None:
        for name, detail in observer_of(engine).findings().items():
            self.found.findings.setdefault(name, Finding(detail, trail))


def _lacks_arming_orders(choices: _Choices) -> bool:
    if len(choices) <= MAX_ARMING_ORDERS:
        return False
    orders = Counter(move.instance for _, move in choices if isinstance(move, Apply))
    return max(orders.values(), default=0) > MAX_ARMING_ORDERS
