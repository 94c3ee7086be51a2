"""Messages are checked against `schema.json`, the one definition of the protocol."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

import fastjsonschema

SCHEMA_FILE = Path(__file__).with_name("schema.json")
DEFINITIONS = json.loads(SCHEMA_FILE.read_bytes())["definitions"]
OPERATIONS: list[str] = DEFINITIONS["request"]["properties"]["op"]["enum"]


@cache
def _validator(definition: str) -> Callable[..., object]:
    validator: Callable[..., object] = fastjsonschema.compile(
        {**DEFINITIONS[definition], "definitions": DEFINITIONS}
    )
    return validator


def violation(definition: str, message: object, called: str) -> str | None:
    """What is wrong with the message, naming the field."""
    try:
        _validator(definition)(message)
    except fastjsonschema.JsonSchemaValueException as error:
        return called + str(error.message).removeprefix("data")
    return None
