"""Follows a token that is missing, or one too many, back along the flows to where that was decided."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from conformance.judging.grouping.graph import Node, Process, scopes_around
from conformance.judging.grouping.symptom import Manner, Symptom
from conformance.protocol import Json
from conformance.scenarios import expectations as expect
from refengine.bpmn import catalogue
from refengine.bpmn.kinds import Family, Position

# What too few tokens, or too many, mean at a gateway and at a compensation handler.
_AT_A_GATEWAY = {Manner.LOSES: Manner.HOLDS, Manner.MULTIPLIES: Manner.LEAKS}
_AT_A_HANDLER = {Manner.LOSES: Manner.SKIPS, Manner.MULTIPLIES: Manner.RUNS}


class Trace:
    def __init__(self, process: Process, instance: Json) -> None:
        self.process = process
        self.state = instance["state"]
        self.failure = instance.get("failure") or ""
        self.completed = Counter[str](instance["completed"])
        self.waiting = Counter[str](instance["waiting"])

    def against(self, expectation: expect.OfInstance) -> Symptom:
        if expectation == expect.InState(expectation.subject, "failed"):
            return Symptom(Manner.SURVIVES)
        return self._concluded(self._against(expectation))

    def absent(self, element: str) -> Symptom:
        return self._concluded(self._absent([element]))

    def _concluded(self, symptom: Symptom) -> Symptom:
        """A failed instance lacks tokens everywhere. That tells nothing, unless its error had a catcher."""
        if symptom.manner in (Manner.SILENT, Manner.LOSES) and (earlier := self._starving(symptom.blamed)):
            symptom = self._blame(Manner.SILENT, earlier)
        if self.state == "failed" and not (symptom.manner is Manner.SILENT and self._failed_of_own_error()):
            return Symptom(Manner.FAILS)
        if symptom.manner is Manner.MULTIPLIES and (throws := self._hurried(list(symptom.blamed))):
            return self._blame(Manner.HURRIES, throws)
        if symptom.manner in _AT_A_GATEWAY and symptom.blamed:
            if all(each.family is Family.GATEWAY and each.noun != "fork" for each in symptom.blamed):
                return evolve(symptom, manner=_AT_A_GATEWAY[symptom.manner])
            if all(each.compensates for each in symptom.blamed):
                return evolve(symptom, manner=_AT_A_HANDLER[symptom.manner])
        return symptom

    def _starving(self, nodes: Sequence[Node]) -> list[Node]:
        """The events on the way to these gateways, or to the throws that these await, if none has fired."""
        awaited = {trigger for node in nodes for trigger in node.awaits}
        throws = [each for each in self.process.values() if each.throws and each.throws_one_of(awaited)]
        gateways = [each for each in nodes if each.family is Family.GATEWAY]
        ways = [self._deciding(self._sources([each])) for each in (*throws, *gateways)]
        earlier = list(dict.fromkeys(each for way in ways for each in way))
        return (
            earlier
            if all(ways) and all(each.catches and not self.completed[each.id] for each in earlier)
            else []
        )

    def _failed_of_own_error(self) -> bool:
        triggers = (trigger for node in self.process.values() for trigger in node.triggers)
        codes = {each.name for each in triggers if each.kind == catalogue.ERROR.name}
        return not codes.isdisjoint(re.findall(r"[\w-]+", self.failure))

    def _hurried(self, nodes: list[Node]) -> list[Node]:
        """The compensation throws at or just before these that a token has left while a handler runs."""
        if not any(each.compensates for each in self._nodes(self.waiting)):
            return []
        near = [each for each in (*nodes, *self._sources(nodes)) if each.throws and self.completed[each.id]]
        return [each for each in near if each.triggers[0].kind == catalogue.COMPENSATE.name]

    def _against(self, expectation: expect.OfInstance) -> Symptom:
        match expectation:
            case expect.Fired(_, elements, least, _):
                too_few = sum(self.completed[each] for each in elements) < least
                return (
                    self._too_few(self._nodes(elements)) if too_few else self._too_many(self._nodes(elements))
                )
            case expect.FiredInOrder(_, elements):
                if lacking := Counter(elements) - self.completed:
                    return self._too_few(self._nodes(lacking))
                if spare := [each for each in elements if self.completed[each] > elements.count(each)]:
                    return self._too_many(self._nodes(spare))
                return Symptom(Manner.ORDER)
            case expect.WaitingAt(_, elements):
                lacking, surplus = Counter(elements) - self.waiting, self.waiting - Counter(elements)
                return self._absent(lacking, surplus) if lacking else self._present(surplus)
            case expect.IsWaiting(_, element, waiting):
                return self._absent([element]) if waiting else self._present([element])
            case expect.InState() | expect.HasEnded():
                return self._present(self.waiting)
            case expect.HasValue():
                return Symptom(Manner.VALUE)
        return Symptom(Manner.OTHER, check=type(expectation).__name__)

    def _absent(self, elements: Iterable[str], instead: Iterable[str] = ()) -> Symptom:
        """A token should wait at each of these. It never came, or it has left."""
        nodes = self._nodes(elements)
        never_came = self._too_few(self._sources(nodes) or nodes)
        exits = [each for node in nodes for each in self._exits(node) if self.completed[each.id]]
        if exits and (never_came.manner is Manner.LOSES or self._lead_to(exits, instead)):
            return self._too_many(exits)
        if never_came.manner is Manner.LOSES and (cancelling := self._fired_cancellers(nodes, beyond=True)):
            return self._blame(Manner.CANCELS, cancelling)
        return never_came

    def _present(self, elements: Iterable[str]) -> Symptom:
        """No token should wait at these. It should not have come, or it should have left."""
        nodes = self._nodes(elements)
        if not nodes:
            return Symptom(Manner.STATE)
        if cancelling := self._fired_cancellers(nodes):
            return self._blame(Manner.SPARES, cancelling)
        came = self._too_many(self._sources(nodes) or nodes)
        stuck = [each for node in nodes for each in self._exits(node) if not self.completed[each.id]]
        on_its_way = came.manner is Manner.MULTIPLIES or came.blamed[0].position is Position.CATCH
        return self._blame(Manner.SILENT, stuck) if stuck and on_its_way else came

    def _too_few(self, nodes: list[Node]) -> Symptom:
        deciding = self._deciding(nodes)
        events = [each for each in deciding if each.catches]
        if silent := [each for each in events if not self.completed[each.id]]:
            return self._blame(Manner.SILENT, self._first_unreached(silent))
        if events and not all(self._unaccounted(each) for each in events):
            return self._blame(Manner.SPENT, events)
        return self._blame(Manner.LOSES, deciding or nodes)

    def _too_many(self, nodes: list[Node]) -> Symptom:
        deciding = self._deciding(nodes)
        if events := [each for each in deciding if each.catches and self.completed[each.id]]:
            again = any(self.completed[each.id] > 1 for each in events)
            return self._blame(Manner.REPEATS if again else Manner.UNDUE, events)
        return self._blame(Manner.MULTIPLIES, deciding or nodes)

    def _unaccounted(self, event: Node) -> bool:
        """It fired, and the task after it has neither a token nor a completion to show for that."""
        tasks = [each for each in self._nodes(event.after) if each.family is Family.TASK]
        return any(
            self.completed[each.id] + self.waiting[each.id] < self.completed[event.id] for each in tasks
        )

    def _first_unreached(self, silent: list[Node]) -> list[Node]:
        """A catch event that no token came to is not at fault, if an event before it is silent too."""
        unreached = [each for each in silent if each.position is Position.CATCH and not self.waiting[each.id]]
        earlier = self._deciding(self._sources(unreached)) if unreached == silent else []
        return [each for each in earlier if each.catches and not self.completed[each.id]] or silent

    def _exits(self, node: Node) -> list[Node]:
        """The events that take a token away from it."""
        arms = [each for each in self._nodes(node.after) if each.position is Position.GATEWAY_ARM]
        return [node] if node.catches and node.position is Position.CATCH else arms

    def _lead_to(self, events: list[Node], elements: Iterable[str]) -> bool:
        return not set(events).isdisjoint(self._deciding(self._sources(self._nodes(elements))))

    def _fired_cancellers(self, nodes: list[Node], beyond: bool = False) -> list[Node]:
        """The events that have fired and cancel these. With `beyond`, those that a wrong engine might let."""
        around = {each.id for node in nodes for each in (node, *scopes_around(node, self.process))}
        found = []
        for event in self._nodes(self.completed):
            handler = self.process.get(event.scope or "", event)
            if event.position in catalogue.BOUNDARIES:
                reaches = event.host in around
            elif event.position in catalogue.HANDLER_STARTS:
                reaches = handler.id not in around and handler.scope in (*around, None)
            else:
                ends_scope = any(each.kind == catalogue.TERMINATE.name for each in event.triggers)
                reaches = ends_scope and (beyond or event.scope in (*around, None))
            spares = event.position in (Position.NON_INTERRUPTING_BOUNDARY, Position.NON_INTERRUPTING_START)
            if reaches and (beyond or not spares):
                found.append(event)
        return found

    def _deciding(self, nodes: list[Node]) -> list[Node]:
        """The nearest nodes at or before these that do more than pass a token on."""
        found, seen, pending = [], {each.id for each in nodes}, list(nodes)
        for node in pending:
            merges = node.noun == catalogue.EXCLUSIVE_GATEWAY.phrase and len(node.after) == 1
            routes = node.family in (Family.GATEWAY, Family.SCOPE) and not merges
            if routes or node.catches or node.has_conditions or node.markers:
                found.append(node)
            else:
                sources = [each for each in self._sources([node]) if each.id not in seen]
                seen.update(each.id for each in sources)
                pending += sources
        return found

    def _sources(self, nodes: list[Node]) -> list[Node]:
        return self._nodes(source for node in nodes for source in node.before)

    def _nodes(self, ids: Iterable[str]) -> list[Node]:
        return [self.process[each] for each in dict.fromkeys(ids) if each in self.process]

    def _blame(self, manner: Manner, nodes: list[Node]) -> Symptom:
        return Symptom(manner, tuple(nodes), self.process)
