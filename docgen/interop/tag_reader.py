"""Reads a Doxygen tag file."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from docgen.model.diagnostics import InputError

_SCOPES = {"class", "struct", "union", "interface", "exception", "namespace", "concept"}


def read_tag_file(data: bytes, file: str) -> Iterator[tuple[str, str]]:
    """Each qualified name with its page and anchor. Where names collide, the better target comes first."""
    compounds = _parse(data, file).findall("compound")
    for number, compound in enumerate(compounds, 1):
        if compound.find("name") is None:
            raise InputError(f"{file}: compound {number} has no <name>; have Doxygen write the tag file again")
    compounds.sort(key=lambda compound: compound.get("kind") not in _SCOPES)
    for compound in compounds:
        if page := compound.findtext("filename"):
            yield _text(compound, "name"), _url(page, "")
    scoped: set[str] = set()
    for compound in compounds:
        is_scope = compound.get("kind") in _SCOPES
        for name, url in _members(compound):
            if is_scope:
                scoped.add(url)
                yield f"{_text(compound, 'name')}::{name}", url
            elif url not in scoped:  # Files and groups list the members of namespaces too, without their scope.
                yield name, url
        for section in compound.iterfind("docanchor"):
            yield section.text or "", _url(section.get("file", ""), section.text or "")


def _members(compound: ElementTree.Element) -> Iterator[tuple[str, str]]:
    for member in compound.iterfind("member"):
        page = _text(member, "anchorfile") or _text(compound, "filename")
        if member.get("kind") == "friend" or not page:
            continue
        name = _text(member, "name")
        yield name, _url(page, _text(member, "anchor"))
        for value in member.iterfind("enumvalue"):
            yield f"{name}::{value.text}", _url(value.get("file", page), value.get("anchor", ""))


def _parse(data: bytes, file: str) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(data)  # Expat fetches no entity and limits their growth
    except ElementTree.ParseError as error:
        line, column = error.position
        raise InputError(f"{file}:{line}:{column + 1}: broken tag file: {ErrorString(error.code)}") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{file}:1: broken tag file: {error}") from error
    if root.tag != "tagfile":
        raise InputError(f"{file}:1: no Doxygen tag file: its root is <{root.tag}>, not <tagfile>")
    return root


def _text(element: ElementTree.Element, tag: str) -> str:
    return element.findtext(tag, "").strip()


def _url(page: str, anchor: str) -> str:
    """Older releases of Doxygen leave out the extension."""
    return (page if PurePosixPath(page).suffix else f"{page}.html") + (f"#{anchor}" if anchor else "")
