"""A model as it is put to one engine."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import frozen
from lxml import etree

from conformance.errors import Refusal, ScenarioError
from conformance.loaded import load_cached
from conformance.protocol.capabilities import lack_of
from conformance.protocol.client import Client, Hello
from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.plan import Plan
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import interpret
from conformance.verification.generating.palette import Palette
from conformance.verification.model_fuzzing.extensions import Limits, Reader, limits_of, outside_effect
from conformance.verification.model_fuzzing.library import Deployment, Left
from conformance.verification.model_fuzzing.outline import outline
from conformance.verification.outside.values import Values
from refengine.bpmn.document import BPMN, Document, Element, flag
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Value
from refengine.core.model import Process
from refengine.elements.loops.counters import COUNTER, COUNTS
from refengine.elements.loops.multi_instance import MultiInstance

_INDEXES = etree.XPath("//@*[local-name() = 'elementIndexVariable']")  # A loop's own variables.


@frozen(eq=False)
class Subject:
    deployments: Sequence[Deployment]
    hello: Hello
    reader: Reader
    palette: Palette
    processes: dict[str, Process]
    elements: dict[str, dict[str, Element]]  # Those of its file by id, by process. So are the next two.
    tables: dict[str, ModelTable]
    limits: dict[str, Limits]
    values: dict[str, list[Value]]  # Those worth giving, by variable.
    unwritten: frozenset[str | None]  # By the reference, but perhaps by the engine. None: any variable.

    @classmethod
    def of(cls, deployments: Sequence[Deployment], client: Client, palette: Palette) -> "Subject":
        hello, reader = client.hello, Reader.of(client)
        processes, elements, tables, limits = {}, {}, {}, {}
        for deployment in deployments:
            document = Document(deployment.xml)
            found = limits_of(document, reader)
            for process in deployment.definitions.processes:
                processes[process.id], elements[process.id] = process, document.by_id
                tables[process.id], limits[process.id] = outline(document, process), found
        indexes = {name for each in deployments for name in _INDEXES(Document(each.xml).root)}
        texts = {name for each in limits.values() for names in each.texts.values() for name in names}
        writes = (write for each in deployments for write in load_cached(each.xml).dropped_writes)
        values, unwritten = _values(list(processes.values()), texts), frozenset(w.variable for w in writes)
        values = {name: each for name, each in values.items() if name not in indexes}
        subject = cls(
            deployments, hello, reader, palette, processes, elements, tables, limits, values, unwritten
        )
        subject.require_fit()
        return subject

    def require_fit(self) -> None:
        try:
            needs = self.plan().needs
            sent = [Document(self.hello.model_as_sent(each.xml)) for each in self.deployments]
        except ScenarioError as error:
            raise Left("no step can name one of its elements", str(error)) from None
        except Refusal as refusal:
            raise Left("the engine's dialect cannot say it", refusal.message) from None
        if missing := needs - self.hello.capabilities:
            raise Left("the engine lacks a capability", lack_of(missing))
        if avoided := needs & self.palette.avoided:
            raise Left("it has what is avoided", ", ".join(sorted(avoided)))
        if effect := next(filter(None, map(outside_effect, sent)), None):
            raise Left("it would have the engine call outside", effect)
        if not any(process.nodes and self.is_executable(process.id) for process in self.own_processes):
            raise Left("it has no executable process")

    @property
    def own_processes(self) -> Sequence[Process]:
        return self.deployments[0].definitions.processes

    def is_executable(self, process: str) -> bool:
        """One that does not say is, unless another in its file says."""
        element = self.elements[process][process]
        siblings = element.getroottree().iter(f"{BPMN}process")
        return flag(element, "isExecutable", default=not any(each.get("isExecutable") for each in siblings))

    def setup(self, folder: Path | None = None) -> Iterator[Step]:
        for each in self.deployments:
            yield each.model_step(folder)
            yield from each.holding_steps(is_alone=len(self.deployments) == 1)

    def plan(self, stimuli: Sequence[Step] = ()) -> Plan:
        """That of `setup` and the stimuli, but with one action for each file."""
        plan = Plan(Path())
        for each in self.deployments:
            plan.actions.append(plan.deploy(each.xml))
            plan.note(plan.actions[-1])
        for step in stimuli:
            plan.actions.append(interpret(plan, step.text))
        return plan


def _values(processes: Sequence[Process], texts: set[str]) -> dict[str, list[Value]]:
    """Where only the engine reads a variable, as for an assignee, it wants a string."""
    known = Values(processes)
    values = known.of | {name: ["someone"] for name in sorted(texts - known.deciding)}
    nodes = (node for process in processes for node in process.nodes.values())
    for items in (node.collection for node in nodes if isinstance(node, MultiInstance) and node.collection):
        if items.variable in texts - known.deciding:
            for name in variables_read([items.expression]) & values.keys():
                values[name] = [_as_names(each) for each in values[name]]
        values.pop(items.variable, None)
    return {name: each for name, each in values.items() if each and not is_counter(name)}


def is_counter(name: str) -> bool:
    return name == COUNTER or name in COUNTS


def _as_names(items: Value) -> Value:
    return [f"person{nth}" for nth, _ in enumerate(items, 1)] if isinstance(items, list) else items
