"""What errors and escalations share: each has a code, and climbs to the innermost catcher (BPMN 10.5.1)."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Self

from attrs import evolve, field, frozen

from refengine.bpmn.document import Document, Element, kind_of
from refengine.bpmn.events import declaration_of, fixed_text
from refengine.bpmn.language.values import Snapshot
from refengine.bpmn.vendors import is_for_flowable
from refengine.core.instance import Action, Instance, Token, Triggered, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Process, Role, Trigger, Wait
from refengine.core.roster import Roster
from refengine.elements.data.mappings import Mappings
from refengine.errors import EvaluationError
from refengine.loading.place import Place
from refengine.loading.registry import checks_process


@frozen(eq=False)
class Propagated(Trigger):
    """Nothing need be told of a watch: the thrower looks for it."""

    code: str  # Empty: any.


def code_of(wait: Wait) -> str:
    assert isinstance(wait.trigger, Propagated)
    return wait.trigger.code


def outwards_through_calls(
    roster: Roster, instance: Instance, token: Token
) -> Iterator[tuple[Instance, Token]]:
    """The token, then each scope around it, in its own instance and in each caller."""
    while True:
        yield from ((instance, each) for each in outwards(token))
        if not (caller := instance.caller):
            return
        instance, token = roster.instances[caller.instance], caller.returning.token


@frozen
class Propagating(Action):
    """The search for who catches what a token throws."""

    code: str
    payload: Snapshot | None = field(default=None, kw_only=True)  # For the data outputs of its catcher.

    def matches(self, trigger: Trigger) -> bool:
        """Tables 8.41 and 8.42: a catcher takes its own code or, if it names none, any."""
        return isinstance(trigger, Propagated) and trigger.code in ("", self.code)

    def rank(self, wait: Wait) -> tuple[bool, bool]:
        """In one scope a handler comes before a boundary (10.5.6), then a code before a catch-all."""
        return wait.role is Role.BOUNDARY, not code_of(wait)

    def catchers(self, instance: Instance) -> list[Watch]:
        """Those of the innermost scope that has any. There are several only if none of them interrupts."""
        came_from = ""
        for token in outwards(self.token):
            matching = [each for each in instance.watches.get(token, ()) if self.matches(each.wait.trigger)]
            if any(each.wait.handler == came_from for each in self.foremost(matching) if each.wait.handler):
                # 13.5.4: what a handler throws again goes on outside its scope.
                matching = [each for each in matching if each.wait.role is Role.BOUNDARY]
            if matching:
                return self.foremost(matching)
            came_from = token.node.id
        return []

    def foremost(self, watches: list[Watch]) -> list[Watch]:
        """One for each event, however many of its definitions match."""
        best = min((self.rank(each.wait) for each in watches), default=None)
        return list({each.wait.event: each for each in watches if self.rank(each.wait) == best}.values())

    def climb(self, roster: Roster, instance: Instance) -> Iterator[tuple[Self, Instance]]:
        """What leaves a called process goes on from its call activity, as if thrown there."""
        yield self, instance
        while caller := instance.caller:
            instance = roster.instances[caller.instance]
            yield evolve(self, token=caller.returning.token), instance

    def catchers_across_calls(self, roster: Roster, instance: Instance) -> list[Watch]:
        found = (throw.catchers(holder) for throw, holder in self.climb(roster, instance))
        return next(filter(None, found), [])

    def taken_by(self, holder: Instance, catcher: Watch) -> Snapshot | None:
        """10.4.1: what an event throws fills its catcher's one data output, whatever their names."""
        data = holder.process.nodes[catcher.wait.event].data
        if not (self.payload and isinstance(data, Mappings)):
            return None
        values = self.payload.value
        if len(values) == len(data.produced) == 1 and not self.token.node.is_wait_state:
            values = dict(zip(data.produced, values.values(), strict=True))
        return Snapshot.of({name: value for name, value in values.items() if data.keeps(name)})

    def catch(self, loop: Loop, instance: Instance) -> bool:
        """Whether anything caught it."""
        roster = loop.tracks.roster
        if not (catchers := self.catchers_across_calls(roster, instance)):
            return False
        holder = roster.instances[catchers[0].instance]
        try:
            for catcher in catchers:
                if not loop.voided(holder, catcher):  # By the sweep of an earlier one's outputs.
                    loop.trigger(holder, Triggered(catcher, self.taken_by(holder, catcher)))
        except EvaluationError as error:
            loop.fail(holder, str(error))
        if holder is not instance:
            roster.busy.append(holder)
        return True


def payload_of(instance: Instance, throw: Token) -> Snapshot | None:
    """The data inputs of an event."""
    data = throw.node.data
    if not (isinstance(data, Mappings) and data.inputs):
        return None
    return Snapshot.of({each.variable: instance.locals[throw][each.variable] for each in data.inputs})


def read_code(document: Document, definition: Element, kind: str) -> str | None:
    """That of the `error` or `escalation` referred to: empty if there is none, None if it was refused."""
    if not (reference := definition.get(f"{kind}Ref", "").strip()):
        return ""
    found = document.find(reference)
    if is_for_flowable(document.root) and (found is None or kind_of(found) != kind):
        return fixed_text(document, definition, f"{kind}Ref")  # Flowable takes it for the code itself.
    declaration = declaration_of(document, definition, kind)
    return None if declaration is None else fixed_text(document, declaration, f"{kind}Code")


def read_thrown_code(place: Place, kind: str) -> str:
    """Tables 8.41 and 8.42 demand a code of what an executable process throws."""
    code = read_code(place.document, place.definitions[0][1], kind)
    if len(place.definitions) > 1:
        place.refuse(f"throwing several {kind}s is not supported")
    if code == "":
        place.document.miss(place.element, f"the {kind} that it throws has no {kind}Code")
    return code or ""


@checks_process
def check_rivals(document: Document, process: Process) -> None:
    """Nothing says which comes first of two catchers of one rank, so neither may interrupt."""
    for owner in (each for each in (process, *process.nodes.values()) if len(each.waits) > 1):
        ranks: defaultdict[object, dict[str, Wait]] = defaultdict(dict)
        for wait in owner.waits:
            if isinstance(wait.trigger, Propagated):
                ranks[type(wait.trigger), wait.role, wait.trigger.code][wait.event] = wait
        for first, *others in (waits.values() for waits in ranks.values()):
            for rival in (each for each in others if first.interrupting or each.interrupting):
                _remark_on_rivals(document, first, rival)


def _remark_on_rivals(document: Document, first: Wait, rival: Wait) -> None:
    kind, code = type(first.trigger).__name__.lower(), code_of(first)
    both = f"{first.event!r} also catches {f'the {kind} {code!r}' if code else f'any {kind}'}"
    if (event := document.find(rival.event)) is None:
        return  # It has no id, and has been rejected for that.
    if code and first.role is Role.HANDLER and first.interrupting and rival.interrupting:
        document.reject(event, f"{both}, and a scope has one interrupting event sub-process for it")
    else:
        document.refuse(event, f"{both}, and which of them comes first is ambiguous")
