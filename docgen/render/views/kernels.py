"""The kernels that a function reaches, the Python functions that reach a kernel, and the index of kernels."""

from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup

from docgen.model.references import ReferenceKind
from docgen.model.symbols import Symbol
from docgen.paths.kernels import backend_of
from docgen.render.markup import ROOT
from docgen.render.naming import display_name
from docgen.render.views.draft import Draft
from docgen.render.views.model import NOTHING, Chain, ChainGroup, ChainStep, Link, TreeRow
from docgen.render.views.trees import flatten

_MOST_CHAINS = 8
_MOST_ENDS = 40
"""For each backend. The page counts the rest, which `docgen refs --kernels` prints."""


def kernel_chains(draft: Draft, symbol: Symbol) -> list[ChainGroup]:
    """Kernels that one place chooses among share a chain."""
    paths, index = draft.context.kernel_paths, draft.index
    if not (draft.settings.references and paths.exist()):
        return []
    by_backend: dict[str, dict[tuple[str, ...], list[str]]] = {}
    for *way, kernel in paths.chains_from(symbol.id):
        backend = backend_of(index.outlines.symbol(kernel).labels, index.outlines.symbol(kernel).language)
        by_backend.setdefault(backend, {}).setdefault(tuple(way), []).append(kernel)
    groups = [_to_kernels(draft, backend, ways) for backend, ways in sorted(by_backend.items())]
    if backend_of(symbol.labels, symbol.language) and (origins := paths.origins(symbol.id)):
        chains = [
            Chain(
                [draft.to_symbol(index.outlines.symbol(id))],
                _steps(draft, paths.chain(id, symbol.id)[:-1], [symbol.id]),
            )
            for id in origins[:_MOST_CHAINS]
        ]
        others = [draft.to_symbol(index.outlines.symbol(id)) for id in origins[_MOST_CHAINS:_MOST_ENDS]]
        groups.append(ChainGroup("Reached from Python", len(origins), chains, others))
    return groups


def _to_kernels(draft: Draft, backend: str, ways: dict[tuple[str, ...], list[str]]) -> ChainGroup:
    chains, others, room = list[Chain](), list[Link](), _MOST_ENDS
    for way, kernels in ways.items():
        shown, room = kernels[:room], max(room - len(kernels), 0)
        links = [draft.to_symbol(draft.index.outlines.symbol(id)) for id in shown]
        if links and len(chains) < _MOST_CHAINS:
            chains.append(Chain(links, _steps(draft, way, shown)))
        else:
            others += links
    return ChainGroup(f"Reaches {backend} kernels", sum(map(len, ways.values())), chains, others)


def _steps(draft: Draft, way: Sequence[str], ends: Sequence[str]) -> list[ChainStep]:
    """The first has no reason. The last names a kernel only if there is one."""
    steps = [ChainStep(draft.to_symbol(draft.index.outlines.symbol(way[0])))]
    steps += [_step(draft, source, [target]) for source, target in pairwise(way)]
    return [*steps, _step(draft, way[-1], ends)]


def _step(draft: Draft, source: str, targets: Sequence[str]) -> ChainStep:
    index, target = draft.index, draft.index.outlines.symbol(targets[0])
    link = draft.to_symbol(target) if len(targets) == 1 else Link(f"one of these {len(targets)}")
    uses = [use for use in index.references_from(source) if use.target == target.id and use.kind in ("call", "binding")]
    if not uses:
        return ChainStep(link, "overrides it" if target.overrides else "its constructor")
    use = max(uses, key=lambda each: (each.exact, bool(each.reason)))
    reason = use.reason or (
        "binding" if use.kind is ReferenceKind.BINDING else "call" if use.exact else "possible call"
    )
    href = ROOT + draft.urls.source(use.file, use.line) if draft.settings.source_pages else ""
    if not index.find_file(use.file):  # A table of operators is no source file.
        href = ""
    site = Link(f"{use.file.rpartition('/')[2]}:{use.line}", href)
    return ChainStep(link, f"{reason}, on {use.backend}" if use.backend else reason, site)


def kernel_tree(draft: Draft) -> list[TreeRow]:
    """All kernels, under their backends."""
    backends: dict[str, list[str]] = {}
    for id, backend in draft.context.kernel_paths.kernels().items():
        if draft.urls.symbol(id):
            backends.setdefault(backend, []).append(id)
    for ids in backends.values():
        ids.sort(key=lambda id: (display_name(draft.index.outlines.symbol(id)).casefold(), id))

    def describe(node: str) -> tuple[Link, str, Markup]:
        if node in backends:
            return Link(f"{node} ({len(backends[node])})"), "backend", NOTHING
        return (
            Link(display_name(draft.index.outlines.symbol(node)), draft.href(node)),
            "kernel",
            draft.prose(draft.docs.brief(node)),
        )

    return flatten(sorted(backends), lambda node: backends.get(node, ()), describe)
