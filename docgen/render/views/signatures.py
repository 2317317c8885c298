"""Signatures with their links: laid out in full for a member, and in two columns for a summary."""

import html
import re
from collections.abc import Iterator

from markupsafe import Markup

from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Symbol
from docgen.render.highlight import Span, highlight, link
from docgen.render.markup import clip, escape
from docgen.render.naming import scope_name
from docgen.render.views.draft import Draft

_ONE_LINE = 84
_LONGEST = 4000
_LONGEST_IN_SUMMARY = 600
_PUNCTUATION = re.compile(r"""->|<<|<=|>=|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[()\[\]{}<>,]""")


def full_signature(draft: Draft, symbol: Symbol) -> Markup:
    """The template head on a line of its own, and one parameter to a line where they are many."""
    text = clip(symbol.signature or symbol.name, _LONGEST)
    head_end = symbol.template_end
    breaks = [(head_end, "\n")] if 0 < head_end < len(text) else []
    if symbol.kind in CALLABLE_KINDS and symbol.name_offset >= 0 and len(text) - head_end > _ONE_LINE:
        breaks += [(position, "\n    ") for position in _parameter_starts(text, _name_end(symbol))]
    return Markup(highlight(*_with_breaks(text, _spans(draft, symbol), breaks), symbol.language))


def plain_signature(text: str, symbol: Symbol) -> Markup:
    """Code in the symbol's language that holds no links."""
    return Markup(highlight(clip(text, _LONGEST), (), symbol.language))


def summary_signature(draft: Draft, symbol: Symbol, name: str) -> tuple[Markup, Markup, Markup]:
    """The template head; what stands before the name; and the name, as a link, with what follows it."""
    title = f'<a class="dg-name" href="{draft.href(symbol.id)}">{escape(name)}</a>'
    if symbol.name_offset < 0:
        return Markup(), Markup(), Markup(title)
    text, spans = clip(symbol.signature, symbol.name_offset + _LONGEST_IN_SUMMARY), _spans(draft, symbol)
    head_end = min(symbol.template_end, symbol.name_offset)
    return (
        Markup(_slice(text, spans, 0, head_end)),
        Markup(_slice(text, spans, head_end, symbol.name_offset).strip()),
        Markup(title + _slice(text, spans, _name_end(symbol), len(text))),
    )


def _name_end(symbol: Symbol) -> int:
    """The signature may spell a name with other spaces than the symbol does, or without its arguments."""
    text, position = symbol.signature, symbol.name_offset
    if text.startswith(symbol.name, position):
        return position + len(symbol.name)
    for character in symbol.name.replace(" ", ""):
        following = position + text.startswith(" ", position)
        if not text.startswith(character, following):
            break
        position = following + 1
    return position


def _spans(draft: Draft, symbol: Symbol) -> list[Span]:
    spans = [
        Span(part.start, part.end, _type_href(draft, part.target)) for part in symbol.links if part.target != symbol.id
    ]
    if external := draft.context.external:
        spans += [
            Span(start, end, html.escape(draft.external_href(url)))
            for start, end, url in external.links_in(symbol.signature, scope_name(symbol))
            if not start <= symbol.name_offset < end and not any(start < own.end and own.start < end for own in spans)
        ]
    return sorted(spans)


def _type_href(draft: Draft, id: str) -> str:
    """A class that is only declared here is better read in the project that defines it."""
    if external := draft.context.external:
        target = draft.index.symbol(id)
        only_declared = target.kind in RECORD_KINDS and all(place.role != "definition" for place in target.locations)
        if only_declared and (url := external.url(target.qualified_name)):
            return html.escape(draft.external_href(url))
    return draft.href(id)


def _slice(text: str, spans: list[Span], start: int, end: int) -> str:
    if start >= end:
        return ""
    inside = [Span(span.start - start, span.end - start, span.href) for span in spans if start <= span.start < end]
    return link(text[start:end], inside) if inside else escape(text[start:end])


def _parameter_starts(text: str, name_end: int) -> Iterator[int]:
    opened: list[str] = []
    for match in _PUNCTUATION.finditer(text, name_end):
        sign = match[0]
        if sign in ("(", "[", "{", "<"):
            opened.append(sign)
        elif sign == ">" and opened[-1:] == ["<"]:
            opened.pop()
        elif sign in (")", "]", "}"):
            while opened and opened.pop() == "<":  # That was a comparison.
                pass
            if sign == ")" and not opened:
                return
        if sign in ("(", ",") and opened == ["("] and not text.startswith(")", match.end()):
            yield match.end()


def _with_breaks(text: str, spans: list[Span], breaks: list[tuple[int, str]]) -> tuple[str, list[Span]]:
    """Put each break in place of the space at its position, and move the spans along."""
    for position, insertion in reversed(breaks):
        space = text.startswith(" ", position)
        text = text[:position] + insertion + text[position + space :]
        shift = len(insertion) - space
        spans = [
            Span(span.start + shift, span.end + shift, span.href) if span.start >= position else span for span in spans
        ]
    return text, spans
