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
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.infer.standins import prelude
from docgen.frontends.cpp.plan.dependencies import placed_in
from docgen.frontends.cpp.plan.pch_cache import PchCache, Precompiled
from docgen.frontends.cpp.plan.tasks import Task
from docgen.frontends.cpp.walk.job import ParseJob, parse_and_walk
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
    parent: "_Run | None"
    result: ParseResult | None
    path: Path | None = None
    """Of the precompiled header that it is."""
    children: list["_Run"] = field(default_factory=list)
    needs_work: bool = False
    failure: str = ""

    @property
    def parent_path(self) -> Path | None:
        return self.parent.path if self.parent else None

    @property
    def lacks_result(self) -> bool:
        """A precompiled header has none to give if it owns no file, and its errors are expected."""
        job = self.task.job
        return self.result is None and bool(job.owned or not (job.precompiles and job.distrusted))

    @property
    def is_refused(self) -> bool:
        return bool(self.path and self.result and self.result.faulty and not self.task.job.distrusted)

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
        self._stored: list[Task] = []
        self.kept_all = True
        """Whether the cache has taken every result: it takes none whose files were saved meanwhile."""
        self._running = self._done = self._planned = 0

    def run(self, plans: list[list[Task]]) -> list[PassResult]:
        """The outcome of each plan. They run side by side."""
        forests = [[self._recall(task, None) for task in tasks] for tasks in plans]
        roots = [run for runs in forests for run in runs]
        self._planned += sum(each.lacks_result for run in roots for each in run.flattened())
        try:
            for run in roots:
                self._start(run)
            while self._running:
                self._running -= 1
                run, job, future = self._finished.get()
                self._receive(run, job, future)
                for waiting in self._building.pop(run.path, []) if run.path and job.save_as else []:
                    self._start(waiting)
        finally:
            self._withdraw_doubtful()
        outcomes = [PassResult() for _ in plans]
        for runs, outcome in zip(forests, outcomes, strict=True):
            for run in runs:
                _collect(run, outcome)
        return outcomes

    def _recall(self, task: Task, parent: _Run | None) -> _Run:
        run = _Run(task, parent, self.cached(task.key, task.profile))
        if task.headers:
            run.path = self._pchs.place(task, run.parent_path)
            if not run.is_refused:
                run.children = [self._recall(child, run) for child in task.children]
        run.needs_work = run.lacks_result or any(child.needs_work for child in run.children)
        return run

    def cached(self, key: str, profile: Profile) -> ParseResult | None:
        """The result of a task, if all that it rests on is as it was."""
        if not (held := self._services.store.get(key)):
            return None
        result = self._decode(held)
        is_current = all(self._sources.digest(path) == seen for path, seen in result.read.items())
        return result if is_current and self._pchs.dependencies.hold(result.dependencies, profile) else None

    def _start(self, run: _Run) -> None:
        if not run.needs_work:
            return
        job = self._job(run.task, run.parent)
        if run.path is None:
            self._submit(run, job)
            return
        if run.path in self._building:
            self._building[run.path].append(run)
            return
        job = replace(job, main=str(_written(run.path.with_suffix(".h"), run.task.umbrella)))
        is_wanted = any(child.needs_work for child in run.children)
        if is_wanted and not self._pchs.find(run.task, run.path, run.parent_path):
            self._building[run.path] = []
            self._submit(run, replace(job, save_as=str(run.path), owned=() if run.result else job.owned))
        elif run.lacks_result:
            self._submit(run, job)
        else:
            self._start_children(run)

    def _start_children(self, run: _Run) -> None:
        for child in () if run.is_refused else run.children:
            self._start(child)

    def _job(self, task: Task, parent: _Run | None) -> ParseJob:
        inherited = set(parent.task.definitions) if parent else set()
        added = [line for line in task.definitions if line not in inherited]
        arguments, steps = task.job.arguments, 0
        if parent and parent.path:
            # The cache has checked the files already, and Clang's own check is a tenth of a parse.
            arguments += ("-include-pch", str(parent.path), "-Xclang", "-fno-validate-pch")
            steps = self._pchs[parent.path].counter
        if added or steps:
            # Where Clang does not check a precompiled header, it also starts `__COUNTER__` anew.
            text = prelude(added) + "#if __COUNTER__\n#endif\n" * steps
            # It also passes over an `-include` that the precompiled header had: hence the comment.
            text += f"// On {parent.path.name}\n" if parent and parent.path else ""
            arguments += ("-include", str(self._pchs.write({"prelude.h": text}) / "prelude.h"))
        return replace(task.job, arguments=arguments, must_be_clean=task.job.must_be_clean and bool(parent))

    def _submit(self, run: _Run, job: ParseJob) -> None:
        self._running += 1
        future = self._services.executor.submit(parse_and_walk, job)
        future.add_done_callback(lambda _: self._finished.put((run, job, future)))

    def _receive(self, run: _Run, job: ParseJob, future: Future[bytes]) -> None:
        on_pch = run.parent_path if "-include-pch" in job.arguments else None
        try:
            encoded = future.result()
        except (ParseError, WorkerError, OSError, RecursionError) as error:
            if run.path is None and on_pch and not isinstance(error, WorkerTimeoutError | WorkerMemoryError):
                self._submit(run, self._job(run.task, None))
            else:
                run.failure = "its declarations nest too deeply" if isinstance(error, RecursionError) else str(error)
            return
        result = self._decode(encoded)
        inherited = self._pchs[on_pch].dependencies if on_pch else []
        dependencies = self._pchs.dependencies.add(run.task, result, inherited)
        if run.lacks_result:
            run.result = result
            self.kept_all &= dependencies is not None
            if dependencies is not None:
                self._store(run.task, result, encoded, dependencies)
            self._done += 1
            self._services.progress("Parsing", self._done, self._planned)
        if run.path and job.save_as:
            self._pchs.accept(run.task, run.path, run.parent_path, Precompiled(result.counter, dependencies))
        self._start_children(run)

    def _store(self, task: Task, result: ParseResult, encoded: bytes, dependencies: list[str]) -> None:
        result.read = {path: self._sources.digest(path) for path in placed_in(encoded, task)}
        result.header_names, result.dependencies = [], dependencies
        self._services.store.put(task.key, msgspec.msgpack.encode(result))
        self._stored.append(task)

    def _withdraw_doubtful(self) -> None:
        stored, self._stored = self._stored, []
        if stored and (saved := self._pchs.saved_since()):
            self._sources.saved_meanwhile.update(saved)
            self.kept_all = False
            for task in stored:
                if not task.files.isdisjoint(saved) or any(path not in self._sources.scans for path in saved):
                    self._services.store.put(task.key, b"")


def _collect(run: _Run, outcome: PassResult) -> None:
    if run.path and (run.failure or run.is_refused):
        outcome.refused.append((run.task, run.result.faulty if run.result and not run.failure else []))
    elif run.failure:
        outcome.failed.append((run.task, run.failure))
    else:
        if run.result:
            outcome.results.append((run.task, run.result))
        for child in run.children:
            _collect(child, outcome)


def _written(path: Path, text: str) -> Path:
    """The file keeps its time if it has this text already."""
    content = text.encode(errors="surrogateescape")
    if not path.is_file() or path.read_bytes() != content:
        path.write_bytes(content)
    return path
