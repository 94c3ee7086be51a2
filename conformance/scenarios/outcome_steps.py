"""The `Then` steps."""

from conformance.errors import ScenarioError
from conformance.scenarios import expectations as expect
from conformance.scenarios.expectations import Expectation, Subject
from conformance.scenarios.plan import Action, Plan, Request
from conformance.scenarios.step_table import interpret, step
from conformance.scenarios.tables import Table
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Value

_Names = tuple[str, ...]
_UNREPORTED = {
    "endEvent": "an end event whose error, cancel or escalation interrupts it",
    "intermediateThrowEvent": "a link, or a throw whose catcher interrupts it",
    "startEvent": "a compensation start",
}


def _completing(plan: Plan, instance: str | None, elements: _Names) -> Subject:
    subject = plan.subject(instance)
    for element in elements:
        if not (part := plan.part(subject, element)).is_reported:
            what = _UNREPORTED.get(part.kind, "a gateway or the like")
            raise ScenarioError(
                f"{element!r} is {what}, and engines need not report those as fired; name what it leads to"
            )
    return subject


def _distinct(elements: _Names) -> _Names:
    if len(set(elements)) < max(2, len(elements)):
        raise ScenarioError("name at least two elements, each once")
    return elements


def _waiting(plan: Plan, instance: str | None, elements: _Names) -> Subject:
    subject = plan.subject(instance)
    for element in elements:
        if not (part := plan.part(subject, element)).is_wait_state:
            hint = part.hint_to_hold(element)
            raise ScenarioError(
                f"{element!r} is not a user task, receive task, catch event or event-based gateway{hint}"
            )
        if part.gateway:
            raise ScenarioError(
                f"{element!r} is an arm of the event-based gateway {part.gateway!r}, which waits in its "
                "place; name the gateway"
            )
    return subject


def _conditional(plan: Plan, instance: str | None, element: str) -> Subject:
    subject = plan.subject(instance)
    if not plan.part(subject, element).conditional:
        raise ScenarioError(f"{element!r} is not a conditional event")
    return subject


# What has happened


@step("Then", "{element} has (fired|completed) {times}[ in {instance}]")
def fired(plan: Plan, element: str, times: int, instance: str | None = None) -> Action:
    """The event or activity has completed normally exactly so often: `once`, `twice` or `N times`."""
    return fired_between(plan, element, times, times, instance)


@step("Then", "{element} has not (fired|completed)[ in {instance}]")
def not_fired(plan: Plan, element: str, instance: str | None = None) -> Action:
    """The event or activity has never completed normally."""
    return fired(plan, element, 0, instance)


@step("Then", "{element} has (fired|completed) between {least} and {most} times[ in {instance}]")
def fired_between(plan: Plan, element: str, least: int, most: int, instance: str | None = None) -> Action:
    """For a count that depends on a legal race. Both ends are included."""
    if least > most:
        raise ScenarioError(f"no count is between {least} and {most}; write the smaller first")
    return expect.Fired(_completing(plan, instance, (element,)), (element,), least, most)


@step("Then", "exactly one of {elements} has (fired|completed)[ in {instance}]")
def exactly_one(plan: Plan, elements: _Names, instance: str | None = None) -> Action:
    """One of them has completed once, and the others never."""
    return expect.Fired(_completing(plan, instance, elements), _distinct(elements), 1, 1)


@step("Then", "{elements} have (fired|completed) equally often[ in {instance}]")
def equally_often(plan: Plan, elements: _Names, instance: str | None = None) -> Action:
    """Their counts agree, whatever they are."""
    return expect.FiredEquallyOften(_completing(plan, instance, elements), _distinct(elements))


@step("Then", "{elements} have (fired|completed) in that order[ in {instance}]")
def in_order(plan: Plan, elements: _Names, instance: str | None = None) -> Action:
    """These are all the completions of these elements, oldest first. A name may repeat."""
    return expect.FiredInOrder(_completing(plan, instance, elements), elements)


# How things stand


@step("Then", "the instance[ {instance}] is waiting at {elements}")
def waiting_at(plan: Plan, elements: _Names, instance: str | None = None) -> Action:
    """It is active, and waits there and nowhere else. Name an element once per token, in any order."""
    return expect.WaitingAt(_waiting(plan, instance, elements), elements)


@step("Then", "the instance[ {instance}] is waiting at nothing")
def waiting_at_nothing(plan: Plan, instance: str | None = None) -> Action:
    """It is active, but all its tokens are at joins or in call activities."""
    return expect.WaitingAt(plan.subject(instance), ())


@step("Then", "{element} is waiting[ in {instance}]")
def is_waiting(plan: Plan, element: str, instance: str | None = None) -> Action:
    """The element holds at least one token."""
    return expect.IsWaiting(_waiting(plan, instance, (element,)), element, True)


@step("Then", "{element} is not waiting[ in {instance}]")
def is_not_waiting(plan: Plan, element: str, instance: str | None = None) -> Action:
    """The element holds no token."""
    return expect.IsWaiting(_waiting(plan, instance, (element,)), element, False)


