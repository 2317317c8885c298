"""The labelled parts that every comment language shares."""

from collections.abc import Iterable

from docgen.model.doc import Entries, Node, Section

SECTION_TITLES = {
    "return": "Returns",
    "yield": "Yields",
    "note": "Note",
    "remark": "Remark",
    "tip": "Tip",
    "important": "Important",
    "attention": "Attention",
    "warning": "Warning",
    "pre": "Precondition",
    "post": "Postcondition",
    "invariant": "Invariant",
    "see": "See also",
    "since": "Since",
    "version": "Version",
    "date": "Date",
    "author": "Author",
    "copyright": "Copyright",
    "deprecated": "Deprecated",
    "todo": "Todo",
    "bug": "Bug",
    "test": "Test",
    "satisfies": "Satisfies",
    "verifies": "Verifies",
    "brief": "",
}
ENTRIES_TITLES = {
    "param": "Parameters",
    "tparam": "Template parameters",
    "retval": "Return values",
    "throws": "Exceptions",
    "warns": "Warnings",
    "attribute": "Attributes",
}


def gathered(blocks: Iterable[Node]) -> list[Node]:
    """One list for each kind of entry, where its first stood; and one section for neighbours with one title."""
    kept: list[tuple[Node, list[Node]]] = []
    lists: dict[str, list[Node]] = {}
    for block in blocks:
        last = kept[-1][0] if kept else None
        if isinstance(block, Entries):
            if block.title not in lists:
                kept.append((block, lists.setdefault(block.title, [])))
            lists[block.title] += block.children
        elif not isinstance(block, Section):
            kept.append((block, []))
        elif isinstance(last, Section) and (block.kind, block.title) in ((last.kind, last.title), ("par", "")):
            kept[-1][1].extend(block.children)
        else:
            kept.append((block, list(block.children)))
    return [
        type(block)(block.kind, block.title, tuple(children)) if isinstance(block, Section | Entries) else block
        for block, children in kept
    ]
