"""The manual's tables of limits, from the constants that enforce them."""

from conformance import engine_choice
from conformance.adapters import building
from conformance.judging import inspection, watchdog
from conformance.judging.baseline import reruns
from conformance.protocol import child, client
from conformance.reports.text import markdown_table
from conformance.scenarios import discovery, meanings, strict_gherkin
from conformance.verification.exploring import moments, search
from conformance.verification.fuzzing import campaign, cases
from conformance.verification.model_fuzzing import walks
from conformance.verification.outside import values as outside
from conformance.verification.soundness import graph, tracing, transitions
from refengine import schedules, scheduling
from refengine.bpmn import document, durations
from refengine.bpmn.language import assignments, evaluation, parser, values
from refengine.elements.calls import calling
from refengine.elements.loops import multi_instance, repeating
from refengine.loading import scopes

MIB = 2**20
UNSUPPORTED, REFUSED, FAILS = "`unsupported`", "the request is refused", "the instance fails"
GIVES_UP = "the kit gives up"

LIMITS = {
    ("reference", "What", "Limit", "Past it"): [
        ("A model file, in MiB", document.MAX_BYTES // MIB, UNSUPPORTED),
        ("Sub-processes inside each other", scopes.MAX_NESTING, UNSUPPORTED),
        ("Depth of an expression", parser.MAX_DEPTH, UNSUPPORTED),
        ("Depth of a value", values.MAX_DEPTH, REFUSED),
        ("Characters of a computed text", evaluation.MAX_STRING, FAILS),
        ("Parts of a computed value", assignments.MAX_PARTS, FAILS),
        ("A computed number", f"{values.MAX_NUMBER:.1e}", FAILS),
        ("Iterations of a multi-instance activity", repeating.MAX_ITERATIONS, FAILS),
        ("Scopes open in one instance", multi_instance.MAX_SCOPES, FAILS),
        ("Calls inside each other", calling.MAX_CALL_DEPTH, FAILS),
        ("Called instances that one request leaves open", scheduling.CALL_LIMIT, REFUSED),
        ("Steps after one request", scheduling.STEP_LIMIT, f"{REFUSED}, and running instances fail"),
        ("Further steps for each instance", scheduling.STEPS_PER_INSTANCE, "the same"),
        ("Further steps for each planned iteration", scheduling.STEPS_PER_ITERATION, "the same"),
        ("Times that the steps are renewed as time passes", scheduling.LIMITS_PER_ADVANCE, "the same"),
        ("The virtual clock, in days", durations.LONGEST.days, REFUSED),
    ],
    ("features", "What", "Limit", "Past it"): [
        ("A file, in MiB", discovery.MAX_BYTES // MIB, "the run stops"),
        ("Spaces in a row inside a cell's text", strict_gherkin._MAX_GAP, "the run stops"),
        (
            "Combinations of values on which two dialects are compared",
            meanings.MAX_COMBINATIONS,
            f"JUEL or FEEL is {UNSUPPORTED}, and a portable expression is sent unchecked",
        ),
    ],
    ("adapters", "What", "Limit", "Past it"): [
        ("Seconds for a reply, by default", engine_choice.DEFAULT_TIMEOUT, "`error`"),
        ("Least seconds for `hello`, under `--adapter`", engine_choice.START_SECONDS, "the start fails"),
        ("The same for a Python adapter", engine_choice.PYTHON_START_SECONDS, "the start fails"),
        ("The same for a shipped Java or Node one", engine_choice.BUILT_START_SECONDS, "the start fails"),
        ("Seconds for each command that builds one", building.BUILD_SECONDS, "the run stops"),
        ("A reply, in MiB", child.MAX_REPLY_BYTES // MIB, "`error`"),
        ("Depth of a reply", client.MAX_REPLY_DEPTH, "`error`"),
        ("Seconds to exit once its input is closed", child._EXIT_SECONDS, "it is killed"),
        ("Failed starts in a row", client.START_ATTEMPTS, GIVES_UP),
        ("Errors in a row", watchdog.ERRORS_BEFORE_A_PROBE, f"{GIVES_UP} if a trivial model is one too"),
        ("Errors before anything was judged", watchdog.ERRORS_FROM_THE_START, GIVES_UP),
        ("Instances in an observation", inspection.FEW_INSTANCES, "`inspect` is used, if it is offered"),
        ("Completions and facts in an observation", inspection.SHORT_HISTORY, "the same"),
    ],
    ("flaky", "Repeats", "Number"): [
        ("Before a steady engine is recorded", reruns.STEADY_ROUNDS),
        ("In a row with nothing new, before a flaky engine is recorded", reruns.FLAKY_ROUNDS),
        ("At most, in recording", reruns.MAX_ROUNDS),
        ("At most, for a known failure at the gate", reruns.FLAKY_ROUNDS),
    ],
    ("searches", "What", "Default", "Option"): [
        ("States", search.MAX_STATES, "`--max-states`"),
        ("Memory, in MiB", search.MAX_MEMORY, "`--max-memory`"),
        ("Steps of one schedule in which no time passes", search.MAX_STEPS, "`--max-steps`"),
        ("Completions of one node in such a schedule, while it has choices", moments.MAX_LAPS, ""),
        ("Instances started by events", search.MAX_STARTED, ""),
        ("Orders in which one step may arm its watches", schedules.MAX_ARMING_ORDERS, ""),
    ],
    ("open", "What", "Followed up to"): [
        ("Tokens, instances or completions to compensate that pile up", graph.MAX_TOKENS),
        ("Tokens at one node while the engine has not settled", tracing.MAX_CROWD),
        ("Returns to the same waits, with other data", graph.MAX_LAPS),
        ("Choices of values for one move", transitions.MAX_CHOICES),
        ("Values of one record or list", outside.MAX_VALUES),
    ],
    ("fuzzing", "What", "Generated models", "With `--model`"): [
        ("Requests in a case", cases.MAX_STIMULI, walks._MOST_STIMULI),
        ("States after one request", cases.MAX_STATES, walks._MAX_STATES),
        ("Outcomes of one request", cases.MAX_ENDINGS, walks._MAX_ENDINGS),
        ("Runs to shrink a finding", *[campaign.SHRINK_RUNS] * 2),
        ("Seconds to shrink a finding", *[campaign.SHRINK_SECONDS] * 2),
    ],
}


def cell(value):
    return value if isinstance(value, str) else f"{value:,.10g}"


def tables():
    """By page and marker."""
    return {
        ("limits.md", marker): markdown_table(head, [list(map(cell, row)) for row in rows])
        for (marker, *head), rows in LIMITS.items()
    }
