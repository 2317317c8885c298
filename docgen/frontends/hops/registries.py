"""Registries that a macro fills: `REGISTER(key, function)` here, and a call or a look-up of the key there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from docgen.config import Registry
from docgen.frontends.bindings.syntax import sequences, split, text_at, walk
from docgen.frontends.bindings.tokens import Token, string_value
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.expressions import Expression, Form, type_name
from docgen.frontends.hops.lookups import Entry, Lookups
from docgen.frontends.hops.program import Program
from docgen.frontends.hops.texts import Texts
from docgen.model.symbols import CALLABLE_KINDS, Language, Symbol

_DEVICES = {Language.CUDA: "CUDA", Language.HIP: "HIP"}


def follow_registries(program: Program, registries: Sequence[Registry], texts: Texts) -> list[Entry]:
    """Gives all the entries. Macros that have one look-up, or none, fill one registry."""
    by_lookup: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for registry in registries:
        pattern = CallPattern.of(registry.register)
        for path in texts.files_with(program.macros_using(pattern.name[-1:])):
            for key, function in _registered(program, pattern, path):
                backend = registry.backend or _DEVICES.get(function.language, "CPU")
                by_lookup[registry.lookup][key].append(Entry(function.id, backend))
    for lookup, entries in by_lookup.items():
        if lookup:
            call = CallPattern.of(lookup)
            Lookups(program, entries, open_ended=True).follow([call], texts.files_with(call.name[-1:]))
        else:
            _follow_keys(program, entries, texts)
    return [entry for entries in by_lookup.values() for own in entries.values() for entry in own]


def _registered(program: Program, pattern: CallPattern, path: str) -> Iterator[tuple[str, Symbol]]:
    for tokens in sequences(program.reader.tokens(path, 1, len(program.reader.lines(path)))):
        for at, token in enumerate(tokens):
            if token.text == pattern.name[-1] and text_at(tokens, at + 1) == "(":
                arguments = dict(zip(pattern.arguments, split(tokens[at + 1].items), strict=False))
                key, (name, _) = _last_word(arguments.get("key", ())), type_name(arguments.get("function", ()))
                if key and name:
                    found = program.meanings(name[-1].token) or program.functions_named(name[-1].token)
                    yield from ((key, each) for each in found if each.kind in CALLABLE_KINDS)


def _last_word(tokens: Sequence[Token]) -> str:
    words = [token for token in walk(tokens) if token.kind in ("word", "string")]
    return "" if not words else string_value(words[-1].text) if words[-1].kind == "string" else words[-1].text


def _follow_keys(program: Program, entries: dict[str, list[Entry]], texts: Texts) -> None:
    """The key itself is called, as `add_stub(device, ...)`."""
    for path in texts.files_with(entries):
        for owner, _, called in program.callers_by_name(path, entries.keys()):
            backend = _selected_backend(called)
            chosen = list(dict.fromkeys(each for each in entries[called.token.text] if backend in ("", each.backend)))
            for entry in chosen:
                reason = f"registered for {called.token.text}"
                program.add_hop(owner.id, entry.function, called.token, reason, entry.backend, exact=len(chosen) == 1)


def _selected_backend(call: Expression) -> str:
    first = call.parts[1] if call.parts[1:] else call
    return CONVENTIONS.selectors.get(first.token.text, "") if first.form is Form.NAME else ""
