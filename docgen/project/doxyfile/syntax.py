"""The syntax of a Doxyfile: assignments, continued lines, quotes, `@INCLUDE` and `$(ENV)`."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from docgen.model.diagnostics import Diagnostic, InputError, Severity
from docgen.project.encodings import encoding_of, text_encoding

MAX_BYTES = 8 << 20
MAX_INCLUDES = 256

PLACEHOLDER = re.compile(r"@([A-Za-z_]\w*)@|\$\{(\w+)\}")
"""What CMake or Autoconf would have filled in."""

_ASSIGNMENT = re.compile(r"\s*(@?[A-Za-z_]\w*)\s*(\+?=)")
_ENCODING = re.compile(rb'^[ \t]*DOXYFILE_ENCODING[ \t]*=[ \t]*"?([\w-]+)', re.IGNORECASE | re.MULTILINE)
_ENVIRONMENT = re.compile(r"\$\(([A-Za-z_][\w.-]*(?:\(\w+\))?)\)")
_QUOTED = r'"(?:\\.|[^"\\])*+"'
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|\\.?|[^#])*+")
_CLOSED = re.compile(rf'(?:{_QUOTED}|\\.?|[^"])*+')
_WORD = re.compile(rf"(?:{_QUOTED}|\\.|\S)++")
_LIST_ITEM = re.compile(rf"(?:{_QUOTED}|\\[^,]|[^\s,])++")
_QUOTED_OR_ESCAPE = re.compile(rf"{_QUOTED}|\\.")


@dataclass(frozen=True)
class KeyAssignment:
    """One assignment: its value, with lines joined and the environment filled in, and its place."""

    text: str
    file: str
    line: int
    appends: bool = False
    """It is written with `+=`."""

    def words(self, *, commas_separate: bool = True) -> list[str]:
        """The items of a list, without their quotes."""
        return [_unquote(word) for word in (_LIST_ITEM if commas_separate else _WORD).findall(self.text)]

    def string(self) -> str:
        """The value as one string."""
        return " ".join(self.words(commas_separate=False))

    def error(self, cause: str) -> InputError:
        """An error at this assignment."""
        return InputError(f"{self.file}:{self.line}: {cause}")


class DoxyfileParser:
    """Collects the assignments of a file and of those that it includes, by key in upper case."""

    def __init__(self) -> None:
        self.entries: dict[str, list[KeyAssignment]] = {}
        self.diagnostics: list[Diagnostic] = []
        self._files_read = 0
        self._encoding = "utf-8"

    def read(self, path: Path, includers: tuple[Path, ...] = ()) -> None:
        """Add the assignments of `path`."""
        self._files_read += 1
        for key, entry in self._assignments(path):
            if key == "@INCLUDE":
                self._include(entry, (*includers, path.resolve()))
            elif entry.appends or key == "@INCLUDE_PATH":
                self.entries.setdefault(key, []).append(entry)
            else:
                self.entries[key] = [entry]

    def _assignments(self, path: Path) -> Iterator[tuple[str, KeyAssignment]]:
        for number, line in _logical_lines(self._text(path)):
            is_variable = _ENVIRONMENT.fullmatch(line)
            for _, statement in _logical_lines(_with_environment(line)) if is_variable else [(number, line)]:
                if assignment := self._assignment(statement, str(path), number):
                    yield assignment

    def _assignment(self, line: str, file: str, number: int) -> tuple[str, KeyAssignment] | None:
        def remark(severity: Severity, message: str) -> None:
            self.diagnostics.append(Diagnostic(file, number, severity, message))

        if found := _ASSIGNMENT.match(line):
            if (closed := _CLOSED.match(line)) and (rest := line[closed.end() :]):
                remark("warning", f'the quote at {rest[:40]!r} is never closed, and is taken as text; write \\"')
            value = _with_environment(line[found.end() :]).strip()
            return found[1].upper(), KeyAssignment(value, file, number, appends=found[2] == "+=")
        if PLACEHOLDER.fullmatch(line):
            remark("note", f"skipped the line {line}")
        else:
            advice = "a value that goes on needs a \\ at the end of the line before"
            remark("warning", f"skipped {line[:60]!r}, which is no KEY = value; {advice}")
        return None

    def _text(self, path: Path) -> str:
        """DOXYFILE_ENCODING holds for its own file, and for those that are read later."""
        content = _read(path)
        if named := _ENCODING.search(content):
            self._encoding = text_encoding(named[1].decode()) or self._encoding
        return content.decode(encoding_of(content, self._encoding), errors="replace")

    def _include(self, entry: KeyAssignment, includers: tuple[Path, ...]) -> None:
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

    def _include_folders(self, entry: KeyAssignment) -> list[Path]:
        """Doxygen's order, from the working folder. Then the same from where Doxygen may have been meant to run."""
        here = Path(entry.file).parent
        starts = [Path(), here, Path(os.path.normpath(here / ".."))]
        named = [word for path in reversed(self.entries.get("@INCLUDE_PATH", [])) for word in path.words()]
        return [start / folder for folder in [*named, "."] for start in starts]


def _with_environment(text: str) -> str:
    return _ENVIRONMENT.sub(lambda use: os.environ.get(use[1], ""), text)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each statement with the number of its first line, comments removed and continued lines joined."""
    pending, first, after_comment = "", 0, False
    for number, line in enumerate([*re.split(r"\r\n?|\n", text), ""], 1):
        if line.lstrip().startswith("#"):
            # People comment out one item of a continued list, and mean the list to go on.
            after_comment = not line.rstrip().endswith("\\")
            continue
        if pending and after_comment and _ASSIGNMENT.match(line):
            yield first, _without_comment(pending)
            pending = ""
        first, after_comment = first if pending else number, False
        pending += line.strip()
        if pending.endswith("\\"):
            pending = pending[:-1] + " "
            continue
        if statement := _without_comment(pending):
            yield first, statement
        pending = ""


def _without_comment(line: str) -> str:
    return code[0].strip() if (code := _BEFORE_COMMENT.match(line)) else ""


def _unquote(word: str) -> str:
    """A backslash and what follows it stay as they are, but for a quote, a space, and a pair before the last quote."""

    def plain(found: re.Match[str]) -> str:
        if found[0].startswith('"'):
            return re.sub(r'\\(")|(\\)\\$|(\\.)', r"\1\2\3", found[0][1:-1])
        return found[0][1] if found[0][1] in ' "' else found[0]

    return _QUOTED_OR_ESCAPE.sub(plain, word)


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than {MAX_BYTES >> 20} MB, so it is no Doxyfile")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read this Doxyfile: {error.strerror}") from error
    if b"\0" in content:
        raise InputError(f"{path}:1: not UTF-8 text (it holds zero bytes); save the Doxyfile as UTF-8")
    return content
