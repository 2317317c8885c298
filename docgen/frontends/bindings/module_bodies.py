"""Follows the body of a module or of a library of operators, and the helpers that it hands the module to."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence

from docgen.frontends.bindings.bound_names import BoundName, StringValue
from docgen.frontends.bindings.callables import Alias, Pointer
from docgen.frontends.bindings.def_calls import DefCalls
from docgen.frontends.bindings.libraries import BINDINGS, NATIVE_OPERATORS
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.operator_calls import OperatorCalls, OperatorLibrary
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.bindings.token_cache import TokenCache
from docgen.frontends.cpp.text import syntax
from docgen.frontends.cpp.text.syntax import FunctionBody, Name, Tokens, name_at, split, text_at, text_of
from docgen.frontends.cpp.text.tokens import Token
from docgen.model.symbols import CALLABLE_KINDS, Kind

MAX_HELPER_DEPTH = 16
MAX_HELPER_CALLS = 20_000

_SPECIFIERS = frozenset({"static", "const", "constexpr", "new"})
_NAMED_BY_THE_BUILD = re.compile(r"^[A-Z\d_]*_NAME(?![A-Z])")

Value = BoundName | StringValue | FunctionBody | Alias | Pointer | None
Variables = ChainMap[str, Value]
"""One mapping for each open block."""


class ModuleBodies:
    """Only what leads to a name in Python is followed; every branch counts as taken, and a loop runs once."""

    def __init__(self, index: NativeIndex, token_cache: TokenCache, strings: Strings, operators: OperatorCalls) -> None:
        self._operators = operators
        self._index, self._token_cache, self._strings = index, token_cache, strings
        self.modules: dict[str, BoundName] = {}
        self._entered: set[Token] = set()
        self._active: list[Token] = []
        self._calls = 0

    def read_file(self, path: str, default_name: str) -> None:
        """Read each module of a file. `default_name` stands in for a name that the build system defines."""
        for tokens in syntax.sequences(self._token_cache.tokens_around(path, "bodies")):
            for at, token in enumerate(tokens):
                is_library = token.text in NATIVE_OPERATORS.library_macros
                function = (
                    syntax.function_body_at(tokens, at) if is_library or token.text in BINDINGS.module_macros else None
                )
                if not (function and function.parameters):
                    continue
                named, *others = function.parameters
                name = _NAMED_BY_THE_BUILD.sub(lambda _: default_name, named[0].text)
                if is_library:
                    given = dict(
                        zip(
                            NATIVE_OPERATORS.library_macros[token.text], map(text_of, function.parameters), strict=False
                        )
                    )
                    library = OperatorLibrary(name, Kind.MODULE, backend=given.get("backend", ""))
                    self._run(function.body, ChainMap({given.get("library", ""): library}))
                else:
                    module = self.modules.setdefault(name, BoundName(name, Kind.MODULE))
                    module.places.append(named[0])
                    self._run(function.body, ChainMap({variable[-1].text: module for variable in others[:1]}))

    def read_uncalled_helpers(self) -> None:
        """A helper that is called through a table or a registry belongs to the module, if there is just one."""
        if len(self.modules) == 1:
            takers = self._index.module_takers()
            for function in (taker for taker in takers if not taker.declaration.template_parameters):
                for tokens, at in self._token_cache.definitions(function):
                    function_body = syntax.function_body_at(tokens, at)
                    if function_body and function_body.body not in self._entered:
                        self._enter(function_body, [*self.modules.values()], {})

    def _run(self, body: Token, variables: Variables) -> Value:
        self._entered.add(body)
        result = None
        for statement in syntax.statements(body.items):
            if text_at(statement, 0) == "{":
                result = self._run(statement[0], variables.new_child()) or result
            elif text_at(statement, 0) == "return":
                result = self._evaluate(statement[1:], variables) or result
            else:
                self._execute(statement, variables)
        return result

    def _execute(self, statement: Tokens, variables: Variables) -> None:
        while text_at(statement, 0) in _SPECIFIERS or text_of(statement[:1]) == "(void)":
            statement = statement[1:]
        equals = next((at for at, token in enumerate(statement) if token.text == "="), 0)
        declared = name_at(statement, 0)
        if text_at(statement, 0) == "typedef":
            variables[statement[-1].text] = Alias(statement[1:-1])
        elif equals and text_at(statement, 0) == "using":
            variables[statement[1].text] = Alias(statement[equals + 1 :])
        elif equals:
            self._assign(statement[:equals], statement[equals + 1 :], variables)
        elif declared and len(statement) == declared.end + 2 and statement[-2].kind == "word":
            variables[statement[-2].text] = self._evaluate([*statement[:-2], statement[-1]], variables)
        else:
            self._evaluate(statement, variables)

    def _assign(self, target: Tokens, value: Tokens, variables: Variables) -> None:
        if target[-1].text != "(":
            self._set_variable(target, value, variables)
        elif text_at(target, len(target) - 3) in (".", "->"):
            self._set_attribute(target, value, variables)
        elif text_at(target, len(target) - 2) == "(" and target[-2].items:
            # `R (*name)(A) = &f` chooses an overload, as a cast to that type does.
            variables[target[-2].items[-1].text] = Pointer([Token("(", "other", items=list(target)), *value])

    def _set_variable(self, target: Tokens, value: Tokens, variables: Variables) -> None:
        """A declaration belongs to its block, and an assignment to the block that declared the variable."""
        name = next((token.text for token in reversed(target) if token.kind == "word"), "")
        block = next((known for known in variables.maps if name in known and len(target) == 1), variables)
        is_address = text_at(value, 0) == "&" or any(token.text.endswith("_cast") for token in value)
        block[name] = self._evaluate(value, variables) or (Pointer(value) if is_address else None)

    def _set_attribute(self, target: Tokens, value: Tokens, variables: Variables) -> None:
        holder, method = self._evaluate(target[:-3], variables), target[-2].text
        key = (
            StringValue("__doc__", target[-1]) if method == "doc" else self._strings.value(target[-1].items, variables)
        )
        if isinstance(holder, BoundName) and key and method in ("doc", "attr"):
            original = self._evaluate(value, variables)
            if isinstance(original, BoundName) and original.kind is not Kind.MODULE:
                holder.alias(key, original)
            else:
                DefCalls(self._index, self._strings, variables).set_attribute(holder, key, value)

    def _evaluate(self, tokens: Tokens, variables: Variables) -> Value:
        if direct := syntax.lambda_in(tokens) or self._strings.value(tokens, variables):
            return direct
        while text_at(tokens, 0) in ("*", "&", "new"):
            tokens = tokens[1:]
        value, at = self._primary(tokens, variables)
        while isinstance(value, BoundName) and text_at(tokens, at) in (".", "->"):
            method = name_at(tokens, at + 1)
            if method is None or text_at(tokens, method.end) != "(":
                return None
            value, at = self._call_method(value, method, split(tokens[method.end].items), variables), method.end + 1
        return value if at == len(tokens) else None

    def _primary(self, tokens: Tokens, variables: Variables) -> tuple[Value, int]:
        name = name_at(tokens, 0)
        if name is None:
            return (self._evaluate(tokens[0].items, variables) if text_at(tokens, 0) == "(" else None), 1
        if text_at(tokens, name.end) in ("(", "{"):
            return self._call(name, split(tokens[name.end].items), variables), name.end + 1
        value = variables.get(name.last)
        method = name_at(tokens, name.end + 1) if text_at(tokens, name.end) in (".", "->") else None
        if not isinstance(value, BoundName) and method and text_at(tokens, method.end) == "(":
            return self._call(method, split(tokens[method.end].items), variables), method.end + 1
        return value, name.end

    def _call_method(self, holder: BoundName, method: Name, arguments: Sequence[Tokens], variables: Variables) -> Value:
        if isinstance(holder, OperatorLibrary):
            self._operators.call(holder, method.token, arguments, variables)
            return holder
        if method.last == "attr":
            name = self._strings.value(arguments[0], variables) if arguments else None
            return holder.members.get(name.value) if name else None
        return DefCalls(self._index, self._strings, variables).call(holder, method.token, arguments)

    def _call(self, callee: Name, arguments: Sequence[Tokens], variables: Variables) -> Value:
        values = [self._evaluate(argument, variables) for argument in arguments]
        first = values[0] if values else None
        if isinstance(first, StringValue) and callee.last in ("import", "import_"):
            return self._imported(first.value)
        if (
            isinstance(first, StringValue)
            and callee.last in BINDINGS.module_makers
            and (module := self.modules.get(first.value))
        ):
            module.document(values[1] if values[1:] and isinstance(values[1], StringValue) else None)
            return module
        if not any(isinstance(value, BoundName) for value in values) and not isinstance(
            variables.get(callee.last), FunctionBody
        ):
            return None
        maker = self._class_maker(callee, variables)
        if maker and isinstance(first, BoundName):
            parents = [value for value in values[2:] if isinstance(value, BoundName)]
            return DefCalls(self._index, self._strings, variables).make_class(maker, first, arguments[1:], parents)
        if callee.last in BINDINGS.pass_through:
            return first
        if isinstance(local := variables.get(callee.last), FunctionBody):
            return self._enter(local, values, variables)
        return self._call_helper(callee, values, variables)

    def _imported(self, dotted: str) -> BoundName | None:
        found = None
        for part in dotted.split("."):
            found = found.members.get(part) if found else self.modules.get(part)
        return found

    def _class_maker(self, callee: Name, variables: Variables) -> Name | None:
        """The `class_<T>` that a name is, or is an alias of."""
        if callee.last in BINDINGS.class_makers:
            return callee
        local = variables.get(callee.last)
        aliases = [
            syntax.parse(alias.declaration.type.text, callee.token)
            for alias in self._index.resolve(callee, [Kind.TYPEDEF])
        ]
        aliased = name_at(local.tokens if isinstance(local, Alias) else next(iter(aliases), ()), 0)
        if aliased is None or aliased.last not in BINDINGS.class_makers:
            return None
        return aliased._replace(arguments=callee.arguments or aliased.arguments)

    def _call_helper(self, callee: Name, values: list[Value], variables: Variables) -> Value:
        result = None
        for helper in self._index.resolve(callee, CALLABLE_KINDS) or self._index.with_name(callee.last):
            names = (parameter.name for parameter in helper.declaration.template_parameters)
            types = (Alias(_substituted(argument, variables)) for argument in callee.arguments)
            given = {name: alias for name, alias in zip(names, types, strict=False) if name}
            for tokens, at in (
                self._token_cache.definitions(helper) if len(helper.declaration.parameters) >= len(values) else ()
            ):
                if function_body := syntax.function_body_at(tokens, at):
                    result = self._enter(function_body, values, given) or result
        return result

    def _enter(self, function_body: FunctionBody, values: Sequence[Value], outer: Mapping[str, Value]) -> Value:
        self._calls += 1
        is_past_limit = len(self._active) > MAX_HELPER_DEPTH or self._calls > MAX_HELPER_CALLS
        if is_past_limit:
            self._index.report(function_body.body, "helpers are nested or called too much here, so bindings are missed")
        if is_past_limit or function_body.body in self._active:
            return None
        names = (syntax.declared_parameter(parameter)[0] for parameter in function_body.parameters)
        self._active.append(function_body.body)
        result = self._run(function_body.body, ChainMap(dict(zip(names, values, strict=False)), dict(outer)))
        self._active.pop()
        return result


def _substituted(tokens: Tokens, variables: Variables) -> Tokens:
    """A template argument that is itself the caller's alias is replaced, since the helper cannot see that."""
    alias = variables.get(tokens[0].text) if len(tokens) == 1 else None
    return alias.tokens if isinstance(alias, Alias) else tokens
