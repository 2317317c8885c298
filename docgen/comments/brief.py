"""Tells a comment's brief from its details."""

import re

from docgen.comments.atoms import inline_of, is_block, trimmed
from docgen.model.doc import Doc, Element, Node, Nodes, Section

_SENTENCE_END = re.compile(r"[.?!](?=\s|$)|\u3002")
_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|etc|vs|cf|al|approx|resp|incl|w\.r\.t|a\.k\.a|fig|eq)|\.\.)\.$", re.I)


def make_doc(blocks: Nodes) -> Doc:
    """The brief is the `brief` section, or else the first sentence."""
    briefs = [block for block in blocks if isinstance(block, Section) and block.kind == "brief"]
    if briefs:
        rest = tuple(block for block in blocks if not (isinstance(block, Section) and block.kind == "brief"))
        inside = tuple(child for section in briefs for child in section.children)
        others = tuple(block for block in inside if not (isinstance(block, Element) and block.tag == "p"))
        return Doc(inline_of(inside), inside + rest, others + rest)
    for position, block in enumerate(blocks):
        if isinstance(block, Element) and block.tag == "p":
            sentence, after = _first_sentence(block.children)
            remainder = (Element("p", after),) if after else ()
            return Doc(sentence, blocks, (*blocks[:position], *remainder, *blocks[position + 1 :]))
        if not isinstance(block, Section):
            break
    return Doc((), blocks, blocks)


def _first_sentence(nodes: Nodes) -> tuple[Nodes, Nodes]:
    brackets = 0
    for position, node in enumerate(nodes):
        if not isinstance(node, str):
            if position and (is_block(node) or node == Element("br")):
                return _cut(nodes, position, "", "")
            continue
        counted = 0
        for end in _SENTENCE_END.finditer(node):
            stop = end.end()
            brackets += node.count("(", counted, stop) - node.count(")", counted, stop)
            counted = stop
            if brackets <= 0 and not _ABBREVIATION.search(node, max(stop - 8, 0), stop):
                return _cut(nodes, position, node[:stop], node[stop:])
        brackets += node.count("(", counted) - node.count(")", counted)
    return nodes, ()


def _cut(nodes: Nodes, position: int, before: str, after: str) -> tuple[Nodes, Nodes]:
    first: list[Node] = [*nodes[:position], before]
    return trimmed(first), trimmed([after, *nodes[position + 1 :]])
