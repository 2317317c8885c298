"""The `--only` option: a report on some folders of a tree that was read whole."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from docgen.export.records import Symbol
from docgen.model.diagnostics import InputError


class PathFilter:
    """Files and folders, relative to the documented root. None at all stands for everything."""

    def __init__(self, paths: Sequence[str] = (), files: Iterable[str] = ()) -> None:
        self._prefixes = tuple(f"{PurePath(path).as_posix()}/".removeprefix("./") for path in paths)
        known = [f"{file}/" for file in files]
        for path, prefix in zip(paths, self._prefixes, strict=True):
            if not any(file.startswith(prefix) for file in known):
                raise InputError(f"--only {path}: no documented file is there; give a path from the documented root")

    def has_file(self, path: str) -> bool:
        """Whether the report covers a file."""
        return not self._prefixes or f"{path}/".startswith(self._prefixes)

    def has(self, symbol: Symbol) -> bool:
        """Whether the report covers a place of the symbol."""
        return not self._prefixes or any(self.has_file(location.file) for location in symbol.locations)
