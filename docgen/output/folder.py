"""The output folder. A build stages what has changed beside it, and the site changes only when all is ready."""

import fcntl
import os
import shutil
import signal
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from docgen.model.diagnostics import InputError
from docgen.project.walk import SITE_MARKER

MKDOCS_FILES = ("sitemap.xml", "sitemap.xml.gz")
"""Every site that MkDocs makes has these."""

Stamp = tuple[int, int]
"""A file's size and its time of change."""


class Output:
    """Files are named by their path in the site. Hidden entries at its top, such as `.git`, are left alone."""

    def __init__(self, folder: Path, work: Path) -> None:
        self.folder = folder
        self.staging = work / "new"
        self._work = work
        self.present = stamps_in(folder)
        """What the site holds."""

    def stage(self, name: str, content: bytes) -> bool:
        """Prepare a file for the commit; False if the site holds it already."""
        if self._holds(name, content):
            return False
        path = self.staging / name
        try:
            path.write_bytes(content)
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return True

    def commit(self, staged: Collection[str], kept: Collection[str]) -> None:
        """Make the site hold the `staged` files, those of `kept` that it has, and no others."""
        removed = [name for name in self.present if name not in kept and name not in staged]
        if len(staged) * 10 > len(self.present) and self._can_be_swapped():
            self._swap([name for name in self.present if name in kept and name not in staged])
        else:
            self._patch(staged, removed)
        for name in removed:
            del self.present[name]
        self.present |= {name: _stamp(os.stat(f"{self.folder}/{name}")) for name in staged}  # noqa: PTH116

    def _holds(self, name: str, content: bytes) -> bool:
        size, _ = self.present.get(name, (-1, 0))
        return size == len(content) and (self.folder / name).read_bytes() == content

    def _can_be_swapped(self) -> bool:
        return self._work.parent != self.folder and not Path.cwd().is_relative_to(self.folder)

    def _swap(self, unchanged: list[str]) -> None:
        """Complete the staging folder with links to the unchanged files, and put it in the site's place."""
        _make_folders(self.staging, unchanged)
        for name in unchanged:
            try:
                os.link(self.folder / name, self.staging / name)
            except OSError:
                shutil.copy2(self.folder / name, self.staging / name)
        (self.staging / SITE_MARKER).touch()
        with _uninterrupted():
            if self.folder.exists():
                shutil.copymode(self.folder, self.staging)
                for hidden in self.folder.glob(".*"):
                    hidden.replace(self.staging / hidden.name)
                self.folder.rename(self._work / "old")
            self.staging.rename(self.folder)

    def _patch(self, staged: Collection[str], removed: list[str]) -> None:
        """For a few files, moving each is much faster than linking all the others."""
        self.folder.mkdir(exist_ok=True)
        if not (self.folder / SITE_MARKER).exists():
            (self.folder / SITE_MARKER).touch()
        with _uninterrupted():
            for name in removed:
                (self.folder / name).unlink(missing_ok=True)
                with suppress(OSError):
                    os.removedirs((self.folder / name).parent)
            _make_folders(self.folder, staged)
            for name in staged:
                (self.staging / name).replace(self.folder / name)


@contextmanager
def open_output(folder: Path, inputs: Iterable[Path]) -> Iterator[Output]:
    """Waits for any other build of the same folder. Refuses one that holds `inputs`, or files that are no site."""
    folder = folder.resolve()
    _check_replaceable(folder, inputs)
    folder.parent.mkdir(parents=True, exist_ok=True)
    beside = os.access(folder.parent, os.W_OK) and not os.path.ismount(folder)
    work = folder.with_name(f".{folder.name}.docgen-work") if beside else folder / ".docgen-work"
    with _locked(work):
        try:
            for left_by_a_killed_build in work.iterdir():
                shutil.rmtree(left_by_a_killed_build)
            (work / "new").mkdir()
            yield Output(folder, work)
        finally:
            shutil.rmtree(work, ignore_errors=True)


def stamps_in(folder: Path) -> dict[str, Stamp]:
    """The files of a site."""
    stamps = {}
    pending = [""] if folder.is_dir() else []
    for prefix in pending:
        for entry in os.scandir(f"{folder}/{prefix}"):
            if entry.is_dir(follow_symlinks=False) and (prefix or not entry.name.startswith(".")):
                pending.append(f"{prefix}{entry.name}/")
            elif prefix or not entry.name.startswith("."):
                stamps[prefix + entry.name] = _stamp(entry.stat(follow_symlinks=False))
    return stamps


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns


def _check_replaceable(folder: Path, inputs: Iterable[Path]) -> None:
    remedy = "name an empty or new folder with -o or `site_dir`"
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: {remedy}")
    if any(path.resolve().is_relative_to(folder) for path in inputs):
        raise InputError(f"{folder} holds the files to document: {remedy}")
    is_site = (folder / SITE_MARKER).exists() or all((folder / name).is_file() for name in MKDOCS_FILES)
    if not is_site and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} holds files, and is no site that docgen or MkDocs made: {remedy}")


def _make_folders(root: Path, names: Iterable[str]) -> None:
    for folder in {name.rpartition("/")[0] for name in names}:
        (root / folder).mkdir(parents=True, exist_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    while True:
        folder.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            descriptor = os.open(folder, os.O_RDONLY)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            if folder.exists() and os.path.samestat(os.fstat(descriptor), folder.stat()):
                break
            os.close(descriptor)  # The build that held the lock has removed the folder.
    try:
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
