"""Processes for a command's work, which never outlive it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from conformance.errors import InputError


@contextmanager
def workers(count: int) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(count, initializer=_follow_the_parent)
    try:
        yield pool
    except BrokenExecutor:
        raise InputError(
            "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
        ) from None
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()
        # One may have died half way through sending a result. The pool would wait for the rest for ever
        # while our own copy of the sending end is open, and it has no public way to close that.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to handle. A parent that is killed can stop nobody, so each worker watches."""

    def exit_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_it, daemon=True).start()
