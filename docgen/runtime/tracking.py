"""Records what a computation reads, so that a later build can tell whether its result still holds.

A fact is named by a tuple: a table or method, then its arguments. The index reports the facts that it hands out, and
a `memoised` method is itself a fact that rests on those it read. Any other cache of such results would hide reads.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Fact = tuple[Any, ...]
F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
_ABSENT = object()


class Recorder:
    """The facts that the innermost running computation has read, and the memoised results made so far."""

    __slots__ = ("computed", "reads")

    def __init__(self) -> None:
        self.reads: set[Fact] = set()
        self.computed: list[tuple[Fact, Any, set[Fact]]] | None = None
        """Each fact with its value and its reads; None while nobody collects them."""


recorder = Recorder()


def record(function: Callable[..., T], *args: Any) -> tuple[T, set[Fact]]:
    """Call `function`, and give its result with what it read."""
    outer = recorder.reads
    reads: set[Fact] = set()
    recorder.reads = reads
    try:
        return function(*args), reads
    except BaseException:
        outer |= reads  # A caller that handles the error depends on its cause.
        raise
    finally:
        recorder.reads = outer


def memoised(method: F) -> F:
    """Cache a method's result on its instance. The arguments are positional, and strings, numbers or None."""
    name = method.__qualname__

    @wraps(method)
    def remembered(self: Any, *args: Any) -> Any:
        fact = (name, *args)
        try:
            memo = self._memo
        except AttributeError:
            memo = vars(self).setdefault("_memo", {})
        value = memo.get(fact, _ABSENT)
        if value is not _ABSENT:
            recorder.reads.add(fact)
            return value
        value, reads = record(method, self, *args)
        memo[fact] = value
        recorder.reads.add(fact)
        if recorder.computed is not None:
            recorder.computed.append((fact, value, reads))
        return value

    return cast(F, remembered)
