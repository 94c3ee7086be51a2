"""A settled engine as bytes, and an engine made again from them.

Whatever state the engine holds is written, field by field, so a new field cannot be left out. Models are not:
their XML is, and the state names each node, flow or wait by where it is in its file's models. Every file
that was ever deployed is kept, since a running instance may still use a version that was replaced.
"""

import pickle
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from io import BytesIO
from typing import Any, Self

from attrs import fields_dict, frozen, has

from refengine.core.model import Definitions
from refengine.engine import Engine
from refengine.loading.loader import load

_Route = tuple[Any, ...]  # Field names, keys and indexes.


@frozen(slots=False, eq=False)
class Deployment:
    source: str
    models: tuple[object, ...]  # As read, and as the engine holds them.

    @classmethod
    def of(cls, source: str, definitions: Definitions, engine: Engine) -> Self:
        """Of a file that the engine has just deployed."""
        return cls(source, (definitions, *(engine.processes[each.id] for each in definitions.processes)))

    @cached_property
    def routes(self) -> dict[int, _Route]:
        """To each part of its models, by that part's identity."""
        routes: dict[int, _Route] = {}
        frontier: list[tuple[Any, _Route]] = [(self.models, ())]
        while frontier:
            part, route = frontier.pop()
            if has(type(part)) or callable(part):
                if id(part) in routes:
                    continue
                routes[id(part)] = route
            frontier += ((_inside(part, key), (*route, key)) for key in _keys(part))
        return routes


def _keys(part: Any) -> Sequence[Any]:
    if has(type(part)):
        return list(fields_dict(type(part)))
    if isinstance(part, Mapping):
        return [key for key in part if isinstance(key, str | int)]  # No other would outlast the engine.
    return range(len(part)) if isinstance(part, tuple | list) else ()


def _inside(part: Any, key: Any) -> Any:
    return getattr(part, key) if has(type(part)) else part[key]


def _fittings(engine: Engine) -> dict[str, object]:
    """What its host gave the engine, which is no part of its state: code, and somebody to report to."""
    parts = {"engine": engine, **{name: getattr(engine, name) for name in ("loop", "tracks", "hub", "clock")}}
    kinds = {name: type(part) for name, part in parts.items()}
    return {"scheduler": engine.scheduler, "observer": engine.hub.observer, **kinds}


def save(engine: Engine, deployments: Sequence[Deployment]) -> bytes:
    """`deployments` are all that it has had, oldest first."""
    names: dict[int, object] = {id(fitting): name for name, fitting in _fittings(engine).items()}
    for number, deployment in enumerate(deployments):
        names |= {identity: (number, route) for identity, route in deployment.routes.items()}

    class Writer(pickle.Pickler):
        def persistent_id(self, value: object) -> object:
            return names.get(id(value))

    saved = BytesIO()
    pickle.dump([each.source for each in deployments], saved)
    Writer(saved).dump(engine)
    return saved.getvalue()


def restore(saved: bytes, new_engine: Callable[[], Engine]) -> tuple[Engine, list[Deployment]]:
    """Only for bytes that `save` gave: like any pickle, others could run code."""
    stream, fittings, deployments = BytesIO(saved), _fittings(new_engine()), []
    reader = new_engine()
    reader.scheduler = lambda engine: None  # It only reads the models. Nothing may start a second time.
    for source in pickle.load(stream):
        reader.deploy(definitions := load(source))
        deployments.append(Deployment.of(source, definitions, reader))

    class Reader(pickle.Unpickler):
        def persistent_load(self, name: Any) -> object:
            if isinstance(name, str):
                return fittings[name]
            number, route = name
            return reduce(_inside, route, deployments[number].models)

    return Reader(stream).load(), deployments
