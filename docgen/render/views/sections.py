"""The titles that members are listed under, in each language's own words, and their order."""

from collections.abc import Callable, Iterable

from docgen.model.relations import grouped
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol
from docgen.render.naming import is_python
from docgen.render.slugs import slug

Title = tuple[int, str]
"""Its rank on the page, and its words."""

_ACCESS_RANKS = {"public": 0, "protected": 100, "private": 200}
_SCOPE_TITLES: dict[Kind, Title] = {
    Kind.MODULE: (0, "Modules"),
    Kind.NAMESPACE: (1, "Namespaces"),
    **dict.fromkeys(RECORD_KINDS, (2, "Classes")),
    Kind.CONCEPT: (3, "Concepts"),
    Kind.MACRO: (4, "Macros"),
    Kind.TYPEDEF: (5, "Typedefs"),
    Kind.ENUM: (6, "Enumerations"),
    **dict.fromkeys(CALLABLE_KINDS, (7, "Functions")),
}
_SCOPE_DETAILS: dict[Kind, Title] = {
    Kind.MACRO: (0, "Macro Definition"),
    Kind.TYPEDEF: (1, "Typedef"),
    Kind.ENUM: (2, "Enumeration Type"),
    **dict.fromkeys(CALLABLE_KINDS, (4, "Function")),
}
_CLASS_DETAILS: dict[Kind, Title] = {
    Kind.TYPEDEF: (1, "Member Typedef"),
    Kind.ENUM: (2, "Member Enumeration"),
    **dict.fromkeys(CALLABLE_KINDS, (4, "Member Function")),
    Kind.CONSTRUCTOR: (3, "Constructor & Destructor"),
    Kind.DESTRUCTOR: (3, "Constructor & Destructor"),
    Kind.PROPERTY: (6, "Property"),
}
_PYTHON_CLASS_TITLES: dict[Kind, tuple[int, str, str]] = {
    **dict.fromkeys((*RECORD_KINDS, Kind.ENUM), (0, "Classes", "Class")),
    Kind.ENUMERATOR: (1, "Members", "Member"),
    Kind.TYPEDEF: (2, "Type Aliases", "Type Alias"),
    **dict.fromkeys(CALLABLE_KINDS, (3, "Methods", "Method")),
    Kind.PROPERTY: (4, "Properties", "Property"),
}
_PYTHON_ATTRIBUTES = (5, "Attributes", "Attribute")


def scope_title(symbol: Symbol) -> Title:
    """The summary that lists a member of a file, a namespace, a module or a group."""
    if is_python(symbol) and symbol.kind is Kind.TYPEDEF:
        return 5, "Type Aliases"
    if symbol.kind is Kind.MODULE and symbol.name.startswith("_"):
        return 9, "Internal Modules"
    return _SCOPE_TITLES.get(symbol.kind, (8, "Variables"))


def class_title(symbol: Symbol, access: str) -> Title:
    """The summary that lists a member of a class, which inheritance may have given another access."""
    rank = _ACCESS_RANKS[access]
    if is_python(symbol):
        position, plural, _ = _PYTHON_CLASS_TITLES.get(symbol.kind, _PYTHON_ATTRIBUTES)
        return rank + position, plural if access == "public" else f"{access.title()} {plural}"
    if symbol.kind in RECORD_KINDS:
        return -1, "Classes"
    if symbol.kind in (Kind.TYPEDEF, Kind.ENUM):
        return rank, f"{access.title()} Types"
    if symbol.kind is Kind.PROPERTY:
        return 6, "Properties"
    if "deduction guide" in symbol.labels:
        return 7, "Deduction Guides"
    if "signal" in symbol.labels:
        return 5, "Signals"
    if "slot" in symbol.labels:
        return rank + 1, f"{access.title()} Slots"
    position, noun = (1, "Member Functions") if symbol.kind in CALLABLE_KINDS else (3, "Attributes")
    if "static" in symbol.labels:
        return rank + position + 1, f"Static {access.title()} {noun}"
    return rank + position, f"{access.title()} {noun}"


def detail_title(symbol: Symbol, in_class: bool) -> Title:
    """The section that documents a member in full."""
    if is_python(symbol) and (in_class or symbol.kind is Kind.TYPEDEF):
        rank, _, noun = _PYTHON_CLASS_TITLES.get(symbol.kind, _PYTHON_ATTRIBUTES)
    elif in_class:
        rank, noun = _CLASS_DETAILS.get(symbol.kind, (5, "Member Data"))
    else:
        rank, noun = _SCOPE_DETAILS.get(symbol.kind, (5, "Variable"))
    return rank, f"{noun} Documentation"


def in_order(symbols: Iterable[Symbol], title_of: Callable[[Symbol], Title]) -> dict[str, list[Symbol]]:
    """The symbols under each title, and the titles by rank."""
    sections = grouped((title_of(symbol), symbol) for symbol in symbols)
    return {title: sections[rank, title] for rank, title in sorted(sections)}


def section_anchor(title: str) -> str:
    """No member's anchor starts with a hyphenated word."""
    return f"section-{slug(title).lower()}"
