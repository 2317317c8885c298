"""The sizes past which a part of a comment is shown more plainly. The libraries behind them are not linear."""

import re
from collections.abc import Iterator

from docgen.model.doc import Code, Formula, Nodes, walk

MAX_PARAGRAPH = 20_000
MAX_OPEN_TAGS = 200
MAX_ELEMENT_DEPTH = 48
MAX_LIST_DEPTH = 16
MAX_MARKERS = 10
"""Of lists and quotations at the start of one line."""
MAX_FORMULA = 4_000
MAX_HIGHLIGHTED = 50_000
MAX_HIGHLIGHTED_LINE = 500

_LONG_OR_NESTED_LINE = re.compile(
    rf"^(?:.{{{MAX_HIGHLIGHTED_LINE}}}|[ \t/*]{{{MAX_LIST_DEPTH}}}[-+*\d]|[\W\d]{{0,40}}>[ >]{{9}})", re.M
)


def may_exceed(text: str) -> bool:
    """False for nearly all comments, which spares them a parse for the sake of the limits."""
    return len(text) > MAX_FORMULA or text.count("<") > MAX_ELEMENT_DEPTH or bool(_LONG_OR_NESTED_LINE.search(text))


def is_highlighted(code: Code) -> bool:
    """Whether a block is small enough for colours and links."""
    return len(code.text) <= MAX_HIGHLIGHTED and max(map(len, code.text.split("\n"))) <= MAX_HIGHLIGHTED_LINE


def exceeded_in(nodes: Nodes) -> Iterator[str]:
    """What to tell the author of the code and the formulas that are too large."""
    for node in walk(nodes):
        if isinstance(node, Code) and node.language and not is_highlighted(node):
            yield (
                f"a code block has more than {MAX_HIGHLIGHTED:,} characters, or {MAX_HIGHLIGHTED_LINE} in a line, "
                "so it has no colours or links"
            )
        elif isinstance(node, Formula) and len(node.text) > MAX_FORMULA:
            yield f"a formula has more than {MAX_FORMULA:,} characters, so it is shown as source"
