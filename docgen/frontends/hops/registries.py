"""Registries that a macro fills: `REGISTER(key, function)` here, and a call or a look-up of the key there."""

from collections.abc import Iterator, Sequence

from docgen.config import Registry
from docgen.frontends.cpp.text.syntax import sequences, split, text_at, walk
from docgen.frontends.cpp.text.tokens import Token, string_value
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.expressions import Expression, Form, type_name
from docgen.frontends.hops.findings import Findings
from docgen.frontends.hops.lookups import RegisteredFunction
from docgen.frontends.hops.program import Program, hop
from docgen.model.symbols import CALLABLE_KINDS, Language

_DEVICES = {Language.CUDA: "CUDA", Language.HIP: "HIP"}


def registered(program: Program, registry: Registry, path: str) -> Iterator[tuple[str, RegisteredFunction]]:
    """What one file enters, each with its key."""
    pattern = CallPattern.of(registry.register)
    for tokens in (
        sequences(program.tokens_of(path)) if program.holds(path, program.reader.names_for(pattern.name[-1])) else ()
    ):
        for at, token in enumerate(tokens):
            if token.text == pattern.name[-1] and text_at(tokens, at + 1) == "(":
                arguments = dict(zip(pattern.arguments, split(tokens[at + 1].items), strict=False))
                key, (name, _) = _last_word(arguments.get("key", ())), type_name(arguments.get("function", ()))
                if key and name:
                    found = program.meanings(name[-1].token) or program.functions_named(name[-1].token)
                    for each in (each for each in found if each.kind in CALLABLE_KINDS):
                        yield key, RegisteredFunction(each.id, registry.backend or _DEVICES.get(each.language, "CPU"))


def _last_word(tokens: Sequence[Token]) -> str:
    words = [token for token in walk(tokens) if token.kind in ("word", "string")]
    return "" if not words else string_value(words[-1].text) if words[-1].kind == "string" else words[-1].text


def follow_keys(program: Program, entries: dict[str, list[RegisteredFunction]], path: str) -> Findings:
    """The calls of a key itself in one file, as `add_stub(device, ...)`."""
    found = Findings()
    for owner, _, call in program.callers_by_name(path, entries.keys()):
        key, backend = call.token.text, _selected_backend(call)
        chosen = list(dict.fromkeys(each for each in entries[key] if backend in ("", each.backend)))
        for function, its_backend in chosen:
            found.hops.append(
                hop(owner.id, function, call.token, f"registered for {key}", its_backend, len(chosen) == 1)
            )
    return found


def _selected_backend(call: Expression) -> str:
    first = call.parts[1] if call.parts[1:] else call
    return CONVENTIONS.selectors.get(first.token.text, "") if first.form is Form.NAME else ""
