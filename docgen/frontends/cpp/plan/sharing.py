"""A tree of precompiled headers in which each holds only headers that all of its users include.

So no unit sees a project header that it would not see alone. Only the C++ standard library is shared more widely.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.frontends.cpp.infer.graph import IncludeEdge, IncludeGraph, Likelihood
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.libraries import STANDARD
from docgen.frontends.cpp.text.directives import Directives

_WORTH_A_NODE = 400
"""In units of `Scan.weight`: about the time of one more job."""
_DEEPEST = 14
_LONGEST_CHAIN = 7
"""Clang 22 copies all skipped ranges of a chain into each new link, so their number doubles with every link."""
_KEPT_LINKS = 3


class Header(NamedTuple):
    """A header that can be included ahead of its unit."""

    name: str
    """A path, or `<name>` for one outside the project."""
    after: frozenset[str] = frozenset()
    """The earlier files that share a macro with it. Units that differ in these do not share it."""


_Wanted = dict[str, dict[Header, None]]
"""The headers of each main file that could go ahead of it."""


@dataclass
class PchNode:
    """One precompiled header, chained on its parent's."""

    headers: list[Header] = field(default_factory=list)
    children: list["PchNode"] = field(default_factory=list)
    mains: list[str] = field(default_factory=list)

    def all_mains(self) -> Iterator[str]:
        yield from self.mains
        for child in self.children:
            yield from child.all_mains()


