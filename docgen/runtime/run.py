"""Opens and closes the services of one run."""

import gc
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from docgen.config import Settings
from docgen.model.diagnostics import InputError
from docgen.runtime.digests import code_digest, libraries_digest
from docgen.runtime.pool import Pool, usable_cores
from docgen.runtime.services import Services
from docgen.runtime.store import DiskStore, prepare_cache

EXTRACTION_PACKAGES = ("model", "libraries", "project", "layers", "frontends")
MAX_FORKS = 8
FORK_MEGABYTES = 300
"""Each keeps what it has worked out for earlier pages. When that is more, a new one takes its place."""
IDLE_SECONDS = 3
"""A parser holds hundreds of megabytes, which linking has a use for."""
MANY_OBJECTS = 1_000_000
"""Of those that the collector tracks. With all that they hold, they take about 300 MB."""


def no_progress(stage: str, done: int, total: int) -> None:
    """Show nothing."""


@dataclass(frozen=True)
class RunOptions:
    """How to run. None of it changes the result."""

    jobs: int | None = None
    """None for one worker on each core."""
    cache: bool = True
    progress: Callable[[str, int, int], None] = no_progress
    fork: bool = sys.platform == "linux"
    """Whether rendering workers may be forks, which need not load the index. macOS's libraries do not survive one."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers take the place of the local ones."""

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


def open_pool(settings: Settings, options: RunOptions, *, forked: bool = False) -> Pool:
    """In a `with` block, its workers end with the block, also on Ctrl-C."""
    if options.scheduler:
        if not options.cache:
            raise InputError("Dask's workers need the cache folder: leave out --no-cache")
        if not find_spec("distributed"):
            raise InputError("--scheduler needs Dask: install docgen[dask]")
        from docgen.runtime.cluster import ClusterPool

        return ClusterPool(
            options.scheduler, seconds=settings.max_unit_seconds, megabytes=settings.max_worker_megabytes
        )
    jobs = min(options.workers, MAX_FORKS) if forked else options.workers
    forked = forked and options.fork
    pool = Pool(jobs, seconds=settings.max_unit_seconds, megabytes=settings.max_worker_megabytes, forked=forked)
    pool.idle_seconds = None if forked else IDLE_SECONDS
    if forked:
        pool.spent_megabytes = min(pool.spent_megabytes, FORK_MEGABYTES)
    return pool


def extraction_services(pool: Pool, cache: Path, options: RunOptions) -> Services:
    """With a store that outlives changes to the later stages."""
    version = code_digest(*EXTRACTION_PACKAGES) + libraries_digest("libclang*")
    return Services(pool, DiskStore(cache, version), options.progress)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A build makes millions of objects and few cycles, so that collecting them would only cost time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()  # With the next line, this ages them all: else the next collection goes through every one.
            gc.unfreeze()
            gc.enable()


def reuse_memory() -> None:
    """After a stage whose working data has cycles. In a small heap, that is not worth its time."""
    if gc.get_count()[0] > MANY_OBJECTS:
        gc.collect(0)  # While the collector is paused, all that a build makes is young.
