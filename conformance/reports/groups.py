"""Failures at a terminal, by likely cause: an example of each group, and not every scenario."""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence

import click
from attrs import Factory, frozen

from conformance.judging.grouping.group import Group
from conformance.judging.results import Results
from conformance.reports.terminal import coloured, show_problem
from conformance.reports.text import counted, listed, one_line

FEW = 5  # So many failures, or lines of one kind, are all shown.
_GROUPS_IN_FULL = 8


@frozen
class Listing:
    results: Results
    rerun: Sequence[str] = ()
    every_failure: bool = False
    bug_report: Sequence[str] = ()  # The command for the same failures.
    labels: Mapping[str, str] = Factory(dict)  # By scenario id, to stand in place of FAIL.

    def show(self, groups: Sequence[Group]) -> None:
        total = sum(len(group.scenarios) for group in groups)
        if total == 1:
            self._show_failure(groups[0].example, groups[0])
            return
        every = self.every_failure or total <= FEW
        deviations, rulings = _apart(groups)
        if deviations:
            self._show_section(deviations, "failure", every, _GROUPS_IN_FULL)
        if rulings:
            self._show_section(rulings, "differing ruling", every, 0 if deviations else _GROUPS_IN_FULL)
        if total and not every:
            click.echo("To see every failure, add --all-failures.")
            if self.bug_report:
                click.echo(one_line(f"For a bug report on each group: {shlex.join(self.bug_report)}"))
            click.echo()

    def _show_section(self, groups: Sequence[Group], noun: str, every: bool, in_full: int) -> None:
        what = counted(sum(len(group.scenarios) for group in groups), noun)
        heading = f"{what}, in {counted(len(groups), 'group')}. A group is a guess at one cause."
        click.echo(click.style(heading, bold=True) + "\n")
        for number, group in enumerate(groups, 1):
            title = coloured(f"{number}. {one_line(group.title)}", "differs" if group.differs else "fail")
            click.echo(f"{title} ({self._size(group)})")
            if every:
                for name in group.scenarios:
                    self._show_failure(name, group)
            elif number <= in_full:
                self._show_failure(group.example, group, others=group.scenarios[1:])
            else:
                click.echo(f"   {one_line(listed(group.scenarios))}" + "\n" * (number == len(groups)))

    def _size(self, group: Group) -> str:
        labels = (self.labels[name] for name in group.scenarios if name in self.labels)
        kinds = Counter(label.partition(" (")[0] for label in labels)
        parts = [f"{count} {kind}" for kind, count in kinds.items()]
        size = ", ".join(parts) or counted(len(group.scenarios), "scenario")
        flaky = sum(self.results.by_id[name].flaky for name in group.scenarios)
        return f"{size}, {flaky} flaky" if flaky else size

    def _show_failure(self, name: str, group: Group, others: Sequence[str] = ()) -> None:
        more = {"alike": listed(others)}
        if name == group.example and group.nearest_pass:
            more["passes"] = f"{group.nearest_pass}: {self.results.by_id[group.nearest_pass].name}"
        result, rerun = self.results.by_id[name], self.rerun
        if not rerun and self.results.engine_options is not None:
            rerun = self.results.command_for(result)[: -len(result.selection)]  # That is added below.
        show_problem(result, rerun, self.labels.get(name, ""), more)


def show_known(groups: Sequence[Group]) -> None:
    """A line for each cause that the baseline accounts for."""
    width = max((len(str(len(group.scenarios))) for group in groups), default=0)
    for heading, section in zip(("Known failures", "Known differing rulings"), _apart(groups), strict=True):
        if section:
            click.echo(f"{heading}, by cause:")
        for group in section:
            kind = "a guess" if group.guess else group.kind
            kind = ", ".join(filter(None, [kind, group.confirmed and "confirmed"]))
            title = one_line(group.title + (kind and f" ({kind})"))
            click.echo(f"  {len(group.scenarios):{width}}  {title}")


def _apart(groups: Sequence[Group]) -> tuple[list[Group], list[Group]]:
    return [each for each in groups if not each.differs], [each for each in groups if each.differs]
