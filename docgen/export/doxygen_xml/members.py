"""Declarations in Doxygen's elements. Breathe joins `type`, `name` and `argsstring`, and has Sphinx parse the result.

So these hold the author's text, but for the macros and attributes that decorate it, which Sphinx would refuse.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from docgen.export.doxygen_xml.contents import XmlContents
from docgen.export.doxygen_xml.prose import Prose
from docgen.interop.doxygen_names import member_kind
from docgen.interop.xml import Xml, element, joined, lines
from docgen.model.declarations import Declaration, Parameter, Piece, Role, text_of
from docgen.model.doc import Target
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Language, Symbol
from docgen.render.context import Context

_FLAGS = ("extern", "mutable", "explicit", "inline", "constexpr", "consteval", "constinit", "thread_local")
_RESTRICT = re.compile(r" ?\b__restrict(?:__)?\b")
_NOT_IN_ARGUMENTS = (Role.ATTRIBUTE, Role.CONSTRAINT, Role.WIDTH)


class MemberWriter:
    """Writes `<memberdef>` elements."""

    def __init__(self, context: Context, contents: XmlContents, images: dict[str, bytes]) -> None:
        self._index, self._docs, self._contents, self._images = context.index, context.docs, contents, images

    def definition(self, symbol: Symbol, id: str, *, is_friend: bool = False) -> Xml:
        """A friend is a copy under another id."""
        contents = self._contents
        parts = [
            self.template_head(symbol.declaration) if symbol.language is not Language.PYTHON else None,
            *self._declared(symbol),
            element("name", contents.name(symbol)),
            element("qualifiedname", contents.full_name(symbol)) if symbol.parent else None,
            element("bitfield", width[1:]) if (width := text_of(symbol.declaration.pieces, Role.WIDTH)) else None,
            *self._related("reimplements", map(self._index.symbol, symbol.overrides)),
            *self._related("reimplementedby", self._index.overridden_by(symbol.id)),
            *self._parameters(symbol),
            *(map(self._enumerator, contents.members(Target("symbol", symbol.id))) if symbol.kind is Kind.ENUM else ()),
            self.constraint(symbol.declaration),
            _initializer(symbol),
            *Prose(contents, id, self._images).descriptions(self._docs.of(symbol.id)),
            element("inbodydescription"),
            self.location(symbol),
            *self._references(
                "references", (use.target for use in self._index.references_from(symbol.id) if use.exact)
            ),
            *self._references(
                "referencedby", (use.source for use in self._index.references_to(symbol.id) if use.exact)
            ),
        ]
        kind, access = ("friend", "public") if is_friend else (member_kind(symbol.kind), symbol.access)
        return element("memberdef", lines(parts), kind=kind, id=id, prot=access, **_properties(symbol))

    def template_head(self, declaration: Declaration) -> Xml | None:
        """Empty for `template <>`."""
        if not declaration.is_template:
            return None
        parameters = (
            element("param", element("type", self.linked(each.pieces, *_DECLARING)), self._default(each))
            for each in declaration.template_parameters
        )
        return element("templateparamlist", *parameters)

    def constraint(self, declaration: Declaration) -> Xml | None:
        """A `requires` clause without its keyword."""
        text = declaration.constraint
        return element("requiresclause", text.removeprefix("requires").strip()) if text.startswith("requires") else None

    def linked(self, pieces: Iterable[Piece], *roles: Role) -> Xml:
        """The pieces with these roles, each name as a reference."""
        kept = [piece for piece in pieces if piece.role in roles]
        return Xml(joined([self._piece(piece) for piece in kept]).strip())

    def location(self, symbol: Symbol) -> Xml:
        """Where a reader is sent first, and where the body is."""
        if not symbol.locations:  # A Python package without `__init__.py`.
            return element("location", file=self._contents.location(symbol.qualified_name.replace(".", "/")) + ".py")
        body = next((place for place in symbol.locations if place.role == "definition"), None)
        first = body if body and symbol.kind in RECORD_KINDS else symbol.locations[0]
        where: dict[str, str | int] = {"line": first.line, "column": first.column + 1}
        if body:
            where |= {"bodyfile": self._contents.location(body.file), "bodystart": body.line, "bodyend": body.last_line}
        return element("location", file=self._contents.location(first.file), **where)

    def _piece(self, piece: Piece) -> str:
        attributes = self._contents.reference(Target("symbol", piece.target)) if piece.target else None
        return element("ref", piece.text, **attributes) if attributes else _RESTRICT.sub("", piece.text)

    def _declared(self, symbol: Symbol) -> Iterator[Xml]:
        declaration = symbol.declaration
        if symbol.kind is Kind.MACRO:
            return
        _, before, after = declaration.around_name()
        is_alias = declaration.keyword == "using" and symbol.kind is Kind.TYPEDEF
        if symbol.kind in RECORD_KINDS:
            type, after = [Piece(Role.TYPE, "struct" if symbol.kind is Kind.STRUCT else "class")], []
        elif is_alias or symbol.kind is Kind.ENUM or symbol.language is Language.PYTHON:
            type, after = list(declaration.type.pieces), after if symbol.kind in CALLABLE_KINDS else []
        else:
            type = _without_body([piece for piece in before if piece.role in (Role.TYPE, Role.PUNCTUATION)])
        yield element("type", self.linked(type, Role.TYPE, Role.PUNCTUATION))
        if symbol.kind is not Kind.ENUM:
            name, arguments = self._contents.full_name(symbol), _arguments(after)
            keyword = "" if symbol.kind in RECORD_KINDS else declaration.keyword
            written = f"{keyword} {text_of(type)} {name}{'' if symbol.kind in CALLABLE_KINDS else arguments}"
            yield element("definition", f"using {name} = {text_of(type)}" if is_alias else " ".join(written.split()))
            yield element("argsstring", arguments)

    def _parameters(self, symbol: Symbol) -> Iterator[Xml]:
        declaration = symbol.declaration
        if symbol.kind is Kind.MACRO:
            names = [element("param", element("defname", each.name)) for each in declaration.parameters]
            yield from names or [element("param")] * declaration.has_parameter_list
            return
        for each in declaration.parameters:
            name = element("declname", each.name) if each.name else None
            yield element("param", element("type", self.linked(each.pieces, Role.TYPE)), name, self._default(each))

    def _default(self, parameter: Parameter) -> Xml | None:
        return element("defval", self.linked(parameter.pieces, Role.DEFAULT)) if parameter.default else None

    def _enumerator(self, symbol: Symbol) -> Xml:
        id = self._contents.id(symbol.id) or ""
        descriptions = Prose(self._contents, id, self._images).descriptions(self._docs.of(symbol.id))
        return element(
            "enumvalue", element("name", symbol.name), _initializer(symbol), *descriptions, id=id, prot="public"
        )

    def _related(self, tag: str, symbols: Iterable[Symbol]) -> Iterator[Xml]:
        return (element(tag, each.name, refid=id) for each in symbols if (id := self._contents.id(each.id)))

    def _references(self, tag: str, ids: Iterable[str]) -> Iterator[Xml]:
        for symbol_id in dict.fromkeys(ids):
            if id := self._contents.id(symbol_id):
                symbol = self._index.symbol(symbol_id)
                where: dict[str, str | int | None] = {}
                if body := next((place for place in symbol.locations if place.role == "definition"), None):
                    file = self._contents.ids.get(Target("file", body.file))
                    where = {"compoundref": file, "startline": body.line, "endline": body.last_line}
                yield element(tag, self._contents.full_name(symbol), refid=id, **where)


_DECLARING = (Role.TYPE, Role.KEYWORD, Role.PARAMETER_NAME)


def _without_body(pieces: list[Piece]) -> list[Piece]:
    """`struct tag {...}` is `struct tag`, and `struct {...}` has the name that Sphinx reads as none."""
    is_unnamed = text_of(pieces).partition("{")[0].split()[-1:] in (["struct"], ["union"], ["enum"], ["class"])
    return [Piece(each.role, each.text.replace("{…}", "@0" * is_unnamed), each.target) for each in pieces]


def _arguments(after: Sequence[Piece]) -> str:
    return _RESTRICT.sub("", text_of(piece for piece in after if piece.role not in _NOT_IN_ARGUMENTS))


def _initializer(symbol: Symbol) -> Xml | None:
    value = symbol.declaration.initializer
    if not value or symbol.kind in CALLABLE_KINDS or symbol.kind is Kind.TYPEDEF:
        return None
    return element("initializer", value if symbol.kind is Kind.MACRO else f"= {value}")


def _properties(symbol: Symbol) -> dict[str, str | bool | None]:
    declaration, labels = symbol.declaration, symbol.labels
    words = {word.partition("(")[0].strip() for word in (*labels, *declaration.specifiers, *declaration.qualifiers)}
    properties: dict[str, str | bool | None] = {"static": "static" in words or "staticmethod" in words}
    properties |= {flag: True for flag in _FLAGS if flag in words}
    if symbol.kind is Kind.ENUM:
        properties["strong"] = declaration.keyword != "enum" and declaration.keyword.endswith(("class", "struct"))
    if symbol.kind in CALLABLE_KINDS:
        properties |= {flag: flag in words for flag in ("const", "explicit", "inline")}
        properties |= {flag: True for flag in ("volatile", "noexcept", "final") if flag in words}
        properties["refqual"] = "rvalue" if "&&" in words else "lvalue" if "&" in words else None
        is_virtual = "virtual" in words or (bool(symbol.overrides) and symbol.language is not Language.PYTHON)
        properties["virt"] = "pure-virtual" if "pure" in words else "virtual" if is_virtual else "non-virtual"
    return properties
