"""A bound lambda is the body of its Python name, and often only a wrapper around one native symbol."""

from collections.abc import Callable, Iterator

from docgen.frontends.bindings.bound_names import NativeUse
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.cpp.text import syntax
from docgen.frontends.cpp.text.syntax import FunctionBody, Tokens, text_at, text_of
from docgen.frontends.cpp.text.types import TEMPLATES
from docgen.model.references import ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol

_WRAPPED_KINDS = (CALLABLE_KINDS - {Kind.DESTRUCTOR}) | {Kind.FIELD, Kind.VARIABLE}
_IN_A_CHAIN = frozenset({".", "->", "::", "(", "{", "*", "&"})


class LambdaBody:
    """`type_of` gives the class that a parameter's type names."""

    def __init__(
        self, index: NativeIndex, function_body: FunctionBody, type_of: Callable[[Tokens], Symbol | None]
    ) -> None:
        self._index, self._function, self._type_of = index, function_body, type_of
        returns = list(_returned(function_body.body.items))
        self._returned: Tokens = returns[-1] if returns else ()

    def uses(self, python_name: str, cls: Symbol | None) -> list[NativeUse]:
        """All that the body uses. What it wraps is a binding, and so lends it a comment and a signature."""
        settled = list(self._on_parameters())
        places = {(use.line, use.column) for use in settled}
        uses = [*(use for use in self._seen() if (use.line, use.column) not in places), *settled]
        wrapped = self._wrapped(uses, python_name, cls.id if cls else "")
        return [use._replace(kind=ReferenceKind.BINDING) if use.target == wrapped else use for use in uses]

    def result(self) -> str:
        """The stated type, or that of a `return` that ends in a call, a construction, a field or a parameter."""
        expression, names = self._returned, list(syntax.names_in(self._returned))
        if self._function.result or not expression:
            return text_of(self._function.result) or "void"
        is_chain = all(token.kind != "other" or token.text in _IN_A_CHAIN for token in expression)
        if not (names and is_chain and len(expression) - names[-1].end <= 1):
            return ""
        last, parameters = names[-1], dict(map(syntax.declared_parameter, self._function.parameters))
        if text_of(expression).lstrip("&*") in parameters:
            return parameters[last.last]
        if last.last in TEMPLATES.factories and last.arguments:
            return text_of(last.arguments[0])
        found = [symbol for symbol, exact in self._index.seen_at(last.token) if exact]
        if any(symbol.kind in RECORD_KINDS or symbol.kind is Kind.CONSTRUCTOR for symbol in found):
            return last.last
        return found[0].declaration.type.text if found else ""

    def _seen(self) -> Iterator[NativeUse]:
        """What the C++ front end found. A body that a macro spells is scattered over the macro's arguments."""
        body = self._function.body
        spans = [((body.line, body.column), body.end)]
        if not body.is_written:
            places = dict.fromkeys((token.line, token.column) for token in syntax.walk([body]))
            spans = [(place, place) for place in places]
        for r in (reference for span in spans for reference in self._index.references_between(body.file, *span)):
            target = self._index.find(r.target)
            if target and target.kind is not Kind.NAMESPACE:
                yield NativeUse(r.target, r.kind, r.exact, r.file, r.line, r.column)

    def _on_parameters(self) -> Iterator[NativeUse]:
        """Each `parameter.member` that Clang left open, as in a template whose arguments the binding knows."""
        declared = {syntax.declared_parameter(tokens)[0]: tokens[:-1] for tokens in self._function.parameters}
        for tokens in syntax.sequences(self._function.body.items):
            for receiver, access, member in zip(tokens, tokens[1:], tokens[2:], strict=False):
                is_access = access.text in (".", "->") and receiver.text in declared
                if is_access and not any(exact for _, exact in self._index.seen_at(member)):
                    cls = self._type_of(declared[receiver.text])
                    found = self._index.members(cls, member.text) if cls else []
                    for target in found:
                        kind = ReferenceKind.CALL if target.kind in CALLABLE_KINDS else ReferenceKind.USE
                        yield NativeUse(target.id, kind, len(found) == 1, member.file, member.line, member.column)

    def _wrapped(self, uses: list[NativeUse], python_name: str, cls: str) -> str | None:
        """By its name, else as a member of the bound class, else as what is returned, else as the only one."""
        symbol = self._index.symbol
        outermost = {(token.line, token.column) for token in self._returned}

        def rank(use: NativeUse) -> tuple[bool, ...]:
            target = symbol(use.target)
            is_constructor, is_own = target.kind is Kind.CONSTRUCTOR, target.parent == cls
            is_named = is_own and python_name == "__init__" if is_constructor else _is_alike(target.name, python_name)
            is_function = target.kind in CALLABLE_KINDS and not is_constructor
            return is_named, is_function, is_own, (use.line, use.column) in outermost, use.exact

        def is_means(use: NativeUse) -> bool:
            is_named, is_function, is_own, is_returned, _ = rank(use)
            is_getter = (
                is_function
                and is_own
                and not symbol(use.target).declaration.parameters
                and not (is_named or is_returned)
            )
            has_result = "void" not in symbol(use.target).declaration.type.text
            return is_getter and has_result and any(rank(o)[1] and o.target != use.target for o in candidates)

        candidates = [use for use in uses if symbol(use.target).kind in _WRAPPED_KINDS]
        # A getter whose result the body goes on to work with is a means, and not what the name stands for.
        best = max((use for use in reversed(candidates) if not is_means(use)), key=rank, default=None)
        if best is None:
            return None
        is_named, is_function, is_own, is_returned, _ = rank(best)
        peers = {use.target for use in candidates if rank(use)[1] == is_function}
        if python_name in ("__repr__", "__str__"):
            return best.target if is_function and is_own and len(peers) == 1 else None
        return best.target if is_named or len(peers) == 1 or (is_function and (is_own or is_returned)) else None


def _returned(block: Tokens) -> Iterator[Tokens]:
    for statement in syntax.statements(block):
        if text_at(statement, 0) == "{":
            yield from _returned(statement[0].items)
        elif text_at(statement, 0) == "return":
            yield statement[1:]


def _is_alike(native_name: str, python_name: str) -> bool:
    plain = python_name.replace("_", "").lower()
    return native_name.replace("_", "").lower() in (plain, f"get{plain}", f"set{plain}")
