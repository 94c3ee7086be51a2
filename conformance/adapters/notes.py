"""What the shipped adapters do for their engines, for a reader who has not seen this kit."""

ASSISTS = {
    "re-evaluate": "After each write, the engine was asked to evaluate its waiting conditional events again.",
    "evaluate-conditions": "After each write, `evaluateConditionalEvents` was called for the instance.",
    "script-variables": "Scripts read and wrote the instance's variables, and not their own task's data.",
    "sub-process-variables": "Conditions and scripts in a sub-process were given the instance's variables.",
    "carry-signals": "A thrown signal was handed to every other active instance.",
    "start-on-signal": "Each process that starts on a signal was started for it.",
    "match-by-name": "A signal or message was sent under each id that has its name.",
    "refresh-timers": "The clock was virtual, and `refresh_timers` was called at each deadline.",
    "run-jobs": "There was no job executor: the clock was set to each due job in turn, and the job executed.",
    "run-plain-tasks": "Each plain task was replaced by a script task that does nothing.",
    "choose-receiver": "Of several executions that waited for a message, the oldest was given it.",
    "trigger-receive-task": "A receive task was given its message by a call of `trigger`.",
    "correlate-by-query": "A published message was given to a wait that a query of variables had found.",
    "carry-messages": "A message was taken from its sender, or from outside, to an instance that waited.",
    "infer-completion": "A completion that the engine does not report was inferred from what it did.",
    "count-queued-tokens": "Tokens that queue before an activity were counted as waiting at it.",
    "stop-on-error": "An instance with an exception or an uncaught error was stopped, as failed.",
    "order-completions": "The clock stood still, so each compensation subscription was given a later time.",
    "omit-interrupted": "A sub-process that its own throw interrupted was not counted as completed.",
    "loop-variables": "A loop marker's expression was given the instance's variables.",
    "timer-variables": "A timer's expression was given the instance's variables.",
    "loop-counters": "`loopCounter` and the `numberOf...` attributes were counted for the engine.",
    "store-loop-output": "The results that a loop had gathered were written to its output collection.",
    "store-payload": "A message's variables were written to the instance as it was caught.",
    "keep-callee-variables": "What a callee without outputs handed back was kept out of its caller's data.",
    "pass-call-data": "A call activity's inputs were made its callee's variables, and its outputs read.",
    "start-on-message": "The process that starts on a message was started for it.",
    "start-on-timer": "A process that starts on a timer was started at deployment, and listed once it fired.",
    "run-long-timers": "A timer of about 25 days or more, which the engine never sets, was run when due.",
}

_AS_A_SERVICE_TASK = (
    "JUEL has no assignment, so each script task was deployed as a service task: `a = ${b}` as the "
    "expression `${execution.setVariable('a', b)}`."
)
_ON_A_JAVA_ENGINE = {
    "script": _AS_A_SERVICE_TASK,
    "multi-instance": "`loopDataInputRef` was given the variable's name, and `numberOf...` became `nrOf...`.",
    "data-association": "Those of a call activity were also deployed as its `in` and `out` parameters.",
}
_BY_OUR_SCRIPTS = "Conditions and scripts were run through the `scripts` option, on the instance's variables."
# By engine, then by the capability of a model that it concerns. "" is any model.
_RESPELLINGS = {
    "spiff": {
        "": "The instance's variables were the workflow's data objects.",
        "timer": "Each timer's text was put in quotes, as the engine reads it as Python.",
        "multi-instance": "A collection was read from its data object, and was no data input of the task.",
        "data-association": "Each data object, input and output had its name for its id.",
        "fail": "A task was failed by `catch`, with an error event whose `target` was the task's workflow.",
    },
    "bpmn-engine": {
        "": _BY_OUR_SCRIPTS,
        "multi-instance": "`loopDataInputRef` was given as the loop's `collection`.",
        "call-activity": "The caller and its callees were deployed in one definition.",
        "message-flow": "A pool that only message flows start was marked as not executable.",
        "fail": "A task was failed by `sendApiMessage('error', {code})`.",
    },
    "operaton": {
        "": "The engine was configured with `enforceHistoryTimeToLive` off.",
        **_ON_A_JAVA_ENGINE,
        "dependencies": "Each `conf:dependencies` was deployed as `operaton:variableName`.",
        "fail": "A task was failed by `handleBpmnError`.",
    },
    "flowable": {
        **_ON_A_JAVA_ENGINE,
        "fail": "A task was failed by completing it, with a task listener that throws a `BpmnError`.",
    },
}


def respellings(engine: str, needs: set[str]) -> list[str]:
    """What it takes to run such a model on the engine without its adapter, in Markdown."""
    unknown = {"script": "A script assigns variables, one a line. It may need respelling for the engine."}
    return [note for need, note in _RESPELLINGS.get(engine, unknown).items() if need in {"", *needs}]
