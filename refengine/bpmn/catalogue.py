"""Every kind of element and of event definition that the kit knows.

The loader, the table compiler, the survey of needs, the capabilities, the generator, the diagrams and the
manual's tables all read this.
"""

from collections.abc import Mapping

from attrs import evolve

from refengine.bpmn.kinds import (
    Attribute,
    Bare,
    Capability,
    Compensated,
    Condition,
    DefinitionKind,
    ElementKind,
    Family,
    LeftOut,
    LoopKind,
    Position,
    Reference,
    Time,
    Use,
)

BOUNDARIES = (Position.INTERRUPTING_BOUNDARY, Position.NON_INTERRUPTING_BOUNDARY)
HANDLER_STARTS = (Position.INTERRUPTING_START, Position.NON_INTERRUPTING_START)
CATCHING = frozenset(
    {Position.PROCESS_START, Position.CATCH, Position.GATEWAY_ARM, *BOUNDARIES, *HANDLER_STARTS}
)
THROWING = frozenset({Position.THROW, Position.END})

# Event definitions

CONDITIONAL = DefinitionKind(
    name="conditional",
    tag="conditionalEventDefinition",
    phrase="when",
    form=Condition(Capability("dependencies", "conditions that declare the paths they read")),
    positions=CATCHING,
    capability=Capability("conditional", "conditional events"),
    generated=Use.AWAITED,
    examples={
        "when total > 100": (
            "A [condition](supported.md#conditions). It is rewritten in each engine's own language."
        ),
        "when order.total > limit depending on order.total, limit": "A condition with a dependency list.",
        "when ready depending on nothing": "An empty list, which an engine must reject.",
    },
)
SIGNAL = DefinitionKind(
    name="signal",
    tag="signalEventDefinition",
    phrase="signal",
    form=Reference("signal", "signalRef"),
    positions=CATCHING | THROWING,
    capability=Capability("signal", "signal events, and the `signal` operation"),
    also_needs={
        Position.PROCESS_START: Capability("signal-start", "processes that start on a signal"),
        Position.END: Capability("signal-end", "end events that throw a signal"),
    },
    generated=Use.AWAITED,
    examples={
        "signal go": "A signal. Its id in the XML differs from its name.",
        'signal "order paid" with id paid': "A name with spaces, and an id of your choice.",
    },
)
MESSAGE = DefinitionKind(
    name="message",
    tag="messageEventDefinition",
    phrase="message",
    form=Reference("message", "messageRef"),
    positions=CATCHING | THROWING,
    capability=Capability("message", "message events, receive tasks, and the `message` operation"),
    generated=Use.AWAITED,
    examples={
        "message payment": "A message, written like a signal.",
        "message payment keyed by region, order": (
            "With a [correlation key](supported.md#messages). Each property is bound to that variable."
        ),
    },
)
CALENDAR = Capability(
    "calendar",
    "timers with a date, months or years; `reset` sets the clock to 2030-01-01T00:00:00Z, in UTC",
)
TIMER_START = Capability("timer-start", "processes that start on a timer, counted from `deploy`")
TIMER = DefinitionKind(
    name="timer",
    tag="timerEventDefinition",
    phrase="",
    form=Time(
        {"timeDuration": "after", "timeCycle": "every", "timeDate": "at"},
        Capability("repeating-timer", "timers with a cycle"),
        CALENDAR,
        Capability("timer-expression", "timers whose time is an expression in the adapter's dialect"),
    ),
    positions=CATCHING,
    capability=Capability("timer", "timer events, and the `advance` operation"),
    also_needs={Position.PROCESS_START: TIMER_START},
    generated=Use.AWAITED,
    examples={
        "after 2 hours": "A timer, in seconds, minutes, hours, days, weeks, months or years.",
        "at 2030-03-01T09:00:00Z": "A timer with a date. The clock starts at 2030-01-01T00:00:00Z.",
        "every 1 day": "A timer that repeats without end.",
        "every 1 day, 3 times": "A timer that fires three times.",
        "every 1 week, from 2030-01-07T09:00:00Z": "A cycle whose first fire is at that date.",
        "every 1 month, 3 times, until 2030-12-31T09:00:00Z": "A cycle whose last fire is at that date.",
        "after the value of delay": "The expression gives an ISO 8601 text. So too with `at` and `every`.",
    },
)
TERMINATE = DefinitionKind(
    name="terminate",
    tag="terminateEventDefinition",
    phrase="",
    form=Bare(),
    positions=frozenset({Position.END}),
    capability=Capability("terminate", "terminate end events"),
    generated=Use.OWN_BLOCK,
    examples={},
)
LINK = DefinitionKind(
    name="link",
    tag="linkEventDefinition",
    phrase="link",
    form=Attribute("name"),
    positions=frozenset({Position.THROW, Position.CATCH}),
    capability=Capability("link", "link events"),
    passes_through=True,
    generated=Use.JUMP,
    examples={"link later": "A link. A throw event leads to the catch event of that name in its scope."},
)
ERROR = DefinitionKind(
    name="error",
    tag="errorEventDefinition",
    phrase="error",
    form=Reference("error", "errorRef", code="errorCode", optional=True),
    positions=frozenset({Position.END, Position.INTERRUPTING_BOUNDARY, Position.INTERRUPTING_START}),
    capability=Capability("error", "error events"),
    generated=Use.OWN_BLOCK,
    examples={
        "error sold-out": "An error, whose code is its name.",
        "error declined with code 402": "An error with a code of your choice.",
        "error": "Catches an error of any code.",
    },
)
ESCALATION = DefinitionKind(
    name="escalation",
    tag="escalationEventDefinition",
    phrase="escalation",
    form=Reference("escalation", "escalationRef", code="escalationCode", optional=True),
    positions=frozenset({*THROWING, *BOUNDARIES, *HANDLER_STARTS}),
    capability=Capability("escalation", "escalation events"),
    generated=Use.OWN_BLOCK,
    examples={"escalation late": "An escalation, written like an error."},
)
COMPENSATE = DefinitionKind(
    name="compensation",
    tag="compensateEventDefinition",
    phrase="compensate",
    form=Compensated("activityRef", "waitForCompletion"),
    # Whether a boundary or a start interrupts does not apply to it, so modellers write either.
    positions=frozenset({*THROWING, *BOUNDARIES, *HANDLER_STARTS}),
    capability=Capability("compensate", "compensation"),
    generated=Use.OWN_BLOCK,
    examples={
        "compensate": "Compensates all the completed activities that the event can see.",
        "compensate book": "Compensates that activity.",
        "compensate book without waiting": "The token goes on while the handlers run.",
    },
)
CANCEL = DefinitionKind(
    name="cancel",
    tag="cancelEventDefinition",
    phrase="cancel",
    form=Bare(),
    positions=frozenset({Position.END, Position.INTERRUPTING_BOUNDARY}),
    capability=Capability("cancel", "cancel events"),
    generated=Use.OWN_BLOCK,
    examples={"cancel": "On an end event, cancels its transaction. On a boundary of that, catches it."},
)

