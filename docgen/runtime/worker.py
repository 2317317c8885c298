"""The process at the far end of the pool: it runs one job after another until its parent goes."""

import gc
import os
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection

_BEAT_SECONDS = 0.1
"""Each beat wakes the parent, which costs more than a small page."""
_connection: Connection | None = None
_last_beat = 0.0


def heartbeat() -> None:
    """Restart the clock of the running job. A job with several units calls this before each."""
    global _last_beat
    if _connection is not None and time.monotonic() - _last_beat > _BEAT_SECONDS:
        _last_beat = time.monotonic()
        _connection.send(None)


def end_with_parent(parent: int) -> None:
    """End this process soon after `parent`, even if that was killed and a job is stuck in native code."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def serve_afresh(descriptor: int, parent: int) -> None:
    """In a new interpreter, whose first message is the parent's import path."""
    connection = Connection(descriptor)
    sys.path[:] = connection.recv()
    serve(connection, parent)


def serve(connection: Connection, parent: int) -> None:
    """Answer each `(function, args, kwargs)` with `(succeeded, result or exception)`."""
    global _connection
    _connection = connection
    end_with_parent(parent)
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    gc.enable()
    while True:
        try:
            function, args, kwargs = connection.recv()
        except EOFError:
            return
        try:
            connection.send((True, function(*args, **kwargs)))
        except Exception as error:
            error.add_note(traceback.format_exc())
            connection.send((False, error))
