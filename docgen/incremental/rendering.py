"""Runs jobs in forked workers, which stage the files themselves and send back only names and reads."""

import traceback
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from docgen.incremental.history import FILE_ON_DISK, job_fact
from docgen.incremental.jobs import Job
from docgen.incremental.state import Product
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.output.folder import Output
from docgen.runtime.digests import digest
from docgen.runtime.forked import map_batches
from docgen.runtime.ledger import Ledger
from docgen.runtime.pool import Pool
from docgen.runtime.services import WorkerError
from docgen.runtime.tracking import Fact, record, recorder
from docgen.runtime.worker import heartbeat

FAILED = "docgen failed at"


@dataclass
class Rendered:
    """What some jobs did."""

    products: dict[str, Product] = field(default_factory=dict)
    failures: list[Diagnostic] = field(default_factory=list)
    ledgers: list[Ledger] = field(default_factory=list)
    read_files: dict[str, str] = field(default_factory=dict)

    def add(self, other: "Rendered") -> None:
        """Take in what other jobs did."""
        self.products |= other.products
        self.failures += other.failures
        self.ledgers += other.ledgers
        self.read_files |= other.read_files

    def take_reads(self, ledger: Ledger, jobs: Sequence[tuple[str, set[Fact]]]) -> None:
        """Note what the named jobs read, and what was memoised in this process since the last call."""
        if recorder.computed is None:
            return
        for fact, content, _ in recorder.computed:
            if fact[0] == FILE_ON_DISK:
                self.read_files[fact[1]] = "" if content is None else digest(content)
        self.ledgers.append(ledger.news((job_fact(name), reads) for name, reads in jobs))


@dataclass(frozen=True)
class Renderer:
    """It leaves the files `taken` as they are."""

    output: Output
    taken: Collection[str]
    ledger: Ledger

    def render(self, jobs: Sequence[Job], pool: Pool, progress: Callable[[str, int, int], None]) -> Rendered:
        """A job that fails costs its own files and no more."""
        rendered = Rendered()
        done = 0
        for batch, outcome in map_batches(pool, self._run_batch, jobs):
            if isinstance(outcome, WorkerError):
                rendered.failures += [_failure(job, str(outcome)) for job in batch]
            else:
                rendered.add(outcome)
            done += len(batch)
            progress("Rendering", done, len(jobs))
        return rendered

    def _run_batch(self, jobs: Sequence[Job]) -> Rendered:
        rendered = Rendered()
        reads = []
        for job in jobs:
            heartbeat()
            try:
                result, facts = record(job.run)
            except InputError:
                raise
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                rendered.failures.append(_failure(job, f"{error!r} in {Path(place.filename).name}:{place.lineno}"))
                continue
            reads.append((job.name, facts))
            files = {name: content for name, content in result.files.items() if name not in self.taken}
            for name, content in files.items():
                self.output.stage(name, content)
            rendered.products[job.name] = Product(list(files), result.diagnostics, result.url)
        rendered.take_reads(self.ledger, reads)
        return rendered


def _failure(job: Job, cause: str) -> Diagnostic:
    return Diagnostic(job.file or ".", 1, "error", f"{FAILED} {job.name.strip()}: {cause}")
