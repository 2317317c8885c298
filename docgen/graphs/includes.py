"""Include and import graphs, in both directions."""

from collections import Counter
from pathlib import PurePosixPath

from docgen.graphs.diagram import Arrow, Diagram, Edge, Node, Subject, more_node
from docgen.graphs.pruning import MAX_NODES, Neighbourhood, cycle_through, explore
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import Language

_EXTERNAL = "\0"


def includes_diagram(index: CodeIndex, path: str) -> Diagram | None:
    """What a file includes, directly or not. Of undocumented headers, only its own are shown."""
    file = index.file(path)
    if not file.includes:
        return None
    external = [_EXTERNAL + include.spelling.strip('"<>') for include in file.includes if include.target is None]

    def neighbours(key: str) -> list[str]:
        return _included(index, key) + (external if key == path else [])

    return _diagram(index, explore(path, neighbours, _cycle(index, path)), inward=False)


def included_by_diagram(index: CodeIndex, path: str) -> Diagram | None:
    """The files that include a file, directly or not."""
    if not index.includers(path):
        return None
    return _diagram(index, explore(path, index.includers, _cycle(index, path)[::-1]), inward=True)


def _included(index: CodeIndex, path: str) -> list[str]:
    return [] if path.startswith(_EXTERNAL) else index.included(path)


def _cycle(index: CodeIndex, path: str) -> list[str]:
    if not index.includers(path):
        return []
    cycle = cycle_through(path, lambda key: _included(index, key))
    return cycle if len(cycle) < MAX_NODES else []


def _diagram(index: CodeIndex, found: Neighbourhood, inward: bool) -> Diagram:
    file = index.file(found.keys[0])
    subject: Subject = "imports" if file.language is Language.PYTHON else "includes"
    labels = short_paths(found.keys)
    arrow: Arrow = "first" if inward else "second"
    edges = _edges(found, arrow)
    drawn = {edge[:2] for edge in edges} | {(edge.second, edge.first) for edge in edges if edge.arrow == "both"}
    undrawn = Counter(first for first, _ in set(found.pairs) - drawn)
    nodes = [_node(key, labels[place], found.hidden[place] + undrawn[place]) for place, key in enumerate(found.keys)]
    nodes[0] = nodes[0]._replace(own=True)
    if found.rest:
        edges.append(Edge(0, len(nodes), "plain", arrow))
        nodes.append(more_node(len(found.rest)))
    title = f"Files that {subject[:-1]} {labels[0]}" if inward else f"What {labels[0]} {subject}"
    return Diagram(subject, title, nodes, edges, [_node(key, key) for key in found.rest])


def _edges(found: Neighbourhood, arrow: Arrow) -> list[Edge]:
    """Two files that include each other share one edge."""
    if len(found.pairs) < len(found.keys):
        return [Edge(*pair, "plain", arrow) for pair in found.pairs]
    from docgen.graphs.thinning import thin  # networkx is slow to import, and trees do without it.

    pairs, cyclic = thin(len(found.keys), tuple(found.pairs))
    edges = []
    for pair in pairs:
        mutual = pair[0] != pair[1] and pair[::-1] in cyclic
        if not (mutual and pair[::-1] < pair and pair[::-1] in pairs):
            edges.append(Edge(*pair, "cycle" if pair in cyclic else "plain", "both" if mutual else arrow))
    return edges


def _node(key: str, label: str, hidden: int = 0) -> Node:
    if key.startswith(_EXTERNAL):
        return Node("external", "", key[1:])
    return Node("file", key, label, key if key != label else "", hidden)


def short_paths(paths: list[str]) -> list[str]:
    """Each path's last part, with as many folders as tell it from the others."""
    labels = [path.rpartition("/")[2] for path in paths]
    uses = Counter(labels)
    for place, path in enumerate(paths):
        if uses[labels[place]] > 1 or labels[place].startswith("__init__."):
            parts = PurePosixPath(path).parts
            tails = ("/".join(parts[-count:]) for count in range(2, len(parts)))
            unique = (tail for tail in tails if sum(f"/{other}".endswith(f"/{tail}") for other in paths) == 1)
            labels[place] = next(unique, path)
    return labels
