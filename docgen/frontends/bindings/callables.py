"""What the argument of a `def` leads to: a function, a member, a constructor, an operator or a lambda."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from docgen.frontends.bindings import syntax
from docgen.frontends.bindings.drafts import Argument, Draft, Edge, Shape
from docgen.frontends.bindings.natives import TYPE_KINDS, Natives, accepting
from docgen.frontends.bindings.syntax import Name, Routine, Tokens, name_at, names_in, split, text_at, text_of
from docgen.frontends.bindings.tokens import Token
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol

_DATA_KINDS = frozenset({Kind.FIELD, Kind.VARIABLE, Kind.ENUMERATOR})
_BINDABLE = (CALLABLE_KINDS | _DATA_KINDS) - {Kind.CONSTRUCTOR}
_CASTS = frozenset({"static_cast", "reinterpret_cast"})


@dataclass
class Alias:
    """A local `using` declaration, or a template parameter of a helper."""

    tokens: Tokens


@dataclass
class Callee:
    """`takes_object` says that the first argument of `shape` is the object, as for a lambda bound as a method."""

    edges: list[Edge] = field(default_factory=list)
    shape: Shape | None = None
    takes_object: bool = False


class Callables:
    """`variables` are those of the function that holds the binding, and `holder` is the class or module bound to."""

    def __init__(self, natives: Natives, variables: Mapping[str, object], holder: Draft) -> None:
        self._natives, self._variables, self._holder = natives, variables, holder

    def of(self, tokens: Tokens, python_name: str = "") -> Callee:
        """Look through casts and wrappers to the function or the lambda."""
        types: list[str] | None = None
        is_const = None
        for _ in range(8):
            name = name_at(tokens, int(text_at(tokens, 0) == "&"))
            routine = syntax.lambda_in(tokens) or (self._variables.get(name.last) if name else None)
            if isinstance(routine, Routine):
                return self._of_lambda(routine, python_name)
            if name and name.end == len(tokens):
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
                break
        return Callee()

    def constructor(self, types: list[str], token: Token) -> Callee:
        """The constructor of the bound class that takes these types."""
        cls = self._holder.native
        candidates = self._natives.members(cls, cls.name.partition("<")[0], 0) if cls else []
        found = accepting([symbol for symbol in candidates if symbol.kind is Kind.CONSTRUCTOR], types)
        names = [parameter.name for parameter in found[0].parameters] if len(found) == 1 else [""] * len(types)
        arguments = [Argument(name, self.spelled_out(text)) for name, text in zip(names, types, strict=False)]
        return Callee(_bindings(found, token), Shape(arguments, "void"))

    def operator(self, symbol: str, operands: list[str], token: Token) -> Callee:
        """The member or free operator that takes these operands, of which an empty one is the bound class."""
        cls = self._holder.native
        if cls is None:
            return Callee()
        types = [text or cls.name for text in operands]
        members = self._natives.members(cls, f"operator{symbol}") if not operands[0] else []
        free = [s for s in self._natives.with_name(f"operator{symbol}") if s.kind is Kind.FUNCTION]
        free = [s for s in free if any(re.search(rf"\b{re.escape(cls.name)}\b", p.type) for p in s.parameters)]
        found = accepting(members, types[1:]) or accepting(free, types)
        other = [Argument("other", operands[0] or types[1])] if len(operands) > 1 else []
        return Callee(_bindings(found, token), Shape(other, result_type(found[0]) if found else ""))

    def type_of(self, tokens: Tokens, patience: int = 8) -> Symbol | None:
        """The class or enum that a type names."""
        name = next((name for name in names_in(tokens) if name.last not in ("const", "struct", "class", "enum")), None)
        alias = self._variables.get(name.parts[0]) if name else None
        if name and isinstance(alias, Alias) and patience:
            owner = self.type_of(alias.tokens, patience - 1)
            found = (
                [owner] if owner and len(name.parts) == 1 else self._natives.members(owner, name.last) if owner else []
            )
        else:
            found = self._natives.resolve(name, TYPE_KINDS) if name else []
        return self._natives.underlying(found[0]) if found else None

    def spelled_out(self, text: str) -> str:
        """A type with the local aliases in it replaced."""
        for _ in range(3):
            text = re.sub(r"(?<!:)\b\w+", self._replace_alias, text)[:2000]
        return text

    def _replace_alias(self, word: re.Match[str]) -> str:
        alias = self._variables.get(word[0])
        return text_of(alias.tokens) if isinstance(alias, Alias) else word[0]

    def _of_name(self, name: Name, types: list[str] | None, is_const: bool | None) -> Callee:
        alias = self._variables.get(name.parts[0])
        owner = self.type_of(alias.tokens) if isinstance(alias, Alias) and len(name.parts) == 2 else None
        found = self._natives.members(owner, name.last) if owner else []
        found = found if len(found) == 1 else self._natives.resolve(name, _BINDABLE) or found
        if len(found) > 1 and types is not None:
            found = accepting(found, types) or found
            found = [symbol for symbol in found if ("const" in symbol.labels) == is_const] or found
        if len(found) != 1:
            return Callee(_bindings(found, name.token))
        target = found[0]
        arguments = [Argument(p.name, self.spelled_out(p.type)) for p in target.parameters]
        takes_object = target.kind is Kind.FUNCTION or "static" in target.labels
        return Callee(
            _bindings(found, name.token), Shape(arguments, self.spelled_out(result_type(target))), takes_object
        )

    def _of_lambda(self, routine: Routine, python_name: str) -> Callee:
        """The lambda is the binding's own body. It binds the one function or field that it is there for."""
        body = routine.body
        references = self._natives.references_in(body.file, (body.line, body.column), body.end)
        by_id = self._natives.by_id
        references = [r for r in references if r.target in by_id and by_id[r.target].kind is not Kind.NAMESPACE]
        returned = [statement[1:] for statement in syntax.statements(body.items) if text_at(statement, 0) == "return"]
        main = self._main_reference(references, python_name, returned[-1] if returned else ())
        edges = [
            Edge(
                r.target,
                ReferenceKind.BINDING if main and r.target == main.target else r.kind,
                r.exact,
                r.file,
                r.line,
                r.column,
            )
            for r in references
        ]
        declared = (syntax.declared_parameter(parameter) for parameter in routine.parameters)
        arguments = [Argument(name, self.spelled_out(text)) for name, text in declared]
        result = text_of(routine.result) or (self._type_returned(returned[-1]) if any(returned) else "void")
        return Callee(edges, Shape(arguments, self.spelled_out(result)), takes_object=True)

    def _main_reference(self, references: list[Reference], python_name: str, returned: Tokens) -> Reference | None:
        own_class = self._holder.native.id if self._holder.native else ""
        outermost = {(token.line, token.column) for token in returned}

        def rank(reference: Reference) -> tuple[bool, ...]:
            target = self._natives.by_id[reference.target]
            is_constructor = target.kind is Kind.CONSTRUCTOR
            return (
                target.parent == own_class
                if is_constructor and python_name == "__init__"
                else _is_alike(target.name, python_name),
                target.kind in CALLABLE_KINDS and not is_constructor,
                target.parent == own_class,
                (reference.line, reference.column) in outermost,
                reference.exact,
            )

        kinds = (CALLABLE_KINDS - {Kind.DESTRUCTOR}) | {Kind.FIELD, Kind.VARIABLE}
        candidates = [r for r in references if self._natives.by_id[r.target].kind in kinds]
        return max(reversed(candidates), key=rank, default=None)

    def _type_returned(self, expression: Tokens) -> str:
        """The type of an expression that ends in a call, a construction or a field."""
        names = list(names_in(expression))
        if not names or len(expression) - names[-1].end > 1:
            return ""
        if any(
            token.kind == "other" and token.text not in (".", "->", "::", "(", "{", "*", "&") for token in expression
        ):
            return ""
        last = names[-1]
        if last.last in ("make_shared", "make_unique") and last.arguments:
            return text_of(last.arguments[0])
        found = [symbol for symbol, exact in self._natives.seen_at(last.token) if exact]
        if any(symbol.kind in RECORD_KINDS for symbol in found):
            return last.last
        return result_type(found[0]) if found else ""


