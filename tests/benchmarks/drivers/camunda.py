from importlib.metadata import version

from camunda.engine import ProcessEngine
from camunda.parser import parse_bpmn_xml


class Driver:
    """In memory, with no database. It has no conditional events, and so no `commit`."""

    title = f"camunda-python {version('camunda-python')}"
    empty_task = "serviceTask"  # It has no plain task, and passes through this one if it has no delegate.

    def __init__(self, xml, process="main"):
        self.engine, self.process = ProcessEngine(), process
        self.engine.deploy(parse_bpmn_xml(xml))

    def nodes(self):
        return len(self.engine.get_process_definition(self.process).flow_nodes)

    def start(self):
        return self.engine.start_process_instance_by_key(self.process)

    def signal(self, instances):
        self.engine.throw_signal("go")

    def completed(self, instance):
        return [each.activity_id for each in instance.activity_history if each.end_time]

    def has_ended(self, instance):
        return instance.is_completed
