"""Misreadings of whose a variable is, and of data associations."""

from collections.abc import Iterable
from functools import cached_property

from attrs import evolve

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.document import Element, text_of
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Change, Token, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Node, Role
from refengine.core.tracks import Tracks
from refengine.elements.data.mappings import Mappings, Rules


def mappings_of(token: Token) -> Mappings:
    return token.node.data if isinstance(token.node.data, Mappings) else Mappings()


def declared_by(instance: Instance, token: Token) -> Variables:
    own = instance.locals.get(token, {})
    return {name: own[name] for name in mappings_of(token).declared if name in own}


# Scopes


@breaks("BPMN:data-scope")
class InnerDataIsGlobal(Misreader):
    """Every data object and property belongs to the process, wherever it is declared."""

    misread = "//b:process/*//b:dataObject | //b:process/*//b:property"


@breaks("BPMN:data-scope")
class VisitsShareData(Tracks):
    """The visits of a sub-process that are open at once have one set of variables."""

    def declare(self, instance: Instance, token: Token) -> None:
        earlier = [own for other, own in instance.locals.items() if other.node is token.node]
        super().declare(instance, token)
        if earlier and mappings_of(token).declared:
            instance.locals[token] = earlier[0]


@breaks("BPMN:data-scope")
class InnerDataOutlivesScope(Tracks):
    """The variables of a scope are copied out as it completes."""

    def hand_over(self, instance: Instance, token: Token) -> tuple[Change, ...]:
        leaked = declared_by(instance, token)
        changes = self.commit(instance, token.data_scope, leaked) if leaked else ()
        return changes + super().hand_over(instance, token)


@breaks("BPMN:data-scope")
class ScopeWithDataKeepsEveryWrite(Tracks):
    """Whatever is written in a scope that declares any data stays in that scope."""

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        if keeper := next((each for each in outwards(scope) if declared_by(instance, each)), None):
            instance.locals[keeper] = dict.fromkeys(writes) | instance.locals[keeper]
        return super().commit(instance, scope, writes)


@breaks("BPMN:data-scope")
class ConditionsReadProcessData(Loop):
    """A conditional event reads the variables of the process, and none of the scopes around it."""

    def evaluate(self, instance: Instance, watches: Iterable[Watch]) -> dict[Watch, bool]:
        return {watch: instance.conditions[watch].holds(instance.variables) for watch in watches}


@breaks("BPMN:data-scope", fault="boundary-keeps-inner-scope")
class BoundaryPathKeepsInnerData(Loop):
    """The path from a boundary goes on with the variables of the sub-process that it left."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        if watch.wait.role is Role.BOUNDARY and (inner := declared_by(instance, watch.owner)):
            self.tracks.commit(instance, watch.data_scope, inner)
        super().fire(instance, watch)


# Associations


@breaks("BPMN:data-association")
class AssociationsAreOnlyDrawn(Misreader):
    """A data association carries nothing."""

    misread = "//b:dataInputAssociation | //b:dataOutputAssociation"


@breaks("BPMN:data-association")
class TransformationIgnored(Misreader):
    """An association with one source copies it, whatever its transformation says."""

    misread = "//b:transformation[count(../b:sourceRef) = 1]"


@breaks("BPMN:data-association")
class AssignmentReplacesTarget(Misreader):
    """An assignment to a field replaces the whole variable."""

    misread = "//b:assignment/b:to"

    def edit(self, element: Element) -> None:
        element.text = text_of(element).partition(".")[0]


@breaks("BPMN:data-association")
class OutputsAlsoWrittenOutside(Tracks):
    """A data output also replaces the variable of its name around the task."""

    def hand_over(self, instance: Instance, token: Token) -> tuple[Change, ...]:
        own = instance.locals.get(token, {})
        leaked = {name: value for name, value in own.items() if name in mappings_of(token).produced}
        changes = self.commit(instance, token.data_scope, leaked) if leaked else ()
        return changes + super().hand_over(instance, token)


@breaks("BPMN:data-association")
class InputsSeeEachOther(Tracks):
    """The source of an input is looked up among the inputs filled before it."""

    def declare(self, instance: Instance, token: Token) -> None:
        super().declare(instance, token)
        if (data := mappings_of(token)).inputs:
            outer = self.visible(instance, token.data_scope)
            instance.locals[token] |= evolve(data, rules=Rules.ZEEBE).initial(outer)


@breaks("BPMN:data-association")
class InputsLagOneVisit(Tracks):
    """From its second visit on, a task has the inputs that were meant for the visit before."""

    @cached_property
    def last(self) -> dict[tuple[int, Node], Variables]:
        return {}

    def declare(self, instance: Instance, token: Token) -> None:
        super().declare(instance, token)
        if mappings_of(token).inputs:
            key, fresh = (instance.number, token.node), instance.locals[token]
            instance.locals[token], self.last[key] = self.last.get(key, fresh), dict(fresh)


@breaks("BPMN:data-association")
class OutputsRunOnInterruption(Loop):
    """The associations out of a task run when it is interrupted too, on the data around it."""

    def cancel(self, instance: Instance, token: Token) -> None:
        if token.node.is_wait_state and token in instance.locals and mappings_of(token).produced:
            instance.locals[token] = dict(self.tracks.visible(instance, token))
            self.tracks.hand_over(instance, token)
        super().cancel(instance, token)


@breaks("BPMN:data-association", fault="output-starts-no-sweep")
class OutputStartsNoSweep(Tracks):
    """No condition is evaluated for what an association writes."""

    def hand_over(self, instance: Instance, token: Token) -> tuple[Change, ...]:
        changes = super().hand_over(instance, token)
        return () if mappings_of(token).produced else changes
