"""The harness's end of the protocol. Every reply is checked, and a broken adapter is started afresh."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, Self

from attrs import frozen

from conformance.errors import AdapterError, Deadlock, InputError, LimitReached, Refusal
from conformance.protocol import VERSION, Json
from conformance.protocol.dialects import DIALECTS, translate
from conformance.protocol.log import Log
from conformance.protocol.model_tree import model_tree
from conformance.protocol.outside_work import completing_at_once
from conformance.protocol.schema import violation
from conformance.protocol.secrets import without_secrets

START_ATTEMPTS = 3
MAX_REPLY_DEPTH = 128  # Room for the deepest value that a scenario can write, and within Python's limit.


class Transport(Protocol):
    def exchange(self, request: Json) -> object: ...

    def take_log(self) -> Log:
        """What the adapter has logged since the last call."""

    def kill(self) -> None:
        """End the exchange that another thread is in."""

    def close(self) -> str:
        """Stop the adapter, and return the end of its log."""


@frozen
class Hello:
    name: str
    version: str
    dialect: str
    capabilities: frozenset[str]
    assists: tuple[str, ...]
    wants_model: bool
    plain_tasks: bool = False

    def model_as_sent(self, xml: str) -> str:
        """The `xml` of a `deploy`. Raises `Refusal` if the dialect cannot express it: then none is sent."""
        associations = "data-association" in self.capabilities
        return translate(self.without_outside_work(xml), DIALECTS[self.dialect], associations)

    def without_outside_work(self, xml: str) -> str:
        return completing_at_once(xml, self.capabilities, self.dialect, self.plain_tasks)


@frozen
class Exchange:
    request: Json
    reply: str  # As JSON. Empty if none came.
    log: str  # What the adapter logged meanwhile.


class Client:
    def __init__(self, launch: Callable[[], Transport]) -> None:
        self.launch = launch
        self.transport: Transport | None = None
        self.greeting: Hello | None = None
        self.inspects = False  # Whether the adapter has said that it has `inspect`.
        self.extensions: list[str] | None = None  # The vendors whose extensions it has said that it reads.
        self.requests = 0
        self.aborted = False
        self.transcript: list[Exchange] | None = None  # Set it to a list to have every exchange added.
        self.transcribed_log = Log()
        self.deadlocked = False  # Since the last `reset`.
        self.survives_deadlocks = True  # Until it has failed to.

    def __enter__(self) -> Self:
        """Launch without waiting, so that the adapter starts while the caller reads its scenarios."""
        with suppress(AdapterError):  # `hello` tries again, and reports it.
            self.transport = self.transport or self.launch()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> str:
        transport, self.transport, self.greeting = self.transport, None, None
        self.deadlocked = False
        return transport.close() if transport else ""

    def take_log(self) -> str:
        """What the adapter has logged since the last call or `reset`."""
        log, self.transcribed_log = self.transcribed_log, Log()
        return (self.transport.take_log() if self.transport and self.transcript is None else log).both_ends()

    def abort(self) -> None:
        """From another thread: end the request in progress, and start no adapter again."""
        self.aborted = True
        if transport := self.transport:
            transport.kill()

    @property
    def hello(self) -> Hello:
        """Who the adapter is. Starts it if it is not running."""
        for attempt in range(1, START_ATTEMPTS + 1):
            try:
                self.greeting = self.greeting or self._greet()
                break
            except (AdapterError, Refusal) as error:
                log = error.log if isinstance(error, AdapterError) else self.close()
                if attempt == START_ATTEMPTS:
                    raise InputError(
                        f"the adapter did not start in {attempt} attempts: {error}\n{log}"
                    ) from None
        assert self.greeting
        return self.greeting

    def _greet(self) -> Hello:
        if self.aborted:
            raise InputError("the run was stopped")
        self.transport = self.transport or self.launch()
        ok = self._exchange("hello", {"protocol": VERSION})
        self.inspects, self.extensions = ok.get("inspects", False), ok.get("extensions")
        capabilities, assists = frozenset(ok["capabilities"]), tuple(ok["assists"])
        version = without_secrets(ok["version"])
        wishes = ok.get("wants_model", False), ok.get("plain_tasks", False)
        return Hello(ok["name"], version, ok["dialect"], capabilities, assists, *wishes)

    def request(self, op: str, /, **fields: Any) -> Json:
        """The content of `ok`. An error reply raises `Refusal`; no proper reply, `AdapterError`."""
        hello = self.greeting or self.hello
        if op == "reset":
            return self._reset(fields)
        if op == "deploy":
            tree = (
                {"model": model_tree(hello.without_outside_work(fields["xml"]))} if hello.wants_model else {}
            )
            fields = {"xml": hello.model_as_sent(fields["xml"]), **tree}
        return self._exchange(op, fields)

    def reset(self, seed: int | None = None) -> None:
        self.request("reset", **{"seed": seed} if seed else {})

    def _reset(self, fields: Json) -> Json:
        """An adapter that cannot get past an earlier deadlock is replaced, at no cost to this scenario."""
        if self.deadlocked and self.survives_deadlocks:
            self.deadlocked = False
            try:
                return self._reset(fields)
            except (AdapterError, Refusal):
                self.deadlocked, self.survives_deadlocks = True, False
        if self.deadlocked:
            self.close()
            return self.request("reset", **fields)
        ok = self._exchange("reset", fields)
        self.take_log()
        return ok

    def _exchange(self, op: str, fields: Json) -> Json:
        assert self.transport
        self.requests += 1
        try:
            reply: Any = self._transcribed(self.transport, {"id": self.requests, "op": op, **fields})
            if problem := self._breach(op, reply):
                raise AdapterError(f"the adapter's reply to `{op}` breaks the protocol: {problem}")
        except AdapterError as error:
            error.args, error.log = (without_secrets(str(error)),), self.close()
            raise
        if refusal := reply.get("error"):
            message = without_secrets(refusal["message"])
            if refusal["kind"] == "engine" and refusal.get("deadlock"):
                self.deadlocked = True
                raise Deadlock(message)
            if refusal["kind"] == "engine" and refusal.get("limit"):
                raise LimitReached(message)
            raise Refusal(refusal["kind"], message)
        ok: Json = reply["ok"]
        for instance in ok["instances"] if op == "observe" else ():
            if instance.get("failure"):  # It is only shown, never compared.
                instance["failure"] = without_secrets(instance["failure"])
        return ok

    def _transcribed(self, transport: Transport, request: Json) -> object:
        if self.transcript is None:
            return transport.exchange(request)
        shown = ""
        try:
            reply = transport.exchange(request)
            with suppress(RecursionError):
                shown = without_secrets(json.dumps(reply, ensure_ascii=False, default=repr))
            return reply
        finally:
            if log := transport.take_log().whole():
                self.transcribed_log.add(f"{log}\n".encode(errors="replace"))
            self.transcript.append(Exchange(request, shown, log))

    def _breach(self, op: str, reply: Any) -> str | None:
        if problem := violation("reply", reply, "reply"):
            return problem
        if reply["id"] != self.requests:
            return f"reply.id is {reply['id']}, but the request's was {self.requests}"
        if "ok" in reply and op in ("hello", "observe", "inspect"):
            if _is_deeper(reply, MAX_REPLY_DEPTH):
                return f"it is nested more than {MAX_REPLY_DEPTH} deep"
            return violation(f"{op}-reply", reply["ok"], "reply.ok")
        return None


def _is_deeper(reply: Json, depth: int) -> bool:
    level: list[Any] = [reply]
    for _ in range(depth):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [value for values in inner for value in values if isinstance(value, (dict, list))]):
            return False
    return True
