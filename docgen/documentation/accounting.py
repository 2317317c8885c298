"""Every documentation comment is on a page, hidden on purpose, or reported."""

import re
from collections.abc import Callable, Sequence

from docgen.documentation.structure import Structure
from docgen.index.code_index import CodeIndex
from docgen.model.diagnostics import CommentCounts, Diagnostic
from docgen.model.doc import Target

_POINTS_BACK = re.compile(r"/[/*][/*!]<")
_FOLLOWERS = [
    (re.compile(pattern), reason)
    for pattern, reason in (
        (r"\}|\Z", "no declaration follows it"),
        (r"/[/*]", "another comment follows it, and no declaration"),
        (r"#", "a directive stands between it and the next declaration"),
        (r"(?:public|protected|private)\b[\w ]*:", "an access specifier follows it"),
        (r"(?:template\s*<.*>\s*)?friend\b", "a friend declaration has no entry of its own"),
        (r"namespace\s*(?:\{|$)", "an anonymous namespace has no page"),
        (r"[A-Z][A-Z0-9_]*\s*(?:\(|;|$)", "the macro below it declares nothing that docgen can see"),
    )
]


def unplaced_in(path: str, index: CodeIndex, structure: Structure) -> list[Diagnostic]:
    """A note for each comment of the file that documents nothing, with the reason."""
    return [
        Diagnostic(
            path, line, "note", f"this comment is on no page: {reason or _reason(index.lines(path), line, last)}"
        )
        for line, last, reason in structure.unplaced(path)
    ]


def _reason(lines: Sequence[str], first: int, last: int) -> str:
    if first <= len(lines) and _POINTS_BACK.search(lines[first - 1]):
        return "it points back with <, but at no documented declaration"
    following = next(filter(None, (lines[at].strip() for at in range(last, len(lines)))), "")
    fallback = "the code below it declares nothing that docgen can see"
    return next((reason for pattern, reason in _FOLLOWERS if pattern.match(following)), fallback)


def count_comments(path: str, index: CodeIndex, structure: Structure, shows: Callable[[str], bool]) -> CommentCounts:
    """`shows` says whether the site has the symbol of an id."""
    owners: dict[int, list[Target]] = {}
    for line, owner in structure.of_file(path).owners:
        owners.setdefault(line, []).extend([owner] if owner else [])
    for line, *_ in structure.of_file(path).unplaced:
        owners.setdefault(line, [])
    for symbol in index.symbols_in(path):
        for comment in symbol.comments:
            if comment.file == path:
                owners.setdefault(comment.line, []).append(Target("symbol", symbol.id))
    reported = {line for line, _, _ in (*structure.unplaced(path), *structure.of_file(path).unknown_subjects)}
    on_a_page = [
        any(owner.kind != "symbol" or shows(owner.name) for owner in targets)
        for line, targets in owners.items()
        if line not in reported
    ]
    return CommentCounts(sum(on_a_page), on_a_page.count(False), len(reported))
