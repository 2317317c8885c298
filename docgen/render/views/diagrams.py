"""The graphs of a page, under their titles."""

from markupsafe import Markup

from docgen.model.files import File
from docgen.model.symbols import Language, Symbol
from docgen.render.graphs import Graphs
from docgen.render.markup import ROOT
from docgen.render.views.draft import Draft
from docgen.render.views.model import Diagram


def class_diagrams(draft: Draft, record: Symbol) -> list[Diagram]:
    """Inheritance is what most readers come for, so only that one starts open."""
    if not draft.settings.graphs:
        return []
    graphs = Graphs(draft.index, draft.urls, ROOT)
    return _drawn(
        ("Inheritance diagram", graphs.inheritance(record.id), True),
        ("Collaboration diagram", graphs.collaboration(record.id), False),
    )


def file_diagrams(draft: Draft, file: File) -> list[Diagram]:
    """What a file includes or imports, and the reverse."""
    if not draft.settings.graphs:
        return []
    graphs = Graphs(draft.index, draft.urls, ROOT)
    verb = "import" if file.language is Language.PYTHON else "include"
    return _drawn(
        (f"{verb.title()} graph", graphs.includes(file.path), True),
        (f"Files that {verb} this one, directly or not", graphs.included_by(file.path), False),
    )


def directory_diagrams(draft: Draft, path: str) -> list[Diagram]:
    """Which directories this one depends on."""
    if not draft.settings.graphs:
        return []
    return _drawn(("Dependency graph", Graphs(draft.index, draft.urls, ROOT).directory(path), True))


def _drawn(*diagrams: tuple[str, str | None, bool]) -> list[Diagram]:
    return [Diagram(title, Markup(figure), open) for title, figure, open in diagrams if figure]
