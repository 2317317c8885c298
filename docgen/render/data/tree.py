"""The symbol tree: one piece for each node that has pages below it. A page's members come from its own data file."""

from collections.abc import Iterable
from hashlib import sha256

from docgen.index.docs import Documentation
from docgen.index.index import Index
from docgen.render.data.script import data_file
from docgen.render.placement import SCOPE_KINDS, has_page
from docgen.render.urls import Urls, directories_of

Row = tuple[str, str, str, str]
"""Label, kind, URL, and the name of the piece that holds its children, or nothing."""


def tree_files(index: Index, docs: Documentation, urls: Urls) -> dict[str, bytes]:
    """Every piece. `tree/root` names the sections."""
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


class _Writer:
    def __init__(self, index: Index, docs: Documentation, urls: Urls) -> None:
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
        return self._piece(f"scope {scope_id}", _sorted(rows))

    def groups(self, parent: str | None, names: Iterable[str]) -> str:
        groups = self._docs.groups()
        rows = [
            (groups[name].title, "group", self._urls.group(name), self.groups(name, groups[name].subgroups))
            for name in names
            if groups[name].parent == parent
        ]
        return self._piece(f"group {parent}", rows)

    def files(self) -> str:
        paths = {file.path for file in self._index.files()}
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
        name = sha256(owner.encode()).hexdigest()[:12]
        self.pieces |= data_file(f"tree/{name}", rows)
        return name


def _sorted(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row[1] != "directory" and row[1] not in SCOPE_KINDS, row[0].lower(), row))
