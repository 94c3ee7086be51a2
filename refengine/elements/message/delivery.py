"""Who gets a message."""

from collections.abc import Iterator

from attrs import frozen

from refengine.bpmn.language.values import Snapshot, Variables
from refengine.core.instance import Failed, Instance, Token, Triggered, Watch
from refengine.core.model import LocalData, Node, Process
from refengine.core.tracks import Tracks
from refengine.elements.catch import Catch
from refengine.elements.loops.repeating import iteration_of
from refengine.elements.message.index import IndexedTracks
from refengine.elements.message.keys import Unset
from refengine.elements.message.letters import Letter, declines, held_by, is_taken
from refengine.elements.message.waiting import Message
from refengine.elements.parallel_multiple import counted_beside
from refengine.errors import EvaluationError, NotWaitingError
from refengine.footprints import touches_nothing


@frozen(eq=False, kw_only=True)
class MessageStart(Node):
    """A message start event, or an instantiating receive task. Its message came before its instance did."""

    outputs: LocalData | None

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.finish(instance, token)

    def received(self, payload: Variables, defaults: Variables) -> Variables:
        """The variables that a new instance gets from its message."""
        if not self.outputs:
            return payload
        kept = {name: value for name, value in payload.items() if self.outputs.keeps(name)}
        passed = {name: value for name, value in payload.items() if name not in kept}
        own = self.outputs.initial(defaults | passed) | kept
        return passed | self.outputs.results(own, defaults | passed)


def deliver(tracks: Tracks, letter: Letter) -> bool:
    """To a wait or, failing that, to a start. Whether there was either."""
    if watch := first_wait(tracks, letter):
        hand_to(tracks, watch, letter.payload)
    elif start := first_start(tracks, letter):
        instantiate(tracks, *start, letter.payload)
    else:
        return False
    return True


def is_awaited(tracks: Tracks, letter: Letter) -> bool:
    """Whatever its key."""
    return bool(next(addressed_waits(tracks, letter), None) or first_start(tracks, letter))


def first_wait(tracks: Tracks, letter: Letter) -> Watch | None:
    if isinstance(tracks, IndexedTracks) and (index := tracks.index_if_large()):
        return index.first_wait(letter)
    return next(iter(matching_waits(tracks, letter)), None)


def matching_waits(tracks: Tracks, letter: Letter) -> list[Watch]:
    """The oldest instance's first, in arming order. Those whose keys are not yet set come last."""
    equal, unset = [], []
    for watch, trigger in addressed_waits(tracks, letter):
        asked = trigger.key.asked(letter.key, letter.payload)
        pairs = list(zip(held_by(tracks, watch, trigger.key, asked), asked.values(), strict=True))
        if all(own == value for own, value in pairs):
            equal.append(watch)
        elif all(own in (value, Unset.MATCHES_ALL) for own, value in pairs):
            unset.append(watch)
    return equal + unset


def addressed_waits(tracks: Tracks, letter: Letter) -> Iterator[tuple[Watch, Message]]:
    """Those that would take it, whatever its key."""
    for instance in tracks.roster.instances:
        for watch in instance.armed():
            if (
                isinstance(trigger := watch.wait.trigger, Message)
                and letter.address in trigger.addresses(instance.process, watch.wait.event)
                and not (is_taken(instance, watch) or declines(instance, watch, letter))
            ):
                yield watch, trigger


def first_start(tracks: Tracks, letter: Letter) -> tuple[Process, str] | None:
    """In order of deployment."""
    for process in tracks.roster.processes.values():
        for trigger, event in process.starts:
            if isinstance(trigger, Message) and letter.address in trigger.addresses(process, event):
                return process, event
    return None


def hand_to(tracks: Tracks, watch: Watch, payload: Variables) -> None:
    if isinstance(tracks, IndexedTracks):
        tracks.note_served(watch)
    tracks.roster.post(watch.instance, Triggered(watch, Snapshot.of(payload) if payload else None))


def instantiate(
    tracks: Tracks, process: Process, event: str, payload: Variables, name: str | None = None
) -> Instance:
    """Data first, so that the process's event sub-processes are armed with it in place."""
    instance, start = tracks.roster.create(process, (event,), {}, name), process.nodes[event]
    try:
        data = start.received(payload, process.defaults) if isinstance(start, MessageStart) else payload
        instance.variables.update(data)
    except EvaluationError as error:
        instance.queue.append(Failed(str(error)))
    return instance


def only_start(process: Process) -> str | None:
    """Its message start, if it has no other way in."""
    events = {event for _, event in process.starts}
    is_alone = len(events) == 1 and not process.entries
    return event if is_alone and isinstance(process.nodes[event := events.pop()], MessageStart) else None


def named_wait(instance: Instance, name: str) -> Watch:
    """For a message that names its instance: the first armed, of those that still lack it."""
    for watches in instance.watches.values():
        for watch in watches:
            is_named = isinstance(watch.wait.trigger, Message) and watch.wait.trigger.name == name
            if name and is_named and watch not in counted_beside(instance, watch):
                return watch
    raise NotWaitingError(f"nothing is waiting for the message {name!r}")


def nameless_wait(
    instance: Instance, task: str, iteration: int | None, among: Token | None = None
) -> Watch | None:
    """That of a receive task with no message, which is completed by its id. Of one token, if given."""
    owned = [instance.watches[among]] if among else instance.watches.values()
    for watches in owned if isinstance(instance.process.nodes.get(task), Catch) else ():
        for watch in watches:
            trigger = watch.wait.trigger
            is_nameless = isinstance(trigger, Message) and not trigger.name and watch.wait.event == task
            if is_nameless and (iteration is None or iteration == iteration_of(instance, watch.owner)):
                return watch
    return None


touches_nothing(MessageStart)
