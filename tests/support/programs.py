"""docgen and MkDocs as separate processes."""

import signal
import subprocess
import sys
import time


def command_line(program, *arguments):
    return [sys.executable, "-P", "-m", program, *map(str, arguments)]


def start(folder, program, *arguments, **options):
    """With Ctrl-C working as at a terminal: a shell's background job inherits it as ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command_line(program, *arguments), cwd=folder, **options)
    finally:
        signal.signal(signal.SIGINT, before)


def run(folder, program, *arguments, **options):
    return subprocess.run(command_line(program, *arguments), cwd=folder, capture_output=True, text=True, **options)


def wait_for(condition, seconds=60):
    """The first true result of `condition`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result
