"""A build stages what has changed beside the output folder, which changes only when all is ready."""

import filecmp
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG

from filelock import FileLock

from docgen.model.diagnostics import InputError
from docgen.output.manifest import REMEDY, SITE, files_in, manifest, ownership
from docgen.output.transaction import Transaction, transaction
from docgen.project.walk import SITE_MARKER

Stamp = tuple[int, int]
"""A file's size and its time of change."""


class Output:
    """Files are named by their path in the folder. Those that docgen did not write are left alone."""

    def __init__(self, folder: Path, work: Path, kind: str) -> None:
        self.folder = folder
        self.staging = work / "new"
        self._work, self._kind = work, kind
        self._found = ownership(folder, kind)
        self.present = self._stamps(self._found.names)
        """docgen's files in the folder."""

    def stage(self, name: str, content: bytes) -> None:
        """Prepare a file for the commit, unless the folder holds it already."""
        if self._holds(name, content):
            return
        path = self.staging / name
        try:
            try:
                path.write_bytes(content)
            except FileNotFoundError:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        except OSError as error:  # That of a full disk names no file.
            raise OSError(error.errno, error.strerror, str(self.folder / name)) from None

    def drop_unchanged(self) -> None:
        """Of what another program wrote into `staging`, keep only the files that differ from the folder's."""
        for name in files_in(self.staging):
            if name in self.present and self._holds(name, (self.staging / name).read_bytes()):
                (self.staging / name).unlink()
        for folder, _, _ in os.walk(self.staging, topdown=False):
            with suppress(OSError):
                Path(folder).rmdir()
        self.staging.mkdir(exist_ok=True)

    def commit(self, kept: Collection[str]) -> int:
        """Publish the staged files, and remove those of docgen's others that are not `kept`. Gives how many it wrote.

        If this fails, the folder is as it was. If it is killed, the marker lists all that the next build must mend.
        """
        staged = files_in(self.staging)
        wanted = {*staged, *(name for name in self.present if name in kept)}
        before = set(self._found.names)
        with transaction(self._work / "old") as steps:
            if not self.folder.exists():
                (self.staging / SITE_MARKER).write_bytes(manifest(self._kind, wanted))
                steps.add(self.staging, self.folder)
            else:
                for name in self.present.keys() - wanted:
                    if (path := self.folder / name).parent.resolve() == path.parent:  # Never through a link.
                        steps.remove(path, self.folder)
                moves = list(self._moves(steps, ""))
                if self._found.taken_over or not wanted <= before:
                    self._mark(steps, before := before | wanted)
                for move, name in moves:
                    move(self.staging / name, self.folder / name)
                if wanted != before:
                    self._mark(steps, wanted)
            self.present = {name: self.present[name] for name in wanted.difference(staged)} | self._stamps(staged)
        return len(staged)

    def left_over(self) -> list[str]:
        """After the commit: the files of a site that was taken over which may be stale, and may be the user's."""
        return [name for name in self._found.others if name not in self.present]

    def _holds(self, name: str, content: bytes) -> bool:
        size, _ = self.present.get(name, (-1, 0))
        return size == len(content) and (self.folder / name).read_bytes() == content

    def _mark(self, steps: Transaction, names: Iterable[str]) -> None:
        draft, marker = self._work / SITE_MARKER, self.folder / SITE_MARKER
        draft.write_bytes(manifest(self._kind, names))
        (steps.replace if marker.exists() else steps.add)(draft, marker)

    def _moves(self, steps: Transaction, prefix: str) -> Iterator[tuple[Callable[[Path, Path], None], str]]:
        for source in sorted((self.staging / prefix).iterdir()):
            name = prefix + source.name
            target = self.folder / name
            if not os.path.lexists(target):
                yield steps.add, name
            elif source.is_dir() and target.is_dir() and not target.is_symlink():
                yield from self._moves(steps, f"{name}/")
            elif source.is_file() and target.is_file() and self._may_replace(name):
                yield steps.replace, name
            else:
                raise InputError(f"{target} is in the way, and docgen did not write it: move it away")

    def _may_replace(self, name: str) -> bool:
        is_own = name in self.present or self._found.taken_over
        return is_own or filecmp.cmp(self.staging / name, self.folder / name, shallow=False)

    def _stamps(self, names: Iterable[str]) -> dict[str, Stamp]:
        stamps = {}
        for name in names:
            try:
                status = os.lstat(f"{self.folder}/{name}")
            except (FileNotFoundError, NotADirectoryError):
                continue
            if S_ISREG(status.st_mode):
                stamps[name] = status.st_size, status.st_mtime_ns
        return stamps


@contextmanager
def open_output(folder: Path, inputs: Iterable[Path], kind: str = SITE) -> Iterator[Output]:
    """Waits for any other build of the same folder. Refuses one that holds `inputs`, or files of another `kind`."""
    folder = folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: {REMEDY}")
    if any(path.resolve().is_relative_to(folder) for path in inputs):
        raise InputError(f"{folder} holds the files to document: {REMEDY}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    inside = folder.is_dir() and (os.path.ismount(folder) or not os.access(folder.parent, os.W_OK))
    work = folder / ".docgen-work" if inside else folder.with_name(f".{folder.name}.docgen-work")
    with FileLock(lock := Path(f"{work}.lock")):
        try:
            if work.exists():  # A killed build has left it.
                shutil.rmtree(work)
            (work / "new").mkdir(parents=True)
            (work / "old").mkdir()
            yield Output(folder, work, kind)
        finally:
            shutil.rmtree(work, ignore_errors=True)
            with suppress(OSError):
                lock.unlink()


def write_folder(folder: Path, kind: str, files: Mapping[str, bytes]) -> None:
    """Make `files` all that `folder` holds of docgen's. `kind` names the output, as in "Markdown export"."""
    with open_output(folder, (), kind) as output:
        for name, content in files.items():
            output.stage(name, content)
        output.commit(files)
