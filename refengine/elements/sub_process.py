"""Embedded sub-processes and event sub-processes. The core opens and closes them, as it does a process."""

from typing import TypeVar

from attrs import frozen

from refengine.bpmn.catalogue import EVENT_SUB_PROCESS, SUB_PROCESS
from refengine.bpmn.events import is_handler
from refengine.core.model import Container, Process
from refengine.footprints import touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class SubProcess(Container):
    pass


@frozen(eq=False, kw_only=True)
class EventSubProcess(Container):
    is_handler = True


@frozen(eq=False, kw_only=True)
class UnnamedEventSubProcess(EventSubProcess):
    is_reported = False


_Kind = TypeVar("_Kind", bound=Container)


def read_as(kind: type[_Kind], place: Place) -> _Kind:
    common, contents = place.common(), place.scope.inside(place)
    common["waits"] += contents.handler_waits
    return kind(**common, entries=contents.entries, children=contents.children)


@reads(SUB_PROCESS, EVENT_SUB_PROCESS)
def read(place: Place) -> Container:
    if place.document.find(place.id) is None:
        return read_as(UnnamedEventSubProcess, place)
    return read_as(EventSubProcess if is_handler(place.element) else SubProcess, place)


touches_nothing(Process, SubProcess, EventSubProcess, UnnamedEventSubProcess)
