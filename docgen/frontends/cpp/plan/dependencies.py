"""What a result rests on beyond its key, which only the parse can tell: outside headers, and where names led."""

import os
import posixpath
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from docgen.frontends.cpp.facts import ParseResult
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.plan.tasks import Task
from docgen.libraries import STAND_INS
from docgen.runtime.digests import digest
from docgen.runtime.services import Store

_LINE_OR_OFFSET = re.compile(rb"[@:]\d")
_FILE_NAME = re.compile(rb"[\w+-][\w.+-]*\.[\w+]+\Z")


class _Record(Struct, array_like=True):
    files: dict[str, str] = {}
    """The digest of each."""
    names: list[str] = []
    """The headers that were looked for."""
    found: str = ""
    """A digest of the files that answered to those names."""


class Dependencies:
    """A result lists its own record and those of its precompiled headers. A record's id is its digest."""

    def __init__(self, project: NativeSources, store: Store, generated: Path) -> None:
        self._project, self._sources, self._store = project, project.sources, store
        self._ours = tuple(f"{self._sources.folders.relative(each.resolve())}/" for each in (generated, STAND_INS))
        self._started = time.time_ns()
        self._records: dict[str, _Record | None] = {}
        self._verdicts: dict[tuple[str, Profile], bool] = {}
        self._found: dict[tuple[str, Profile], list[str]] = {}

    def hold(self, ids: Iterable[str], profile: Profile) -> bool:
        """Whether all that the records name is as it was."""
        return all(self._holds(each, profile) for each in ids)

    def files(self, ids: Iterable[str]) -> list[str]:
        return [path for each in ids if (record := self._record(each)) for path in record.files]

    def add(self, task: Task, result: ParseResult, inherited: list[str] | None) -> list[str] | None:
        """The ids for a new result. None if something changed while the job ran, so that no key is true of it."""
        sources = self._sources
        read = {path: seen for path, seen in result.read.items() if not path.startswith(self._ours)}
        if saved := [path for path, seen in read.items() if sources.digest(sources.portable(path)) != seen]:
            sources.saved_meanwhile.update(saved)
            return None
        if inherited is None:
            return None
        known = {name for each in inherited if (record := self._record(each)) for name in record.names}
        names = sorted(set(self._unforeseen_names(task, result)) - known)
        found = (path for name in names for path in self._files_named(name, task.profile))
        if any(self._is_new(path) for path in found):
            return None
        paths = sorted(set(map(sources.portable, read.keys() - task.files)) - set(self.files(inherited)))
        if not (paths or names):
            return inherited
        record = _Record({path: sources.digest(path) for path in paths}, names, self._where(names, task.profile))
        name = digest(data := msgspec.msgpack.encode(record))
        if not self._records.get(name):
            self._records[name] = record
            self._store.put(name, data)
        return [*inherited, name]

    def _record(self, name: str) -> _Record | None:
        if name not in self._records:
            held = self._store.get(name)
            self._records[name] = msgspec.msgpack.decode(held, type=_Record) if held else None
        return self._records[name]

    def _holds(self, name: str, profile: Profile) -> bool:
        if (name, profile) not in self._verdicts:
            self._verdicts[name, profile] = (
                (record := self._record(name)) is not None
                and all(self._sources.digest(path) == seen for path, seen in record.files.items())
                and record.found == self._where(record.names, profile)
            )
        return self._verdicts[name, profile]

    def _unforeseen_names(self, task: Task, result: ParseResult) -> Iterator[str]:
        """The key has those that lead from one file of the project to another. `./` marks a path from the root."""
        resolver, folders = self._project.closures(task.profile.search).resolver, self._sources.folders
        for includer, name, angled in result.header_names:
            if includer in task.files:
                lines = zip(self._sources.scans[includer].directives.includes, resolver.includes(includer), strict=True)
                if any(line.name == name and found.outcome is Outcome.PROJECT for line, found in lines):
                    continue
            if Path(name).is_absolute():
                path = folders.relative(os.path.realpath(name))
                if path not in task.files and not path.startswith(self._ours):
                    yield f"./{self._sources.portable(folders.relative(name))}"
                continue
            yield name
            if not angled and not includer.startswith(self._ours):
                yield f"./{self._sources.portable(folders.join(posixpath.dirname(includer), name))}"

    def _where(self, names: list[str], profile: Profile) -> str:
        stand_ins = self._project.generated_headers
        return digest(*("\0".join([*self._files_named(name, profile), stand_ins.get(name, "")]) for name in names))

    def _files_named(self, name: str, profile: Profile) -> list[str]:
        """All, in the order of search: `#include_next` goes on past the first."""
        if (name, profile) not in self._found:
            sources, search = self._sources, profile.search
            if name.startswith("./"):
                folder, _, last = name[2:].rpartition("/")
                places = [(sources.folders.relative(folder), last)]
            else:
                order = (*search.quoted, *search.angled, *self._project.system_folders(profile), *search.after)
                places = [(folder, name) for folder in dict.fromkeys(order)]
            paths = (sources.folders.join(*place) for place in places if sources.folders.holds(*place))
            self._found[name, profile] = [sources.portable(sources.canonical(path)) for path in paths]
        return self._found[name, profile]

    def _is_new(self, path: str) -> bool:
        """It may have come after Clang looked for it."""
        try:
            return self._started < (self._sources.root / path).stat().st_ctime_ns <= time.time_ns()
        except OSError:
            return True


def placed_in(encoded: bytes, task: Task) -> list[str]:
    """The files whose comments matter to a result, because Clang has named something by its line or offset there."""
    before = (encoded[max(mark.start() - 100, 0) : mark.start()] for mark in _LINE_OR_OFFSET.finditer(encoded))
    names = tuple({name[0].decode() for text in before if b"." in text[-6:] and (name := _FILE_NAME.search(text))})
    return sorted(path for path in task.files.difference(task.job.owned) if path.endswith(names)) if names else []
