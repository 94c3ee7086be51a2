"""The same scenario and expectations, with the engine disturbed: restarted, or given another schedule."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

from attrs import Factory, evolve, frozen

from conformance.errors import InputError
from conformance.judging.trial import Judgement, judge
from conformance.protocol.client import Client, Hello
from conformance.scenarios.expectations import Answered, Expectation
from conformance.scenarios.plan import Action, Request
from conformance.scenarios.scenario import Scenario, Step
from conformance.scenarios.selection import plan_of

# Each is also the capability that it needs. With how a finding of that mode is put.
MODES = {"restart": "only after a restart", "schedule": "only under some schedules"}
DEFAULT_SEEDS = 10
MAX_SEED = 2**31 - 1
RESTART = Step("When", "the engine is restarted")

_Restarts = tuple[int, ...]


@frozen
class Shake:
    mode: str
    seeds: Sequence[int] = ()
    known_seeds: Mapping[str, int] = Factory(dict)  # By scenario id: one that it has failed under before.

    def require_of(self, hello: Hello) -> None:
        if self.mode not in hello.capabilities:
            lacks = "the `restart` operation" if self.mode == "restart" else "a `seed` with `reset`"
            raise InputError(
                f"{hello.name} cannot be shaken that way: its adapter does not declare the capability "
                f"`{self.mode}`, which is to take {lacks}. Nothing was judged"
            )

    def seeds_for(self, scenario: Scenario) -> list[int]:
        return list(dict.fromkeys(filter(None, [self.known_seeds.get(scenario.id), *self.seeds])))

    def options(self) -> list[str]:
        """Those that choose it again."""
        first = ["--seed", str(self.seeds[0])] if self.seeds and self.seeds[0] > 1 else []
        return ["--shake", self.mode, *first, *(["--seeds", str(len(self.seeds))] if self.seeds else [])]


def label_of(mode: str) -> str:
    """To follow an engine's name."""
    return f" (shaken: {mode})"


def judge_shaken(scenario: Scenario, client: Client, shake: Shake) -> list[Judgement]:
    """The judgement that stands. After a failure, also a pass if the same disturbance then gave one.

    Only what passes undisturbed is shaken, so any other result comes back with no seed and no restarts.
    """
    plain = judge(scenario, client)
    if plain.verdict != "pass":
        return [plain]
    if shake.mode == "restart":
        found = _restarted(scenario, client, plain)
    else:
        found = judge_under_seeds(scenario, client, shake.seeds_for(scenario))
    if found.verdict != "fail":
        return [found]
    # An engine may fail by chance, and then the disturbance is not to blame.
    if (plain := judge(scenario, client)).verdict == "fail":
        return [plain]
    again = judge(scenario, client, found.seed, found.restarts)
    return [found, again] if again.verdict == "pass" else [found]


def judge_under_seeds(scenario: Scenario, client: Client, seeds: Sequence[int | None]) -> Judgement:
    """It stops at the first that does not pass."""
    judgements = []
    for seed in seeds:
        judgements.append(judge(scenario, client, seed))
        if judgements[-1].verdict != "pass":
            break
    return evolve(judgements[-1], seconds=round(sum(each.seconds for each in judgements), 6))


def restart_points(actions: Sequence[Action]) -> _Restarts:
    """The requests after which a restart could show. The answer to a request is given before it."""
    telling = [
        index
        for index, action in enumerate(actions)
        if isinstance(action, Request | Expectation) and not isinstance(action, Answered)
    ]
    return tuple(
        index
        for index, following in pairwise(telling)
        if isinstance(actions[index], Request)
        if not (_is_restart(actions[index]) or _is_restart(actions[following]))
    )


def _is_restart(action: Action) -> bool:
    return isinstance(action, Request) and action.op == "restart"


def _restarted(scenario: Scenario, client: Client, plain: Judgement) -> Judgement:
    if not (points := restart_points(plan_of(scenario).actions)):
        return plain
    judge_with = cache(partial(judge, scenario, client, None))
    whole = judge_with(points)
    if whole.verdict != "fail" or not whole.restarts:
        return whole
    needed = fewest(whole.restarts, lambda restarts: judge_with(restarts).verdict == "fail")
    narrowed = whole if needed == whole.restarts else judge_with(needed)
    return narrowed if narrowed.verdict == "fail" else whole


def fewest(restarts: _Restarts, fails: Callable[[_Restarts], bool], kept: _Restarts = ()) -> _Restarts:
    """Those that a failure needs, the earliest if there is a choice. It fails with them all and `kept`."""
    if len(restarts) == 1:
        return restarts
    early, late = restarts[: len(restarts) // 2], restarts[len(restarts) // 2 :]
    for half in early, late:
        if fails(tuple(sorted(kept + half))):
            return fewest(half, fails, kept)
    early = fewest(early, fails, kept + late)
    return early + fewest(late, fails, kept + early)


def disturbance_of(judgement: Judgement, steps: Sequence[Step], flaky: bool) -> str:
    """What it took to make a scenario go wrong, if it was shaken."""
    if judgement.verdict == "pass" or not judgement.is_shaken:
        return ""
    if judgement.seed:
        return f"the schedule of seed {judgement.seed}"
    after = [f"line {steps[index].line} ({steps[index]})" for index in judgement.restarts]
    if len(after) == 1:
        return f"one restart, after {after[0]}"
    if judgement.verdict != "fail" or flaky:
        return f"{len(after)} restarts, the last after {after[-1]}; it was not narrowed to one"
    return f"no one restart, but {len(after)} together: after {' and after '.join(after)}"


def without_restarts(scenario: Scenario) -> Scenario:
    return evolve(scenario, steps=tuple(step for step in scenario.steps if step.text != RESTART.text))


def with_restarts(scenario: Scenario, restarts: _Restarts) -> Scenario:
    """With a step for each of them, so that a plain run makes them."""
    actions, steps = plan_of(scenario).actions, list(scenario.steps)
    for index in sorted(restarts, reverse=True):
        answered = index + 1 < len(actions) and isinstance(actions[index + 1], Answered)
        steps.insert(index + 1 + answered, RESTART)
    return evolve(scenario, steps=tuple(steps))
