"""References for the names that Clang left open. One is exact only where look-up leaves a single answer."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from docgen.frontends.cpp.facts import DeclarationFact, FileFacts, Mention, MentionFlags
from docgen.frontends.cpp.link.lookup import Lookup, LookupContext, LookupResult
from docgen.frontends.cpp.link.macros import MacroTable
from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.text.types import as_value, named_type, type_key
from docgen.model.declarations import may_be_same
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol

_DROPPED, _DEPENDENT, _MEMBER, _ARROW, _INDEXED, _FOREIGN, _EXPANDED = (int(flag) for flag in MentionFlags)
_NUMBERS = frozenset({"int", "float", "double", "bool", "char", "long", "short", "unsigned int", "size_t"})
_Receiver = tuple[str, bool] | None
"""The symbol whose type is that of a member's receiver, and whether it is certain."""


class Recovery:
    """Works through a file's mentions in order, so that each can be the receiver of the next."""

    def __init__(self, tables: LinkTables, lookup: Lookup, macros: MacroTable, invalid: set[str]) -> None:
        self._symbols, self._lookup, self._macros = tables.symbols, lookup, macros
        self._curious_heirs = tables.add_symbols("curious heirs", self._parameters_given_itself)
        self._muddled = tables.add_symbols("muddled", lambda each: [each.qualified_name] * (each.id in invalid))
        """Overload sets in which Clang read an unknown type as `int`, and so may have lost a member."""

    def references(
        self,
        facts: FileFacts,
        mentions: list[Mention],
        table: list[str],
        resolved: list[Reference],
        reach: frozenset[str],
    ) -> Iterator[Reference]:
        known = {(each.line, each.column): (each.target, True) for each in resolved if each.length}
        places: dict[str, LookupContext] = {}
        answers: dict[Hashable, LookupResult] = {}
        namespaces = [each for each in facts.declarations if each.kind is Kind.NAMESPACE]
        for mention in sorted(mentions, key=lambda each: (each.line, each.column)):
            name, owner = mention.name, table[mention.owner]
            if macros := self._macros.named[name] and self._macros.visible(name, reach):
                found = LookupResult(macros, certain=False)
            elif self._lookup.knows(name):
                if owner and owner not in places:
                    places[owner] = self._lookup.place_in(self._symbols[owner], facts.path)
                place = places[owner] if owner else LookupContext(facts.path, _namespace_at(namespaces, mention.line))
                receiver = known.get(mention.receiver_at) if mention.receiver_at else None
                if (question := _question(mention, place, receiver)) not in answers:
                    answers[question] = self._meanings(mention, place, table, receiver)
                found = answers[question]
            else:
                continue
            exact = found.certain and len(found.symbols) == 1 and not mention.context & (_DROPPED | _FOREIGN)
            for symbol in found.symbols:
                known.setdefault((mention.line, mention.column), (symbol.id, exact))
                kind, length = _kind(symbol, mention), 0 if mention.context & _EXPANDED else len(name)
                yield Reference(owner, symbol.id, kind, exact, facts.path, mention.line, mention.column, length)

    def _meanings(self, mention: Mention, place: LookupContext, table: list[str], receiver: _Receiver) -> LookupResult:
        seen = [self._symbols[each] for each in dict.fromkeys(table[index] for index in mention.candidates) if each]
        if seen:
            whole = (
                self._lookup.namesakes(each, place.file) if self._muddled[each.qualified_name] else [each]
                for each in seen
            )
            complete = all(table[index] for index in mention.candidates)
            found = LookupResult(list({each.id: each for group in whole for each in group}.values()), complete)
        elif mention.context & _FOREIGN:
            return LookupResult([])
        elif mention.context & _MEMBER:
            found = self._member(mention, place, receiver)
        elif (parameter := mention.qualifier.removesuffix("::")) in place.template_parameters:
            found = self._through_derived(mention, place, parameter)
        else:
            found = self._lookup.name(mention.qualifier + mention.name, place)
        symbols = _without_twins(found.symbols)
        is_open = bool(mention.context & _DEPENDENT) and _waits_for_arguments(mention, symbols, seen=bool(seen))
        if mention.arguments is not None and symbols and symbols[0].kind in CALLABLE_KINDS:
            symbols, is_sure = _viable(symbols, mention.arguments)
            is_open = is_open or not is_sure
        return LookupResult(symbols, found.certain and not is_open)

    def _member(self, mention: Mention, place: LookupContext, named: _Receiver) -> LookupResult:
        lookup, written, certain, home = self._lookup, mention.receiver_type, True, place
        if written == "this":
            written = f"::{place.scope}*"
        elif mention.receiver_at:
            if named is None:
                return LookupResult([])
            target, certain = named
            receiver = self._symbols[target]
            if receiver.kind is Kind.MACRO:
                return LookupResult([])
            written, home = lookup.type_of(receiver), lookup.place_in(receiver, receiver.locations[0].file)
        if named_type(written)[0] in home.template_parameters:
            return self._through_derived(mention, home, named_type(written)[0])
        arrow, indexed = bool(mention.context & _ARROW), bool(mention.context & _INDEXED)
        record, is_sure = lookup.record(written, home, arrow=arrow, indexed=indexed)
        if record is None:
            return LookupResult([])
        found = lookup.member(record, mention.name, place.file)
        return LookupResult(found.symbols, found.certain and certain and is_sure)

    def _through_derived(self, mention: Mention, place: LookupContext, parameter: str) -> LookupResult:
        """In a CRTP base, the template parameter is one of the classes that derive from it."""
        heirs = self._curious_heirs[f"{place.scope} {parameter}"]
        members = (each for heir in heirs for each in self._lookup.member(heir, mention.name, place.file).symbols)
        return LookupResult(list({member.id: member for member in members}.values()), certain=False)

    def _parameters_given_itself(self, symbol: Symbol) -> Iterator[str]:
        for base in symbol.bases:
            if base.target and "<" in base.text:
                template, arguments = self._symbols[base.target], named_type(type_key(base.text))[1]
                for parameter, argument in zip(template.declaration.template_parameters, arguments, strict=False):
                    if named_type(argument)[0].rpartition("::")[2] == symbol.name:
                        yield f"{template.qualified_name} {parameter.name}"


