"""An API reference generator for C, C++, CUDA, OpenCL and Python.

`load` gives the `Index` of a tree or of an export, and `compare` the changes between two of them.
"""

from typing import TYPE_CHECKING

__all__ = [
    "Change",
    "Diagnostic",
    "File",
    "Index",
    "InputError",
    "Location",
    "Parameter",
    "Reference",
    "Symbol",
    "compare",
    "load",
]

if TYPE_CHECKING:
    from docgen.api import (
        Change,
        Diagnostic,
        File,
        Index,
        InputError,
        Location,
        Parameter,
        Reference,
        Symbol,
        compare,
        load,
    )
else:

    def __getattr__(name: str) -> object:
        """Imports on first use, because every command and every worker imports this package."""
        if name not in __all__:
            raise AttributeError(f"module 'docgen' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("docgen.api"), name)
