"""Where a Doxyfile's paths lead.

Doxygen starts them at the folder that it is run in, which the file does not record. So the start is
the likely folder from which most of them exist.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from docgen.project.doxyfile.keys import Keys
from docgen.project.doxyfile.syntax import PLACEHOLDER

_DOCUMENTATION_FOLDERS = {"doc", "docs", "documentation", "doxygen", "doxy"}
_TELLING_KEYS = ("INPUT", "USE_MDFILE_AS_MAINPAGE", "EXAMPLE_PATH", "IMAGE_PATH", "EXCLUDE")


class DoxyfilePaths:
    """Resolves paths from `start`, and spells them from `base`, a folder that holds all the input."""

    def __init__(self, keys: Keys, base: Path | None = None) -> None:
        self._keys = keys
        self._home = keys.path.resolve().parent
        self._candidates = [*[self._home, *self._home.parents][:3], Path.cwd()]
        self.start = self._likely_start()
        self.is_recursive = keys.flag("RECURSIVE", False)
        self.excluded = self._excluded()
        self.inputs = self._not_excluded(self._inputs())
        folders = [path if path.is_dir() else path.parent for path in self.inputs]
        self.base = base or Path(os.path.commonpath([self.start, *folders]))

    def relative(self, path: Path) -> str:
        """`path` as a setting spells it."""
        return Path(os.path.relpath(path, self.base)).as_posix()

    def paths(self, key: str) -> list[Path]:
        """Where the items of `key` lead, whether or not they exist."""
        return [path for word in self._words(key) if (path := self.resolve(word))]

    def existing(self, key: str) -> list[Path]:
        """The items of `key` that exist, with a warning for each of the others."""
        return list(dict.fromkeys(path for word in self._words(key) if (path := self.find(key, word))))

    def find(self, key: str, word: str) -> Path | None:
        """Where one item leads; None and a warning if nothing is there."""
        path = self.resolve(word)
        if path and path.exists():
            return path
        cause = "does not exist" if path else "has a variable that is not filled in"
        self._keys.remark(key, "warning", f"{key}: left out {word}, which {cause}", word)
        return None

    def resolve(self, word: str) -> Path | None:
        """An absolute path; None where an unfilled variable leaves it open."""
        word = word.replace("\\", "/")
        variable = PLACEHOLDER.match(word)
        if variable is None:
            return None if PLACEHOLDER.search(word) else (self.start / word).resolve()
        name, rest = (variable[1] or variable[2]).lower(), word[variable.end() :].lstrip("/")
        if "binary" in name or "build" in name or not (rest or "source_dir" in name or "srcdir" in name):
            return None
        is_here = "current" in name or name in {"srcdir", "abs_srcdir"}
        folders = [self._home] if is_here else [self._project_folder(), *self._candidates[:-1]]
        return next((path for folder in folders if (path := (folder / rest).resolve()).exists()), None)

    def _inputs(self) -> list[Path]:
        words = self._words("INPUT")
        if found := self.existing("INPUT"):
            return found
        if not words:
            return [self.start]
        if any(PLACEHOLDER.search(word) for word in words):
            self._keys.remark("INPUT", "warning", f"INPUT: documenting all of {self._project_folder()} instead")
            return [self._project_folder()]
        raise self._keys.entries("INPUT")[0].error(
            f"INPUT names nothing that exists ({words[0]} was looked for in {self.start}); "
            "run docgen in the folder where Doxygen is run"
        )

    def _excluded(self) -> list[Path]:
        """A link is excluded under its own name too."""
        own_names = [path.parent.resolve() / path.name for path in self._links("EXCLUDE")]
        return [*self.paths("EXCLUDE"), *own_names]

    def _not_excluded(self, inputs: list[Path]) -> list[Path]:
        links = self._links("INPUT") if self._keys.flag("EXCLUDE_SYMLINKS", False) else []
        excluded = {*self.excluded, *(path.resolve() for path in links)}

        def holders(path: Path) -> Sequence[Path]:
            return path.parents if self.is_recursive else path.parents[: int(path.is_file())]

        if kept := [path for path in inputs if excluded.isdisjoint([path, *holders(path)])]:
            return kept
        key = "EXCLUDE" if self.excluded else "EXCLUDE_SYMLINKS"
        raise self._keys.entries(key)[0].error(f"{key} leaves out all of INPUT; correct one of them")

    def _links(self, key: str) -> list[Path]:
        return [path for word in self._words(key) if (path := self.start / word.replace("\\", "/")).is_symlink()]

    def _likely_start(self) -> Path:
        words = [word.replace("\\", "/") for key in _TELLING_KEYS for word in self._words(key)]
        named = [word for word in words if word.strip("./")]
        usual = self._project_folder()
        if any(word.startswith("..") for word in words):
            usual = self._home
        elif self._home.is_relative_to(Path.cwd()) and Path.cwd().is_relative_to(usual):
            usual = Path.cwd()
        return max([usual, *self._candidates], key=lambda start: sum((start / word).exists() for word in named))

    def _project_folder(self) -> Path:
        folder = self._home
        while folder.name.lower() in _DOCUMENTATION_FOLDERS and not (folder / ".git").exists():
            folder = folder.parent
        return folder

    def _words(self, key: str) -> list[str]:
        return [word for entry in self._keys.entries(key) for word in entry.words() if word]
