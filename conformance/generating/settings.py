"""Hypothesis as a search, not as a test: silent, with no database and no deadlines."""

from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, settings


def search_settings(examples: int, **others: Any) -> settings:
    return settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        **others,
    )
