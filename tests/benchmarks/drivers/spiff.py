from importlib.metadata import version

from SpiffWorkflow import TaskState
from SpiffWorkflow.bpmn import BpmnEvent, BpmnWorkflow
from SpiffWorkflow.bpmn.parser.BpmnParser import BpmnParser
from SpiffWorkflow.bpmn.script_engine import PythonScriptEngine
from SpiffWorkflow.bpmn.specs.event_definitions import SignalEventDefinition


class Driver:
    """Without its optional schema validation, and with one script engine for all instances."""

    title = f"SpiffWorkflow {version('SpiffWorkflow')}"
    empty_task = "task"
    declarations = '<bpmn:dataObject id="x"/><bpmn:dataObject id="y"/>'  # All that its conditions can see.

    def __init__(self, xml, process="main"):
        parser = BpmnParser()
        parser.add_bpmn_str(xml)
        self.spec, self.scripts = parser.get_spec(process), PythonScriptEngine()

    def nodes(self):
        return sum(bool(spec.bpmn_id) for spec in self.spec.task_specs.values())

    def start(self, variables=None):
        workflow = BpmnWorkflow(self.spec, script_engine=self.scripts)
        if variables:
            workflow.data_objects.update(variables)
        _run(workflow)
        return workflow

    def commit(self, workflow, variables):
        workflow.data_objects.update(variables)
        armed = len(workflow.event_manager.tasks)
        workflow.update_waiting_tasks()
        if len(workflow.event_manager.tasks) < armed:  # Looking for ready tasks would walk the whole tree.
            _run(workflow)

    def signal(self, workflows):
        definition = SignalEventDefinition("go")
        for workflow in workflows:
            workflow.send_event(BpmnEvent(definition))
            _run(workflow)

    def completed(self, workflow):
        specs = [task.task_spec for task in workflow.get_tasks(state=TaskState.COMPLETED)]
        return [spec.bpmn_id for spec in specs if spec.bpmn_id]

    def has_ended(self, workflow):
        return workflow.is_completed()


def _run(workflow):
    """It takes a plain task for a manual one. This is quicker than `do_engine_steps` on empty scripts."""
    workflow.run_all(halt_on_manual=False)
