"""`docgen refs`: callers and callees as a tree, and the path from one function to another."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import Literal

from msgspec import Struct

from docgen.export.records import Reference, Symbol
from docgen.paths.call_graph import RUNNABLE_KINDS, is_constructor
from docgen.paths.kernels import backend_of, is_python_function, kernel_graph
from docgen.paths.search import Chains
from docgen.query.index import Index
from docgen.query.names import display_name, place

Direction = Literal["callers", "callees"]
_MOST_SITES = 3


class Step(Struct):
    """A symbol, and how it is joined to the one before it."""

    id: str
    name: str
    language: str
    place: str
    kind: str | None = None
    """The reference's kind, or `override` or `constructor` on a path; None for the first symbol."""
    exact: bool = True
    through: str | None = None
    """The overridden method that the code names."""
    sites: list[str] = []
    """Each `file:line` of a use."""
    repeated: bool = False
    """Its own steps are shown elsewhere in the tree."""
    steps: "list[Step]" = []
    reason: str = ""
    """Why a hop leads here."""
    backend: str = ""
    """That of a hop; at the end of a chain to a kernel, the kernel's."""


def tree(index: Index, symbol: Symbol, direction: Direction, depth: int) -> Step:
    """Each symbol is opened once, where it is nearest to the root."""
    root = _step(symbol)
    opened = {symbol.id}
    queue = deque([(root, depth)])
    while queue:
        step, levels = queue.popleft()
        step.steps = list(_neighbours(index, index.symbol(step.id), direction))
        for following in step.steps if levels > 1 else ():
            following.repeated = following.id in opened
            if not following.repeated:
                opened.add(following.id)
                queue.append((following, levels - 1))
    return root


def chain(index: Index, path: Sequence[Symbol]) -> list[Step]:
    """The steps of what `Index.path` found."""
    steps = [_step(path[0])]
    for source, target in pairwise(path):
        step = _step(target, [use for use in index.callees(source) if use.target == target.id])
        step.kind = step.kind or ("override" if source.id in target.overrides else "constructor")
        steps.append(step)
    return steps


def kernel_chains(index: Index, symbol: Symbol) -> list[list[Step]]:
    """From a function to each kernel that it reaches, by backend; or to a kernel from each public Python function."""
    backends = {each.id: backend for each in index.symbols if (backend := backend_of(each.labels, each.language))}
    symbols, bases = {each.id: each for each in index.symbols}, {each.id: each.bases for each in index.symbols}
    if symbol.id in backends:
        graph = kernel_graph(symbols, index.references, bases, [symbol.id])
        starts = (each for each in map(index.symbol, graph) if each.public and is_python_function(each))
        found = [Chains(graph, start.id).to(symbol.id) for start in starts if start.id not in backends]
    else:
        chains = Chains(kernel_graph(symbols, index.references, bases, backends), symbol.id)
        found = [chains.to(id) for id in chains.reached() if id in backends]
    paths = [chain(index, [index.symbol(id) for id in ids]) for ids in found if ids]
    for steps in paths:
        steps[-1].backend = backends[steps[-1].id]
    return sorted(paths, key=lambda steps: (steps[-1].backend, len(steps), steps[0].name, steps[-1].name))


def kernel_lines(paths: Sequence[Sequence[Step]]) -> Iterator[str]:
    """Each backend, and under it the chains as trees, which say their common start once."""
    for backend, own in groupby(paths, lambda steps: steps[-1].backend):
        yield backend
        shown: list[str] = []
        for lines in sorted([_line(step) for step in steps] for steps in own):
            common = next((at for at, (new, old) in enumerate(zip_longest(lines, shown)) if new != old), len(lines))
            yield from (f"{'  ' * (at + 1)}{'-> ' * bool(at)}{lines[at]}" for at in range(common, len(lines)))
            shown = lines


def tree_lines(root: Step, direction: Direction) -> Iterator[str]:
    """One line for each step, indented by its depth."""
    arrow = "<-" if direction == "callers" else "->"
    yield _line(root)
    stack = [(step, 1) for step in reversed(root.steps)]
    while stack:
        step, level = stack.pop()
        yield f"{'  ' * level}{arrow} {_line(step)}"
        stack.extend((following, level + 1) for following in reversed(step.steps))
    if not root.steps:
        yield f"  no {direction}"


def chain_lines(steps: Sequence[Step]) -> list[str]:
    """One line for each step."""
    return [_line(steps[0]), *(f"  -> {_line(step)}" for step in steps[1:])]


def _neighbours(index: Index, symbol: Symbol, direction: Direction) -> Iterator[Step]:
    uses = defaultdict(list)
    if direction == "callers":
        for use in index.callers(symbol):
            uses[use.source].append(use)
    else:
        # Calling a class runs its constructor.
        members = [] if symbol.kind in RUNNABLE_KINDS else index.members(symbol)
        for owner in [symbol, *filter(is_constructor, members)]:
            for use in index.callees(owner):
                uses[use.target].append(use)
    for id, joining in uses.items():
        step = _step(index.symbol(id), joining)
        if direction == "callers" and all(use.target != symbol.id for use in joining):
            step.through = display_name(index.symbol(joining[0].target))
        yield step


def _step(symbol: Symbol, uses: Sequence[Reference] = ()) -> Step:
    step = Step(symbol.id, display_name(symbol), symbol.language, place(symbol))
    if uses:
        step.kind = "call" if any(use.kind == "call" for use in uses) else uses[0].kind
        step.exact = any(use.exact for use in uses if use.kind == step.kind)
        if all(use.reason for use in uses if use.kind == step.kind):
            step.reason, step.backend = next((use.reason, use.backend) for use in uses if use.kind == step.kind)
        step.sites = list(dict.fromkeys(f"{use.file}:{use.line}" for use in uses))
    return step


def _line(step: Step) -> str:
    more = len(step.sites) - _MOST_SITES
    places = ", ".join(step.sites[:_MOST_SITES] or [step.place]) + (f" and {more} more" if more > 0 else "")
    remarks = [
        step.kind if step.kind != "call" else None,
        step.reason,
        step.backend and f"on {step.backend}",
        None if step.exact else "possible",
        step.through and f"through {step.through}",
        "repeated" if step.repeated else None,
    ]
    remark = ", ".join(filter(None, remarks))
    return f"{step.name}  {places}" + (f"  ({remark})" if remark else "")