class Sharing:
    """Plans for one graph. `excluded` files are never precompiled, and nor are those that include them."""

    def __init__(self, graph: IncludeGraph, excluded: Collection[str], library: Collection[str]) -> None:
        self._graph, self._scans, self._excluded, self._library = (
            graph,
            graph.sources.scans,
            frozenset(excluded),
            library,
        )
        self._partners: dict[str, frozenset[str] | None] = {}
        self._repeatable: dict[str, bool] = {}
        self._weights: dict[str, int] = {}

    def tree(self, mains: list[str], earlier: PchNode, affected: frozenset[str]) -> PchNode:
        """The root has no headers of its own. It follows an `earlier` tree as far as that has no `affected` file."""
        root = PchNode()
        self._follow(root, {main: self._leading_headers(main) for main in mains}, earlier, affected, 0)
        _shorten([root])
        return root

    def _follow(self, node: PchNode, wanted: _Wanted, earlier: PchNode, affected: frozenset[str], depth: int) -> None:
        """Those precompiled headers are built already, so each pays even for one unit."""
        reach = self._graph.closures.reach
        for model in earlier.children:
            needed = set(model.headers)
            group = [main for main, headers in wanted.items() if headers.keys() >= needed]
            if group and all(each.name.startswith("<") or affected.isdisjoint(reach(each.name)) for each in needed):
                node.children.append(child := PchNode(model.headers))
                rest = {main: {each: None for each in wanted.pop(main) if each not in needed} for main in group}
                self._follow(child, rest, model, affected, depth + 1)
        self._split(node, wanted, depth)

    def _leading_headers(self, main: str) -> dict[Header, None]:
        """In the order in which the preprocessor enters them."""
        found: dict[Header, None] = {}
        entered, finished, opened = {main}, set[str](), set[str]()
        stack: list[tuple[str, Iterator[IncludeEdge]]] = [(main, iter(self._graph.edges(main)))]
        while stack:
            path, edges = stack[-1]
            edge = next(edges, None)
            target = edge.found.path if edge else ""
            if edge and target in entered:
                continue
            if edge and edge.line.leading and not target:
                found.update(dict.fromkeys(self._outside(edge)))
                continue
            is_early = edge is not None and edge.line.leading and edge.chance is Likelihood.CERTAIN
            partners = self._partners_of(target, main) if is_early else None
            if partners is not None:
                if self._is_repeatable(target):
                    found[Header(target, partners & finished)] = None
                entered.add(target)
                stack.append((target, iter(self._graph.edges(target))))
            elif is_early and target not in self._excluded:
                # It cannot go ahead, nor can what follows it; but its own first headers may.
                entered.add(target)
                opened.add(target)
                stack.append((target, iter(self._graph.edges(target))))
            else:
                # What follows may lean on what went before, so it comes only with this file as a whole.
                while (path := stack.pop()[0]) in opened:
                    pass
                rest = self._graph.reach(path) - {each for each, _ in stack}
                entered |= rest
                finished |= rest
        return found

    def _outside(self, edge: IncludeEdge) -> list[Header]:
        is_there = edge.found.outcome in (Outcome.EXTERNAL, Outcome.STAND_IN) and edge.chance is Likelihood.CERTAIN
        name = f"<{edge.line.name}>"
        is_shared = edge.line.angled and edge.line.name not in self._library and name not in self._excluded
        return [Header(name)] if is_there and is_shared else []

    def _partners_of(self, path: str, main: str) -> frozenset[str] | None:
        """None if neither the header nor what follows it can be precompiled."""
        reach = self._graph.reach(path)
        if path not in self._partners:
            partners = self._graph.macros.partners
            # One that is not repeatable stays with the unit. Those after it can go ahead unless it has macros.
            is_harmless = self._is_repeatable(path) or not self._scans[path].directives.defines
            usable = is_harmless and self._excluded.isdisjoint(reach)
            related = frozenset(other for each in reach & partners.keys() for other in partners[each])
            self._partners[path] = related - reach if usable else None
        return None if main in reach else self._partners[path]

    def _is_repeatable(self, path: str) -> bool:
        """Whether including the header again adds nothing, by a guard or otherwise."""
        if path not in self._repeatable:
            directives = self._scans[path].directives
            self._repeatable[path] = directives.guarded
            if not directives.guarded and not directives.has_code:
                once = _once_only(directives)
                # A single-header library has its implementation behind a macro, after the guarded part.
                tolerated = Likelihood.MAYBE if once else Likelihood.NEVER
                self._repeatable[path] = all(
                    index in once or self._graph.chance(branch.condition) <= tolerated
                    for index, branch in enumerate(directives.branches)
                    if branch.has_code
                ) and all(
                    edge.line.branch in once
                    or edge.chance <= tolerated
                    or not edge.found.path
                    or self._is_repeatable(edge.found.path)
                    for edge in self._graph.edges(path)
                )
        return self._repeatable[path]

    def _weight(self, header: Header) -> int:
        """With the headers that can only come as a part of it."""
        name = header.name
        if not name.startswith("<"):
            if name not in self._weights:
                late = (
                    each
                    for each in self._graph.edges(name)
                    if not each.line.leading or each.chance < Likelihood.CERTAIN
                )
                bound = {name}.union(*(self._graph.reach(each.found.path) for each in late if each.found.path))
                self._weights[name] = sum(self._scans[path].weight for path in bound)
            return self._weights[name]
        if name.startswith("<sys/") or (name[1:-1] in STANDARD and "." in name):
            return 64
        return 4096 if "intrin" in name or "/" in name else 512

    def _split(self, node: PchNode, wanted: _Wanted, depth: int) -> None:
        """Give each heavy, widely used header a child with its users and all else that those have in common."""
        users: dict[Header, set[str]] = {}
        for main, headers in wanted.items():
            for header in headers:
                users.setdefault(header, set()).add(main)
        weights = {header: self._weight(header) for header, mains in users.items() if len(mains) > 1}
        candidates = list(weights)
        left = set(wanted)
        while depth < _DEEPEST and (candidates := [header for header in candidates if len(users[header]) > 1]):
            best = max(candidates, key=lambda header: (len(users[header]) - 1) * weights[header])
            group = sorted(users[best])
            common = [header for header in wanted[group[0]] if users[header] >= users[best]]
            if (len(group) - 1) * sum(weights[header] for header in common) >= _WORTH_A_NODE:
                node.children.append(child := PchNode(common))
                done = set(common)
                rest = {main: {header: None for header in wanted[main] if header not in done} for main in group}
                self._split(child, rest, depth + 1)
                left.difference_update(group)
                for main in group:
                    for header in wanted[main]:
                        users[header].discard(main)
            else:
                candidates.remove(best)
        node.mains += sorted(left)


def _shorten(chain: list[PchNode]) -> None:
    """Where a chain would grow too long, its last link takes in the few before it and moves up."""
    node = chain[-1]
    if len(chain) > _LONGEST_CHAIN and node.children:
        chain[-2].children.remove(node)
        node.headers = [header for link in chain[_KEPT_LINKS + 1 :] for header in link.headers]
        chain[_KEPT_LINKS].children.append(node)
        chain = [*chain[: _KEPT_LINKS + 1], node]
    for child in list(node.children):
        _shorten([*chain, child])
    node.children = [child for child in node.children if child.children or child.mains]


def _once_only(directives: Directives) -> set[int]:
    """The branches that define the macro whose absence they test, and all within them."""
    defined = {(define.branch, f"!defined({define.name})") for define in directives.defines}
    once: set[int] = set()
    for index, branch in enumerate(directives.branches):
        if branch.parent in once or (index, branch.test) in defined:
            once.add(index)
    return once
