"""A script task computes values, and writes them as one commit."""

from attrs import frozen

from refengine.bpmn.catalogue import SCRIPT_TASK
from refengine.bpmn.foreign_scripts import Effect, effect_of
from refengine.bpmn.formulas import parse_script_task
from refengine.bpmn.language.assignments import Assignment, assign, variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Instance, Token
from refengine.core.model import Node
from refengine.core.tracks import Tracks
from refengine.elements.error import Raising
from refengine.footprints import Footprint, touches
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class ScriptTask(Node):
    assignments: tuple[Assignment, ...]

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        writes = self.compute(tracks.visible(instance, token))
        tracks.finish(instance, token, tracks.commit(instance, token, writes))

    def compute(self, variables: Variables) -> Variables:
        return assign(self.assignments, variables)


@frozen(eq=False, kw_only=True)
class ThrowingScript(Node):
    code: str

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(Raising(token, self.code))


@reads(SCRIPT_TASK)
def read(place: Place) -> Node:
    try:
        effect = effect_of(place.element) or Effect(tuple(parse_script_task(place.element)))
    except ValueError as error:
        place.refuse(f"cannot run the script: {error}")
        effect = Effect()
    if effect.error:
        return ThrowingScript(**place.common(), code=effect.error)
    assignments = tuple(Assignment.of(name, value) for name, value in effect.assignments)
    return ScriptTask(**place.common(), assignments=assignments)


def _footprint(task: ScriptTask) -> Footprint:
    return Footprint(
        reads=variables_read(each.expression for each in task.assignments),
        writes=frozenset(each.variable for each in task.assignments),
    )


touches(ScriptTask, _footprint)
touches(ThrowingScript, lambda _: Footprint(fires_watches=True))
