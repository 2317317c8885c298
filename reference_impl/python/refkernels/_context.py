"""What the machine offers, and how much of it an operation may use."""

from functools import cache

from refkernels import _native

MAX_THREADS = 1024
"""The most threads that a context may have."""


def available_isas() -> list[str]:
    """List the instruction sets that run on this processor, from ``"scalar"`` to the fastest."""
    return [isa.name for isa in _native.available_isas()]


def opencl_device() -> str:
    """Return the name of the device that ``backend="opencl"`` runs on.

    Raises:
        DeviceError: If there is none. The message says why.
    """
    return _native.opencl_device()


class Context:
    """Threads, scratch memory and packed weights for operations to share.

    An operation that is given no context uses a default one. Several Python threads may use a context at once.

    Args:
        threads: How many threads an operation may use, from 1 to 1,024. By default, one for each core.
        isa: One of `available_isas`. By default, the fastest.

    Raises:
        ValueError: If ``threads`` is out of range, or this processor does not run ``isa``.
    """

    def __init__(self, threads: int | None = None, isa: str | None = None) -> None:
        isas = available_isas()
        self._isa = isas[-1] if isa is None else isa
        if self._isa not in isas:
            raise ValueError(f"this processor runs {', '.join(isas)}, but not {isa!r}")
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        self._handle = _native.Context(threads or 0, _native.Isa[self._isa])

    @property
    def threads(self) -> int:
        """How many threads an operation may use."""
        return self._handle.threads

    @property
    def isa(self) -> str:
        """The instruction set of the micro-kernels."""
        return self._isa

    def __repr__(self) -> str:
        return f"Context(threads={self.threads}, isa={self.isa!r})"


@cache
def _default_context() -> Context:
    return Context()


def native_context(context: Context | None) -> _native.Context:
    """Return the C++ side of ``context``, or of the default one, whose threads start on first use."""
    return (context or _default_context())._handle
