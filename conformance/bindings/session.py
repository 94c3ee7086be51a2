"""What the two bindings share: one adapter for all scenarios, and a trial that is driven from outside."""

import atexit
import json

from conformance.bindings.recording import Recording
from conformance.engine_choice import EngineChoice
from conformance.errors import AdapterError, InputError
from conformance.judging.baseline.whereabouts import Whereabouts
from conformance.judging.results import ScenarioResult
from conformance.judging.trial import Judgement, Trial
from conformance.judging.watchdog import Watchdog
from conformance.protocol import Json
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.scenario import Scenario
from conformance.verification.leaning import with_leanings


class Walk:
    """Call `begin`, then `step` once for each step. Either returns the result as soon as there is one."""

    def __init__(
        self,
        scenario: Scenario,
        watchdog: Watchdog,
        recording: Recording | None,
        options: tuple[str, ...] | None,
    ) -> None:
        self.trial, self.watchdog = Trial(scenario, watchdog.client), watchdog
        self.recording, self.engine, self.options = recording, watchdog.client.hello, options
        self.done = 0
        self.result: ScenarioResult | None = None

    def begin(self) -> ScenarioResult | None:
        return self._record(self.trial.begin())

    def step(self) -> ScenarioResult | None:
        if self.result:  # behave can be told to go on after a failure.
            return self.result
        judgement = self.trial.perform(self.done)
        self.done += 1
        if judgement is None and self.done == len(self.trial.scenario.steps):
            judgement = self.trial.end()
        return self._record(judgement)

    def _record(self, judgement: Judgement | None) -> ScenarioResult | None:
        if judgement:
            self.watchdog.note(judgement)
            result = ScenarioResult.of(self.trial.scenario, judgement, {judgement.verdict: 1})
            [self.result] = with_leanings([result], [self.trial.scenario])
            if self.recording:
                self.recording.add(self.result, self.engine, self.options)
        return self.result


def stale_entries(entries: Whereabouts) -> str:
    return f"{entries.baseline.path} lists scenarios that no longer exist: {', '.join(entries.gone)}"


class Session:
    """The adapter is started by the first scenario, so that collecting tests starts nothing."""

    def __init__(self, engine: object) -> None:
        self.engine = engine
        self.watchdog: Watchdog | None = None
        self.failure: InputError | None = None

    def connect(self) -> Client:
        """An adapter that would not start, or runs nothing, is not tried again for hundreds of scenarios."""
        if self.failure:
            raise InputError(str(self.failure))
        try:
            if self.watchdog is None:
                self.watchdog = Watchdog(_client(self.engine))
                atexit.register(self.watchdog.client.close)
            self.watchdog.require_a_working_adapter()
            _ = self.watchdog.client.hello
        except InputError as error:
            self.failure = error
            raise
        return self.watchdog.client

    def walk(self, scenario: Scenario, recording: Recording | None = None) -> Walk:
        """Call `connect` first."""
        assert self.watchdog
        options = self.engine.public_arguments() if isinstance(self.engine, EngineChoice) else None
        return Walk(scenario, self.watchdog, recording, options)


_sessions: dict[object, Session] = {}


def session_for(engine: object, adapter: str | None, timeout: float) -> Session:
    """`engine` is a name, an `EngineChoice`, or an adapter's class or object; `adapter` is a command."""
    if engine is not None and adapter is not None:
        raise InputError("give `engine` or `adapter`, not both")
    if engine is None or isinstance(engine, str):
        engine = EngineChoice("reference" if engine is None else engine, adapter, timeout=timeout)
    return _sessions.setdefault(engine if isinstance(engine, EngineChoice) else id(engine), Session(engine))


def _client(engine: object) -> Client:
    if isinstance(engine, EngineChoice):
        return engine.clients()[0]
    return Client(lambda: _AsJson(engine))


class _AsJson(InProcess):
    """Replies go through JSON, as they do on the command line: a tuple is a list, and a set is a fault."""

    def __init__(self, engine: object) -> None:
        try:
            super().__init__(engine() if isinstance(engine, type) else engine)
        except Exception as error:
            raise InputError(f"cannot make the adapter: {type(error).__name__}: {error}") from error

    def exchange(self, request: Json) -> object:
        try:
            reply = super().exchange(request)
        except SystemExit as exit:  # It would end behave, perhaps with the status of a success.
            raise AdapterError(
                f"the adapter exited with status {exit.code} during `{request['op']}`"
            ) from None
        try:
            return json.loads(json.dumps(reply, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise AdapterError(f"the adapter's reply is not JSON: {error}") from None
