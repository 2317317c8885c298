"""Which functions reach which kernels. No result holds a line number, so most edits change none."""

from collections import defaultdict

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.paths.call_graph import CallGraph
from docgen.paths.kernels import backend_of, is_python_function, kernel_graph
from docgen.paths.search import Chains
from docgen.runtime.tracking import memoised, stored


class KernelPaths:
    """A chain is a list of ids, with both its ends."""

    def __init__(self, index: CodeIndex, docs: Documentation) -> None:
        self._index, self._docs = index, docs

    @memoised
    def kernels(self) -> dict[str, str]:
        """The backend of each."""
        symbols = (symbol for symbol in self._index.symbols() if symbol.labels)
        return {symbol.id: backend for symbol in symbols if (backend := backend_of(symbol.labels, symbol.language))}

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
        return self._all_origins().get(kernel, [])

    @memoised
    def chain(self, start: str, kernel: str) -> list[str]:
        return next(chain for chain in self.chains_from(start) if chain[-1] == kernel)

    @stored
    def _all_origins(self) -> dict[str, list[str]]:
        kernels, graph, found = self.kernels(), self._graph(), defaultdict(list)
        for id in graph:
            if id not in kernels and is_python_function(self._index.symbol(id)) and self._docs.interface.is_public(id):
                chains = Chains(graph, id)
                for kernel in filter(kernels.__contains__, chains.reached()):
                    found[kernel].append((len(chains.to(kernel)), id))
        return {kernel: [id for _, id in sorted(origins)] for kernel, origins in sorted(found.items())}

    @memoised
    def _graph(self) -> CallGraph:
        symbols = {symbol.id: symbol for symbol in self._index.symbols()}
        bases = {id: [base.target for base in symbol.bases if base.target] for id, symbol in symbols.items()}
        return kernel_graph(symbols, self._index.references(), bases, self.kernels())
