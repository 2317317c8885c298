"""The anchors that Doxygen gives members: digests of how it prints each declaration.

What it prints depends on its release and settings, so a member has several candidates.
"""

import re
from collections.abc import Iterator
from itertools import product

from docgen.frontends.cpp.text.reader import read_declaration
from docgen.index.code_index import CodeIndex
from docgen.interop.doxygen_names import digest, spaced
from docgen.model.declarations import Declaration, Piece, Role, text_of
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language, Symbol

ANCHOR_DIGITS = 8
"""Enough of an anchor's 32 digits to tell the members of one page apart."""

_NEVER_PRINTED = ("inline", "explicit", "friend", "extern", "mutable", "[[")
_LEADING_TYPENAME = re.compile(r"^((?:\w+ )*?)typename ")


def anchors(symbol: Symbol, index: CodeIndex, *, at_file_scope: bool = False) -> list[str]:
    """The likeliest first. Doxygen puts a friend, a related function or a file of members `at_file_scope`."""
    if symbol.language is Language.PYTHON:
        texts = _of_python(symbol)
    else:
        parent = index.symbol(symbol.parent) if symbol.parent and not at_file_scope else None
        texts = _of_native(symbol, parent, index)
    return list(dict.fromkeys(map(digest, texts)))


def imported_anchors(member: Symbol, heir: Symbol, index: CodeIndex) -> list[str]:
    """Those of a base template's member that `heir` names with `using`, if it gives the base itself as an argument."""
    base = index.symbol(member.parent) if member.parent else None
    if base is None or member.language is Language.PYTHON or not base.declaration.template_parameters:
        return []
    parameter = re.compile(rf"\b{re.escape(base.declaration.template_parameters[0].name)}\b")
    scope = _scope(heir, index)
    own = scope.removeprefix(f"{_scope(index.symbol(heir.parent), index)}::") if heir.parent else scope
    arguments = (spaced(each).replace("\\", "") for each in {own: None, heir.name: None})
    return [digest(parameter.sub(each, text)) for each in arguments for text in _of_native(member, base, index)]


def _of_python(symbol: Symbol) -> Iterator[str]:
    after = symbol.declaration.around_name()[2]
    end = max((at + 1 for at, piece in enumerate(after) if piece.role is Role.LIST), default=0)
    for start in ("", " ", "def "):
        yield f"{start}{symbol.qualified_name}{symbol.name}{spaced(text_of(after[:end]))}"


def _of_native(symbol: Symbol, parent: Symbol | None, index: CodeIndex) -> Iterator[str]:
    """A definition that Doxygen meets gives the type and the scope, and the parameters too if it has a comment."""
    own = symbol.declaration
    if symbol.kind is Kind.ENUMERATOR and parent and parent.declaration.keyword == "enum":
        parent = index.symbol(parent.parent) if parent.parent else None
    name = f"{spaced(_scope(parent, index))}::{symbol.name}" if parent else symbol.name
    declarations, names = [own], [symbol.qualified_name if symbol.kind is Kind.ENUM and parent else name]
    if symbol.defined_as:
        declarations.insert(0, read_declaration(symbol.defined_as, symbol.kind, symbol.name))
    if symbol.defined_as and parent:
        names.insert(0, f"{spaced(_scope_as_defined(parent, declarations[0], index))}::{symbol.name}")
    count = f"{len(own.template_parameters)}:" if own.template_parameters else ""
    for declaration, name in product(declarations, dict.fromkeys(names)):
        for arguments in dict.fromkeys(each for source in reversed(declarations) for each in _arguments(source)):
            for definition in _definitions(symbol.kind, declaration, name, arguments):
                # Doxygen 1.9 counts the bracket that closes a pointer's declarator among the arguments.
                closing = ")" * (f" {name})" in definition)
                yield f"{count}{definition}{symbol.name}{closing}{arguments}"


def _scope(symbol: Symbol, index: CodeIndex) -> str:
    """A qualified name, with the parameters of each class template."""
    listed = [] if "<" in symbol.name else symbol.declaration.template_parameters
    parameters = [each.name for each in listed]
    name = f"{symbol.name}<{','.join(parameters)}>" if parameters else symbol.name
    return f"{_scope(index.symbol(symbol.parent), index)}::{name}" if symbol.parent else name


def _scope_as_defined(parent: Symbol, defined: Declaration, index: CodeIndex) -> str:
    """A definition may give the parameters of its class other names."""
    usual, written = _scope(parent, index), defined.scope.removesuffix("::").strip()
    if "<" not in written:
        return usual
    outermost = written.partition("<")[0].rpartition("::")[2].strip()
    return usual[: usual.find(f"{outermost}<")] + written[written.find(outermost) :]


def _arguments(declaration: Declaration) -> list[str]:
    text = spaced(text_of(declaration.around_name()[2])).removeprefix(")")
    return [text.replace("const=", "const ="), text] if text.startswith(("(", "[")) else [""]


def _definitions(kind: Kind, declaration: Declaration, name: str, arguments: str) -> Iterator[str]:
    if kind is Kind.ENUM:
        yield name
    elif kind is Kind.ENUMERATOR:
        yield f"@ {name}"
    elif kind is Kind.MACRO:
        yield f"#define {name}"
    elif declaration.keyword == "using":
        for aliased in dict.fromkeys([spaced(declaration.type.text), declaration.type.text]):
            yield from (f"using {name} = {each}" for each in (aliased, f" {aliased}", f"typedef {aliased}"))
    else:
        for written in dict.fromkeys(_types(declaration.around_name()[1])):
            for type in _spellings(written.removesuffix("(") if kind in CALLABLE_KINDS else written, kind):
                if kind in CALLABLE_KINDS:
                    yield f"{type} {name}".lstrip()
                    continue
                if type.count("(") > type.count(")"):  # A pointer to a function or an array.
                    yield f"{type}) {name}{arguments}"
                    yield f"{type} {name}){' ' * arguments.startswith('(')}{arguments}"
                else:
                    yield f"{type} {name}{arguments}".lstrip()


def _types(before: list[Piece]) -> Iterator[str]:
    for roles in ((Role.SCOPE, Role.ATTRIBUTE), (Role.SCOPE,)):
        for words in ((), ("static",), ("static", "virtual")):
            marks = (Role.SPECIFIER, Role.ATTRIBUTE)
            left_out = [each for each in before if each.role in marks and each.text.startswith(_NEVER_PRINTED + words)]
            yield " ".join(text_of(each for each in before if each.role not in roles and each not in left_out).split())


def _spellings(type: str, kind: Kind) -> Iterator[str]:
    type = type.replace("{…}", "")
    plain = _LEADING_TYPENAME.sub(r"\1", type)
    for text in dict.fromkeys([plain, type]):
        yield spaced(text)
        yield re.sub(r" ([*&]+)$", r"\1", spaced(text))
        if kind not in CALLABLE_KINDS:
            yield text.strip()
    if plain != type and (start := plain.find("<")) > 0:  # With `typename` it drops the spaces between later words.
        yield from (spaced(tight := plain[:start] + plain[start:].replace(" ", "")), tight.strip())
