"""The `hops` tables of `docgen.libraries`, and the patterns in which they and a project's settings name a call."""

import re
from typing import NamedTuple

from msgspec import Struct

from docgen.config import Registry
from docgen.libraries import conventions


class CallPattern(NamedTuple):
    """`cl::Kernel(_, key)`: a name, and what each of the first arguments is."""

    name: list[str]
    arguments: list[str]

    @classmethod
    def of(cls, text: str) -> "CallPattern":
        name, _, arguments = text.partition("(")
        return cls(re.findall(r"\w+", name), re.findall(r"\w+", arguments))


class Conventions(Struct, forbid_unknown_fields=True):
    launchers: list[str]
    """These launch their argument `function` on a device."""
    callers: list[str]
    """These call their argument `function`."""
    kernel_lookups: list[str]
    """These find the kernel whose name is their argument `key`."""
    kernel_names: list[str]
    """These attributes give the kernel behind them another name."""
    formatters: list[str]
    """These write into their argument `text` what the argument `format` says."""
    registries: list[Registry]
    dispatchers: frozenset[str]
    """Classes that hold any operator's function. The operator leads to its own, so their fields lead nowhere."""
    selectors: dict[str, str]
    """The backend that a first argument chooses, where a registry's key is called."""
    wrappers: frozenset[str]
    """Functions and classes whose value stands for their first argument."""
    accessors: frozenset[str]
    """Members whose value stands for the object, or for an element of it."""
    inserters: frozenset[str]
    """Methods that put their arguments into the object."""


CONVENTIONS = conventions("hops", Conventions)
