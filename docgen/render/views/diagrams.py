"""The graphs of a page, with their titles and links. The one that most readers come for starts open."""

from functools import partial

from markupsafe import Markup

from docgen.graphs.classes import collaboration_diagram, inheritance_diagram
from docgen.graphs.diagram import Diagram, Node
from docgen.graphs.directories import directory_diagrams
from docgen.graphs.includes import included_by_diagram, includes_diagram
from docgen.graphs.svg import figure
from docgen.model.files import File
from docgen.model.symbols import Language, Symbol
from docgen.render.markup import ROOT
from docgen.render.views.draft import Draft
from docgen.render.views.model import Figure


def class_figures(draft: Draft, record: Symbol) -> list[Figure]:
    """What a class derives from, and what it holds."""

    def shown(symbol_id: str) -> bool:
        return draft.urls.symbol(symbol_id) is not None

    figures = []
    if draft.settings.draws("inheritance"):
        figures += _drawn(
            draft,
            "Inheritance diagram",
            inheritance_diagram(draft.index, record.id, draft.urls.is_named, draft.docs.interface.of),
            open=True,
        )
    if draft.settings.draws("collaboration"):
        figures += _drawn(draft, "Collaboration diagram", collaboration_diagram(draft.index, record.id, shown))
    return figures


def file_figures(draft: Draft, file: File) -> list[Figure]:
    """What a file includes or imports, and the reverse."""
    verb = "import" if file.language is Language.PYTHON else "include"
    figures = []
    if draft.settings.draws("include"):
        figures += _drawn(draft, f"{verb.title()} graph", includes_diagram(draft.index, file.path), open=True)
    if draft.settings.draws("included_by"):
        title = f"Files that {verb} this one, directly or not"
        figures += _drawn(draft, title, included_by_diagram(draft.index, file.path))
    return figures


def directory_figures(draft: Draft, path: str) -> list[Figure]:
    """A directory's dependencies: with the rest of the tree, and among its subdirectories."""
    graphs = directory_diagrams(draft.index, path) if draft.settings.draws("directory") else []
    return [drawn for graph in graphs for drawn in _drawn(draft, graph.title, graph, open=True)]


def _drawn(draft: Draft, title: str, graph: Diagram | None, open: bool = False) -> list[Figure]:
    return [Figure(title, Markup(figure(graph, partial(_href, draft))), open)] if graph else []


def _href(draft: Draft, node: Node) -> str | None:
    match node.kind:
        case "file":
            return ROOT + draft.urls.file(node.key)
        case "directory":
            return ROOT + draft.urls.directory(node.key)
        case "symbol" | "field":
            return draft.href(node.key)
    return None
