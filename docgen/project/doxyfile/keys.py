"""Typed access to the keys of a Doxyfile, with a record of which ones were asked for."""

from pathlib import Path

from docgen.model.diagnostics import Diagnostic, InputError, Severity
from docgen.project.doxyfile.syntax import PLACEHOLDER, DoxyfileParser, KeyAssignment

_BOOLEANS = {"yes": True, "true": True, "1": True, "all": True, "no": False, "false": False, "0": False, "none": False}
# CMake's own spellings, which reach the file through `configure_file`.
_BOOLEANS |= {"on": True, "off": False}


class Keys:
    """A key that is absent, empty or an unfilled variable has the default that the caller gives."""

    def __init__(self, path: Path) -> None:
        parser = DoxyfileParser()
        parser.read(path)
        if not parser.entries:
            raise InputError(f"{path}:1: no KEY = value line, so this is no Doxyfile")
        self.path = path
        self.diagnostics = parser.diagnostics
        self._entries = parser.entries
        self._honoured = {"@INCLUDE_PATH", "DOXYFILE_ENCODING"}

    def entries(self, key: str) -> list[KeyAssignment]:
        """The assignments that make up the value."""
        self._honoured.add(key)
        return self._entries.get(key, [])

    def words(self, key: str, *, commas_separate: bool = True) -> list[str]:
        """The items of a list."""
        words = [word for entry in self.entries(key) for word in entry.words(commas_separate=commas_separate)]
        return [word for word in words if word and self._is_filled(key, word)]

    def string(self, key: str) -> str | None:
        """A single value."""
        text = self.raw(key)
        return text if text and self._is_filled(key, text) else None

    def raw(self, key: str) -> str:
        """A single value, with any variable that is not filled in."""
        entries = self.entries(key)
        for entry in entries:
            if entry.appends:
                self.remark(key, "warning", f"{key} takes one value, so this += is skipped", entry.text)
        return "".join(entry.string() for entry in entries if not entry.appends)

    def flag(self, key: str, default: bool, *, also_yes: tuple[str, ...] = ()) -> bool:
        """A YES or NO."""
        text = self.string(key)
        if text is None:
            return default
        if text.upper() in also_yes:
            return True
        if text.lower() not in _BOOLEANS:
            self.remark(key, "warning", f"{key} is {text!r}, so it has its default; write YES or NO")
        return _BOOLEANS.get(text.lower(), default)

    def number(self, key: str, default: int, most: int) -> int:
        """A whole number from 0 to `most`."""
        text = self.string(key) or str(default)
        if not text.isdecimal() or int(text) > most:
            self.remark(key, "warning", f"{key} is {text!r}, so it has its default; write a number from 0 to {most}")
            return default
        return int(text)

    def peek(self, key: str) -> str:
        """The value of a key that docgen does not honour."""
        return " ".join(entry.string() for entry in self._entries.get(key, [])).strip()

    def remark(self, key: str, severity: Severity, message: str, about: str = "") -> None:
        """Add a diagnostic at the assignment to `key` that holds the text `about`."""
        entries = self._entries[key]
        entry = next((entry for entry in entries if about in entry.text), entries[0])
        self.diagnostics.append(Diagnostic(entry.file, entry.line, severity, message))

    def ignored(self) -> list[str]:
        """The keys that have a value and that nobody asked for."""
        return sorted(key for key in self._entries if key not in self._honoured and self.peek(key))

    def _is_filled(self, key: str, text: str) -> bool:
        if (found := PLACEHOLDER.search(text)) is None:
            return True
        self.remark(key, "note", f"{key}: left out {text}, because {found[0]} is not filled in", text)
        return False
