"""Models as the reference loads them. They are frozen, and mutants and fuzzing deploy each many times."""

from functools import lru_cache

from refengine import load

load_cached = lru_cache(maxsize=1024)(load)
