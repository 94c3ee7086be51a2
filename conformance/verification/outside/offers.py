"""The stimuli that would do something to a settled engine, still without their variables."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from conformance.verification.outside.predicates import names_read
from conformance.verification.outside.stimuli import Stimulus, labels, whole_seconds
from refengine import Engine, Instance, State
from refengine.bpmn.language.assignments import variables_read
from refengine.core.instance import Token, Watch, outwards
from refengine.core.model import Container, Process, Signal
from refengine.elements.calls.calling import CallActivity
from refengine.elements.data.mappings import Mappings
from refengine.elements.error import Error
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Iteration, Repetition, iteration_of
from refengine.elements.message import Message
from refengine.elements.parallel_multiple import counted_beside


@frozen
class Offer:
    stimulus: Stimulus
    instance: Instance | None = None
    scope: Token | None = None  # Where the variables that it carries are written.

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
    if name and (process.entries or not process.starts):
        yield Offer(Stimulus("start", name, process.id))
    count = sum(each.process.id == process.id and each.name is None for each in engine.instances)
    for trigger, _ in process.starts:
        match trigger:
            case Signal():
                yield Offer(Stimulus("signal", subject=trigger.name))
            case Message():
                yield Offer(Stimulus("correlate", f"{process.id}#{count + 1}", trigger.name))


def offers(engine: Engine) -> Iterator[Offer]:
    """For the instances that there are. Time is not among them."""
    signals: dict[str, None] = {}
    for instance, label in zip(engine.instances, labels(engine), strict=True):
        if instance.state is not State.ACTIVE:
            continue
        yield from _to_tasks(engine, instance, label)
        messages: dict[str, Watch] = {}
        for watch in instance.armed():
            match watch.wait.trigger:
                case Message() as message if watch not in counted_beside(instance, watch):
                    messages.setdefault(message.name, watch)
                case Signal(name):
                    signals[name] = None
        for name, watch in messages.items():
            event = instance.process.nodes[watch.wait.event]
            scope = watch.owner if event is watch.owner.node else Token(event, watch.data_scope)
            yield Offer(Stimulus("message", label, name), instance, scope)
        if instance.conditions:
            yield Offer(Stimulus("set", label), instance, instance.root)
    yield from (Offer(Stimulus("signal", subject=name)) for name in signals)


def _to_tasks(engine: Engine, instance: Instance, label: str) -> Iterator[Offer]:
    """A request can pick the longest-waiting of a task's tokens, or of those in one iteration."""
    picked: dict[str, set[int | None]] = {}
    for token in instance.parked:
        task, nth = token.node.id, iteration_of(instance, token)
        if isinstance(token.node, CallActivity) or nth in picked.setdefault(task, set()):
            continue
        iteration = nth if picked[task] else None
        picked[task].add(nth)
        yield Offer(Stimulus("complete", label, task, iteration=iteration), instance, token)
        for code in _codes_caught(engine, instance, token):
            yield Offer(Stimulus("fail", label, task, code, iteration), instance, token.data_scope)


def scopes_around(engine: Engine, instance: Instance, token: Token) -> Iterator[tuple[Instance, Token]]:
    """The token, and outwards from it through each caller."""
    while True:
        yield from ((instance, each) for each in outwards(token))
        if not instance.caller:
            return
        instance, token = engine.instances[instance.caller.instance], instance.caller.returning.token


def _codes_caught(engine: Engine, instance: Instance, task: Token) -> list[str]:
    """For a catcher of any error, a code that no other catcher names."""
    around = scopes_around(engine, instance, task)
    triggers = (watch.wait.trigger for holder, token in around for watch in holder.watches.get(token, ()))
    codes = dict.fromkeys(each.code for each in triggers if isinstance(each, Error))
    unnamed = "other"
    while unnamed in codes:
        unnamed += "-error"
    return [code or unnamed for code in codes]


def watched(instance: Instance) -> set[str]:
    """The variables whose change may fire a condition that is armed."""
    conditions = instance.conditions.values()
    declared = {str(path[0]) for each in conditions for path in each.dependencies}
    return declared | variables_read(each.expression for each in conditions)


def until_next_timer(engine: Engine) -> Stimulus | None:
    dues = [alarm.due for alarm in engine.clock.alarms.values()]
    return Stimulus("advance", seconds=whole_seconds(min(dues) - engine.clock.now)) if dues else None
