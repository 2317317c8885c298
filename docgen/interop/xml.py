"""XML as text, in which all is escaped that is not marked as markup."""

import re
from collections.abc import Iterable
from html import escape

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Xml(str):
    """Text that is markup already."""

    __slots__ = ()


def element(tag: str, /, *children: str | None, **attributes: str | int | None) -> Xml:
    """None is left out, and a truth value reads `yes` or `no`."""
    start = tag
    for name, value in attributes.items():
        if value is not None:
            start += f' {name}="{_value(value)}"'
    inner = joined(children)
    return Xml(f"<{start}>{inner}</{tag}>" if inner else f"<{start}/>")


def leaves(**texts: str) -> Xml:
    """An element for each text, with its name as the tag."""
    parts = [f"<{tag}>{escape(text, quote=False)}</{tag}>" if text else f"<{tag}/>" for tag, text in texts.items()]
    return Xml("".join(parts))


def joined(parts: Iterable[str | None]) -> Xml:
    """The parts, one behind the other."""
    return Xml("".join([part if type(part) is Xml else escape(part, quote=False) for part in parts if part]))


def lines(parts: Iterable[str | None]) -> Xml:
    """Each part on a line of its own, as the tools need it that read Doxygen's files line by line."""
    return Xml("".join([f"\n{part if type(part) is Xml else joined([part])}" for part in parts if part]) + "\n")


def document(root: Xml) -> bytes:
    """The bytes of a file."""
    return _NOT_IN_XML.sub("", f"<?xml version='1.0' encoding='UTF-8'?>\n{root}\n").encode(errors="replace")


def _value(value: str | int) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else escape(str(value))
