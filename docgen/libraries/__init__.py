"""What docgen knows of other people's libraries: one TOML file for each, and stand-in headers in `include/`.

This package gives no table a meaning. The stage that reads a table declares its shape.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

STAND_INS = Path(__file__).parent / "include"
"""Searched last, so a header here is read only where the real one is absent."""


@cache
def _files() -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("*.toml"))]


def conventions(table: str, shape: type[T]) -> T:
    """The table of that name in all the files as one: arrays are joined, and tables within it are merged."""
    merged: dict[str, Any] = {}
    for file in _files():
        for key, value in file.get(table, {}).items():
            if key in merged:
                value = merged[key] | value if isinstance(value, dict) else merged[key] + value
            merged[key] = value
    return msgspec.convert(merged, shape)
