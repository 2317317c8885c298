"""What counts as a kernel, and the backend that runs it."""

from collections.abc import Sequence

from docgen.model.symbols import CPU_KERNEL, DEVICE_KERNEL
from docgen.paths.call_graph import SymbolLike

_BACKENDS = {"cuda": "CUDA", "hip": "HIP", "metal": "Metal", "opencl": "OpenCL", "python": "Triton"}


def backend_of(labels: Sequence[str], language: str) -> str:
    """Empty for what is no kernel. A C or C++ header that holds a device's kernel is CUDA's."""
    if DEVICE_KERNEL in labels:
        return _BACKENDS.get(language, "CUDA")
    return "CPU" if CPU_KERNEL in labels else ""


def is_python_function(symbol: SymbolLike) -> bool:
    """Where a Python user's call can start."""
    return symbol.language == "python" and symbol.kind in ("function", "method")
