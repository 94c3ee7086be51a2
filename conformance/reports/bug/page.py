"""The page of a bug report. It reads alone, pasted into a tracker."""

import re
from collections.abc import Iterator, Sequence

from conformance import __version__
from conformance.adapters.notes import ASSISTS, respellings
from conformance.judging.reproduction import Reproduction
from conformance.judging.shaking import MODES
from conformance.judging.trial import DEADLOCKED
from conformance.protocol import Json
from conformance.protocol.client import Hello
from conformance.reports.bug.grounds import grounds
from conformance.reports.bug.steps import instructions
from conformance.reports.instances import assignments, named
from conformance.reports.text import cut, listed, markdown, markdown_block, markdown_code, markdown_table
from conformance.scenarios.clauses import Clause
from conformance.scenarios.expectations import Answered, Expectation
from conformance.scenarios.plan import UNNAMED, Request
from conformance.scenarios.selection import plan_of

FEATURE_FILE = "scenario.feature"
_MOST_ROWS = 25
_MOST_INSTANCES = 5
_MOST_SIBLINGS = 5
_LONGEST_TITLE = 120
_LONGEST_CELL = 300
_ANSWER = re.compile(r"(?s)the engine answered [\w-]+: (.*)")


def page(
    found: Reproduction, engine: Hello, files: dict[str, str], clauses: Sequence[Clause], alike: Sequence[str]
) -> str:
    """`files` has the name of each model's file, by its XML. `alike` are failures of the same cause."""
    only = f" ({MODES[found.shake]})" if found.shake else ""
    parts = [
        f"# {markdown(engine.name)} {markdown(engine.version)} {markdown(_title(found))}{only}",
        *_warnings(found),
        "## Steps",
        *_steps(found, files),
        "## Result",
        *_result(found),
        *_help_given(found, engine),
        *grounds(found.original, clauses),
        *(["## Log", markdown_block(found.failure.log)] if found.failure.log.strip() else []),
        "## Versions",
        *_versions(found, engine, alike),
    ]
    return "\n\n".join(part.rstrip("\n") for part in parts) + "\n"


def _title(found: Reproduction) -> str:
    """A scenario's name says what should hold, which tells nothing of an exception or a deadlock."""
    if found.failure.observed.startswith(DEADLOCKED):
        return f"deadlocks: {cut(found.failure.observed.removeprefix(f'{DEADLOCKED}: '), _LONGEST_TITLE)}"
    if refusal := _refusal(found):
        return f"refuses a valid request: {cut(refusal, _LONGEST_TITLE)}"
    return f"{'differs on' if found.original.may_differ else 'fails'}: {found.original.name}"


def _refusal(found: Reproduction) -> str:
    """The engine's words, if it refused what it should have carried out."""
    action = plan_of(found.scenario).actions[found.failure.step or 0]
    answer = _ANSWER.fullmatch(found.failure.observed)
    should_succeed = action == Answered(None) or (
        isinstance(action, Request) and "rejected" not in action.tolerates
    )
    return answer[1] if answer and should_succeed else ""


def _warnings(found: Reproduction) -> Iterator[str]:
    if found.doubt:
        yield f"**The expected result is not confirmed**, as {markdown(found.doubt)}"
    if found.failure.seed:
        yield (
            "**It depends on the order of the engine's work.** It passes undisturbed, and fails when the "
            "test harness disturbs that order in ways that the engine allows, as by save points or pauses."
        )
    elif found.shake:
        yield "**It takes a restart:** without one, the same steps give the expected result."
    if found.failures < found.runs:
        yield f"**It does not happen every time:** it did in {found.failures} of {found.runs} runs."


def _steps(found: Reproduction, files: dict[str, str]) -> Iterator[str]:
    plan, index = plan_of(found.scenario), found.failure.step or 0
    steps = found.scenario.steps[: index + (not isinstance(plan.actions[index], Expectation))]
    lines = list(instructions(steps, plan, files))
    yield "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
    if len(lines) > 1:
        yield "After each step, let the engine run until it has nothing left to do."
    for step, action in zip(steps, plan.actions, strict=False):
        if isinstance(action, Request) and step.table and len(step.table) <= _MOST_ROWS:
            head, *rows = ([markdown(cell) for cell in row] for row in step.table)
            yield f"{markdown_code(files[action.fields['xml']])} in short:"
            yield markdown_table(head, rows)


def _result(found: Reproduction) -> Iterator[str]:
    failure = found.failure
    expected, observed = failure.expected, failure.observed
    if refusal := _refusal(found):
        expected, observed = "the last step succeeds", f"it fails: {refusal}"
    elif answer := _ANSWER.fullmatch(observed):
        observed = f"it fails otherwise: {answer[1]}"
    first, _, more = observed.partition("\n")
    yield f"- **Expected:** {markdown(expected)}\n- **Observed:** {markdown(first)}"
    if more:
        yield markdown_block(more)
    action = plan_of(found.scenario).actions[failure.step or 0]
    at_the_end = failure.step == len(found.scenario.steps) - 1
    if isinstance(action, Request | Answered) or failure.observed.startswith(DEADLOCKED) or not at_the_end:
        return
    legal, seen = dict(named(found.legal)), dict(named(failure.instances))
    rows = [
        (f"{markdown(name)}: {topic}" if name != UNNAMED else topic, *cells)
        for name in list(legal | seen)[:_MOST_INSTANCES]
        for topic in ("state", "waiting", "completed", "variables")
        if any(cells := [_cell(found, side.get(name), topic) for side in (legal, seen)])
    ]
    if legal and rows:
        yield markdown_table(("At the end", "One correct outcome", "This engine"), rows)


def _cell(found: Reproduction, instance: Json | None, topic: str) -> str:
    if instance is None:
        return "no such instance" if topic == "state" else ""
    if topic == "state":
        text = ": ".join(filter(None, [instance["state"], instance.get("failure")]))
    elif topic == "variables":
        text = ", ".join(sorted(assignments(instance["variables"])))
    else:
        # An engine may list gateways as completed or not.
        parts = plan_of(found.scenario).processes.get(instance["process"], {})
        gateways = {name for name, part in parts.items() if part.kind.endswith("Gateway")}
        text = ", ".join(name for name in instance[topic] if topic == "waiting" or name not in gateways)
    return markdown(cut(text, _LONGEST_CELL))


def _help_given(found: Reproduction, engine: Hello) -> Iterator[str]:
    notes = [
        ASSISTS.get(name) or f"The test harness did this for the engine: {markdown(name)}."
        for name in found.failure.assists
    ]
    notes += respellings(engine.name, plan_of(found.scenario).needs)
    if notes:
        yield "## How the engine was driven"
        yield "\n".join(f"- {note}" for note in notes)


def _versions(found: Reproduction, engine: Hello, alike: Sequence[str]) -> Iterator[str]:
    original = found.original
    changed = plan_of(found.scenario).actions != plan_of(original).actions
    seed = found.failure.seed
    under = f", with `--shake schedule --seed {seed}`" if seed else ""
    lines = [
        markdown(f"{engine.name} {engine.version}: failed in {found.failures} of {found.runs} runs."),
        f"bpmn-conformance {__version__}: {'shrunk from ' * changed}the scenario "
        f"{markdown_code(original.id)}, “{markdown(original.name)}”. "
        f"With that kit, {markdown_code(FEATURE_FILE)} runs these steps{under}.",
    ]
    if alike:
        lines.append(f"Probably the same cause: {listed(list(map(markdown_code, alike)), _MOST_SIBLINGS)}.")
    yield "\n".join(f"- {line}" for line in lines)
