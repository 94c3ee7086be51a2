"""The stimuli that would do something to a settled engine, still without their variables."""

from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from conformance.verification.outside.naming import ElementId, labels
from conformance.verification.outside.predicates import names_read
from conformance.verification.outside.stimuli import Stimulus, whole_seconds
from refengine import Engine, Instance, State
from refengine.bpmn.language.assignments import variables_read
from refengine.core.instance import Token, Watch, outwards
from refengine.core.model import Container, Process
from refengine.elements.data.mappings import Mappings
from refengine.elements.error import Error
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Iteration, Repetition, iteration_of
from refengine.elements.message import Message
from refengine.elements.message.delivery import first_start, first_wait, only_start
from refengine.elements.message.letters import Address, Letter
from refengine.elements.parallel_multiple import counted_beside
from refengine.elements.propagation import outwards_through_calls
from refengine.elements.user_task import UserTask


@frozen
class Offer:
    stimulus: Stimulus
    instance: Instance | None = None
    scope: Token | None = None  # Where the variables that it carries are written.
    process: Process | None = None  # That of the instance which it starts, if it can give that variables.
    receiver: ElementId | None = None  # The event or task, if it stands for a message.

    def is_local(self, name: str) -> bool:
        """Whether it would write that variable in a scope inside the process."""
        return bool(self.instance and self.scope and self.instance.owner(self.scope, name).scope)

    def local_variables(self, names: Iterable[str]) -> dict[str, Token]:
        """Those that only it can write, and that outlast it or are mapped out, each with its owner."""
        if not (self.instance and self.scope):
            return {}
        owners = {name: self.instance.owner(self.scope, name) for name in names if self.is_local(name)}
        return {name: owner for name, owner in owners.items() if _is_for_outside(name, owner)}


def _is_for_outside(name: str, owner: Token) -> bool:
    """A loop's counter and item are not, nor a task's variable that nothing reads after it."""
    node = owner.node
    if isinstance(node, Iteration):
        result = loop.result if isinstance(loop := owner.data_scope.node, MultiInstance) else None
        return result is not None and name in names_read(result.expression)
    if isinstance(node, Repetition):
        return False
    if isinstance(node, Container) or not isinstance(node.data, Mappings):
        return True
    outputs = (each.assignment.expression for each in node.data.outputs)
    return name in variables_read([*outputs, *filter(None, (flow.expression for flow in node.outgoing))])


def starts(engine: Engine, process: Process, name: str | None) -> Iterator[Offer]:
    """Each way to start it but by a timer. With no name for the instance, only by its triggers."""
    triggers = [trigger for trigger, _ in process.starts]
    messages = [each.name for each in triggers if isinstance(each, Message) and each.name]
    if name and (process.entries or not triggers or (only_start(process) and not messages)):
        receiver = (process.id, event) if (event := only_start(process)) else None
        yield Offer(Stimulus("start", name, process.id), process=process, receiver=receiver)
    yield from (Offer(Stimulus("signal", subject=signal)) for signal, _ in process.signal_starts)
    count = sum(each.process.id == process.id and each.name is None for each in engine.instances)
    for letter in (Letter(Address(message)) for message in messages):
        start = None if first_wait(engine.tracks, letter) else first_start(engine.tracks, letter)
        if start and start[0] is process:
            published = Stimulus("correlate", f"{process.id}#{count + 1}", letter.address.name)
            yield Offer(published, process=process, receiver=(process.id, start[1]))


def offers(engine: Engine, receive_tasks: Collection[str]) -> Iterator[Offer]:
    """For the instances that there are. Time is not among them."""
    for instance, label in zip(engine.instances, labels(engine), strict=True):
        if instance.state is State.ACTIVE:
            yield from _to_tasks(engine, instance, label)
            yield from _to_message_waits(instance, label, receive_tasks)
            yield from [Offer(Stimulus("set", label), instance, instance.root)] if instance.conditions else []
    for signal, catchers in engine.hub.waiters.items():
        if any(isinstance(catcher, Watch) for catcher in catchers):
            yield Offer(Stimulus("signal", subject=signal))


