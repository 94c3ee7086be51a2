"""The step table. The command line, pytest-bdd and behave all use it, and the docs are generated from it."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from conformance.errors import ScenarioError
from conformance.protocol import Json
from conformance.scenarios import expectations as expect
from conformance.scenarios.expectations import Expectation, Subject
from conformance.scenarios.grammar import StepDefinition
from conformance.scenarios.model_files import read_model_text
from conformance.scenarios.plan import UNNAMED, Action, Assumption, Plan, Request
from conformance.scenarios.survey import Part
from conformance.scenarios.tables import Table, compile_global_tasks, compile_pools, compile_table
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Value, Variables

STEPS: list[StepDefinition] = []

_Builder = TypeVar("_Builder", bound=Callable[..., Action])
_Names = tuple[str, ...]


def step(keyword: str, wording: str, argument: str | None = None) -> Callable[[_Builder], _Builder]:
    def define(build: _Builder) -> _Builder:
        STEPS.append(StepDefinition(keyword, wording, build, argument))
        return build

    return define


@lru_cache(maxsize=4096)
def find_step(text: str) -> tuple[StepDefinition, re.Match[str]] | None:
    return next(((each, match) for each in STEPS if (match := each.pattern.fullmatch(text))), None)


def deploys(text: str) -> bool:
    found = find_step(text)
    return found is not None and found[0].build in (
        process_table,
        pools,
        global_tasks,
        model_file,
        model_text,
    )


def interpret(plan: Plan, text: str, table: Table | None = None, doc_string: str | None = None) -> Action:
    """The action of one step. What it needs of an engine is added to the plan."""
    found = find_step(text)
    if not found:
        if find_step(re.sub("[“”„]", '"', text)):
            raise ScenarioError('this step has curly quotes; write "straight" ones')
        raise ScenarioError(f"unknown step; the nearest is: {_nearest_step(text)}")
    definition, match = found
    given: dict[str, Any] = {name: value for name, value in (("table", table), ("text", doc_string)) if value}
    if list(given) != ([definition.argument] if definition.argument else []):
        wanted = {"table": "a table", "text": "a doc string", None: "no table or doc string"}
        raise ScenarioError(f"this step takes {wanted[definition.argument]}")
    action = definition.build(plan, **_by_id(plan, definition.slots(match)), **given)
    plan.note(action)
    return action


def _by_id(plan: Plan, slots: dict[str, Any]) -> dict[str, Any]:
    """A step may name elements by their labels."""
    if slots.keys().isdisjoint(("element", "elements")):
        return slots
    id_of = partial(plan.element, plan.subject(slots.get("instance")).process)
    if "element" in slots:
        return slots | {"element": id_of(slots["element"])}
    return slots | {"elements": tuple(map(id_of, slots["elements"]))}


def _nearest_step(text: str) -> str:
    from difflib import SequenceMatcher

    def likeness(example: str) -> float:
        one, other = (re.sub(r'"[^"]*"', '""', each) for each in (text[:200], example))
        return SequenceMatcher(None, one, other).ratio()

    examples = [each.example(optional) for each in STEPS for optional in (False, True)]
    return max([*examples, *(example.replace("2 times", "once") for example in examples)], key=likeness)


def _completing(plan: Plan, instance: str | None, elements: _Names) -> Subject:
    subject = plan.subject(instance)
    for element in elements:
        if not plan.part(subject, element).is_reported:
            raise ScenarioError(
                f"{element!r} is a gateway or the like, and engines need not report those as fired"
            )
    return subject


def _distinct(elements: _Names) -> _Names:
    if len(set(elements)) < max(2, len(elements)):
        raise ScenarioError("name at least two elements, each once")
    return elements


def _hint_to_hold(element: str, part: Part) -> str:
    return f'; to have it wait, add `Given "{element}" is held`' if part.can_be_held else ""


def _waiting(plan: Plan, instance: str | None, elements: _Names) -> Subject:
    subject = plan.subject(instance)
    for element in elements:
        if not (part := plan.part(subject, element)).is_wait_state:
            hint = _hint_to_hold(element, part)
            raise ScenarioError(
                f"{element!r} is not a user task, receive task, catch event or event-based gateway{hint}"
            )
    return subject


def _conditional(plan: Plan, instance: str | None, element: str) -> Subject:
    subject = plan.subject(instance)
    if not plan.part(subject, element).conditional:
        raise ScenarioError(f"{element!r} is not a conditional event")
    return subject


def _ending(
    plan: Plan,
    element: str,
    variables: Variables | None,
    iteration: int | None,
    instance: str | None,
    by_id: bool = False,
) -> Json:
    part = plan.part(plan.subject(instance), element)
    if by_id and part.kind == "receiveTask":
        if part.names_message:
            raise ScenarioError(f"{element!r} is not a user task, and waits for its message; send that")
        plan.needs.add("receive-by-id")
    elif part.kind != "userTask":
        hint = _hint_to_hold(element, part)
        raise ScenarioError(f"{element!r} is not a user task{hint}")
    fields = plan.address(instance) | {"element": element, "variables": variables or {}}
    if iteration is None:
        return fields
    if not part.is_in_loop:
        raise ScenarioError(f"{element!r} is in no loop of its process, so it has no iterations")
    plan.needs.add("iteration")
    return fields | {"iteration": iteration}


# Models and instances


@step("Given", "the process {process}", "table")
def process_table(plan: Plan, process: str, table: Table) -> Action:
    """Deploys the process that the table describes, as a BPMN file of its own."""
    return plan.deploy(compile_table(process, table), is_table=True)


@step("Given", "the pools", "table")
def pools(plan: Plan, table: Table) -> Action:
    """Deploys one file of several processes. The table also has `pool`, and `to` for message flows."""
    return plan.deploy(compile_pools(table), is_table=True)


@step("Given", "the global tasks", "table")
def global_tasks(plan: Plan, table: Table) -> Action:
    """Deploys a file that holds no process, but only the global tasks in the table."""
    return plan.deploy(compile_global_tasks(table), is_table=True)


@step("Given", "the model {file}")
def model_file(plan: Plan, file: str) -> Action:
    """Deploys a `.bpmn` file, found from the feature file's folder."""
    return plan.deploy(read_model_text(plan.folder / file))


