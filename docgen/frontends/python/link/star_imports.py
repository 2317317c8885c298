"""Which modules' names reach which others through `from module import *`, however long the chain."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from docgen.frontends.python.link.entities import Module
from docgen.model.relations import inverted


class StarImports:
    """A set of modules is an integer, with one bit for each module in the order of `modules`.

    `passes_on` has the modules whose names a module hands on to those that import it with a star.
    """

    def __init__(self, modules: Sequence[Module], passes_on: Mapping[Module, Sequence[Module]]) -> None:
        self._modules, self._passes_on = modules, passes_on
        self._positions = {module: position for position, module in enumerate(modules)}
        takers = inverted(passes_on)
        self.order = _postorder(passes_on)
        """Each module after those that it imports, as far as cycles allow."""
        self._sources, self._takers = self._closure(passes_on), self._closure(takers)

    def set_of(self, modules: Iterable[Module]) -> int:
        """The set of these modules."""
        return sum({1 << self._positions[module] for module in modules if module in self._positions})

    def members(self, modules: int) -> Iterator[Module]:
        """The modules of a set, in order."""
        while modules:
            yield self._modules[(modules & -modules).bit_length() - 1]
            modules &= modules - 1

    def sources(self, module: Module) -> int:
        """The modules whose names `from module import *` binds, itself included."""
        return self._sources.get(module) or self.set_of([module])

    def takers(self, module: Module) -> int:
        """The modules that hand on the names of this one, itself included."""
        return self._takers.get(module) or self.set_of([module])

    def providers(self, imported: Sequence[Module], candidates: int, passed: set[Module]) -> Iterator[Module]:
        """Those of `candidates` that star imports of these modules lead to, the one whose name prevails first.

        `passed` collects the modules whose own star imports were followed, which ends a cycle.
        """
        stack = [reversed(imported)]
        while stack:
            module = next(stack[-1], None)
            if module is None:
                stack.pop()
                continue
            reached = candidates & self.sources(module)
            yield from self.members(reached if reached.bit_count() == 1 else reached & self.set_of([module]))
            if reached.bit_count() > 1 and module not in passed:
                passed.add(module)
                stack.append(reversed(self._passes_on.get(module, ())))

    def _closure(self, edges: Mapping[Module, Sequence[Module]]) -> dict[Module, int]:
        """In postorder one pass is enough without cycles; passes in turn from both ends settle those."""
        order = _postorder(edges)
        reach = {module: self.set_of([module]) for module in order}
        before = None
        while reach != before:
            before = dict(reach)
            for module in order:
                for other in edges.get(module, ()):
                    reach[module] |= reach[other]
            order.reverse()
        return reach


def _postorder(edges: Mapping[Module, Sequence[Module]]) -> list[Module]:
    order: list[Module] = []
    path: list[Module] = []
    stack, seen = [iter(edges)], set()
    while stack:
        module = next(stack[-1], None)
        if module is None:
            stack.pop()
            order += [path.pop()] if path else []
        elif module not in seen:
            seen.add(module)
            path.append(module)
            stack.append(iter(edges.get(module, ())))
    return order
