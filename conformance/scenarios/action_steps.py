"""The `Given` and `When` steps."""

from conformance.errors import ScenarioError
from conformance.protocol import Json
from conformance.scenarios.expectations import Subject
from conformance.scenarios.model_files import read_model_text
from conformance.scenarios.plan import UNNAMED, Action, Assumption, Plan, Request
from conformance.scenarios.step_table import step
from conformance.scenarios.tables import Table, compile_global_tasks, compile_pools, compile_table
from refengine.bpmn.language.values import Value, Variables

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
        hint = part.hint_to_hold(element)
        raise ScenarioError(f"{element!r} is not a user task{hint}")
    fields = plan.address(instance) | {"element": element, "variables": variables or {}}
    if iteration is None:
        return fields
    if not part.is_in_loop:
        raise ScenarioError(f"{element!r} is in no loop of its process, so it has no iterations")
    plan.needs.add("iteration")
    return fields | {"iteration": iteration}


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
    return Request("message", fields, tolerates=("not-waiting",))


@step("When", "the message {name} is published[ for {key}][ with {variables}]")
def correlate(
    plan: Plan, name: str, key: Variables | None = None, variables: Variables | None = None
) -> Action:
    """Names no instance: it goes to a wait with that key, or else starts a process. Neither need exist."""
    plan.needs.add("correlate")
    fields = {"name": name, "key": key or {}, "variables": variables or {}}
    return Request("correlate", fields, tolerates=("not-waiting",))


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
