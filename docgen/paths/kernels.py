"""What counts as a kernel, and the backend that runs it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

from msgspec import Struct

from docgen.libraries import conventions
from docgen.model.symbols import CPU_KERNEL, DEVICE_KERNEL
from docgen.paths.call_graph import CallGraph, call_graph
from docgen.paths.protocols import ReferenceLike, SymbolLike

_BACKENDS = {"cuda": "CUDA", "hip": "HIP", "metal": "Metal", "opencl": "OpenCL", "python": "Triton"}
FARTHEST = 20
"""In steps. In a large program nearly every function reaches every other, by way of logging and reports of errors."""


class _Conventions(Struct, forbid_unknown_fields=True):
    observers: frozenset[str]
    """Backends whose implementation of an operator only takes notes, and hands the call on."""
    executors: frozenset[str]
    """Functions that run any of a library's operators, by a tag in their argument."""
    devices: list[str]
    """The ends of backends' names that exclude each other."""


_CONVENTIONS = conventions("paths", _Conventions)


def kernel_graph(
    symbols: Mapping[str, SymbolLike],
    references: Iterable[ReferenceLike],
    bases: Mapping[str, Sequence[str]],
    kernels: Collection[str],
) -> CallGraph:
    """The calls on the way to some kernels."""
    executors = {id for id, symbol in symbols.items() if symbol.qualified_name in _CONVENTIONS.executors}
    followed = (use for use in references if use.backend not in _CONVENTIONS.observers and use.target not in executors)
    return call_graph(symbols, followed, bases, kernels, ("call", "binding"), FARTHEST, _device_of)


@cache
def _device_of(backend: str) -> str:
    return next((device for device in _CONVENTIONS.devices if backend.endswith(device)), "")


def backend_of(labels: Sequence[str], language: str) -> str:
    """Empty for what is no kernel. A C or C++ header that holds a device's kernel is CUDA's."""
    if DEVICE_KERNEL in labels:
        return _BACKENDS.get(language, "CUDA")
    return "CPU" if CPU_KERNEL in labels else ""


def is_python_function(symbol: SymbolLike) -> bool:
    """Where a Python user's call can start."""
    return symbol.language == "python" and symbol.kind in ("function", "method")
