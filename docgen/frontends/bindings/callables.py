"""What the argument of a `def` leads to: a function, a member, a constructor, an operator or a lambda."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from docgen.frontends.bindings.bound_names import Argument, BoundName, NativeUse, Overload, bindings
from docgen.frontends.bindings.lambdas import LambdaBody
from docgen.frontends.bindings.native_index import MAX_ALIASES, TOO_INDIRECT, TYPE_KINDS, NativeIndex, accepting
from docgen.frontends.cpp.text import syntax
from docgen.frontends.cpp.text.syntax import FunctionBody, Name, Tokens, name_at, names_in, split, text_at, text_of
from docgen.frontends.cpp.text.tokens import Token
from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol

_DATA_KINDS = frozenset({Kind.FIELD, Kind.VARIABLE, Kind.ENUMERATOR})
_BINDABLE = (CALLABLE_KINDS | _DATA_KINDS) - {Kind.CONSTRUCTOR}
LONGEST_TYPE = 2000
"""Aliases that name each other can double a type in each round."""
_CASTS = frozenset({"static_cast", "reinterpret_cast"})


@dataclass
class Alias:
    """A local `using` declaration, or a template parameter of a helper."""

    tokens: Tokens


@dataclass
class Pointer:
    """A local variable that holds the address of a function: its initialiser, cast to its type."""

    tokens: Tokens


@dataclass
class Callee:
    """`takes_object` says that the first argument of `overload` is the object, as for a lambda bound as a method."""

    uses: list[NativeUse] = field(default_factory=list)
    overload: Overload | None = None
    takes_object: bool = False


class Callables:
    """`variables` are those of the function that holds the binding, and `holder` is the class or module bound to."""

    def __init__(self, index: NativeIndex, variables: Mapping[str, object], holder: BoundName) -> None:
        self._index, self._variables, self._holder = index, variables, holder

    def of(self, tokens: Tokens, python_name: str = "") -> Callee:
        """Look through casts and wrappers to the function or the lambda."""
        types: list[str] | None = None
        is_const = None
        for _ in range(MAX_ALIASES):
            name = name_at(tokens, int(text_at(tokens, 0) == "&"))
            local = syntax.lambda_in(tokens) or (self._variables.get(name.last) if name else None)
            if isinstance(local, FunctionBody):
                return self._of_lambda(local, python_name)
            if isinstance(local, Pointer):
                tokens = local.tokens
                continue
            if name and text_of(tokens[name.end :]) in ("", "()"):
                return self._of_name(name, types, is_const)
            if name and text_at(tokens, name.end) == "(" and (arguments := split(tokens[name.end].items)):
                if name.last.startswith("overload_cast"):
                    types, is_const = [text_of(part) for part in name.arguments], len(arguments) > 1
                elif name.last in _CASTS and name.arguments:
                    types, is_const = _pointer_parameters(name.arguments[0])
                tokens = arguments[0]
            elif name and (inner := next((part for part in name.arguments if part[0].text == "&"), None)):
                tokens = inner
            elif text_at(tokens, 0) == "(" and len(tokens) > 1:
                (types, is_const), tokens = _pointer_parameters(tokens[0].items), tokens[1:]
            elif tokens and tokens[-1].text == "(":
                tokens = tokens[-1].items
            else:
                return Callee()
        if tokens:
            self._index.report(tokens[0], TOO_INDIRECT)
        return Callee()

    def constructor(self, types: list[str], token: Token) -> Callee:
        """The constructor of the bound class that takes these types."""
        cls = self._holder.native
        candidates = self._index.members(cls, cls.name.partition("<")[0], inherited=False) if cls else []
        found = accepting([symbol for symbol in candidates if symbol.kind is Kind.CONSTRUCTOR], types)
        names = (
            [parameter.name for parameter in found[0].declaration.parameters] if len(found) == 1 else [""] * len(types)
        )
        arguments = [Argument(name, self.spelled_out(text)) for name, text in zip(names, types, strict=False)]
        return Callee(bindings(found, token), Overload(arguments, "void"))

    def operator(self, symbol: str, operands: list[str], token: Token) -> Callee:
        """The member or free operator that takes these operands, of which an empty one is the bound class."""
        cls = self._holder.native
        if cls is None:
            return Callee()
        types = [text or cls.name for text in operands]
        members = self._index.members(cls, f"operator{symbol}") if not operands[0] else []
        free = [s for s in self._index.with_name(f"operator{symbol}") if s.kind is Kind.FUNCTION]
        free = [
            s for s in free if any(re.search(rf"\b{re.escape(cls.name)}\b", p.key) for p in s.declaration.parameters)
        ]
        found = accepting(members, types[1:]) or accepting(free, types)
        other = [Argument("other", operands[0] or types[1])] if len(operands) > 1 else []
        return Callee(bindings(found, token), Overload(other, found[0].declaration.type.text if found else ""))

    def call_operators(self, tokens: Tokens) -> list[Symbol]:
        """Those of the class that a type names."""
        functor = self.type_of(tokens)
        return self._index.members(functor, "operator()") if functor else []

    def type_of(self, tokens: Tokens, depth_left: int = MAX_ALIASES) -> Symbol | None:
        """The class or enum that a type names."""
        name = next((name for name in names_in(tokens) if name.last not in ("const", "struct", "class", "enum")), None)
        alias = self._variables.get(name.parts[0]) if name else None
        if name and isinstance(alias, Alias) and depth_left:
            owner = self.type_of(alias.tokens, depth_left - 1)
            found = (
                [owner] if owner and len(name.parts) == 1 else self._index.members(owner, name.last) if owner else []
            )
        else:
            found = self._index.resolve(name, TYPE_KINDS) if name else []
        return self._index.underlying(found[0]) if found else None

    def spelled_out(self, text: str) -> str:
        """A type with the local aliases in it replaced."""
        for _ in range(MAX_ALIASES):
            text, before = re.sub(r"(?<!:)\b\w+", self._replace_alias, text), text
            if text == before or len(text) > LONGEST_TYPE:
                break
        if text != before and self._holder.places:
            self._index.report(self._holder.places[0], TOO_INDIRECT)
        return before

    def _replace_alias(self, word: re.Match[str]) -> str:
        alias = self._variables.get(word[0])
        return text_of(alias.tokens) if isinstance(alias, Alias) else word[0]

    def _of_name(self, name: Name, types: list[str] | None, is_const: bool | None) -> Callee:
        alias = self._variables.get(name.parts[0])
        owner = self.type_of(alias.tokens) if isinstance(alias, Alias) and len(name.parts) == 2 else None
        found = self._index.members(owner, name.last) if owner else []
        found = found if len(found) == 1 else self._index.resolve(name, _BINDABLE) or found
        if len(found) > 1 and types is not None:
            found = accepting(found, types) or found
            found = [symbol for symbol in found if ("const" in symbol.labels) == is_const] or found
        if len(found) != 1:
            return Callee(bindings(found, name.token))
        target = found[0]
        arguments = [Argument(p.name, self.spelled_out(p.type.text)) for p in target.declaration.parameters]
        takes_object = target.kind is Kind.FUNCTION or "static" in target.labels
        return Callee(
            bindings(found, name.token),
            Overload(arguments, self.spelled_out(target.declaration.type.text)),
            takes_object,
        )

    def _of_lambda(self, function_body: FunctionBody, python_name: str) -> Callee:
        body = LambdaBody(self._index, function_body, self.type_of)
        declared = (syntax.declared_parameter(parameter) for parameter in function_body.parameters)
        arguments = [Argument(name, self.spelled_out(text)) for name, text in declared]
        overload = Overload(arguments, self.spelled_out(body.result()))
        return Callee(body.uses(python_name, self._holder.native), overload, takes_object=True)


def _pointer_parameters(pointer_type: Tokens) -> tuple[list[str] | None, bool]:
    """The parameter types of `R (C::*)(A, B) const`, and whether it is const."""
    lists = [token for token in pointer_type if token.text == "("]
    if len(lists) < 2:
        return None, False
    types = [syntax.declared_parameter(part)[1] for part in split(lists[-1].items)]
    return [text for text in types if text != "void"], pointer_type[-1].text == "const"
