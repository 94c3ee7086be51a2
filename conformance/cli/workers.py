"""Processes for a command's work, which never outlive it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from conformance.errors import InputError
from conformance.progress import progress_bar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCH = 50  # Their models stay loaded while every mutant runs them.

# A worker holds this except during a task. If it stopped half way through sending a result, the pool would
# wait for the rest for ever.
_between_tasks = threading.Lock()
# In a worker: what all its tasks share. A forked one gets it for nothing, whereas each task is pickled.
_inherited: Any = None


@contextmanager
def workers(count: int, inherited: Any = None) -> Iterator[ProcessPoolExecutor]:
    stopped, stop = multiprocessing.Pipe(duplex=False)
    with stopped, stop:
        pool = _Pool(count, initializer=_follow_the_parent, initargs=(stopped, inherited))
        try:
            yield pool
        except BrokenExecutor:
            raise InputError(
                "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
            ) from None
        finally:
            stop.send(None)  # Nobody reads it, so every worker sees it.
            pool.shutdown(cancel_futures=True)


def in_batches(
    label: str, work: Callable[[Sequence[_Item]], _Result], items: Sequence[_Item], jobs: int
) -> list[_Result]:
    return list(batch_by_batch(label, work, items, jobs))


def batch_by_batch(
    label: str, work: Callable[[Sequence[_Item]], _Result], items: Sequence[_Item], jobs: int
) -> Iterator[_Result]:
    """What the work gives for each batch of the items, in order. One batch is not worth a process."""
    batches = [items[first : first + _BATCH] for first in range(0, len(items), _BATCH)]
    with ExitStack() as stack:
        if (count := min(jobs, len(batches))) > 1:
            done = stack.enter_context(workers(count, (work, batches))).map(_do_batch, range(len(batches)))
        else:
            done = map(work, batches)
        advance = stack.enter_context(progress_bar(label, len(items)))
        for batch, result in zip(batches, done, strict=True):
            yield result
            for _ in batch:
                advance()


def _do_batch(number: int) -> Any:
    work, batches = _inherited
    return work(batches[number])


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        return super().submit(_stoppably, partial(task, *args, **kwargs))


def _stoppably(task: Callable[[], _Result]) -> _Result:
    _between_tasks.release()
    try:
        return task()
    finally:
        _between_tasks.acquire()


def _follow_the_parent(stopped: Connection, inherited: Any) -> None:
    """Ctrl-C is the parent's to handle. A parent that is killed can stop nobody, so each worker watches."""
    global _inherited
    _inherited = inherited

    def exit_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    def exit_when_told() -> None:
        wait([stopped])
        _between_tasks.acquire()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Once one worker has gone, the pool ends the others so.
    _between_tasks.acquire()
    for watch in (exit_with_it, exit_when_told):
        threading.Thread(target=watch, daemon=True).start()
