"""Which directories include or import from which."""

from bisect import bisect_left
from collections import Counter
from itertools import takewhile

from docgen.graphs.diagram import Diagram, Edge, Node, more_node
from docgen.graphs.pruning import MAX_FAN
from docgen.index.code_index import CodeIndex

Weights = Counter[tuple[str, str]]

_MAX_EDGES = 22
_MAX_SIDE = 10


def directory_diagrams(index: CodeIndex, path: str) -> list[Diagram]:
    """How a directory stands to the rest of the tree, and how its subdirectories stand to each other."""
    path = "" if path == "." else path
    users: Counter[str] = Counter()
    used: Counter[str] = Counter()
    inner: Weights = Counter()
    for (source, target), count in _folder_weights(index, path).items():
        source_part, target_part = _part_of(path, source), _part_of(path, target)
        if source_part is None and target_part is not None:
            users[_where_it_parts(path, source)] += count
        elif source_part is not None and target_part is None:
            used[_where_it_parts(path, target)] += count
        elif source_part is not None and target_part is not None and source_part != target_part:
            inner[source_part, target_part] += count
    return ([_outer(path, users, used)] if users or used else []) + ([_inner(path, inner)] if inner else [])


def _folder_weights(index: CodeIndex, path: str) -> Weights:
    """How many includes lead from one folder to another, of those with an end under `path`."""
    prefix = path + "/" if path else ""
    pairs = []
    targets = index.include_targets()
    files = list(targets)
    for file in takewhile(lambda file: file.startswith(prefix), files[bisect_left(files, prefix) :]):
        pairs += [(file, target) for target in targets[file]]
        pairs += [(other, file) for other in index.includers(file) if not other.startswith(prefix)]
    return Counter((source.rpartition("/")[0], target.rpartition("/")[0]) for source, target in pairs)


def _part_of(path: str, folder: str) -> str | None:
    """The subdirectory of `path` that holds `folder`; `path` for itself, and None for a folder outside."""
    prefix = path + "/" if path else ""
    if folder == path:
        return path
    return prefix + folder[len(prefix) :].partition("/")[0] if folder.startswith(prefix) else None


def _where_it_parts(path: str, folder: str) -> str:
    """An outside folder, cut one level below the first in which it differs, but no deeper than `path`."""
    ours, theirs = path.split("/"), folder.split("/")
    shared = next(
        (place for place, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), len(theirs)
    )
    return "/".join(theirs[: min(shared + 2, len(ours))])


def _outer(path: str, users: Counter[str], used: Counter[str]) -> Diagram:
    nodes = [Node("directory", path, _name(path), own=True)]
    edges: list[Edge] = []
    rest: set[str] = set()
    for side in (users, used):
        ranked = sorted(side, key=lambda key: (-side[key], key))
        drawn = ranked if len(ranked) <= _MAX_SIDE + 1 else ranked[:_MAX_SIDE]
        boxes = [Node("directory", key, _name(key)) for key in drawn]
        boxes += [more_node(len(ranked) - len(drawn))] if drawn != ranked else []
        rest.update(ranked[len(drawn) :])
        for box in boxes:
            ends = (len(nodes), 0) if side is users else (0, len(nodes))
            title = _uses(side[box.key]) if box.kind == "directory" else ""
            edges.append(Edge(*ends, title=title))
            nodes.append(box)
    unseen = [Node("directory", key, _name(key)) for key in sorted(rest)]
    return Diagram("directory", f"Directories that use {_name(path)}, and that it uses", nodes, edges, unseen)


def _inner(path: str, weights: Weights) -> Diagram:
    """The heaviest dependencies. Two directories that use each other share one edge, led by the heavier use."""
    leading = [pair for pair, count in weights.items() if (count, pair) > (weights[pair[::-1]], pair[::-1])]
    position: dict[str, int] = {}
    edges: list[Edge] = []
    left_out: Counter[str] = Counter()
    for first, second in sorted(leading, key=lambda pair: (-weights[pair], pair)):
        if len(edges) == _MAX_EDGES or len(position.keys() | {first, second}) > MAX_FAN:
            left_out[first] += 1
            left_out[second] += second not in position
            continue
        ends = position.setdefault(first, len(position)), position.setdefault(second, len(position))
        title, back = _uses(weights[first, second]), weights[second, first]
        edges.append(Edge(*ends, "mutual", "both", f"{title}, and {back} back") if back else Edge(*ends, title=title))
    nodes = [
        Node("directory", key, _name(key.rpartition("/")[2]), hidden=left_out[key], own=key == path) for key in position
    ]
    rest = [Node("directory", key, _name(key)) for key in sorted(left_out) if key not in position]
    nodes += [more_node(len(rest))] if rest else []
    return Diagram("directory", f"Dependencies inside {_name(path)}", nodes, edges, rest)


def _name(folder: str) -> str:
    return f"{folder or '.'}/"


def _uses(count: int) -> str:
    return "1 use" if count == 1 else f"{count} uses"
