"""One worker process, as its parent sees it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from docgen.runtime import worker
from docgen.runtime.digests import PACKAGE
from docgen.runtime.services import WorkerCrashError, WorkerError, WorkerMemoryError, WorkerTimeoutError
from docgen.runtime.worker import Notice, Progress

Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]

CHECK_SECONDS = 0.1
START = "import sys; sys.path.append({!r}); from docgen.runtime.worker import serve_afresh; serve_afresh()"


class WorkerProcess:
    """A fresh interpreter, which inherits no heap, or a fork, which shares the parent's.

    A job is charged the time and the growth of memory since its last heartbeat: nothing that it inherited.
    """

    def __init__(self, *, forked: bool) -> None:
        import psutil

        self._spawned: subprocess.Popen[bytes] | None = None
        if forked:
            self._pid, self._calls, self._replies = _fork()
        else:
            # -P keeps the working folder, which may be the documented code, off the import path.
            command, pipe = [sys.executable, "-P", "-c", START.format(str(PACKAGE.parent))], subprocess.PIPE
            self._spawned = process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
            assert process.stdin and process.stdout
            self._pid, self._calls, self._replies = process.pid, process.stdin, process.stdout
            worker.send(self._calls, sys.path)
        self._process = psutil.Process(self._pid)
        self._status: int | None = None
        self._lock, self._ended = threading.Lock(), threading.Event()
        self._allowance: tuple[float, int] | None = None
        """The running job's seconds and megabytes."""
        self._checks = self._bytes_at_beat = self._bytes_at_start = 0
        self._verdict: WorkerError | None = None
        threading.Thread(target=self._enforce_limits, daemon=True).start()

    def run(
        self, call: Call, seconds: float, megabytes: int, progress: Callable[[str, int, int], None] | None = None
    ) -> tuple[bool, Any]:
        """Whether the job succeeded, and its result or its exception."""
        try:
            worker.send(self._calls, call)
            while isinstance(reply := pickle.loads(pickle.load(self._replies)), Notice | Progress):
                if isinstance(reply, Progress):
                    assert progress
                    progress(*reply)
                    continue
                self._allowance = None
                self._checks, self._bytes_at_beat = 0, self._resident_bytes()
                if reply is Notice.RESUME or not self._bytes_at_start:
                    self._bytes_at_start = self._bytes_at_beat
                self._allowance = None if reply is Notice.SUSPEND else (seconds, megabytes)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self.kill()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise self._verdict or WorkerCrashError(f"the worker crashed ({cause})") from None
        finally:
            self._allowance = None
        return reply[0], reply[1]

    def is_spent(self, megabytes: int) -> bool:
        """Whether it has ended, or its jobs together have left more than this behind."""
        resident = self._resident_bytes()
        return not resident or self._ended.is_set() or resident - self._bytes_at_start > megabytes << 20

    def kill(self) -> int:
        """End the process unless it has ended, and give its exit code."""
        with self._lock:
            self._ended.set()
            if self._status is None and self._spawned:
                self._spawned.kill()
                self._status = self._spawned.wait()
            elif self._status is None:
                os.kill(self._pid, signal.SIGKILL)
                self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            return self._status

    def close(self) -> None:
        """By the thread that calls `run`."""
        self.kill()
        self._replies.close()
        with suppress(OSError):
            self._calls.close()

    def _enforce_limits(self) -> None:
        """Checks are counted in place of the clock, which runs on while a laptop sleeps."""
        while not self._ended.wait(CHECK_SECONDS):
            if allowance := self._allowance:
                self._checks += 1
                seconds, megabytes = allowance
                if self._checks * CHECK_SECONDS > seconds:
                    self._verdict = WorkerTimeoutError(f"the worker took more than {seconds:g} s (max_unit_seconds)")
                elif self._resident_bytes() - self._bytes_at_beat > megabytes << 20:
                    self._verdict = WorkerMemoryError(
                        f"the worker used more than {megabytes} MB (max_worker_megabytes)"
                    )
                if self._verdict:
                    self.kill()

    def _resident_bytes(self) -> int:
        import psutil

        try:
            return self._process.memory_info().rss
        except psutil.Error:
            return 0


def _fork() -> tuple[int, IO[bytes], IO[bytes]]:
    (calls_out, calls_in), (replies_out, replies_in) = os.pipe(), os.pipe()
    if pid := os.fork():
        os.close(calls_out)
        os.close(replies_in)
        return pid, os.fdopen(calls_in, "wb"), os.fdopen(replies_out, "rb")
    try:
        os.close(calls_in)
        os.close(replies_out)
        worker.serve(os.fdopen(calls_out, "rb"), os.fdopen(replies_in, "wb"))
    finally:
        os._exit(1)
