"""Many scenarios, on one or more adapters at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import reduce
from typing import TypeVar

from conformance.judging.results import ScenarioResult
from conformance.judging.shaking import Shake, judge_shaken
from conformance.judging.trial import judge
from conformance.judging.watchdog import Watchdog
from conformance.protocol.client import Client
from conformance.scenarios.scenario import Scenario

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def judge_repeatedly(
    scenario: Scenario, client: Client, repeat: int, shake: Shake | None = None
) -> ScenarioResult:
    judgements = (
        judgement
        for _ in range(repeat)
        for judgement in (judge_shaken(scenario, client, shake) if shake else [judge(scenario, client)])
    )
    runs = (ScenarioResult.of(scenario, judgement, {judgement.verdict: 1}) for judgement in judgements)
    return reduce(ScenarioResult.with_rerun, runs)


def run(
    scenarios: Sequence[Scenario],
    clients: Sequence[Client],
    record: Callable[[ScenarioResult], None],
    repeat: int = 1,
    shake: Shake | None = None,
) -> None:
    """Results are recorded as they come, so the caller keeps them if the run is cut short."""

    def judged(scenario: Scenario, watchdog: Watchdog) -> ScenarioResult:
        watchdog.require_a_working_adapter()
        result = judge_repeatedly(scenario, watchdog.client, repeat, shake)
        watchdog.note(result.judgement)
        return result

    share_out(scenarios, clients, judged, record)


def share_out(
    jobs: Sequence[_Job],
    clients: Sequence[Client],
    do: Callable[[_Job, Watchdog], _Result],
    record: Callable[[_Result], None],
) -> None:
    """Each job is done once, on whichever adapter is free."""
    pending = deque(jobs)

    def work(client: Client) -> None:
        watchdog = Watchdog(client)
        while True:
            try:
                job = pending.popleft()
            except IndexError:
                return
            result = do(job, watchdog)
            if not stopped:
                record(result)

    stopped = False
    if len(clients) == 1:
        work(clients[0])
        return
    with ThreadPoolExecutor(len(clients)) as pool:
        try:
            for worker in wait([pool.submit(work, client) for client in clients], None, FIRST_EXCEPTION).done:
                worker.result()
        except BaseException:
            stopped = True
            pending.clear()
            for client in clients:
                client.abort()
            raise
