"""One case on one adapter. A disagreement comes back as a scenario."""

from functools import cache

from attrs import evolve, frozen

from conformance.errors import AdapterError, LimitReached, Refusal
from conformance.judging.shaking import RESTART
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.scenarios.expectations import Expectation, Fired, View
from conformance.scenarios.scenario import Scenario, Step
from conformance.scenarios.vocabulary import interpret
from conformance.verification.fuzzing.cases import ENDLESS, Case, NotJudged, Stage
from conformance.verification.fuzzing.outcomes import Assertion, LegalOutcome
from conformance.verification.generating.invalid_models import INVALID_PROCESSES

ADAPTER_ERROR = "adapter-error"


@frozen
class Disagreement:
    kind: str
    stimuli: tuple[Step, ...]  # With the models.
    expected: tuple[Step, ...]
    rulings: tuple[str, ...] = ()  # If there are any, it is a difference and no deviation.
    seed: int | None = None  # That of the schedule under which it showed.
    restarts: tuple[int, ...] = ()  # The indexes of the stimuli after which the engine was restarted.

    @property
    def steps(self) -> tuple[Step, ...]:
        steps = list(self.stimuli)
        for index in reversed(self.restarts):
            steps.insert(index + 1, RESTART)
        return _with_ands([*steps, *self.expected])


def compare(
    case: Case, client: Client, seed: int | None = None, restarts: tuple[int, ...] = ()
) -> Disagreement | None:
    if flaw := flaw_of(case):
        return _must_be_rejected(case, flaw, client)
    if not any(stage.legal for stage in case.stages):
        raise NotJudged(f"nothing to compare, as {case.ended_by or 'no instance starts'}")

    @cache
    def expectation(text: str) -> Expectation:
        action = interpret(case.plan, text)
        assert isinstance(action, Expectation)
        return action

    def misses(stage: Stage, view: View) -> list[Assertion]:
        """The first of each outcome, or none if one of them holds."""
        firsts = []
        for outcome in stage.legal:
            if not (miss := next((each for each in outcome if expectation(each.text).mismatch(view)), None)):
                return []
            firsts.append(miss)
        return firsts

    def disagreement(kind: str, index: int, topics: set[str] | None = None) -> Disagreement:
        made = tuple(each for each in restarts if each < index or (each == index and op == "restart"))
        index = next(later for later in range(index, len(case.stages)) if case.stages[later].legal)
        stage = _stage_of_crash(case, index) if kind == ADAPTER_ERROR else case.explored(index)
        topics = topics or {each.topic for each in stage.legal[0] if each.kind.startswith("not-")}
        rulings = () if kind == ADAPTER_ERROR else stage.rulings  # No ruling lets an adapter crash.
        expected = tuple(_then(stage.legal, topics))
        kind = f"ruling:{kind}" if rulings else kind
        return Disagreement(kind, case.steps[: index + 1], expected, rulings, seed, made)

    index, op = 0, "reset"
    try:
        client.reset(seed)
        for index, stage in enumerate(case.stages):
            op = stage.request.op
            try:
                client.request(op, **stage.request.fields)
            except Refusal as refusal:
                if refusal.kind not in stage.request.tolerates:
                    raise
            if index in restarts:
                client.request(op := "restart")
            if not stage.legal:
                continue
            view = View(client.request("observe"), None)
            if misses(stage, view) and (missed := misses(case.explored(index), view)):
                kind = missed[0].kind + _direction(expectation(missed[0].text), view)
                return disagreement(kind, index, {miss.topic for miss in missed})
    except LimitReached as limit:
        raise NotJudged(limit.explanation) from None
    except Refusal as refusal:
        if refusal.kind == "unsupported":
            raise NotJudged(f"`{op}` is unsupported: {refusal.message}") from None
        return disagreement(f"{op}:{refusal.kind}", index)
    except AdapterError:
        return disagreement(ADAPTER_ERROR, index)
    return None


def _stage_of_crash(case: Case, index: int) -> Stage:
    """It is a finding even if the legal outcomes are not all known, unless one of them is never to answer."""
    try:
        return case.explored(index)
    except NotJudged as reason:
        if str(reason).endswith(ENDLESS):
            raise
        return case.stages[index]


def flaw_of(case: Case) -> str:
    """What is wrong with its one model, if the engine must reject that."""
    return INVALID_PROCESSES.get(case.stages[0].step, ("",))[0] if len(case.stages) == 1 else ""


def _must_be_rejected(case: Case, flaw: str, client: Client) -> Disagreement | None:
    rulings, rejected = case.stages[-1].rulings, (Step("Then", "the model is rejected"),)
    kind = f"accepts:{flaw}"
    expected = Disagreement(f"ruling:{kind}" if rulings else kind, case.steps, rejected, rulings)
    judgement = judge(Scenario("", "", expected.steps), client)
    if judgement.verdict == "unsupported":
        raise NotJudged(f"`deploy` is unsupported: {judgement.message}")
    return None if judgement.verdict == "pass" else expected


def _direction(expectation: Expectation, view: View) -> str:
    if isinstance(expectation, Fired) and (instance := expectation.subject.find(view)):
        too_often = instance["completed"].count(expectation.elements[0]) > expectation.most
        return ":too-often" if too_often else ":too-seldom"
    return ""


def _then(legal: tuple[LegalOutcome, ...], topics: set[str]) -> list[Step]:
    """What every legal outcome says on these topics."""
    rows = list(
        dict.fromkeys(tuple(each.text for each in outcome if each.topic in topics) for outcome in legal)
    )
    if len(rows) == 1:
        return [Step("Then", text) for text in rows[0]]
    width = max(map(len, rows))
    return [
        Step("Then", "one of these holds:", table=tuple(row + ("",) * (width - len(row)) for row in rows))
    ]


def _with_ands(steps: list[Step]) -> tuple[Step, ...]:
    pairs = zip([None, *steps], steps, strict=False)
    return tuple(
        evolve(step, keyword="And") if before and before.keyword == step.keyword else step
        for before, step in pairs
    )
