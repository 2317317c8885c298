"""Which names mean something else to the rest of the tree, after some files were linked again."""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from docgen.frontends.cpp.link.linked_files import RESTATED, WORD, LinkedFile
from docgen.frontends.cpp.plan.replay import FarReachingEdit
from docgen.layers.views import bare_name, first_outline, home
from docgen.model.relations import grouped, reachable
from docgen.model.symbols import Kind, Symbol

_LEAVES = frozenset({Kind.FUNCTION, Kind.METHOD, Kind.DESTRUCTOR, Kind.FIELD})
"""A look-up comes upon one of these only by a name that its own file has."""
_UNNAMED = ("operator->", "operator[]")
"""But for these."""
_Linked = tuple[list[Symbol], Mapping[str, LinkedFile]]
_Shape = tuple[Symbol, list[str]]
"""An outline and its traits."""


def changed_names(before: _Linked, after: _Linked, included: Container[str]) -> tuple[set[str], set[str]]:
    """The first words of the names of leaves, and those of the rest, which can also be reached through others."""
    if any(path in included and file.imports != after[1][path].imports for path, file in before[1].items()):
        raise FarReachingEdit("a header makes other names visible")
    old, new = _shapes(*before, included), _shapes(*after, included)
    leaves, others = set[str](), set[str]()
    for word in old.keys() | new.keys():
        one, other = old.get(word, []), new.get(word, [])
        differing = [each for each in one + other if each not in one or each not in other] if one != other else []
        # If they have only changed their order, any may have.
        for symbol, traits in differing or (other if one != other else ()):
            # What its names mean was settled while those of other classes were not yet.
            if symbol.bases or RESTATED in traits or bare_name(symbol.name) in _UNNAMED:
                raise FarReachingEdit(f"{symbol.qualified_name} has changed")
            (leaves if symbol.kind in _LEAVES else others).add(word)
    if not others:
        return leaves, others
    users = grouped((word, symbol) for symbol in before[0] + after[0] for word in _words_in(symbol))
    others = set(reachable(others, lambda word: (_word(each) for each in users[word] if each.kind not in _LEAVES)))
    return leaves | {_word(each) for word in others for each in users[word] if each.kind in _LEAVES}, others


def _shapes(
    symbols: list[Symbol], files: Mapping[str, LinkedFile], included: Container[str]
) -> dict[str, list[_Shape]]:
    shapes = []
    for symbol in symbols:
        file, outline = files[home(symbol)], first_outline(symbol)
        traits = file.traits.get(symbol.id, [])
        is_private = symbol.kind in (Kind.FUNCTION, Kind.VARIABLE) and "local" in symbol.labels
        if traits or not is_private or home(symbol) in included:
            outline = outline if symbol.kind is Kind.NAMESPACE else replace(outline, comments=[])
            shapes.append((_word(symbol), (outline, traits)))
    return grouped(shapes)


def _word(symbol: Symbol) -> str:
    return found[0] if (found := WORD.search(symbol.name)) else ""


def _words_in(symbol: Symbol) -> set[str]:
    written = symbol.declaration
    return set(WORD.findall(" ".join([written.text, written.initializer, *(base.text for base in symbol.bases)])))
