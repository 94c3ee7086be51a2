"""The standard's spelling in the engine's own, in which a variable is known by the id of what declares it."""

import re
from typing import Any

from lxml import etree
from SpiffWorkflow.bpmn.specs.data_spec import DataObject
from SpiffWorkflow.bpmn.specs.mixins.multiinstance_task import MultiInstanceTask

from conformance.errors import Refusal
from refengine.bpmn.document import BPMN, Element, text_of

PLAIN_TASK = "pass  # This was a plain task."

_ISO_8601 = re.compile(r"(P|R\d*/|\d{4}-)[\w:/.,+-]+")
_VARIABLE = re.compile(r"(?:[$#]\{|=)?\s*(\w+)\s*\}?")
_LOOP_DATA = ("loopDataInputRef", "loopDataOutputRef")
_LOOP_ITEMS = ("inputDataItem", "outputDataItem")


def respell_file(root: Element) -> None:
    # The engine takes a plain task for a manual one.
    for task in list(root.iter(f"{BPMN}task")):
        task.tag = f"{BPMN}scriptTask"
        etree.SubElement(task, f"{BPMN}script").text = PLAIN_TASK
    # A timer's text is a Python expression.
    for timer in root.iter(*_tags("timeDuration", "timeCycle", "timeDate")):
        if _ISO_8601.fullmatch(text := text_of(timer)):
            timer.text = repr(text)
    by_id = {element.get("id", ""): element for element in root.iterfind(".//*[@id]")}
    for loop in root.findall(f".//{BPMN}multiInstanceLoopCharacteristics"):
        _respell_loop(loop, by_id)
        _respell_vendors_loop(loop)
    for process in root.iterchildren(f"{BPMN}process"):
        _declare_data_objects(process)


def _declare_data_objects(process: Element) -> None:
    """All the variables of a process are its data objects, so an association finds them there."""
    declared = process.findall(f"{BPMN}property") + process.findall(f"{BPMN}ioSpecification/*[@name]")
    names = {each.get("id"): each.get("name") or each.get("id", "") for each in declared}
    for end in list(process.iter(*_tags("sourceRef", "targetRef"))):
        if name := names.get(text_of(end)):
            end.text = f"reference to {name}"
            etree.SubElement(process, f"{BPMN}dataObject", id=f"variable {name}", name=name)
            etree.SubElement(
                process, f"{BPMN}dataObjectReference", id=end.text, dataObjectRef=f"variable {name}"
            )


def _respell_loop(loop: Element, by_id: dict[str, Element]) -> None:
    """A collection and its item are plain task data, with no data input or output between."""
    activity = next(loop.iterancestors())
    names = {item.get("name") for item in loop.iterchildren(*_tags(*_LOOP_ITEMS))}
    for reference in loop.iterchildren(*_tags(*_LOOP_DATA)):
        if (declared := by_id.get(text_of(reference))) is not None:
            reference.text = declared.get("name") or reference.text
            names.add(reference.text)
    for association in list(activity.iterchildren(*_tags("dataInputAssociation", "dataOutputAssociation"))):
        ends = [by_id.get(text_of(end)) for end in association]
        joined = {None if end is None else end.get("name") for end in ends}
        if len(joined) == 1 and joined <= names - {None}:  # A plain copy between two things of one name.
            activity.remove(association)
            for inputs_and_outputs in activity.iterchildren(f"{BPMN}ioSpecification"):
                for end in [each for each in inputs_and_outputs if each in ends]:
                    inputs_and_outputs.remove(end)
    for inputs_and_outputs in activity.findall(f"{BPMN}ioSpecification"):
        if not list(inputs_and_outputs.iterchildren(*_tags("dataInput", "dataOutput"))):
            activity.remove(inputs_and_outputs)


def _respell_vendors_loop(loop: Element) -> None:
    """Camunda and Flowable name the collection on the loop, and Zeebe on an extension."""
    holders = [loop, *loop.iterfind(f"{BPMN}extensionElements/*")]
    given = {etree.QName(key).localname: value for each in holders for key, value in each.items()}
    collection = given.get("collection") or given.get("inputCollection")
    if not collection or list(loop.iterchildren(*_tags("loopCardinality", "loopDataInputRef"))):
        return
    if not (plain := _VARIABLE.fullmatch(collection)):
        raise Refusal("unsupported", f"the engine loops over a variable, and not over {collection!r}")
    etree.SubElement(loop, f"{BPMN}loopDataInputRef").text = plain[1]
    if item := given.get("elementVariable") or given.get("inputElement"):
        etree.SubElement(loop, f"{BPMN}inputDataItem", id=item)


def respell_process(scopes: list[Any]) -> None:
    """Done after parsing, since names need not be unique and ids must. The process is the first scope."""
    for scope in scopes:
        _rename_variables(scope)
    specs = [spec for scope in scopes for spec in scope.task_specs.values()]
    loops = [spec for spec in specs if isinstance(spec, MultiInstanceTask)]
    items = {each.bpmn_id for loop in loops for each in (loop.input_item, loop.output_item) if each}
    for loop in loops:
        for collection, associations in (
            (loop.data_input, loop.data_input_associations),
            (loop.data_output, loop.data_output_associations),
        ):
            if collection is None:
                continue
            name = collection.bpmn_id
            if not any(name in scope.data_objects for scope in scopes):
                if name in items:  # That of a loop further out, which is task data already.
                    continue
                scopes[0].data_objects[name] = DataObject(name)
            # Task data is filled from a data object, and emptied into one, by an association.
            associations.append(DataObject(name))


def _rename_variables(scope: Any) -> None:
    declared = [*scope.data_objects.values(), *_inputs_and_outputs(scope)]
    for spec in scope.task_specs.values():
        declared += _inputs_and_outputs(spec)
        if isinstance(spec, MultiInstanceTask):
            declared += filter(None, [spec.input_item, spec.output_item])
    for variable in declared:
        variable.bpmn_id = variable.bpmn_name or variable.bpmn_id
    scope.data_objects = {each.bpmn_id: each for each in scope.data_objects.values()}


def _inputs_and_outputs(spec: Any) -> list[Any]:
    declared = spec.io_specification
    return [*declared.data_inputs, *declared.data_outputs] if declared else []


def _tags(*kinds: str) -> list[str]:
    return [BPMN + kind for kind in kinds]
