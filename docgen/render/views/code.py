"""Source text with its links: whole files, and the bodies of members."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter

from markupsafe import Markup

from docgen.model.files import File
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import Language, Location
from docgen.project.file_roles import is_test
from docgen.render.highlight import Span, SpanTuple, highlight
from docgen.render.markup import ROOT, clip
from docgen.render.views.draft import Draft
from docgen.render.views.model import Body, Link

_BODY_LINES = 120
_BODY_LINES_OPEN = 30
_BODY_COLUMNS = 400

_Mention = tuple[int, int, int, int, str]
"""Line, column, rank among those at one place, length, and the id of the target."""
_CALL, _USE, _DECLARATION, _CANDIDATE = range(4)


class CodeListings:
    """For one page."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def source(self, file: File) -> Markup:
        """A whole file, each line behind its anchor. `targets.js` adds the `href`, to keep the page small."""
        lines = list(self._draft.index.lines(file.path))
        starts = _line_starts(lines)
        mentions = sorted(
            [*_mentions(self._draft.index.references_in(file.path)), *self._declarations(file.path, lines)]
        )
        spans = sorted(
            [*self._spans(mentions, lines, starts, 1), *self._includes(file, lines, starts)], key=itemgetter(0)
        )
        html = highlight("\n".join(lines), spans, file.language).split("\n")
        numbered = [f'<a id="L{number}">{number}</a>{line}\n' for number, line in enumerate(html, 1)]
        return Markup(_tinted(numbered, file.inactive, 1))

    def body(self, place: Location) -> Body | None:
        """A definition. Of a long one only the start, since its source page holds it all."""
        draft = self._draft
        file = draft.index.find_file(place.file)
        first = place.first_line
        last = min(place.last_line, first + (_BODY_LINES_OPEN if is_test(place.file) else _BODY_LINES) - 1)
        lines = [clip(line, _BODY_COLUMNS) for line in draft.index.lines(place.file)[first - 1 : last]]
        if file is None or not lines:
            return None
        mentions = sorted(_mentions(draft.index.references_between(place.file, first, first + len(lines) - 1)))
        margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        lines = [line[margin:] for line in lines]
        spans = self._spans(mentions, lines, _line_starts(lines), first, margin)
        html = [f"{line}\n" for line in highlight("\n".join(lines), spans, file.language).split("\n")]
        # Where the whole definition is inactive, its label says so.
        inactive = file.inactive[bisect_left(file.inactive, (first + 1,)) : bisect_left(file.inactive, (last + 1,))]
        count = place.last_line - first + 1
        rest = Link(f"{place.last_line - last} more lines", ROOT + draft.urls.source(place.file, last + 1))
        return Body(
            "\n".join(map(str, range(first, first + len(lines)))),
            Markup(_tinted(html, inactive, first)),
            count,
            count <= _BODY_LINES_OPEN,
            rest if last < place.last_line else None,
        )

    def _declarations(self, path: str, lines: Sequence[str]) -> Iterator[_Mention]:
        """Only where the name is spelled out, which it is not if a macro declares it."""
        for symbol in self._draft.index.symbols_in(path):
            name = symbol.name if symbol.name.startswith("operator") else symbol.name.partition("<")[0]
            for place in symbol.locations:
                if (
                    place.file == path
                    and 0 < place.line <= len(lines)
                    and lines[place.line - 1].startswith(name, place.column)
                ):
                    yield place.line, place.column, _DECLARATION, len(name), symbol.id

    def _spans(
        self, mentions: list[_Mention], lines: Sequence[str], starts: list[int], first: int, margin: int = 0
    ) -> list[SpanTuple]:
        href = self._draft.href
        spans = []
        for line, column, rank, length, target in mentions:
            row, column = line - first, column - margin
            if 0 <= row < len(lines) and 0 <= column <= len(lines[row]) - length:
                start = starts[row] + column
                spans.append((start, start + length, href(target), rank != _CANDIDATE))
        return spans

    def _includes(self, file: File, lines: Sequence[str], starts: list[int]) -> Iterator[Span]:
        if file.language is Language.PYTHON:
            return  # An import is a reference to a module.
        for include in file.includes:
            name = include.spelling.strip('<>"')
            if (
                include.target
                and 0 < include.line <= len(lines)
                and (column := lines[include.line - 1].rfind(name)) >= 0
            ):
                start = starts[include.line - 1] + column
                yield Span(start, start + len(name), ROOT + self._draft.urls.source(include.target))


def _mentions(uses: Sequence[Reference]) -> list[_Mention]:
    call = ReferenceKind.CALL
    return [
        (
            use.line,
            use.column,
            (_CALL if use.kind is call else _USE) if use.exact else _CANDIDATE,
            use.length,
            use.target,
        )
        for use in uses
        if use.length
    ]


def _line_starts(lines: Sequence[str]) -> list[int]:
    return list(accumulate([len(line) + 1 for line in lines], initial=0))


def _tinted(lines: list[str], inactive: Sequence[tuple[int, int]], first: int) -> str:
    """Join the lines, with an element around each inactive branch."""
    done = -1
    for start, end in sorted(inactive):
        start, end = max(start - first, done + 1), min(end - first, len(lines) - 1)
        if start <= end:
            lines[start] = f'<span class="dg-inactive">{lines[start]}'
            lines[end] += "</span>"
            done = end
    return "".join(lines)
