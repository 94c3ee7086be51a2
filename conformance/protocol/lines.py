"""One line of the protocol, read as strictly at either end."""

import json
import math
from typing import Any


def _finite(text: str) -> float:
    """Python would also read NaN and Infinity, which JSON lacks and no results file could hold."""
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:30]} is not a finite number")
    return number


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def parse_line(line: bytes) -> Any:
    """Raises ValueError. A byte order mark is allowed, because some runtimes begin their output with one."""
    try:
        return _DECODER.decode(line.decode("utf-8-sig"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
