"""Global tasks: tasks that stand outside any process, for call activities to name."""

from attrs import frozen

from refengine.bpmn.document import BPMN, Document, kind_of, text_of
from refengine.bpmn.formulas import parse_script_task
from refengine.bpmn.language.assignments import Assignment

TAGS = tuple(f"{BPMN}global{kind}Task" for kind in ("", "User", "Script", "Manual", "BusinessRule"))


@frozen(eq=False)
class GlobalTask:
    tag: str
    script: tuple[Assignment, ...] = ()


def read_global_tasks(document: Document) -> dict[str, GlobalTask]:
    tasks = {}
    for element in document.root.iterchildren(*TAGS):
        script, lines = element.find(f"{BPMN}script"), []
        try:
            if script is not None and text_of(script):
                lines = parse_script_task(element)
        except ValueError as error:
            document.refuse(element, f"cannot run the script: {error}")
        assignments = tuple(Assignment.of(name, value) for name, value in lines)
        tasks[element.get("id", "")] = GlobalTask(kind_of(element), assignments)
    return tasks
