"""Which class a dependent type stands for: specialisations are chosen and member aliases followed, by their keys.

Clang does this only for an instantiation, and the documentation of a template has none. Expressions are not worked
out, so there may be several answers.
"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from docgen.frontends.cpp.link.lookup import Lookup, LookupContext
from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.text.brackets import angle_end, split_list
from docgen.frontends.cpp.text.types import type_key
from docgen.libraries import conventions
from docgen.model.declarations import Role, text_of
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol

MOST_STEPS = 2000
"""For one class. A recursive template would never end."""
_DEEPEST = 40
_WORD = re.compile(rb"(?:::)?\w+(?:::\w+)*(?: (?!const\b|volatile\b)\w+)*")
_SUFFIX = re.compile(rb"(?:[ *&]|const|volatile|\.\.\.)*")


class _Traits(Struct, forbid_unknown_fields=True):
    selectors: dict[str, list[int]]
    """The arguments, from 0, of which the trait's `type` is one. The first argument of a choice says which."""


_SELECTORS = conventions("traits", _Traits).selectors


class TemplateArgument(NamedTuple):
    """A template argument. Without a name, it is not known."""

    name: str = ""
    """A symbol's id, a literal or a built-in type; in a specialisation's pattern also `?` and a parameter's name."""
    arguments: tuple["TemplateArgument", ...] = ()
    suffix: tuple[str, ...] = ()
    """Such as `const` and `*`."""


UNKNOWN = TemplateArgument()


class Instantiation(NamedTuple):
    """A class or an alias, with the values of its template parameters."""

    symbol: Symbol
    bindings: dict[str, TemplateArgument]


