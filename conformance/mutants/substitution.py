"""The reference engine with one of its parts replaced by a subclass."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from attrs import evolve, fields

from refengine import Definitions, Engine, Instance
from refengine.core.hub import Hub
from refengine.core.instance import Action, LoopEvent
from refengine.core.loop import Loop
from refengine.core.model import Follower, Node, Process, Wait
from refengine.core.tracks import Tracks
from refengine.elements.timer import Clock

PARTS = {Loop: "loop_type", Tracks: "tracks_type", Hub: "hub_type", Clock: "clock_type"}
_Value = TypeVar("_Value", Node, LoopEvent)


def engine_with(wrong: type) -> type[Engine]:
    """It derives from Engine, Loop, Tracks, Hub or Clock, or from a kind of node, follower or action."""
    if issubclass(wrong, Engine):
        return wrong
    if issubclass(wrong, Node | Follower):
        return _with_models(_recaster(wrong))
    if issubclass(wrong, Action):
        return engine_with(_with_actions(_recaster(wrong)))
    slots = {slot: wrong for right, slot in PARTS.items() if issubclass(wrong, right)}
    return type(wrong.__name__, (Engine,), slots)


def kind_replaced_by(wrong: type) -> type:
    return next(kind for kind in wrong.__mro__ if kind.__module__.startswith("refengine."))


def _recaster(wrong: type) -> Callable[[_Value], _Value]:
    """Gives the wrong behaviour to each value of the reference's kind that it derives from."""
    right = kind_replaced_by(wrong)
    mixed: Callable[[type], type] = cache(lambda kind: type(wrong.__name__, (wrong, kind), {}))

    def recast(value: _Value) -> _Value:
        if not isinstance(value, right):
            return value
        arguments = {field.alias: getattr(value, field.name) for field in fields(type(value))}
        twin: _Value = mixed(type(value))(**arguments)
        return twin

    return recast


def _with_models(recast: Callable[[Any], Any]) -> type[Engine]:
    def misread(process: Process) -> Process:
        nodes = {name: recast(node) for name, node in process.nodes.items()}
        return evolve(process, nodes=nodes, followers=tuple(map(recast, process.followers)))

    class WithWrongModels(Engine):
        def deploy(self, definitions: Definitions) -> None:
            super().deploy(evolve(definitions, processes=tuple(map(misread, definitions.processes))))

    return WithWrongModels


def _with_actions(recast: Callable[[LoopEvent], LoopEvent]) -> type[Loop]:
    class WithWrongActions(Loop):
        def handle(self, instance: Instance, event: LoopEvent, arming_order: Sequence[Wait]) -> None:
            super().handle(instance, recast(event), arming_order)

    return WithWrongActions
