"""The runs of a scanned comment, to blocks."""

from docgen.comments.atoms import inline_of
from docgen.comments.doxygen.scan import Run, Scan
from docgen.comments.doxygen.scanner import scan_comment
from docgen.comments.markdown import parse_markdown
from docgen.comments.sections import ENTRIES_TITLES, gathered
from docgen.model.doc import Entries, Entry, Heading, Node, Nodes, Ref, Section


def assemble(scan: Scan) -> Nodes:
    """An explicit brief is a section of the kind `brief`."""
    blocks: list[Node] = []
    for run in scan.runs:
        children = _blocks(run, scan)
        if run.kind == "text":
            blocks += children
        elif run.kind == "heading":
            blocks.append(Heading(run.level, run.names[0], _title(run.title, scan)))
        elif run.kind in ENTRIES_TITLES:
            blocks.append(Entries(run.kind, ENTRIES_TITLES[run.kind], (_entry(run, tuple(children)),)))
        elif children or run.kind in ("deprecated", "par"):
            blocks.append(Section(run.kind, run.title, tuple(children)))
    return tuple(gathered(blocks) if len(blocks) > 1 else blocks)


def _blocks(run: Run, scan: Scan) -> list[Node]:
    text = "".join(run.pieces)
    return parse_markdown(text, scan.atoms, 2 if scan.markdown_file else 1) if text.strip() else []


def _entry(run: Run, children: Nodes) -> Entry:
    if run.kind == "throws" and run.names:
        return Entry((), children, type=(Ref(",".join(run.names)),), line=run.line)
    return Entry(run.names, children, run.direction, line=run.line)


def _title(text: str, scan: Scan) -> Nodes:
    inner = scan_comment(text, scan.enabled)
    return inline_of(_blocks(inner.runs[0], inner)) or (text,)
