"""Brings a baseline in line with a run, keeping what people wrote in it."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve, frozen

from conformance.judging.baseline.causes import causes_for, groups_among, name_for
from conformance.judging.baseline.comments import Subject, comments_in, subject_of
from conformance.judging.baseline.entries import FORMAT, Baseline, Cause, Deviation
from conformance.judging.baseline.file import parse_baseline
from conformance.judging.baseline.gate import Comparison, News, compare
from conformance.judging.baseline.releases import earlier_release
from conformance.judging.baseline.whereabouts import Found
from conformance.judging.baseline.writing import as_toml
from conformance.judging.results import Results, ScenarioResult
from conformance.outputs import read_text, taking_turns, write_atomically
from conformance.protocol.capabilities import CAPABILITIES, lacked_in


@frozen
class Update:
    comparison: Comparison  # Of the run with the old baseline.
    before: Baseline
    after: Baseline
    former_ids: Mapping[str, str]  # By new id, for the entries that followed a renamed scenario.


def update(path: Path, results: Results) -> Update:
    """An error is never recorded. The entries of other modes than the run's stay as they are."""
    with taking_turns(path):
        # Read afresh: a person or another shard may have written to it while the run went on.
        old = read_text(path) if path.exists() else ""
        text = old.replace("\r\n", "\n")
        before = parse_baseline(text, path) if text else Baseline(path, results.engine.name, {}, {})
        before = before.in_mode(results.shake)
        before.require_updatable()
        draft = _Draft(before, text, results)
        after = draft.finished()
        if after != before or not text:
            text = as_toml(after, draft.comments)
            after = parse_baseline(text, path).in_mode(results.shake)
            write_atomically(path, text.replace("\n", "\r\n") if "\r\n" in old else text)
    return Update(draft.comparison, before, after, draft.former_ids)


