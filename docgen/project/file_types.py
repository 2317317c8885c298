"""What a file holds, by its extension."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from docgen.model.diagnostics import InputError
from docgen.model.symbols import Language

HEADER = "header"
"""A file whose includers decide its language."""
PROSE = "prose"

_EXTENSIONS: dict[str, str] = {
    Language.C: ".c",
    Language.CPP: ".cc .cpp .cxx .c++ .cp .hh .hpp .hxx .h++ .cppm .ixx",
    Language.CUDA: ".cu .cuh",
    Language.OPENCL: ".cl",
    Language.PYTHON: ".py .pyi",
    HEADER: ".h .inl .ipp .tpp .tcc .txx .inc",
    PROSE: ".dox .md .markdown",
}
_TYPE_NAMES = {str(file_type): file_type for file_type in _EXTENSIONS} | {
    "c++": Language.CPP,
    "markdown": PROSE,
    "dox": PROSE,
}


class FileTypes:
    """The built-in extensions and those of the `extensions` setting, in any letter case."""

    def __init__(self, extensions: Mapping[str, str], patterns: Sequence[str] = ()) -> None:
        self._patterns = [pattern.lower() for pattern in patterns]
        self._types = {suffix: file_type for file_type, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
        for suffix, name in extensions.items():
            if name.lower() not in _TYPE_NAMES:
                raise InputError(f"`extensions` gives {suffix} the type {name}: use one of {', '.join(_TYPE_NAMES)}")
            self._types["." + suffix.lstrip("*.").lower()] = _TYPE_NAMES[name.lower()]

    def of(self, path: str) -> str | None:
        """A `Language`, `HEADER` or `PROSE`; None for any other file."""
        _, dot, suffix = path.rpartition("/")[2].rpartition(".")
        if dot + suffix == ".C" and self._types[".c"] is Language.C:
            return Language.CPP  # As compilers take it.
        return self._types.get(f".{suffix.lower()}" if dot else ".")

    def wanted(self, name: str) -> bool:
        """Whether a file of this name is documented when a source folder holds it."""
        matches = not self._patterns or any(fnmatchcase(name.lower(), pattern) for pattern in self._patterns)
        return matches and self.of(name) is not None
