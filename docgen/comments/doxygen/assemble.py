"""The runs of a scanned comment, to blocks."""

from docgen.comments.atoms import inline_of
from docgen.comments.doxygen.scan import CommentScan, Run
from docgen.comments.doxygen.scanner import scan_comment
from docgen.comments.markdown import definitions_in, parse_markdown
from docgen.comments.sections import ENTRIES_TITLES, gathered
from docgen.model.doc import Entries, Entry, Heading, Node, Nodes, Ref, Section


def assemble(scan: CommentScan) -> Nodes:
    """An explicit brief is a section of the kind `brief`."""
    blocks: list[Node] = []
    texts = ["".join(run.pieces) for run in scan.runs]
    definitions = definitions_in(texts) if len(texts) > 1 and "]:" in scan.text else None
    for run, text in zip(scan.runs, texts, strict=True):
        children = parse_markdown(text, scan.atoms, 2 if scan.markdown_file else 1, definitions) if text.strip() else []
        if run.kind == "text":
            blocks += children
        elif run.kind == "heading":
            blocks.append(Heading(run.level, run.names[0], _title(run.title, scan)))
        elif run.kind in ENTRIES_TITLES:
            blocks.append(Entries(run.kind, ENTRIES_TITLES[run.kind], (_entry(run, tuple(children)),)))
        elif children or run.kind in ("deprecated", "par"):
            blocks.append(Section(run.kind, run.title, tuple(children)))
    return tuple(gathered(blocks) if len(blocks) > 1 else blocks)


def _entry(run: Run, children: Nodes) -> Entry:
    if run.kind == "throws" and run.names:
        return Entry((), children, type=(Ref(",".join(run.names)),), line=run.line)
    return Entry(run.names, children, run.direction, line=run.line)


def _title(text: str, scan: CommentScan) -> Nodes:
    inner = scan_comment(text, scan.enabled)
    return inline_of(parse_markdown("".join(inner.runs[0].pieces), inner.atoms)) or (text,)
