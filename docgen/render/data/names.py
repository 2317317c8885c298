"""The search for names: a list of all distinct names to match against, and shards that say what bears each."""

from collections.abc import Iterable
from os.path import commonprefix
from zlib import crc32

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol
from docgen.project.file_roles import is_test
from docgen.render.data.script import Table
from docgen.render.markup import clip
from docgen.render.naming import is_python, scope_name, separator
from docgen.render.placement import has_page
from docgen.render.urls import Urls

Item = tuple[str, str]
"""`symbol`, `export`, `file`, `directory` or `group`, and its id, path or name."""

MAX_NAME = 200

_MAX_SHARED = 60
_MAX_DETAIL = 160


def shard_of(name: str, shards: int) -> int:
    """`names.js` computes the same."""
    return crc32(name.encode()) % shards


def letter_of(name: str) -> str:
    """The piece of the list that holds a name. `names.js` computes the same."""
    first = name.lstrip("_~")[:1]
    return first.lower() if first.isascii() and first.isalpha() else "_"


def exported_name(symbol: Symbol) -> str:
    """The symbol's own name, unless a package re-exports it under another."""
    return symbol.public_name.rpartition(".")[2] if symbol.public_name else symbol.name


def name_list(names: Iterable[str]) -> list[str]:
    """Sorted. Each starts with a character that counts, from `#`, how much it shares with the name before."""
    lines, before = [], ""
    for name in sorted(names):
        # Scripts count UTF-16 units, and Python counts characters.
        shared = len(commonprefix([before, name[:_MAX_SHARED]])) if name.isascii() else 0  # noqa: RUF071
        lines.append(chr(ord("#") + shared) + name[shared:])
        before = name
    return lines


def shard(index: CodeIndex, docs: Documentation, urls: Urls, items: Iterable[Item]) -> dict[str, object]:
    """Rows of name, scope, kind, what tells it from its overloads, URL and rank. A number is a place in `texts`."""
    texts = Table()
    rows = []
    for kind, key in items:
        if kind in ("symbol", "export"):
            if url := urls.symbol(key):
                name, scope, kind, detail, rank = _describe(index.symbol(key), exported=kind == "export")
            else:
                continue
        elif kind == "group":
            name, scope, detail, url, rank = docs.groups()[key].title, "", "", urls.group(key), 0
        else:
            folder, slash, name = key.rpartition("/")
            scope, detail, rank = folder + slash, "", 3
            url = urls.file(key) if kind == "file" else urls.directory(key)
        rows.append((texts.number(name), scope, texts.number(kind), texts.number(detail), url, rank))
    return {"texts": texts.values(), "rows": rows}


def _describe(symbol: Symbol, exported: bool) -> tuple[str, str, str, str, int]:
    scope = scope_name(symbol)
    scope += separator(symbol) if scope else ""
    return exported_name(symbol) if exported else symbol.name, scope, symbol.kind.value, _detail(symbol), _rank(symbol)


def _detail(symbol: Symbol) -> str:
    detail = ""
    if symbol.kind in CALLABLE_KINDS or (symbol.kind is Kind.MACRO and symbol.parameters):
        words = (each.name if is_python(symbol) else each.type or each.name for each in symbol.parameters)
        detail = clip(f"({', '.join(words)})", _MAX_DETAIL) + (" const" if "const" in symbol.labels else "")
    if symbol.condition and symbol.variants:
        detail += f" #if {clip(symbol.condition, _MAX_DETAIL)}"
    if symbol.locations and ("local" in symbol.labels or symbol.kind is Kind.MACRO or symbol.name == "main"):
        detail += f" in {symbol.locations[0].file.rpartition('/')[2]}"
    return detail


def _rank(symbol: Symbol) -> int:
    """Among equal names, lower comes first. It counts no references, or each edit would change many shards."""
    aside = "local" in symbol.labels or bool(symbol.locations and is_test(symbol.locations[0].file))
    minor = symbol.kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.FIELD) or bool(symbol.overrides)
    if has_page(symbol):
        return 2 * aside
    return 2 + 4 * aside + 2 * minor + (not symbol.comments)
