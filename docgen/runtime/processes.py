"""One worker process, as its parent sees it."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any

from docgen.runtime import worker
from docgen.runtime.digests import PACKAGE
from docgen.runtime.services import WorkerError

Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]

CHECK_SECONDS = 0.1
START = "import sys; sys.path.append({!r}); from docgen.runtime.worker import serve_afresh; serve_afresh({}, {})"


class WorkerProcess:
    """A fresh interpreter, which inherits no heap, or a fork, which shares the parent's."""

    def __init__(self, *, forked: bool) -> None:
        self._connection, far_end = Pipe()
        self._status: int | None = None
        self._lock = threading.Lock()
        with far_end:
            self._pid = _fork(far_end) if forked else _spawn(far_end)
        if not forked:
            self._connection.send(sys.path)

    def run(self, call: Call, seconds: float, megabytes: int) -> tuple[bool, Any]:
        """Whether the job succeeded, and its result or its exception."""
        try:
            self._connection.send(call)
            while True:
                self._await_message(seconds, megabytes)
                outcome: tuple[bool, Any] | None = self._connection.recv()
                if outcome is not None:  # None is a heartbeat.
                    return outcome
        except (EOFError, OSError):
            status = self.kill()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise WorkerError(f"the worker crashed ({cause})") from None

    def kill(self) -> int:
        """End the process unless it has ended, and give its exit code."""
        with self._lock:
            if self._status is None:
                os.kill(self._pid, signal.SIGKILL)
                self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            return self._status

    def _await_message(self, seconds: float, megabytes: int) -> None:
        deadline = time.monotonic() + seconds
        while not self._connection.poll(CHECK_SECONDS):
            if time.monotonic() > deadline:
                raise WorkerError(f"the worker took more than {seconds:g} s (max_unit_seconds)")
            if self._resident_bytes() > megabytes << 20:
                raise WorkerError(f"the worker used more than {megabytes} MB (max_worker_megabytes)")

    def _resident_bytes(self) -> int:
        import psutil

        try:
            return psutil.Process(self._pid).memory_info().rss
        except psutil.Error:
            return 0


def _spawn(far_end: Connection) -> int:
    descriptor = 3 if far_end.fileno() != 3 else 4
    actions: list[Any] = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)]
    actions.append((os.POSIX_SPAWN_DUP2, far_end.fileno(), descriptor))
    # -P keeps the working folder, which may be the documented code, off the import path.
    arguments = [sys.executable, "-P", "-c", START.format(str(PACKAGE.parent), descriptor, os.getpid())]
    return os.posix_spawn(sys.executable, arguments, os.environ, file_actions=actions)


def _fork(far_end: Connection) -> int:
    parent = os.getpid()
    if pid := os.fork():
        return pid
    try:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        worker.serve(far_end, parent)
    finally:
        os._exit(1)
