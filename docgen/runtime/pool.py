"""An executor whose workers may crash, hang or swell: the job fails, and the next one gets a new worker."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, Protocol, TypeVar

from docgen.runtime.processes import Call, WorkerProcess
from docgen.runtime.services import WorkerError

P = ParamSpec("P")
T = TypeVar("T")


def usable_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker(Protocol):
    """Runs one job at a time; see `WorkerProcess`."""

    def run(self, call: Call, seconds: float, megabytes: int) -> tuple[bool, Any]: ...
    def is_spent(self, megabytes: int) -> bool: ...
    def kill(self) -> object: ...
    def close(self) -> None: ...


class Pool(Executor):
    """Runs jobs in the order given, on up to `jobs` processes that start when they are first needed."""

    def __init__(self, jobs: int, *, seconds: float = 120, megabytes: int = 4096, forked: bool = False) -> None:
        self.jobs = jobs
        self.idle_seconds: float | None = None
        """A worker that has had no job for so long ends, and so gives back its memory."""
        self.spent_megabytes = megabytes
        """A worker whose jobs have left so much behind is replaced."""
        self.failures = 0
        """How many workers had to be replaced."""
        self.forked = forked
        self.limits = seconds, megabytes
        self._queue: SimpleQueue[tuple[Future[Any], Call] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._workers: set[Worker] = set()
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
        worker: Worker | None = None
        while True:
            try:
                job = self._queue.get(timeout=self.idle_seconds if worker else None)
            except Empty:
                self._retire(worker)
                worker = None
                continue
            if job is None:
                break
            future, call = job
            if not future.set_running_or_notify_cancel():
                self._count_finished()
                continue
            try:
                if worker and worker.is_spent(self.spent_megabytes):
                    self._retire(worker)
                    worker = None
                worker = worker or self._start_worker()
                succeeded, value = worker.run(call, *self.limits)
            except Exception as error:
                succeeded, value = False, error
                self._retire(worker)
                worker = None
                self.failures += 1
            self._count_finished()
            (future.set_result if succeeded else future.set_exception)(value)
        self._retire(worker)

    def _new_worker(self) -> Worker:
        return WorkerProcess(forked=self.forked)

    def _retire(self, worker: Worker | None) -> None:
        if worker:
            worker.close()
            with self._lock:
                self._workers.discard(worker)

    def _start_worker(self) -> Worker:
        with self._lock:
            if self._closed:
                raise WorkerError("the pool is shut down")
            worker = self._new_worker()
            self._workers.add(worker)
            return worker

    def _count_finished(self) -> None:
        with self._lock:
            self._unfinished -= 1
