"""Other choices on declared data and on data associations."""

from collections.abc import Iterable

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import differs_on
from conformance.mutants.scoped_data import declared_by, mappings_of
from refengine import Instance
from refengine.bpmn.language.assignments import variables_read
from refengine.core.instance import Change, Token, Watch
from refengine.core.loop import Loop
from refengine.core.tracks import Tracks
from refengine.elements.script_task import ScriptTask


@differs_on("nearest-declaration")
class OneVariableForEachName(Misreader):
    """A data object that has the name of one in a scope around it is that same variable."""

    misread = "//b:dataObject[@name = ../ancestor::*/b:dataObject/@name]"


@differs_on("unset-declaration")
class DeclarationInherits(Tracks):
    """A variable begins with the value that its name has around its scope."""

    def declare(self, instance: Instance, token: Token) -> None:
        super().declare(instance, token)
        outer = self.visible(instance, token.data_scope)
        for name in declared_by(instance, token).keys() & outer.keys():
            instance.locals[token][name] = outer[name]


@differs_on("unset-declaration")
class ScriptWaitsForItsSource(ScriptTask):
    """A data object that nothing has written is unavailable, so a script that takes it does not start."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        sources = variables_read(each.expression for each in mappings_of(token).inputs)
        if sources <= tracks.visible(instance, token.data_scope).keys():
            super().run(tracks, instance, token)


@differs_on("boundary-sees-outer-data")
class BoundarySeesInnerData(Loop):
    """The condition of a boundary reads the variables of its activity."""

    def is_due(self, instance: Instance, watch: Watch, changes: tuple[Change, ...]) -> bool:
        inner = declared_by(instance, watch.owner)
        return super().is_due(instance, watch, changes) or any(each.path[0] in inner for each in changes)

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        visible = self.tracks.visible
        return {
            watch: instance.conditions[watch].holds(
                visible(instance, watch.data_scope) | declared_by(instance, watch.owner)
            )
            for watch in watches
        }


@differs_on("commits-wake-who-sees")
class DependenciesMatchByName(Loop):
    """A dependency matches a change to any variable of its name, in whichever scope."""

    def is_due(self, instance: Instance, watch: Watch, changes: tuple[Change, ...]) -> bool:
        as_if_seen = (Change(instance.owner(watch.data_scope, each.path[0]), each.path) for each in changes)
        return super().is_due(instance, watch, tuple(as_if_seen))


@differs_on("outputs-together")
class OutputsOneByOne(Loop):
    """Each association out of a task is a commit of its own."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        if token in instance.locals and (data := mappings_of(token)).produced:
            outer = token.data_scope
            results = data.results(instance.locals[token], self.tracks.visible(instance, outer))
            for name in list(results)[:-1]:
                self.sweep_commit(instance, self.tracks.commit(instance, outer, {name: results[name]}))
        super().finish(instance, token, changes)


@differs_on("outputs-read-inputs")
class OutputsCannotReadInputs(Tracks):
    """A task's data inputs are gone by the time that its outputs are carried away."""

    def hand_over(self, instance: Instance, token: Token) -> tuple[Change, ...]:
        data = mappings_of(token)
        for name in {each.variable for each in data.inputs if data.produced} - data.produced:
            instance.locals[token].pop(name, None)
        return super().hand_over(instance, token)


@differs_on("event-outputs")
class ConditionGivesNoOutputs(Misreader):
    """The associations out of a conditional event do not run."""

    misread = "//b:dataOutputAssociation[../b:conditionalEventDefinition]"
