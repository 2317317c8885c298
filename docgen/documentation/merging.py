"""What must hold for a whole comment, once all its parts are there."""

from collections.abc import Iterable
from typing import TypeGuard, cast

from msgspec.structs import replace

from docgen.comments.anchors import anchor_for
from docgen.comments.brief import make_doc
from docgen.comments.sections import gathered
from docgen.model.doc import Element, Entries, Entry, Heading, Node, Nodes, Parent, Ref, Section, walk


def merged(parts: list[Nodes]) -> Nodes:
    """The comments of a declaration and its definition as one. What the first has said is not said again."""
    blocks: dict[Node, None] = dict.fromkeys(parts[0])
    later: list[Node] = []
    described = {entry.names for block in blocks if isinstance(block, Entries) for entry in _entries(block)}
    has_brief = any(map(_is_brief, blocks))
    for block in (block for part in parts[1:] for block in part if block not in blocks):
        blocks[block] = None
        if isinstance(block, Entries):
            new = tuple(entry for entry in _entries(block) if not entry.names or entry.names not in described)
            later += [replace(block, children=new)] if new else []
        elif _is_brief(block) and has_brief:
            later += block.children
        else:
            has_brief |= _is_brief(block)
            later.append(block)
    return tuple(gathered([*parts[0], *later]))


def with_details(blocks: Nodes, details: Nodes) -> Nodes:
    """The blocks, and after them those of the comments in a body. Of these only a `@brief` can be the brief."""
    if make_doc(blocks).brief:
        flat = (part for block in details for part in (block.children if _is_brief(block) else (block,)))
        return merged([blocks, tuple(flat)])
    return (*blocks, *details) if not details or any(map(_is_brief, details)) else (*blocks, Element("div", details))


def _is_brief(block: Node) -> TypeGuard[Section]:
    return isinstance(block, Section) and block.kind == "brief"


def _entries(block: Entries) -> Iterable[Entry]:
    return cast(Iterable[Entry], block.children)


def with_outline(blocks: Nodes) -> Nodes:
    """Headings from level 1, each with an anchor of its own, and `[text](#anchor)` leading to them."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    if not headings:
        return blocks
    shift = min(heading.level for heading in headings) - 1
    seen: dict[str, int] = {}
    shifted: list[Node] = []
    for block in blocks:
        if isinstance(block, Heading):
            count = seen[block.anchor] = seen.get(block.anchor, -1) + 1
            block = Heading(block.level - shift, f"{block.anchor}-{count}" if count else block.anchor, block.children)
        shifted.append(block)
    return _linked_within(tuple(shifted), anchors_in(tuple(shifted)))


def anchors_in(blocks: Nodes) -> dict[str, str]:
    """The places that a link can lead to, each with the words of its heading if it has one."""
    headings = (node for node in walk(blocks) if isinstance(node, Heading))
    found = {each.anchor: "".join(part for part in walk(each.children) if isinstance(part, str)) for each in headings}
    elements = (node for node in walk(blocks) if isinstance(node, Element))
    return {value: "" for element in elements for name, value in element.attributes if name == "id"} | found


def _linked_within(nodes: Nodes, anchors: dict[str, str]) -> Nodes:
    def linked(node: Node) -> Node:
        if isinstance(node, Ref) and node.name.startswith("#") and (anchor := anchor_for(node.name[1:])) in anchors:
            return Element("a", node.children, (("href", f"#{anchor}"),))
        return replace(node, children=_linked_within(node.children, anchors)) if isinstance(node, Parent) else node

    return tuple(map(linked, nodes))
