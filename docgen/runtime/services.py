"""What a stage is given to do its work with."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


class WorkerError(Exception):
    """A job's worker failed, and was replaced."""


class WorkerCrashError(WorkerError):
    """It ended by itself."""


class WorkerTimeoutError(WorkerError):
    """The job passed `max_unit_seconds`."""


class WorkerMemoryError(WorkerError):
    """The job passed `max_worker_megabytes`."""


class Store(Protocol):
    """Bytes by key. A damaged entry reads as absent."""

    def get(self, key: str) -> bytes | None:
        """What was put under `key`."""

    def put(self, key: str, value: bytes) -> None:
        """Keep `value` for later builds."""

    def folder(self, name: str) -> Path:
        """A folder for files that another program reads. Its user keeps it small."""


@dataclass(frozen=True)
class Services:
    """Jobs are pure functions of picklable arguments; a failed worker shows as `WorkerError` on its future."""

    executor: Executor
    store: Store
    progress: Callable[[str, int, int], None]
    """Takes the name of a stage, the steps that are done and the steps in all."""
