"""A scenario's steps as instructions to a person, in Markdown."""

from collections.abc import Iterator

from conformance.reports.instances import assignments
from conformance.reports.text import markdown, markdown_code
from conformance.scenarios.expectations import Expectation
from conformance.scenarios.plan import UNNAMED, Action, Assumption, Holding, Plan, Request
from conformance.scenarios.scenario import Step


def instructions(steps: tuple[Step, ...], plan: Plan, files: dict[str, str]) -> Iterator[str]:
    """`files` has the name of each model's file, by its XML."""
    for step, action in zip(steps, plan.actions, strict=False):
        yield _instruction(step, action, files, several=len(plan.instances) > 1)


def _instruction(step: Step, action: Action, files: dict[str, str], several: bool) -> str:
    if isinstance(action, Assumption):
        return f"Assume that {markdown(step.text)}, as the engine promises."
    if isinstance(action, Holding):
        return f"In that file, {markdown_code(action.task)} is a user task, so that it waits."
    if isinstance(action, Expectation):
        return f"So far all is well: {markdown(step.text)}"
    fields = action.fields
    name = fields.get("instance", UNNAMED)
    instance = "the instance" if name == UNNAMED else f"the instance {markdown_code(name or '')}"
    if "nth" in fields:
        process = markdown_code(fields["process"])
        instance = f"instance number {fields['nth']} of those of {process} that the engine started itself"
    variables = ", ".join(map(markdown_code, assignments(fields.get("variables", {}))))
    with_them = f", with {variables}" if variables else ""
    where = f" in iteration {fields['iteration']}" if "iteration" in fields else ""
    where += f" of {instance}" if several or "nth" in fields else ""
    match action:
        case Request("deploy"):
            return f"Deploy [{files[fields['xml']]}]({files[fields['xml']]})."
        case Request("start"):
            called = "" if name == UNNAMED else f" Call it {markdown_code(name)}."
            return f"Start an instance of the process {markdown_code(fields['process'])}{with_them}.{called}"
        case Request("complete"):
            return f"Complete the user task {markdown_code(fields['element'])}{where}{with_them}."
        case Request("fail"):
            task, code = markdown_code(fields["element"]), markdown_code(fields["code"])
            return f"End the user task {task}{where} with a BPMN error of the code {code}{with_them}."
        case Request("set"):
            together = ", in one write" if len(fields["variables"]) > 1 else ""
            return f"Set {variables} on {instance}{together}."
        case Request("signal"):
            return f"Broadcast the signal named {markdown_code(fields['name'])}."
        case Request("message"):
            return f"Send the message named {markdown_code(fields['name'])} to {instance}{with_them}."
        case Request("correlate"):
            key = ", ".join(map(markdown_code, assignments(fields["key"])))
            keyed = f"by the key {key}" if key else "with no key"
            return f"Correlate the message named {markdown_code(fields['name'])}, {keyed}{with_them}."
        case Request("restart"):
            return "Save the engine's state, stop the engine, and restore that state in a new one."
        case Request("advance"):
            duration = step.text.rpartition(" pass")[0]
            return f"Move the clock on by {markdown(duration)}, running each timer as it falls due."
    return f"{markdown(step.text[0].upper() + step.text[1:])}."
