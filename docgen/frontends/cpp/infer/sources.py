"""The scans of the documented files, and of the project's other headers that they include."""

import os
from collections.abc import Iterable
from functools import cached_property

import msgspec

from docgen.frontends.cpp.infer.folders import Folders
from docgen.frontends.cpp.text.scan import Scan, scan_files
from docgen.layers.layer import Table
from docgen.model.diagnostics import Diagnostic
from docgen.project.tree import Tree
from docgen.runtime.digests import digest, path_digest
from docgen.runtime.services import Services, WorkerError

_BATCH = 40


class Sources:
    """Grows as includes lead to further files."""

    def __init__(self, tree: Tree, services: Services, most_bytes: int) -> None:
        self.root, self.encoding = tree.root, tree.encoding
        self.text = tree.text
        self.documented = {file.path: file for file in tree.native}
        self.folders = Folders(tree.root, self.documented)
        self.scans = Table(self._scan_now)
        """Only after `add` does it list a file that was not asked for."""
        self.digests = {file.path: file.digest for file in tree.native}
        self.saved_meanwhile: set[str] = set()
        """The files that a parse found to differ from their digests."""
        self.templates: dict[str, str] = {}
        """The files that are read in place of an absent header, each with that header's path."""
        self._links: dict[str, str] = {}
        self.diagnostics: list[Diagnostic] = []
        self._services, self._most_bytes = services, most_bytes
        self._decode = msgspec.msgpack.Decoder(Scan).decode

    def add(self, paths: Iterable[str]) -> None:
        """Scan those of `paths` that are new."""
        stale = []
        for path in sorted(set(paths) - self.scans.keys()):
            if (held := self.cached_scan(path, self.digest(path))) is None:
                stale.append(path)
            else:
                self.scans[path] = held
        self._scan([stale[at : at + _BATCH] for at in range(0, len(stale), _BATCH)])
        ordered = sorted(self.scans.items())
        self.scans.clear()
        self.scans.update(ordered)

    def cached_scan(self, path: str, text: str) -> Scan | None:
        """Of the file when `text` was its digest."""
        held = self._services.store.get(self._key(path, text))
        return self._decode(held) if held else None

    def _scan_now(self, path: str) -> Scan:
        if (held := self.cached_scan(path, self.digest(path))) is None:
            self._scan([[path]])
        return held or self.scans[path]

    def _scan(self, batches: list[list[str]]) -> None:
        submit, templates = self._services.executor.submit, set(self.templates)
        futures = [submit(scan_files, self.root, batch, self.encoding, templates) for batch in batches]
        for done, (batch, future) in enumerate(zip(batches, futures, strict=True), 1):
            try:
                for path, encoded in zip(batch, future.result(), strict=True):
                    self.scans[path] = self._decode(encoded)
                    self.digests[path] = self.scans[path].digest  # It may have been saved since it was found.
                    self._services.store.put(self._key(path, self.digests[path]), encoded)
            except (WorkerError, OSError) as error:
                if len(batch) > 1:
                    self._scan([[path] for path in batch])
                else:
                    self.scans[batch[0]] = Scan()
                    self.diagnostics.append(Diagnostic(batch[0], 1, "error", f"could not be read: {error}"))
            self._services.progress("Scanning", done, len(batches))

    def _key(self, path: str, text: str) -> str:
        return digest("scan", path, self.templates.get(path, ""), self.encoding, text)

    def digest(self, path: str) -> str:
        """Of any file's bytes, by its absolute or root-relative path."""
        if path not in self.digests:
            self.digests[path] = path_digest(self.root / path)
        return self.digests[path]

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, path))  # noqa: PTH118 (pathlib keeps `..`)

    def portable(self, path: str) -> str:
        """A name that holds when the project is moved: absolute for a file outside it."""
        return path if self.folders.in_area(path) else self.absolute(path)

    def is_too_large(self, path: str) -> bool:
        return path not in self.digests and (self.root / path).stat().st_size > self._most_bytes

    @cached_property
    def modules(self) -> dict[str, str]:
        """The file of each C++ module and partition."""
        return {name: path for path in self.documented if (name := self.scans[path].module.name)}

    @cached_property
    def linked(self) -> dict[str, str]:
        """The path of each documented file that lies behind a link, by its real path."""
        return {self._real(path): path for path in self.documented if self.folders.is_link(path)}

    def canonical(self, path: str) -> str:
        """One name for a file that links give several."""
        if path in self.documented:
            return path
        real = self._real(path) if not self.folders.in_area(path) or self.folders.is_link(path) else path
        if real != path:
            self._links[path] = real
        return self.linked.get(real, real)

    def inputs(self) -> dict[str, str]:
        """As `Extraction.inputs`."""
        by_links = {path: self.digest(self.portable(real)) for path, real in self._links.items()}
        files = {path: seen for path, seen in self.digests.items() if path not in self.documented}
        return self.folders.digests | files | by_links | dict.fromkeys(self.saved_meanwhile, "?")

    def _real(self, path: str) -> str:
        return self.folders.relative(os.path.realpath(self.root / path))