def _question(mention: Mention, place: LookupContext, receiver: _Receiver) -> Hashable:
    """All that the meanings of a mention depend on. Macros and generated code ask the same many times."""
    arguments = None if mention.arguments is None else tuple(mention.arguments)
    written = mention.name, mention.context, mention.qualifier, mention.receiver_type, bool(mention.receiver_at)
    return written, arguments, tuple(mention.candidates), place, receiver


def _namespace_at(namespaces: list[DeclarationFact], line: int) -> str:
    around = [each for each in namespaces if each.first_line <= line <= each.last_line]
    return f"{around[-1].scope}::{around[-1].name}".removeprefix("::") if around else ""


def _without_twins(symbols: list[Symbol]) -> list[Symbol]:
    """A function or a variable hides a struct of its name, and `typedef struct x x` names one type."""
    if len(symbols) < 2:
        return symbols
    plain = [symbol for symbol in symbols if symbol.kind not in RECORD_KINDS and symbol.kind is not Kind.ENUM]
    return plain or symbols


def _waits_for_arguments(mention: Mention, symbols: list[Symbol], *, seen: bool) -> bool:
    """Whether an instantiation could bring another meaning: by argument-dependent look-up, or a specialisation."""
    if mention.context & _MEMBER or "<" in mention.qualifier:
        return not seen
    return not mention.qualifier and mention.arguments is not None and any(s.kind is Kind.FUNCTION for s in symbols)


def _viable(overloads: list[Symbol], arguments: list[str]) -> tuple[list[Symbol], bool]:
    """The overloads that the call could mean, and whether the others are ruled out for certain."""
    if "..." not in arguments:
        overloads = [
            each for each in overloads if each.kind not in CALLABLE_KINDS or each.declaration.takes(len(arguments))
        ]
    if len(overloads) < 2:
        return overloads, True
    values = [as_value(argument) for argument in arguments]
    scores = [
        [_fit(value, each.key) for value, each in zip(values, symbol.declaration.call_parameters, strict=False)]
        for symbol in overloads
    ]
    matching = [symbol for symbol, score in zip(overloads, scores, strict=True) if all(fit > 0 for fit in score)]
    if matching:
        return matching, True
    possible = [(sum(score), symbol) for symbol, score in zip(overloads, scores, strict=True) if min(score) >= 0]
    best = max((score for score, _ in possible), default=0)
    return [symbol for score, symbol in possible if score == best] or overloads, False


@lru_cache(maxsize=1 << 16)
def _fit(argument: str, parameter: str) -> int:
    """1 for the same type, -1 for a number against a pointer, 0 where the text does not tell."""
    wanted = as_value(parameter)
    if argument and may_be_same(argument, wanted):
        return 1
    clash = (argument in _NUMBERS and wanted.endswith("*")) or (
        argument.endswith("*") and wanted in _NUMBERS - {"bool"}
    )
    return -1 if clash else 0


def _kind(symbol: Symbol, mention: Mention) -> ReferenceKind:
    if symbol.kind is Kind.MACRO:
        return ReferenceKind.MACRO
    return ReferenceKind.CALL if mention.arguments is not None and symbol.kind in CALLABLE_KINDS else ReferenceKind.USE
