"""The process at the far end of the pool: it runs one job after another until its parent goes."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

_BEAT_SECONDS = 0.1
"""Each beat wakes the parent, which costs more than a small page."""
_replies: IO[bytes] | None = None
_last_beat = 0.0


class Notice(Enum):
    """What a worker says about the limits while a job runs."""

    HEARTBEAT = auto()
    SUSPEND = auto()
    RESUME = auto()


def send(stream: IO[bytes], message: Any) -> None:
    """Pickled twice, so that a message which cannot be made or read leaves the stream in step."""
    pickle.dump(pickle.dumps(message), stream)
    stream.flush()


def heartbeat() -> None:
    """Count time and memory anew. A job with several units calls this before each."""
    global _last_beat
    if _replies and time.monotonic() - _last_beat > _BEAT_SECONDS:
        _last_beat = time.monotonic()
        send(_replies, Notice.HEARTBEAT)


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


def report_progress(stage: str, done: int, total: int) -> None:
    """To whoever waits for the job."""
    if _replies:
        send(_replies, Progress(stage, done, total))


@contextmanager
def uncharged() -> Iterator[None]:
    """For what a job loads on behalf of all later ones: no limit counts it."""
    if _replies:
        send(_replies, Notice.SUSPEND)
    try:
        yield
    finally:
        if _replies:
            send(_replies, Notice.RESUME)


def serve_afresh() -> None:
    """In a new interpreter, whose first message is the parent's import path."""
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    sys.path[:] = pickle.loads(pickle.load(calls))
    serve(calls, replies)


def serve(calls: IO[bytes], replies: IO[bytes]) -> None:
    """Answer each `(function, args, kwargs)` with `(succeeded, result or exception)`."""
    global _replies
    _replies = replies
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    waiting: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls, waiting), daemon=True).start()
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    gc.enable()
    while True:
        call = waiting.get()
        try:
            function, args, kwargs = pickle.loads(call)
            send(replies, Notice.HEARTBEAT)  # The imports are not the job's.
            send(replies, (True, function(*args, **kwargs)))
        except Exception as error:
            error.add_note(traceback.format_exc())
            send(replies, (False, error))


def _listen(calls: IO[bytes], waiting: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent goes, even if it is killed; and so this ends a job that is stuck in Clang."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            waiting.put(pickle.load(calls))
    os._exit(1)
