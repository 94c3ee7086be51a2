"""Cases for one model: walks through what can happen to it. Those that begin alike share that work."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from random import Random

from attrs import Factory, define, evolve

from conformance.errors import ScenarioError
from conformance.judging.obstacles import obstacle
from conformance.protocol.capabilities import lack_of
from conformance.scenarios.plan import Request
from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.moves import make, manual_scheduler
from conformance.verification.exploring.search import Exploration, Search
from conformance.verification.fuzzing.cases import ENDLESS, TOO_MANY, Case, Stage
from conformance.verification.generating.palette import RULINGS
from conformance.verification.model_fuzzing.outcomes import outcome_on
from conformance.verification.model_fuzzing.rulings import FileSituations
from conformance.verification.model_fuzzing.stimuli import Standing, is_settled, options, with_variables
from conformance.verification.model_fuzzing.subject import Subject
from conformance.verification.outside.stimuli import Stimulus
from refengine import Engine

_STIMULI = 20  # In one case, or more in a model with many places to wait.
_MOST_STIMULI = 100
_MAX_STATES = 600
_MAX_ENDINGS = 12
_WALKS_FOR_A_CASE = 3


@define(eq=False)
class Point:
    """A walk so far."""

    standing: Standing
    stimuli: tuple[Stimulus, ...]
    stages: tuple[Stage, ...]
    situations: FileSituations
    onward: dict[str, "Point | str"] = Factory(dict)  # By step: where it leads, or why it is left out.


class Walks:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.left_out: Counter[str] = Counter()  # Steps, by reason.
        self.taken: Counter[tuple[str, str]] = Counter()  # So that later walks prefer what is new.
        waits = sum(node.is_wait_state for each in subject.processes.values() for node in each.nodes.values())
        self.longest = min(max(_STIMULI, 3 * waits), _MOST_STIMULI)
        situations = FileSituations(subject)
        engine, stages = Engine(manual_scheduler, situations), []
        for deployment, request in zip(subject.deployments, subject.plan().actions, strict=True):
            assert isinstance(request, Request)
            make(engine, request)
            stages.append(Stage(deployment.model_step(), request, ()))
        if engine.clock.is_due():
            situations.met.add("past-date")
        self.origin = Point(Standing((engine,)), (), tuple(stages), situations)

    def different(self, random: Random, count: int) -> list[tuple[Stimulus, ...]]:
        """At most so many, and none that only begins another."""
        ends: dict[Point, None] = {}
        passed = {self.origin}
        for _ in range(count * _WALKS_FOR_A_CASE):
            *before, end = [self.origin, *self._walk(random)]
            passed.update(before)
            ends = {each: None for each in (*ends, end) if each not in passed}
            if len(ends) == count:
                break
        return [end.stimuli for end in ends]

    def case(self, stimuli: Sequence[Stimulus]) -> Case | None:
        """These stimuli as a case, if they make one."""
        point = self.origin
        for stimulus in stimuli:
            if not isinstance(following := self._after(point, stimulus), Point):
                return None
            point = following
        return Case(self.subject.plan([each.step() for each in stimuli]), point.stages)

    def _walk(self, random: Random) -> Iterator[Point]:
        point, offered = self.origin, options(self.subject, self.origin.standing)
        for _ in range(2 * self.longest):
            if not any(each.matters for each in offered) or len(point.stimuli) == self.longest:
                return
            weights = [each.weight / (1 + self.taken[each.topic]) ** 0.5 for each in offered]
            option = random.choices(offered, weights)[0]
            stimulus = with_variables(self.subject, option, random)
            if isinstance(following := self._after(point, stimulus), Point):
                self.taken[option.topic] += 1
                point, offered = following, options(self.subject, following.standing)
                yield point
            elif not option.variables or following == TOO_MANY:
                offered.remove(option)

    def _after(self, point: Point, stimulus: Stimulus) -> Point | str:
        if (text := stimulus.step().text) not in point.onward:
            point.onward[text] = found = self._obstacle(point, stimulus) or self._explore(point, stimulus)
            self.left_out.update([found] if isinstance(found, str) else [])
        return point.onward[text]

    def _obstacle(self, point: Point, stimulus: Stimulus) -> str | None:
        if not stimulus.step().text.isprintable():
            return "no step can say a name that it has"
        try:
            plan = self.subject.plan([each.step() for each in (*point.stimuli, stimulus)])
        except ScenarioError as error:
            return f"no step can say it: {error}"
        if missing := plan.needs & self.subject.palette.avoided:
            return f"a step {lack_of(missing)}"
        if not is_settled(point.standing, stimulus):
            return "nothing settles which of several waits a step goes to"
        return obstacle(plan, self.subject.hello) if stimulus.variables or not point.stimuli else None

    def _explore(self, point: Point, stimulus: Stimulus) -> Point | str:
        standing, request, clock = point.standing, stimulus.request(), point.standing.engines[0].clock
        request = evolve(request, tolerates=("not-waiting",)) if stimulus.op == "message" else request
        horizon = clock.now + timedelta(seconds=stimulus.seconds)
        due = min(engine.clock.next_due() for engine in standing.engines)
        # A clock that jumps sets timers as late as its last move overshot, so this one must overshoot more.
        fires = horizon - standing.overshoot > due
        situations = FileSituations(self.subject, due if fires else None)
        situations.met, situations.strays = point.situations.met.copy(), point.situations.strays.copy()
        known = min(len(engine.instances) for engine in standing.engines)
        engines = [engine.copy(situations) for engine in standing.engines]
        for engine in engines:
            if (refusal := make(engine, request)) and refusal.kind not in request.tolerates:
                return f"the reference refuses a step: {refusal}"
        found, knows_ages = _search(engines, standing.knows_ages, situations)
        engines = [ending.engine for ending in found.endings]
        for engine in engines:
            situations.ended(engine, known)
        if situations.barred:
            return next(iter(situations.barred))
        if avoided := sorted(each for each in situations.met if not self.subject.palette.has(each)):
            return f"a step {'rests on the ruling' if avoided[0] in RULINGS else 'meets'} {avoided[0]}"
        if not _is_whole(found):
            return ENDLESS if found.endless else TOO_MANY
        legal = tuple(dict.fromkeys(outcome_on(self.subject, engine) for engine in engines))
        rulings = tuple(sorted(RULINGS[each] for each in situations.met & RULINGS.keys()))
        overshoot = max(standing.overshoot, horizon - due) if due <= horizon else standing.overshoot
        return Point(
            Standing(tuple(engines), knows_ages, overshoot),
            (*point.stimuli, stimulus),
            (*point.stages, Stage(stimulus.step(), request, legal, rulings)),
            situations,
        )


def _search(engines: Sequence[Engine], by_age: bool, situations: FileSituations) -> tuple[Exploration, bool]:
    """Like tasks may begin to wait in any order. If there are too many, no later step relies on one."""
    found = Search(
        engines, addressing=Addressing(by_age), max_states=_MAX_STATES, is_wanted=situations.can_be_judged
    ).run()
    if by_age and situations.can_be_judged() and not (_is_whole(found) or found.endless):
        return _search(engines, False, situations)
    return found, by_age


def _is_whole(found: Exploration) -> bool:
    return found.complete and not found.endless and len(found.endings) <= _MAX_ENDINGS
