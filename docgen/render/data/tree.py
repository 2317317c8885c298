"""The symbol tree: one piece for each node that has pages below it. A page's members come from its own data file."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import Kind, Symbol
from docgen.render.data.script import data_file
from docgen.render.placement import SCOPE_KINDS, has_page
from docgen.render.urls import Urls, directories_of

Row = tuple[str, str, str, str]
"""Label, kind, URL, and the name of the piece that holds its children, or nothing."""

_FOLDERS = {
    Kind.FUNCTION: "Functions",
    Kind.VARIABLE: "Variables",
    Kind.TYPEDEF: "Typedefs",
    Kind.ENUM: "Enumerations",
    Kind.MACRO: "Macros",
}


def tree_files(index: CodeIndex, docs: Documentation, urls: Urls) -> dict[str, bytes]:
    """Every piece but those of `member_files`. `tree/root` names the sections."""
    writer = _Writer(index, docs, urls)
    sections = [
        (
            "Topics",
            "section",
            "",
            writer.groups(None, [name for name, each in docs.groups().items() if not each.parent]),
        ),
        ("Symbols", "section", "", writer.scope(None)),
        ("Files", "section", "", writer.files()),
    ]
    return writer.pieces | data_file("tree/root", [section for section in sections if section[3]])


def member_files(index: CodeIndex, urls: Urls, namespace_id: str | None) -> dict[str, bytes]:
    """A namespace's members that have no page, in a piece for each kind. Overloads share a row."""
    folders: dict[str, dict[str, Row]] = {}
    for symbol in _loose_members(index, namespace_id):
        rows = folders.setdefault(_FOLDERS[symbol.kind], {})
        if symbol.name not in rows and (url := urls.symbol(symbol.id)):
            rows[symbol.name] = (symbol.name, symbol.kind.value, url, "")
    files: dict[str, bytes] = {}
    for folder, rows in folders.items():
        files |= data_file(f"tree/{_piece_name(f'{folder} {namespace_id}')}", _sorted(list(rows.values())))
    return files


def _loose_members(index: CodeIndex, namespace_id: str | None) -> Iterator[Symbol]:
    """What is local to a file is left to that file's node."""
    for symbol in index.children(namespace_id):
        if symbol.kind in _FOLDERS and "local" not in symbol.labels:
            yield symbol


def _piece_name(owner: str) -> str:
    return sha256(owner.encode()).hexdigest()[:12]


class _Writer:
    def __init__(self, index: CodeIndex, docs: Documentation, urls: Urls) -> None:
        self._index = index
        self._docs = docs
        self._urls = urls
        self.pieces: dict[str, bytes] = {}

    def scope(self, scope_id: str | None) -> str:
        rows = [
            (symbol.name, symbol.kind.value, url, self.scope(symbol.id))
            for symbol in self._index.children(scope_id)
            if has_page(symbol) and (url := self._urls.symbol(symbol.id))
        ]
        return self._piece(f"scope {scope_id}", self._folders(scope_id) + _sorted(rows))

    def _folders(self, scope_id: str | None) -> list[Row]:
        if scope_id and self._index.symbol(scope_id).kind is not Kind.NAMESPACE:
            return []
        kinds = set()
        for symbol in _loose_members(self._index, scope_id):
            if symbol.kind not in kinds and self._urls.symbol(symbol.id):
                kinds.add(symbol.kind)
        titles = (title for kind, title in _FOLDERS.items() if kind in kinds)
        return [(title, "folder", "", _piece_name(f"{title} {scope_id}")) for title in titles]

    def groups(self, parent: str | None, names: Iterable[str]) -> str:
        groups = self._docs.groups()
        rows = [
            (groups[name].title, "group", self._urls.group(name), self.groups(name, groups[name].subgroups))
            for name in names
            if groups[name].parent == parent
        ]
        return self._piece(f"group {parent}", rows)

    def files(self) -> str:
        paths = set(self._index.include_targets())
        rows: dict[str, list[Row]] = {"": []}
        for path in paths:
            folder, _, name = path.rpartition("/")
            rows.setdefault(folder, []).append((name, "file", self._urls.file(path), ""))
        for path in sorted(directories_of(paths), key=len, reverse=True):
            folder, _, name = path.rpartition("/")
            piece = self._piece(f"directory {path}", _sorted(rows[path]))
            rows.setdefault(folder, []).append((name, "directory", self._urls.directory(path), piece))
        return self._piece("directory", _sorted(rows[""]))

    def _piece(self, owner: str, rows: list[Row]) -> str:
        if not rows:
            return ""
        name = _piece_name(owner)
        self.pieces |= data_file(f"tree/{name}", rows)
        return name


def _sorted(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row[1] != "directory" and row[1] not in SCOPE_KINDS, row[0].lower(), row))
