"""Hypothesis as a search, not as a test: silent, with no database and no deadlines."""

from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from conformance.cache import cache_folder
from conformance.verification.generating.choices import Chooser


def choosers(choices: int) -> st.SearchStrategy[Chooser]:
    """One draw for each choice would cost more than running the case, and most cases would be near copies."""
    return st.binary(min_size=choices, max_size=choices).map(Chooser)


def search_settings(examples: int, **others: Any) -> settings:
    # Even with no database it writes files, and by default into the user's current folder.
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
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
