"""The graphs of a page, with their links."""

from docgen.graphs.classes import collaboration_diagram, inheritance_diagram
from docgen.graphs.diagram import Diagram, Node
from docgen.graphs.directories import directory_diagrams
from docgen.graphs.includes import included_by_diagram, includes_diagram
from docgen.graphs.svg import figure
from docgen.index.index import Index
from docgen.render.urls import Urls


class Graphs:
    """Each method gives safe markup, or None where there is nothing to draw. `root` leads to the site's root."""

    def __init__(self, index: Index, urls: Urls, root: str) -> None:
        self._index = index
        self._urls = urls
        self._root = root

    def includes(self, path: str) -> str | None:
        """What a file includes or imports."""
        return self._draw(includes_diagram(self._index, path))

    def included_by(self, path: str) -> str | None:
        """The files that include or import a file."""
        return self._draw(included_by_diagram(self._index, path))

    def inheritance(self, class_id: str) -> str | None:
        """A class's bases and derived classes."""
        return self._draw(inheritance_diagram(self._index, class_id, self._shown))

    def collaboration(self, class_id: str) -> str | None:
        """The classes that a class holds in the fields that its page shows."""
        return self._draw(collaboration_diagram(self._index, class_id, self._shown))

    def directory(self, path: str) -> str | None:
        """A directory's dependencies: with the rest of the tree, and among its subdirectories."""
        return "".join(figure(each, self._link) for each in directory_diagrams(self._index, path)) or None

    def _draw(self, diagram: Diagram | None) -> str | None:
        return figure(diagram, self._link) if diagram else None

    def _shown(self, symbol_id: str) -> bool:
        return self._urls.symbol(symbol_id) is not None

    def _link(self, node: Node) -> str | None:
        url: str | None = None
        if node.kind == "file":
            url = self._urls.file(node.key)
        elif node.kind == "directory":
            url = self._urls.directory(node.key)
        elif node.kind in ("symbol", "field"):
            url = self._urls.symbol_or_source(node.key)
        return None if url is None else self._root + url