def result_type(symbol: Symbol) -> str:
    """What a function returns, or the type of a variable."""
    head = re.sub(
        r"\[\[.*?\]\]|(?:\w+(?:<[^()]*>)?::)+$", "", symbol.signature[symbol.template_end : max(symbol.name_offset, 0)]
    )
    return symbol.signature.rpartition("->")[2] if re.search(r"\bauto\b", head) and "->" in symbol.signature else head


def _is_alike(native_name: str, python_name: str) -> bool:
    plain = python_name.replace("_", "").lower()
    return native_name.replace("_", "").lower() in (plain, f"get{plain}", f"set{plain}")


def _bindings(targets: list[Symbol], token: Token) -> list[Edge]:
    position = token.file, token.line, token.column
    return [Edge(target.id, ReferenceKind.BINDING, len(targets) == 1, *position) for target in targets]


def _pointer_parameters(pointer_type: Tokens) -> tuple[list[str] | None, bool]:
    """The parameter types of `R (C::*)(A, B) const`, and whether it is const."""
    lists = [token for token in pointer_type if token.text == "("]
    if len(lists) < 2:
        return None, False
    types = [syntax.declared_parameter(part)[1] for part in split(lists[-1].items)]
    return [text for text in types if text != "void"], pointer_type[-1].text == "const"
