"""Compares a build with the last one of the same output folder, or else with the last of the same project."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from docgen.incremental.fingerprints import configuration_digest, file_digest, sources_digest
from docgen.incremental.memory import LastBuild, Memory
from docgen.incremental.state import CHANGES, FILE_ON_DISK, LEDGER, Reads, State, job_fact, load, open_store
from docgen.project.locate import Project
from docgen.project.tree import Tree
from docgen.runtime.database import Database, database_path, open_database
from docgen.runtime.digests import input_digest
from docgen.runtime.ledger import Ledger, fact_id
from docgen.runtime.memos import Memos
from docgen.runtime.opened import Stamps, changed, recording
from docgen.runtime.propagation import propagate
from docgen.runtime.tracking import Fact, recorder

UNKNOWN = "?"
"""In place of the digest of a file that was saved while it was read. It equals none."""


class History:
    """`last` is the last build's state if it had the same configuration, and `now` grows into this build's."""

    def __init__(
        self,
        cache_folder: Path,
        output: Path,
        project: Project,
        tree: Tree,
        memory: Memory | None,
        resources: ExitStack,
    ) -> None:
        """`resources` are closed when the build ends."""
        self._memory = memory
        self.store = open_store(cache_folder)
        self._output = str(output)
        self.now = State(
            configuration=configuration_digest(project.settings, tree),
            sources=sources_digest(project, tree),
            root=str(tree.root),
            texts={file.path: file.digest for file in (*tree.native, *tree.python, *tree.prose)},
        )
        self._database_path = database_path(self.store, tree.root, tree.base, project.settings)
        self._latest = (
            f"latest {self._database_path.name}",
            f"latest {self.now.configuration} {project.name if project.mkdocs_file else tree.root.name}",
        )
        """The keys of the output folders that were last built: of this tree, and of any clone."""
        self._resources, self._kept = resources, None
        if memory:
            kept, memory.last = memory.last, None
            self._kept = kept if kept and kept.state.configuration == self.now.configuration else None
        with recording(None):
            self.last, self._last_output = self._load()
        self._memos = self._kept.memos if self._kept else Memos()
        self.ledger = Ledger()
        self._news: list[bytes] = []
        self._has_compared = False
        self._reached: set[bytes] | None = None
        # These paths are absolute: in another clone, they name the files of the first.
        read = self.last.read_files if self.last.root == self.now.root else {}
        self._same_files = {path: known for path, known in read.items() if known == file_digest(Path(path))}
        self.same_input = (
            self.last.sources == self.now.sources
            and self._same_files == self.last.read_files
            and all(self._is_same_input(path, seen) for path, seen in self.last.inputs.items())
        )
        """Whether the index, and all else that the jobs read, must be as it was."""

    def _is_same_input(self, path: str, seen: str) -> bool:
        """In another clone, a path that leaves the tree counts only if it leads to the same place."""
        before, now = (os.path.normpath(Path(root, path)) for root in (self.last.root, self.now.root))
        return (before == now or not path.startswith("..")) and input_digest(Path(self.now.root, path)) == seen

    def _load(self) -> tuple[State, str]:
        """The database goes with the latest build of the tree, which may have been for another folder."""
        latest, of_clone = (load(self.store, key, str) or "" for key in self._latest)
        if self._kept and latest == self._output:
            return self._kept.state, latest
        self._kept, own = None, self._state_of(self._output)
        if own and (own.sources == self.now.sources or latest == self._output) and not self._memory:
            return own, self._output
        for output in (latest, of_clone):
            if state := self._state_of(output):
                return state if output == self._output else _as_found_in(own, state), output
        return State(), ""

    def _state_of(self, output: str) -> State | None:
        state = load(self.store, f"state {output}", State)
        return state if state and state.configuration == self.now.configuration else None

    @cached_property
    def database(self) -> Database:
        """It is this build's until the build ends. A clone starts with a copy of the last one."""
        original = self._database_path.with_name(self.last.database) if self.last.database else None
        self.now.database = self._database_path.name
        return self._resources.enter_context(open_database(self._database_path, original))

    def compare(self, owner: object) -> None:
        """Work out what the changes reach. `owner` leads to all memoising objects."""
        self._has_compared = True
        if self.last.ledger and self.last.ledger == self.database.load(LEDGER, str):
            facts = self.database.load(CHANGES, list[tuple[str, ...]]) or []
            facts += [("lines", path) for path, _ in self.now.texts.items() ^ self.last.texts.items()]
            facts += [(FILE_ON_DISK, path) for path in self.last.read_files.keys() - self._same_files.keys()]
            self.ledger = Ledger.kept_in(self.database)
            self._memos.hand_to(owner, self.ledger)
            self._reached = propagate(sorted(facts), self.ledger, self._memos)
            self.now.read_files = dict(self._same_files)
        else:
            self._memos = Memos()
            self._memos.hand_to(owner, self.ledger)

    def forget(self) -> None:
        """Treat all of the last build's work as outdated."""
        self.last, self.same_input, self.ledger, self._reached = State(), False, Ledger(), None
        self._kept, self._memos = None, Memos()

    def still_holds(self, job: str) -> bool:
        """Whether all that the job read in the last build is as it was. Only after `compare`."""
        return self._reached is not None and fact_id(job_fact(job)) not in self._reached

    @property
    def needs_index(self) -> bool:
        """A server makes the index before the first edit, even where the cache has every page."""
        return not self.same_input or bool(self._memory and not self._kept)

    def take_reads(self, jobs: Mapping[str, set[Fact]]) -> None:
        """Add those of this process, since the last call."""
        computed, reads = recorder.computed or [], Reads.take(self.ledger, jobs)
        if self._memory and reads and b"" in (results := Ledger.joined([reads.ledger]).results).values():
            self._memos.end_with_this_build(fact for fact, _, _ in computed if results.get(fact_id(fact)) == b"")
        self.add_reads(reads)

    def add_reads(self, *parts: Reads | None) -> None:
        """Those of some jobs, as they end."""
        for reads in filter(None, parts):
            self._news.append(reads.ledger)
            known = self.now.read_files
            for path, found in reads.files:
                known[path] = found if known.get(path, found) == found else UNKNOWN

    def close_ledger(self, stamps: Stamps) -> None:
        """After the jobs. `stamps` are of the files whose digests this build took, from before it took them."""
        now = self.now
        self._absorb_news()
        if self._memory and self._has_compared:
            # What this process has computed, the forks of the next build need not.
            for name in sorted(self.ledger.tables):
                with suppress(Exception):  # The job that needs it has reported that.
                    self._memos.method(name)()
            self.take_reads({})
            self._absorb_news()
        now.ledger = os.urandom(8).hex()
        texts = (
            {os.path.normpath(f"{now.root}/{name}"): name for name in now.texts} if (saved := changed(stamps)) else {}
        )
        for path in saved:
            if path in texts:
                now.sources, now.texts[texts[path]] = "", UNKNOWN
            elif not Path(path).is_dir():
                now.configuration = UNKNOWN

    def _absorb_news(self) -> None:
        self.ledger.absorb(Ledger.joined(self._news))
        self._news = []

    def save(self) -> None:
        """Keep `now` for the next build."""
        now, moved = self.now, self._last_output != self._output
        if self._has_compared:
            self.ledger.save(self.database, afresh=self._reached is None)
            self.database.save(LEDGER, now.ledger)
            self.database.save(CHANGES, [])
            self.database.commit()
        if self._memory and (self._has_compared or self._kept):
            self._memos.release()
            self._memory.last = LastBuild(now, self._memos)
        if moved or now != self.last:
            self.store.put(f"state {self._output}", msgspec.msgpack.encode(now))
        for key in self._latest if moved or self._has_compared else ():
            self.store.put(key, msgspec.msgpack.encode(self._output))


def _as_found_in(own: State | None, latest: State) -> State:
    """The latest build as if it had been for a folder, which lacks all that has changed since its `own` last."""
    if own is None or own.style != latest.style:
        return replace(latest, stamps={})
    outdated = (product for job, product in own.products.items() if latest.products.get(job) != product)
    stale = {name for product in outdated for name in product.files}
    stamps = {name: stamp for name, stamp in own.stamps.items() if name not in stale}
    return replace(latest, host=replace(own.host, key=""), stamps=stamps)
