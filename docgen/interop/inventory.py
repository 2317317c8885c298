"""Sphinx's `objects.inv`, version 2: four lines of header, then compressed lines of one object each."""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docgen.model.diagnostics import InputError

MAX_UNPACKED_BYTES = 256 << 20

_FIRST_LINE = "# Sphinx inventory version 2"
_OBJECT = re.compile(r"(?P<name>\S.*?) +(?P<role>[^\s:]+:\S+) +-?\d+ (?P<uri>\S*)(?: .*)?")
_CODE_DOMAINS = ("py:", "c:", "cpp:")
# Sphinx lists parameters as objects, and they are nobody's target.
_PARAMETERS = ("Param", ":parameter")


class InventoryObject(NamedTuple):
    """One line. The role has its domain, as in `py:class`."""

    name: str
    role: str
    uri: str
    title: str = "-"


def write_inventory(project: str, version: str, objects: Iterable[InventoryObject]) -> bytes:
    """The bytes of the file."""
    header = (
        f"{_FIRST_LINE}\n# Project: {_one_line(project)}\n# Version: {_one_line(version)}\n"
        "# The remainder of this file is compressed using zlib.\n"
    )
    lines = (
        f"{_one_line(name)} {role} {-1 if role.startswith('std:') else 1} {uri} {_one_line(title) or '-'}\n"
        for name, role, uri, title in objects
    )
    return header.encode() + zlib.compress("".join(lines).encode())


def read_inventory(data: bytes, file: str) -> Iterator[tuple[str, str]]:
    """Each name of a symbol or a label, with its page; symbols come first."""
    labels = []
    lines = _unpack(data, file).splitlines()
    # As in Sphinx, a line that does not match is passed over: it is the rest of a title, or has no name.
    objects = [found for line in lines if (found := _OBJECT.fullmatch(line.rstrip()))]
    if lines and not objects:
        raise InputError(f"{file}: object 1 is not `name domain:role priority uri title`: {lines[0][:60]!r}")
    for found in objects:
        if found["role"].endswith(_PARAMETERS):
            continue
        name, uri = found["name"], found["uri"]
        entry = name, uri[:-1] + name if uri.endswith("$") else uri
        if found["role"].startswith(_CODE_DOMAINS):
            yield entry
        elif found["role"] == "std:label":
            labels.append(entry)
    yield from labels


def _unpack(data: bytes, file: str) -> str:
    *header, packed = data.split(b"\n", 4)
    if not header or header[0].rstrip() != _FIRST_LINE.encode():
        raise InputError(f"{file}:1: no Sphinx inventory: the first line is not {_FIRST_LINE!r}")
    if len(header) < 4:
        raise InputError(f"{file}:{len(header) + 1}: the inventory ends inside its header; download it again")
    unpacker, start = zlib.decompressobj(), len(data) - len(packed)
    try:
        text = unpacker.decompress(packed, MAX_UNPACKED_BYTES)
    except zlib.error as error:
        raise InputError(
            f"{file}:5: the compressed part from byte {start} is damaged ({error}); download it again"
        ) from error
    if unpacker.unconsumed_tail:
        raise InputError(f"{file}:5: unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit for an inventory")
    if not unpacker.eof:
        raise InputError(f"{file}:5: the compressed part is cut short at byte {len(data)}; download it again")
    return text.decode(errors="replace")


def _one_line(text: str) -> str:
    return " ".join(text.split())
