"""The step table. The command line, pytest-bdd and behave all use it, and the docs are generated from it."""

from conformance.scenarios import action_steps, outcome_steps  # noqa: F401 - each enters its steps.
from conformance.scenarios.action_steps import (
    global_tasks,
    model_file,
    model_text,
    pools,
    process_table,
)
from conformance.scenarios.step_table import STEPS, find_step, interpret

__all__ = ["STEPS", "deploys", "find_step", "interpret"]


def deploys(text: str) -> bool:
    found = find_step(text)
    return found is not None and found[0].build in (
        process_table,
        pools,
        global_tasks,
        model_file,
        model_text,
    )
