"""What a scenario is about, read from its tags and models, and the engines that ignore each such thing."""

from contextlib import suppress
from functools import partial
from itertools import count

from attrs import evolve
from lxml import etree

from conformance.errors import Refusal
from conformance.mutants import DISSENTERS, MUTANTS, Mutant, mutant_named
from conformance.mutants.liberties import ArmsOnce, FiresDisarmed
from conformance.mutants.models import Misreader
from conformance.mutants.mutant import MutantAdapter
from conformance.scenarios.expectations import Answered
from conformance.scenarios.plan import Request
from refengine import Engine, EngineError
from refengine.bpmn.document import BPMN
from refengine.core.hub import Hub
from refengine.core.instance import Change, Committed, Triggered
from refengine.core.loop import Loop
from refengine.core.model import Conditional, Node, Role
from refengine.core.tracks import Tracks
from refengine.elements.catch import Catch
from refengine.elements.message import Message
from refengine.elements.parallel_gateway import ParallelGateway
from tests.suite.reading import position_of, processes_of, tagged


def engine(part):
    return Mutant(part.__name__, "", "", part, None)


def never_arms(trigger="", position=""):
    """An engine to which waits of this trigger, in a position of this name or ending, mean nothing."""

    class NeverArms(Loop):
        def arm(self, instance, owner, waits):
            super().arm(instance, owner, [wait for wait in waits if not is_ignored(wait, owner.node)])

    def is_ignored(wait, node):
        place = position_of(wait, node)
        return trigger in ("", type(wait.trigger).__name__.lower()) and position in (
            "",
            place,
            place.rpartition("-")[2],
        )

    return engine(NeverArms)


def misreads(elements, edit=Misreader.edit):
    return engine(type("Misreads", (Misreader,), {"misread": elements, "edit": edit}))


def becomes(tag):
    def edit(self, element):
        element.tag = BPMN + tag
        element[:] = []

    return edit


def refuse(self, element):
    raise Refusal("rejected", f"{etree.QName(element).localname} is unknown")


def as_fork(self, element):
    element.tag = BPMN + "parallelGateway"


class NeverSweeps(Loop):
    def sweep_commit(self, instance, changes):
        pass


class CatchesNeverWait(Tracks):
    def run(self, instance, token):
        if isinstance(token.node, Catch) and token.node.waits[0].event == token.node.id:
            instance.ready.remove(token)
            instance.completed.append(token.node.id)
            self.leave(instance, token)
        else:
            super().run(instance, token)


class NeverBroadcasts(Hub):
    def broadcast(self, signal):
        pass


class NeverThrows(Tracks):
    def throw(self, instance, token, signals):
        super().throw(instance, token, ())


class NeverStarts(Engine):
    def deploy(self, definitions):
        processes = tuple(evolve(process, starts=()) for process in definitions.processes)
        super().deploy(evolve(definitions, processes=processes))


class FollowsNoFlow(Tracks):
    def follow(self, instance, flows, scope):
        super().follow(instance, (), scope)


class TakesEveryFlow(Node):
    def choose(self, variables):
        if next(vars(self).setdefault("laps", count())) > 100:  # Or a loop would never end.
            return super().choose(variables)
        return (*self.outgoing, *filter(None, [self.default]))


class JoinsNeverWait(ParallelGateway):
    def admits(self, scope, flow):
        return True


class SharesData(Engine):
    """Every instance hears of every commit."""

    def __init__(self, **options):
        super().__init__(**options)
        self.create, self.roster.create = self.roster.create, self.create_sharing

    def create_sharing(self, process, entries, data, name):
        instance = self.create(process, entries, data, name)
        shared = self.instances[0].variables
        shared.update(data)
        instance.variables = shared
        return instance

    def schedule(self, instance):
        for other in self.instances:
            if other is not instance and other.state == "active":
                other.queue.append(
                    Committed(tuple(Change(other.root, (name,)) for name in instance.variables))
                )
                self.busy.append(other)
        super().schedule(instance)


