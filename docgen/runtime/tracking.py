"""Records what a computation reads, so that a later build can tell whether its result still holds.

A fact is named by a tuple: a table or method, then its arguments. The index reports the facts that it hands out, and
a `memoised` method is itself a fact that rests on those it read. Any other cache of such results would hide reads.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

Fact = tuple[Any, ...]
F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
Computed = tuple[Fact, Any, set[Fact]]
"""A memoised result: its fact, its value and its reads."""
STORED: set[str] = set()
"""The names of the methods that are `stored`."""
MANY_RESULTS = 10_000
_ABSENT = object()


class ReadRecorder:
    """The facts that the innermost running computation has read, and the memoised results made so far."""

    __slots__ = ("computed", "on_many", "reads")

    def __init__(self) -> None:
        self.reads: set[Fact] = set()
        self.computed: list[Computed] | None = None
        """None while nobody collects them."""
        self.on_many: Callable[[], None] | None = None
        """Takes them away. With their reads, those of one job can need more memory than all else."""


recorder = ReadRecorder()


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
        if value is _ABSENT:
            if name in STORED and (held := vars(self).get("_recall", _nothing)(fact)):
                value = memo[fact] = _decoder(method).decode(held)
            else:
                value, reads = record(method, self, *args)
                memo[fact] = value
                if recorder.computed is not None:
                    recorder.computed.append((fact, value, reads))
                    if recorder.on_many and len(recorder.computed) >= MANY_RESULTS:
                        recorder.on_many()
        recorder.reads.add(fact)
        return value

    return cast(F, remembered)


def stored(method: F) -> F:
    """As `memoised`, and the cache keeps the result for later builds. It is read back as its annotation says.

    For results that take much longer to compute than to read: those that sum up a file or the whole tree.
    """
    STORED.add(method.__qualname__)
    return memoised(method)


@cache
def _decoder(method: Callable[..., Any]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(method)["return"])


def _nothing(fact: Fact) -> None:
    return None
