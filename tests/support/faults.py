"""Jobs that go wrong, for workers to import."""

import ctypes
import time

from docgen.runtime.worker import heartbeat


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


def many_short_units():
    for _ in range(8):
        heartbeat()
        time.sleep(0.2)
    return "done"
