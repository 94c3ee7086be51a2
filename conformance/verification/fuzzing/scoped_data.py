"""The rulings that scoped data can come to rest on, mostly when shrinking takes a value away."""

from collections.abc import Iterator

from conformance.scenarios.model_table import Row
from conformance.verification.checking.views import Data, data_of, declarer
from conformance.verification.generating.scoped_data import OWN, RULINGS_ON_HIDING
from refengine import Instance
from refengine.bpmn.catalogue import SCRIPT_TASK, START_EVENT
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Token, Watch, outwards
from refengine.core.model import Node, Role
from refengine.elements.calls.calling import CallActivity
from refengine.elements.data.mappings import Mappings


def rulings_of_run(instance: Instance, token: Token, row: Row) -> Iterator[str]:
    own = [
        (name, instance.locals.get(scope, {}).get(name))
        for scope in outwards(token.scope)
        if isinstance(scope.node.data, Mappings)
        for name in scope.node.data.declared
    ]
    if any(name != OWN for name, _ in own):
        yield from RULINGS_ON_HIDING
    # Only the script that sets a variable may run while that is null.
    unset = {name for name, value in own if value is None}
    if row.kind is not START_EVENT and unset - {each.variable for each in row.script}:
        yield "unset-declaration"
    sources = {name for each in row.inputs if row.kind is SCRIPT_TASK for name in each.reads}
    if not sources <= instance.variables.keys():
        yield "unset-declaration"


def rulings_of_condition(instance: Instance, watch: Watch) -> Iterator[str]:
    """It has been armed."""
    data = watch.owner.node.data
    if watch.wait.role is Role.BOUNDARY and isinstance(data, Mappings):
        own = {*data.declared, *(each.variable for each in data.inputs)}
        if own & variables_read([instance.conditions[watch].expression]):
            yield "boundary-sees-outer-data"
    if gives_outputs(instance.process.nodes[watch.wait.event]):
        yield "event-outputs"


def rulings_of_giving(instance: Instance, node: Node, variables: Variables) -> Iterator[str]:
    """A request brings these to a task or an event."""
    if not (isinstance(node.data, Mappings) and node.data.outputs):
        return
    outputs = node.data.outputs
    if any(not each.needs <= variables.keys() for each in outputs):
        yield "unset-declaration"
    if any(each.assignment.part and each.assignment.variable not in instance.variables for each in outputs):
        yield "unset-declaration"
    # What it brings beside its outputs is a commit of its own, which an engine may sweep before theirs.
    if instance.conditions and not variables.keys() <= node.data.produced:
        yield from ("own-commit", "sweep-before-next-node")


def gives_outputs(node: Node) -> bool:
    if isinstance(node, CallActivity) and (
        node.outward.everything or node.outward.if_set or node.outward.expressions
    ):
        return True
    return isinstance(node.data, Mappings) and bool(node.data.outputs)


def not_local(instance: Instance, token: Token, names: set[str]) -> set[str]:
    """Those of the variables that belong to the instance, seen from the token."""
    data = data_of(instance) if names else {}
    return {name for name in names if declarer(data, token, name) is instance.root}


def overwritten(old: Data, new: Data, instance: Instance) -> Variables:
    """By name, the values from before a commit: the instance's, unless a local variable has changed."""
    changed = {
        name: own.get(name)
        for token, own in old.items()
        for name, value in new[token].items()
        if token is not instance.root and own.get(name) is not value
    }
    return old[instance.root] | changed
