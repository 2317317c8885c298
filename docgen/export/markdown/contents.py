"""Which files the export has: its pages, their indexes, and `llms.txt`."""

from collections.abc import Callable, Iterator
from functools import partial

from docgen.export.markdown.page import MarkdownFile
from docgen.export.markdown.symbols import add_members, file_page, symbol_page
from docgen.model.doc import MAIN_PAGE, Nodes
from docgen.render.context import Context
from docgen.render.keys import PageKey
from docgen.render.prose import to_text
from docgen.render.views.crumbs import INDEX_TITLES

LLMS_FILE = "llms.txt"
_MOST_ROWS_FOR_MODELS = 200


def markdown_files(context: Context, description: str | None) -> Iterator[tuple[str, bytes]]:
    """Each path with its content."""
    contents = _contents(context)
    writers: list[tuple[PageKey, Callable[[MarkdownFile], None]]] = [
        (PageKey("home"), partial(_home, contents, description))
    ]
    for name, keys in contents.items():
        writers.append((PageKey("index", name), partial(_index, name, keys)))
        writers += [(key, partial(_subject, key)) for key in keys]
    for key, write in writers:
        page = MarkdownFile(context, context.urls.of(key))
        write(page)
        yield page.path, page.content()
        yield from page.assets.items()
    yield LLMS_FILE, _llms_text(MarkdownFile(context, context.urls.of(PageKey("home"))), contents, description)


def _contents(context: Context) -> dict[str, list[PageKey]]:
    contents = {
        "pages": [PageKey("page", name) for name in context.docs.pages() if name != MAIN_PAGE],
        "groups": [PageKey("group", name) for name in context.docs.groups()],
        **{name: [PageKey("symbol", id) for id in ids] for name, ids in context.listings.subjects().items()},
        "files": [PageKey("file", path) for path in context.listings.paths()],
    }
    return {name: keys for name, keys in contents.items() if keys}


def _home(contents: dict[str, list[PageKey]], description: str | None, page: MarkdownFile) -> None:
    context = page.context
    page.add(f"# {page.text(context.title)}", page.text(description or ""))
    if MAIN_PAGE in context.docs.pages():
        page.add(page.prose(context.docs.of_page(MAIN_PAGE).body))
    page.add_list("Contents", [_index_row(page, name, keys) for name, keys in contents.items()])


def _index_row(page: MarkdownFile, name: str, keys: list[PageKey]) -> str:
    return f"{page.to(INDEX_TITLES[name], page.context.urls.of(PageKey('index', name)))}: {len(keys):,} in all"


def _index(name: str, keys: list[PageKey], page: MarkdownFile) -> None:
    page.add(f"# {INDEX_TITLES[name]}", "\n".join(f"- {page.row(*_summary(page, key))}" for key in keys))


def _subject(key: PageKey, page: MarkdownFile) -> None:
    docs = page.context.docs
    if key.kind in ("symbol", "file"):
        (symbol_page if key.kind == "symbol" else file_page)(page, key.name)
    elif key.kind == "page":
        prose = docs.pages()[key.name]
        page.add(f"# {page.text(prose.title)}", page.prose(docs.of_page(key.name).body))
        page.add_list("Pages", [_summary(page, PageKey("page", name))[0] for name in prose.subpages])
    else:
        group = docs.groups()[key.name]
        page.add(f"# {page.text(group.title)}", page.prose(docs.of_group(key.name).body))
        page.add_list("Topics", [page.row(*_summary(page, PageKey("group", name))) for name in group.subgroups])
        page.add_list("Files", [page.to_file(path) for path in group.files])
        add_members(page, page.context.urls.group_members(key.name))


def _summary(page: MarkdownFile, key: PageKey) -> tuple[str, Nodes]:
    """A link to a page, and its brief."""
    context, name = page.context, key.name
    if key.kind == "symbol":
        return page.to_symbol(context.index.symbol(name)), context.docs.brief(name)
    if key.kind == "file":
        return page.to_file(name), context.docs.of_file(name).brief
    if key.kind == "group":
        title = page.text(context.docs.groups()[name].title)
        return page.to(title, context.urls.group(name)), context.docs.of_group(name).brief
    return page.to(page.text(context.docs.pages()[name].title), context.urls.page(name)), ()


def _llms_text(page: MarkdownFile, contents: dict[str, list[PageKey]], description: str | None) -> bytes:
    """A title, a summary and lists of links, as llmstxt.org lays down. A long list is a link to its index."""
    context = page.context
    brief = to_text(context.docs.of_page(MAIN_PAGE).brief) if MAIN_PAGE in context.docs.pages() else ""
    summary = " ".join((description or brief or f"The API reference of {context.title}.").split())
    page.add(f"# {page.text(context.title)}", f"> {page.text(summary)}")
    page.add_list("Overview", [page.to("Overview", page.url)])
    for name, keys in contents.items():
        summaries = (_summary(page, key) for key in keys)
        rows = [_index_row(page, name, keys)]
        if len(keys) <= _MOST_ROWS_FOR_MODELS:
            rows = [page.row(link, (to_text(brief),) if brief else ()) for link, brief in summaries]
        page.add_list("Optional" if name == "files" and len(contents) > 1 else INDEX_TITLES[name], rows)
    return page.content()
