"""Which functions reach which kernels. No result holds a line number, so most edits change none."""

from collections import defaultdict
from operator import attrgetter

from msgspec import Struct, msgpack

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import Kind
from docgen.paths.call_graph import CallGraph
from docgen.paths.kernels import backend_of, is_python_function, kernel_graph
from docgen.paths.search import Chains
from docgen.runtime.store import decoder
from docgen.runtime.tracking import memoised, stored


class _Node(Struct, array_like=True, gc=False):
    """What paths need of a symbol."""

    id: str
    qualified_name: str
    kind: str
    language: str
    parent: str | None
    labels: list[str]
    overrides: list[str]
    bases: list[str]


class _Edge(Struct, frozen=True, array_like=True, gc=False):
    """What they need of a reference."""

    source: str
    target: str
    kind: str
    exact: bool
    reason: str
    backend: str


_NAMED_FIELDS, _TARGET = attrgetter(*_Node.__struct_fields__[:-1]), attrgetter("target")
_MAY_BE_LONE = (Kind.FUNCTION, Kind.VARIABLE, Kind.MACRO)


class KernelPaths:
    """A chain is a list of ids, with both its ends."""

    def __init__(self, index: CodeIndex, docs: Documentation) -> None:
        self._index, self._docs = index, docs

    @stored
    def kernels(self) -> dict[str, str]:
        """The backend of each."""
        return {each.id: backend_of(each.labels, each.language) for each in self._index.outlines.kernels()}

    @memoised
    def exist(self) -> bool:
        return bool(self.kernels())

    @memoised
    def chains_from(self, id: str) -> list[list[str]]:
        """To each kernel that a function reaches, nearest first."""
        kernels, chains = self.kernels(), Chains(self._graph(), id)
        return [chains.to(end) for end in chains.reached() if end in kernels and end != id]

    @memoised
    def origins(self, kernel: str) -> list[str]:
        """The public Python functions that reach a kernel, nearest first."""
        return self.all_origins().get(kernel, [])

    @memoised
    def chain(self, start: str, kernel: str) -> list[str]:
        return next(chain for chain in self.chains_from(start) if chain[-1] == kernel)

    @stored
    def all_origins(self) -> dict[str, list[str]]:
        """By kernel."""
        kernels, graph, found = self.kernels(), self._graph(), defaultdict(list)
        for id in graph:
            if (
                id not in kernels
                and is_python_function(self._index.outlines.symbol(id))
                and self._docs.interface.is_public(id)
            ):
                chains = Chains(graph, id)
                for kernel in filter(kernels.__contains__, chains.reached()):
                    found[kernel].append((len(chains.to(kernel)), id))
        return {kernel: [id for _, id in sorted(origins)] for kernel, origins in sorted(found.items())}

    @stored
    def _graph(self) -> CallGraph:
        paths = ("", *self._index.paths())
        nodes = {node.id: node for path in paths for node in decoder(list[_Node]).decode(self._nodes_in(path))}
        edges = (edge for path in paths for edge in decoder(list[_Edge]).decode(self._edges_in(path)))
        return kernel_graph(nodes, edges, {id: node.bases for id, node in nodes.items()}, self.kernels())

    @stored
    def _nodes_in(self, path: str) -> bytes:
        """Encoded, as the edges are, since they are many and seldom read. A lone function or value is on no path."""
        symbols = (
            each
            for each in self._index.outlines.homed_in(path)
            if each.kind not in _MAY_BE_LONE
            or backend_of(each.labels, each.language)
            or self._index.has_references(each.id)
        )
        return msgpack.encode([(*_NAMED_FIELDS(each), [*filter(None, map(_TARGET, each.bases))]) for each in symbols])

    @stored
    def _edges_in(self, path: str) -> bytes:
        uses = (use for use in self._index.references_in(path) if use.source)
        return msgpack.encode(list(dict.fromkeys(map(attrgetter(*_Edge.__struct_fields__), uses))))
