"""A loop that never waits would hang the engine that is to show it. With one task held, it shows a lap."""

from collections.abc import Collection, Iterator
from functools import partial

from attrs import frozen

from conformance.scenarios.scenario import Step
from conformance.verification.outside.naming import ElementId, labels
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.soundness.witnesses import Rehearsal, Stage, sole_instance, steps_of, within
from refengine import Engine, Instance
from refengine.core.instance import Token
from refengine.elements.script_task import ScriptTask


@frozen
class HeldLap:
    task: str
    held: frozenset[ElementId]
    steps: list[Step]


def held_laps(stage: Stage, spin: Rehearsal, elements: Collection[ElementId]) -> Iterator[HeldLap]:
    """A script that is held is completed with what it would have written. Other tasks are tried first."""
    processes = spin.search.starts[0].processes
    tasks = [(p, processes[p].nodes[name]) for p, name in sorted(stage.holdable.intersection(elements))]
    for process, task in sorted(tasks, key=lambda each: isinstance(each[1], ScriptTask)):
        waits, held = partial(_parked_at, (process, task.id)), spin.held | {(process, task.id)}
        for ending in stage.rehearse(held, spin.stimuli, waits).showing[:1]:
            engine = ending.engine
            instance, token = waits(engine)[0]
            writes = (
                task.compute(engine.tracks.visible(instance, token)) if isinstance(task, ScriptTask) else {}
            )
            lap = Stimulus("complete", labels(engine)[instance.number], task.id, variables=writes)
            if stage.rehearse(held, [*spin.stimuli, lap], waits).showing:
                unnamed = sole_instance(spin.stimuli)
                where = within(lap.instance, unnamed)
                waiting = Step("Then", f'"{task.id}" is waiting{where}')
                again = [lap.step(unnamed), Step("Then", f'"{task.id}" has fired once{where}'), waiting]
                yield HeldLap(task.id, held, [*steps_of(spin.stimuli), waiting, *again])


def _parked_at(task: ElementId, engine: Engine) -> list[tuple[Instance, Token]]:
    tokens = ((instance, token) for instance in engine.instances for token in instance.parked)
    return [(instance, token) for instance, token in tokens if (instance.process.id, token.node.id) == task]
