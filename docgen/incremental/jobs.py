"""The reference as a list of jobs, each of which gives some files of the site or some diagnostics."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

import msgspec

from docgen.incremental.layout import Layout
from docgen.incremental.state import ANY_PAGE, NavEntry, Style, file_of
from docgen.interop.site_files import SiteFiles
from docgen.model.diagnostics import Diagnostic
from docgen.pipeline import Analysis
from docgen.render.catalog import all_pages, navigation, render_page
from docgen.render.context import Context
from docgen.render.data.catalog import DataKey, data_keys, render_data
from docgen.render.keys import PageKey
from docgen.render.urls import Urls
from docgen.runtime.digests import digest
from docgen.runtime.tracking import memoised


@dataclass
class Result:
    """What a job gives."""

    files: dict[str, bytes] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    url: str | None = None
    """Of the page, if the job is one."""


@dataclass(frozen=True)
class Job:
    """Jobs of one name give the same result for as long as the facts that they read are the same."""

    name: str
    run: Callable[[], Result]
    file: str = ""
    """The source file to blame if it fails."""


class Reference:
    """An analysis, ready to be rendered."""

    def __init__(self, analysis: Analysis, style: Style) -> None:
        self.analysis = analysis
        index, docs, settings = analysis.index, analysis.docs, analysis.settings
        urls = Urls(index, docs, settings, style.directory_urls)
        self.context = Context(index, docs, urls, settings, analysis.tree, style.title, analysis.external)
        self._site_files = SiteFiles(self.context)

    @memoised
    def navigation(self) -> list[NavEntry]:
        """The index pages."""
        return [NavEntry(title, self.context.urls.of(key)) for title, key in navigation(self.context)]

    def jobs(self, layouts: Mapping[str, Layout]) -> Iterator[Job]:
        """The long ones come first. If `layouts` has one for the root, the site has no home page of its own."""
        context = self.context
        for name in self._site_files.names():
            yield Job(f"inventory {name}", partial(self._inventory, name))
        for data in data_keys(context.index, context.docs, context.settings):
            items = digest(msgspec.msgpack.encode(data.items))
            yield Job(f"data {data.name} {items}", partial(self._data, data))
        if context.settings.warn_undocumented:
            yield Job("undocumented", self._undocumented)
        root = PageKey("home", "root")
        for key in [root] * (context.urls.of(root) in layouts) + all_pages(context):
            yield Job(f"page {key.kind} {key.name}", partial(self._page, key, layouts), self._file_of(key))
        files = (*context.tree.native, *context.tree.python, *context.tree.prose)
        for file in files if context.settings.warn_comments else ():
            yield Job(f"comments {file.path}", partial(self._check_comments, file.path), file.path)

    def _file_of(self, key: PageKey) -> str:
        if key.kind == "symbol":
            return next((place.file for place in self.context.index.symbol(key.name).locations), "")
        return key.name if key.kind in ("file", "source") else ""

    def _page(self, key: PageKey, layouts: Mapping[str, Layout]) -> Result:
        page = render_page(self.context, key)
        html = layouts.get(page.url, layouts[ANY_PAGE]).fill(page.url, page.title, page.html, page.outline)
        return Result({file_of(page.url): html.encode(errors="replace"), **page.side_files}, url=page.url)

    def _data(self, key: DataKey) -> Result:
        return Result(render_data(self.context.index, self.context.docs, self.context.urls, key))

    def _inventory(self, name: str) -> Result:
        return Result(self._site_files.files(name))

    def _check_comments(self, path: str) -> Result:
        return Result(diagnostics=list(self.context.docs.diagnostics_in(path)))

    def _undocumented(self) -> Result:
        from docgen.check.findings import undocumented_warnings

        return Result(diagnostics=list(undocumented_warnings(self.analysis)))
