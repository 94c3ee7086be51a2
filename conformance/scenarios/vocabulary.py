"""The step table. The command line, pytest-bdd and behave all use it, and the docs are generated from it."""

from conformance.scenarios import action_steps, outcome_steps  # noqa: F401 - each enters its steps.
from conformance.scenarios.step_table import STEPS, find_step, interpret

__all__ = ["STEPS", "action_under_then", "deploys", "find_step", "interpret"]

_DEPLOYMENTS = (
    action_steps.process_table,
    action_steps.pools,
    action_steps.global_tasks,
    action_steps.model_file,
    action_steps.model_text,
)

# Actions that a process can also cause by itself, so that they read as checks; and the check that was meant.
_READ_AS_CHECKS: dict[object, str | None] = {
    action_steps.start: "has 1 instance",
    action_steps.complete: "has completed once",
    action_steps.commit: "equals",
    action_steps.set_variable: "equals",
    action_steps.fail: None,
    action_steps.signal: None,
    action_steps.message: None,
    action_steps.correlate: None,
}


def action_under_then(text: str) -> str | None:
    """What to say if this step, which stands under `Then`, seems to be judged but would be performed."""
    found = find_step(text)
    if not found or found[0].build not in _READ_AS_CHECKS:
        return None
    check = _READ_AS_CHECKS[found[0].build]
    hint = f", or check with `{check}`" if check else ""
    return f"this step checks nothing, but stands under `Then`; write `{found[0].keyword}` before it{hint}"


def deploys(text: str) -> bool:
    found = find_step(text)
    return found is not None and found[0].build in _DEPLOYMENTS
