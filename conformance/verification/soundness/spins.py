"""A loop that never waits would hang the engine that is to show it. With one task held, it shows a lap."""

from collections.abc import Collection, Iterator

from attrs import frozen

from conformance.scenarios.scenario import Step
from conformance.verification.outside.naming import labels
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.soundness.witnesses import Rehearsal, Stage, sole_instance, steps_of, within
from refengine import Engine
from refengine.elements.script_task import ScriptTask


@frozen
class HeldLap:
    task: str
    held: frozenset[str]
    steps: list[Step]


def held_laps(stage: Stage, spin: Rehearsal, elements: Collection[tuple[str, str]]) -> Iterator[HeldLap]:
    """A script that is held is completed with what it would have written. Other tasks are tried first."""
    processes = spin.search.starts[0].processes
    tasks = [processes[p].nodes[name] for p, name in sorted(elements) if name in stage.holdable]
    for task in sorted(tasks, key=lambda node: isinstance(node, ScriptTask)):

        def waits(engine: Engine, task: str = task.id) -> bool:
            return any(task in instance.waiting for instance in engine.instances)

        held = spin.held | {task.id}
        for ending in stage.rehearse(held, spin.stimuli, waits).showing[:1]:
            engine = ending.engine
            instance, token = next((i, t) for i in engine.instances for t in i.parked if t.node.id == task.id)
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
