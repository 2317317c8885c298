"""The graphs of a page, under their titles. The one that most readers come for starts open."""

from collections.abc import Callable

from markupsafe import Markup

from docgen.config import GraphKind
from docgen.model.files import File
from docgen.model.symbols import Language, Symbol
from docgen.render.graphs import Graphs
from docgen.render.markup import ROOT
from docgen.render.views.draft import Draft
from docgen.render.views.model import Diagram


def class_diagrams(draft: Draft, record: Symbol) -> list[Diagram]:
    """What a class derives from, and what it holds."""
    return _drawn(
        draft,
        record.id,
        ("inheritance", "Inheritance diagram", Graphs.inheritance),
        ("collaboration", "Collaboration diagram", Graphs.collaboration),
    )


def file_diagrams(draft: Draft, file: File) -> list[Diagram]:
    """What a file includes or imports, and the reverse."""
    verb = "import" if file.language is Language.PYTHON else "include"
    return _drawn(
        draft,
        file.path,
        ("include", f"{verb.title()} graph", Graphs.includes),
        ("included_by", f"Files that {verb} this one, directly or not", Graphs.included_by),
    )


def directory_diagrams(draft: Draft, path: str) -> list[Diagram]:
    """Which directories this one depends on."""
    return _drawn(draft, path, ("directory", "Dependency graph", Graphs.directory))


def _drawn(
    draft: Draft, subject: str, *kinds: tuple[GraphKind, str, Callable[[Graphs, str], str | None]]
) -> list[Diagram]:
    graphs = Graphs(draft.index, draft.urls, ROOT)
    return [
        Diagram(title, Markup(figure), open=position == 0)
        for position, (kind, title, draw) in enumerate(kinds)
        if draft.settings.draws(kind) and (figure := draw(graphs, subject))
    ]
