"""Breadth-first search, so the first path to anything is a shortest one."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from attrs import Factory, define, frozen

from conformance.exploring.fingerprints import Fingerprints
from conformance.exploring.moves import MAX_ARMING_ORDERS, Move, Witness, enabled, fork, make, witness_of
from conformance.exploring.reduction import Fallible, Reduction
from conformance.scenarios.plan import Request
from refengine import Engine
from refengine.steps import Apply

MAX_STATES = 500_000
MAX_STEPS = 20_000
MAX_LAPS = 100
MAX_STARTED = 12

# The choices made so far, last first: each an index into the enabled steps. The first picks the start.
Path = tuple[int, "Path | None"]


@frozen
class Ending:
    engine: Engine
    path: Path


@frozen
class Finding:
    detail: str
    path: Path


@define
class Exploration:
    states: int = 0
    cut_by: str = ""  # The bound that stopped the search, if one did.
    endings: list[Ending] = Factory(list)
    findings: dict[str, Finding] = Factory(dict)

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
    max_states: int = MAX_STATES
    max_steps: int = MAX_STEPS
    on_progress: Callable[[int], None] = lambda states: None

    def run(self) -> Exploration:
        reduction = Reduction() if self.reduce and not self.ordered else None
        while True:
            with suppress(Fallible):
                return self._explore(reduction)

    def _explore(self, reduction: Reduction | None) -> Exploration:
        result = Exploration()
        fingerprints = Fingerprints(self.ordered)
        seen: list[set[str]] = [set() for _ in range(len(self.requests) + 1)]  # By the requests made.
        # Each state with the requests made, its depth, its path, and whether it is known to be new.
        frontier: deque[tuple[Engine, int, int, Path, bool]] = deque(
            (fork(start), 0, 0, (index, None), False) for index, start in enumerate(self.starts)
        )

        most_instances = MAX_STARTED + len(self.requests) + max(len(start.instances) for start in self.starts)

        def is_new(engine: Engine, requested: int) -> bool:
            size = len(seen[requested])
            seen[requested].add(fingerprints.of(engine))
            return len(seen[requested]) > size

        def take_findings(engine: Engine, path: Path) -> None:
            for name, detail in witness_of(engine).findings().items():
                result.findings.setdefault(name, Finding(detail, path))

        while frontier:
            engine, requested, depth, path, known_new = frontier.popleft()
            steps = partial(enabled, engine, self.every_arming_order)
            moves: Sequence[tuple[int, Move]] = (
                reduction.sufficient(engine, steps) if reduction else list(enumerate(steps()))
            )
            # A reduced search is mostly stretches with no choice, which are cheaper to run than to store.
            in_passing = reduction is not None and len(moves) == 1
            only_one = reduction is not None and not (moves or frontier or seen[requested])
            if not (known_new or in_passing or only_one or is_new(engine, requested)):
                continue
            if result.states == self.max_states:
                result.cut_by = f"the bound of {self.max_states:,} states"
                break
            result.states += 1
            if result.states % 1000 == 0:
                self.on_progress(result.states)
            if len(engine.instances) > most_instances:
                result.cut_by = f"the bound of {MAX_STARTED} instances started by signals"
                break
            if len(moves) > 1 and _has_looped_too_often(engine):
                result.cut_by = f"the bound of {MAX_LAPS} completions for each node"
                continue
            if len(moves) > MAX_ARMING_ORDERS and _lacks_arming_orders(moves):
                result.cut_by = f"the bound of {MAX_ARMING_ORDERS:,} arming orders"
            if not moves:
                witness_of(engine).settled(engine)
                take_findings(engine, path)
                if requested == len(self.requests):
                    result.endings.append(Ending(engine, path))
                    continue
                moves, requested = [(0, self.requests[requested])], requested + 1
            if depth == self.max_steps:
                result.cut_by = f"the bound of {self.max_steps:,} steps in one schedule"
                continue
            for number, (index, move) in enumerate(moves, 1):
                successor = engine if number == len(moves) else fork(engine)
                make(successor, move)
                take_findings(successor, (index, path))
                if in_passing or is_new(successor, requested):
                    frontier.append((successor, requested, depth + 1, (index, path), not in_passing))
        return result

    def replay(self, path: Path, witness: Witness) -> tuple[Engine, Iterator[Move]]:
        """A copy of the start, and the moves along the path. Make each move before asking for the next."""
        choices = []
        link: Path | None = path
        while link:
            choices.append(link[0])
            link = link[1]
        engine = self.starts[choices.pop()].copy(witness)
        requests = iter(self.requests)

        def moves() -> Iterator[Move]:
            for choice in reversed(choices):
                steps = enabled(engine, self.every_arming_order)
                yield steps[choice] if steps else next(requests)

        return engine, moves()


def _has_looped_too_often(engine: Engine) -> bool:
    """A loop that races has a new outcome for each lap, so no search of it could end."""
    return any(len(each.completed) > MAX_LAPS * len(each.process.nodes) for each in engine.instances)


def _lacks_arming_orders(moves: Sequence[tuple[int, Move]]) -> bool:
    orders = Counter(move.instance for _, move in moves if isinstance(move, Apply))
    return max(orders.values(), default=0) > MAX_ARMING_ORDERS
