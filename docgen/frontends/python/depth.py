"""Room for the recursion that deeply nested code needs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

RECURSION_LIMIT = 6000
"""Enough for 1,000 `elif` branches, and low enough that the parser stays within a thread's stack."""


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Raise the interpreter's limit for a while."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
