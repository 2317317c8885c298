"""The reference as a list of jobs, each of which gives some files of the site or some diagnostics."""

from collections.abc import Iterator, Sequence
from html import escape

from msgspec import Struct

from docgen.incremental.archive import Result
from docgen.incremental.compaction import compacted
from docgen.incremental.layout import OutlineEntry, PageContent
from docgen.incremental.shared_files import SEARCH_INDEX
from docgen.incremental.state import NavEntry, Style
from docgen.interop.site_files import SiteFiles
from docgen.pipeline import Analysis
from docgen.render.catalog import all_pages, navigation, render_page
from docgen.render.context import Context
from docgen.render.data.catalog import DataCatalog, DataKey, render_data
from docgen.render.keys import PageKey
from docgen.render.urls import Urls
from docgen.render.views.model import OutlineHeading
from docgen.runtime.tracking import memoised


class Job(Struct, frozen=True, array_like=True, gc=False):
    """Jobs of one name give the same result for as long as the facts that they read are the same."""

    name: str
    subject: PageKey | DataKey | str
    is_long: bool = False
    """It works on the whole tree."""


class ReferenceSite:
    """An analysis, ready to be rendered."""

    def __init__(self, analysis: Analysis, style: Style) -> None:
        self.analysis, self.style = analysis, style
        index, docs, settings = analysis.index, analysis.docs, analysis.settings
        urls = Urls(index, docs, settings, style.directory_urls, style.overview)
        self.context = Context(index, docs, urls, settings, analysis.tree, style.title, analysis.external)
        self._site_files = SiteFiles(self.context)
        self._data = DataCatalog(self.context)

    @memoised
    def navigation(self) -> list[NavEntry]:
        """The index pages."""
        return [NavEntry(title, self.context.urls.of(key)) for title, key in navigation(self.context)]

    def jobs(self) -> Iterator[Job]:
        """The one for the kernels gives no file: it works out once what many pages need."""
        context = self.context
        if context.settings.references and context.kernel_paths.exist():
            yield Job("kernel paths", "", is_long=True)
        for name in self._site_files.names():
            yield Job(f"inventory {name}", name, is_long=True)
        for name, data in self._data.keys().items():
            yield Job(f"data {name}", data)
        if self.style.search_index:
            yield Job("search index", "", is_long=True)
        if context.settings.warn_undocumented:
            yield Job("undocumented", "", is_long=True)
        for key in [PageKey("home", "root")] * self.style.home_page + all_pages(context):
            yield Job(f"page {key.kind} {key.name}", key)
        files = (*context.tree.native, *context.tree.python, *context.tree.prose)
        for file in files:
            yield Job(f"comments {file.path}", file.path)

    def run(self, job: Job) -> Result:
        """Any process that has the same analysis gives the same result."""
        context = self.context
        match job.subject:
            case PageKey() as key:
                page = render_page(context, key)
                html = compacted(page.html.encode(errors="replace"))
                return Result(page.side_files, PageContent(page.url, _html(page.title), html, _outline(page.outline)))
            case DataKey() as data:
                return Result(render_data(context, data))
            case name if job.name.startswith("inventory "):
                return Result(self._site_files.files(name))
            case _ if job.name == "kernel paths":
                context.kernel_paths.all_origins()
                return Result()
            case _ if job.name == "search index":
                return Result({SEARCH_INDEX: self._site_files.search_entries()})
            case path if job.name.startswith("comments "):
                faults = context.docs.diagnostics_in(path) if context.settings.warn_comments else []
                counts = context.docs.count_comments(lambda id: context.urls.symbol(id) is not None, path)
                return Result(diagnostics=list(faults), comments=counts)
            case _:
                from docgen.check.findings import undocumented_warnings

                return Result(diagnostics=list(undocumented_warnings(self.analysis)))

    def file_of(self, job: Job) -> str:
        """The source file that a diagnostic about the job names."""
        match job.subject:
            case PageKey("symbol", id):
                return next((place.file for place in self.context.index.symbol(id).locations), ".")
            case PageKey("file" | "source", path):
                return path
            case str(path) if job.name.startswith("comments "):
                return path
        return "."


def _html(text: str) -> bytes:
    return escape(text).encode(errors="replace")


def _outline(headings: Sequence[OutlineHeading]) -> list[OutlineEntry]:
    return [OutlineEntry(_html(item.title), _html(item.anchor), _outline(item.children)) for item in headings]
