import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click
from attrs import asdict, evolve

from conformance.adapters.reference import at_joins, describe
from conformance.cli import DID_NOT_HOLD, HELD, NOT_JUDGED
from conformance.cli.search_options import max_memory_option, max_states_option
from conformance.errors import InputError, ScenarioError
from conformance.outputs import ensure_outputs, write_atomically
from conformance.progress import counter
from conformance.protocol import Json
from conformance.reports.ownership import require_own
from conformance.reports.text import one_line, printable
from conformance.scenarios.model_files import read_model_bytes, read_model_text
from conformance.verification.exploring.addressing import NOTHING_FOLLOWS
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.narration import abridged, narrate, numbered
from conformance.verification.exploring.outcomes import outcomes
from conformance.verification.exploring.search import MAX_STEPS, Search
from conformance.verification.outside.links import callees
from conformance.verification.outside.naming import instance_names, labels
from refengine import Definitions, Engine, EngineError, Instance, ModelError, load
from refengine.bpmn.language.values import Variables, copy_variables

_SHOWN = 50  # A loop can have an outcome for each lap, and a schedule costs its length to tell.


def _variables(context: click.Context, option: click.Parameter, text: str) -> Variables:
    try:
        variables = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise click.BadParameter(f"it is not JSON: {error}") from None
    if not isinstance(variables, dict):
        raise click.BadParameter('it must be a JSON object, such as {"total": 0}')
    return variables


@click.command()
@click.argument(
    "files", nargs=-1, required=True, metavar="FILE...", type=click.Path(True, dir_okay=False, path_type=Path)
)
@click.option(
    "--open", "is_open", is_flag=True, help="Also try completions, messages, signals, writes and time."
)
@click.option(
    "--process", "processes", multiple=True, metavar="ID", help="Start one instance. May be repeated."
)
@click.option(
    "--variables", default="{}", callback=_variables, metavar="JSON", help="Those of each instance."
)
@click.option(
    "--json", "json_file", type=click.Path(path_type=Path), metavar="FILE", help="Write what was found."
)
@click.option(
    "--feature", type=click.Path(path_type=Path), metavar="FILE", help="With --open: write the scenarios."
)
@max_states_option
@max_memory_option
@click.option(
    "--max-steps",
    type=click.IntRange(1),
    default=MAX_STEPS,
    show_default=True,
    metavar="N",
    help="Steps of a schedule in which no time passes.",
)
@click.option(
    "--reduction/--no-reduction", default=True, help="Skip orders that cannot matter (the default)."
)
def command(
    files: tuple[Path, ...],
    is_open: bool,
    processes: tuple[str, ...],
    variables: Variables,
    json_file: Path | None,
    feature: Path | None,
    max_states: int,
    max_memory: int,
    max_steps: int,
    reduction: bool,
) -> None:
    """List every outcome of the model in FILE, over all schedules and arming orders.

    The instances start together. An outcome is a settled state: user tasks, messages and timers are left
    waiting. Further files hold the processes that it calls.

    With --open the outside world acts too, in every order. That finds instances that are stuck or fail,
    endless loops, and elements that are never reached. Exit status 1 means one of the first three.

    Exit status 2 means that a bound cut the search short.
    """
    if feature and not is_open:
        raise click.UsageError("--feature writes the scenarios of problems, which only --open looks for")
    outputs = {form: file for form, file in (("outcomes", json_file), ("problems", feature)) if file}
    ensure_outputs(list(outputs.values()), list(files))
    for form, file in outputs.items():
        require_own(form, file, "explore")
    search = Search([], reduce=reduction, max_states=max_states, max_memory=max_memory, max_steps=max_steps)
    try:
        if is_open:
            document, status = _find_problems(files, processes, copy_variables(variables), search, feature)
        else:
            loaded = [_load(file, partial(load, read_model_bytes(file))) for file in files]
            start = _started(loaded, processes, variables)
            document, status = _list_outcomes(evolve(search, starts=[start], addressing=NOTHING_FOLLOWS))
            document |= _notes(loaded)
    except (EngineError, ScenarioError) as error:
        raise InputError(str(error)) from None
    if json_file:
        write_atomically(json_file, json.dumps({"format": 1, **document}) + "\n")
    sys.exit(status)


def _load(file: Path, loader: Callable[[], Definitions]) -> Definitions:
    try:
        definitions = loader()
    except ModelError as error:
        raise InputError(f"{file} cannot be run:\n{error}") from None
    for note in definitions.notes:
        click.echo(one_line(f"{file}:{note.line}: {note.kind}: {note.element}: {note.message}"))
    return definitions


