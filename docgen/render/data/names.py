"""The search for names: a list of all distinct names to match against, and shards that say what bears each."""

from collections.abc import Iterable, Sequence
from os.path import commonprefix
from zlib import crc32

from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol
from docgen.render.context import Context
from docgen.render.data.script import InternTable
from docgen.render.exposure import exposure_of, mark
from docgen.render.markup import clip
from docgen.render.naming import file_of, is_python, namesake_notes, scope_name, separator, short_name
from docgen.render.placement import has_page, main_variant

Item = tuple[str, str]
"""`symbol`, `export`, `file`, `directory` or `group`, and its id, path or name."""

MAX_NAME = 200

_RANKS = 6
_MAX_SHARED = 60
_MAX_DETAIL = 160


def shard_of(name: str, shards: int) -> int:
    """`names.js` computes the same."""
    return crc32(name.encode()) % shards


def letter_of(name: str) -> str:
    """The piece of the list that holds a name. `names.js` computes the same."""
    first = name.lstrip("_~")[:1]
    return first.lower() if first.isascii() and first.isalpha() else "_"


def name_list(names: Iterable[str]) -> list[str]:
    """Sorted. Each starts with a character that counts, from `#`, how much it shares with the name before."""
    lines, before = [], ""
    for name in sorted(names):
        # Scripts count UTF-16 units, and Python counts characters.
        shared = len(commonprefix([before, name[:_MAX_SHARED]])) if name.isascii() else 0  # noqa: RUF071
        lines.append(chr(ord("#") + shared) + name[shared:])
        before = name
    return lines


def shard(context: Context, items: Sequence[Item]) -> dict[str, object]:
    """Rows of name, scope, kind, what tells it from its overloads, URL, rank, mark and file.

    A number other than the rank is a place in `texts`.
    """
    index, docs, urls = context.index, context.docs, context.urls
    symbols = {key: index.outlines.symbol(key) for kind, key in items if kind in ("symbol", "export")}
    symbols = {id: symbol for id, symbol in symbols.items() if _is_found(context, symbol)}
    notes = namesake_notes(symbols.values())
    texts = InternTable()
    rows = []
    for kind, key in items:
        detail = note = ""
        if kind == "group":
            name, scope, url, rank, exposure = docs.groups()[key].title, "", urls.group(key), 0, 0
        elif kind in ("file", "directory"):
            folder, slash, name = key.rpartition("/")
            scope, rank, exposure = folder + slash, 3, context.listings.path_exposure(key)
            url = urls.file(key) if kind == "file" else urls.directory(key)
        elif symbol := symbols.get(key):
            name, scope = short_name(symbol) if kind == "export" else symbol.name, scope_name(symbol)
            scope += separator(symbol) if scope else ""
            url, rank, exposure = urls.symbol_or_source(key), _rank(symbol), exposure_of(symbol, docs)
            kind = symbol.kind.value if urls.symbol(key) or symbol.access != "private" else f"private {symbol.kind}"
            detail = _detail(symbol)
            note = notes.get(key) or (
                file_of(symbol).rpartition("/")[2] if not scope or "local" in symbol.labels else ""
            )
        else:
            continue
        rank += _RANKS * exposure
        rows.append(
            (
                texts.number(name),
                scope,
                *map(texts.number, (kind, detail)),
                url,
                rank,
                *map(texts.number, (mark(exposure), note)),
            )
        )
    return {"texts": texts.values(), "rows": rows}


def _is_found(context: Context, symbol: Symbol) -> bool:
    """What only the source pages show is found there."""
    if main_variant(symbol, context.index).id != symbol.id:
        return False
    return bool(context.urls.symbol(symbol.id)) or (context.settings.source_pages and context.urls.is_named(symbol.id))


def _detail(symbol: Symbol) -> str:
    detail = ""
    if symbol.kind in CALLABLE_KINDS or (symbol.declaration.has_parameter_list and symbol.kind is Kind.MACRO):
        words = (
            each.name if is_python(symbol) else each.type.text or each.name for each in symbol.declaration.parameters
        )
        detail = clip(f"({', '.join(words)})", _MAX_DETAIL) + (" const" if "const" in symbol.labels else "")
    if symbol.condition and symbol.variants and has_page(symbol):
        detail += f" #if {clip(symbol.condition, _MAX_DETAIL)}"
    return detail


def _rank(symbol: Symbol) -> int:
    """Among equal names, lower comes first. It counts no references, or each edit would change many shards."""
    minor = symbol.kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.FIELD) or bool(symbol.overrides)
    return 0 if has_page(symbol) else 2 + 2 * minor + (not symbol.comments)
