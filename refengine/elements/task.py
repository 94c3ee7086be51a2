"""Nodes that complete at once: tasks with nothing to run, and events that throw nothing."""

from attrs import frozen

from refengine.bpmn.catalogue import END_EVENT, OUTSIDE_WORK, SEND_TASK, TASK, THROW_EVENT
from refengine.core.instance import Instance, Token
from refengine.core.model import Node
from refengine.core.tracks import Tracks
from refengine.footprints import touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class Task(Node):
    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.finish(instance, token)


@reads(TASK)
def read_task(place: Place) -> Task:
    return Task(**place.common())


@reads(*(kind for kind in OUTSIDE_WORK if kind is not SEND_TASK))
def read_outside_work(place: Place) -> Task:
    place.note("its implementation is not run: it completes at once")
    return Task(**place.common())


@reads(THROW_EVENT, END_EVENT)
def read_plain_event(place: Place) -> Task:
    """An event whose definitions are all of one kind that can be thrown has its own reader."""
    if kinds := sorted({kind.name for kind, _ in place.definitions}):
        place.refuse(
            f"throwing {' and '.join(kinds)} events{' together' * (len(kinds) > 1)} is not supported"
        )
    return Task(**place.common())


touches_nothing(Task)
