"""The pages of symbols and files, and the members on them."""

from collections.abc import Iterable, Iterator, Sequence

from docgen.export.markdown.page import MarkdownFile
from docgen.model.symbols import Kind, Language, Symbol
from docgen.render.naming import display_name
from docgen.render.placement import has_page

_MOST_NAMES = 40
_FENCES = {Language.C: "c", Language.OPENCL: "c", Language.PYTHON: "python"}
_SECTIONS = {
    "Namespaces": {Kind.NAMESPACE},
    "Modules": {Kind.MODULE},
    "Classes": {Kind.CLASS, Kind.STRUCT, Kind.UNION},
    "Concepts": {Kind.CONCEPT},
    "Macros": {Kind.MACRO},
    "Types": {Kind.TYPEDEF, Kind.ENUM},
    "Functions": {Kind.FUNCTION},
    "Methods": {Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.METHOD},
    "Properties": {Kind.PROPERTY},
    "Variables": {Kind.VARIABLE},
    "Fields": {Kind.FIELD, Kind.ENUMERATOR},
}


def symbol_page(page: MarkdownFile, id: str) -> None:
    """A class, a namespace, a module or a concept."""
    index = page.context.index
    symbol = index.symbol(id)
    page.add(f"# {symbol.kind.capitalize()} {page.code(display_name(symbol))}")
    _describe(page, symbol, top_heading=2)
    exported = map(index.symbol, page.context.listings.exported_by(symbol.qualified_name))
    add_members(page, [*index.children(id), *(exported if symbol.kind is Kind.MODULE else ())])


def file_page(page: MarkdownFile, path: str) -> None:
    """A file, with the functions and types that it declares in namespaces."""
    index = page.context.index
    page.add(f"# File {page.code(path)}", page.prose(page.context.docs.of_file(path).body))
    included = [
        page.to_file(each.target) if each.target else page.code(each.spelling) for each in index.file(path).includes
    ]
    is_python = index.file(path).language is Language.PYTHON
    page.add(_line("Imports" if is_python else "Includes", included))
    page.add(
        _line("Imported by" if is_python else "Included by", [page.to_file(each) for each in index.includers(path)])
    )
    symbols = index.symbols_in(path)
    add_members(page, [each for each in symbols if not each.parent or index.symbol(each.parent).kind is Kind.NAMESPACE])


def add_members(page: MarkdownFile, members: Iterable[Symbol]) -> None:
    """In full where this is their page, and else as a list of links."""
    shown = {member.id: member for member in members if page.context.urls.symbol(member.id)}.values()
    for title, kinds in _SECTIONS.items():
        group = [member for member in shown if member.kind in kinds]
        here = {member.id: member for member in group if not has_page(member) and _anchor(page, member)}
        rows = [
            page.row(page.to_symbol(each), page.context.docs.brief(each.id)) for each in group if each.id not in here
        ]
        page.add(f"## {title}" if group else "", "\n".join(f"- {row}" for row in rows))
        for member in here.values():
            page.add(f'<a id="{_anchor(page, member)}"></a>', f"### {page.code(member.name)}")
            _describe(page, member, top_heading=4)


def _describe(page: MarkdownFile, symbol: Symbol, top_heading: int) -> None:
    if symbol.declaration.pieces and symbol.kind not in (Kind.NAMESPACE, Kind.MODULE):
        page.add(
            page.fenced(
                "\n".join(each.text for each in (symbol.declaration, *symbol.overloads)),
                _FENCES.get(symbol.language, "cpp"),
            )
        )
    page.add(page.prose(page.context.docs.of(symbol.id).body, top_heading))
    if symbol.kind is Kind.ENUM and not has_page(symbol):
        page.add("\n".join(_enumerators(page, symbol)))
    if symbol.kind is not Kind.NAMESPACE:
        page.add(*_facts(page, symbol))


def _enumerators(page: MarkdownFile, enum: Symbol) -> Iterator[str]:
    for value in page.context.index.children(enum.id):
        if anchor := _anchor(page, value):
            label = page.code(" = ".join(filter(None, [value.name, value.declaration.initializer])))
            text = page.prose(page.context.docs.of(value.id).body, 4).replace("\n", "\n    ")
            yield f'-   <a id="{anchor}"></a>{label}' + (f": {text}" if text else "")


def _facts(page: MarkdownFile, symbol: Symbol) -> Iterator[str]:
    index, id = page.context.index, symbol.id

    def links(ids: Iterable[str]) -> list[str]:
        """The owner of a use outside any symbol is unknown to the index."""
        return [page.to_symbol(found) for each in dict.fromkeys(ids) if (found := index.find(each)) and each != id]

    yield _line("Access", [symbol.access] if symbol.access != "public" else [])
    yield _line("Only if", [page.code(symbol.condition)] if symbol.condition else [])
    bases = [
        page.to_symbol(index.symbol(base.target)) if base.target else page.code(base.text) for base in symbol.bases
    ]
    yield _line("Inherits", bases)
    yield _line("Inherited by", links(each.id for each in index.derived(id)))
    yield _line("Overrides", links(symbol.overrides))
    yield _line("Overridden by", links(each.id for each in index.overridden_by(id)))
    for role, title in (("declaration", "Declared in"), ("definition", "Defined in")):
        yield _line(title, [f"{page.to_file(at.file)} line {at.line}" for at in symbol.locations if at.role == role])
    if page.context.settings.references:
        yield _line("References", links(use.target for use in index.references_from(id) if use.exact))
        yield _line("Referenced by", links(use.source for use in index.references_to(id) if use.exact))


def _line(title: str, items: Sequence[str]) -> str:
    more = f", and {len(items) - _MOST_NAMES} more" if len(items) > _MOST_NAMES else ""
    return f"**{title}:** {', '.join(items[:_MOST_NAMES])}{more}" if items else ""


def _anchor(page: MarkdownFile, member: Symbol) -> str:
    """Empty unless the member is documented on this page."""
    address, _, anchor = (page.context.urls.symbol(member.id) or "").partition("#")
    return anchor if address == page.url else ""