@step("Then", "the instance[ {instance}] {state}")
def in_state(plan: Plan, state: str, instance: str | None = None) -> Action:
    """It `is active`, `has completed`, `has terminated` or `has failed`. One that has ended waits nowhere."""
    return expect.InState(plan.subject(instance), state)


@step("Then", "the instance[ {instance}] has failed, or the engine refused that")
def failed_or_refused(plan: Plan, instance: str | None = None) -> Action:
    """An engine that rolls a failure back answers the step just before with the error `engine`."""
    stimuli = ("start", "complete", "fail", "set", "message", "correlate", "signal", "advance")
    refused = plan.answer_to(stimuli, "engine", "engine")
    failed, request = expect.InState(plan.subject(instance), "failed"), plan.actions[-1]
    if not (isinstance(request, Request) and "nth" in request.fields):
        return expect.OneOf(((failed,), (refused,)))
    # An engine that has never started the addressee gives that error too.
    addressee = Subject(request.fields["process"], None, request.fields["nth"])
    exists = expect.InState(addressee, "active"), expect.HasEnded(addressee)
    return expect.OneOf(((failed,), *((refused, each) for each in exists)))


@step("Then", "the instance[ {instance}] has ended")
def has_ended(plan: Plan, instance: str | None = None) -> Action:
    """It has completed, terminated or failed. Engines differ on which, when a call is cut short."""
    return expect.HasEnded(plan.subject(instance))


@step("Then", "the instance {instance} was called by the instance[ {caller}]")
def called_by(plan: Plan, instance: str, caller: str | None = None) -> Action:
    """A call activity of the second started the first."""
    return expect.CalledBy(plan.subject(instance), plan.subject(caller))


@step("Then", "{path} equals {value}[ in {instance}]")
def has_value(plan: Plan, path: DataPath, value: Value, instance: str | None = None) -> Action:
    """The variable, or that part of it, has this JSON value."""
    return expect.HasValue(plan.subject(instance), path, value)


@step("Then", "the process {process} has {count} (instances|instance)")
def instance_count(plan: Plan, process: str, count: int) -> Action:
    """Finished ones count. The second that the engine started by itself is the instance `"order#2"`."""
    return expect.InstanceCount(plan.process(process), count)


@step("Then", "one of these holds", "table")
def one_of(plan: Plan, table: Table) -> Action:
    """For several legal outcomes. Each cell is a `Then` step, and all those of one row must hold."""
    rows = [[interpret(plan, cell) for cell in row if cell] for row in table]
    alternatives = tuple(tuple(each for each in row if isinstance(each, Expectation)) for row in rows)
    if not all(rows) or list(map(len, rows)) != list(map(len, alternatives)):
        raise ScenarioError("each row needs at least one `Then` step, and no other kind")
    return expect.OneOf(alternatives)


# The engine's answer to the step before


@step("Then", "the model is rejected")
def rejected(plan: Plan) -> Action:
    """The engine calls the model just given invalid. A crash, or any other error, does not count."""
    return plan.answer_to(("deploy",), "rejected", "rejected")


@step("Then", "the model is accepted")
def accepted(plan: Plan) -> Action:
    """The engine has deployed the model just given."""
    return plan.answer_to(("deploy",), "rejected", None)


@step("Then", "nothing was waiting for it")
def not_waiting(plan: Plan) -> Action:
    """The engine answered the completion, failure, message or commit just before with `not-waiting`."""
    return plan.answer_to(("complete", "fail", "message", "correlate", "set"), "not-waiting", "not-waiting")


# Inside the engine


@step("Then", "the condition of {element} has been evaluated {times}[ in {instance}]")
def evaluated(plan: Plan, element: str, times: int, instance: str | None = None) -> Action:
    """Counts the evaluation at arming too."""
    return expect.Evaluated(_conditional(plan, instance, element), element, times)


@step("Then", "the facts about {element} are {phases}[ in {instance}]")
def facts(
    plan: Plan, element: str, phases: _Names, instance: str | None = None, exactly: bool = True
) -> Action:
    """All of them, oldest first: `registered`, `fired`, `dropped` for a catch, and `armed`, `fired`,
    `disarmed` for a boundary."""
    subject = _conditional(plan, instance, element)
    kind = "event-flow" if plan.part(subject, element).kind == "intermediateCatchEvent" else "boundary"
    return expect.HasFacts(subject, element, kind, phases, exactly)


@step("Then", "the facts about {element} include {phases}[ in {instance}]")
def facts_include(plan: Plan, element: str, phases: _Names, instance: str | None = None) -> Action:
    """These in this order, and maybe others."""
    return facts(plan, element, phases, instance, exactly=False)


@step("Then", "the loop has received {count} commit (signals|signal)[ in {instance}]")
def commit_signals(plan: Plan, count: int, instance: str | None = None) -> Action:
    """How many commits the instance's loop was told of. Start variables are not a commit."""
    return expect.CommitSignals(plan.subject(instance), count)


@step("Then", "the hub holds (no waiter|a waiter for {names})")
def hub_waiters(plan: Plan, names: _Names = ()) -> Action:
    """Exactly one waiter for each of these signal names, and no other."""
    return expect.HubWaiters(names)
