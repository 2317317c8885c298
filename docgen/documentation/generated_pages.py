"""The text of the pages that docgen writes from many comments: lists, the bibliography, requirements."""

from collections.abc import Callable, Iterator

from docgen.documentation.bibliography import Work
from docgen.documentation.file_structure import Trace
from docgen.model.doc import Doc, Element, Heading, Node, Nodes, Ref, Section, Target, walk

_TRACE_TITLES = {"satisfies": "Satisfied by", "verifies": "Verified by"}

Title = Callable[[Target], Nodes]


def list_page(kind: str, owners: list[Target], doc_of: Callable[[Target], Doc], title: Title) -> Nodes:
    """Each owner with its sections of one kind."""
    rows: list[Node] = []
    for owner in owners:
        doc = doc_of(owner)
        sections = [node for node in walk(doc.body) if isinstance(node, Section) and node.kind == kind]
        text = doc.brief if kind == "examples" else tuple(child for section in sections for child in section.children)
        rows += [Element("dt", (Ref(owner.name, title(owner), target=owner),)), Element("dd", text)]
    return (Element("dl", tuple(rows)),)


def bibliography_page(works: list[Work]) -> Nodes:
    """Numbered as the citations are."""
    return (Element("ol", tuple(Element("li", work.nodes(), (("id", work.anchor),)) for work in works)),)


def with_traces(blocks: Nodes, requirements: list[str], traces: list[Trace], title: Title) -> Iterator[Node]:
    """After the text of each requirement, what satisfies and what verifies it."""
    kinds = [kind for kind in _TRACE_TITLES if any(trace.kind == kind for trace in traces)]
    current = ""
    for block in (*blocks, None):
        if block is None or (isinstance(block, Heading) and block.anchor in requirements):
            for kind in kinds if current else ():
                owners = [trace.owner for trace in traces if (trace.kind, trace.requirement) == (kind, current)]
                links = [part for owner in owners for part in (", ", Ref(owner.name, title(owner), target=owner))]
                yield Section("par", _TRACE_TITLES[kind], (Element("p", tuple(links[1:]) or ("Nothing.",)),))
            current = block.anchor if block else ""
        if block is not None:
            yield block