DEFINITIONS: tuple[DefinitionKind, ...] = (
    *(CONDITIONAL, SIGNAL, MESSAGE, TIMER, TERMINATE),
    *(LINK, ERROR, ESCALATION, COMPENSATE, CANCEL),
)

# Elements

_BOUNDARY = Capability("boundary", "boundary events")
_NON_INTERRUPTING = Capability("non-interrupting", "non-interrupting boundaries and event sub-processes")
_EVENT_GATEWAY = Capability("event-gateway", "event-based gateways")
_EVENT_SUB_PROCESS = Capability("event-sub-process", "event sub-processes")
MULTIPLE_DEFINITIONS = Capability("multiple-definitions", "several definitions on one event")
PARALLEL_MULTIPLE = Capability("parallel-multiple", "events that wait for all of their definitions")

CALLS_GLOBAL_TASK = Capability("global-task", "call activities that call a global task")
DATA_ASSOCIATION = Capability("data-association", "associations that fill a data input or read a data output")

# What an event with any definition needs, for where it stands.
NEEDS_AT: Mapping[Position, tuple[Capability, ...]] = {
    Position.INTERRUPTING_BOUNDARY: (_BOUNDARY,),
    Position.NON_INTERRUPTING_BOUNDARY: (_BOUNDARY, _NON_INTERRUPTING),
    Position.GATEWAY_ARM: (_EVENT_GATEWAY,),
    Position.INTERRUPTING_START: (_EVENT_SUB_PROCESS,),
    Position.NON_INTERRUPTING_START: (_EVENT_SUB_PROCESS, _NON_INTERRUPTING),
}


def _event(
    phrase: str,
    tag: str,
    stem: str,
    *positions: Position,
    capability: Capability | None = None,
    definition: DefinitionKind | None = None,
    **attributes: str,
) -> ElementKind:
    return ElementKind(
        phrase=phrase,
        tag=tag,
        attributes=attributes,
        family=Family.EVENT,
        capability=capability,
        positions=positions,
        definition=definition,
        generated=Use.OWN_BLOCK,
        stem=stem,
    )


