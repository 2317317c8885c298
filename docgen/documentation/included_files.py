"""The files that `@include`, `@snippet`, `@image` and `@dotfile` may read, and the parts that they show."""

import re
from collections.abc import Iterator
from pathlib import Path

from docgen.config import Settings
from docgen.documentation.lookup import NameLookup
from docgen.index.code_index import CodeIndex
from docgen.project.encodings import encoding_of
from docgen.project.tree import Tree
from docgen.runtime.tracking import memoised

MAX_MEGABYTES = 8
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")


class Refused(Exception):
    """A file cannot be shown. The message says why."""

    @property
    def for_readers(self) -> str:
        """Without the advice to the author."""
        return "the file was not found" if str(self).startswith("no such file") else str(self)


class IncludedFiles:
    """Reads only below the sources and the example and image folders, and no hidden file even there."""

    def __init__(self, index: CodeIndex, tree: Tree, settings: Settings, lookup: NameLookup) -> None:
        self._index = index
        self._tree = tree
        self._settings = settings
        self._lookup = lookup

    def text(self, name: str, beside: str) -> str:
        """The text of an example."""
        data = self._read(name, beside, "example_paths")
        text = data.decode(encoding_of(data, self._tree.encoding), errors="replace")
        return "\n".join(text.splitlines())

    def picture(self, name: str, beside: str) -> bytes:
        """The bytes of a picture."""
        if not name.lower().endswith(_PICTURES):
            raise Refused(f"a picture's name ends in one of {' '.join(_PICTURES)}")
        return self._read(name, beside, "image_paths")

    def _read(self, name: str, beside: str, setting: str) -> bytes:
        for candidate in self._candidates(name.replace("\\", "/"), beside, setting):
            try:
                path = candidate.resolve()
                if not self._is_allowed(path):
                    continue
                if path.is_file() and path.stat().st_size > MAX_MEGABYTES << 20:
                    raise Refused(f"the file is larger than {MAX_MEGABYTES} MB")
            except (OSError, ValueError, RuntimeError):  # Too long a name, a NUL, or a loop of links.
                continue
            if (content := self._index.read(path)) is not None:
                return content
        raise Refused(f"no such file below the sources or the setting `{setting}`")

    def _candidates(self, name: str, beside: str, setting: str) -> Iterator[Path]:
        root = self._tree.root
        yield (root / beside).parent / name
        yield from (Path(folder, name) for folder in self._folders(setting))
        yield root / name.lstrip("/")
        if source := self._lookup.file(name, beside):
            yield root / source
        for file in self._folder_files(setting).get(name.rpartition("/")[2], ()):
            if file.endswith(f"/{name}"):
                yield Path(file)

    def _is_allowed(self, path: Path) -> bool:
        return any(
            path.is_relative_to(folder) and not any(part.startswith(".") for part in path.relative_to(folder).parts)
            for setting in ("sources", "example_paths", "image_paths")
            for folder in self._folders(setting)
        )

    @memoised
    def _folders(self, setting: str) -> list[str]:
        return [str((self._tree.base / folder).resolve()) for folder in getattr(self._settings, setting)]

    @memoised
    def _folder_files(self, setting: str) -> dict[str, list[str]]:
        table: dict[str, list[str]] = {}
        for folder in map(Path, self._folders(setting)):
            for path in sorted(folder.rglob("*")) if folder.is_dir() else (folder,):
                table.setdefault(path.name, []).append(path.as_posix())
        return table


def snippet(text: str, marker: str) -> str:
    """The lines between the two that hold the marker in square brackets."""
    mark = marker if marker.startswith("[") else f"[{marker}]"
    lines = text.split("\n")
    marked = [number for number, line in enumerate(lines) if mark in line]
    marked = marked or [number for number, line in enumerate(lines) if marker and marker in line]
    if len(marked) < 2:
        raise Refused(f"the file does not have two lines with {mark}")
    inner_marker = re.compile(r"\s*(?://[/!]?|##?|/\*[*!]?) ?\[[^\[\]]+\](?: ?\*/)?\s*")
    return "\n".join(line for line in lines[marked[0] + 1 : marked[1]] if not inner_marker.fullmatch(line))


class Excerpts:
    """The place that `@skip`, `@until`, `@line` and `@skipline` have reached in a file."""

    def __init__(self, text: str = "", language: str | None = "") -> None:
        self.language = language
        self._lines = text.split("\n")
        self._position = 0

    def step(self, command: str, pattern: str) -> list[str]:
        """The lines that the command shows."""
        lines, start = self._lines, self._position
        wanted = "" if command == "line" else pattern
        found = next((at for at in range(start, len(lines)) if wanted in lines[at] and lines[at].strip()), None)
        if found is None:
            self._position = len(lines)
            raise Refused("no further line of the file of @dontinclude has this text")
        self._position = found + (command != "skip")
        if command == "until":
            return lines[start : found + 1]
        return [lines[found]] if command != "skip" and pattern in lines[found] else []
