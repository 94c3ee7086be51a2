"""What the reference did in a scenario. That settles most verdicts on a mutant without a trial.

A mutant passes as the reference did if the scenario never comes to the part that it replaces, or if it
gives every answer that the reference gave. Only the rest are judged.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from inspect import isfunction, unwrap
from types import CodeType, FrameType

from attrs import Factory, define, field
from lxml import etree

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import AdapterError
from conformance.judging.trial import Judgement, judge
from conformance.mutants.models import PREFIXES, Misreader
from conformance.mutants.mutant import Mutant
from conformance.mutants.substitution import PARTS, kind_replaced_by
from conformance.protocol import Json
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.scenario import Scenario
from refengine import Engine, ModelError
from refengine.bpmn.document import Element, parse_xml
from refengine.core.instance import Action
from refengine.core.loop import Loop
from refengine.core.model import Follower, Node
from refengine.core.tracks import Tracks

_STEPS_IN_A_REPLAY = 1000


@define(slots=False, eq=False)
class Recording:
    scenario: Scenario
    judgement: Judgement = field(init=False)
    exchanges: list[tuple[Json, str]] = Factory(list)  # Replies are text, in which 1 is not True.
    called: set[CodeType] = Factory(set)
    kinds: set[type] = Factory(set)  # Of the nodes and followers deployed, and the events applied.

    @cached_property
    def models(self) -> list[Element]:
        roots = []
        for request, _ in self.exchanges:
            with suppress(ModelError):
                roots += [parse_xml(request["xml"])] if request["op"] == "deploy" else []
        return roots

    @cached_property
    def restarts(self) -> bool:
        return any(request["op"] == "restart" for request, _ in self.exchanges)

    def is_repeated_by(self, transport: InProcess) -> bool:
        try:
            return all(repr(transport.exchange(request)) == reply for request, reply in self.exchanges)
        except AdapterError:
            return False


def record(scenario: Scenario) -> Recording:
    recording = Recording(scenario)
    with Client(lambda: Recorder(recording)) as client:
        recording.judgement = judge(scenario, client)
    return recording


def suspects(mutant: Mutant, recordings: Sequence[Recording]) -> list[Scenario]:
    """The scenarios on which it may get another verdict than the reference did."""
    adapter = mutant.new_adapter()
    assert isinstance(adapter.new_engine, type)
    adapter.new_engine = _impatient(adapter.new_engine)
    if mutant.shake == "restart":
        transport: InProcess = _Restarting(adapter)
        return [each.scenario for each in recordings if each.restarts or not each.is_repeated_by(transport)]
    reaching, transport = filter(_reach_of(mutant.part), recordings), InProcess(adapter)
    return [each.scenario for each in reaching if not each.is_repeated_by(transport)]


@cache
def _impatient(engine_type: type) -> type[Engine]:
    """Giving up is another answer too. The trial has the full limit, so a loop spins only once."""
    return type(engine_type.__name__, (engine_type,), {"step_limit": _STEPS_IN_A_REPLAY})


class Recorder(InProcess):
    def __init__(self, recording: Recording) -> None:
        super().__init__(ReferenceAdapter(_Unindexed))
        self.recording = recording

    def exchange(self, request: Json) -> object:
        with _noting(self.recording):
            reply = super().exchange(request)
        if request["op"] != "hello":
            self.recording.exchanges.append((request, repr(reply)))
        return reply


class _Restarting(InProcess):
    """Where `--shake restart` does, in a scenario with no restart of its own: after each request."""

    def exchange(self, request: Json) -> object:
        reply = super().exchange(request)
        if request["op"] not in ("reset", "observe", "inspect"):
            super().exchange({"id": request["id"], "op": "restart"})
        return reply


class _Unindexed(Engine):
    """An index skips calls that the plain part makes, and mutants derive from the plain parts."""

    loop_type, tracks_type = Loop, Tracks


@contextmanager
def _noting(recording: Recording) -> Iterator[None]:
    called, handle, deploy = recording.called, Loop.handle.__code__, Engine.deploy.__code__

    def note(frame: FrameType, event: str, argument: object) -> None:
        called.add(code := frame.f_code)
        if code is handle:
            recording.kinds.add(type(frame.f_locals["event"]))
        elif code is deploy:
            for process in frame.f_locals["definitions"].processes:
                recording.kinds.update(map(type, (*process.nodes.values(), *process.followers)))

    earlier = sys.gettrace()
    sys.settrace(note)  # It hears of each call, and by returning None asks for no more.
    try:
        yield
    finally:
        sys.settrace(earlier)


@cache
def _reach_of(wrong: type) -> Callable[[Recording], bool]:
    """Whether a scenario comes to what the class replaces. It errs towards yes."""
    if issubclass(wrong, Misreader) and _overrides(wrong, Misreader) <= {"misread", "edit"}:
        select = etree.XPath(wrong.misread, namespaces=PREFIXES)
        return lambda recording: any(map(select, recording.models))
    if issubclass(wrong, Node | Follower | Action):
        right = kind_replaced_by(wrong)
        return lambda recording: any(right in kind.__mro__ for kind in recording.kinds)
    methods = set(_methods_replaced_by(wrong))
    return lambda recording: None in methods or not methods.isdisjoint(recording.called)


def _methods_replaced_by(wrong: type) -> Iterator[CodeType | None]:
    """With None for anything whose use a recording does not show."""
    right = next((part for part in (Engine, *PARTS) if issubclass(wrong, part)), None)
    if right is None:
        yield None
        return
    for name in _overrides(wrong, right):
        if name in PARTS.values():
            yield from _methods_replaced_by(getattr(wrong, name))
        else:
            yield unwrap(method).__code__ if isfunction(method := getattr(right, name)) else None


def _overrides(wrong: type, right: type) -> set[str]:
    members = (each for kind in wrong.__mro__ if kind not in right.__mro__ for each in vars(kind).items())
    names = {name for name, value in members if isfunction(value) or not name.startswith("_")}
    return {name for name in names if hasattr(right, name)}
