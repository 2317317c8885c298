"""The site's symbols and pages in the domains and roles of Sphinx."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docgen.interop.entries import InventoryEntry, anchors_of
from docgen.interop.inventory import InventoryObject
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language
from docgen.render.context import Context

_PYTHON_ROLES = {
    Kind.MODULE: "module",
    Kind.CLASS: "class",
    Kind.ENUM: "class",
    Kind.FUNCTION: "function",
    Kind.PROPERTY: "property",
    Kind.VARIABLE: "data",
    Kind.TYPEDEF: "data",
} | dict.fromkeys((Kind.METHOD, Kind.CONSTRUCTOR, Kind.DESTRUCTOR), "method")
_NATIVE_ROLES = dict.fromkeys(CALLABLE_KINDS, "function") | {
    Kind.VARIABLE: "member",
    Kind.FIELD: "member",
    Kind.TYPEDEF: "type",
    Kind.NAMESPACE: "type",  # Sphinx has no object for a namespace.
}


def sphinx_objects(context: Context, entries: Sequence[InventoryEntry]) -> list[InventoryObject]:
    """A name has one line in each role, so overloads link to the first of them."""
    enums = {entry.id: entry.qualified_name for entry in entries if entry.kind is Kind.ENUM}
    # An unscoped enum's values go by two names.
    within = [
        replace(each, qualified_name=f"{enums[each.parent]}::{each.name}")
        for each in entries
        if each.parent in enums and each.language is not Language.PYTHON
    ]
    objects = [
        found
        for each in [*entries, *within]
        if "(anonymous" not in each.qualified_name
        for found in _objects(each, enums)
    ]
    for name, page in context.docs.pages().items():
        objects.append(InventoryObject(name, "std:doc", context.urls.page(name), page.title))
        objects.append(InventoryObject(name.lower(), "std:label", context.urls.page(name), page.title))
    for name, group in context.docs.groups().items():
        objects.append(InventoryObject(name.lower(), "std:label", context.urls.group(name), group.title))
    objects += [InventoryObject(name.lower(), "std:label", url, title) for name, title, url in anchors_of(context)]
    first: dict[tuple[str, str], InventoryObject] = {}
    for found in objects:
        first.setdefault((found.name, found.role), found)
    return list(first.values())


def _objects(entry: InventoryEntry, enums: dict[str, str]) -> Iterator[InventoryObject]:
    if entry.language is Language.PYTHON:
        role = f"py:{_PYTHON_ROLES.get(entry.kind, 'attribute')}"
        yield from (
            InventoryObject(name, role, entry.url) for name in (entry.public_name, entry.qualified_name) if name
        )
        return
    role = _NATIVE_ROLES.get(entry.kind, entry.kind.value)
    if entry.kind is not Kind.MACRO:
        yield InventoryObject(entry.qualified_name, f"cpp:{'class' if role == 'struct' else role}", entry.url)
    # A C header that only C++ units include is read as C++, and its users still write `:c:func:`.
    could_be_c = entry.parent is None and entry.kind not in (Kind.CLASS, Kind.NAMESPACE, Kind.CONCEPT)
    could_be_c |= entry.parent in enums and "::" not in enums[entry.parent]
    if could_be_c or entry.language in (Language.C, Language.OPENCL):
        yield InventoryObject(entry.qualified_name.replace("::", "."), f"c:{role}", entry.url)
