"""The adapter protocol: its schema, and both of its ends."""

from typing import Any

VERSION = 1

Json = dict[str, Any]