class _Draft:
    def __init__(self, before: Baseline, text: str, results: Results) -> None:
        self.before = before
        self.results = results
        self.comparison = compare(results, before)
        self.files = Found.by(results, before.folder).files
        self.causes = dict(before.causes)
        self.entries = dict(self.comparison.entries.baseline.deviations)
        self.former_ids = dict(self.comparison.entries.former_ids)
        # What is lacking, and which release's scenarios have been seen, is for a plain run to say.
        self.leads = not (results.shake and text)
        self.lacks = self._lacks(is_new=not text) if self.leads else dict(before.lacks)
        self.comments = comments_in(text)

    def finished(self) -> Baseline:
        self._follow_renames()
        moved = {new: self.comments.pop(self._subject(old), None) for new, old in self.former_ids.items()}
        self.comments |= {self._subject(new): comments for new, comments in moved.items() if comments}
        if self.before.format == 1:
            self._migrate()
        for name in self.entries.keys() & self.comparison.entries.gone:
            self._retire(name)
        news = {each.result.id: each for each in self.comparison.news}
        for result in self.results.scenarios:
            self._record(result, news.get(result.id))
        self._give_causes()
        suite = self.results.suite_version if self.leads else self.before.suite
        after = evolve(self.before, causes=self.causes, deviations=self.entries, lacks=self.lacks)
        return evolve(after, suite=suite, format=FORMAT)

    def _subject(self, scenario: str) -> Subject:
        return subject_of(self.before.mode, scenario)

    def _lacks(self, is_new: bool) -> dict[str, str]:
        """A lost capability is recorded only by a run that needed it, so that the loss is seen."""
        release = earlier_release(self.before.suite)
        unseen = CAPABILITIES.keys() - (() if is_new else release.capabilities if release else CAPABILITIES)
        needed = {name for result in self.results.scenarios for name in result.lacked}
        recorded = {name for entry in self.entries.values() for name in _lacked_in_format_1(entry)}
        names = dict.fromkeys([*self.before.lacks, *sorted(unseen | needed | recorded)])
        declared = self.results.engine.capabilities
        return {name: self.before.lacks.get(name, "") for name in names if name not in declared}

    def _follow_renames(self) -> None:
        """An entry that lost its scenario goes to the one unlisted scenario that looks like it."""
        lost = self.comparison.entries
        unlisted = [news.result for news in self.comparison.news if news.kind in ("regression", "new")]
        pairs = [
            (name, result.id)
            for name in (*lost.gone, *lost.strays)
            for result in unlisted
            if not result.lacked and self._looks_like(name, result)
        ]
        candidates = Counter(name for pair in pairs for name in pair)
        for old, new in pairs:
            if candidates[old] == candidates[new] == 1:
                self.entries[new] = self.entries.pop(old)
                self.former_ids[new] = old

    def _looks_like(self, name: str, result: ScenarioResult) -> bool:
        """It ends the same way, and has kept its title.

        To share a file and a step's words is too little: a regression would get a deleted scenario's reason.
        """
        entry = self.entries[name]
        same_title = "/" in name and name.rpartition("/")[2] == result.id.rpartition("/")[2]
        return entry.allows(result) and same_title and bool(entry.file)

    def _migrate(self) -> None:
        for name, entry in list(self.entries.items()):
            if lacked := [each for each in _lacked_in_format_1(entry) if each in self.lacks]:
                self._remove(name, comments_to=("lacks", lacked[0]))
            elif entry.own_reason and not entry.cause:
                cause = name_for(entry.own_reason, self.causes)
                self.causes[cause] = Cause(reason=entry.own_reason)
                self.entries[name] = evolve(entry, cause=cause, own_reason="")

    def _retire(self, name: str) -> None:
        """The scenario may come back under another id, so its own reason stays, as a comment."""
        self._comment_out_reason(name, "is gone")
        self._remove(name)

    def _comment_out_reason(self, name: str, event: str) -> None:
        if reason := self.entries[name].own_reason:
            words = "".join(each if each.isprintable() else " " for each in f"{name} {event}: {reason}")
            self.comments[self._subject(name)].above.append(f"# {words}")

    def _disown(self, name: str) -> Deviation:
        """What explained one verdict, at one step, does not explain another."""
        self._comment_out_reason(name, "now ends otherwise, and its reason was")
        self.entries[name] = evolve(self.entries[name], cause=None, reason="", own_reason="", flaky=False)
        return self.entries[name]

    def _remove(self, name: str, comments_to: tuple[str, str] | None = None) -> None:
        entry = self.entries.pop(name)
        if comments := self.comments.pop(self._subject(name), None):
            heir = comments_to or ("causes", entry.cause or "")
            self.comments[heir].above += comments.above + comments.beside

    def _record(self, result: ScenarioResult, news: News | None) -> None:
        entry = self.entries.get(result.id)
        if news and news.kind == "error":
            return
        if self.before.mode and not news and not (entry and result.judgement.is_shaken):
            return
        if entry and result.verdict != "pass" and not (entry.explains(result) or (news and news.harmless)):
            entry = self._disown(result.id)
        if result.verdict == "pass" and not (entry and entry.flaky):
            if entry:
                self._remove(result.id)
        elif result.lacked and not (entry and self._is_explained(entry)):
            if entry:
                self._remove(result.id, comments_to=("lacks", result.lacked[0]))
        elif result.verdict == "unsupported":
            entry = entry or Deviation("unsupported")
            self._put(result, evolve(entry, verdict="unsupported", flaky=False, at=(), seed=None))
        else:
            entry = entry or Deviation("fail")
            # Where chance decides, a run that did not show a place does not disprove it.
            kept = entry.at if entry.flaky or not news or news.harmless else ()
            at = tuple(dict.fromkeys([*kept, *result.places]))
            seed = result.judgement.seed if result.verdict == "fail" else entry.seed
            flaky = entry.flaky or result.flaky
            self._put(result, evolve(entry, verdict="fail", flaky=flaky, at=at, seed=seed))

    def _is_explained(self, entry: Deviation) -> bool:
        return bool(entry.own_reason) or self.causes.get(entry.cause or "", Cause()).is_explained

    def _put(self, result: ScenarioResult, entry: Deviation) -> None:
        file = self._file_of(result)
        # A run of a copy must not tie the entry of a shipped scenario to that copy.
        of_shipped = entry.file is None and result.id in self.entries
        keep = of_shipped or (file == "" and entry.file)
        self.entries[result.id] = entry if keep else evolve(entry, file=file)

    def _file_of(self, result: ScenarioResult) -> str | None:
        if result.shipped:
            return None
        file = self.files.get(result.id)
        return Path(os.path.relpath(file, self.before.folder)).as_posix() if file else ""

    def _give_causes(self) -> None:
        homeless = {name for name, entry in self.entries.items() if entry.cause is None}
        for cause, group in causes_for(groups_among(self.results, homeless), self.causes).items():
            self.causes[cause] = Cause(title=group.title)
            self.entries |= {name: evolve(self.entries[name], cause=cause) for name in group.scenarios}
        # What is left is unsupported, or is a migrated entry that did not fail in this run.
        rest = name_for("", self.causes)
        self.causes.setdefault(rest, Cause())
        self.entries = {name: evolve(each, cause=each.cause or rest) for name, each in self.entries.items()}
        used = evolve(self.before, deviations=self.entries).causes_in_use
        self.causes = {name: each for name, each in self.causes.items() if name in used or each.is_explained}


def _lacked_in_format_1(entry: Deviation) -> list[str]:
    """Format 1 had an entry for each scenario that needed a lacking capability."""
    generated = entry.verdict == "unsupported" and not entry.cause and not entry.own_reason
    return lacked_in(entry.reason) if generated else []
