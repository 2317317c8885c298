"""Inheritance and collaboration graphs."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from docgen.graphs.diagram import Diagram, Edge, Node, more_node
from docgen.graphs.pruning import MAX_FAN, MAX_NODES, explore
from docgen.index.code_index import CodeIndex
from docgen.model.declarations import Piece, Role
from docgen.model.symbols import RECORD_KINDS, Base, Kind, Symbol

Shown = Callable[[str], bool]
Rank = Callable[[str], int]

_EXTERNAL = "\0"
_MAX_ANCESTRY = 12
_FIELD_KINDS = (Kind.FIELD, Kind.VARIABLE, Kind.PROPERTY)


def inheritance_diagram(index: CodeIndex, class_id: str, shown: Shown, rank: Rank = lambda id: 0) -> Diagram | None:
    """A class between its ancestors and its descendants."""
    above = explore(class_id, lambda key: [_key(base) for base in _bases(index, key)], depth=_MAX_ANCESTRY)
    below = explore(class_id, lambda key: _derived(index, key, shown, rank))
    hidden = dict(zip(above.keys + below.keys, above.hidden + below.hidden, strict=True))
    if len(hidden) == 1:
        return None
    position = {key: place for place, key in enumerate(hidden)}
    edges = [
        Edge(position[_key(base)], position[key], base.access, "first")
        for key in hidden
        for base in _bases(index, key)
        if _key(base) in position and _key(base) != key
    ]
    nodes = _class_nodes(index, hidden)
    for rest, pair in ((above.rest, (len(nodes), 0)), (below.rest, (0, len(nodes) + bool(above.rest)))):
        if rest:
            edges.append(Edge(*pair, "public", "first"))
            nodes.append(more_node(len(rest)))
    title = f"Bases and derived classes of {nodes[0].label}"
    unseen = [_full_node(index, key) for key in above.rest + below.rest]
    return Diagram("inheritance", title, nodes, list(dict.fromkeys(edges)), unseen)


def collaboration_diagram(index: CodeIndex, class_id: str, shown: Shown) -> Diagram | None:
    """A class, its ancestors, and the classes that these hold in their fields."""
    ancestry = explore(
        class_id, lambda key: [base.target for base in _bases(index, key) if base.target], depth=_MAX_ANCESTRY
    )
    held = {key: _held(index, key, shown) for key in ancestry.keys}
    owners = set(held)
    if len(owners) == 1 and not held[class_id]:
        return None
    uses = [(key, target, fields) for key in ancestry.keys for target, fields in held[key].items()]
    drawn = uses if len(uses) <= MAX_FAN else uses[: MAX_FAN - 2]
    classes = dict.fromkeys(ancestry.keys + [use[1] for use in drawn], 0)
    for key in [key for key in classes if key not in held]:
        further = _held(index, key, shown)
        if len(owners) == 1 and len(drawn) + len(further) <= MAX_NODES // 2:
            drawn = drawn + [(key, target, fields) for target, fields in further.items()]
            classes |= {target: len(_held(index, target, shown)) for target in further if target not in classes}
        else:
            classes[key] = len(further)
    rest = [key for key in dict.fromkeys(use[1] for use in uses) if key not in classes]
    return _collaboration(index, classes, owners, drawn, rest)


def _collaboration(
    index: CodeIndex,
    classes: dict[str, int],
    owners: set[str],
    uses: list[tuple[str, str, list[Symbol]]],
    rest: list[str],
) -> Diagram:
    nodes = _class_nodes(index, classes)
    position = {key: place for place, key in enumerate(classes)}
    edges = [
        Edge(position[key], position[base.target], base.access)
        for key in classes
        for base in _bases(index, key)
        if key in owners and base.target in owners and base.target != key
    ]
    for owner, target, fields in uses:
        names = ", ".join(field.name for field in fields)
        label = names if len(names) <= 20 or len(fields) == 1 else f"{fields[0].name} +{len(fields) - 1}"
        edges += [Edge(position[owner], len(nodes), "field", "none"), Edge(len(nodes), position[target], "field")]
        nodes.append(Node("field", fields[0].id, label, names if names != label else ""))
    if rest:
        edges.append(Edge(0, len(nodes), "field"))
        nodes.append(more_node(len(rest)))
    unseen = [_full_node(index, key) for key in rest]
    return Diagram("collaboration", f"What {nodes[0].label} inherits and holds", nodes, edges, unseen)


def _derived(index: CodeIndex, class_id: str, shown: Shown, rank: Rank) -> list[str]:
    """Those of the lowest rank come first, and so outlast pruning; then those that head the largest families."""
    derived = [each.id for each in index.outlines.derived(class_id) if shown(each.id)]
    return sorted(derived, key=lambda key: (rank(key), -len(index.outlines.derived(key))))


def _held(index: CodeIndex, class_id: str, shown: Shown) -> dict[str, list[Symbol]]:
    """For each class that is named in the type of a field, those fields."""
    held: dict[str, list[Symbol]] = {}
    for field in index.outlines.children(class_id):
        if field.kind in _FIELD_KINDS and shown(field.id):
            for target in dict.fromkeys(_classes_named(index, field, set())):
                if shown(target):
                    held.setdefault(target, []).append(field)
    return held


def _classes_named(index: CodeIndex, symbol: Symbol, aliases: set[str]) -> list[str]:
    """The classes in a declaration's type, seen through aliases. Those that only qualify a name do not count."""
    found = []
    for piece, following in pairwise([*symbol.declaration.type.pieces, Piece(Role.PUNCTUATION)]):
        if (
            not piece.target
            or following.text.startswith(("::", "."))
            or not (target := index.outlines.find(piece.target))
        ):
            continue
        if target.kind in RECORD_KINDS:
            found.append(target.id)
        elif target.kind is Kind.TYPEDEF and target.id not in aliases:
            aliases.add(target.id)
            found += _classes_named(index, target, aliases)
    return found


def _bases(index: CodeIndex, key: str) -> list[Base]:
    symbol = None if key.startswith(_EXTERNAL) else index.outlines.symbol(key)
    return symbol.bases if symbol else []


def _key(base: Base) -> str:
    return base.target or _EXTERNAL + base.text


def _full_node(index: CodeIndex, key: str) -> Node:
    symbol = None if key.startswith(_EXTERNAL) else index.outlines.symbol(key)
    return Node("symbol", key, symbol.public_name or symbol.qualified_name) if symbol else Node("external", "", key[1:])


def _class_nodes(index: CodeIndex, hidden: dict[str, int]) -> list[Node]:
    """The first is the page's own. A name is qualified only where two boxes would read the same."""
    symbols = {key: index.outlines.symbol(key) for key in hidden if not key.startswith(_EXTERNAL)}
    uses = Counter(symbol.name for symbol in symbols.values() if symbol)
    nodes: list[Node] = []
    for key, count in hidden.items():
        node = _full_node(index, key)._replace(hidden=count, own=not nodes)
        symbol = symbols.get(key)
        nodes.append(node._replace(label=symbol.name) if symbol and uses[symbol.name] == 1 else node)
    return nodes
