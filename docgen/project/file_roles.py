"""What a file is for, by its name and those of its folders."""

import re
from enum import StrEnum
from functools import lru_cache

from docgen.project.file_types import is_unit


class FileRole(StrEnum):
    """Benchmarks count as tests."""

    LIBRARY = "library"
    VENDORED = "vendored"
    EXAMPLE = "example"
    TOOL = "tool"
    TEST = "test"


_VENDORED = r"(?i:(^|/)((third|3rd)[_-]?party|vendor(ed)?|_deps|subprojects)/|^(deps|extern(als?)?)/)"
_PATTERNS = {
    FileRole.TEST: r"(?i:(^|[/_.-])(unit_?|g|conf)?test(s|ing|suite|utils?)?[/_.-]|(^|/)bench(es|marks?)?/)"
    r"|(^|/)Test[A-Z]|[a-z0-9]Tests?[./]",
    FileRole.EXAMPLE: r"(?i:(^|/)(examples?|samples?|demos?)/)",
    FileRole.VENDORED: _VENDORED,
    FileRole.TOOL: r"(^|/)(setup|noxfile|conanfile|__main__)\.py$|^docs?/.*\.py$",
}
# A library names its own headers and modules as it likes: `include/gtest/gtest.h`, `click/testing.py`.
_OWN_NAMES = re.compile(r"(?<![^/])include/.*|(?<=/)testing(?=\.pyi?$|/.*\.pyi?$)")
_PART = re.compile(
    r"(^|/)(details?|internal|impl|private|bits)/|./src/|[._-](inl|impl)\.\w+$|\.(inl|inc|[it]pp|tcc|txx)$"
)


@lru_cache(maxsize=1 << 16)
def role_of(path: str) -> FileRole:
    """The path is relative to the documented root."""
    telling = _OWN_NAMES.sub("", path)
    return next((role for role, pattern in _PATTERNS.items() if re.search(pattern, telling)), FileRole.LIBRARY)


def vendored_folder(path: str) -> str:
    """The outermost folder of other people's code around a file, with its slash; empty if there is none."""
    found = re.search(_VENDORED, path)
    return path[: found.end()] if found else ""


def is_test(path: str) -> bool:
    """Whether the file holds tests or benchmarks."""
    return role_of(path) is FileRole.TEST


def is_header_for_users(path: str) -> bool:
    """False for the parts that a public header is made of, which nobody is meant to include by their own names."""
    return not (is_unit(path) or _PART.search(path))
