"""One build of the site. It does only what the last build does not spare it, down to not analysing at all."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from docgen.incremental.history import History
from docgen.incremental.report import Report
from docgen.incremental.sitemap import sitemap_files
from docgen.incremental.state import Counts, HostSite, NavEntry, Product, Style
from docgen.index.code_index import CodeIndex
from docgen.output.folder import Output, open_output
from docgen.project.discovery import discover
from docgen.project.locate import Project
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions, collector_paused, extraction_services, open_cache, open_pool
from docgen.runtime.tracking import recorder

if TYPE_CHECKING:
    from docgen.incremental.jobs import Reference
    from docgen.incremental.rendering import Rendered
    from docgen.pipeline import Analysis

HOST_JOB = "host site"
SLOW_IMPORTS = ("docgen.incremental.jobs", "docgen.graphs.thinning", "pygraphviz", "markdown_it", "nh3")


class SiteBuild:
    """MkDocs makes a host site in `output.staging`, or the last one is reused; `finish` does the rest."""

    def __init__(self, project: Project, output: Output, cache: Path, options: RunOptions, pool: Pool | None) -> None:
        self._started = time.monotonic()
        self.project = project
        self.output = output
        self.tree = discover(project.base, project.settings, [*project.skip, output.folder, cache])
        self.history = History(cache, output.folder, project, self.tree)
        self._cache, self._options, self._pool = cache, options, pool
        self._style = self.history.last.style
        self._analysis: Analysis | None = None
        self._reference: Reference | None = None
        self._worker_failed = False

    def set_style(self, style: Style) -> None:
        """Before anything is rendered."""
        if style != self._style:
            self._style, self._reference = style, None
            self.history.forget()

    def analysis(self) -> "Analysis":
        """Analyses the tree when it is first asked."""
        if self._analysis is None:
            from docgen.pipeline import analyse_tree

            with ExitStack() as stack:
                pool = self._pool or stack.enter_context(open_pool(self.project.settings, self._options))
                failures = pool.failures
                services = extraction_services(pool, self._cache, self._options)
                self._analysis = analyse_tree(self.tree, self.project.settings, services, self.project.diagnostics)
                self._worker_failed = pool.failures > failures
        return self._analysis

    def reference(self) -> "Reference":
        """The analysis, ready to be rendered in the style that was set."""
        if self._reference is None:
            from docgen.incremental.jobs import Reference

            analysis = self.analysis()
            self._reference = Reference(analysis, self._style)
            if recorder.computed is not None:
                reads, recorder.reads = recorder.reads, set()
                self.history.compare(analysis.index, self._reference)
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

    def finish(self, host: HostSite) -> Report:
        """Render what is outdated, and commit it together with the host site."""
        history, last = self.history, self.history.last
        self.output.drop_unchanged()
        same_layout = host.fingerprint() == last.host.fingerprint()
        intact = all(self._intact(product.files) for product in last.products.values())
        if self._reference is None and history.same_input and same_layout and intact:
            history.now, ledgers, jobs_run = replace(last), None, 0
        else:
            rendered, jobs_run = self._render(host, same_layout)
            ledgers = rendered.ledgers
        now = history.now
        sitemaps = sitemap_files(host, [product.url for product in now.products.values() if product.url is not None])
        for name, content in sitemaps.items():
            self.output.stage(name, content)
        made = {name for product in now.products.values() for name in product.files}
        written = self.output.commit(made.union(host.files, sitemaps))
        now.host, now.stamps = host, self.output.present
        if self._options.cache:
            history.save(ledgers)
        seconds = time.monotonic() - self._started
        return Report(
            self.tree.root,
            self.output.folder,
            now.counts,
            now.diagnostics,
            host.warnings,
            jobs_run,
            written,
            seconds,
            self.output.left_over(),
        )

    def _render(self, host: HostSite, same_layout: bool) -> tuple["Rendered", int]:
        from docgen.incremental.rendering import Rendered, Renderer

        host_reads, recorder.reads = recorder.reads, set()
        reference, now = self.reference(), self.history.now
        jobs = list(reference.jobs(host.layouts))
        kept = {job.name: product for job in jobs if same_layout and (product := self._reusable(job.name))}
        outdated = [job for job in jobs if job.name not in kept]
        now.style, now.navigation = self._style, reference.navigation()
        rendered = Rendered()
        rendered.take_reads(self.history.ledger, [(HOST_JOB, host_reads)])
        renderer = Renderer(self.output, frozenset(host.files), self.history.ledger)
        with open_pool(self.project.settings, self._options, forked=True) as forks:
            rendered.add(renderer.render(outdated, forks, self._options.progress))
        now.products = dict(sorted((kept | rendered.products).items()))
        now.read_files |= rendered.read_files
        now.inputs = self.history.digests_of(reference.analysis.inputs)
        index = reference.analysis.index
        remarks = (item for product in now.products.values() for item in product.diagnostics)
        now.diagnostics = sorted({*index.diagnostics, *rendered.failures, *remarks})
        now.counts = _counts(index, sum(product.url is not None for product in now.products.values()))
        if self._worker_failed or rendered.failures:
            now.sources = ""
        return rendered, len(outdated)

    def _reusable(self, job: str) -> Product | None:
        product = self.history.last.products.get(job)
        return product if product and self.history.still_holds(job) and self._intact(product.files) else None

    def _intact(self, files: list[str]) -> bool:
        stamps, present = self.history.last.stamps, self.output.present
        return all(name in present and present[name] == stamps.get(name) for name in files)


@contextmanager
def open_build(project: Project, folder: Path, options: RunOptions, pool: Pool | None = None) -> Iterator[SiteBuild]:
    """Leaves the site as it was unless `finish` is reached. `pool` is one that outlives the build."""
    inputs = [project.base, *(project.base / source for source in project.settings.sources)]
    with (
        collector_paused(),
        open_output(folder, inputs) as output,
        open_cache(project.cache_folder(), options) as cache,
    ):
        recorder.reads, recorder.computed = set(), [] if options.cache else None
        try:
            yield SiteBuild(project, output, cache, options, pool)
        finally:
            recorder.reads, recorder.computed = set(), None


def _counts(index: CodeIndex, pages: int) -> Counts:
    files = index.files()
    references = sum(len(index.references_in(file.path)) for file in files)
    return Counts(len(files), len(index.symbols()), references, sum(file.unresolved for file in files), pages)
