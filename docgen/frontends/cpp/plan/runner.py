"""Runs a tree of tasks: from the cache where it can, and a precompiled header only where something below needs it."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue

import msgspec
from msgspec.structs import replace

from docgen.frontends.cpp.clang.unit import ParseError
from docgen.frontends.cpp.facts import ParseResult
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.plan.pch_cache import PchCache
from docgen.frontends.cpp.plan.tasks import Task
from docgen.frontends.cpp.walk.job import ParseJob, parse_and_walk
from docgen.libraries import STAND_INS
from docgen.runtime.services import Services, WorkerError, WorkerMemoryError, WorkerTimeoutError


@dataclass
class PassResult:
    """What one tree of tasks gave, in the order of the plan."""

    results: list[tuple[Task, ParseResult]] = field(default_factory=list)
    failed: list[tuple[Task, str]] = field(default_factory=list)
    refused: list[tuple[Task, list[str]]] = field(default_factory=list)
    """Precompiled headers with errors that no absent header explains, and the files to blame. Nothing ran on them."""


@dataclass
class _Run:
    task: Task
    parent: Path | None
    result: ParseResult | None
    path: Path | None = None
    children: list["_Run"] = field(default_factory=list)
    needs_work: bool = False
    failure: str = ""

    def flattened(self) -> Iterator["_Run"]:
        yield self
        for child in self.children:
            yield from child.flattened()


class Runner:
    """One for a whole build."""

    def __init__(self, sources: Sources, services: Services, pchs: PchCache) -> None:
        self._sources, self._services, self._pchs = sources, services, pchs
        self._decode = msgspec.msgpack.Decoder(ParseResult).decode
        self._finished: SimpleQueue[tuple[_Run, ParseJob, Future[bytes]]] = SimpleQueue()
        self._building: dict[Path, list[_Run]] = {}
        """Each precompiled header under way, with the runs of other plans that wait for it."""
        self._counter_flags: dict[Path, tuple[str, ...]] = {}
        self._running = self._done = self._planned = 0
        self.unforeseen: set[str] = set()
        """The files that Clang read and the scans did not foresee."""

    def run(self, plans: list[list[Task]]) -> list[PassResult]:
        """The outcome of each plan. They run side by side."""
        forests = [[self._recall(task, None, outdated=False) for task in tasks] for tasks in plans]
        roots = [run for runs in forests for run in runs]
        self._planned += sum(each.result is None for run in roots for each in run.flattened())
        for run in roots:
            self._start(run)
        while self._running:
            self._running -= 1
            run, job, future = self._finished.get()
            self._receive(run, job, future)
            for waiting in self._building.pop(run.path, []) if run.path else []:
                waiting.result = waiting.result or run.result
                self._start(waiting)
        outcomes = [PassResult() for _ in plans]
        for runs, outcome in zip(forests, outcomes, strict=True):
            for run in runs:
                self._collect(run, outcome)
        return outcomes

    def _recall(self, task: Task, parent: Path | None, *, outdated: bool) -> _Run:
        held = None if outdated else self._services.store.get(task.key)
        run = _Run(task, parent, self._decode(held) if held else None)
        if run.result and any(self._sources.digest(path) != seen for path, seen in run.result.read.items()):
            run.result, outdated = None, True
        if task.headers:
            run.path = self._pchs.place(task, parent)
            if not _is_refused(run):
                run.children = [self._recall(child, run.path, outdated=outdated) for child in task.children]
        run.needs_work = run.result is None or any(child.needs_work for child in run.children)
        return run

    def _start(self, run: _Run) -> None:
        if not run.needs_work:
            return
        job = run.task.job
        if run.parent:
            # The cache has checked the files already, and Clang's own check is a tenth of a parse.
            shared = ("-include-pch", str(run.parent), "-Xclang", "-fno-validate-pch")
            job = replace(job, arguments=(*job.arguments, *shared, *self._counter_flags[run.parent]))
        if run.path is None:
            self._submit(run, job if run.parent else replace(job, must_be_clean=False))
        elif run.path in self._building:
            self._building[run.path].append(run)
        elif run.result and self._pchs.holds(run.task, run.path, run.parent):
            self._start_children(run)
        else:
            self._building[run.path] = []
            umbrella = _written(run.path.with_suffix(".h"), run.task.umbrella)
            owned = () if run.result else job.owned
            self._submit(run, replace(job, main=str(umbrella), save_as=str(run.path), owned=owned))

    def _start_children(self, run: _Run) -> None:
        assert run.path and run.result
        self._counter_flags[run.path] = _advancing_the_counter(run.path, run.result.counter)
        for child in run.children:
            self._start(child)

    def _submit(self, run: _Run, job: ParseJob) -> None:
        self._running += 1
        future = self._services.executor.submit(parse_and_walk, job)
        future.add_done_callback(lambda _: self._finished.put((run, job, future)))

    def _receive(self, run: _Run, job: ParseJob, future: Future[bytes]) -> None:
        try:
            encoded = future.result()
        except (ParseError, WorkerError, OSError, RecursionError) as error:
            past_limit = isinstance(error, WorkerTimeoutError | WorkerMemoryError)
            if run.path is None and "-include-pch" in job.arguments and not past_limit:
                self._submit(run, replace(run.task.job, must_be_clean=False))
            else:
                run.failure = "its declarations nest too deeply" if isinstance(error, RecursionError) else str(error)
            return
        if run.result is None:
            run.result = self._keep(run.task, self._decode(encoded))
            self._done += 1
            self._services.progress("Parsing", self._done, self._planned)
        if run.path and not _is_refused(run):
            self._pchs.accept(run.task, run.path, run.parent)
            self._start_children(run)

    def _keep(self, task: Task, result: ParseResult) -> ParseResult:
        sources, ours = self._sources, (str(self._pchs.folder.resolve()), str(STAND_INS.resolve()))
        unforeseen = (path for path in result.read if sources.linked.get(path, path) not in task.files)
        paths = (sources.portable(path) for path in unforeseen)
        result.read = {path: sources.digest(path) for path in paths if not sources.absolute(path).startswith(ours)}
        self._services.store.put(task.key, msgspec.msgpack.encode(result))
        return result

    def _collect(self, run: _Run, outcome: PassResult) -> None:
        if run.path and (run.failure or _is_refused(run)):
            outcome.refused.append((run.task, run.result.faulty if run.result and not run.failure else []))
        elif run.result is None:
            outcome.failed.append((run.task, run.failure))
        else:
            outcome.results.append((run.task, run.result))
            self.unforeseen.update(run.result.read)
            for child in run.children:
                self._collect(child, outcome)


def _is_refused(run: _Run) -> bool:
    return bool(run.path and run.result and run.result.faulty and not run.task.job.distrusted)


def _advancing_the_counter(precompiled: Path, steps: int) -> tuple[str, ...]:
    """Where Clang does not check a precompiled header, it also starts `__COUNTER__` anew."""
    if not steps:
        return ()
    return "-include", str(_written(precompiled.with_suffix(".counter.h"), "#if __COUNTER__\n#endif\n" * steps))


def _written(path: Path, text: str) -> Path:
    """The file keeps its time if it has this text already."""
    content = text.encode(errors="surrogateescape")
    if not path.is_file() or path.read_bytes() != content:
        path.write_bytes(content)
    return path
