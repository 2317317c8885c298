"""How a symbol stands to others: bases, overrides, variants, bindings, and what its code names."""

from collections import Counter
from collections.abc import Iterable, Iterator

from docgen.model.references import ReferenceKind
from docgen.model.relations import reachable
from docgen.model.symbols import CALLABLE_KINDS, Base, Kind, Symbol
from docgen.render.markup import ROOT, clip
from docgen.render.naming import call_name, condition_label, display_name, is_python, scope_name, separator
from docgen.render.placement import SCOPE_KINDS, has_page
from docgen.render.views.draft import Draft
from docgen.render.views.model import Link, LinkList

_LONGEST_TYPES = 60


def relations(draft: Draft, symbol: Symbol) -> list[LinkList]:
    """The lists that are not empty."""
    return [draft.link_list(title, links) for title, links in _relations(draft, symbol) if links]


def references(draft: Draft, symbol: Symbol) -> LinkList | None:
    """What the symbol's code names, once each. A target is a candidate if no use of it is exact."""
    if not draft.settings.references:
        return None
    exact: dict[str, bool] = {}
    for use in draft.index.references_from(symbol.id):
        exact[use.target] = use.exact or exact.get(use.target, False)
    for said_elsewhere in (symbol.parent, *(base.target for base in symbol.bases)):
        exact.pop(said_elsewhere or "", None)
    targets = [target for target in map(draft.index.outlines.symbol, exact) if target.kind not in SCOPE_KINDS]
    names = [_from_within(call_name(target), symbol) for target in targets]
    uses = Counter(names) if len(set(names)) < len(names) else {}
    links = [
        Link(_with_types(name, target) if uses.get(name, 1) > 1 else name, draft.href(target.id), "", exact[target.id])
        for name, target in zip(names, targets, strict=True)
    ]
    # Functions come first, because a long list is folded and they say most of what the code does.
    calls = {link for link, target in zip(links, targets, strict=True) if target.kind in CALLABLE_KINDS}
    links.sort(key=lambda link: (not link.exact, link not in calls, link.text.casefold(), link.href))
    return draft.link_list("References", links) if links else None


def _with_types(name: str, overload: Symbol) -> str:
    """Tells the overloads in one list apart."""
    if not name.endswith("()") or is_python(overload):
        return name
    types = clip(", ".join(parameter.type.text for parameter in overload.declaration.parameters), _LONGEST_TYPES)
    return f"{name[:-2]}({types})" + " const" * ("const" in overload.labels)


def _from_within(name: str, symbol: Symbol) -> str:
    """The name without the scopes that it shares with the symbol."""
    scope, joint = scope_name(symbol), separator(symbol)
    while scope and not name.startswith(scope + joint):
        scope = scope.rpartition(joint)[0]
    return name.removeprefix(scope + joint) if scope else name


def _relations(draft: Draft, symbol: Symbol) -> Iterator[tuple[str, list[Link]]]:
    index = draft.index
    if symbol.bases:
        yield "Bases" if is_python(symbol) else "Inherits", [_base(draft, symbol, base) for base in symbol.bases]
    possible = (base for base in symbol.bound_bases.get(symbol.id, ()) if not base.certain)
    yield "May inherit", draft.to_symbols(index.outlines.symbol(base.target) for base in possible if base.target)
    yield "Stands for", draft.to_symbols(map(index.outlines.symbol, symbol.aliased))
    yield "Subclasses" if is_python(symbol) else "Inherited by", draft.to_symbols(index.outlines.derived(symbol.id))
    yield from _overrides(draft, symbol)
    if symbol.primary:
        yield "Specialises", draft.to_symbols([index.outlines.symbol(symbol.primary)])
    if symbol.declaration.is_template and not symbol.primary:
        others = index.outlines.specialisations(symbol.id) if symbol.kind in ("class", "struct", "union") else ()
        yield "Specialisations", draft.to_symbols(other for other in others if other.parent == symbol.parent)
    if symbol.variants:
        variants = (one for one in map(index.outlines.symbol, symbol.variants) if not draft.documents(one))
        yield "Other variants", [draft.to_symbol(other, condition_label(other, other.condition)) for other in variants]
    if symbol.declared_by:
        yield "Declared by the macro", draft.to_symbols([index.outlines.symbol(symbol.declared_by)])
    if not is_python(symbol):
        if (
            symbol.parent
            and not has_page(symbol)
            and (parent := index.outlines.symbol(symbol.parent)).kind is Kind.NAMESPACE
        ):
            yield "Namespace", draft.to_symbols([parent])
        bound = {use.source for use in index.references_to(symbol.id) if use.kind is ReferenceKind.BINDING}
        yield "In Python as", draft.to_symbols(map(index.outlines.symbol, bound))
    elif symbol.parent and _is_reexported(symbol, index.outlines.symbol(symbol.parent)):
        yield "Defined in", [Link(index.outlines.symbol(symbol.parent).qualified_name, draft.href(symbol.parent))]
    if groups := [name for name in draft.docs.groups_of(symbol.id) if draft.urls.group(name) != draft.url]:
        yield "Topics", [Link(draft.docs.groups()[name].title, ROOT + draft.urls.group(name)) for name in groups]


def _is_reexported(symbol: Symbol, parent: Symbol) -> bool:
    return parent.kind in SCOPE_KINDS and display_name(symbol) != symbol.qualified_name


def _overrides(draft: Draft, symbol: Symbol) -> Iterator[tuple[str, list[Link]]]:
    python = is_python(symbol)
    if symbol.overrides:
        bases = [draft.index.outlines.symbol(id) for id in symbol.overrides]
        yield "Implements", _owners(draft, (base for base in bases if _is_abstract(base)))
        title = "Overrides" if python else "Reimplemented from"
        yield title, _owners(draft, (base for base in bases if not _is_abstract(base)))
    overridden_by = draft.index.outlines.overridden_by
    if overriders := reachable([symbol.id], lambda id: (each.id for each in overridden_by(id)))[1:]:
        title = "Implemented in" if _is_abstract(symbol) else "Overridden in" if python else "Reimplemented in"
        yield title, _owners(draft, map(draft.index.outlines.symbol, overriders))


def _is_abstract(method: Symbol) -> bool:
    return "pure" in method.labels or "abstract" in method.labels


def _base(draft: Draft, symbol: Symbol, base: Base) -> Link:
    note = " ".join(["virtual"] * base.virtual + [base.access] * (base.access != "public"))
    if base.target:
        return Link(base.text, draft.href(base.target), note)
    external = draft.context.external
    found = external.links_in(base.text, scope_name(symbol)) if external else []
    return Link(base.text, draft.external_href(found[0][2]) if found else "", note)


def _owners(draft: Draft, methods: Iterable[Symbol]) -> list[Link]:
    """Each method under its class's name."""
    return draft.to_symbols(methods, lambda method: scope_name(method) or method.name)