@step("Given", "the model", "text")
def model_text(plan: Plan, text: str) -> Action:
    """Deploys the BPMN XML in the doc string."""
    return plan.deploy(text.strip())


@step("Given", "{task}[ of {process}] is held")
def hold(plan: Plan, task: str, process: str | None = None) -> Action:
    """The task waits, as a user task does, to be completed or failed. This follows the task's model."""
    return plan.hold(task, process)


@step("Given", "an instance[ {instance}][ of {process}][ is] started[ with {variables}]")
def start(
    plan: Plan, instance: str = UNNAMED, process: str | None = None, variables: Variables | None = None
) -> Action:
    """Starts an instance. It needs a name if there are several, and a process if several are given."""
    if instance in plan.instances:
        raise ScenarioError('that instance has been started already; name this one: `an instance "second"`')
    subject = plan.instances[instance] = Subject(plan.process(process), instance)
    return Request("start", {"process": subject.process, "instance": instance, "variables": variables or {}})


@step("Given", "watches armed together are armed in document order")
def document_order(plan: Plan) -> Action:
    """The specifications leave this order open. The scenario is only for engines that promise it."""
    return Assumption("document-order")


@step("Given", "conditions are strictly typed")
def strict_types(plan: Plan) -> Action:
    """The scenario is only for engines whose conditions convert no types and fail on a missing field."""
    return Assumption("strict-types")


# Stimuli


@step("When", "one commit sets {variables}[ in {instance}]")
def commit(plan: Plan, variables: Variables, instance: str | None = None) -> Action:
    """Writes several variables from outside, atomically."""
    plan.needs.add("set")
    return Request("set", plan.address(instance) | {"variables": variables})


@step("When", "{variable} is set to {value}[ in {instance}]")
def set_variable(plan: Plan, variable: str, value: Value, instance: str | None = None) -> Action:
    """Replaces one variable whole, from outside."""
    return commit(plan, {variable: value}, instance)


@step("When", "{element} is completed[ with {variables}][ in iteration {iteration}][ in {instance}]")
def complete(
    plan: Plan,
    element: str,
    variables: Variables | None = None,
    iteration: int | None = None,
    instance: str | None = None,
) -> Action:
    """Completes the longest-waiting such user task, or receive task with no message. It is one commit."""
    return Request("complete", _ending(plan, element, variables, iteration, instance, by_id=True))


@step(
    "When",
    "{element} fails with the error {code}[ and {variables}][ in iteration {iteration}][ in {instance}]",
)
def fail(
    plan: Plan,
    element: str,
    code: str,
    variables: Variables | None = None,
    iteration: int | None = None,
    instance: str | None = None,
) -> Action:
    """Ends the longest-waiting such user task with the error of that code. Its variables are one commit."""
    plan.needs.add("fail")
    return Request("fail", _ending(plan, element, variables, iteration, instance) | {"code": code})


@step("When", "the signal {name} is broadcast")
def signal(plan: Plan, name: str) -> Action:
    """Broadcasts a signal from outside."""
    plan.needs.add("signal")
    return Request("signal", {"name": name})


@step("When", "the message {name} is sent[ to {instance}][ with {variables}]")
def message(plan: Plan, name: str, instance: str | None = None, variables: Variables | None = None) -> Action:
    """Sends a message to one instance. It is no failure if nothing waits for it."""
    plan.needs.add("message")
    fields = plan.address(instance) | {"name": name}
    if variables:
        plan.needs.add("message-payload")
        fields["variables"] = variables
    return Request("message", fields, tolerates="not-waiting")


@step("When", "the message {name} is published[ for {key}][ with {variables}]")
def correlate(
    plan: Plan, name: str, key: Variables | None = None, variables: Variables | None = None
) -> Action:
    """Names no instance: it goes to a wait with that key, or else starts a process. Neither need exist."""
    plan.needs.add("correlate")
    fields = {"name": name, "key": key or {}, "variables": variables or {}}
    return Request("correlate", fields, tolerates="not-waiting")


@step("When", "{duration} (pass|passes)")
def advance(plan: Plan, duration: str) -> Action:
    """Moves the virtual clock, in seconds, minutes, hours, days, weeks, months or years."""
    return plan.advance(plan.calendar.pass_by(duration))


@step("When", "time passes until {date}")
def advance_to(plan: Plan, date: str) -> Action:
    """Moves the virtual clock, which starts at 2030-01-01T00:00:00Z, to this ISO 8601 date."""
    return plan.advance(plan.calendar.pass_until(date))


@step("When", "the engine is restarted")
def restart(plan: Plan) -> Action:
    """The engine saves its state, is dropped, and is restored. No later step should be able to tell."""
    plan.needs.add("restart")
    return Request("restart", {})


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