class _Match(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


class Templates:
    """Works out types for one class at a time."""

    def __init__(self, tables: LinkTables, lookup: Lookup, defaults: dict[str, list[str]]) -> None:
        """`defaults` has those of the parameters of templates, by id."""
        self._symbols, self._lookup = tables.symbols, lookup
        entries = (
            (each.locations[0].file, id, one) for id, each in self._symbols.items() for one in defaults.get(id, ())
        )
        self._defaults = tables.add("defaults", str, entries)
        self.members = tables.add_symbols("class members", self._holders)
        """Of each class and enum, by its id."""
        self._specialisations = tables.add_symbols("specialisations", _primary_names)
        self._patterns: dict[str, tuple[TemplateArgument, ...]] = {}
        self._steps = self._depth = 0
        self._is_argument = False
        self._opened: Symbol | None = None

    def _holders(self, symbol: Symbol) -> list[str]:
        return [symbol.parent] if symbol.parent and self._symbols[symbol.parent].kind is not Kind.NAMESPACE else []

    def open(self, record: Symbol) -> Instantiation:
        """The class as it is documented, with any arguments. This starts a new count of steps."""
        self._steps, self._opened = 0, record
        return Instantiation(record, {})

    def classes(self, key: str, within: Instantiation, *, in_head: bool = False) -> list[Instantiation]:
        """What a type could be, as a base. Of a template that has members itself, other forms do not count."""
        found: dict[str, Instantiation] = {}
        for value in self._values(key, within, in_head=in_head):
            forms = self._forms(value)
            is_full = forms and (forms[0].symbol.bases or self.members[forms[0].symbol.id])
            for form in forms[:1] if is_full or not forms[1:] else forms[1:]:
                found.setdefault(form.symbol.id, form)
        return list(found.values())

    def _value(self, key: str, within: Instantiation, *, in_head: bool = False) -> TemplateArgument:
        was_argument, self._is_argument = self._is_argument, True
        values = set(self._values(key, within, in_head=in_head))
        self._is_argument = was_argument
        return values.pop() if len(values) == 1 else UNKNOWN

    def _values(self, key: str, within: Instantiation, *, in_head: bool = False) -> list[TemplateArgument]:
        """`in_head`: the text stands before the class's members, and does not see them."""
        path, suffix = _parts(key)
        self._steps += 1 if self._depth < _DEEPEST else MOST_STEPS
        if self._steps > MOST_STEPS and self._opened:
            reason = f"its templates take more than {MOST_STEPS:,} steps or {_DEEPEST} levels"
            self._lookup.limits_met.append((self._opened, reason))
        if not path or self._steps > MOST_STEPS:
            return [UNKNOWN]
        self._depth += 1
        values = self._first(path, within, in_head)
        for name, keys in path[1 + _is_selector(path) :]:
            arguments = tuple(self._value(each, within, in_head=in_head) for each in keys)
            values = self._members(values, name, arguments) or [UNKNOWN]
        self._depth -= 1
        return [value._replace(suffix=value.suffix + suffix) if value.name else value for value in values]

    def _first(
        self, path: tuple[tuple[str, tuple[str, ...]], ...], within: Instantiation, in_head: bool
    ) -> list[TemplateArgument]:
        (written, keys), symbol = path[0], within.symbol
        if selected := _SELECTORS.get(written.removeprefix("::").removesuffix("_t")):
            truth = self._value(keys[0], within, in_head=in_head).name if keys and selected[1:] else ""
            selected = selected[:1] if truth == "true" else selected[1:] if truth == "false" else selected
            return [
                each
                for at in selected
                for key in keys[at : at + 1]
                for each in self._values(key, within, in_head=in_head)
            ]
        arguments = tuple(self._value(key, within, in_head=in_head) for key in keys)
        place = self._lookup.place_in(symbol, symbol.locations[0].file, in_head=in_head)
        if written in place.template_parameters:
            bound = within.bindings.get(written, UNKNOWN)
            return [bound._replace(arguments=arguments) if arguments and bound.name else bound]
        return self._named(written, arguments, within, place)

    def _named(
        self, written: str, arguments: tuple[TemplateArgument, ...], within: Instantiation, place: LookupContext
    ) -> list[TemplateArgument]:
        holder, _, last = written.rpartition("::")
        found = self._lookup.name(written, place).symbols
        named = min(found, key=lambda each: each.kind not in RECORD_KINDS, default=None)
        is_member = holder and (named is None or self._symbols.get(named.parent or "", named).kind in RECORD_KINDS)
        if is_member and (members := self._members(self._values(holder, within), last, arguments)):
            return members
        if named is None:
            return [UNKNOWN if holder else TemplateArgument(written, arguments)]
        if named is within.symbol and not arguments:
            arguments = tuple(within.bindings.get(each.name, UNKNOWN) for each in named.declaration.template_parameters)
        return self._meaning(named, arguments, within.bindings if named.parent == within.symbol.id else {})

    def _meaning(
        self, symbol: Symbol, arguments: tuple[TemplateArgument, ...], bindings: dict[str, TemplateArgument]
    ) -> list[TemplateArgument]:
        if symbol.kind is Kind.TYPEDEF:
            names = [parameter.name for parameter in symbol.declaration.template_parameters]
            own = dict(zip(names, self._with_defaults(symbol, arguments), strict=False))
            holder = self._symbols.get(symbol.parent or "")
            scope = holder if holder and holder.kind in RECORD_KINDS and not names else symbol
            return self._values(symbol.declaration.key, Instantiation(scope, bindings | own))
        if symbol.kind in RECORD_KINDS or symbol.kind is Kind.ENUM:
            return [TemplateArgument(symbol.id, arguments)]
        initializer, holder = symbol.declaration.initializer, self._symbols.get(symbol.parent or "")
        if symbol.kind is Kind.ENUMERATOR and holder and not holder.name.startswith("("):
            return [TemplateArgument(symbol.id)]
        value = self._value(type_key(initializer), Instantiation(symbol, bindings)) if initializer else UNKNOWN
        is_fixed = not self._lookup.place_in(symbol, symbol.locations[0].file).template_parameters
        return [TemplateArgument(symbol.id) if is_fixed and not value.name else value]

    def _members(
        self, holders: list[TemplateArgument], name: str, arguments: tuple[TemplateArgument, ...]
    ) -> list[TemplateArgument]:
        found: list[TemplateArgument] = []
        for forms in map(self._forms, holders):
            if self._is_argument and forms[1:]:
                # Users add specialisations of their own to a trait, so those in the tree decide nothing.
                if not forms[0].symbol.name.endswith(">"):
                    return [UNKNOWN]
                del forms[1:]
            found += (each for form in forms for each in self._member(form, name, arguments))
        return found

    def _member(
        self, form: Instantiation, name: str, arguments: tuple[TemplateArgument, ...]
    ) -> Iterator[TemplateArgument]:
        if own := self._lookup.own_members(form.symbol, name):
            yield from self._meaning(own[0], arguments, form.bindings)
        elif self._depth <= _DEEPEST:
            self._depth += 1
            bases = [
                base for each in form.symbol.bases for base in self.classes(type_key(each.text), form, in_head=True)
            ]
            values = [value for base in bases for value in self._member(base, name, arguments)]
            self._depth -= 1
            yield from values

    def _with_defaults(self, template: Symbol, arguments: tuple[TemplateArgument, ...]) -> tuple[TemplateArgument, ...]:
        names = [parameter.name for parameter in template.declaration.template_parameters]
        for default in self._defaults[template.id][len(arguments) :]:
            so_far = Instantiation(template, dict(zip(names, arguments, strict=False)))
            arguments += (self._value(type_key(default), so_far, in_head=True),)
        return arguments

    def _forms(self, value: TemplateArgument) -> list[Instantiation]:
        """The most special form of a class that is sure to fit, and then those that may fit better."""
        primary = self._symbols.get(value.name)
        if primary is None or primary.kind not in RECORD_KINDS:
            return []
        arguments = self._with_defaults(primary, value.arguments)
        names = [parameter.name for parameter in primary.declaration.template_parameters]
        forms, best = [Instantiation(primary, dict(zip(names, arguments, strict=False)))], -1
        for special in self._specialisations[primary.qualified_name]:
            pattern, bindings = self._pattern(special), dict[str, TemplateArgument]()
            match = self._match_all(pattern, arguments, bindings)
            if match is _Match.MAYBE:
                forms.append(Instantiation(special, bindings))
            elif match is _Match.YES and _weight(pattern) > best:
                forms[0], best = Instantiation(special, bindings), _weight(pattern)
        return forms

    def _pattern(self, special: Symbol) -> tuple[TemplateArgument, ...]:
        if special.id not in self._patterns:
            self._patterns[special.id] = (UNKNOWN,)
            written = text_of(special.declaration.pieces, Role.ARGUMENTS) or "<" + special.name.partition("<")[2]
            holes = {each.name: TemplateArgument(f"?{each.name}") for each in special.declaration.template_parameters}
            keys = [key for _, keys in _parts(type_key(f"X{written}"))[0] for key in keys]
            # Kept for all classes, so it must not depend on how far this one has come.
            spent, self._steps, self._depth = (self._steps, self._depth), 0, 0
            self._patterns[special.id] = tuple(
                self._value(key, Instantiation(special, holes), in_head=True) for key in keys
            )
            self._steps, self._depth = spent
        return self._patterns[special.id]

    def _match_all(
        self,
        patterns: Iterable[TemplateArgument],
        values: Iterable[TemplateArgument],
        bindings: dict[str, TemplateArgument],
    ) -> _Match:
        matches = [self._match(pattern, value, bindings) for pattern, value in zip(patterns, values, strict=False)]
        return min(matches, default=_Match.YES)

    def _match(
        self, pattern: TemplateArgument, value: TemplateArgument, bindings: dict[str, TemplateArgument]
    ) -> _Match:
        is_hole, extra = pattern.name.startswith("?"), len(value.suffix) - len(pattern.suffix)
        if is_hole and not (pattern.suffix or pattern.arguments or pattern.name[1:] in bindings):
            bindings[pattern.name[1:]] = value
            return _Match.YES
        if not pattern.name or not value.name or pattern.suffix[-1:] == ("...",):
            return _Match.MAYBE
        if extra < 0 or value.suffix[extra:] != pattern.suffix or (extra and not is_hole):
            return _Match.NO
        if is_hole and not pattern.arguments:
            rest = value._replace(suffix=value.suffix[:extra])
            known = bindings.setdefault(pattern.name[1:], rest)
            return _Match.YES if known is rest else self._match(known, rest, {})
        if pattern.name == value.name or (is_hole and value.arguments):
            return self._match_all(pattern.arguments, value.arguments, bindings)
        # An enumerator and a number may be the same.
        kinds = {getattr(self._symbols.get(each.name), "kind", None) for each in (pattern, value)}
        return _Match.MAYBE if len(kinds) > 1 and not kinds <= {None, *RECORD_KINDS} else _Match.NO


def _primary_names(symbol: Symbol) -> list[str]:
    is_special = symbol.kind in RECORD_KINDS and symbol.name.endswith(">")
    return [symbol.qualified_name.removesuffix(symbol.name) + symbol.name.partition("<")[0]] * is_special


def _weight(pattern: tuple[TemplateArgument, ...]) -> int:
    """A pattern that says more is more special."""
    return sum((not each.name.startswith("?")) + len(each.suffix) + _weight(each.arguments) for each in pattern)


def _is_selector(path: tuple[tuple[str, tuple[str, ...]], ...]) -> bool:
    return path[0][0].removeprefix("::") in _SELECTORS


@lru_cache(maxsize=1 << 14)
def _parts(key: str) -> tuple[tuple[tuple[str, tuple[str, ...]], ...], tuple[str, ...]]:
    """`a::b<c, d>::e const*` as `a::b` with two arguments, `e` with none, and a suffix. An expression has no parts."""
    code, at, path = key.encode(), 0, list[tuple[str, tuple[str, ...]]]()
    while (word := _WORD.match(code, at)) and (not path or word[0].startswith(b"::")):
        closer = code.startswith(b"<", at := word.end()) and angle_end(code, at)
        keys = tuple(code[start:end].decode() for start, end in split_list(code, at + 1, closer - 1)) if closer else ()
        *holders, last = word[0].decode()[2:].split("::") if path else [word[0].decode()]
        path, at = [*path, *((holder, ()) for holder in holders), (last, keys)], closer or at
    is_type = _SUFFIX.fullmatch(code, at)
    return tuple(path) if is_type else (), tuple(re.findall(r"\w+|\.\.\.|\S", code[at:].decode()))
