"""Reads `compile_commands.json`. Nothing that it names is run."""

import os
import re
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from docgen.config import Settings
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.model.symbols import Language
from docgen.project.command_lines import ResponseFiles, as_gcc, compiler_of, is_for_windows, posix_path, split
from docgen.project.flags import forced_language, read_flags
from docgen.project.ignoring import repository_top
from docgen.project.tree import Tree

NAME = "compile_commands.json"
USUAL_PLACES = (NAME, f"build*/{NAME}", f"cmake-build-*/{NAME}", f"out/{NAME}", f"build/*/{NAME}", f"out/*/*/{NAME}")
_UNITY_NAME = re.compile(r"unity|unified|jumbo", re.IGNORECASE)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<](.+)[">]', re.MULTILINE)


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
    if not entries or not tree.native:
        return {}, []
    reader = _DatabaseReader(entries, database.parent, tree, settings)
    if not (reader.commands or reader.problems):
        reader.problems.add("not used, as none of its entries is for a documented file")
    return reader.commands, [Diagnostic(name, 1, "note", problem) for problem in sorted(reader.problems)]


class _DatabaseReader:
    def __init__(self, entries: list[_Entry], beside: Path, tree: Tree, settings: Settings) -> None:
        self.commands: dict[str, CompileCommand] = {}
        self.problems: set[str] = set()
        self._root, self._paths = tree.root, {file.path for file in tree.native}
        self._most_bytes = settings.max_file_megabytes << 20
        self._former_root = _former_root(entries, beside, tree.root, self._paths)
        self._absent: list[str] = []
        for entry in entries:
            self._add(entry, _folder(entry, beside))
        if self._absent:
            self.problems.add(f"the flags in response files that are gone, such as {self._absent[0]}, are not used")

    def _add(self, entry: _Entry, directory: Path) -> None:
        source = Path(self._moved(_source(entry, directory)))
        paths = [path] if (path := self._path(source)) else []
        try:
            paths += self._parts(source) if _UNITY_NAME.search(source.name) else []
            if new := [path for path in paths if path not in self.commands]:
                self.commands |= dict.fromkeys(new, self._command(entry, Path(self._moved(str(directory)))))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            self.problems.add(f"the entry for {next(iter(paths), source.name)} is not used: {cause}")

    def _parts(self, unity_file: Path) -> list[str]:
        """A unity build compiles generated files, each of which includes several of the project's."""
        if self._path(unity_file) or not unity_file.is_file():
            return []
        if unity_file.stat().st_size > self._most_bytes:
            raise ValueError("the file is larger than max_file_megabytes")
        names = _INCLUDE.findall(unity_file.read_text("utf-8-sig", "replace"))
        sources = (Path(self._moved(os.path.normpath(unity_file.parent / posix_path(name)))) for name in names)
        return list(filter(None, map(self._path, sources)))

    def _command(self, entry: _Entry, directory: Path) -> CompileCommand:
        windows = is_for_windows(entry.command or " ".join(entry.arguments), entry.directory)
        responses = ResponseFiles(directory, windows=windows)
        words = list(responses.expand(entry.arguments or split(entry.command, windows=windows)))
        self._absent += [name for name in responses.absent if not name.endswith(".modmap")]
        restated = (word if word.startswith("-D") else _windows_path(word) for word in as_gcc(words, entry.file))
        flags = read_flags(map(self._moved, restated), directory)
        is_cpp = "++" in compiler_of(words) and entry.file.endswith(".c")
        language = forced_language(flags) or (Language.CPP if is_cpp else None)
        return CompileCommand(tuple(flag for flag in flags if not flag.startswith("-x")), language)

    def _path(self, source: Path) -> str | None:
        return _tree_path(source, self._root, self._paths)

    def _moved(self, text: str) -> str:
        if self._former_root is None:
            return text
        return re.sub(re.escape(self._former_root) + "(?=/|$)", lambda _: str(self._root), text, count=1)


def _up_to_repository(root: Path) -> list[Path]:
    folders, top = [root, *root.parents], repository_top(root)
    return folders[: folders.index(top) + 1 if top else 2]


def _folder(entry: _Entry, beside: Path) -> Path:
    return beside / posix_path(entry.directory)


def _source(entry: _Entry, directory: Path) -> str:
    return os.path.normpath(directory / posix_path(entry.file))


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


def _windows_path(word: str) -> str:
    return re.sub(r"[A-Za-z]:[\\/]", "/", word, count=1).replace("\\", "/")
