"""MkDocs's part of a build: it is given placeholder pages, and what it makes of them becomes the layouts."""

import json
import os
import shutil
from contextlib import ExitStack
from html import unescape
from itertools import count

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from docgen.incremental import layout
from docgen.incremental.build import SiteBuild
from docgen.incremental.shared_files import MERGERS, SEARCH_INDEX
from docgen.incremental.state import ANY_PAGE, HostSite, Style, file_of
from docgen.output.manifest import SITEMAPS, files_in
from docgen.site import theme
from docgen.site.minify import minified
from docgen.site.navigation import list_pages, listed_for_now

FRONT_MATTER = "---\nsearch:\n  exclude: true\n---\n"


class Placeholders:
    """Its methods follow MkDocs's events. A plugin may repeat those for each language: the first pass counts."""

    def __init__(self, build: SiteBuild, config: MkDocsConfig) -> None:
        self._build = build
        self._config = config
        self._for_layouts: dict[str, File] = {}
        """Those of the first pass, by the URL of the page or `ANY_PAGE`."""
        self._all: list[File] = []
        self._listed: list[tuple[str, File]] = []
        self._written: list[Page] = []
        self._sources: dict[str, str] = {}
        self._while_rendered = ExitStack()
        self.warnings: list[str] = []

    def add_files(self, files: Files) -> None:
        """One for each index page, one for all other pages, and one for the home page if the site has none."""
        written = {file.dest_uri: file for file in files if file.inclusion.is_included()}
        root = self._build.tree.root
        for name, file in written.items():
            if name.endswith(".html"):
                self._sources[name] = os.path.relpath(file.abs_src_path, root) if file.abs_src_path else file.src_uri
        if is_first := not self._for_layouts:
            self._build.set_style(self._style(written))
        added: dict[str, File] = {}
        self._listed = []
        folder = self._build.project.settings.reference_path
        for entry in self._build.navigation():
            if file_of(entry.url) not in written:
                stem = entry.url.removesuffix(".html").rstrip("/")
                added[entry.url] = self._placeholder(f"{stem}/index.md" if stem == folder else f"{stem}.md")
                self._listed.append((entry.title, added[entry.url]))
        if is_first:
            if "index.html" not in written:
                added["" if self._config.use_directory_urls else "index.html"] = self._placeholder("index.md")
            added[ANY_PAGE] = self._placeholder(layout.SOURCE)
            self._for_layouts = added
        # They go first, because a plugin may leave in the settings what it has set for the page before.
        others = list(files)
        for file in others:
            files.remove(file)
        for file in (*added.values(), *others):
            files.append(file)

    def _style(self, written: dict[str, File]) -> Style:
        config, folder = self._config, self._build.project.settings.reference_path
        ending = "/index.html" if config.use_directory_urls else ".html"
        spare = (name for number in count(1) for name in ["overview" + f"-{number}" * (number > 1)])
        overview = next(name for name in spare if f"{folder}/{name}{ending}" not in written)
        return Style(
            unescape(config.site_name),
            config.use_directory_urls,
            home_page="index.html" not in written,
            overview=overview if f"{folder}/index.html" in written else "",
            search_index=not theme.is_material(config) and "search" in config.plugins,
        )

    def _placeholder(self, source: str) -> File:
        self._all.append(
            File.generated(self._config, source, content=FRONT_MATTER, inclusion=InclusionLevel.NOT_IN_NAV)
        )
        return self._all[-1]

    def extend_navigation(self, nav: Navigation) -> None:
        """Every page of the reference belongs to the overview's section, and so to its tab."""
        titled = [(title, file.page) for title, file in self._listed if file.page]
        list_pages(nav, titled, tabs=theme.has_feature(self._config, "navigation.tabs"))
        if (any_page := self._for_layouts[ANY_PAGE].page) and any_page.parent is None:
            any_page.parent = titled[0][1].parent
        home = self._for_layouts.get("") or self._for_layouts.get("index.html")
        nav.homepage = nav.homepage or (home.page if home else None)

    def content_of(self, page: Page) -> str | None:
        """Slots for a placeholder; None for a hand-written page."""
        if page.file not in self._all:
            self._written.append(page)
            return None
        branch = AnchorLink(layout.BRANCH, layout.BRANCH.lower(), 2)
        branch.children = [AnchorLink(layout.LEAF, layout.LEAF.lower(), 3)]
        page.toc = TableOfContents([branch])
        page.present_anchor_ids = None  # Links to the page's anchors cannot be checked yet.
        if page.file is self._for_layouts[ANY_PAGE]:
            page.title = layout.TITLE
        return layout.CONTENT

    def before_theme(self, page: Page, nav: Navigation) -> None:
        """The theme is about to render `page`."""
        if page.file is self._for_layouts[ANY_PAGE] and theme.has_feature(self._config, "toc.integrate"):
            self._while_rendered.enter_context(listed_for_now(page, nav))

    def after_theme(self, page: Page) -> str | None:
        """Empty for a placeholder of a later pass, so that MkDocs does not write it over that of the first."""
        self._while_rendered.close()
        return "" if page.file in self._all and page.file not in self._for_layouts.values() else None

    def without_placeholders(self, pages: list[File]) -> list[File]:
        """The hand-written among `pages`."""
        return [file for file in pages if file not in self._all]

    def collect(self, key: str) -> HostSite:
        """Take the layouts, and the files that the reference adds to, out of what MkDocs has written."""
        staging = self._build.output.staging
        layouts = {}
        for url, file in self._for_layouts.items():
            layouts[url] = layout.cut_layout(self._themed(file))
            (staging / file.dest_uri).unlink()
        shutil.rmtree(staging / layout.SOURCE.partition("/")[0])
        sitemap, _ = (self._take(name) or b"" for name in SITEMAPS)
        self._drop_from_search_index()
        names = [name for name in MERGERS if name != SEARCH_INDEX or self._build.style.search_index]
        shared = {name: content for name in names if (content := self._take(name))}
        self._write_search_segment()
        site_url, warnings = self._config.site_url or "", [*self.warnings]
        return HostSite(files_in(staging), self._sources, shared, layouts, site_url, sitemap.decode(), warnings, key)

    def _take(self, name: str) -> bytes | None:
        path = self._build.output.staging / name
        content = path.read_bytes() if path.is_file() else None
        path.unlink(missing_ok=True)
        return content

    def _drop_from_search_index(self) -> None:
        """Only Material's search plugin leaves a page out when its front matter says so."""
        path = self._build.output.staging / SEARCH_INDEX
        if path.is_file() and layout.TITLE.encode() in (content := path.read_bytes()):
            index, urls = json.loads(content), {file.url.removeprefix("./") for file in self._all}
            index["docs"] = [entry for entry in index["docs"] if entry["location"].partition("#")[0] not in urls]
            index.pop("index", None)
            path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")

    def _themed(self, placeholder: File) -> str:
        html = (self._build.output.staging / placeholder.dest_uri).read_text(encoding="utf-8")
        if theme.is_material(self._config):
            html, scripts = minified(html, "../" * placeholder.dest_uri.count("/"))
            for url, script in scripts.items():
                self.write(url, script)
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