class ConditionsInHub(Loop):
    def subscribe(self, instance, watch):
        super().subscribe(instance, watch)
        if isinstance(watch.wait.trigger, Conditional):
            self.hub.subscribe(watch.wait.event, watch)


class BroadcastNeedsCatcher(Engine):
    def signal(self, name):
        if name not in self.hub.waiters:
            raise EngineError("nothing waits for the signal")
        super().signal(name)


class AcceptsEverything(MutantAdapter):
    def deploy(self, xml, model=None):
        with suppress(Refusal):
            super().deploy(xml, model)


class ReportsNothing(MutantAdapter):
    def observe(self):
        observation = super().observe()
        return {"instances": [each | {"facts": []} for each in observation["instances"]], "waiters": []}


class _KeepsLosers(FiresDisarmed):
    """Only a watch that has fired goes."""

    def __init__(self, *parts):
        super().__init__(*parts)
        self.fired, self.left = set(), []

    def escapes(self, watch):
        return watch in self.left

    def fire(self, instance, watch):
        if watch.wait.interrupting:
            self.fired.add(watch)
        if watch in self.left and watch.wait.handler:
            self.tracks.enter(instance, instance.process.nodes[watch.wait.handler], instance.root)
        super().fire(instance, watch)

    def unsubscribe(self, instance, watch):
        if watch in self.fired:
            super().unsubscribe(instance, watch)
        else:
            self.left.append(watch)


class NeverWithdraws(Engine):
    loop_type = _KeepsLosers

    def deliver(self, catcher):
        if catcher in self.loop.left and (instance := self.instances[catcher.instance]).state != "active":
            instance.completed.append(catcher.wait.event)
        super().deliver(catcher)

    def message(self, instance, name, variables=None):
        for watch in self.loop.left:
            trigger = watch.wait.trigger
            if watch.instance == instance.number and isinstance(trigger, Message) and trigger.name == name:
                instance.queue.append(Triggered(watch))
        self.schedule(instance)
        super().message(instance, name, variables)


def arms_once(position):
    return engine(type("ArmsOnce", (ArmsOnce,), {"role": position}))


conditions = partial(never_arms, "conditional")
NO_LISTS = misreads("//conf:dependencies")
NO_CONDITIONS = misreads("//b:conditionalEventDefinition", refuse)

# An engine without the element. A scenario that cites the clause must fail on each of these.
ELEMENTS = {
    "BPMN:sequence-flow": [engine(FollowsNoFlow)],
    "BPMN:catch": [engine(CatchesNeverWait), never_arms(position="catch")],
    "BPMN:condition": [conditions()],
    "BPMN:signal": [engine(NeverBroadcasts)],
    "BPMN:message": [never_arms("message")],
    "BPMN:message-start": [mutant_named("message-starts-nothing")],
    "BPMN:message-data": [mutant_named("payload-dropped")],
    "BPMN:correlation": [mutant_named("key-ignored")],
    "BPMN:message-throw": [mutant_named("throw-waits-for-receiver")],
    "BPMN:timer": [never_arms("timer")],
    "BPMN:event-gateway": [misreads("//b:eventBasedGateway", as_fork), never_arms(position="gateway-arm")],
    "BPMN:interrupting-boundary": [never_arms(position="interrupting-boundary")],
    "BPMN:non-interrupting-boundary": [never_arms(position="non-interrupting-boundary")],
    "BPMN:interrupting-event-sub-process": [never_arms(position="interrupting-start")],
    "BPMN:non-interrupting-event-sub-process": [never_arms(position="non-interrupting-start")],
    "BPMN:sub-process": [misreads("//b:subProcess[not(@triggeredByEvent)]", becomes("task"))],
    "BPMN:signal-start": [engine(NeverStarts)],
    "BPMN:error": [never_arms("error")],
    "BPMN:escalation": [mutant_named("escalation-is-plain")],
    "BPMN:rethrow": [never_arms(position="start")],
    "BPMN:link": [mutant_named("link-ends-token")],
    "BPMN:compensation": [mutant_named("compensation-ignored")],
    "BPMN:compensation-event-sub-process": [
        mutant_named("compensation-start-ignored"),
        mutant_named("compensation-start-is-plain"),
    ],
    "BPMN:parallel-multiple": [
        *map(mutant_named, ("any-trigger-will-do", "first-of-all-triggers", "last-of-all-triggers"))
    ],
    "BPMN:standard-loop": [mutant_named("standard-loop-ignored")],
    "BPMN:completion-condition": [mutant_named("completion-condition-ignored")],
    "BPMN:terminate": [mutant_named("terminate-is-plain")],
    "BPMN:multiple-definitions": [mutant_named("first-definition-only")],
}

