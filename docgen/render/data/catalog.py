"""The site-wide data as jobs that any worker can do. A job reads little beyond its items, so an edit redoes few."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import Kind, Symbol
from docgen.render.context import Context
from docgen.render.data import names, prose
from docgen.render.data.names import Item
from docgen.render.data.script import data_file
from docgen.render.data.tree import member_files, tree_files
from docgen.render.naming import short_name
from docgen.render.urls import directories_of
from docgen.runtime.digests import digest
from docgen.runtime.tracking import stored

_NAMES_PER_SHARD = 96
_COMMENTS_PER_SEGMENT = 1600


class DataKey(Struct, frozen=True):
    """A job. `name` is unique and the same in every build; the output depends on `items` too."""

    name: str
    items: tuple[Item, ...] = ()


class DataCatalog:
    """One for each build."""

    def __init__(self, context: Context) -> None:
        self._index, self._docs, self._settings = context.index, context.docs, context.settings

    @stored
    def keys(self) -> dict[str, DataKey]:
        """All jobs, each by a name that stands for its items too."""
        index = self._index
        symbols = [each for path in ("", *index.paths()) for each in self._found_in(path)]
        named: dict[str, list[Item]] = {}
        for id, name, exported_as, _ in symbols:
            named.setdefault(name, []).append(("symbol", id))
            if exported_as:
                named.setdefault(exported_as, []).append(("export", id))
        for name, item in _other_names(index, self._docs):
            named.setdefault(name, []).append(item)

        shards: list[list[Item]] = [[] for _ in range(_power_of_two(len(symbols) // _NAMES_PER_SHARD))]
        letters: dict[str, list[Item]] = {}
        for name, items in named.items():
            shards[names.shard_of(name, len(shards))] += items
            letters.setdefault(names.letter_of(name), []).append(("name", name))

        commented = [(id, path) for id, _, _, path in symbols if path]
        segments: list[list[Item]] = [[] for _ in range(_power_of_two(len(commented) // _COMMENTS_PER_SEGMENT))]
        for id, path in commented:
            segments[names.shard_of(path, len(segments))].append(("symbol", id))

        sizes = ("shards", str(len(shards))), ("segments", str(len(segments)))
        keys = [
            DataKey("tree"),
            DataKey("members"),
            *(DataKey(f"members/{id}") for id in self._namespaces()),
            DataKey("pages"),
            *(DataKey(f"comments/{number}", tuple(items)) for number, items in enumerate(segments)),
            *(DataKey(f"names/{letter}", tuple(items)) for letter, items in sorted(letters.items())),
            *(DataKey(f"shards/{number}", tuple(items)) for number, items in enumerate(shards)),
            DataKey("search", (*sizes, ("letters", "".join(sorted(letters))))),
        ]
        return {f"{key.name} {digest(msgspec.msgpack.encode(key.items))}": key for key in keys}

    @stored
    def _namespaces(self) -> list[str]:
        return [symbol.id for symbol in self._index.outlines.of_kinds([Kind.NAMESPACE])]

    @stored
    def _found_in(self, path: str) -> list[tuple[str, str, str, str]]:
        """Each id and name, the other name under which it is exported, and the file of its first comment."""
        homed = self._index.outlines.homed_in(path)
        return [
            (
                each.id,
                each.name,
                short_name(each) if each.public_name and short_name(each) != each.name else "",
                each.comments[0].file if each.comments else "",
            )
            for each in homed
            if _may_be_found(each, self._settings) and not self._docs.hidden(each.id)
        ]


def render_data(context: Context, key: DataKey) -> dict[str, bytes]:
    """A job's files, by URL."""
    kind, _, part = key.name.partition("/")
    values = (value for _, value in key.items)
    match kind:
        case "tree":
            return tree_files(context)
        case "members":
            return member_files(context, part or None)
        case "pages":
            return prose.segment("pages", prose.comment_pages(context))
        case "comments":
            return prose.segment(part, prose.symbol_comments(context, values))
        case "names":
            return data_file(key.name, names.name_list(values))
        case "shards":
            return data_file(key.name, names.shard(context, key.items))
        case _:
            return data_file(key.name, dict(key.items))


def _may_be_found(symbol: Symbol, settings: Settings) -> bool:
    """A quick first cut. The jobs ask `Urls` about the rest."""
    private = symbol.access == "private" and not (
        settings.private_members or settings.source_pages or symbol.public_name
    )
    unnamed = symbol.name.startswith("(") or len(symbol.name) > names.MAX_NAME
    return not unnamed and (not private or "pure" in symbol.labels or symbol.kind is Kind.MODULE)


def _other_names(index: CodeIndex, docs: Documentation) -> Iterator[tuple[str, Item]]:
    paths = index.paths()
    yield from ((path.rpartition("/")[2], ("file", path)) for path in paths)
    yield from ((path.rpartition("/")[2], ("directory", path)) for path in sorted(directories_of(set(paths))))
    yield from ((group.title, ("group", name)) for name, group in docs.groups().items())


def _power_of_two(least: int) -> int:
    """Counts that move in large steps keep most edits from moving every item."""
    return 1 << max(least - 1, 0).bit_length()
