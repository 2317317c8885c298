"""What the usual base classes of the standard library define. The list is fixed: no name in the code is imported."""

import abc
import builtins
import collections.abc
import contextlib
import enum
import io
import logging
import threading
import typing
import unittest

from docgen.frontends.python.link.values import External

_MODULES = {
    module.__name__: module
    for module in (abc, builtins, collections, collections.abc, contextlib, enum, io, logging, threading, unittest)
} | {"typing": typing, "typing_extensions": typing}
_SUPPLY_NOTHING = (object, typing.Generic, typing.Protocol, abc.ABC)


def has_attribute(cls: External, name: str) -> bool | None:
    """Whether the class defines a name before `object` does. None for a class that is not known."""
    module, _, last = cls.name.rpartition(".")
    found = vars(_MODULES[module]).get(last) if module in _MODULES else None
    found = typing.get_origin(found) or found
    if not isinstance(found, type):
        return None
    return any(name in vars(ancestor) for ancestor in found.__mro__ if ancestor not in _SUPPLY_NOTHING)
