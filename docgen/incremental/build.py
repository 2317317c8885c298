"""One build of the site. It does only what the last build does not spare it, down to not analysing at all."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from docgen.incremental.history import History
from docgen.incremental.indexing import Indexing
from docgen.incremental.memory import Memory
from docgen.incremental.preview import Preview
from docgen.incremental.report import Report
from docgen.incremental.shared_files import sitemap_files
from docgen.incremental.staging import Stager
from docgen.incremental.state import Counts, HostSite, NavEntry, Product, State, Style, file_of
from docgen.index.code_index import CodeIndex
from docgen.index.views import VIEWS
from docgen.layers.layer import Layer
from docgen.model.diagnostics import CommentCounts, Diagnostic
from docgen.output.folder import Output, open_output
from docgen.project.discovery import discover
from docgen.project.locate import Project
from docgen.runtime.opened import Stamps, recording
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions, collector_paused, open_cache, open_pool, reuse_memory
from docgen.runtime.tracking import recorder

if TYPE_CHECKING:
    from docgen.incremental.jobs import Job, ReferenceSite
    from docgen.pipeline import Analysis

HOST_JOB = "host site"
_SLOW_IMPORTS = ("docgen.incremental.rendering", "docgen.graphs.thinning", "pygraphviz", "markdown_it", "nh3")


class SiteBuild:
    """MkDocs makes a host site in `output.staging`, or the last one is reused; `finish` does the rest."""

    def __init__(
        self,
        project: Project,
        output: Output,
        cache: Path,
        options: RunOptions,
        pool: Pool | None,
        memory: Memory | None,
        resources: ExitStack,
    ) -> None:
        self._started = time.monotonic()
        self.project = project
        self.output = output
        self.stamps: Stamps = {}
        """Of the files and folders that say what to build, from before they were read."""
        with recording(self.stamps):
            self.tree = discover(project.base, project.settings, [*project.skip, output.folder, cache])
            self.history = History(cache, output.folder, project, self.tree, memory, resources)
        self._cache, self._options, self._pool, self._memory = cache, options, pool, memory
        self._resources, self._preview = resources, memory.preview if memory else Preview()
        self.style = self.history.last.style
        self._analysis: Analysis | None = None
        self._reference: ReferenceSite | None = None
        self._worker_failed = False

    def set_style(self, style: Style) -> None:
        """Before anything is rendered."""
        if style != self.style:
            if self._reference:  # Its analysis may hold results whose reads only the last ledger knows.
                self._analysis, recorder.computed = None, recorder.computed and []
            self.style, self._reference = style, None
            self.history.forget()

    @recording(None)
    def analysis(self, *further_imports: str) -> "Analysis":
        """Analyses the tree when it is first asked. If that leaves it idle, it imports what is needed next."""
        if self._analysis is None:
            settings, database = self.project.settings, self.history.database
            indexing = Indexing(self.tree, settings, self.project.diagnostics, self._cache, self._options)
            if self._pool:
                indexed = indexing.run(database, self._pool)
                reuse_memory()
            else:
                indexed = indexing.run_in_worker(database, partial(import_ahead, *further_imports))
            self.history.now.inputs, self._worker_failed = indexed
            from docgen.pipeline import analysis_of

            self._analysis = analysis_of(self.tree, settings, Layer("index", VIEWS, database))
        return self._analysis

    @recording(None)
    def reference(self) -> "ReferenceSite":
        """The analysis, ready to be rendered in the style that was set."""
        if self._reference is None:
            from docgen.incremental.jobs import ReferenceSite

            analysis = self.analysis()
            self._reference = ReferenceSite(analysis, self.style)
            if recorder.computed is not None:
                reads, recorder.reads = recorder.reads, set()
                self.history.compare(self._reference)
                recorder.reads = reads
        return self._reference

    def navigation(self) -> list[NavEntry]:
        """The pages that `nav` lists."""
        return self.history.last.navigation if self.history.same_input else self.reference().navigation()

    def reusable_host(self, key: str) -> HostSite | None:
        """The last host site, if `key` says that MkDocs would be given the same, and the site still has its files."""
        last = self.history.last
        if not key or last.host.key != key or not self._intact(last.host.files):
            return None
        if self.history.same_input:
            return last.host
        return last.host if self.navigation() == last.navigation and self.history.still_holds(HOST_JOB) else None

    @recording(None)
    def finish(self, host: HostSite) -> Report:
        """Render what is outdated, and commit it together with the host site."""
        history, last = self.history, self.history.last
        self.output.drop_unchanged()
        stager = Stager(self.output, host, last, history.store)
        if (
            self._reference is None
            and not history.needs_index
            and len(stager.restore(last.products)) == len(last.products)
        ):
            history.now, jobs_run = replace(last, root=history.now.root), 0
        else:
            jobs_run = self._render(stager, host)
        now = history.now
        sitemaps = sitemap_files(host, [product.url for product in now.products.values() if product.url is not None])
        for name, content in sitemaps.items():
            self.output.stage(name, content)
        written = self.output.commit({*_files_of(now.products), *host.files, *sitemaps})
        now.host, now.stamps = host, self.output.present
        if self._options.cache:
            history.save()
        seconds = time.monotonic() - self._started
        return Report(
            self.tree.root,
            self.output.folder,
            now.counts,
            sorted([*now.diagnostics, *_replaced_pages(host, now)]),
            host.warnings,
            jobs_run,
            written,
            seconds,
            self.output.left_over(),
        )

    def _render(self, stager: Stager, host: HostSite) -> int:
        """Gives the number of jobs that had to run."""
        from docgen.incremental.rendering import failure_of, render

        host_reads, recorder.reads = recorder.reads, set()
        reference, history, now, last = self.reference(), self.history, self.history.now, self.history.last.products
        jobs = list(reference.jobs())
        products = stager.restore(
            {job.name: last[job.name] for job in jobs if job.name in last and history.still_holds(job.name)}
        )
        outdated = [job for job in jobs if job.name not in products]
        now.style, now.navigation = self.style, reference.navigation()
        history.take_reads({HOST_JOB: host_reads})
        failed: list[tuple[Job, str]] = []
        done, preview = 0, self._preview
        self._resources.enter_context(preview.shown(self.output.staging))
        preview.add([*host.files, *_files_of(products)])
        viewed = set(preview.pages)
        first = {job.name for job in outdated if job.name in last and not viewed.isdisjoint(last[job.name].files)}
        with open_pool(self.project.settings, self._options, forked=True) as pool:
            for batch in render(outdated, first, reference, history.ledger, pool, self._cache, history.database.path):
                products |= (made := stager.add(batch.archive, keep=self._options.cache) if batch.archive else {})
                preview.add(_files_of(made))
                failed += batch.failures
                history.add_reads(*batch.reads)
                self._options.progress("Rendering", done := done + batch.size, len(outdated))
        failures = [failure_of(job, cause, reference) for job, cause in failed]
        now.products = dict(sorted(products.items()))
        history.close_ledger(self.stamps)
        index = reference.analysis.index
        remarks = (item for product in products.values() for item in product.diagnostics)
        now.diagnostics = sorted({*index.diagnostics, *failures, *remarks})
        now.counts = _counts(index, list(products.values()))
        if self._worker_failed or failures:
            now.sources = ""
        return len(outdated)

    def _intact(self, files: list[str]) -> bool:
        stamps, present = self.history.last.stamps, self.output.present
        return all(name in present and present[name] == stamps.get(name) for name in files)


@contextmanager
def open_build(
    project: Project, folder: Path, options: RunOptions, pool: Pool | None = None, memory: Memory | None = None
) -> Iterator[SiteBuild]:
    """Leaves the site as it was unless `finish` is reached. `pool` and `memory` outlive the build."""
    inputs = [project.base, *(project.base / source for source in project.settings.sources)]
    with (
        collector_paused(),
        open_output(folder, inputs) as output,
        open_cache(project.cache_folder(), options) as cache,
        ExitStack() as resources,
    ):
        recorder.reads, recorder.computed = set(), [] if options.cache else None
        try:
            yield SiteBuild(project, output, cache, options, pool, memory if options.cache else None, resources)
        finally:
            recorder.reads, recorder.computed = set(), None


def import_ahead(*further: str) -> None:
    """What each rendering fork would else import again."""
    for name in (*_SLOW_IMPORTS, *further):
        import_module(name)


def _files_of(products: dict[str, Product]) -> list[str]:
    return [name for product in products.values() for name in product.files]


def _replaced_pages(host: HostSite, state: State) -> Iterator[Diagnostic]:
    for product in state.products.values():
        if product.url is not None and (source := host.sources.get(file_of(product.url))):
            remedy = "rename it, or move the reference with the setting `reference_path`"
            yield Diagnostic(source, 1, "warning", f"this page replaces the reference's page {product.url}: {remedy}")


def _counts(index: CodeIndex, products: list[Product]) -> Counts:
    pages = sum(product.url is not None for product in products)
    comments = sum((product.comments for product in products if product.comments), CommentCounts())
    return Counts(*index.size(), pages, comments)
