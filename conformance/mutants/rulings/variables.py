"""Engines in which a variable that the process does not declare is local to the scope that writes it."""

from collections import defaultdict
from functools import cached_property
from typing import ClassVar, cast

from conformance.mutants.mutant import MutantAdapter, differs_on
from conformance.mutants.substitution import engine_with
from conformance.protocol import Json
from refengine import Engine, Instance
from refengine.bpmn.document import BPMN, parse_xml
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Change, Token, outwards
from refengine.core.tracks import Tracks


class _ScopedTracks(Tracks):
    @cached_property
    def declared(self) -> defaultdict[str, set[str]]:
        """By process id."""
        return defaultdict(set)

    @cached_property
    def local(self) -> defaultdict[Token, Variables]:
        return defaultdict(dict)

    def visible(self, instance: Instance, scope: Token) -> Variables:
        variables = super().visible(instance, scope)
        for token in reversed(list(outwards(scope))):
            variables = variables | self.local[token]
        return variables

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        declared, within = (
            self.declared[instance.process.id],
            scope if scope in instance.scopes else scope.data_scope,
        )
        undeclared = (
            name for name in writes if name not in declared and instance.owner(scope, name) is instance.root
        )
        inner = {name: writes[name] for name in undeclared if within.scope}
        changes = tuple(
            Change(instance.root, path) for path in self.changes(self.visible(instance, scope), inner)
        )
        self.local[within].update(inner)
        outer = {name: value for name, value in writes.items() if name not in inner}
        return changes + super().commit(instance, scope, outer)


class _CopyingTracks(_ScopedTracks):
    def leave(self, instance: Instance, token: Token) -> None:
        if token.scope and (written := self.local.pop(token, None)):
            self.commit(instance, token.scope, written)
        super().leave(instance, token)


@differs_on("instance-data")
class InnerWritesStayInside(MutantAdapter):
    """A write goes to the innermost scope and ends with it, unless the process declares the variable."""

    tracks_type: ClassVar[type[_ScopedTracks]] = _ScopedTracks

    def __init__(self, name: str, engine_type: type[Engine]) -> None:
        super().__init__(name, engine_with(self.tracks_type))

    def deploy(self, xml: str, model: Json | None = None) -> None:
        super().deploy(xml, model)
        declared = cast(_ScopedTracks, self.engine.tracks).declared
        for process in parse_xml(xml).iterchildren(f"{BPMN}process"):
            properties = process.iterchildren(f"{BPMN}property", f"{BPMN}dataObject")
            declared[process.get("id", "")] = {each.get("name", "") for each in properties}


@differs_on("instance-data")
class InnerWritesCopiedOut(InnerWritesStayInside):
    """A write to an undeclared variable stays in its scope until that completes."""

    tracks_type = _CopyingTracks
