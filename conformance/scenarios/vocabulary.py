"""The step table. The command line, pytest-bdd and behave all use it, and the docs are generated from it."""

from conformance.scenarios import action_steps, outcome_steps  # noqa: F401 - each enters its steps.
from conformance.scenarios.action_steps import (
    commit,
    complete,
    global_tasks,
    model_file,
    model_text,
    pools,
    process_table,
    set_variable,
)
from conformance.scenarios.step_table import STEPS, find_step, interpret

__all__ = ["STEPS", "action_under_then", "deploys", "find_step", "interpret"]

_CHECKS: dict[object, str] = {complete: "has completed once", commit: "equals", set_variable: "equals"}


def action_under_then(text: str) -> str | None:
    """What to say if this step, which stands under `Then`, would be performed instead of judged."""
    found = find_step(text)
    if not found or found[0].keyword == "Then":
        return None
    hint = f", or check with `{_CHECKS[found[0].build]}`" if found[0].build in _CHECKS else ""
    return f"this step checks nothing, but stands under `Then`; write `{found[0].keyword}` before it{hint}"


def deploys(text: str) -> bool:
    found = find_step(text)
    return found is not None and found[0].build in (
        process_table,
        pools,
        global_tasks,
        model_file,
        model_text,
    )
