"""The tree beside a page: a piece for each node that has pages below it. A page's members are in its own data file."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from docgen.model.symbols import Kind, Symbol
from docgen.render.context import Context
from docgen.render.data.script import data_file
from docgen.render.exposure import exposure_of, mark
from docgen.render.listings import FOLDERS
from docgen.render.naming import namesake_notes, short_name
from docgen.render.placement import SCOPE_KINDS, has_page, public_parent
from docgen.render.topics import page_hierarchy, top_topics


class _Row(NamedTuple):
    label: str
    kind: str
    url: str
    piece: str = ""
    """The name of the piece that holds its children."""
    exposure: int = 0
    note: str = ""


def tree_files(context: Context) -> dict[str, bytes]:
    """Every piece but those of `member_files`. `tree/root` names the sections."""
    writer = _TreeWriter(context)
    sections = {
        "Guides": writer.pages(page_hierarchy(context.docs.pages()), ""),
        "Topics": writer.groups(None, top_topics(context.docs.groups())),
        "Symbols": writer.scope(None, 0),
        "Files": writer.directory(""),
    }
    return writer.pieces | data_file("tree/root", [(name, "section", "", at) for name, at in sections.items() if at])


def member_files(context: Context, namespace_id: str | None) -> dict[str, bytes]:
    """A namespace's members that have no page, in a piece for each kind. Overloads share a row."""
    folders: dict[str, dict[str, _Row]] = {}
    for symbol in context.listings.loose_members(namespace_id):
        row = _Row(
            symbol.name, symbol.kind, context.urls.symbol(symbol.id) or "", "", exposure_of(symbol, context.docs)
        )
        rows = folders.setdefault(FOLDERS[symbol.kind], {})
        rows[row.label] = min(rows.get(row.label, row), row, key=lambda one: one.exposure)
    files: dict[str, bytes] = {}
    for folder, rows in folders.items():
        around = min(row.exposure for row in rows.values())
        files |= _piece_file(f"{folder} {namespace_id}", _sorted(rows.values()), around)
    return files


class _TreeWriter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.pieces: dict[str, bytes] = {}

    def scope(self, scope: Symbol | None, exposure: int) -> str:
        """A Python name is below the package that users import it from."""
        index, docs, urls = self._context.index, self._context.docs, self._context.urls
        id = scope.id if scope else None
        members = [index.outlines.symbol(one) for one in self._context.listings.pages_in(id)]
        if scope and scope.kind is Kind.MODULE:
            exported = map(index.outlines.symbol, self._context.listings.exported_by(scope.qualified_name))
            members += [one for one in exported if one.parent != id and public_parent(one, index) == id]
        shown = {one.id: url for one in members if (url := urls.symbol(one.id))}
        notes = namesake_notes(one for one in members if one.id in shown)
        rows = self._folders(id) if scope is None or scope.kind is Kind.NAMESPACE else []
        for one in members:
            if one.id in shown:
                own = exposure_of(one, docs)
                piece = self.scope(one, own) if has_page(one) else ""
                rows.append(_Row(short_name(one), one.kind, shown[one.id], piece, own, notes.get(one.id, "")))
        return self._piece(f"scope {id}", _sorted(rows), exposure)

    def _folders(self, scope_id: str | None) -> list[_Row]:
        exposures = self._context.listings.folders_in(scope_id)
        return [_Row(title, "folder", "", _piece_name(f"{title} {scope_id}"), own) for title, own in exposures.items()]

    def groups(self, parent: str | None, names: Iterable[str]) -> str:
        groups = self._context.docs.groups()
        rows = [
            _Row(groups[name].title, "group", self._context.urls.group(name), self.groups(name, groups[name].subgroups))
            for name in names
        ]
        return self._piece(f"group {parent}", rows)

    def pages(self, below: dict[str, list[str]], parent: str) -> str:
        pages = self._context.docs.pages()
        rows = [
            _Row(pages[name].title, "page", self._context.urls.page(name), self.pages(below, name))
            if name in pages
            else _Row(name[1:], "folder", "", self.pages(below, name))
            for name in below[parent]
        ]
        return self._piece(f"page {parent}", rows)

    def directory(self, path: str) -> str:
        urls, exposure = self._context.urls, self._context.listings.path_exposure
        directories, files = self._context.listings.directory(path)
        rows = [
            *(
                _Row(_base(one), "directory", urls.directory(one), self.directory(one), exposure(one))
                for one in directories
            ),
            *(_Row(_base(one), "file", urls.file(one), "", exposure(one)) for one in files),
        ]
        return self._piece(f"directory {path}", _sorted(rows), exposure(path))

    def _piece(self, owner: str, rows: list[_Row], around: int = 0) -> str:
        self.pieces |= _piece_file(owner, rows, around) if rows else {}
        return _piece_name(owner) if rows else ""


def _piece_file(owner: str, rows: list[_Row], around: int) -> dict[str, bytes]:
    return data_file(f"tree/{_piece_name(owner)}", [(*row[:4], mark(row.exposure, around), row.note) for row in rows])


def _piece_name(owner: str) -> str:
    return sha256(owner.encode()).hexdigest()[:12]


def _base(path: str) -> str:
    return path.rpartition("/")[2]


def _sorted(rows: Iterable[_Row]) -> list[_Row]:
    """Public ones first; among equals, scopes, then classes or files, then the folders of loose members."""

    def order(row: _Row) -> tuple[object, ...]:
        return row.exposure, row.kind == "folder", row.kind not in (*SCOPE_KINDS, "directory"), row.label.lower(), row

    return sorted(rows, key=order)