def _to_tasks(engine: Engine, instance: Instance, label: str) -> Iterator[Offer]:
    tasks = ((token.node.id, token) for token in instance.parked if isinstance(token.node, UserTask))
    for task, token, iteration in _addressable(instance, tasks):
        yield Offer(Stimulus("complete", label, task, iteration=iteration), instance, token)
        for code in _codes_caught(engine, instance, token):
            yield Offer(Stimulus("fail", label, task, code, iteration), instance, token.data_scope)


def _to_message_waits(instance: Instance, label: str, receive_tasks: Collection[str]) -> Iterator[Offer]:
    """A message goes to the wait that was armed first. A receive task that names none is completed."""
    process, named, nameless = instance.process, dict[str, Offer](), []
    for watch in instance.armed():
        message = watch.wait.trigger
        if isinstance(message, Message) and watch not in counted_beside(instance, watch):
            event = process.nodes[watch.wait.event]
            scope = watch.owner if event is watch.owner.node else Token(event, watch.data_scope)
            if message.name:
                sent = Stimulus("message", label, message.name)
                named.setdefault(message.name, Offer(sent, instance, scope, receiver=(process.id, event.id)))
            elif event.id in receive_tasks:
                nameless.append((event.id, scope))
    yield from named.values()
    for task, scope, iteration in _addressable(instance, nameless):
        completed = Stimulus("complete", label, task, iteration=iteration)
        yield Offer(completed, instance, scope, receiver=(process.id, task))


def _addressable(
    instance: Instance, tasks: Iterable[tuple[str, Token]]
) -> Iterator[tuple[str, Token, int | None]]:
    """A request can pick the longest-waiting of a task's tokens, or of those in one iteration."""
    picked: dict[str, set[int | None]] = {}
    for task, token in tasks:
        if (nth := iteration_of(instance, token)) not in picked.setdefault(task, set()):
            yield task, token, nth if picked[task] else None
            picked[task].add(nth)


def _codes_caught(engine: Engine, instance: Instance, task: Token) -> list[str]:
    """For a catcher of any error, a code that no other catcher names."""
    around = outwards_through_calls(engine.roster, instance, task)
    triggers = (watch.wait.trigger for holder, token in around for watch in holder.watches.get(token, ()))
    codes = dict.fromkeys(each.code for each in triggers if isinstance(each, Error))
    unnamed = "other"
    while unnamed in codes:
        unnamed += "-error"
    return [code or unnamed for code in codes]


def contested_messages(engine: Engine) -> Iterator[str]:
    """Those that several events of one instance wait for. Only the first armed can be sent one."""
    for instance in engine.instances:
        takers: dict[str, str] = {}
        for wait in (watch.wait for watch in instance.armed()):
            name = wait.trigger.name if isinstance(wait.trigger, Message) else ""
            if name and takers.setdefault(name, wait.event) != wait.event:
                yield name


def is_hidden(instance: Instance, scope: Token, name: str) -> bool:
    """Whether a read from here gets an inner variable. `Instance.owner` says where a write would go."""
    return any(name in instance.locals.get(token, ()) for token in outwards(scope))


def watched(instance: Instance) -> set[str]:
    """The process's variables whose change may fire an armed condition."""
    names: set[str] = set()
    for watch, condition in instance.conditions.items():
        names.update(str(path[0]) for path in condition.dependencies)
        read = variables_read([condition.expression])
        names.update(name for name in read if not is_hidden(instance, watch.data_scope, name))
    return names


def until_next_timer(engine: Engine) -> Stimulus | None:
    dues = [alarm.due for alarm in engine.clock.alarms.values()]
    return Stimulus("advance", seconds=whole_seconds(min(dues) - engine.clock.now)) if dues else None
