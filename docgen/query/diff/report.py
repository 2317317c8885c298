"""The changes as text, Markdown, JSON or located diagnostics."""

import re
from collections.abc import Callable, Iterator, Sequence

import msgspec

from docgen.export.records import Diagnostic, Symbol
from docgen.query.diff.changes import Change
from docgen.query.index import Index
from docgen.query.names import display_name, place

_MOST_CALLERS = 10
_KINDS = ("removed", "changed", "deprecated", "added")


def as_text(changes: Sequence[Change], old: Index) -> str:
    """For a terminal."""
    lines = []
    for title, group in _sections(changes):
        lines.append(f"{title}:")
        for change in group:
            lines.append(f"  {change.kind} {_subject(change).kind} {change.name}  {place(_subject(change))}".rstrip())
            lines += [f"      {line}" for line in _details(change, old, str)]
        lines.append("")
    return "\n".join([*lines, _summary(changes)])


def as_markdown(changes: Sequence[Change], old: Index) -> str:
    """For a pull request or release notes."""
    lines = ["# API changes", "", _summary(changes)]
    for title, group in _sections(changes):
        lines += ["", f"## {title}", ""]
        for change in group:
            where = f" ({_code(at)})" if (at := place(_subject(change))) else ""
            lines.append(f"- {change.kind.capitalize()} {_subject(change).kind} {_code(change.name)}{where}")
            lines += [f"    - {line}" for line in _details(change, old, _code)]
    return "\n".join(lines)


def as_data(changes: Sequence[Change], old: Index) -> dict[str, object]:
    """For JSON. It lists every caller."""
    rows = [
        msgspec.structs.asdict(change)
        | {
            "callers": [
                {"name": display_name(old.symbol(use.source)), "file": use.file, "line": use.line, "exact": use.exact}
                for use in change.callers
            ]
        }
        for change in changes
    ]
    return {"breaking": any(change.breaking for change in changes), "changes": rows}


def as_diagnostics(changes: Sequence[Change]) -> Iterator[Diagnostic]:
    """For SARIF: an error for each break, a note for any other change. What was removed has its old place."""
    for change in changes:
        symbol = _subject(change)
        file, line = next(((each.file, each.line) for each in symbol.locations), ("", 0))
        message = "; ".join([f"{change.kind} {symbol.kind} {change.name}", *change.reasons])
        yield Diagnostic("error" if change.breaking else "note", file, line, message, change.kind)


def _sections(changes: Sequence[Change]) -> Iterator[tuple[str, list[Change]]]:
    for title in ("breaking", *_KINDS):
        if group := [change for change in changes if title == ("breaking" if change.breaking else change.kind)]:
            yield title.capitalize(), group


def _details(change: Change, old: Index, code: Callable[[str], str]) -> Iterator[str]:
    before, after = (symbol.signature if symbol else "" for symbol in (change.old, change.new))
    if change.kind == "changed" and before != after:
        yield from (f"was: {code(before)}", f"now: {code(after)}")
    elif (before or after) and _subject(change).parameters:
        yield code(after or before)
    yield from change.reasons
    callers: dict[str, str] = {}
    for use in change.callers:
        callers.setdefault(use.source, f"{use.file}:{use.line}")
    for id, site in list(callers.items())[:_MOST_CALLERS]:
        yield f"affects {code(display_name(old.symbol(id)))} at {code(site)}"
    if len(callers) > _MOST_CALLERS:
        yield f"affects {len(callers) - _MOST_CALLERS} more"


def _summary(changes: Sequence[Change]) -> str:
    if not changes:
        return "No change in the public interface."
    counts = [f"{count} {kind}" for kind in _KINDS if (count := sum(change.kind == kind for change in changes))]
    return f"{', '.join(counts)}; {sum(change.breaking for change in changes)} breaking."


def _subject(change: Change) -> Symbol:
    symbol = change.new or change.old
    assert symbol is not None
    return symbol


def _code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
