"""A pool whose jobs run on the workers of a Dask cluster, which share the checkout and the cache folder."""

import threading
from concurrent.futures import CancelledError
from typing import Any

from distributed import Client, Future, KilledWorker

from docgen.model.diagnostics import InputError
from docgen.runtime.digests import code_digest
from docgen.runtime.pool import Pool, Worker
from docgen.runtime.processes import Call
from docgen.runtime.services import WorkerCrashError, WorkerError

CONNECT_SECONDS = 10
_of_thread = threading.local()


class ClusterPool(Pool):
    """Keeps as many jobs under way as the cluster has threads. Dask runs a job again if its worker goes."""

    def __init__(self, address: str, *, seconds: float, megabytes: int) -> None:
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address} ({error}): correct the address") from None
        if not (threads := sum(self._client.nthreads().values())):
            self._client.close()
            raise InputError(f"the Dask scheduler at {address} has no workers: start some")
        super().__init__(threads, seconds=seconds, megabytes=megabytes)

    def _new_worker(self) -> Worker:
        return _Slot(self._client)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait)
        self._client.close()


class _Slot:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._task: Future[tuple[bool, Any]] | None = None

    def run(self, call: Call, seconds: float, megabytes: int) -> tuple[bool, Any]:
        self._task = self._client.submit(_run_isolated, _Opaque(call), code_digest(), seconds, megabytes, pure=False)
        try:
            outcome: tuple[bool, Any] = self._task.result()
        except KilledWorker:
            raise WorkerCrashError("the worker crashed (and so did those that took its job over)") from None
        except CancelledError:
            raise InputError("the connection to the Dask scheduler was lost: build again") from None
        return outcome

    def is_spent(self, megabytes: int) -> bool:
        return False

    def kill(self) -> None:
        if self._task and not self._task.done():
            self._task.cancel()

    close = kill


class _Opaque:
    """Dask would search a tuple for tasks, and run one that starts with a function."""

    def __init__(self, call: Call) -> None:
        self.call = call


def _run_isolated(job: _Opaque, version: str, seconds: float, megabytes: int) -> tuple[bool, Any]:
    """In a process below the Dask worker, so that a crash or a limit costs the job alone, as in the local pool."""
    if version != code_digest():
        raise InputError("a Dask worker has another version of docgen: install the same on all")
    if not hasattr(_of_thread, "pool"):
        _of_thread.pool = Pool(1)
    _of_thread.pool.limits, _of_thread.pool.spent_megabytes = (seconds, megabytes), megabytes
    function, args, kwargs = job.call
    future = _of_thread.pool.submit(function, *args, **kwargs)
    if isinstance(error := future.exception(), WorkerError):
        raise error
    return (False, error) if error else (True, future.result())
