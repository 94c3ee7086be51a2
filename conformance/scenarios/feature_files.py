"""Gherkin to scenarios. Backgrounds, rules and outlines are flattened by Cucumber's own compiler."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from attrs import evolve
from gherkin.dialect import DIALECTS
from gherkin.pickles.compiler import Compiler

from conformance.errors import InputError
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.compiled import compiled_suite
from conformance.scenarios.discovery import feature_files, read_source
from conformance.scenarios.ids import id_of_file, slug
from conformance.scenarios.placeholders import placeholder_mistake
from conformance.scenarios.registers import registers_of
from conformance.scenarios.scenario import Defect, Scenario, Step
from conformance.scenarios.strict_gherkin import nodes_of, parse_strictly
from conformance.scenarios.vocabulary import action_under_then


def read_scenarios(paths: Iterable[Path] = (SUITE,)) -> list[Scenario]:
    scenarios: dict[str, Scenario] = {}
    paths = list(paths)
    shipped = compiled_suite(_parse_suite) if SUITE in paths else {}
    for file in feature_files(paths):
        registers = registers_of(file)
        for parsed in shipped.get(file) or parse_feature(_read(file), file):
            scenario = evolve(parsed, registers=registers) if registers else parsed
            if (other := scenarios.setdefault(scenario.id, scenario)) is not scenario:
                raise InputError(
                    f"{file}:{scenario.line}: the id {scenario.id} is taken by {other.file}:{other.line}; "
                    "give one of them an @id of its own"
                )
    return list(scenarios.values())


def _parse_suite() -> dict[Path, list[Scenario]]:
    return {file: parse_feature(_read(file), file) for file in feature_files([SUITE])}


def _read(file: Path) -> str:
    if file.suffix.lower() == ".bpmn":
        raise InputError(f"{file} is a model, not a feature file; give it to `validate` or `explore`")
    return read_source(file)


def parse_feature(text: str, file: Path) -> list[Scenario]:
    document = parse_strictly(text, file)
    nodes = {}
    for node in nodes_of(document.get("feature", {})):
        nodes[node.get("id")] = node
        nodes |= {row["id"]: row for row in _example_rows(node)}
    pickles: Any = Compiler().compile(document | {"uri": str(file)})
    prefix = id_of_file(file)
    return list(_with_repeats_numbered(_scenario(pickle, nodes, file, prefix) for pickle in pickles))


def _example_rows(node: Any) -> Iterator[Any]:
    rows = [(examples, row) for examples in node.get("examples", ()) for row in examples["tableBody"]]
    for number, (examples, row) in enumerate(rows, 1):
        columns = [head["value"] for head in examples["tableHeader"]["cells"]]
        cells = {column: cell["value"] for column, cell in zip(columns, row["cells"], strict=True)}
        yield {**row, "columns": columns, "case": slug(cells.get("case", "")) or str(number)}


def _with_repeats_numbered(scenarios: Iterable[Scenario]) -> Iterator[Scenario]:
    """Within one file only, so that no id depends on which other files are read."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for scenario in scenarios:
        name = scenario.id
        while name in taken and not any(tag.startswith("@id:") for tag in scenario.tags):
            repeats[scenario.id] += 1
            name = f"{scenario.id}-{repeats[scenario.id] + 1}"
        taken.add(name)
        yield scenario if name == scenario.id else evolve(scenario, id=name)


def _scenario(pickle: Any, nodes: dict[str, Any], file: Path, prefix: str) -> Scenario:
    source, *row = (nodes[name] for name in pickle["astNodeIds"])
    tags = tuple(dict.fromkeys(tag["name"] for tag in pickle["tags"]))
    ids = [tag.removeprefix("@id:") for tag in tags if tag.startswith("@id:")]
    name = ids[-1] if ids else f"{prefix}/{slug(source['name'])}"
    steps = tuple(_step(step, nodes[step["astNodeIds"][0]]) for step in pickle["steps"])
    return Scenario(
        id=f"{name}/{row[0]['case']}" if row else name,
        name=pickle["name"],
        steps=steps,
        tags=tags,
        file=file,
        line=(row[0] if row else source)["location"]["line"],
        description=dedent(source["description"]).strip(),
        miswritten=next(_defects(pickle, steps, nodes), None),
    )


def _defects(pickle: Any, steps: tuple[Step, ...], nodes: dict[str, Any]) -> Iterator[Defect]:
    source, *row = (nodes[name] for name in pickle["astNodeIds"])
    dialect: Any = DIALECTS[pickle["language"]]
    is_outline = bool(row) or source["keyword"] not in dialect["scenario"]
    columns = row[0]["columns"] if row else ()
    background = len(steps) - len(source["steps"])
    for index, (step, compiled) in enumerate(zip(steps, pickle["steps"], strict=True)):
        if is_outline:
            node = nodes[compiled["astNodeIds"][0]]
            if mistake := placeholder_mistake(_step(node, node), step, columns, index < background):
                yield Defect(step, mistake)
        # That is the type of `Then` in any language, and of an `And` or `But` after it.
        if compiled["type"] == "Outcome" and (mistake := action_under_then(step.text)):
            yield Defect(step, mistake)


def _step(step: Any, source: Any) -> Step:
    argument = step.get("argument", step)  # Only a compiled step has it under that key.
    rows = argument.get("dataTable", {}).get("rows", ())
    table = tuple(tuple(cell["value"].strip() for cell in row["cells"]) for row in rows)
    doc_string = argument.get("docString", {}).get("content")
    return Step(
        source["keyword"].strip(), step["text"].strip(), source["location"]["line"], table or None, doc_string
    )