def _outside_work(phrase: str, tag: str, definition: DefinitionKind | None = None) -> ElementKind:
    return ElementKind(
        phrase=phrase,
        tag=tag,
        family=Family.TASK,
        capability=None,
        definition=definition,
        generated=LeftOut("it stands for outside work, and completes as a task does"),
    )


def _global_task(phrase: str, tag: str, left_out: str = "", **script_attributes: str) -> ElementKind:
    return ElementKind(
        phrase=phrase,
        tag=tag,
        attributes=script_attributes,
        family=Family.CALLABLE,
        capability=CALLS_GLOBAL_TASK,
        has_script=bool(script_attributes),
        generated=LeftOut(left_out) if left_out else Use.OWN_BLOCK,
    )


# fmt: off
ELEMENTS: tuple[ElementKind, ...] = (
    START_EVENT := _event(
        "start event", "startEvent", "start", Position.PROCESS_START, Position.SUB_PROCESS_START),
    END_EVENT := _event(
        "end event", "endEvent", "end", Position.END),
    TERMINATE_END_EVENT := _event(
        "terminate end event", "endEvent", "stop", Position.END, definition=TERMINATE),
    CATCH_EVENT := _event(
        "catch event", "intermediateCatchEvent", "catch", Position.CATCH, Position.GATEWAY_ARM),
    THROW_EVENT := _event(
        "throw event", "intermediateThrowEvent", "throw", Position.THROW),
    INTERRUPTING_BOUNDARY := _event(
        "interrupting boundary", "boundaryEvent", "on", Position.INTERRUPTING_BOUNDARY,
        capability=_BOUNDARY, cancelActivity="true"),
    NON_INTERRUPTING_BOUNDARY := _event(
        "non-interrupting boundary", "boundaryEvent", "on", Position.NON_INTERRUPTING_BOUNDARY,
        capability=_BOUNDARY, cancelActivity="false"),
    INTERRUPTING_START := _event(
        "interrupting start", "startEvent", "on", Position.INTERRUPTING_START, isInterrupting="true"),
    NON_INTERRUPTING_START := _event(
        "non-interrupting start", "startEvent", "on", Position.NON_INTERRUPTING_START,
        isInterrupting="false"),
    COMPENSATION_BOUNDARY := ElementKind(
        phrase="compensation boundary", tag="boundaryEvent", family=Family.EVENT, definition=COMPENSATE,
        positions=(Position.INTERRUPTING_BOUNDARY,), leads_to_handler=True,
        capability=_BOUNDARY, generated=Use.OWN_BLOCK, stem="undo"),
    COMPENSATION_START := ElementKind(
        phrase="compensation start", tag="startEvent", family=Family.EVENT, definition=COMPENSATE,
        positions=(Position.INTERRUPTING_START,), capability=None, generated=Use.OWN_BLOCK, stem="undo"),

    TASK := ElementKind(
        phrase="task", tag="task", family=Family.TASK,
        capability=None, generated=Use.OWN_BLOCK, stem="step"),
    USER_TASK := ElementKind(
        phrase="user task", tag="userTask", family=Family.TASK,
        capability=None, generated=Use.OWN_BLOCK, stem="task"),
    RECEIVE_TASK := ElementKind(
        phrase="receive task", tag="receiveTask", family=Family.TASK, definition=MESSAGE,
        capability=MESSAGE.capability, generated=Use.OWN_BLOCK, stem="receive"),
    INSTANTIATING_TASK := ElementKind(
        phrase="instantiating receive task", tag="receiveTask", attributes={"instantiate": "true"},
        family=Family.TASK, definition=MESSAGE, capability=MESSAGE.capability,
        generated=LeftOut("it starts a process as a message start event does")),
    SCRIPT_TASK := ElementKind(
        phrase="script task", tag="scriptTask", attributes={"scriptFormat": "portable"}, family=Family.TASK,
        has_script=True, capability=Capability("script", "script tasks"),
        generated=Use.OWN_BLOCK, stem="script"),
    *(OUTSIDE_WORK := (
        _outside_work("service task", "serviceTask"),
        SEND_TASK := evolve(
            _outside_work("send task", "sendTask", MESSAGE), generated=Use.OWN_BLOCK, stem="send"),
        _outside_work("manual task", "manualTask"),
        _outside_work("business rule task", "businessRuleTask"))),
    CALL_ACTIVITY := ElementKind(
        phrase="call activity", tag="callActivity", family=Family.TASK,
        capability=Capability("call-activity", "call activities"), generated=Use.OWN_BLOCK, stem="call"),

    EXCLUSIVE_GATEWAY := ElementKind(
        phrase="exclusive gateway", tag="exclusiveGateway", family=Family.GATEWAY,
        shape={"isMarkerVisible": "true"}, capability=None, generated=Use.OWN_BLOCK, stem="merge"),
    PARALLEL_GATEWAY := ElementKind(
        phrase="parallel gateway", tag="parallelGateway", family=Family.GATEWAY,
        capability=None, generated=Use.OWN_BLOCK, stem="fork"),
    INCLUSIVE_GATEWAY := ElementKind(
        phrase="inclusive gateway", tag="inclusiveGateway", family=Family.GATEWAY,
        capability=Capability("inclusive-gateway", "inclusive gateways"), generated=Use.SPLIT, stem="some"),
    EVENT_BASED_GATEWAY := ElementKind(
        phrase="event-based gateway", tag="eventBasedGateway", family=Family.GATEWAY,
        capability=_EVENT_GATEWAY, generated=Use.OWN_BLOCK, stem="race"),

    SUB_PROCESS := ElementKind(
        phrase="sub-process", tag="subProcess", family=Family.SCOPE,
        capability=Capability("sub-process", "embedded sub-processes"), generated=Use.SCOPE, stem="box"),
    EVENT_SUB_PROCESS := ElementKind(
        phrase="event sub-process", tag="subProcess", attributes={"triggeredByEvent": "true"},
        family=Family.SCOPE, capability=_EVENT_SUB_PROCESS, generated=Use.OWN_BLOCK, stem="handler"),
    TRANSACTION := ElementKind(
        phrase="transaction", tag="transaction", family=Family.SCOPE,
        capability=Capability("transaction", "transactions"), generated=Use.SCOPE, stem="deal"),

    PROPERTY := ElementKind(
        phrase="property", tag="property", family=Family.DATA,
        capability=None, generated=Use.OWN_BLOCK),
    DATA_OBJECT := ElementKind(
        phrase="data object", tag="dataObject", family=Family.DATA,
        capability=None, generated=Use.OWN_BLOCK),
    DATA_INPUT := ElementKind(
        phrase="data input", tag="dataInput", family=Family.DATA,
        capability=None, generated=Use.OWN_BLOCK),
    DATA_OUTPUT := ElementKind(
        phrase="data output", tag="dataOutput", family=Family.DATA,
        capability=None, generated=Use.OWN_BLOCK),

    *(GLOBAL_TASKS := (
        GLOBAL_TASK := _global_task("global task", "globalTask"),
        GLOBAL_USER_TASK := _global_task("global user task", "globalUserTask"),
        GLOBAL_SCRIPT_TASK := _global_task(
            "global script task", "globalScriptTask", "what it sees is a ruling", scriptLanguage="portable"),
        _global_task("global manual task", "globalManualTask", "it completes as a global task does"),
        _global_task(
            "global business rule task", "globalBusinessRuleTask", "it completes as a global task does"))),
)
# fmt: on

