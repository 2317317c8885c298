"""Profiling a block of code, and logging which APIs a program uses."""

import atexit
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from refkernels import _native


class Profile:
    """What `profile` has recorded. Times are in microseconds."""

    def __init__(self) -> None:
        self._events = _native.Profiler()
        self._phases = _native.PhaseRegistry()
        self._start_ns = time.perf_counter_ns()
        self._end_ns: int | None = None

    def tree(self) -> str:
        """Draw the events, with their GUIDs and kernels, as an indented tree."""
        return self._events.text_tree()

    def chrome_trace(self) -> str:
        """Return the events as JSON that Perfetto and ``chrome://tracing`` open."""
        return self._events.chrome_trace()

    def phase_table(self) -> str:
        """Tabulate each layer's time by phase, and show how much of the block's wall-clock time no phase explains.

        Layers that share a name share a row.
        """
        return self._phases.table((self._end_ns or time.perf_counter_ns()) - self._start_ns)


@contextmanager
def profile() -> Iterator[Profile]:
    """Record the operations and layers that this thread runs in a ``with`` block.

    A nested block records its events instead of the outer one.

    Yields:
        The record, to be read after the block.
    """
    record = Profile()
    outer_events = _native.Profiler.install(record._events)
    outer_phases = _native.PhaseRegistry.install(record._phases)
    try:
        yield record
    finally:
        record._end_ns = time.perf_counter_ns()
        _native.PhaseRegistry.install(outer_phases)
        _native.Profiler.install(outer_events)


@contextmanager
def event(name: str) -> Iterator[None]:
    """Group the events of a ``with`` block under one called ``name``. Outside a `profile` it records nothing."""
    opened = _native.OpenEvent(name)
    try:
        yield
    finally:
        opened.close()


def set_api_usage_handler(handler: Callable[[str], object] | None) -> None:
    """Have ``handler`` called with the name of each API, such as ``"refk.gemm"``, the first time that it is used.

    An API that was used before is not reported, so set the handler early. An exception in the handler goes to
    ``sys.unraisablehook`` and does not fail the call.

    Args:
        handler: Called on the thread that uses the API. ``None`` removes the handler.
    """
    _native.set_api_usage_handler(handler)


# C++ would otherwise hold the handler until after the interpreter has gone.
atexit.register(set_api_usage_handler, None)
