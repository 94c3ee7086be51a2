"""The models of a page: as drawn, and as sent to each engine. Each text is in the page once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import Factory, define, frozen

from conformance.errors import Refusal
from conformance.judging.results import ScenarioResult
from conformance.protocol import Json
from conformance.protocol.client import Hello
from conformance.reports.diagram.interchange import drawn
from conformance.scenarios.survey import Part, survey


@frozen
class _Drawn:
    number: int
    text: int
    diagrams: Sequence[Sequence[str]]  # The processes that each shows.
    processes: Mapping[str, Mapping[str, Part]]


@define
class Models:
    texts: dict[str, int] = Factory(dict)
    _drawn: dict[str, _Drawn] = Factory(dict)
    _sent: dict[tuple[str, str], int] = Factory(dict)  # By dialect and model.

    def to_json(self) -> list[Json]:
        return [{"xml": model.text, "diagrams": model.diagrams} for model in self._drawn.values()]

    def figures(self, result: ScenarioResult) -> list[Json]:
        """Each model, with a title for each of its diagrams. A process may have several versions."""
        models = self._of(result)
        versions = Counter(process for model in models for process in model.processes)
        so_far: Counter[str] = Counter()

        def named(process: str) -> str:
            several = f" (version {so_far[process]} of {versions[process]})"
            return process + (several if versions[process] > 1 else "")

        figures = []
        for model in models:
            so_far.update(list(model.processes))
            titles = [f"Process {', '.join(map(named, each))}" for each in model.diagrams]
            figures.append({"model": model.number, "titles": titles})
        return figures

    def marks(self, result: ScenarioResult, instance: Json) -> Json:
        """An observation names no version, so it goes on those that have the most of what it lists."""
        process, visited = instance["process"], {*instance["completed"], *instance["waiting"]}
        versions = {
            each.number: each.processes[process] for each in self._of(result) if process in each.processes
        }
        fits = {number: len(visited & parts.keys()) for number, parts in versions.items()}
        best = [number for number, fit in fits.items() if fit == max(fits.values())]
        # Marking what engines need not report, such as gateways, would show a difference that is none.
        optional = {
            name for number in best for name, part in versions[number].items() if not part.is_reported
        }
        return {"models": best, "unmarked": sorted(optional.intersection(instance["completed"]))}

    def sent(self, result: ScenarioResult, engine: Hello) -> list[int]:
        models = [(engine.dialect, xml) for xml in dict.fromkeys(result.models_sent)]
        for dialect, xml in models:
            if (dialect, xml) not in self._sent:
                with suppress(Refusal):
                    self._sent[dialect, xml] = self._text(engine.model_as_sent(xml))
        return [self._sent[model] for model in models if model in self._sent]

    def _of(self, result: ScenarioResult) -> list[_Drawn]:
        for xml in result.models:
            if xml not in self._drawn:
                model, processes = drawn(xml), survey(xml).processes
                self._drawn[xml] = _Drawn(len(self._drawn), self._text(model.xml), model.diagrams, processes)
        return [self._drawn[xml] for xml in dict.fromkeys(result.models)]

    def _text(self, xml: str) -> int:
        return self.texts.setdefault(xml, len(self.texts))
