"""The bases that Clang left open, because they are unknown to it or depend on a template's arguments."""

from collections.abc import Iterator

from msgspec.structs import replace

from docgen.frontends.cpp.link.lookup import Lookup
from docgen.frontends.cpp.link.templates import Instantiation, Templates
from docgen.frontends.cpp.text.types import named_type, type_key
from docgen.model.symbols import RECORD_KINDS, Base, Symbol

MOST_ALTERNATIVES = 16
"""A base that could be any of more classes than this is left open."""


def find_bases(symbols: dict[str, Symbol], lookup: Lookup, templates: Templates) -> None:
    """Settle each class's own bases, and then those that its ancestors have with the arguments that it gives them."""
    records = [symbol for symbol in symbols.values() if symbol.bases]
    for record in records:
        for index, base in enumerate(record.bases):
            is_known = base.target is not None and symbols[base.target].kind in RECORD_KINDS
            if not is_known or _is_in_template(record, lookup):
                found = templates.classes(type_key(base.text), templates.open(record), in_head=True)
                target = found[0].symbol.id if len(found) == 1 else base.target if is_known else None
                record.bases[index] = replace(base, target=target if target != record.id else None)
    for record in records:
        waiting, seen = [templates.open(record)], {record.id}
        for instance in waiting:
            found_bases = list(_bases_of(instance, symbols, lookup, templates))
            if (bases := [base for base, _ in found_bases]) != instance.symbol.bases:
                record.bound_bases[instance.symbol.id] = bases
            for _, inner in found_bases:
                if inner and inner.symbol.id not in seen and inner.symbol.declaration.template_parameters:
                    seen.add(inner.symbol.id)
                    waiting.append(inner)


def _is_in_template(record: Symbol, lookup: Lookup) -> bool:
    return bool(lookup.place_in(record, record.locations[0].file).template_parameters)


def _bases_of(
    instance: Instantiation, symbols: dict[str, Symbol], lookup: Lookup, templates: Templates
) -> Iterator[tuple[Base, Instantiation | None]]:
    is_open = _is_in_template(instance.symbol, lookup)
    for base in instance.symbol.bases:
        known, key = symbols.get(base.target or ""), type_key(base.text)
        is_plain = known and not is_open and not known.declaration.template_parameters
        found = [] if is_plain else templates.classes(key, instance, in_head=True)
        found = [each for each in found if each.symbol is known or is_open or not known]
        found = [each for each in found if each.symbol is not instance.symbol]
        if len(found) > MOST_ALTERNATIVES:
            lookup.limits_met.append((instance.symbol, f"a base may be any of {len(found)} classes"))
        if not 0 < len(found) <= MOST_ALTERNATIVES:
            yield base, Instantiation(known, {}) if known else None
            continue
        for each in found:
            is_spelled = named_type(key)[0].rpartition("::")[2] == each.symbol.name.partition("<")[0]
            text = base.text if is_spelled else each.symbol.name
            yield replace(base, text=text, target=each.symbol.id, certain=len(found) == 1), each
