"""Where a vendor's engine runs a mapping at another moment than we do, a model that can tell is refused."""

from collections.abc import Iterator

from refengine.bpmn.document import Document
from refengine.bpmn.language.assignments import variables_read
from refengine.core.model import Conditional, Container, Node, Process, Role, Wait
from refengine.elements.data.mappings import Mappings, Rules
from refengine.elements.reachability import flows_out_of
from refengine.elements.timer import ComputedTimer
from refengine.footprints import footprint_of
from refengine.loading.registry import checks_process


@checks_process
def check_mappings(document: Document, process: Process) -> None:
    for name, node in process.nodes.items():
        if (data := node.data) and isinstance(data, Mappings) and data.rules is not Rules.STANDARD:
            for reason in _differences(process, node, data) if name in document.by_id else ():
                document.refuse(document.by_id[name], f"{reason}; that is not supported")


def _differences(process: Process, node: Node, data: Mappings) -> Iterator[str]:
    local = {*data.declared, *(each.variable for each in data.inputs)}
    for wait in (each for each in node.waits if each.role is not Role.HANDLER):
        for name in sorted(local & _read_by_trigger(wait)):
            yield f"its input mapping makes a local {name!r}, which the trigger of {wait.event!r} reads"
    if data.rules is not Rules.CAMUNDA:
        return
    written = {each.assignment.variable for each in data.outputs}
    for name in sorted((local | written) & _read_by_flows(node)):
        yield f"a flow out of it reads {name!r}, and Camunda 7 chooses flows before it maps outputs"
    for wait in node.waits if written else ():
        if wait.role is Role.BOUNDARY and wait.interrupting:
            for name in sorted(written & _read_after(process, wait.event, node)):
                yield f"Camunda 7 also maps {name!r} out when {wait.event!r} interrupts, and it is read then"


def _read_by_trigger(wait: Wait) -> frozenset[str]:
    if isinstance(wait.trigger, Conditional):
        return variables_read([wait.trigger.expression])
    return wait.trigger.time.variables if isinstance(wait.trigger, ComputedTimer) else frozenset()


def _read_by_flows(node: Node) -> frozenset[str]:
    return variables_read(flow.expression for flow in node.outgoing if flow.expression)


def _read_after(process: Process, boundary: str, activity: Node) -> set[str]:
    """On the paths from the boundary, as far as they do not lead through the activity again."""
    read: set[str] = set()
    seen, reached = {boundary, activity.id}, [boundary]
    for name in reached:
        if node := process.nodes.get(name):
            footprint = footprint_of(node)
            read.update(_read_by_flows(node), footprint.reads if footprint else ())
            read.update(*map(_read_by_trigger, node.waits))
            following = {flow.target for flow in flows_out_of(node)} | {wait.event for wait in node.waits}
            following.update(node.children if isinstance(node, Container) else ())
            reached += following - seen
            seen |= following
    return read
