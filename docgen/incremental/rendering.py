"""Runs jobs on any executor. A batch names its inputs and returns its outputs."""

import os
import sqlite3
import threading
import traceback
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

from docgen.config import Settings
from docgen.incremental.archive import Result, pack
from docgen.incremental.jobs import Job, ReferenceSite
from docgen.incremental.state import Reads, Style, open_store
from docgen.index.views import VIEWS
from docgen.layers.layer import Layer
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.pipeline import analysis_of
from docgen.project.tree import Tree
from docgen.runtime.database import Database
from docgen.runtime.ledger import Ledger
from docgen.runtime.pool import Pool
from docgen.runtime.services import WorkerError
from docgen.runtime.tracking import Fact, record, recorder
from docgen.runtime.worker import heartbeat, uncharged

FAILED = "docgen failed at"
MAX_BATCH = 32


@dataclass
class Batch:
    """What some jobs gave. A job that fails costs its own files and no more."""

    size: int
    archive: bytes = b""
    failures: list[tuple[Job, str]] = field(default_factory=list)
    """Each with its cause."""
    reads: list[Reads | None] = field(default_factory=list)


class _Inputs(Struct):
    """All that a worker needs, beside the checkout and the cache, to make the parent's `ReferenceSite`."""

    tree: Tree
    settings: Settings
    style: Style
    database: str
    records_reads: bool


_references: dict[str, tuple[ReferenceSite, Ledger]] = {}
"""That of the build for which this process works, by the key of its inputs. A fork is born with it."""
_one_batch = threading.Lock()
"""The record of reads is the process's, and a worker of a cluster has threads."""


def render(
    jobs: Sequence[Job],
    first: Container[str],
    reference: ReferenceSite,
    ledger: Ledger,
    pool: Pool,
    cache: Path,
    database: Path,
) -> Iterator[Batch]:
    """The batches as they end. The jobs of one whose worker fails are tried one by one, so only the cause is lost.

    Those that are named in `first` go before the others, each alone.
    Meanwhile the caller must leave the database alone: workers read it, and a fork must not inherit one of its locks.
    """
    # A worker reports each read once, so it must not serve two builds with one `ReferenceSite`.
    key = os.urandom(16).hex()
    if pool.forked and jobs:
        _references[key] = reference, ledger
    elif jobs:
        analysis = reference.analysis
        inputs = _Inputs(
            analysis.tree, analysis.settings, reference.style, str(database), recorder.computed is not None
        )
        open_store(cache).put(key, msgspec.msgpack.encode(inputs, enc_hook=str))
    size = max(1, min(MAX_BATCH, len(jobs) // (pool.jobs * 16)))
    batches = [[job] for job in jobs if job.name in first]
    batches += [[job] for job in jobs if job.is_long and job.name not in first]
    rest = [job for job in jobs if not (job.is_long or job.name in first)]
    batches += [rest[start : start + size] for start in range(0, len(rest), size)]

    def share_tables(future: Future[Batch]) -> None:
        """With later forks. It runs before the pool replaces a worker."""
        for reads in filter(None, () if future.exception() else future.result().reads):
            ledger.values.update(reads.tables)

    try:
        while batches:
            futures = {pool.submit(render_batch, key, cache, batch): batch for batch in batches}
            for future in futures:
                future.add_done_callback(share_tables)
            batches = []
            for future in as_completed(futures):
                batch, error = futures.pop(future), future.exception()
                if not isinstance(error, WorkerError):
                    yield future.result()
                elif len(batch) > 1:
                    batches += [[job] for job in batch]
                else:
                    yield Batch(1, failures=[(batch[0], str(error))])
    finally:
        _references.pop(key, None)


def render_batch(key: str, cache: Path, jobs: Sequence[Job]) -> Batch:
    """In a worker."""
    with _one_batch:
        if key not in _references:
            _references.clear()
            with uncharged():
                _references[key] = _load_reference(key, cache), Ledger()
        reference, ledger = _references[key]
        batch = Batch(len(jobs))
        recorder.on_many = lambda: batch.reads.append(Reads.take(ledger, {}))
        results: dict[str, Result] = {}
        facts: dict[str, set[Fact]] = {}
        for job in jobs:
            heartbeat()
            try:
                results[job.name], facts[job.name] = record(reference.run, job)
            except (InputError, sqlite3.Error):
                raise
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                cause = f"{error!r} in {Path(place.filename).name}:{place.lineno}"
                batch.failures.append((job, cause))
        recorder.on_many, batch.archive = None, pack(results)
        batch.reads.append(Reads.take(ledger, facts))
        return batch


def _load_reference(key: str, cache: Path) -> ReferenceSite:
    if not (stored := open_store(cache).get(key)):
        raise InputError(f"a worker cannot read the index in {cache}: see that it has room, and that workers share it")
    inputs = msgspec.msgpack.decode(stored, type=_Inputs, dec_hook=lambda kind, value: kind(value))
    recorder.computed = [] if inputs.records_reads else None
    index = Layer("index", VIEWS, Database(Path(inputs.database)))
    return ReferenceSite(analysis_of(inputs.tree, inputs.settings, index), inputs.style)


def failure_of(job: Job, cause: str, reference: ReferenceSite) -> Diagnostic:
    return Diagnostic(reference.file_of(job), 1, "error", f"{FAILED} {job.name.strip()}: {cause}")
