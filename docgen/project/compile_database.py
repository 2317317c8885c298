"""Reads `compile_commands.json`. Nothing that it names is run."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from docgen.config import Settings
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.model.symbols import Language
from docgen.project.flags import forced_language, from_msvc, read_flags
from docgen.project.tree import Tree

NAME = "compile_commands.json"
USUAL_PLACES = (NAME, f"build*/{NAME}", f"cmake-build-*/{NAME}", f"out/{NAME}", f"build/*/{NAME}", f"out/*/*/{NAME}")
RESPONSE_FLAGS = ("--options-file", "-optf")
MAX_RESPONSE_BYTES = 8 << 20
WINDOWS_WORD = re.compile(r'(?:\\"|"(?:\\"|[^"])*"|\S)+')
DRIVE = re.compile(r"\b[A-Za-z]:[\\/]")


class CompileCommand(Struct, frozen=True):
    """How a unit is compiled."""

    arguments: tuple[str, ...]
    """Clang's flags that change meaning, each one word, with absolute paths."""
    language: Language | None
    """None where the file's extension decides."""


class _Entry(Struct):
    file: str
    directory: str = "."
    command: str = ""
    arguments: list[str] = []


def find_database(tree: Tree, settings: Settings) -> Path | None:
    """The database that the settings name, or one in a usual place. An empty setting turns the search off."""
    if settings.compile_database is None:
        folders = dict.fromkeys([tree.base, tree.root, *_up_to_repository(tree.root)])
        found = (path for folder in folders for place in USUAL_PLACES for path in sorted(folder.glob(place)))
        return next((path for path in found if path.is_file()), None)
    if not settings.compile_database:
        return None
    path = tree.base / settings.compile_database
    path = path / NAME if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"the compile database {path} does not exist: generate it, or remove `compile_database`")
    return path


def load_commands(tree: Tree, settings: Settings) -> tuple[dict[str, CompileCommand], list[Diagnostic]]:
    """The command of each documented file that has one, by its path in the tree. The first of several counts."""
    database = find_database(tree, settings)
    if database is None:
        return {}, []
    name = os.path.relpath(database, tree.root)
    try:
        entries = msgspec.json.decode(database.read_text("utf-8-sig", "replace"), type=list[_Entry])
    except (OSError, msgspec.DecodeError) as error:
        if settings.compile_database:
            raise InputError(f"{name} is no compile database ({error}): generate it again") from None
        return {}, [Diagnostic(name, 1, "warning", f"not used, as it is no compile database: {error}")]
    paths = {file.path for file in tree.native}
    moved_from = _former_root(entries, database.parent, tree.root, paths)
    commands: dict[str, CompileCommand] = {}
    problems: set[str] = set()
    for entry in entries:
        directory = _folder(entry, database.parent)
        path = _tree_path(Path(_moved(_source(entry, directory), moved_from, tree.root)), tree.root, paths)
        if path is not None and path not in commands:
            try:
                commands[path] = _command(entry, Path(_moved(str(directory), moved_from, tree.root)), moved_from, tree)
            except (OSError, ValueError) as error:
                problems.add(f"the entry for {path} is not used: {getattr(error, 'strerror', None) or error}")
    return commands, [Diagnostic(name, 1, "note", problem) for problem in sorted(problems)]


def _up_to_repository(root: Path) -> list[Path]:
    folders = [root, *root.parents]
    return folders[: next((depth + 1 for depth, folder in enumerate(folders) if (folder / ".git").exists()), 2)]


def _posix(text: str) -> str:
    return DRIVE.sub("/", text).replace("\\", "/") if "\\" in text or DRIVE.search(text) else text


def _folder(entry: _Entry, beside: Path) -> Path:
    return beside / _posix(entry.directory)


def _source(entry: _Entry, directory: Path) -> str:
    return os.path.normpath(directory / _posix(entry.file))


def _tree_path(source: Path, root: Path, paths: set[str]) -> str | None:
    path = os.path.relpath(source, root)
    if path not in paths:
        path = os.path.relpath(os.path.realpath(source), root)
    return path if path in paths else None


def _former_root(entries: list[_Entry], beside: Path, root: Path, paths: set[str]) -> str | None:
    """Where the tree lay when the database was written, if that was elsewhere."""
    sources = [_source(entry, _folder(entry, beside)) for entry in entries]
    if any(_tree_path(Path(source), root, paths) for source in sources):
        return None
    roots = [
        str(folder)
        for source in map(PurePosixPath, sources)
        for folder in source.parents[:-1]
        if str(source.relative_to(folder)) in paths
    ]
    return max(sorted(set(roots)), key=roots.count, default=None)


def _moved(text: str, former_root: str | None, root: Path) -> str:
    if former_root is None:
        return text
    return re.sub(re.escape(former_root) + "(?=/|$)", lambda _: str(root), text, count=1)


def _command(entry: _Entry, directory: Path, moved_from: str | None, tree: Tree) -> CompileCommand:
    words = entry.arguments or _split(entry.command)
    words = list(_expand(words, directory, frozenset()))
    compiler = _compiler(words)
    if compiler in ("cl", "clang-cl", "icl") or "--driver-mode=cl" in words:
        words = list(from_msvc(word for word in words[1:] if word != entry.file))
    words = [_moved(word if word.startswith("-D") else _windows_path(word), moved_from, tree.root) for word in words]
    flags = list(read_flags(words, directory))
    language = forced_language(flags) or (Language.CPP if "++" in compiler and entry.file.endswith(".c") else None)
    return CompileCommand(tuple(flag for flag in flags if not flag.startswith("-x")), language)


def _windows_path(word: str) -> str:
    return re.sub(r"[A-Za-z]:[\\/]", "/", word, count=1).replace("\\", "/")


def _compiler(words: list[str]) -> str:
    """The name of the first word that is no launcher, such as ccache, and no setting of a variable."""
    names = (_posix(word).rpartition("/")[2].lower().removesuffix(".exe") for word in words if "=" not in word)
    return next((name for name in names if not re.fullmatch(r"\w*cache|distcc|icecc|gomacc|env|xcrun", name)), "")


def _split(command: str) -> list[str]:
    if re.search(r"\.exe\b|[A-Za-z]:\\|\w\\\w", command, re.IGNORECASE):
        return [re.sub(r'\\(")|"', r"\1", word) for word in WINDOWS_WORD.findall(command)]
    return shlex.split(command) if re.search(r"""["'\\]""", command) else command.split()


def _expand(words: Iterable[str], directory: Path, open_files: frozenset[Path]) -> Iterator[str]:
    """Put the words of each response file in its place. One that is gone, as in a cleaned build, adds none."""
    rest = iter(words)
    for word in rest:
        flag, _, value = word.partition("=")
        if not word.startswith("@") and flag not in RESPONSE_FLAGS:
            yield word
            continue
        path = (directory / _posix(word[1:] if word.startswith("@") else value or next(rest, ""))).resolve()
        if path not in open_files and path.is_file() and path.stat().st_size <= MAX_RESPONSE_BYTES:
            yield from _expand(_split(path.read_text("utf-8-sig", "replace")), directory, open_files | {path})
