"""Whose each variable is, and what a watch can see, worked out apart from the engine's own rules."""

from refengine import Instance
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Token, Watch, outwards
from refengine.core.model import Conditional, Role
from refengine.elements.data.mappings import Mappings
from refengine.errors import EvaluationError

Data = dict[Token, Variables]  # By the visit that they belong to. The instance's are its root's.


def data_of(instance: Instance) -> Data:
    """A copy."""
    return {
        token: own.copy() for token, own in (*instance.locals.items(), (instance.root, instance.variables))
    }


def declarer(data: Data, scope: Token, name: str) -> Token:
    """By the model. A loop's own variables are in none, so they are where they are found."""
    for token in outwards(scope):
        mappings = token.node.data
        if isinstance(mappings, Mappings):
            inputs = (each.variable for each in mappings.inputs)
            if name in (*mappings.declared, *mappings.produced, *inputs) or mappings.keeps_all:
                return token
        elif name in data.get(token, ()):
            return token
    return token


def truth(watch: Watch, instance: Instance) -> bool | None:
    """On the data as it is now. None if it has no condition, or that cannot be evaluated."""
    if not isinstance(condition := watch.wait.trigger, Conditional):
        return None
    scope = watch.owner if watch.wait.role is Role.HANDLER else watch.owner.scope
    variables = instance.variables
    for token in reversed(list(outwards(scope))) if instance.locals else ():
        variables = variables | instance.locals.get(token, {})
    try:
        return condition.holds(variables)
    except EvaluationError:
        return None
