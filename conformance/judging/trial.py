"""One scenario on one adapter, step by step. Every way of running the suite ends up here."""

from collections.abc import Collection
from time import perf_counter
from typing import Literal

from attrs import evolve, field, frozen

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import AdapterError, Deadlock, LimitReached, Refusal
from conformance.judging.inspection import InspectingView, Inspector, is_large
from conformance.judging.obstacles import lost_result, lost_source, obstacle
from conformance.judging.second_opinion import SecondOpinion
from conformance.protocol import Json
from conformance.protocol.capabilities import lack_of
from conformance.protocol.client import Client, Exchange
from conformance.protocol.secrets import value_without_secrets, without_secrets
from conformance.protocol.serving import InProcess
from conformance.scenarios.expectations import Answered, Expectation, View
from conformance.scenarios.plan import Action, Request
from conformance.scenarios.scenario import Defect, Scenario, Step
from conformance.scenarios.selection import plan_of

Verdict = Literal["pass", "fail", "unsupported", "error"]
VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "unsupported", "error")
DEADLOCKED = "the engine deadlocked"  # How `observed` then begins.


@frozen
class Judgement:
    verdict: Verdict
    message: str = ""  # Why it is unsupported, or an error.
    step: int | None = None  # The index of the step at which it stopped.
    expected: str = ""
    observed: str = ""
    log: str = ""
    instances: tuple[Json, ...] = ()  # As last observed.
    assists: tuple[str, ...] = ()
    malformed: bool = False  # The scenario is at fault, not the adapter.
    seed: int | None = None  # That of its schedule, if it was shaken so.
    restarts: tuple[int, ...] = ()  # The indexes of the steps after which it was shaken by a restart.
    seconds: float = field(default=0.0, eq=False)  # How long the scenario took.
    exchanges: tuple[Exchange, ...] = field(default=(), eq=False)  # If the client keeps a transcript.

    @property
    def is_shaken(self) -> bool:
        return bool(self.seed or self.restarts)


