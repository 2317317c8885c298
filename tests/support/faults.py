"""Jobs that go wrong, for workers to import."""

import ctypes
import os
import time
from contextlib import nullcontext

from docgen.runtime.worker import heartbeat, uncharged

KEPT = []


def crash():
    ctypes.string_at(0)


def sleep():
    time.sleep(600)


def spin():
    while True:
        pass


def swell():
    hoard = []
    while len(hoard) < 400:
        hoard.append(b"x" * (4 << 20))
        time.sleep(0.002)
    sleep()


def keep(megabytes, *, shared=False):
    with uncharged() if shared else nullcontext():
        time.sleep(0.05)
        KEPT.append(b"x" * (megabytes << 20))
        time.sleep(0.15)
    time.sleep(0.05)
    return os.getpid()


def many_short_units():
    for _ in range(8):
        heartbeat()
        time.sleep(0.2)
    return "done"
