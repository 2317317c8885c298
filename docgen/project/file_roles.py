"""What a file is for, by its name and those of its folders."""

import re
from enum import StrEnum
from functools import lru_cache


class FileRole(StrEnum):
    """Benchmarks count as tests."""

    LIBRARY = "library"
    VENDORED = "vendored"
    EXAMPLE = "example"
    TOOL = "tool"
    TEST = "test"


_PATTERNS = {
    FileRole.TEST: r"(?i:(^|[/_.-])(unit_?|g|conf)?test(s|ing|suite|utils?)?[/_.-]|(^|/)bench(es|marks?)?/)"
    r"|(^|/)Test[A-Z]|[a-z0-9]Tests?[./]",
    FileRole.EXAMPLE: r"(?i:(^|/)(examples?|samples?|demos?)/)",
    FileRole.VENDORED: r"(?i:(^|/)(third[_-]?party|3rd[_-]?party|vendor(ed)?)/|^(deps|extern|external)/)",
    FileRole.TOOL: r"(^|/)(setup|noxfile|conanfile|__main__)\.py$|^docs?/.*\.py$",
}
# A library names its own headers and modules as it likes: `include/gtest/gtest.h`, `click/testing.py`.
_OWN_NAMES = re.compile(r"(?<![^/])include/.*|(?<=/)testing(?=\.pyi?$|/.*\.pyi?$)")


@lru_cache(maxsize=1 << 16)
def role_of(path: str) -> FileRole:
    """The path is relative to the documented root."""
    telling = _OWN_NAMES.sub("", path)
    return next((role for role, pattern in _PATTERNS.items() if re.search(pattern, telling)), FileRole.LIBRARY)


def is_test(path: str) -> bool:
    """Whether the file holds tests or benchmarks."""
    return role_of(path) is FileRole.TEST
