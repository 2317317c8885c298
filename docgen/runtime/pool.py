"""An executor whose workers may crash, hang or swell: the job fails, and the next one gets a new worker."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from multiprocessing import Pipe
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from docgen.runtime.digests import PACKAGE
from docgen.runtime.services import WorkerError

P = ParamSpec("P")
T = TypeVar("T")
Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]

CHECK_SECONDS = 0.1
START = "import sys; sys.path.append({!r}); from docgen.runtime.worker import serve; serve({}, {})"


def usable_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """A fresh interpreter, so that it inherits no threads and no heap."""

    def __init__(self) -> None:
        self._connection, far_end = Pipe()
        with far_end:
            start = START.format(str(PACKAGE.parent), far_end.fileno(), os.getpid())
            # -P keeps the working folder, which may be the documented code, off the import path.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", start],
                pass_fds=[far_end.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._connection.send(sys.path)

    def run(self, call: Call, seconds: float, megabytes: int) -> tuple[bool, Any]:
        try:
            self._connection.send(call)
            while True:
                self._await_message(seconds, megabytes)
                outcome: tuple[bool, Any] | None = self._connection.recv()
                if outcome is not None:
                    return outcome
        except (EOFError, OSError):
            status = self._process.wait()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise WorkerError(f"the worker crashed ({cause})") from None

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
            return psutil.Process(self._process.pid).memory_info().rss
        except psutil.Error:
            return 0

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class Pool(Executor):
    """Runs jobs in the order given, on up to `jobs` processes that start when they are first needed."""

    def __init__(self, jobs: int, *, seconds: float = 120, megabytes: int = 4096) -> None:
        self.jobs = jobs
        self._limits = seconds, megabytes
        self._queue: SimpleQueue[tuple[Future[Any], Call] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._workers: set[_Worker] = set()
        self._lock = threading.Lock()
        self._unfinished = 0
        self._closed = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a job. Its future raises `WorkerError` if the worker fails."""
        future: Future[T] = Future()
        with self._lock:
            if self._closed:
                raise RuntimeError("the pool is shut down")
            self._unfinished += 1
            self._queue.put((future, (fn, args, kwargs)))
            if len(self._threads) < min(self.jobs, self._unfinished):
                self._threads.append(threading.Thread(target=self._feed_worker, daemon=True))
                self._threads[-1].start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End all workers at once, whatever they are doing."""
        with self._lock:
            self._closed = True
            workers = list(self._workers)
        for worker in workers:
            worker.kill()
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads if wait else ():
            thread.join()

    def _feed_worker(self) -> None:
        worker = None
        for future, call in iter(self._queue.get, None):
            if not future.set_running_or_notify_cancel():
                self._count_finished()
                continue
            try:
                worker = worker or self._start_worker()
                succeeded, value = worker.run(call, *self._limits)
            except Exception as error:
                succeeded, value = False, error
                if worker:
                    worker.kill()
                    worker = None
            self._count_finished()
            (future.set_result if succeeded else future.set_exception)(value)

    def _start_worker(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise WorkerError("the pool is shut down")
            worker = _Worker()
            self._workers.add(worker)
            return worker

    def _count_finished(self) -> None:
        with self._lock:
            self._unfinished -= 1
