"""The syntax of a Doxyfile: assignments, continued lines, quotes, `@INCLUDE` and `$(ENV)`."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from docgen.model.diagnostics import Diagnostic, InputError

MAX_BYTES = 8 << 20
MAX_INCLUDES = 256

PLACEHOLDER = re.compile(r"@([A-Za-z_]\w*)@|\$\{(\w+)\}")
"""What CMake or Autoconf would have filled in."""

_ASSIGNMENT = re.compile(r"\s*(@?[A-Za-z_]\w*)\s*(\+?=)")
_PLACEHOLDER_LINE = re.compile(rf"\s*(?:{PLACEHOLDER.pattern})\s*")
_ENVIRONMENT = re.compile(r"\$\(([A-Za-z_][\w.-]*(?:\(\w+\))?)\)")
_QUOTED = r'"(?:\\"|[^"])*+"'
_BEFORE_COMMENT = re.compile(rf'(?:{_QUOTED}|\\"|[^"#])*+')
_WORD = re.compile(rf'(?:{_QUOTED}|\\[ "]|[^\s"])++')
_LIST_ITEM = re.compile(rf'(?:{_QUOTED}|\\[ "]|[^\s",])++')


@dataclass(frozen=True)
class Entry:
    """One assignment: its value, with lines joined and the environment filled in, and its place."""

    text: str
    file: str
    line: int

    def words(self, *, commas_separate: bool = True) -> list[str]:
        """The items of a list, without their quotes."""
        return [_unquote(word) for word in (_LIST_ITEM if commas_separate else _WORD).findall(self.text)]

    def string(self) -> str:
        """The value as one string."""
        return " ".join(self.words(commas_separate=False))

    def error(self, cause: str) -> InputError:
        """An error at this assignment."""
        return InputError(f"{self.file}:{self.line}: {cause}")


class Parser:
    """Collects the assignments of a file and of those that it includes, by key in upper case."""

    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {}
        self.diagnostics: list[Diagnostic] = []
        self._files_read = 0

    def read(self, path: Path, includers: tuple[Path, ...] = ()) -> None:
        """Add the assignments of `path`."""
        self._files_read += 1
        for key, operator, entry in self._assignments(path):
            if key == "@INCLUDE":
                self._include(entry, (*includers, path.resolve()))
            elif operator == "+=" or key == "@INCLUDE_PATH":
                self.entries.setdefault(key, []).append(entry)
            else:
                self.entries[key] = [entry]

    def _assignments(self, path: Path) -> Iterator[tuple[str, str, Entry]]:
        for number, line in _logical_lines(path):
            if found := _ASSIGNMENT.match(line):
                text = _ENVIRONMENT.sub(lambda use: os.environ.get(use[1], ""), line[found.end() :])
                yield found[1].upper(), found[2], Entry(text.strip(), str(path), number)
            elif _PLACEHOLDER_LINE.fullmatch(line) or _ENVIRONMENT.fullmatch(line.strip()):
                self.diagnostics.append(Diagnostic(str(path), number, "note", f"skipped the line {line.strip()}"))
            else:
                raise InputError(
                    f"{path}:{number}: expected KEY = value, found {line.strip()[:60]!r}; "
                    "a value that goes on needs a \\ at the end of the line before"
                )

    def _include(self, entry: Entry, includers: tuple[Path, ...]) -> None:
        name = entry.string().replace("\\", "/")
        if PLACEHOLDER.search(name):
            # CMake's variable most often stands for the folder of the template.
            name = name.rpartition("/")[2]
        found = next((path for folder in self._include_folders(entry) if (path := folder / name).is_file()), None)
        if found is None and PLACEHOLDER.search(entry.text):
            message = f"skipped @INCLUDE = {entry.text}: its variable is not filled in"
            self.diagnostics.append(Diagnostic(entry.file, entry.line, "warning", message))
        elif found is None:
            raise entry.error(f"@INCLUDE names {name!r}, which is no file; mend the path or set @INCLUDE_PATH")
        elif found.resolve() in includers:
            raise entry.error(f"{name} includes itself, directly or not; remove this @INCLUDE")
        elif self._files_read > MAX_INCLUDES:
            raise entry.error(f"more than {MAX_INCLUDES} files are included")
        else:
            self.read(found, includers)

    def _include_folders(self, entry: Entry) -> list[Path]:
        here = Path(entry.file).parent
        starts = [here, Path(os.path.normpath(here / "..")), Path()]
        named = [word for path in self.entries.get("@INCLUDE_PATH", []) for word in path.words()]
        return [start / folder for folder in [*named, "."] for start in starts]


def _logical_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each statement with the number of its first line, comments removed and continued lines joined."""
    pending, first, after_comment = "", 0, False
    for number, line in enumerate([*_read(path).split("\n"), ""], 1):
        if line.lstrip().startswith("#"):
            # People comment out one item of a continued list, and mean the list to go on.
            after_comment = not line.rstrip().endswith("\\")
            continue
        if pending and after_comment and _ASSIGNMENT.match(line):
            yield first, pending
            pending = ""
        first, after_comment = first if pending else number, False
        pending += line.strip()
        if pending.endswith("\\"):
            pending = pending[:-1] + " "
            continue
        if statement := _without_comment(pending, f"{path}:{first}").strip():
            yield first, statement
        pending = ""


def _without_comment(line: str, place: str) -> str:
    end = code.end() if (code := _BEFORE_COMMENT.match(line)) else 0
    if line[end : end + 1] == '"':
        raise InputError(f'{place}: the quote at {line[end : end + 40]!r} is never closed; add the closing "')
    return line[:end]


def _unquote(word: str) -> str:
    return re.sub(r'\\([ "])|"', lambda found: found[1] or "", word)


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than {MAX_BYTES >> 20} MB, so it is no Doxyfile")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"{path}: cannot read this Doxyfile: {error.strerror}") from error
    if "\0" in text:
        raise InputError(f"{path}:1: not UTF-8 text (it holds zero bytes); save the Doxyfile as UTF-8")
    return text
