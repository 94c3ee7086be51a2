"""Misreadings of compensation."""

from collections.abc import Sequence
from itertools import count

from attrs import evolve, frozen
from lxml.etree import SubElement

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.document import BPMN, Element
from refengine.core.instance import Token
from refengine.core.tracks import Tracks
from refengine.elements.compensation.log import Visit
from refengine.elements.compensation.undoing import (
    Compensation,
    CompensationThrow,
    Undoing,
    compensation_of,
    log_of,
    open_inside,
    undoing,
)

_DEFINITION = "b:compensateEventDefinition"
_MOMENTS = count(1)


@frozen
class TimedVisit(Visit):
    moment: int = 0

    @classmethod
    def of(cls, visit: Visit, moment: int) -> "TimedVisit":
        return cls(visit.activity, visit.inside, visit.turn, visit.data, moment)


def moment_of(visit: Visit) -> int:
    return visit.moment if isinstance(visit, TimedVisit) else 0


def now() -> int:
    return next(_MOMENTS)


class OneByOne(Compensation):
    """Undoes one visit at a time, in an order of its own."""

    def order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        raise NotImplementedError

    def reference_order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        batches = self.batches(instance, visits)
        return [visit for stage in sorted(batches, reverse=True) for visit in batches[stage].visits[::-1]]

    def undo(self, tracks: Tracks, instance: Instance, scope: Token, visits: Sequence[Visit]) -> None:
        instance.scopes[scope].memory["queue"] = tuple(self.order(instance, visits))
        self.moved(tracks, instance, scope)

    def moved(self, tracks: Tracks, instance: Instance, scope: Token) -> None:
        memory = instance.scopes[scope].memory
        if queue := memory.pop("queue", ()):
            memory["queue"] = queue[1:]
            self.begin(tracks, instance, open_inside(instance, scope, undoing(queue[0].activity)), queue[0])


class _WithoutAttribute(Misreader):
    attribute = ""

    def edit(self, element: Element) -> None:
        del element.attrib[self.attribute]


# What is undone


@breaks("BPMN:compensation")
class CompensationIgnored(CompensationThrow):
    """A compensation throw is a plain event."""

    def claim(self, instance: Instance, token: Token) -> list[Visit]:
        return []


@breaks("BPMN:compensation")
class CompensationEndIsPlain(Misreader):
    """Only an intermediate event throws compensation."""

    misread = f"//b:endEvent/{_DEFINITION}"


@breaks("BPMN:compensation")
class NamedActivityIgnored(_WithoutAttribute):
    """A throw compensates all that it can see, whatever it names."""

    misread, attribute = f"//{_DEFINITION}[@activityRef]", "activityRef"


@breaks("BPMN:compensation", fault="handler-skipped")
class OneHandlerPerThrow(CompensationThrow):
    """A throw that names nothing compensates only one activity."""

    def claim(self, instance: Instance, token: Token) -> list[Visit]:
        visits = super().claim(instance, token)
        return [visit for visit in visits if visit.activity == visits[-1].activity]


@breaks("BPMN:compensation", fault="handler-skipped")
class OneVisitPerActivity(Compensation):
    """Each completion of an activity replaces the one before, so its handler runs once."""

    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        self.take(instance, token.data_scope, visit.activity)
        super().record(instance, token, visit)


@breaks("BPMN:compensation")
class CompensatedAgain(Compensation):
    """A visit that has been undone is undone again by the next throw."""

    def take(self, instance: Instance, scope: Token, activity: str = "") -> tuple[Visit, ...]:
        visits = super().take(instance, scope, activity)
        for visit in visits:
            log_of(instance, scope).add(visit)
        return visits


@breaks("BPMN:compensation", fault="unfinished-work-compensated")
class ActiveWorkCompensated(Compensation):
    """An activity that is still active is compensated as well."""

    def take(self, instance: Instance, scope: Token, activity: str = "") -> tuple[Visit, ...]:
        active = (token.node.id for token in instance.scopes[scope].tokens)
        unfinished = (Visit(name) for name in active if name in self.handlers and activity in ("", name))
        return (*super().take(instance, scope, activity), *unfinished)


@breaks("BPMN:compensation", fault="unfinished-work-compensated")
class InterruptedWorkCompensated(Compensation):
    """An activity is compensated however it was left, also by a boundary."""

    def moved(self, tracks: Tracks, instance: Instance, scope: Token) -> None:
        memory = instance.scopes[scope].memory
        for token in memory.pop("entered", ()):
            if not (instance.holds(token) or memory.pop(token, False)):
                log_of(instance, scope).add(Visit(token.node.id))
        if entered := [each for each in instance.scopes[scope].tokens if each.node.id in self.handlers]:
            memory["entered"] = tuple(entered)
        super().moved(tracks, instance, scope)

    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        instance.scopes[token.data_scope].memory[token] = True
        super().record(instance, token, visit)


@breaks("BPMN:compensation")
class ThrowSeesOuterScopes(CompensationThrow):
    """A throw in a sub-process also compensates the scopes around it."""

    def scopes_seen(self, token: Token) -> list[Token]:
        return [token.scope, *self.scopes_seen(token.scope)] if token.scope else []


