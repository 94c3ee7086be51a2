"""The adapter's end of the protocol, for adapters written in Python.

Such an adapter is a class with one method per operation. A method takes the request's fields as keyword
arguments, returns the content of `ok` (or nothing), and raises `Refusal` for an error reply.
"""

import json
import os
import sys
import traceback
from pathlib import Path
from typing import BinaryIO

from conformance.errors import AdapterError, Deadlock, LimitReached, Refusal
from conformance.protocol import Json
from conformance.protocol.lines import parse_line
from conformance.protocol.log import Log
from conformance.protocol.schema import DEFINITIONS, OPERATIONS, violation

_FIELDS = {op: DEFINITIONS[f"{op}-request"].get("properties", {}) for op in OPERATIONS}
_TAKES_VARIABLES = ("start", "complete", "fail")
_MARKS = {"limit": LimitReached, "deadlock": Deadlock}


def answer(adapter: object, request: Json) -> Json:
    op = request["op"]
    fields = {name: request[name] for name in _FIELDS[op] if name in request}
    if op in _TAKES_VARIABLES:
        fields.setdefault("variables", {})
    try:
        if not hasattr(adapter, op):
            raise Refusal("unsupported", f"the adapter has no `{op}`")
        result = getattr(adapter, op)(**fields)
    except Refusal as refusal:
        return _error_reply(request["id"], refusal)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{place.filename}:{place.lineno}"
        raise AdapterError(
            f"the adapter crashed in `{op}`: {type(error).__name__}: {error} ({where})"
        ) from error
    return {"id": request["id"], "ok": {} if result is None else result}


class InProcess:
    """Calls an adapter directly. Nothing can stop it if it hangs."""

    def __init__(self, adapter: object) -> None:
        self.adapter = adapter

    def exchange(self, request: Json) -> object:
        # As over a pipe, the adapter owns what it is given: the scenario's own values stay out of reach.
        for field in request.keys() & {"variables", "key"}:
            request = request | {field: json.loads(json.dumps(request[field])) if request[field] else {}}
        return answer(self.adapter, request)

    def take_log(self) -> Log:
        return Log()

    def kill(self) -> None:
        pass

    def close(self) -> str:
        return ""


def claim_standard_input() -> BinaryIO:
    """From here on, an engine that reads its input finds it empty, and cannot swallow a request."""
    requests = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests


def claim_standard_output() -> BinaryIO:
    """From here on, whatever an engine prints goes to the log and cannot be taken for a reply."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies


def serve(adapter: object, requests: BinaryIO, replies: BinaryIO) -> None:
    for line in requests:
        if line.strip():
            reply = _reply_to(adapter, line)
            try:
                replies.write(json.dumps(reply, allow_nan=False).encode() + b"\n")
            except (TypeError, ValueError, RecursionError) as error:
                raise AdapterError(f"the adapter's reply is not JSON: {error}") from None
            replies.flush()


def _reply_to(adapter: object, line: bytes) -> Json:
    try:
        request = parse_line(line)
    except ValueError as error:
        return _error_reply(None, Refusal("engine", f"the request is not JSON: {error}"))
    number = request.get("id") if isinstance(request, dict) else None
    if isinstance(request, dict) and "op" in request and request["op"] not in OPERATIONS:
        return _error_reply(number, Refusal("unsupported", f"there is no operation {request['op']!r}"))
    problem = violation("request", request, "request") or violation(
        f"{request['op']}-request", request, "request"
    )
    return _error_reply(number, Refusal("engine", problem)) if problem else answer(adapter, request)


def _error_reply(number: object, refusal: Refusal) -> Json:
    marks = {name: True for name, kind in _MARKS.items() if isinstance(refusal, kind)}
    return {"id": number, "error": {"kind": refusal.kind, "message": refusal.message, **marks}}
