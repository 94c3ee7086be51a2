"""A run's groups: the causes that are recorded, and guesses for the other failures."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from attrs import evolve, frozen

from conformance.judging.grouping.evidence import Failure, Passes
from conformance.judging.grouping.graph import processes_of
from conformance.judging.grouping.group import Group
from conformance.judging.grouping.likeness import alike, aspects_of, words_of
from conformance.judging.grouping.rules import dead_events
from conformance.judging.grouping.titles import title_of, typical
from conformance.judging.grouping.traits import model_traits
from conformance.judging.results import ScenarioResult

_Key = TypeVar("_Key", bound=Hashable)
_MOST_NEIGHBOURS = 1000  # Passes that are compared with an example. Those of its own file come first.
_SAME_FILE = 0.1  # Added to the share of their content that two scenarios have in common.


@frozen
class RecordedCause:
    name: str
    title: str
    kind: str = ""
    reason: str = ""
    issue: str = ""
    guess: bool = False  # It was recorded from a guess, and nobody has explained it since.
    confirmed: str = ""

    def laid_over(self, group: Group) -> Group:
        return evolve(
            group,
            guess=self.guess,
            cause=self.name,
            kind=self.kind,
            reason=self.reason,
            issue=self.issue,
            confirmed=self.confirmed,
        )


def groups_of(
    scenarios: Sequence[ScenarioResult], recorded: Mapping[str, RecordedCause] | None = None
) -> list[Group]:
    """Largest first, and rulings last. `recorded` has causes by scenario id."""
    recorded = recorded or {}
    failures = [Failure.of(each) for each in scenarios if each.verdict == "fail"]
    passes = Passes([each for each in scenarios if each.verdict == "pass"])
    describer = _Describer(passes)
    groups = []
    known = {each: recorded[each.result.id] for each in failures if each.result.id in recorded}
    for cause, members in _by_value(known).items():
        for group in describer.groups(members, cause.title):
            groups.append(cause.laid_over(group))
    if unknown := [each for each in failures if each not in known]:
        for members in alike(aspects_of(unknown, passes), seeds_of(unknown, passes)):
            groups += describer.groups(members)
    groups.sort(key=lambda group: (group.differs, -len(group.scenarios), group.example))
    return list(_told_apart(groups))


def seeds_of(failures: Sequence[Failure], passes: Passes) -> Iterable[list[Failure]]:
    """The clusters to begin with: one for each kind of event that hardly ever fires."""
    return _by_value(dead_events([each for each in failures if not each.symptom.said], passes)).values()


def _by_value(values: Mapping[Failure, _Key]) -> dict[_Key, list[Failure]]:
    members = defaultdict(list)
    for failure, value in values.items():
        members[value].append(failure)
    return members


def _told_apart(groups: Sequence[Group]) -> Iterable[Group]:
    counts = Counter((group.title, group.differs) for group in groups)
    for group in groups:
        ambiguous = group.cause is None and counts[group.title, group.differs] > 1
        yield evolve(group, title=f"{group.title}, as in {group.example}") if ambiguous else group


@frozen(slots=False)
class _Describer:
    passes: Passes

    def groups(self, failures: Sequence[Failure], title: str = "") -> Iterable[Group]:
        """One, or two if there are both deviations and rulings."""
        for differs, members in _by_value({each: each.result.differs for each in failures}).items():
            members.sort(key=lambda each: _size(each.result))
            example = min(typical(members), key=lambda each: each.result.flaky)
            members.insert(0, members.pop(members.index(example)))
            yield Group(
                title=title or title_of(members, self.passes),
                example=example.result.id,
                scenarios=tuple(each.result.id for each in members),
                nearest_pass=self._nearest_pass(example.result),
                differs=differs,
            )

    def _nearest_pass(self, example: ScenarioResult) -> str | None:
        own = _content(example)
        neighbours = [*self._by_file[example.file], *self.passes.results][:_MOST_NEIGHBOURS]

        def overlap(result: ScenarioResult) -> float:
            shared = len(own & self._contents[result.id])
            either = len(own) + len(self._contents[result.id]) - shared
            return shared / (either or 1) + _SAME_FILE * (result.file == example.file)

        return max(neighbours, key=overlap).id if neighbours else None

    @cached_property
    def _contents(self) -> dict[str, frozenset[Hashable]]:
        return {each.id: _content(each) for each in self.passes.results}

    @cached_property
    def _by_file(self) -> defaultdict[str, list[ScenarioResult]]:
        files = defaultdict(list)
        for result in self.passes.results:
            files[result.file].append(result)
        return files


def _content(result: ScenarioResult) -> frozenset[Hashable]:
    rows = (tuple(filter(None, row)) for step in result.steps for row in step.table or ())
    steps = (step.text for step in result.steps)
    return frozenset([*model_traits(result), *rows, *steps, *result.clauses, *words_of(result.name)])


def _size(result: ScenarioResult) -> tuple[int, int, str]:
    """Its elements, then the steps before the one that failed."""
    return sum(map(len, processes_of(result).values())), result.judgement.step or 0, result.id
