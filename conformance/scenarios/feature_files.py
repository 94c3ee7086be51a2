"""Gherkin to scenarios. Backgrounds, rules and outlines are flattened by Cucumber's own compiler."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from attrs import evolve
from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser
from gherkin.pickles.compiler import Compiler

from conformance.errors import InputError
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.scenario import Scenario, Step
from conformance.scenarios.vocabulary import find_step

MAX_BYTES = 16 * 1024 * 1024


def feature_files(paths: Iterable[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        for file in sorted(path.rglob("*.feature")) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_scenarios(paths: Iterable[Path] = (SUITE,)) -> list[Scenario]:
    scenarios: dict[str, Scenario] = {}
    copies: Counter[str] = Counter()
    for file in feature_files(paths):
        for scenario in parse_feature(_read(file), file):
            name = scenario.id
            while (other := scenarios.get(name)) is not None:
                if any(tag.startswith("@id:") for tag in scenario.tags):
                    raise InputError(
                        f"{file}:{scenario.line}: the id {name} is taken by {other.file}:{other.line}"
                    )
                copies[scenario.id] += 1
                name = f"{scenario.id}-{copies[scenario.id] + 1}"
            scenarios[name] = scenario if name == scenario.id else evolve(scenario, id=name)
    return list(scenarios.values())


def _read(file: Path) -> str:
    if file.suffix == ".bpmn":
        raise InputError(f"{file} is a model, not a feature file; give it to `validate` or `explore`")
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"{file} is over the limit of {MAX_BYTES >> 20} MiB for a feature file")
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{file}:{line}: this is not UTF-8; save the file as UTF-8") from None


def parse_feature(text: str, file: Path) -> list[Scenario]:
    try:
        document: Any = Parser().parse(text + "\n")
    except ParserError as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        unseen = "; that line has a no-break space" if "\xa0" in str(first) else ""
        raise InputError(f"{file} is not Gherkin: {first}{unseen}") from None
    nodes = {}
    for node in _walk(document.get("feature", {})):
        _refuse_what_would_be_skipped(node, file)
        nodes[node.get("id")] = node
    pickles: Any = Compiler().compile(document | {"uri": str(file)})
    return [_scenario(pickle, nodes, file) for pickle in pickles]


def _walk(node: Any) -> Iterator[Any]:
    yield node
    for child in node.get("children", ()):
        yield from _walk(next(iter(child.values())))
    yield from node.get("steps", ())
    rows = [(examples, row) for examples in node.get("examples", ()) for row in examples["tableBody"]]
    for number, (examples, row) in enumerate(rows, 1):
        cells = {
            head["value"]: cell["value"]
            for head, cell in zip(examples["tableHeader"]["cells"], row["cells"], strict=True)
        }
        yield {**row, "case": _slug(cells.get("case", "")) or str(number)}


def _refuse_what_would_be_skipped(node: Any, file: Path) -> None:
    """Gherkin takes a mistyped keyword, and all after it, for prose; and it drops an outline with no rows."""
    for line in node.get("description", "").splitlines():
        words = line.split(maxsplit=1)
        if len(words) == 2 and find_step(words[1].strip()):
            place = f"{file}:{node['location']['line']}"
            raise InputError(
                f"{place}: the description holds a step, {line.strip()!r}; is a keyword mistyped?"
            )
    if node.get("examples") and not any(examples["tableBody"] for examples in node["examples"]):
        raise InputError(f"{file}:{node['location']['line']}: the outline has no example rows")


def _scenario(pickle: Any, nodes: dict[str, Any], file: Path) -> Scenario:
    source, *row = (nodes[name] for name in pickle["astNodeIds"])
    tags = tuple(dict.fromkeys(tag["name"] for tag in pickle["tags"]))
    ids = [tag.removeprefix("@id:") for tag in tags if tag.startswith("@id:")]
    name = ids[-1] if ids else f"{file.stem}/{_slug(source['name'])}"
    return Scenario(
        id=f"{name}/{row[0]['case']}" if row else name,
        name=pickle["name"],
        steps=tuple(_step(step, nodes[step["astNodeIds"][0]]) for step in pickle["steps"]),
        tags=tags,
        file=file,
        line=(row[0] if row else source)["location"]["line"],
        description=dedent(source["description"]).strip(),
    )


def _step(step: Any, source: Any) -> Step:
    argument = step.get("argument", {})
    rows = argument.get("dataTable", {}).get("rows", ())
    table = tuple(tuple(cell["value"].strip() for cell in row["cells"]) for row in rows)
    doc_string = argument.get("docString", {}).get("content")
    return Step(
        source["keyword"].strip(), step["text"].strip(), source["location"]["line"], table or None, doc_string
    )


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")
