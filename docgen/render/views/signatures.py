"""Signatures with their links: laid out in full for a member, and in two columns for a summary."""

import html
from collections.abc import Iterable, Iterator
from itertools import accumulate

from markupsafe import Markup

from docgen.model.declarations import Declaration, Piece, Role, text_of
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Symbol
from docgen.render.highlight import Span, highlight, link
from docgen.render.markup import clip, escape
from docgen.render.naming import scope_name
from docgen.render.views.draft import Draft

_ONE_LINE = 84
_LONGEST = 4000
_LONGEST_IN_SUMMARY = 600
_PARAMETERS_IN_SUMMARY = 320
_LONGEST_LEAD = 22
_NAMING_ROLES = (Role.TYPE, Role.BASES, Role.DEFAULT, Role.CONSTRAINT)


def full_signature(draft: Draft, symbol: Symbol, declaration: Declaration) -> Markup:
    """The template head on a line of its own, and one parameter to a line where they are many."""
    head = declaration.around_name()[0]
    rest = list(declaration.printed())[len(head) :] or [Piece(Role.NAME, symbol.name)]
    if symbol.kind in CALLABLE_KINDS and declaration.parameters and len(text_of(rest)) > _ONE_LINE:
        rest = list(_one_to_a_line(rest))
    lines = (highlight(*_linked(draft, symbol, pieces, _LONGEST), symbol.language) for pieces in (head, rest) if pieces)
    return Markup("\n".join(line.strip() for line in lines))


def plain_signature(text: str, symbol: Symbol) -> Markup:
    """Code in the symbol's language that holds no links."""
    return Markup(highlight(clip(text, _LONGEST), (), symbol.language))


def summary_signature(draft: Draft, symbol: Symbol, name: str) -> tuple[Markup, Markup, Markup]:
    """The template head; what stands before the name; and the name, as a link, with what follows it.

    A long result joins the head, so that its column does not take the room of every signature in the table.
    """
    title = f'<a class="dg-name" href="{draft.href(symbol.id)}">{escape(name)}</a>'
    if not symbol.declaration.name:
        return Markup(), Markup(), Markup(title)
    head, before, after = symbol.declaration.around_name()
    if len(text_of(before)) > _LONGEST_LEAD:
        head, before = head + before, []
    after = _first_parameters(after)
    first, second, third = (
        link(*_linked(draft, symbol, pieces, _LONGEST_IN_SUMMARY)) if pieces else ""
        for pieces in (head, before, [piece for piece in after if piece.role is not Role.ARGUMENTS or "<" not in name])
    )
    return Markup(first.strip()), Markup(second.strip()), Markup(title + third)


def _first_parameters(pieces: list[Piece]) -> list[Piece]:
    """A long list is cut between two parameters, and keeps its end and what follows it."""
    marks = [at for at, piece in enumerate(pieces) if piece.role is Role.LIST]
    lengths = list(accumulate(len(piece.text) for piece in pieces))
    cut = next((at for at in marks[1:-2] if lengths[at] > _PARAMETERS_IN_SUMMARY), None)
    return pieces if cut is None else [*pieces[: cut + 1], Piece(Role.PUNCTUATION, "…"), *pieces[marks[-1] :]]


def _one_to_a_line(pieces: list[Piece]) -> Iterator[Piece]:
    closing = max((at for at, piece in enumerate(pieces) if piece.role is Role.LIST), default=0)
    for at, piece in enumerate(pieces):
        yield Piece(Role.LIST, f"{piece.text.rstrip()}\n    ") if piece.role is Role.LIST and at < closing else piece


def _linked(draft: Draft, symbol: Symbol, pieces: Iterable[Piece], limit: int) -> tuple[str, list[Span]]:
    text, spans, external = "", [], draft.context.external
    for piece in pieces:
        at, text = len(text), text + piece.text
        if piece.target and piece.target != symbol.id:
            spans.append(Span(at, len(text), _type_href(draft, piece.target)))
        elif external and piece.role in _NAMING_ROLES:
            found = external.links_in(piece.text, scope_name(symbol))
            spans += [Span(at + start, at + end, html.escape(draft.external_href(url))) for start, end, url in found]
    return clip(text, limit), spans


def _type_href(draft: Draft, id: str) -> str:
    """A class that is only declared here is better read in the project that defines it."""
    if external := draft.context.external:
        target = draft.index.outlines.symbol(id)
        only_declared = target.kind in RECORD_KINDS and all(place.role != "definition" for place in target.locations)
        if only_declared and (url := external.url(target.qualified_name)):
            return html.escape(draft.external_href(url))
    return draft.href(id)