WAIT_STATES = (USER_TASK, RECEIVE_TASK, CATCH_EVENT, EVENT_BASED_GATEWAY)  # What `waiting` lists.

# Loops

STANDARD_LOOP = LoopKind(
    tag="standardLoopCharacteristics",
    capability=Capability("standard-loop", "activities that repeat while a condition holds"),
    counters=("loopCounter",),
    examples={
        "while n < 3": "Runs once, and again while the condition holds.",
        "while n < 3, tested first, at most 5 times": "Tests before the first run too, and has a maximum.",
    },
)
MULTI_INSTANCE = LoopKind(
    tag="multiInstanceLoopCharacteristics",
    capability=Capability("multi-instance", "multi-instance activities, by cardinality or collection"),
    counters=(
        *("loopCounter", "numberOfInstances", "numberOfActiveInstances"),
        *("numberOfCompletedInstances", "numberOfTerminatedInstances"),
    ),
    examples={
        "3 times in parallel": "Multi-instance, by cardinality.",
        "for each item in items in parallel": "By collection. Each iteration has its own `item`.",
        "count + 1 times in sequence": "One after the other. A cardinality is any expression.",
        "3 times in parallel, until numberOfCompletedInstances == 2": "With a completion condition.",
        "3 times in sequence, collecting result in results": "Lists each iteration's own `result`.",
    },
)
LOOPS = (STANDARD_LOOP, MULTI_INSTANCE)
LOOP_OUTPUT = Capability("loop-output", "multi-instance activities that collect a value from each iteration")