# An engine without the rule. A rule has several parts, so its mutants count too, and one failure is enough.
RULES = {
    "BPMN:loop-data": [mutant_named("multi-instance-ignored")],
    "SRD-048:FR-1": [NO_LISTS],
    "SRD-048:FR-2": [NO_LISTS],
    "SRD-048:FR-5": [conditions("boundary")],
    "SRD-048:FR-6": [conditions("gateway-arm")],
    "SRD-048:FR-7": [conditions(), engine(ConditionsInHub)],
    "SRD-048:FR-8": [engine(NeverWithdraws), conditions()],
    "SRD-048:FR-10": [engine(NeverSweeps), mutant_named("commit-signal-always")],
    "SRD-048:FR-11": [engine(NeverSweeps)],
    "SRD-048:FR-12": [NO_LISTS],
    "SRD-048:FR-14": [conditions("catch"), conditions("gateway-arm")],
    "SRD-048:FR-15": [conditions("boundary")],
    "SRD-048:FR-16": [engine(ReportsNothing)],
    "SRD-048:NFR-2": [conditions()],
    "SRD-048:NFR-3": [engine(SharesData), engine(ConditionsInHub)],
    "SRD-048:NFR-4": [mutant_named("undeclared-means-nothing")],
    "SRD-020:FR-1": [never_arms("signal")],
    "SRD-020:FR-2": [engine(NeverBroadcasts)],
    "SRD-020:FR-3": [engine(NeverBroadcasts)],
    "SRD-020:FR-4": [engine(BroadcastNeedsCatcher)],
    "SRD-020:FR-5": [never_arms("signal")],
    "SRD-020:FR-6": [engine(NeverThrows)],
    "SRD-020:NFR-1": [engine(NeverBroadcasts)],
    "SRD-020:NFR-2": [engine(ReportsNothing)],
}

ASPECTS = {
    "withdrawn": [engine(NeverWithdraws)],
    "re-entry": [arms_once(position) for position in Role],
}


def subjects(scenario):
    """Each thing that the scenario is about, with engines that ignore it. It must fail on one at least."""
    actions = scenario.plan.actions
    only_deploys = all(action.op == "deploy" for action in actions if isinstance(action, Request))
    for clause in scenario.clauses:
        if only_deploys and scenario.profile != "ruling":
            yield clause, [engine(AcceptsEverything) if Answered("rejected") in actions else NO_CONDITIONS]
        elif clause in ELEMENTS:
            yield from ((clause, [each]) for each in ELEMENTS[clause])
        else:
            own = [each for each in (*MUTANTS, *DISSENTERS) if each.clause == clause]
            yield clause, RULES.get(clause, []) + own
    for cell in tagged(scenario, "cell"):
        yield cell, [never_arms(*cell.split(":"))]
    for aspect in tagged(scenario, "aspect") & ASPECTS.keys():
        yield aspect, ASPECTS[aspect]
    if "BPMN:sequence-flow" in scenario.clauses:
        nodes = [node for process in processes_of(scenario) for node in process.nodes.values()]
        if any(flow.holds for node in nodes for flow in node.outgoing):
            yield "conditions on flows", [engine(TakesEveryFlow)]
        if any(isinstance(node, ParallelGateway) and node.incoming > 1 for node in nodes):
            yield "join", [engine(JoinsNeverWait)]
