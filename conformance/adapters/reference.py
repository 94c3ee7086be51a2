"""The reference engine behind the protocol."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial, wraps
from random import Random
from typing import Any, ParamSpec

from conformance import __version__
from conformance.errors import LimitReached, Refusal
from conformance.loaded import load_cached
from conformance.protocol import Json
from conformance.protocol.capabilities import CAPABILITIES, UNCATALOGUED
from refengine import (
    Engine,
    EngineError,
    Instance,
    ModelError,
    NotWaitingError,
    Observer,
    StepLimitError,
)
from refengine.bpmn.durations import parse_duration
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables, copy_variables
from refengine.core.instance import Watch
from refengine.core.model import Conditional, Role
from refengine.errors import OUR_LIMIT
from refengine.saving import Deployment, restore, save
from refengine.schedules import at_random

_Arguments = ParamSpec("_Arguments")


class Recorder(Observer):
    """Keeps what the optional capabilities report, by instance number."""

    def __init__(self) -> None:
        self.facts: defaultdict[int, list[tuple[str, str, str]]] = defaultdict(list)
        self.evaluations: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.commit_signals: Counter[int] = Counter()
        self.spent: Watch | None = None

    def armed(self, watch: Watch) -> None:
        self._record(watch, "registered", "armed")

    def fired(self, watch: Watch) -> None:
        self._record(watch, "fired", "fired")
        self.spent = watch

    def disarmed(self, watch: Watch) -> None:
        # A catch that fired was used up, not dropped.
        if watch is not self.spent or watch.wait.role is not Role.CATCH:
            self._record(watch, "dropped", "disarmed")

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        self.evaluations[instance.number].update([watch.wait.event for watch in readings])

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        self.commit_signals[instance.number] += 1

    def _record(self, watch: Watch, as_catch: str, as_boundary: str) -> None:
        if isinstance(watch.wait.trigger, Conditional):
            fact = ("event-flow", as_catch) if watch.wait.role is Role.CATCH else ("boundary", as_boundary)
            self.facts[watch.instance].append((*fact, watch.wait.event))

    def report(self, number: int, skipped_facts: int = 0) -> Json:
        facts = self.facts.get(number, [])[skipped_facts:]
        return {
            "facts": [{"kind": kind, "phase": phase, "element": element} for kind, phase, element in facts],
            "evaluations": dict(self.evaluations.get(number, ())),
            "commit_signals": self.commit_signals[number],
        }


def at_joins(instance: Instance) -> list[str]:
    """Once for each token that a join holds."""
    held = (each for scope in instance.scopes.values() for each in scope.held.items())
    return [join.id for join, flows in held for _ in range(sum(flows.values()))]


def describe(instance: Instance, skipped_completions: int = 0) -> Json:
    """An instance as `observe` gives it."""
    return {
        "instance": instance.name,
        "process": instance.process.id,
        "state": instance.state.value,
        "completed": instance.completed[skipped_completions:],
        "waiting": instance.waiting,
        **({"at_joins": joins} if (joins := at_joins(instance)) else {}),
        "variables": copy_variables(instance.variables),
        **({"failure": instance.failure} if instance.failure else {}),
        **({"parent": instance.caller.instance} if instance.caller else {}),
    }


def _at(iteration: int | None) -> Json:
    return {"iteration": iteration} if iteration else {}


def _refusing(operation: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """The engine's errors become the protocol's."""

    @wraps(operation)
    def answer(*arguments: _Arguments.args, **fields: _Arguments.kwargs) -> None:
        try:
            operation(*arguments, **fields)
        except ModelError as error:
            raise Refusal(error.kind, str(error)) from None
        except StepLimitError as error:
            raise LimitReached(str(error)) from None
        except NotWaitingError as error:
            raise Refusal("not-waiting", str(error)) from None
        except EngineError as error:
            raise Refusal("engine", str(error)) from None

    return answer


class ReferenceAdapter:
    def __init__(self, new_engine: Callable[..., Engine] = Engine) -> None:
        self.new_engine = new_engine
        self.reset()

    def hello(self, protocol: int) -> Json:
        return {
            "name": "reference",
            "version": __version__,
            "dialect": "portable",
            # It asks for every model, to say by line what it cannot run.
            "capabilities": [*CAPABILITIES, *UNCATALOGUED],
            "assists": [],
            "inspects": True,
        }

    def reset(self, seed: int | None = None) -> None:
        self.engine = self.new_engine(observer=Recorder())
        if seed:  # The order of arming is left alone, since `document-order` promises it.
            self.engine.scheduler = partial(at_random, Random(seed), every_arming_order=False)
        self.deployments: list[Deployment] = []
        self._index_instances()

    def restart(self) -> None:
        """Only the bytes are kept, with the host's own parts: its scheduler, and its journal of facts."""
        scheduler, observer = self.engine.scheduler, self.engine.hub.observer

        def new_engine() -> Engine:
            engine = self.new_engine(observer=observer)
            engine.scheduler = scheduler
            return engine

        try:
            saved = save(self.engine, self.deployments)
        except RecursionError:
            raise LimitReached("the state is nested too deep to be saved") from None
        self.engine, self.deployments = restore(saved, new_engine)
        self._index_instances()

    def _index_instances(self) -> None:
        self.numbers = {each.name: each.number for each in self.engine.instances if each.name}
        # By process, and brought up to date on demand.
        self.counts: Counter[str] = Counter()
        self.unnamed: defaultdict[str, list[Instance]] = defaultdict(list)

    @_refusing
    def deploy(self, xml: str, model: Json | None = None) -> None:
        self.engine.deploy(definitions := load_cached(xml))
        self.deployments.append(Deployment.of(xml, definitions, self.engine))

    @_refusing
    def start(self, process: str, instance: str, variables: Variables) -> None:
        if instance in self.numbers:
            raise EngineError(f"there is already an instance {instance!r}")
        number = len(self.engine.instances)
        try:
            self.engine.start(process, variables, instance)
        finally:
            if len(self.engine.instances) > number:  # It exists even if it ran into the step limit.
                self.numbers[instance] = number

    @_refusing
    def complete(
        self,
        instance: str | None,
        element: str,
        variables: Variables,
        iteration: int | None = None,
        **address: Any,
    ) -> None:
        self.engine.complete(self._instance(instance, **address), element, variables, **_at(iteration))

    @_refusing
    def fail(
        self,
        instance: str | None,
        element: str,
        code: str,
        variables: Variables,
        iteration: int | None = None,
        **address: Any,
    ) -> None:
        self.engine.fail(self._instance(instance, **address), element, code, variables, **_at(iteration))

    @_refusing
    def set(self, instance: str | None, variables: Variables, **address: Any) -> None:
        self.engine.set(self._instance(instance, **address), variables)

    @_refusing
    def signal(self, name: str) -> None:
        self.engine.signal(name)

    @_refusing
    def message(
        self, instance: str | None, name: str, variables: Variables | None = None, **address: Any
    ) -> None:
        self.engine.message(self._instance(instance, **address), name, variables)

    @_refusing
    def correlate(self, name: str, key: Variables, variables: Variables) -> None:
        self.engine.correlate(name, key, variables)

    def advance(self, duration: str) -> None:
        """Nothing can stand in the way of time but the limits of the clock, and that on steps."""
        try:
            self.engine.advance(parse_duration(duration))
        except (ValueError, EngineError) as error:
            raise LimitReached(str(error)) from None

    def observe(self) -> Json:
        instances = list(map(self._report, self.engine.instances))
        return {"instances": instances, "waiters": list(self.engine.hub.waiters)}

    def inspect(
        self, process: str, instance: str | None = None, nth: int | None = None, skip: Json | None = None
    ) -> Json:
        self._index_new_instances()
        found = self.unnamed[process][nth - 1 : nth] if nth else []
        if instance in self.numbers:
            found = [self._instance(instance)]
        return {
            "instances": [self._report(each, **skip or {}) for each in found],
            "count": self.counts[process],
        }

    def _index_new_instances(self) -> None:
        for new in self.engine.instances[self.counts.total() :]:
            self.counts[new.process.id] += 1
            if new.name is None:
                self.unnamed[new.process.id].append(new)

    def _report(self, instance: Instance, completed: int = 0, facts: int = 0) -> Json:
        """Without that many of its first completions and facts."""
        if instance.failure.endswith(OUR_LIMIT):
            raise LimitReached(instance.failure)
        report = describe(instance, completed)
        if isinstance(recorder := self.engine.hub.observer, Recorder):
            report |= recorder.report(instance.number, facts)
        return report

    def _instance(self, name: str | None, process: str = "", nth: int = 1) -> Instance:
        if name is None:
            self._index_new_instances()
            if len(self.unnamed[process]) < nth:
                raise EngineError(f"there is no instance '{process}#{nth}'")
            return self.unnamed[process][nth - 1]
        if name not in self.numbers:
            raise EngineError(f"there is no instance {name!r}")
        return self.engine.instances[self.numbers[name]]
