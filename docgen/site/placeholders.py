"""MkDocs's part of a build: it is given placeholder pages, and what it makes of them becomes the layouts."""

import shutil
from html import unescape
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from docgen.incremental import layout
from docgen.incremental.build import SiteBuild
from docgen.incremental.state import ANY_PAGE, HostSite, Style, file_of
from docgen.model.diagnostics import InputError
from docgen.output.manifest import SITEMAPS, files_in
from docgen.site import theme
from docgen.site.minify import PALETTE_SCRIPT, minified

SECTION = "API reference"
FRONT_MATTER = "---\nsearch:\n  exclude: true\n---\n"


class Placeholders:
    """Its methods follow MkDocs's events."""

    def __init__(self, build: SiteBuild, config: MkDocsConfig) -> None:
        self._build = build
        self._config = config
        self._placeholders: dict[str, File] = {}
        """By the URL of the page, or `ANY_PAGE`."""
        self._listed: list[tuple[str, File]] = []
        self._written: list[Page] = []
        self.warnings: list[str] = []

    def add_files(self, files: Files) -> None:
        """docgen's styles and scripts, and the placeholders."""
        from docgen.render.environment import templates_folder

        if theme.is_material(self._config):
            for file in list(files):
                unused = file.src_uri.startswith(theme.UNUSED_THEME_FILES) or file.src_uri.endswith(".map")
                if unused and file.src_dir in self._config.theme.dirs:
                    files.remove(file)
        overrides = self._build.project.settings.templates
        for folder in [*([self._build.project.base / overrides] if overrides else []), templates_folder()]:
            for path in sorted(path for path in (folder / "assets").rglob("*") if path.is_file()):
                name = f"{theme.ASSETS}/{path.relative_to(folder / 'assets').as_posix()}"
                if files.get_file_from_path(name) is None:
                    files.append(File.generated(self._config, name, abs_src_path=str(path)))
        self._add_placeholders(files)

    def _add_placeholders(self, files: Files) -> None:
        written = {file.dest_uri: file for file in files if file.inclusion.is_included()}
        config = self._config
        self._build.set_style(Style(unescape(config.site_name), config.use_directory_urls, "index.html" not in written))
        for entry in self._build.navigation():
            if clash := written.get(file_of(entry.url)):
                raise InputError(f"{clash.src_uri} and the reference both want the URL {entry.url}: rename that page")
            source = entry.url.removesuffix(".html").rstrip("/").removesuffix("/index")
            source += "/index.md" if "/" not in source else ".md"
            self._listed.append((entry.title, self._add_placeholder(files, entry.url, source)))
        if "index.html" not in written:
            self._add_placeholder(files, "" if self._config.use_directory_urls else "index.html", "index.md")
        self._add_placeholder(files, ANY_PAGE, layout.SOURCE)

    def _add_placeholder(self, files: Files, url: str, source: str) -> File:
        file = File.generated(self._config, source, content=FRONT_MATTER, inclusion=InclusionLevel.NOT_IN_NAV)
        files.append(file)
        self._placeholders[url] = file
        return file

    def extend_navigation(self, nav: Navigation) -> None:
        """The index pages follow the user's `api/index.md`, or else come last. Those that `nav` lists stay put."""
        pages = []
        for title, file in self._listed:
            assert file.page is not None
            if "title" not in vars(file.page):
                file.page.title = title
            if not any(page is file.page for page in nav.pages):
                pages.append(file.page)
        overview = self._listed[0][1].page
        assert overview is not None
        if not nav.items:
            nav.items += pages
        elif pages and pages[0] is overview:
            nav.items.append(_section(SECTION, pages, None))
        elif pages:
            self._grow_around(overview, pages, nav)
        nav.pages += pages
        home = self._placeholders.get("") or self._placeholders.get("index.html")
        nav.homepage = nav.homepage or (home.page if home else None)

    def _grow_around(self, overview: Page, pages: list[Page], nav: Navigation) -> None:
        siblings: list[Any] = overview.parent.children if overview.parent else nav.items
        position = next(position for position, item in enumerate(siblings) if item is overview)
        title, overview.title = str(overview.title), self._listed[0][0]
        siblings[position] = _section(title, [overview, *pages], overview.parent)

    def content_of(self, page: Page) -> str | None:
        """Slots for a placeholder; None for a hand-written page."""
        if page.file not in self._placeholders.values():
            self._written.append(page)
            return None
        branch = AnchorLink(layout.BRANCH, layout.BRANCH.lower(), 2)
        branch.children = [AnchorLink(layout.LEAF, layout.LEAF.lower(), 3)]
        page.toc = TableOfContents([branch])
        page.present_anchor_ids = None  # Links to the page's anchors cannot be checked yet.
        if page.file is self._placeholders[ANY_PAGE]:
            page.title = layout.TITLE
        return layout.CONTENT

    def without_placeholders(self, pages: list[File]) -> list[File]:
        """The hand-written among `pages`."""
        return [file for file in pages if file not in self._placeholders.values()]

    def collect(self, key: str) -> HostSite:
        """Take the layouts out of what MkDocs has written."""
        staging = self._build.output.staging
        layouts = {}
        for url, file in self._placeholders.items():
            layouts[url] = layout.cut_layout(self._themed(file))
            (staging / file.dest_uri).unlink()
        shutil.rmtree(staging / layout.SOURCE.partition("/")[0])
        sitemap = staging / SITEMAPS[0]
        sitemap_text = sitemap.read_text(encoding="utf-8") if sitemap.exists() else ""
        for name in SITEMAPS:
            (staging / name).unlink(missing_ok=True)
        self._write_search_segment()
        return HostSite(files_in(staging), layouts, self._config.site_url or "", sitemap_text, [*self.warnings], key)

    def _themed(self, placeholder: File) -> str:
        html = (self._build.output.staging / placeholder.dest_uri).read_text(encoding="utf-8")
        if theme.is_material(self._config):
            html, script = minified(html, "../" * placeholder.dest_uri.count("/"))
            if script:
                self.write(PALETTE_SCRIPT, script.encode())
        return html

    def write(self, name: str, content: bytes) -> None:
        """Add a file to the host site."""
        path = self._build.output.staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def _write_search_segment(self) -> None:
        from docgen.render.data.prose import written_pages

        searched = [page for page in self._written if not (page.meta.get("search") or {}).get("exclude")]
        for name, content in written_pages(
            (page.url, str(page.title), str(page.meta.get("tags") or ""), page.content or "") for page in searched
        ).items():
            self.write(name, content)


def _section(title: str, pages: list[Page], parent: Section | None) -> Section:
    section = Section(title, list(pages))
    section.parent = parent
    for page in pages:
        page.parent = section
    return section
