"""Opens and closes the services of one run."""

import gc
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from docgen.config import Settings
from docgen.runtime.digests import code_digest
from docgen.runtime.pool import Pool, usable_cores
from docgen.runtime.services import Services
from docgen.runtime.store import DiskStore, prepare_cache

EXTRACTION_PACKAGES = ("model", "project", "frontends", "runtime")


def no_progress(stage: str, done: int, total: int) -> None:
    """Show nothing."""


@dataclass(frozen=True)
class RunOptions:
    """How to run. None of it changes the result."""

    jobs: int | None = None
    """None for one worker on each core."""
    cache: bool = True
    progress: Callable[[str, int, int], None] = no_progress

    @property
    def workers(self) -> int:
        """How many workers run at once."""
        return self.jobs or usable_cores()


@contextmanager
def open_cache(folder: Path, options: RunOptions) -> Iterator[Path]:
    """`folder`, or one that lasts for this run if the cache is off or cannot be written."""
    with ExitStack() as stack:
        if not (options.cache and prepare_cache(folder)):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="docgen-")))
        yield folder


@contextmanager
def open_services(cache: Path, settings: Settings, options: RunOptions) -> Iterator[Services]:
    """The workers end with the block, also on Ctrl-C."""
    with Pool(options.workers, seconds=settings.max_unit_seconds, megabytes=settings.max_worker_megabytes) as pool:
        yield Services(pool, DiskStore(cache, code_digest(*EXTRACTION_PACKAGES)), options.progress)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A build makes millions of objects and few cycles, so that collecting them would only cost time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
