"""An adapter in a process of its own, which may crash, hang or print anything."""

import json
import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from conformance.errors import AdapterError
from conformance.protocol import Json

MAX_REPLY_BYTES = 256 * 1024 * 1024
_LOG_BYTES = 4000
_LOG_LINES = 20
_POLL_SECONDS = 0.05
_EXIT_SECONDS = 1.0


class ChildProcess:
    """Reads and writes block. A watchdog ends them by killing the adapter's whole process group."""

    def __init__(self, command: Sequence[str], timeout: float, start_timeout: float) -> None:
        self.timeout, self.start_timeout = timeout, start_timeout
        pipe = subprocess.PIPE
        try:
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise AdapterError(f"cannot run {command[0]!r}: {error.strerror}") from None
        self.log = b""
        self.deadline = float("inf")
        self.timed_out = False
        self.killed = threading.Event()
        self.log_reader = threading.Thread(target=self._keep_end_of_log, daemon=True)
        self.log_reader.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def exchange(self, request: Json) -> object:
        assert self.process.stdin and self.process.stdout
        op = request["op"]
        timeout = self.start_timeout if op == "hello" else self.timeout
        self.deadline = time.monotonic() + timeout
        with suppress(BrokenPipeError):  # Then there is nothing to read either, which is reported below.
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
        line = self.process.stdout.readline(MAX_REPLY_BYTES)
        if not line:
            self.killed.wait()
        if self.timed_out:
            raise AdapterError(f"the adapter did not answer `{op}` within {timeout:g} s")
        self.deadline = float("inf")
        if not line:
            raise AdapterError(f"the adapter exited with status {self.process.wait()} during `{op}`")
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            shown = line[:200].decode(errors="replace").rstrip("\n")
            raise AdapterError(f"the adapter's reply to `{op}` is not JSON: {shown!r}") from None

    def close(self) -> str:
        """Stop the adapter and all its children. The end of its log."""
        assert self.process.stdin and self.process.stdout
        if self.deadline == float("inf"):  # It is idle, so it may exit by itself and tidy up.
            self.deadline = time.monotonic() + _EXIT_SECONDS
            with suppress(BrokenPipeError):
                self.process.stdin.close()
            self.process.wait()
        self.kill()
        self.process.wait()
        self.log_reader.join(_EXIT_SECONDS)
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        self.process.stdout.close()
        return "\n".join(self.log.decode(errors="replace").splitlines()[-_LOG_LINES:])

    def _watch(self) -> None:
        while not self.killed.wait(_POLL_SECONDS):
            # A dead adapter's children can hold its pipes open, so its exit is watched for too.
            if self.process.poll() is not None:
                self.kill()
            elif time.monotonic() > self.deadline:
                self.timed_out = True
                self.kill()

    def kill(self) -> None:
        if not self.killed.is_set():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.killed.set()

    def _keep_end_of_log(self) -> None:
        assert self.process.stderr
        with self.process.stderr as log:
            while chunk := os.read(log.fileno(), 65536):
                self.log = (self.log + chunk)[-_LOG_BYTES:]
