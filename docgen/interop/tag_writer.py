"""Writes a Doxygen tag file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from docgen.interop.doxygen_names import compound_kind, doxygen_name, member_kind
from docgen.interop.entries import InventoryEntry, anchors_of
from docgen.interop.xml import Xml, document, element, leaves, lines
from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Language
from docgen.render.context import Context

_OWN_KINDS = {Kind.ENUM: "enumeration", Kind.PROPERTY: "property"}


def write_tag_file(context: Context, entries: Sequence[InventoryEntry]) -> bytes:
    """Its file names are relative to the site's root."""
    return document(element("tagfile", lines(_TagWriter(context, entries).compounds())))


class _TagWriter:
    def __init__(self, context: Context, entries: Sequence[InventoryEntry]) -> None:
        self._context = context
        # Doxygen would take `typedef struct {...} point` for an alias of itself, and find no `point::x`.
        types = {each.qualified_name for each in entries if each.kind in RECORD_KINDS | {Kind.ENUM}}
        entries = [each for each in entries if each.kind is not Kind.TYPEDEF or each.qualified_name not in types]
        # Another project cannot name what is private.
        self._entries = [
            each for each in entries if each.access != "private" or each.public_name or "pure" in each.labels
        ]
        self._anchors: defaultdict[str, list[str]] = defaultdict(list)
        for name, title, url in anchors_of(context):
            page = _place(url)[0]
            self._anchors[page].append(element("docanchor", name, file=page, title=title))
        self._members: defaultdict[str, list[InventoryEntry]] = defaultdict(list)
        self._in_file: defaultdict[str, list[InventoryEntry]] = defaultdict(list)
        for entry in self._entries:
            (self._members[entry.parent] if entry.parent else self._in_file[entry.file]).append(entry)
        modules = {entry.qualified_name: entry.id for entry in self._entries if entry.kind is Kind.MODULE}
        for entry in self._entries:
            exporter, _, name = (entry.public_name or "").rpartition(".")
            if exporter in modules and not entry.has_page:
                self._members[modules[exporter]].append(replace(entry, name=name))

    def compounds(self) -> Iterator[str]:
        context = self._context
        for path in context.listings.paths():
            folder, _, name = path.rpartition("/")
            contents = [element("path", f"{folder}/" if folder else ""), *self._contents(self._in_file[path])]
            yield self._compound("file", name, context.urls.file(path), contents)
        for entry in self._entries:
            if entry.has_page and "(" not in entry.qualified_name:
                contents = [*_heritage(entry), *self._contents(self._members[entry.id])]
                for name in filter(None, (entry.qualified_name, entry.public_name)):
                    yield self._compound(
                        compound_kind(entry.kind), doxygen_name(name, entry.language), entry.url, contents
                    )
        for name, group in context.docs.groups().items():
            yield self._compound("group", name, context.urls.group(name), [element("title", group.title)])
        for name, page in context.docs.pages().items():
            if name != MAIN_PAGE or self._anchors[_place(context.urls.page(name))[0]]:
                yield self._compound("page", name, context.urls.page(name), [element("title", page.title)])

    def _compound(self, kind: str, name: str, url: str, contents: Sequence[str]) -> str:
        page = _place(url)[0]
        parts = lines([*contents, *self._anchors.pop(page, ())])
        return element("compound", element("name", name), element("filename", page), parts, kind=kind)

    def _contents(self, entries: Sequence[InventoryEntry]) -> Iterator[str]:
        for entry in entries:
            if not entry.has_page:
                yield from self._member(entry)
            elif (kind := compound_kind(entry.kind)) in ("namespace", "concept"):
                yield element(kind, doxygen_name(entry.qualified_name, entry.language))
            elif "(" not in entry.qualified_name:
                yield element("class", doxygen_name(entry.qualified_name, entry.language), kind=kind)

    def _member(self, entry: InventoryEntry) -> Iterator[str]:
        """An unscoped enum's values are members of the scope around it too."""
        values = self._members.get(entry.id, []) if entry.kind is Kind.ENUM else []
        if not entry.name.startswith("("):
            yield _member(entry, map(_enum_value, values))
        yield from (_member(value) for value in values if f"{entry.name}::{value.name}" not in value.qualified_name)


def _heritage(entry: InventoryEntry) -> Iterator[str]:
    if entry.kind is not Kind.CONCEPT:
        yield from (element("templarg", parameter) for parameter in entry.template_parameters)
    yield from (element("base", doxygen_name(base, entry.language)) for base in entry.bases)


def _member(entry: InventoryEntry, values: Iterable[Xml] = ()) -> Xml:
    page, anchor = _place(entry.url)
    is_static = "static" in entry.labels and bool(entry.parent) and entry.language is not Language.PYTHON
    fields = leaves(
        type="" if entry.kind is Kind.ENUM else entry.before,
        name=entry.name,
        anchorfile=page,
        anchor=anchor,
        arglist=entry.after if entry.kind in CALLABLE_KINDS or entry.after.startswith("(") else "",
    )
    return element(
        "member",
        fields,
        *values,
        kind=_OWN_KINDS.get(entry.kind) or member_kind(entry.kind),
        protection=None if entry.access == "public" else entry.access,
        virtualness=next((label for label in ("pure", "virtual") if label in entry.labels), None),
        static=is_static or None,
    )


def _enum_value(entry: InventoryEntry) -> Xml:
    page, anchor = _place(entry.url)
    return element("enumvalue", entry.name, file=page, anchor=anchor)


def _place(url: str) -> tuple[str, str]:
    """Doxygen drops a page's extension, and puts it back only where no dot is left in the file's name."""
    page, _, anchor = url.partition("#")
    folder, slash, name = page.removesuffix(".html").rpartition("/")
    return f"{folder}{slash}{name.replace('.', '%2E') or 'index'}.html", anchor
