"""Reads statements and expressions from nested tokens. What it does not know becomes `Form.OTHER`, never an error."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from docgen.frontends.cpp.text.syntax import (
    STATEMENT_HEADS,
    NamePart,
    Tokens,
    declared_parameter,
    function_body_at,
    qualified_name,
    split,
    text_at,
    walk,
)
from docgen.frontends.cpp.text.tokens import Token, string_value
from docgen.frontends.hops.expressions import Expression, Form, LocalName, ParsedDefinition, type_name
from docgen.model.symbols import Symbol

_BRANCHES = frozenset({"else", "do", "try"})
_NO_TYPES = frozenset({"delete", "new", "throw", "goto", "sizeof", "co_await", "co_yield", "not"})
_PREFIXES = frozenset({"&", "*", "+", "new"})
_NOTHING = Token("", "other")


class BodyParser:
    """Fills one `ParsedDefinition`."""

    def __init__(self, owner: Symbol) -> None:
        self.body = ParsedDefinition(owner)
        self._locals = ChainMap[str, LocalName]()
        self._block: tuple[int, ...] = ()
        self._numbers = count()
        self._lambda_depth = 0

    def function(self, tokens: Tokens, name: int) -> None:
        """The definition whose name is at a position."""
        self.body.type = _type_before(tokens, name)
        rest = list(tokens[name + 1 + (tokens[name].text == "operator" and text_at(tokens, name + 1) == "(") :])
        opener = next((at for at, token in enumerate(rest) if token.text == "("), len(rest))
        names = [parameter.name for parameter in self.body.owner.declaration.parameters]
        for position, parameter in enumerate(split(rest[opener].items) if rest[opener:] else ()):
            self.body.parameters.append(LocalName(parameter, position))
            # The names of a declaration need not be those of the definition.
            words = [token.text for token in walk(parameter) if token.kind == "word"]
            known = names[position] if names[position:] and names[position] in words else ""
            self._locals[known or declared_parameter(parameter)[0]] = self.body.parameters[-1]
        has_initialisers = False
        for at in range(opener + 1, len(rest)):
            token, before = rest[at], rest[at - 1]
            has_initialisers = has_initialisers or token.text == ":"
            if has_initialisers and token.text in ("(", "{") and before.kind in ("word", "angles"):
                member = rest[at - 1 - (before.kind == "angles")]
                self._initialise(self._name([NamePart(member, None)], is_member=True), token, [NamePart(member, None)])
            elif token.text in ("{", ";"):
                self.statements(token.items)
                return

    def variable(self, tokens: Tokens, name: int) -> None:
        """The variable or the alias whose name is at a position, or in the brackets there."""
        if tokens[name].items:
            tokens = [*tokens[:name], *_without_pointers(tokens[name].items), *tokens[name + 2 :]]
        rest = split([_NOTHING, *tokens[name + 1 :]], ";")[0][1:]
        if text_at(tokens, name - 1) == "using":
            self.body.type = rest[1:]
            return
        self.body.type = [*_type_before(tokens, name), *_dimensions(rest)]
        target = self._name([NamePart(tokens[name], None)], is_member=True)
        self._initialiser(target, split([_NOTHING, *rest])[0][1:], type_name(self.body.type)[0])

    def statements(self, tokens: Tokens) -> None:
        with self._scope():
            at, outer = 0, self._block
            while at < len(tokens):
                if tokens[at].text in ("case", "default"):
                    self._block = (*outer, next(self._numbers))
                    at = next((end + 1 for end in range(at, len(tokens)) if tokens[end].text == ":"), at + 1)
                else:
                    at = self._statement(tokens, at)

    @contextmanager
    def _scope(self) -> Iterator[None]:
        before = self._locals, self._block
        self._locals, self._block = self._locals.new_child(), (*self._block, next(self._numbers))
        yield
        self._locals, self._block = before

    def _statement(self, tokens: Tokens, at: int) -> int:
        """Gives where the next one starts."""
        text = text_at(tokens, at)
        if text == "{":
            self.statements(tokens[at].items)
        elif text in STATEMENT_HEADS or text in _BRANCHES:
            at += 1 + (text_at(tokens, at + 1) == "constexpr")
            with self._scope():
                for part in (
                    split(tokens[at].items, ";") if text in STATEMENT_HEADS and text_at(tokens, at) == "(" else ()
                ):
                    self._simple(part)
                return self._statement(tokens, at + (text in STATEMENT_HEADS))
        elif text not in ("", ";"):
            end = at
            # A block behind a macro, as in `FOR_EACH(x) { ... }`, ends the statement too.
            while text_at(tokens, end) not in ("", ";") and not (
                tokens[end].text == "{" and end == at + 2 and tokens[at + 1].text == "("
            ):
                end += 1
            self._simple(tokens[at:end])
            return end
        return at + 1

    def _simple(self, tokens: Tokens) -> None:
        first = tokens[0].text
        if first in ("return", "co_return"):
            self._make(Form.OTHER if self._lambda_depth else Form.RETURN, tokens[0], [self.expression(tokens[1:])])
        elif first == "using" and text_at(tokens, 2) == "=":
            self.body.aliases[tokens[1].text] = self._locals[tokens[1].text] = LocalName(tokens[3:], is_alias=True)
        elif first == "typedef":
            self.body.aliases[tokens[-1].text] = self._locals[tokens[-1].text] = LocalName(tokens[1:-1], is_alias=True)
        elif first in _NO_TYPES or not self._declaration(tokens):
            for part in split(tokens):
                self.expression(part)

    def _declaration(self, tokens: Tokens) -> bool:
        declarators: Sequence[Tokens]
        name, at = type_name(tokens)
        inner = tokens[at].items if text_at(tokens, at) == "(" else ()
        if name and text_at(inner, 0) == "*" and text_at(tokens, at + 1) == "(":  # A pointer to a function.
            words = [token for token in inner if token.kind == "word" and token.text != "const"]
            declarators = (
                [[*words[:1], *tokens[at + 2 :]]] if words and text_at(tokens, at + 2) in ("", "=", "{") else []
            )
        else:
            declarators = split(tokens[at:]) if name else []
        declarators = [_without_pointers(declarator) for declarator in declarators]
        if not declarators or not all(_declares(declarator) for declarator in declarators):
            return False
        for word, *rest in declarators:
            self._locals[word.text] = LocalName([*tokens[:at], *_dimensions(rest)])
            self._initialiser(self._name([NamePart(word, None)]), rest, name)
        return True

    def _initialiser(self, target: Expression, tokens: Tokens, its_type: list[NamePart]) -> None:
        tokens = tokens[len(_dimensions(tokens)) :]
        if text_at(tokens, 0) in ("=", ":"):
            value = self.expression(tokens[1:])
            value = self._make(Form.ELEMENT, value.token, [value]) if tokens[0].text == ":" else value
            self._make(Form.ASSIGNMENT, target.token, [target, value])
        elif text_at(tokens, 0) in ("(", "{"):
            self._initialise(target, tokens[0], its_type)

    def _initialise(self, target: Expression, bracket: Token, constructor: list[NamePart]) -> None:
        if bracket.text == "{" or not constructor:
            value = self._list(bracket)
        else:
            value = self._call(self._name(constructor, is_member=True), bracket, Form.CALL)
            value.is_initialiser = True
        self._make(Form.ASSIGNMENT, target.token, [target, value])

    def expression(self, tokens: Tokens) -> Expression:
        if len(tokens) == 1:
            return self._primary(tokens, 0)[0]
        texts = [token.text for token in tokens]
        if (at := next((at for at, text in enumerate(texts) if text in ("=", "+=", "?")), 0)) and texts[at] != "?":
            parts = [self.expression(tokens[:at]), self.expression(tokens[at + 1 :])]
            return self._make(Form.ASSIGNMENT if texts[at] == "=" else Form.APPEND, parts[0].token, parts)
        if at:
            # Whatever stands before a `?` is a condition, and all else a value.
            pieces = [split(piece, "?") for piece in split(tokens, ":")]
            for condition in (condition for piece in pieces for condition in piece[:-1]):
                self.expression(condition)
            return self._make(Form.CHOICE, tokens[at], [self.expression(piece[-1]) for piece in pieces if piece])
        operands, signs, at = [], set[str](), 0
        while at < len(tokens):
            operand, at = self._operand(tokens, at)
            operands.append(operand)
            if at < len(tokens):
                signs.add(texts[at])
                at += tokens[at].kind == "other"
        if len(operands) == 1 and not signs:
            return operands[0]
        form = Form.SUM if signs and signs <= {"+", "<<"} else Form.OTHER
        return self._make(form, next((token for token in tokens if token.text in signs), _NOTHING), operands)

    def _operand(self, tokens: Tokens, at: int) -> tuple[Expression, int]:
        while at + 1 < len(tokens) and (tokens[at].text in _PREFIXES or _is_cast(tokens, at)):
            at += 1
        value, at = self._primary(tokens, at)
        while at < len(tokens):
            token, is_launch = tokens[at], tokens[at].kind == "launch" and text_at(tokens, at + 1) == "("
            if token.text == "(" or is_launch:
                at += is_launch
                value = self._call(value, tokens[at], Form.LAUNCH if is_launch else Form.CALL)
            elif token.text == "{" and value.form is Form.NAME:
                value = self._call(value, token, Form.CALL)
            elif token.text == "[":
                self.expression(token.items)
                value = self._make(Form.ELEMENT, value.token, [value])
            elif token.text in (".", "->") and text_at(tokens, at + 1) == "*":  # The member that a pointer names.
                return self._operand(tokens, at + 1)
            elif token.text in (".", "->") and (found := qualified_name(tokens, at + 1))[0]:
                value, at = self._make(Form.MEMBER, found[0][-1].token, [value]), found[1] - 1
                value.name = found[0]
            else:
                break
            at += 1
        return value, at

    def _primary(self, tokens: Tokens, at: int) -> tuple[Expression, int]:
        token = tokens[at]
        name, end = qualified_name(tokens, at)
        if name:
            return self._name(name), end
        if token.kind == "string":
            string = self._make(Form.STRING, token, [])
            while at < len(tokens) and tokens[at].kind == "string":
                string.text, at = string.text + string_value(tokens[at].text), at + 1
            return string, at
        if token.text == "(":
            return [self.expression(part) for part in split(token.items) or [[]]][-1], at + 1
        if token.text == "{":
            return self._list(token), at + 1
        if token.text == "[" and (found := function_body_at(tokens, at)):
            with self._scope():
                self._lambda_depth += 1
                for parameter in found.parameters:
                    self._locals[parameter[-1].text] = LocalName(parameter)
                self.statements(found.body.items)
                self._lambda_depth -= 1
            return self._make(Form.LAMBDA, found.body, []), tokens.index(found.body, at) + 1
        return self._make(Form.OTHER, token, []), at + 1

    def _list(self, bracket: Token) -> Expression:
        if any(token.text == ";" for token in bracket.items):
            self.statements(bracket.items)
            return self._make(Form.OTHER, bracket, [])
        return self._make(Form.LIST, bracket, self._items(bracket))

    def _items(self, bracket: Token) -> list[Expression]:
        """A designated item, `.name = value`, is an assignment to a member of nothing."""
        items = [item[2:] if item[0].text == "[" and text_at(item, 1) == "=" else item for item in split(bracket.items)]
        return [self.expression([_NOTHING, *item] if text_at(item, 0) == "." else item) for item in items]

    def _call(self, callee: Expression, bracket: Token, form: Form) -> Expression:
        return self._make(form, callee.token, [callee, *self._items(bracket)])

    def _name(self, parts: list[NamePart], *, is_member: bool = False) -> Expression:
        name = self._make(Form.NAME, parts[-1].token, [])
        name.name = parts
        if len(parts) == 1 and not is_member and (local := self._locals.get(name.token.text)):
            name.local = local
            local.uses.append(name)
        return name

    def _make(self, form: Form, token: Token, parts: list[Expression]) -> Expression:
        made = Expression(form, token, parts, self._block, len(self.body.expressions))
        for part in parts:
            part.parent = made
        self.body.expressions.append(made)
        return made


def _type_before(tokens: Tokens, name: int) -> Tokens:
    """Back to the end of the declaration before. The braces of `struct { ... } name` are part of it."""
    start = name
    while start and tokens[start - 1].text not in (";", ":"):
        if tokens[start - 1].text == "{" and "struct" not in (text_at(tokens, start - 2), text_at(tokens, start - 3)):
            break
        start -= 1
    return tokens[start + 2 * (text_at(tokens, start) == "template") : name]


def _is_cast(tokens: Tokens, at: int) -> bool:
    """`(T) x`, or `(T*)(x)`."""
    inner, after = tokens[at].items, tokens[at + 1]
    if tokens[at].text != "(" or not inner:
        return False
    return after.kind in ("word", "string") or after.text in ("&", "{") or (after.text == "(" and inner[-1].text == "*")


def _without_pointers(declarator: Tokens) -> Tokens:
    start = 0
    while text_at(declarator, start) in ("*", "&", "&&", "const", "int", "long", "__restrict__"):
        start += 1
    return declarator[start:]


def _declares(declarator: Tokens) -> bool:
    return bool(declarator) and declarator[0].kind == "word" and text_at(declarator, 1) in ("", "=", "(", "{", "[", ":")


def _dimensions(tokens: Tokens) -> Tokens:
    return tokens[: next((at for at, token in enumerate(tokens) if token.text != "["), len(tokens))]
