"""One model on one engine: its cases, and a shrunk finding of each kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from random import Random

from attrs import Factory, define, evolve, field, frozen

from conformance.errors import AdapterError, Refusal
from conformance.judging.shaking import Shake
from conformance.judging.watchdog import Watchdog
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Step
from conformance.verification.fuzzing.campaign import Campaign
from conformance.verification.fuzzing.cases import Case
from conformance.verification.fuzzing.comparison import Disagreement
from conformance.verification.generating.palette import Palette
from conformance.verification.model_fuzzing.library import Left, Library
from conformance.verification.model_fuzzing.subject import Subject
from conformance.verification.model_fuzzing.walks import Walks
from conformance.verification.outside.stimuli import Stimulus


@frozen
class Effort:
    cases: int
    seed: int
    palette: Palette
    shake: Shake | None = None
    shrink: bool = True
    known: tuple[str, ...] = ()  # Patterns of the kinds that are only counted.
    folder: Path | None = None  # That of the feature file, from which its steps name the models.


@define
class Verdict:
    """On one model."""

    path: Path
    left: Left | None = None
    judged: int = 0
    unjudged: Counter[str] = Factory(Counter)  # Cases, by reason.
    left_out: Counter[str] = Factory(Counter)  # Steps, by reason.
    counts: Counter[str] = Factory(Counter)  # Disagreements, by kind.
    findings: list[Disagreement] = Factory(list)  # One for each kind that is not known.


@define
class ModelCampaign(Campaign):
    walks: Walks = field(kw_only=True)
    stimuli: dict[Step, Stimulus] = field(factory=dict, kw_only=True)

    def case_from(self, stimuli: Sequence[Stimulus]) -> Case | None:
        self.stimuli |= {each.step(): each for each in stimuli}
        return self.walks.case(stimuli)

    def case_of(self, steps: tuple[Step, ...]) -> Case | None:
        return self.case_from([self.stimuli[step] for step in steps if step in self.stimuli])

    def smaller(self, steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
        """The model is the user's, and stays as it is."""
        for stimuli in _smaller([self.stimuli[step] for step in steps if step in self.stimuli]):
            self.stimuli |= {each.step(): each for each in stimuli}
            yield tuple(each.step() for each in stimuli)


def _smaller(stimuli: list[Stimulus]) -> Iterator[list[Stimulus]]:
    for instance in dict.fromkeys(each.instance for each in stimuli if each.op == "start"):
        yield [each for each in stimuli if each.instance != instance]
    for length in (4, 2, 1):
        for index in reversed(range(len(stimuli) - length + 1)):
            yield stimuli[:index] + stimuli[index + length :]
    for index, stimulus in enumerate(stimuli):
        for dropped in stimulus.variables if stimulus.op != "set" or len(stimulus.variables) > 1 else ():
            kept = {name: value for name, value in stimulus.variables.items() if name != dropped}
            yield [*stimuli[:index], evolve(stimulus, variables=kept), *stimuli[index + 1 :]]


def judge_model(path: Path, library: Library, effort: Effort, watchdog: Watchdog) -> Verdict:
    verdict = Verdict(path)
    try:
        subject = Subject.of(library.deployments(path), watchdog.client, effort.palette)
        _judge(verdict, subject, effort, watchdog)
    except Left as left:
        verdict.left = left
    return verdict


def _judge(verdict: Verdict, subject: Subject, effort: Effort, watchdog: Watchdog) -> None:
    palettes = effort.palette.in_turn
    drawn: list[tuple[Stimulus, ...]] = []
    for turn, palette in enumerate(palettes):
        walks = Walks(evolve(subject, palette=palette))
        # By the file's name, so that a model has the same cases alone as in its folder.
        random = Random(f"{effort.seed}/{verdict.path.name}")
        found = walks.different(random, ceil((effort.cases - len(drawn)) / (len(palettes) - turn)))
        drawn += [each for each in found if each not in drawn]
    verdict.left_out = walks.left_out.copy()
    if not drawn:
        raise _why_no_case(walks.left_out)
    _require_deployment(subject, watchdog)
    campaign = ModelCampaign(watchdog.client, effort.palette, effort.shake, watchdog=watchdog, walks=walks)
    for case in filter(None, map(campaign.case_from, drawn)):
        campaign.judge(case)
    verdict.judged, verdict.unjudged = campaign.judged, campaign.unjudged
    if not campaign.judged:
        raise Left("no case could be judged", campaign.unjudged.most_common(1)[0][0])
    if effort.shrink:
        campaign.shrink(effort.known)
    verdict.counts = campaign.counts
    verdict.findings = [
        _as_printed(each, subject, effort.folder) for each in campaign.new_findings(effort.known)
    ]


def _why_no_case(left_out: Counter[str]) -> Left:
    for reason, _ in left_out.most_common(1):
        is_ruling = "ruling" in reason.split()[:5]
        return Left("its start rests on a ruling" if is_ruling else "no step of it can be judged", reason)
    return Left("nothing starts it")


def _require_deployment(subject: Subject, watchdog: Watchdog) -> None:
    """Which valid models an engine takes is for the suite to judge. A crash is found again by the cases."""
    client: Client = watchdog.client
    watchdog.require_a_working_adapter()
    with suppress(AdapterError):
        try:
            client.reset()
            for deployment in subject.deployments:
                client.request("deploy", xml=deployment.xml)
        except Refusal as refusal:
            raise Left("the engine will not deploy it", refusal.message) from None


def _as_printed(finding: Disagreement, subject: Subject, folder: Path | None) -> Disagreement:
    """Tasks are held before anything else is asked of the engine, a restart included."""
    setup, files = tuple(subject.setup(folder)), len(subject.deployments)
    restarts = dict.fromkeys(max(each - files, -1) + len(setup) for each in finding.restarts)
    return evolve(finding, stimuli=(*setup, *finding.stimuli[files:]), restarts=tuple(restarts))