def _notes(loaded: Sequence[Definitions]) -> Json:
    return {"notes": [asdict(note) for definitions in loaded for note in definitions.notes]}


def _find_problems(
    files: Sequence[Path], processes: Sequence[str], given: Variables, search: Search, feature: Path | None
) -> tuple[Json, int]:
    # These bring in all of the scenarios' vocabulary, which a plain search can start without.
    from conformance.verification.outside.models import ModelFile
    from conformance.verification.soundness import report
    from conformance.verification.soundness.examination import examine

    models = [ModelFile(file, read_model_text(file)) for file in files]
    loaded = [_load(model.path, partial(model.definitions, model.outside_work)) for model in models]
    with counter("States") as show:
        found = examine(models, processes, given, evolve(search, on_progress=show))
    click.echo(printable(report.in_words(found)))
    if feature:
        write_atomically(feature, report.feature(found.problems, feature.absolute().parent))
    status = DID_NOT_HOLD if found.faults else NOT_JUDGED if found.bounds else HELD
    return report.as_json(found) | _notes(loaded), status


def _list_outcomes(search: Search) -> tuple[Json, int]:
    with counter("States") as show:
        found = evolve(search, on_progress=show).run()
    endings = list(outcomes(found.endings).values())
    for number, ending in enumerate(endings[:_SHOWN], 1):
        named = zip(labels(ending.engine), ending.engine.instances, strict=True)
        lines = [f"Outcome {number}", *(line for name, each in named for line in _show(name, each))]
        if len(endings) > 1:
            lines += [
                "  by the schedule:",
                *(f"  {line}" for line in numbered(narrate(search, ending.trail))),
            ]
        click.echo(printable("\n".join(lines)) + "\n")
    if len(endings) > _SHOWN:
        click.echo(f"These are the first {_SHOWN}. --json writes them all.")
    if found.endless:
        lines = [
            "It never settles under this schedule, which ends in a loop:",
            *abridged(narrate(search, found.endless)),
        ]
        click.echo(printable("\n  ".join(lines)) + "\n")
    if any(each.waiting or at_joins(each) for ending in endings for each in ending.engine.instances):
        click.echo("What waits is left waiting. --open goes on from there.")
    count = f"{len(endings)} outcome{'' if len(endings) == 1 else 's'} in {found.states:,} states"
    remarks = ["the model is racy"] if len(endings) > 1 else []
    if found.endless:
        remarks.append("some schedule never settles" if endings else "it never settles")
    if found.complete:
        click.echo(f"{count}: {', and '.join(remarks)}." if remarks else f"{count}.")
    else:
        click.echo(f"{count}. Incomplete: the search was cut short by {found.cut_by}, so there may be more.")
    listed = [{"instances": list(map(describe, ending.engine.instances))} for ending in endings]
    document = {"complete": found.complete, "states": found.states, "outcomes": listed}
    return document | {"endless": bool(found.endless)}, HELD if found.complete else NOT_JUDGED


def _started(loaded: Sequence[Definitions], processes: Sequence[str], variables: Variables) -> Engine:
    engine = Engine(manual_scheduler, SearchObserver())
    for definitions in loaded:
        engine.deploy(definitions)
    if not processes:
        startable = [each for each in engine.processes.values() if each.entries]
        called = {callee for each in startable for callee in callees(each, startable) if callee is not each}
        processes = [each.id for each in startable if each not in called] or [each.id for each in startable]
        if len(processes) != 1:
            choice = ", ".join(processes) or "none can be started from outside"
            raise InputError(f"say which processes to start with --process: {choice}")
    for process, name in zip(processes, instance_names(processes), strict=True):
        engine.start(process, variables, name)
    return engine


def _show(name: str, instance: Instance) -> list[str]:
    counts = sorted(Counter(instance.completed).items())
    fields = {
        "completed": ", ".join(each if count == 1 else f"{each} ({count} times)" for each, count in counts),
        "waiting": ", ".join(sorted(instance.waiting)),
        "at joins": ", ".join(sorted(at_joins(instance))),
        "variables": json.dumps(instance.variables, ensure_ascii=False) if instance.variables else "",
        "failure": instance.failure,
    }
    origin = "" if instance.name else ", called" if instance.caller else ", started by an event"
    head = f"  {name}{origin}: {instance.state}"
    return [head, *(f"    {label + ':':10} {text}" for label, text in fields.items() if text)]
