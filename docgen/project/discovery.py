"""Finds the files to document."""

import os
from collections.abc import Collection, Iterator
from io import FileIO
from pathlib import Path, PurePath

from docgen.config import Settings
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.model.symbols import Language
from docgen.project.encodings import text_encoding
from docgen.project.file_types import PROSE, FileTypes, other_language, suffix_of
from docgen.project.tree import SourceFile, Tree
from docgen.project.walk import FolderWalker
from docgen.runtime.digests import digest
from docgen.runtime.opened import stamp


def documented_root(base: Path, settings: Settings) -> Path:
    """The nearest folder that holds all sources, and `base` too if they are given relative to it."""
    sources = _sources(base, settings)
    folders = [source if source.is_dir() else source.parent for source in sources]
    if not any(PurePath(source).is_absolute() for source in settings.sources):
        folders.append(base.resolve())
    root = Path(os.path.commonpath(folders))
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root = root.parent  # A module's name starts at its top package.
    return root


def discover(base: Path, settings: Settings, skip: Collection[Path] = ()) -> Tree:
    """Walk the sources of `settings`, but for the folders `skip` and what is ignored or excluded."""
    if not text_encoding(settings.encoding):
        raise InputError(
            f"`encoding` is {settings.encoding!r}: name one that keeps ASCII, such as utf-8, cp1252 or gbk"
        )
    base = base.resolve()
    root = documented_root(base, settings)
    types = FileTypes(settings.extensions)
    walker = FolderWalker(root, base, settings, skip, types)
    native, python, prose = [], [], []
    diagnostics: list[Diagnostic] = []
    stamps = {path: stamp(f"{root}/{path}") for path in walker.files(_sources(base, settings))}
    for path in stamps:
        content = _read(root, path, settings.max_file_megabytes)
        if isinstance(content, Diagnostic):
            diagnostics.append(content)
        elif (file_type := types.of(path)) == PROSE:
            prose.append(SourceFile(path, None, digest(content)))
        elif file_type is Language.PYTHON:
            python.append(SourceFile(path, Language.PYTHON, digest(content)))
        else:
            native.append(SourceFile(path, file_type if isinstance(file_type, Language) else None, digest(content)))
    if not (native or python or diagnostics or _has_only_pages(prose, settings)):
        raise InputError(
            f"no C, C++, CUDA, OpenCL or Python files in {', '.join(settings.sources)}: "
            "name the folder that holds them, or see that `exclude` and .gitignore leave some"
        )
    diagnostics += [*walker.diagnostics, *_unread_notes(walker.unread)]
    files = tuple(native), tuple(python), tuple(prose)
    searched = tuple(walker.folders), tuple(walker.rule_files)
    return Tree(root, base, *files, tuple(diagnostics), *searched, settings.encoding, stamps)


def _has_only_pages(prose: list[SourceFile], settings: Settings) -> bool:
    """Markdown alone, with no settings at all, is more likely the wrong folder."""
    return any(settings != Settings() or suffix_of(file.path).lower() == ".dox" for file in prose)


def _unread_notes(paths: list[str]) -> Iterator[Diagnostic]:
    """One for each language or extension, at its first file."""
    groups: dict[str, list[str]] = {}
    for path in sorted(paths):
        if language := other_language(path):
            reason = f"docgen does not read {language} files"
        else:
            reason = f"the setting `extensions` gives `{suffix_of(path)}` no type"
        groups.setdefault(reason, []).append(path)
    for reason, (first, *others) in groups.items():
        yield Diagnostic(first, 1, "note", f"left out{f', with {len(others)} more' * bool(others)}: {reason}")


def _sources(base: Path, settings: Settings) -> list[Path]:
    if not settings.sources:
        raise InputError("the setting `sources` is empty: name a file or folder to document")
    for source in settings.sources:
        if not (base / source).exists():
            raise InputError(f"{source} does not exist: name a file or folder to document")
    return [(base / source).resolve() for source in settings.sources]


def _read(root: Path, path: str, max_megabytes: int) -> bytes | Diagnostic:
    try:
        with FileIO(f"{root}/{path}") as file:
            if os.fstat(file.fileno()).st_size > max_megabytes << 20:
                return Diagnostic(path, 1, "error", f"left out: larger than {max_megabytes} MB (max_file_megabytes)")
            content = file.readall()
    except OSError as error:
        return Diagnostic(path, 1, "error", f"left out: {error.strerror}")
    if b"\0" in content[:1024]:
        return Diagnostic(path, 1, "error", "left out: it is UTF-16 or binary; save it as UTF-8")
    return content
