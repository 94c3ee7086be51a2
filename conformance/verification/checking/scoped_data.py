"""The properties of scoped data and of associations: from the model, and from the data before and after."""

from collections.abc import Iterator

from conformance.verification.checking.ledger import Transition
from conformance.verification.checking.properties import coverage, first, invariant
from conformance.verification.checking.views import declarer
from refengine import State
from refengine.bpmn.language.expressions import Lookup
from refengine.bpmn.language.values import Value, same
from refengine.core.instance import Finished, Token
from refengine.core.steps import Run
from refengine.elements.data.mappings import Mappings
from refengine.elements.script_task import ScriptTask


def _script_writes(t: Transition) -> Iterator[tuple[Token, str, Token]]:
    """For each variable that a script changed: whose it was, its name, and whose it should be."""
    if isinstance(t.move, Run) and isinstance(t.move.token.node, ScriptTask):
        for commit in t.commits:
            for owner, path in commit.changes:
                yield owner, str(path[0]), declarer(commit.before, t.move.token, str(path[0]))


@invariant("BPMN 10.4.1", about="commits")
def write_goes_to_nearest_declaration(t: Transition) -> str | None:
    """A script changes only the variables of the innermost visit around it that declares each."""
    return first(f"{name} of {got.node.id} changed" for got, name, due in _script_writes(t) if got is not due)


@invariant("BPMN 10.4.1")
def local_data_ends_with_its_visit(t: Transition) -> str | None:
    """No variable is kept for a token that has left, or was cancelled."""
    for instance in t.engine.instances:
        for token in instance.locals:
            if not instance.holds(token):
                return f"the variables of {token.node.id} outlast it"
    return None


def _copied_outputs(t: Transition) -> Iterator[tuple[Token, str, Value]]:
    """If the move completes a task: whose variable each plain copy of an output is for, and its value."""
    if not (
        t.data_before
        and isinstance(t.event, Finished)
        and isinstance(data := t.event.token.node.data, Mappings)
    ):
        return
    own = t.data_before.get(t.event.token, {})
    for each in (output.assignment for output in data.outputs if not output.assignment.part):
        match each.expression:
            case Lookup((str() as source,)) if source in data.produced and source in own:
                yield (
                    declarer(t.data_before, t.event.token.data_scope, each.variable),
                    each.variable,
                    own[source],
                )


@invariant("BPMN 10.4.2", about="data_before")
def outputs_arrive_at_completion(t: Transition) -> str | None:
    """As a task completes, each output that it has produced is copied to its target."""
    after = t.commits[0].after if t.commits else t.data_before or {}
    for owner, name, value in _copied_outputs(t):
        if not (t.instance.state is State.FAILED or same(after[owner].get(name), value)):
            return f"{name} did not get its output"
    return None


@coverage("BPMN 10.4.1", about="commits")
def a_write_is_hidden_from_a_watch(t: Transition) -> object:
    """A script writes a sub-process's variable while a condition outside is armed."""
    inner = (
        owner for owner, _, _ in _script_writes(t) if owner.scope and not isinstance(owner.node, ScriptTask)
    )
    return any(
        watch.data_scope is owner.scope for owner in inner for watch in t.ledger.conditions(t.instance)
    )


@coverage("BPMN 10.4.1", about="commits")
def two_visits_hold_one_name(t: Transition) -> object:
    """A script writes a variable that another visit of the same node has too."""
    twins = (
        token
        for owner, _, _ in _script_writes(t)
        for token in t.commits[0].before
        if token.node is owner.node and token is not owner
    )
    return next(twins, None)


@coverage("BPMN 10.4.2", about="data_before")
def an_output_fires_a_watch(t: Transition) -> object:
    """The sweep of what an association has copied fires a condition."""
    return t.fires and any(_copied_outputs(t))
