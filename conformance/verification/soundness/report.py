"""What an examination found: in words, as JSON, and as a feature file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

from conformance.protocol import Json
from conformance.verification.soundness.examination import Examination
from conformance.verification.soundness.problems import Problem

FEATURE = "Feature: Problems found by explore --open"
_PURPOSE = "Each scenario expects its problem, so it no longer passes once that is mended."
_NO_SCENARIO = "No scenario can be written for it, since a name on the way fits in no step."


def in_words(found: Examination) -> str:
    parts = []
    for problem in found.problems:
        scenario = _scenario(problem, None) or ("" if problem.kind == "unreached" else _NO_SCENARIO)
        parts.append("\n".join(filter(None, [f"{problem.kind}: {problem.message}", indent(scenario, "  ")])))
    if found.bounds:
        lines = ["Bounded:", *found.bounds]
        if found.undecided:
            lines.append(f"so it is open whether a token can come to {', '.join(found.undecided)}")
        parts.append("\n  ".join(lines))
    return "\n\n".join([*parts, _summary(found)])


def _summary(found: Examination) -> str:
    kinds = Counter(problem.kind for problem in found.problems)
    verdict = ", ".join(f"{count} {kind}" for kind, count in kinds.items()) or "No problems"
    instances = ", ".join(f"{count} of {process}" for process, count in Counter(found.started).items())
    states = "1 settled state" if found.worlds == 1 else f"{found.worlds:,} settled states"
    scope = f"in {states}, with these instances: {instances or 'none'}"
    caveat = " Incomplete: there may be problems beyond the bounds." if found.bounds else ""
    return f"{verdict}{' found' * bool(found.bounds)} {scope}.{caveat}"


def as_json(found: Examination) -> Json:
    problems = [
        {
            "kind": problem.kind,
            "elements": problem.ids,
            "scenario": feature([problem], None) if problem.witness else None,
            "message": problem.message,
            "needs_schedule": problem.needs_schedule,
        }
        for problem in found.problems
    ]
    return {
        "complete": not found.bounds,
        "states": found.states,
        "problems": problems,
        "bounds": list(found.bounds),
        "undecided": found.undecided,
        "endless": any(problem.kind == "endless" for problem in found.problems),
    }


def feature(problems: Sequence[Problem], folder: Path | None) -> str:
    """For a file in that folder or, with none, in any."""
    scenarios = (f"{_comment(each.message)}\n{_scenario(each, folder)}" for each in problems if each.witness)
    return "\n\n".join([f"{FEATURE}\n  {_PURPOSE}", *(indent(each, "  ") for each in scenarios)]) + "\n"


def _scenario(problem: Problem, folder: Path | None) -> str:
    witness = problem.witness
    return "\n".join([*map(_comment, witness.remarks), witness.scenario(folder).gherkin()]) if witness else ""


def _comment(text: str) -> str:
    return f"# {' '.join(text.splitlines())}"
