"""The rulings on scoped data and calls that only a user's model comes to. Each test errs towards yes."""

from collections.abc import Iterator

from conformance.scenarios.model_table import Row
from conformance.verification.outside.links import dispatches_of
from refengine import Engine, Instance
from refengine.bpmn.catalogue import CALL_ACTIVITY
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Token
from refengine.elements.compensation.undoing import CompensationThrow, handlers_of
from refengine.elements.data.mappings import Mappings, Rules
from refengine.elements.message.sending import MessageThrow
from refengine.elements.script_task import ScriptTask
from refengine.elements.transaction import CancelEnd


def rulings_of_run(engine: Engine, instance: Instance, token: Token, row: Row) -> Iterator[str]:
    node = token.node
    if isinstance(node, CompensationThrow | CancelEnd):
        called = (each for each in engine.instances if each.caller)
        if any(handlers_of(each.process) for each in called if each is not instance):
            yield "callee-not-compensated"
    if not isinstance(node, MessageThrow) and node.id in dict(dispatches_of(instance.process)):
        yield "message-flow"
    if isinstance(node, ScriptTask):
        yield from _of_script(node, row)
    if isinstance(node.data, Mappings):
        yield from _of_mappings(node.data, engine.tracks.visible(instance, token.data_scope))
        if len(node.data.outputs) > 1 and instance.process.has_conditionals:
            yield "outputs-together"


def _of_script(script: ScriptTask, row: Row) -> Iterator[str]:
    if row.kind is CALL_ACTIVITY:
        yield "global-task-data"
    written = [each.variable for each in script.assignments]
    lines = (variables_read([each.expression]) for each in script.assignments)
    if any(reads.intersection(written[:nth]) for nth, reads in enumerate(lines)):
        yield "script-lines"


def _of_mappings(data: Mappings, outer: Variables) -> Iterator[str]:
    """A vendor's own mappings are followed as it documents them."""
    if data.rules is not Rules.STANDARD:
        return
    if data.declared.keys() & outer.keys():
        yield "nearest-declaration"
    if any(outer.get(name) is None for name in variables_read(each.expression for each in data.inputs)):
        yield "unset-declaration"
    inputs = {each.variable for each in data.inputs} - data.produced
    if inputs & variables_read(each.assignment.expression for each in data.outputs):
        yield "outputs-read-inputs"
