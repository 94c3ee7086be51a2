"""A legal outcome on a user's model, whose processes may be called and whose files may hold unrun writes."""

from collections import Counter
from collections.abc import Iterator

from conformance.verification.fuzzing.outcomes import Assertion, LegalOutcome, count_of, legal_outcome
from conformance.verification.model_fuzzing.subject import Subject, is_counter
from conformance.verification.outside.naming import labels
from refengine import Engine, State
from refengine.bpmn.catalogue import TASK


def outcome_on(subject: Subject, engine: Engine) -> LegalOutcome:
    counts = Counter(instance.process.id for instance in engine.instances)
    instances = [
        Assertion(name, "instances", f'the process "{name}" has {counts[name]} instances')
        for name, process in subject.processes.items()
        if process.nodes
    ]
    left_out = {*subject.processes, *_unsettled_variables(subject, engine)}
    rest = (each for each in legal_outcome(engine, subject.tables) if each.topic not in left_out)
    return tuple({each.text: each for each in (*instances, *rest, *_tasks(subject, engine))}.values())


def _unsettled_variables(subject: Subject, engine: Engine) -> Iterator[str]:
    """As topics. Engines need not list one that is only declared, nor give a callee a loop's counters."""
    for label, instance in zip(labels(engine), engine.instances, strict=True):
        for name, value in instance.variables.items():
            is_ours = is_counter(name) or not name.isidentifier()
            if value is None or is_ours or not subject.unwritten.isdisjoint([name, None]):
                yield f"{label} ={name}"


def _tasks(subject: Subject, engine: Engine) -> Iterator[Assertion]:
    """One that does nothing never waits, so only its count shows the way that tokens took."""
    for label, instance in zip(labels(engine), engine.instances, strict=True):
        counts = Counter(instance.completed)
        for row in subject.tables[instance.process.id].rows if instance.state is not State.FAILED else ():
            if row.kind is TASK:
                yield count_of(label, row.id, "task", counts[row.id])