class _AlsoUndoesInside(Compensation):
    by_event_sub_process = False

    def begin(self, tracks: Tracks, instance: Instance, scope: Token, visit: Visit) -> None:
        handler = instance.process.nodes.get(self.handlers.get(visit.activity, ""))
        if handler and visit.inside and handler.is_handler == self.by_event_sub_process:
            self.undo(tracks, instance, open_inside(instance, scope, undoing()), visit.inside)
            scope, visit = open_inside(instance, scope, undoing()), evolve(visit, inside=())
        super().begin(tracks, instance, scope, visit)


@breaks("BPMN:compensation")
class BoundaryHandlerAndInnerOnes(_AlsoUndoesInside):
    """The handlers inside a sub-process run as well as the one at its boundary."""


# Compensation event sub-processes


@breaks("BPMN:compensation-event-sub-process")
class CompensationStartIgnored(Misreader):
    """An event sub-process that starts on compensation never runs."""

    misread = f"//b:subProcess[b:startEvent/{_DEFINITION}]"


@breaks("BPMN:compensation-event-sub-process")
class CompensationStartIsPlain(Misreader):
    """A compensation start is read as a plain one, so its event sub-process runs as its scope opens."""

    misread = f"//b:subProcess[b:startEvent/{_DEFINITION}]"

    def edit(self, element: Element) -> None:
        scope = next(element.iterancestors())
        del element.attrib["triggeredByEvent"]
        element.findall(f"{BPMN}startEvent")[0][:] = []
        for throw in element.iter(f"{BPMN}compensateEventDefinition"):
            throw.attrib.pop("activityRef", "")  # From a plain sub-process it could not name that.
        start = scope.findall(f"{BPMN}startEvent")[0]
        SubElement(scope, f"{BPMN}sequenceFlow", sourceRef=start.attrib["id"], targetRef=element.attrib["id"])


@breaks("BPMN:compensation-event-sub-process")
class EventSubProcessAndInnerHandlers(_AlsoUndoesInside):
    """The handlers inside a sub-process run though its compensation event sub-process throws nothing."""

    by_event_sub_process = True


@breaks("BPMN:compensation-event-sub-process", fault="handler-skipped")
class CompensationDoesNotRecurse(CompensationThrow):
    """A throw in a compensation event sub-process sees nothing of its sub-process."""

    def scopes_seen(self, token: Token) -> list[Token]:
        *outer, own = super().scopes_seen(token)
        return [*(scope for scope in outer if not isinstance(scope.node, Undoing)), own]


# Order


@breaks("BPMN:compensation-order")
class CompensatesForwards(OneByOne):
    """Activities are undone in the order in which they were done."""

    def order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        return self.reference_order(instance, visits)[::-1]


@breaks("BPMN:compensation-order")
class CompensatesInReverseDocumentOrder(OneByOne):
    """Activities are undone from the last in the file to the first."""

    def order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        rank = list(instance.process.nodes)
        return sorted(self.reference_order(instance, visits), key=lambda visit: -rank.index(visit.activity))


@breaks("BPMN:compensation-order")
class CompensatesByCompletionAlone(OneByOne):
    """A sub-process is undone before what followed its boundary, if it completed later."""

    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        super().record(instance, token, TimedVisit.of(visit, now()))

    def order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        return sorted(visits, key=moment_of, reverse=True)


@breaks("BPMN:compensation-order")
class LoopUndoneByActivity(OneByOne):
    """All the laps of one activity are undone before any of the activity before it."""

    def order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        right = self.reference_order(instance, visits)
        activities = [visit.activity for visit in right]
        return sorted(right, key=lambda visit: activities.index(visit.activity))


@breaks("BPMN:compensation-order")
class HandlersStartTogether(OneByOne):
    """Handlers start in reverse order, but none waits for the one before to complete."""

    def undo(self, tracks: Tracks, instance: Instance, scope: Token, visits: Sequence[Visit]) -> None:
        for visit in self.reference_order(instance, visits):
            self.begin(tracks, instance, open_inside(instance, scope, undoing(visit.activity)), visit)


# Waiting


@breaks("BPMN:compensation-waiting")
class ThrowAlwaysWaits(_WithoutAttribute):
    """`waitForCompletion="false"` is overlooked."""

    misread, attribute = f"//{_DEFINITION}[@waitForCompletion]", "waitForCompletion"


@breaks("BPMN:compensation-waiting")
class ThrowNeverWaits(Misreader):
    """The token leaves a throw as soon as the handlers have started."""

    misread = f"//b:intermediateThrowEvent/{_DEFINITION}"

    def edit(self, element: Element) -> None:
        element.set("waitForCompletion", "false")


@breaks("BPMN:compensation-waiting")
class HandlersOutliveTheirScope(CompensationThrow):
    """A sub-process completes while a handler that nothing waits for is still active in it."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        if not self.waits_for_completion and (visits := self.claim(instance, token)):
            elsewhere = open_inside(instance, instance.root, undoing())
            compensation_of(instance).undo(tracks, instance, elsewhere, visits)
        super().run(tracks, instance, token)