class Trial:
    """Call `begin`, then `perform` for each step, then `end`. Stop at the first that returns a judgement."""

    def __init__(
        self, scenario: Scenario, client: Client, seed: int | None = None, restarts: Collection[int] = ()
    ) -> None:
        self.scenario = scenario
        self.client = client
        self.seed = seed
        self.restarts = frozenset(restarts)  # After the requests at these indexes.
        self.restarted: list[int] = []
        self.actions: list[Action] = []
        self.refusal: Refusal | None = None
        self.view: View | None = None  # Good until the next request.
        self.inspector: Inspector | None = None  # Once an observation has been large.

    def begin(self) -> Judgement | None:
        plan = self.scenario.plan
        if isinstance(plan, Defect):
            index = self.scenario.steps.index(plan.step) if plan.step else None
            return Judgement("error", plan.message, index, malformed=True)
        self.actions = plan.actions
        if missing := self.scenario.prerequisites - self.client.hello.capabilities:
            return Judgement("unsupported", lack_of(missing))
        if reason := obstacle(plan, self.client.hello):
            return Judgement("unsupported", reason)
        try:
            self.client.reset(self.seed)
        except (AdapterError, Refusal) as error:
            return self._broken(error, None)
        return None

    def perform(self, index: int) -> Judgement | None:
        action, step = self.actions[index], self.scenario.steps[index]
        try:
            if isinstance(action, Request):
                return self._request(action, index) or self._restart(index)
            if isinstance(action, Expectation) and (seen := action.mismatch(self._look())):
                return self._conclude("fail", index, _expected(step), self._in_own_words(seen, action))
        except Deadlock as deadlock:
            return self._deadlocked(deadlock, index)
        except (AdapterError, Refusal) as error:
            return self._broken(error, index)
        return None

    def end(self) -> Judgement:
        try:
            return self._conclude("pass")
        except Deadlock as deadlock:
            return self._deadlocked(deadlock, len(self.actions) - 1)
        except (AdapterError, Refusal) as error:
            return self._broken(error, None)

    def through(self, steps: int) -> Judgement:
        """All three, for the first so many steps."""
        return self.begin() or next(filter(None, map(self.perform, range(steps))), None) or self.end()

    def _request(self, request: Request, index: int) -> Judgement | None:
        self.refusal = self.view = None
        try:
            self.client.request(request.op, **request.fields)
        except (LimitReached, Deadlock):
            raise
        except Refusal as refusal:
            self.refusal = refusal
            if refusal.kind == "unsupported":
                return Judgement("unsupported", refusal.message, index)
            if refusal.kind not in request.tolerates:
                wanted = f"the engine carries out `{request.op}`"
                if request.op == "restart":  # There may be no engine left to observe.
                    return self._unobserved(index, wanted, f"the engine answered {refusal}")
                answer = self._in_own_words(f"the engine answered {refusal}", request)
                return self._conclude("fail", index, wanted, answer)
        return None

    def _restart(self, index: int) -> Judgement | None:
        """The next step may still ask how the request before it was answered."""
        if index not in self.restarts:
            return None
        self.restarted.append(index)
        answer = self.refusal
        judgement = self._request(Request("restart", {}), index)
        self.refusal = answer
        return judgement

    def _in_own_words(self, message: str, action: Action) -> str:
        return plan_of(self.scenario).in_own_words(message, action)

    def _look(self) -> View:
        if self.view is None and self.inspector:
            self.view = InspectingView(self.inspector, self.refusal)
        elif self.view is None:
            self.view = View(self.client.request("observe"), self.refusal)
            if self.client.inspects and is_large(self.view.observation):
                self.inspector = Inspector(self.client)
        return self.view

    def _conclude(
        self, verdict: Verdict, index: int | None = None, expected: str = "", observed: str = ""
    ) -> Judgement:
        plan, hello = plan_of(self.scenario), self.client.hello
        if (lacked := plan.needs - hello.capabilities) and (behind := self._lacks_behind(lacked, index)):
            return Judgement("unsupported", lack_of(behind))
        if verdict == "fail" and (reason := lost_result(plan, hello) or lost_source(plan, hello, observed)):
            return Judgement("unsupported", reason, index)
        observation = self._look().observation
        assists = tuple(sorted(set(observation.get("assists", self.client.hello.assists))))
        # Only now, as the steps must be judged by the true values.
        instances = tuple(
            each | {"variables": value_without_secrets(each["variables"])}
            for each in observation["instances"]
        )
        log = self.client.take_log() if verdict == "fail" else ""
        return Judgement(verdict, "", index, expected, without_secrets(observed), log, instances, assists)

    def _lacks_behind(self, lacked: set[str], failed_at: int | None) -> set[str]:
        """Of the capabilities that were only presumed to be needed, those that may explain the verdict."""
        if failed_at is not None and (self.refusal or isinstance(self.actions[failed_at], Answered)):
            return lacked  # It may have refused the very part that it lacks.
        steps = len(self.actions) if failed_at is None else failed_at + 1
        reference = judge_on_the_reference(self.scenario, steps)
        opinion = SecondOpinion(
            plan_of(self.scenario),
            self._look().observation["instances"],
            reference.instances if reference.verdict in ("pass", "fail") else None,
            reference.verdict == "fail",
        )
        return set(filter(opinion.doubts_a_pass if failed_at is None else opinion.excuses_a_failure, lacked))

    def _deadlocked(self, deadlock: Deadlock, index: int) -> Judgement:
        return self._unobserved(index, "the engine settles", f"{DEADLOCKED}: {deadlock.message}")

    def _unobserved(self, index: int, expected: str, observed: str) -> Judgement:
        """A failure after which the engine may never answer. So every assist counts as used."""
        assists = tuple(sorted(self.client.hello.assists))
        return Judgement("fail", "", index, expected, observed, self.client.take_log(), (), assists)

    def _broken(self, error: AdapterError | Refusal, index: int | None) -> Judgement:
        if isinstance(error, AdapterError):
            return Judgement("error", str(error), index, log=error.log)
        if isinstance(error, LimitReached):
            return Judgement("error", error.explanation, index)
        # An adapter that cannot reset or observe is in no state to judge the next scenario either.
        return Judgement(
            "error", f"the adapter refused `reset` or `observe`: {error}", index, log=self.client.close()
        )


def _expected(step: Step) -> str:
    rows = (" and ".join(filter(None, row)) for row in step.table or ())
    return " ".join([step.text, "; or ".join(rows)]).strip()


def judge_on_the_reference(scenario: Scenario, steps: int) -> Judgement:
    with Client(lambda: InProcess(ReferenceAdapter())) as client:
        return Trial(scenario, client).through(steps)


def judge(
    scenario: Scenario, client: Client, seed: int | None = None, restarts: Collection[int] = ()
) -> Judgement:
    trial, began = Trial(scenario, client, seed, restarts), perf_counter()
    if client.transcript:
        client.transcript.clear()
    judgement = trial.through(len(scenario.steps))
    return evolve(
        judgement,
        seed=seed,
        restarts=tuple(trial.restarted),
        seconds=round(perf_counter() - began, 6),
        exchanges=tuple(client.transcript or ()),
    )
