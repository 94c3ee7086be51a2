"""Event definitions to triggers."""

import re
from datetime import timedelta

from refengine.clock import parse_duration
from refengine.language.evaluation import compile_test
from refengine.language.paths import Path, parse_path
from refengine.loading.document import BPMN, Document, Element, flag, kind_of, text_of
from refengine.loading.formulas import read_condition
from refengine.model import Conditional, Message, Signal, Timer, Trigger

CONFORMANCE_NAMESPACE = "urn:bpmn-conformance:1"
_CONFORMANCE = f"{{{CONFORMANCE_NAMESPACE}}}"
_CAMUNDAS = ("{http://camunda.org/schema/1.0/bpmn}", "{http://operaton.org/schema/1.0/bpmn}")
_ZEEBE_FILTER = "{http://camunda.org/schema/zeebe/1.0}conditionalFilter"
_FLOWABLES = ("{http://flowable.org/bpmn}", "{http://activiti.org/bpmn}")

TRIGGERS = ("conditional", "signal", "message", "timer")


def definitions_of(document: Document, event: Element) -> list[tuple[str, Element]]:
    """Each definition, inline or referred to, with its kind: `signal`, `terminate`, `error`..."""
    definitions = []
    for child in event.iterchildren(f"{BPMN}*"):
        referred = kind_of(child) == "eventDefinitionRef"
        definition = document.resolve(child, "event definition", child.text) if referred else child
        if definition is not None and kind_of(definition).endswith("EventDefinition"):
            definitions.append((kind_of(definition).removesuffix("EventDefinition"), definition))
        elif definition is not None and referred:
            document.reject(child, f"{child.text!r} is not an event definition")
    if len(definitions) > 1 and flag(event, "parallelMultiple"):
        document.refuse(event, "parallel multiple events are not supported")
    return definitions


def read_triggers(document: Document, event: Element) -> list[Trigger]:
    """What a catch event, a boundary, a receive task or the start of an event sub-process waits for."""
    if kind_of(event) == "receiveTask":
        definitions = [("message", event)]
    elif not (definitions := definitions_of(document, event)):
        document.reject(event, "it has no trigger")
    triggers: list[Trigger | None] = []
    for kind, definition in definitions:
        match kind:
            case "conditional":
                if definition not in document.conditionals:
                    document.conditionals[definition] = _read_conditional(document, definition)
                triggers.append(document.conditionals[definition])
            case "signal":
                triggers.append(Signal(signal_name(document, definition)))
            case "message":
                triggers.append(_read_message(document, definition))
            case "timer":
                triggers.append(_read_timer(document, definition))
            case _:
                document.refuse(event, f"{kind} events are not supported")
    return [trigger for trigger in triggers if trigger]


def signal_name(document: Document, definition: Element) -> str:
    """SRD-020 §10.4: a signal is its name. The id only links an event to that name."""
    signal = document.resolve(definition, "signal", definition.get("signalRef"))
    if signal is None:
        return ""
    if kind_of(signal) != "signal":
        document.reject(definition, f"{signal.get('id')!r} is not a signal")
    elif not signal.get("name", "").strip():
        document.reject(signal, "it has no name, and signals are matched by name")
    if any(signal.get(f"{vendor}scope") == "processInstance" for vendor in _FLOWABLES):
        document.refuse(signal, "signals scoped to one instance are not supported")
    return _fixed_name(document, signal)


def _fixed_name(document: Document, declaration: Element) -> str:
    name = declaration.get("name", "")
    if name.startswith("=") or "${" in name or "#{" in name:
        document.refuse(
            declaration, f"its name {name[:60]!r} is an expression, and only fixed names are read"
        )
    return name


def _read_message(document: Document, definition: Element) -> Message | None:
    if not definition.get("messageRef"):
        document.refuse(definition, "it names no message, so none could be sent to it")
        return None
    message = document.resolve(definition, "message", definition.get("messageRef"))
    if message is None:
        return None
    if kind_of(message) != "message":
        document.reject(definition, f"{message.get('id')!r} is not a message")
    elif not message.get("name", "").strip():
        document.refuse(message, "it has no name, and messages are sent by name")
    return Message(_fixed_name(document, message))


def _read_conditional(document: Document, definition: Element) -> Conditional | None:
    dependencies = _read_dependencies(document, definition)
    if any(definition.get(f"{vendor}variableEvents") for vendor in _CAMUNDAS):
        document.refuse(definition, "filtering by variableEvents is not supported")
    if any(any(each.values()) for each in definition.iter(_ZEEBE_FILTER)):
        document.refuse(definition, "filtering by zeebe:conditionalFilter is not supported")
    condition = definition.find(f"{BPMN}condition")
    if condition is None:
        document.reject(definition, "it has no condition")
        return None
    expression = read_condition(document, condition)
    return Conditional(expression, compile_test(expression), dependencies) if expression else None


def declared_paths(definition: Element) -> list[str] | None:
    """None if the condition declares nothing, which differs from declaring an empty list."""
    names = [name for vendor in _CAMUNDAS if (name := definition.get(f"{vendor}variableName"))]
    declarations = list(definition.iter(f"{_CONFORMANCE}dependencies"))
    paths = [text_of(path) for each in declarations for path in each.iterchildren(f"{_CONFORMANCE}path")]
    return names + paths if names or declarations else None


def _read_dependencies(document: Document, definition: Element) -> tuple[Path, ...]:
    """SRD-048 FR-2: a declaration has at least one path, and each must parse."""
    declared = declared_paths(definition)
    if declared == []:
        document.reject(definition, "its dependency list is empty, so it would never be evaluated again")
    paths = []
    for text in declared or ():
        try:
            paths.append(parse_path(text))
        except ValueError as error:
            document.reject(definition, f"bad dependency: {error}")
    return tuple(paths)


def _read_timer(document: Document, definition: Element) -> Timer | None:
    times = {kind_of(child): text for child in definition if (text := text_of(child))}
    try:
        match sorted(times.keys() & {"timeCycle", "timeDate", "timeDuration"}):
            case ["timeDuration"]:
                return Timer(parse_duration(times["timeDuration"]), 1)
            case ["timeCycle"]:
                return _parse_cycle(times["timeCycle"])
            case ["timeDate"]:
                raise ValueError("it names a date, and the virtual clock has no calendar")
            case _:
                raise ValueError("it needs either a duration or a cycle")
    except ValueError as error:
        document.refuse(definition, f"cannot run the timer: {error}")
        return None


def _parse_cycle(text: str) -> Timer:
    cycle = re.fullmatch(r"R([1-9][0-9]{0,17})?/(P[^/]*)", text)
    if not cycle:
        raise ValueError(f"{text[:40]!r} is not a cycle like R3/PT1H or R/PT1H")
    interval = parse_duration(cycle[2])
    if interval == timedelta(0):
        raise ValueError("its cycle takes no time")
    return Timer(interval, int(cycle[1]) if cycle[1] else None)
