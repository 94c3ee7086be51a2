"""A message on its way to a workflow."""

from typing import Any

from attrs import frozen
from SpiffWorkflow.bpmn import BpmnEvent
from SpiffWorkflow.bpmn.specs.event_definitions import MessageEventDefinition

from conformance.adapters.spiff.models import triggers
from conformance.protocol import Json


@frozen
class Message:
    name: str
    variables: Json
    # By the name of each correlation property. None if it is sent to one instance, whatever its key.
    key: Json | None = None

    def has_key_in(self, variables: Json) -> bool:
        return all(name in variables and variables[name] == value for name, value in (self.key or {}).items())

    def event_for(self, scope: Any, catchers: list[Any]) -> Any:
        """The engine reads a key from the payload, by the catcher's own correlation properties."""
        properties = [
            each
            for spec in catchers
            for trigger in triggers(spec)
            if trigger == MessageEventDefinition(self.name)
            for each in trigger.correlation_properties
        ]
        known = scope.data_objects | self.variables | (self.key or {})
        key = {each.retrieval_expression: known.get(each.retrieval_expression) for each in properties}
        correlations: Json = {}
        for each in properties:
            for name in each.correlation_keys:
                correlations.setdefault(name, {})[each.name] = key[each.retrieval_expression]
        if not self.key:
            correlations |= scope.correlations
        return BpmnEvent(MessageEventDefinition(self.name), key | self.variables, correlations)

    def variables_beside_outputs(self, task: Any) -> Json:
        """The engine itself moves the rest, from the payload through the task's data."""
        spec = task.task_spec
        outputs = spec.io_specification.data_outputs if spec.io_specification else []
        moved = {each.bpmn_id for each in [*outputs, *spec.data_output_associations]}
        return {name: value for name, value in self.variables.items() if name not in moved}


def thrown_by(task: Any, event: Any) -> Message:
    """The engine sends all the thrower's task data, of which only its inputs are the payload."""
    inputs = {each.bpmn_id for each in task.task_spec.data_input_associations}
    keys = {each.retrieval_expression for each in event.event_definition.correlation_properties}
    return Message(
        event.event_definition.name,
        {name: value for name, value in event.payload.items() if name in inputs},
        {name: value for name, value in event.payload.items() if name in keys},
    )
