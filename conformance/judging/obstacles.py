"""Why a scenario cannot be judged on an engine that would take its models, one by one, without complaint."""

import re
from collections.abc import Iterator

from conformance import __version__
from conformance.loaded import load_cached
from conformance.protocol.client import Hello
from conformance.scenarios.expectations import HasValue
from conformance.scenarios.meanings import changed_meaning
from conformance.scenarios.plan import Plan
from refengine.bpmn.catalogue import OUTSIDE_WORK, USER_TASK
from refengine.bpmn.document import BPMN, Document, Element
from refengine.errors import ModelError
from refengine.loading.writes import dropped_writes

_BUILT_ON_THE_REFERENCE = ("reference", "shuffled", "mutant")


def is_built_on_the_reference(hello: Hello) -> bool:
    return hello.name.partition(":")[0] in _BUILT_ON_THE_REFERENCE and hello.version == __version__


def obstacle(plan: Plan, hello: Hello) -> str | None:
    # Anyone may call their engine "reference", so the name alone never skips the check of meanings.
    dropped = obstacle_on_the_reference(plan) if is_built_on_the_reference(hello) else None
    return dropped or changed_meaning(plan, hello.dialect, hello.wants_model)


def obstacle_on_the_reference(plan: Plan) -> str | None:
    """The loader sees no scenario, so it only notes a dropped write that this one's checks make matter."""
    checked = {str(each.path[0]) for each in plan.expectations if isinstance(each, HasValue)}
    if not checked:
        return None
    try:
        files = [load_cached(xml) for xml in plan.models]
    except ModelError:
        return None  # `deploy` says why.
    for write in (write for file in files for write in file.dropped_writes):
        if write.variable is None or write.variable in checked:
            variable = write.variable or min(checked)
            return f"{write.cause} may change {variable!r}, which the scenario checks; that is not supported"
    return None


def lost_result(plan: Plan, hello: Hello) -> str | None:
    """Why a failure may be ours: a task was deployed without the work that gives a variable its value.

    It is asked only after a failure, since a scenario may pass without ever reaching that task.
    """
    for xml in plan.models:
        if (sent := hello.without_outside_work(xml)) != xml:
            plan.data_flow.catch_up()
            kept = set(_writes(sent))
            for line, cause, variable in (each for each in _writes(xml) if each not in kept):
                if matters := [name for name in sorted(plan.data_flow.read) if variable in (name, None)]:
                    return (
                        f"line {line}: a task's work is not run, so {cause} does not write {matters[0]!r}, "
                        "which the scenario or its model reads; hold the task, and complete it with that"
                    )
    return None


def lost_source(plan: Plan, hello: Hello, observed: str) -> str | None:
    """Likewise: JUEL misses a variable that a task's mapping reads, and that only such work could give."""
    if not (missed := re.search(r"Cannot resolve identifier '(\w+)'", observed)):
        return None
    plan.data_flow.catch_up()
    changed = (xml for xml in plan.models if hello.without_outside_work(xml) != xml)
    for xml in changed if missed[1] not in plan.data_flow.written else ():
        for parameter in _parameters_for_work(Document(xml)):
            if missed[1] in re.findall(r"\w+", "".join(parameter.itertext())):
                return (
                    f"line {parameter.sourceline}: a task's work is not run, so nothing gives {missed[1]!r}, "
                    "which a mapping reads; start the instance with it, or hold the task that gives it"
                )
    return None


def _parameters_for_work(document: Document) -> Iterator[Element]:
    for task in document.root.iter(*(BPMN + kind.tag for kind in (*OUTSIDE_WORK, USER_TASK))):
        yield from task.iter("{*}inputParameter")
        if task.tag != BPMN + USER_TASK.tag:
            yield from task.iter("{*}outputParameter")


def _writes(xml: str) -> Iterator[tuple[int | None, str, str | None]]:
    document = Document(xml)
    for process in document.root.iterchildren(f"{BPMN}process"):
        for write in dropped_writes(document, process):
            yield write.element.sourceline, write.cause, write.variable
