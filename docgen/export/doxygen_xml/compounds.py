"""One file for each class, namespace, file, folder, group and page, and the index of them all."""

import posixpath
from collections.abc import Iterable, Iterator
from functools import partial

from docgen.config import GraphKind
from docgen.export.doxygen_xml.contents import XmlContents
from docgen.export.doxygen_xml.members import MemberWriter
from docgen.export.doxygen_xml.prose import Prose, listing
from docgen.graphs.classes import collaboration_diagram, inheritance_diagram
from docgen.graphs.diagram import Diagram
from docgen.graphs.includes import included_by_diagram, includes_diagram
from docgen.interop.doxygen_names import compound_kind, doxygen_name, member_kind
from docgen.interop.xml import Xml, document, element, lines
from docgen.model.declarations import Role
from docgen.model.doc import MemberGroup, Target
from docgen.model.symbols import RECORD_KINDS, Kind, Language, Symbol
from docgen.render.context import Context
from docgen.render.placement import has_page

_ROOT: dict[str, str] = {"version": "1.18.0", "xml:lang": "en-US"}
_SECTIONS = {"function": "func", "variable": "var"}
_CLASS_SECTIONS = {"function": "func", "variable": "attrib"}
_INNER = ("innerclass", "innerconcept", "innernamespace")


def xml_files(context: Context, *, listings: bool = True) -> dict[str, bytes]:
    """By name, with the pictures. Without `listings`, a file's compound does not hold its text."""
    return _CompoundWriter(context, listings=listings).files()


