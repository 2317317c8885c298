"""Brings the index in the database up to date, here or in a process whose memory ends with that."""

import math
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from docgen.config import Settings
from docgen.incremental.state import CHANGES, LEDGER
from docgen.index.views import VIEWS
from docgen.layers.layer import Layer
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.project.tree import Tree
from docgen.runtime.database import Database
from docgen.runtime.pool import Pool
from docgen.runtime.processes import WorkerProcess
from docgen.runtime.run import RunOptions, collector_paused, extraction_services, open_pool
from docgen.runtime.services import WorkerError
from docgen.runtime.worker import report_progress


class Indexed(NamedTuple):
    inputs: dict[str, str]
    """The digests of what the front ends read outside the tree."""
    worker_failed: bool


@dataclass(frozen=True)
class Indexing:
    """All that the front ends are given."""

    tree: Tree
    settings: Settings
    diagnostics: tuple[Diagnostic, ...]
    cache: Path
    options: RunOptions

    def run(self, database: Database, pool: Pool) -> Indexed:
        """Commits what has changed, with a list of the changes, which stays until a site has taken them in."""
        from docgen.extraction import extract

        failures, services = pool.failures, extraction_services(pool, self.cache, self.options)
        layers, inputs = extract(self.tree, self.settings, services, database, self.diagnostics)
        index = Layer("index", VIEWS, database)
        index.replace_differing(dict.fromkeys(index.digests, "") | layers.digests(), layers.part)
        layers.release()
        if index.changed is None:
            database.save(LEDGER, None)
        elif index.changed:
            database.save(CHANGES, index.changed.union(database.load(CHANGES, list[tuple[str, ...]]) or ()))
        database.commit()
        return Indexed(inputs, pool.failures > failures)

    def run_in_worker(self, database: Database, meanwhile: Callable[[], None]) -> Indexed:
        """Python does not give back the heap of a whole link, and each rendering fork would come to copy it."""
        database.commit()
        database.close()
        job = replace(self, options=replace(self.options, progress=report_progress))
        call = job._run_alone, (database.path,), dict[str, object]()
        forked = self.options.fork and not self.options.scheduler
        # The thread starts after the fork, which must not inherit an import that is under way.
        with ThreadPoolExecutor(1) as background, closing(WorkerProcess(forked=forked)) as worker:
            other_work = background.submit(meanwhile)
            try:
                succeeded, outcome = worker.run(call, math.inf, sys.maxsize, self.options.progress)
            except WorkerError as error:
                raise InputError(f"linking the sources failed: {error}; see that there is enough memory") from None
        other_work.result()
        if not succeeded:
            raise outcome
        return Indexed(*outcome)

    def _run_alone(self, database: Path) -> Indexed:
        with (
            collector_paused(),
            closing(Database(database, writes=True)) as own,
            open_pool(self.settings, self.options) as pool,
        ):
            return self.run(own, pool)
