"""An author's Mermaid diagram, drawn during the build."""

import re
from functools import lru_cache

from docgen.graphs.dot import DotError, dot_fault
from docgen.model.doc import Graph

MAX_LINES = 400
_FLOWCHART = re.compile(r"\s*(?:graph|flowchart)\b")
_LABEL_OR_LINK = re.compile(
    r'"[^"\n]*"|\[[^\[\]\n]*\]|\([^()\n]*\)|\{[^{}\n]*\}|(<?(?:-{2,9}>|={2,9}>|-\.{1,9}->?|-{3,9}|={3,9})(?:\|[^|\n]*\|)?)'
)


@lru_cache(maxsize=64)  # The check of a comment and its page both ask.
def mermaid_to_svg(source: str) -> str:
    """A picture that is not sanitised: a page may only show it as an image. Raises `DotError`."""
    from merm import render_diagram

    if source.count("\n") + source.count(";") >= MAX_LINES or len(source) > 100 * MAX_LINES:
        raise DotError(f"it has more than {MAX_LINES} statements or {100 * MAX_LINES:,} characters")
    if _FLOWCHART.match(source):  # The library reads a link only between spaces.
        source = _LABEL_OR_LINK.sub(lambda found: f" {found[1]} " if found[1] else found[0], source)
    try:
        return str(render_diagram(source))
    except Exception as error:  # The library's errors share no base.
        raise DotError(" ".join(str(error).split())[:200]) from error


def graph_fault(graph: Graph) -> str | None:
    """Why an author's graph, in either language, cannot be drawn."""
    if graph.language == "dot":
        return dot_fault(graph.text)
    try:
        mermaid_to_svg(graph.text)
    except DotError as error:
        return str(error)
    return None