class _CompoundWriter:
    def __init__(self, context: Context, *, listings: bool) -> None:
        self._context, self._index, self._docs, self._listings = context, context.index, context.docs, listings
        self._contents = XmlContents(context)
        self._files: dict[str, bytes] = {}
        self._members = MemberWriter(context, self._contents, self._files)
        self._listed: list[Xml] = []
        self._listed_members: list[Xml] = []

    def files(self) -> dict[str, bytes]:
        for symbol in self._contents.compounds:
            self._symbol(symbol)
        writers = {"file": self._file, "directory": self._directory, "group": self._group, "page": self._page}
        for target in self._contents.ids:
            if target.kind in writers:
                writers[target.kind](target)
        return self._files | {"index.xml": document(element("doxygenindex", lines(self._listed), **_ROOT))}

    def _write(
        self, target: Target, kind: str, name: str, parts: Iterable[Xml | None], **more: str | bool | None
    ) -> None:
        id = self._contents.ids[target]
        inner = lines([element("compoundname", name), *parts])
        compound = element("compounddef", inner, id=id, kind=kind, **more)
        self._files[f"{id}.xml"] = document(element("doxygen", lines([compound]), **_ROOT))
        members, self._listed_members = lines(self._listed_members), []
        self._listed.append(element("compound", element("name", name), members, refid=id, kind=kind))

    def _prose(self, target: Target) -> Prose:
        return Prose(self._contents, self._contents.ids[target], self._files)

    def _symbol(self, symbol: Symbol) -> None:
        target, members = Target("symbol", symbol.id), self._members
        own, is_class = self._contents.members(target), compound_kind(symbol.kind) in RECORD_KINDS
        is_native = symbol.language is not Language.PYTHON
        parts = [
            *self._heritage(symbol),
            self._include_line(symbol) if is_native and symbol.kind is not Kind.NAMESPACE else None,
            *self._inner(own),
            members.template_head(symbol.declaration) if is_native else None,
            *self._sections(target, own, is_class=is_class),
            *self._guests(symbol),
            members.constraint(symbol.declaration) if is_class else None,
            self._concept(symbol) if symbol.kind is Kind.CONCEPT else None,
            *self._prose(target).descriptions(self._docs.of(symbol.id)),
            *(self._class_graphs(symbol) if is_class else ()),
            members.location(symbol),
        ]
        write = partial(self._write, target, compound_kind(symbol.kind), self._contents.full_name(symbol), parts)
        is_abstract, is_final = any("pure" in each.labels for each in own), "final" in symbol.labels
        write(
            language=_language(symbol.language),
            prot=symbol.access,
            abstract=is_abstract or None,
            final=is_final or None,
        )

    def _concept(self, concept: Symbol) -> Xml:
        return element("initializer", self._members.linked(concept.declaration.printed(), *Role))

    def _heritage(self, symbol: Symbol) -> Iterator[Xml]:
        for base in symbol.bases:
            virtual = "virtual" if base.virtual else "non-virtual"
            name = doxygen_name(base.text, symbol.language) if symbol.language is not Language.PYTHON else base.text
            yield element("basecompoundref", name, refid=self._contents.id(base.target), prot=base.access, virt=virtual)
        for heir in self._index.derived(symbol.id):
            if id := self._contents.id(heir.id):
                base = next(base for base in heir.bases if base.target == symbol.id)
                virtual = "virtual" if base.virtual else "non-virtual"
                yield element(
                    "derivedcompoundref", self._contents.full_name(heir), refid=id, prot=base.access, virt=virtual
                )

    def _include_line(self, symbol: Symbol) -> Xml | None:
        file = self._index.file(_home(symbol))
        id = self._contents.ids[Target("file", file.path)]
        return element("includes", file.include_as, refid=id, local=False) if file.include_as else None

    def _inner(self, symbols: Iterable[Symbol]) -> Iterator[Xml]:
        """In the order of the schema."""
        tagged = [(_inner_tag(symbol), symbol) for symbol in symbols if has_page(symbol)]
        for tag, symbol in sorted(tagged, key=lambda pair: _INNER.index(pair[0])):
            access = symbol.access if tag == "innerclass" else None
            yield element(tag, self._contents.full_name(symbol), refid=self._contents.id(symbol.id), prot=access)

    def _sections(self, owner: Target, symbols: Iterable[Symbol], *, is_class: bool = False) -> Iterator[Xml]:
        """A group's members stand in their scope too, as up to Doxygen 1.9.6, or Breathe would miss them there."""
        sections: dict[str | MemberGroup, list[Xml]] = {}
        for symbol in symbols:
            if not has_page(symbol):
                id = self._contents.ids[Target("symbol", symbol.id)]
                section = self._docs.member_group(symbol.id) or _section_kind(symbol, is_class=is_class)
                for number, each in enumerate(self._contents.declarations(symbol)):
                    own = id + f"u{number}" * bool(number)
                    sections.setdefault(section, []).append(self._members.definition(each, own))
                    self._list(symbol, own, member_kind(symbol.kind))
        for section, members in sections.items():
            if isinstance(section, str):
                yield element("sectiondef", lines(members), kind=section)
            else:
                text = self._prose(owner).description("description", self._docs.of_member_group(section).body)
                header = element("header", section.title) if section.title else None
                yield element("sectiondef", lines([header, text, *members]), kind="user-defined")

    def _guests(self, record: Symbol) -> Iterator[Xml]:
        """A class's friends, and what `@relates` ties to it."""
        for kind, ids in (("friend", record.friends), ("related", self._docs.related(record.id))):
            members = []
            for symbol in map(self._index.symbol, dict.fromkeys(ids)):
                if (own := self._contents.id(symbol.id)) and (kind == "friend" or not has_page(symbol)):
                    id = f"{self._contents.id(record.id)}_1{kind[0]}{own[-32:]}"
                    members.append(self._members.definition(symbol, id, is_friend=kind == "friend"))
                    self._list(symbol, id, "friend" if kind == "friend" else member_kind(symbol.kind))
            yield from [element("sectiondef", lines(members), kind=kind)] if members else ()

    def _list(self, symbol: Symbol, id: str | None, kind: str) -> None:
        self._listed_members.append(
            element("member", element("name", self._contents.name(symbol)), refid=id, kind=kind)
        )
        for value in self._contents.members(Target("symbol", symbol.id)) if kind == "enum" else ():
            self._list(value, self._contents.id(value.id), "enumvalue")

    def _file(self, target: Target) -> None:
        contents, file = self._contents, self._index.file(target.name)
        in_file = [each for each in self._index.symbols_in(file.path) if has_page(each) and contents.has(each)]
        parts = [
            *(
                element(
                    "includes", each.spelling.strip('"<>'), refid=self._file_id(each.target), local='"' in each.spelling
                )
                for each in file.includes
            ),
            *(
                element("includedby", contents.location(path), refid=self._file_id(path), local=True)
                for path in self._index.includers(file.path)
            ),
            self._graph("incdepgraph", includes_diagram(self._index, file.path)) if self._draws("include") else None,
            self._graph("invincdepgraph", included_by_diagram(self._index, file.path))
            if self._draws("included_by")
            else None,
            *self._inner(each for each in in_file if each.kind not in RECORD_KINDS or _home(each) == file.path),
            *self._sections(target, contents.members(target)),
            *self._prose(target).descriptions(self._docs.of_file(file.path)),
            listing(self._index.lines(file.path), numbered=True) if self._listings else None,
            element("location", file=contents.location(file.path)),
        ]
        self._write(target, "file", posixpath.basename(file.path), parts, language=_language(file.language))

    def _file_id(self, path: str | None) -> str | None:
        return self._contents.ids.get(Target("file", path or ""))

    def _directory(self, target: Target) -> None:
        contents = self._contents
        folders, files = self._context.listings.directory(target.name)
        parts = [
            *(
                element("innerdir", contents.location(each), refid=contents.ids[Target("directory", each)])
                for each in folders
            ),
            *self._inner_files(files),
            *self._prose(target).descriptions(self._docs.of_directory(target.name)),
            element("location", file=f"{contents.location(target.name)}/"),
        ]
        self._write(target, "dir", contents.location(target.name), parts)

    def _inner_files(self, paths: Iterable[str]) -> Iterator[Xml]:
        return (
            element("innerfile", posixpath.basename(path), refid=id) for path in paths if (id := self._file_id(path))
        )

    def _group(self, target: Target) -> None:
        groups = self._docs.groups()
        group = groups[target.name]
        members = list(filter(self._contents.has, map(self._index.symbol, group.members)))
        parts = [
            element("title", group.title),
            *self._inner_files(group.files),
            *self._inner(members),
            *(
                element("innergroup", groups[name].title, refid=self._contents.ids[Target("group", name)])
                for name in group.subgroups
            ),
            *self._sections(target, (each for each in members if each.kind is not Kind.ENUMERATOR)),
            *self._prose(target).descriptions(self._docs.of_group(group.name)),
        ]
        self._write(target, "group", group.name, parts)

    def _page(self, target: Target) -> None:
        pages, ids = self._docs.pages(), self._contents.ids
        page = pages[target.name]
        parts = [
            element("title", page.title),
            *(element("innerpage", pages[name].title, refid=ids[Target("page", name)]) for name in page.subpages),
            element("briefdescription"),
            self._prose(target).description("detaileddescription", self._docs.of_page(page.name).body),
            element("location", file=self._contents.location(page.file) if page.file else page.name),
        ]
        self._write(target, "page", ids[target] if page.name.startswith("md_") else page.name, parts)

    def _draws(self, kind: GraphKind) -> bool:
        return self._context.settings.draws(kind)

    def _class_graphs(self, record: Symbol) -> Iterator[Xml | None]:
        def is_there(id: str) -> bool:
            return self._contents.id(id) is not None

        if self._draws("inheritance"):
            yield self._graph("inheritancegraph", inheritance_diagram(self._index, record.id, is_there))
        if self._draws("collaboration"):
            yield self._graph("collaborationgraph", collaboration_diagram(self._index, record.id, is_there))

    def _graph(self, tag: str, diagram: Diagram | None) -> Xml | None:
        """The graph that the site draws. An edge leads from a class to its base, and from the first node outward."""
        if diagram is None:
            return None
        children: list[list[Xml]] = [[] for _ in diagram.nodes]
        for edge in diagram.edges:
            start, end = (edge.second, edge.first) if tag == "inheritancegraph" else (edge.first, edge.second)
            is_base = edge.kind in ("public", "protected", "private")
            relation = f"{edge.kind}-inheritance" if is_base else "include" if "incdep" in tag else "usage"
            children[start].append(element("childnode", refid=end + 1, relation=relation))
        nodes = []
        for number, node in enumerate(diagram.nodes):
            id = self._file_id(node.key) if node.kind == "file" else self._contents.id(node.key)
            link = element("link", refid=id) if id else None
            nodes.append(element("node", element("label", node.label), link, *children[number], id=number + 1))
        return element(tag, lines(nodes))


def _home(symbol: Symbol) -> str:
    """The file that defines it, or else the first that declares it."""
    return min(symbol.locations, key=lambda place: place.role != "definition").file


def _language(language: Language) -> str:
    return "Python" if language is Language.PYTHON else "C++"


def _inner_tag(symbol: Symbol) -> str:
    kind = compound_kind(symbol.kind)
    return "innerclass" if kind in RECORD_KINDS else f"inner{kind}"


def _section_kind(symbol: Symbol, *, is_class: bool) -> str:
    kind = member_kind(symbol.kind)
    if not is_class:
        return _SECTIONS.get(kind, kind)
    if "signal" in symbol.labels:
        return "signal"
    if "slot" in symbol.labels:
        return f"{symbol.access}-slot"
    if kind not in _CLASS_SECTIONS:
        return f"{symbol.access}-type"
    return f"{symbol.access}{'-static' if 'static' in symbol.labels else ''}-{_CLASS_SECTIONS[kind]}"
