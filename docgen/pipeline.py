"""The order of the stages, from a tree to its index: discover, extract, merge, read the comments."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.graphs.mermaid import graph_fault
from docgen.index.code_index import CodeIndex
from docgen.interop.external import ExternalLinks, load_external_links
from docgen.layers.layer import Layer
from docgen.model.diagnostics import Diagnostic
from docgen.project.discovery import discover
from docgen.project.locate import Project
from docgen.project.tree import Tree
from docgen.runtime.database import database_path, open_database
from docgen.runtime.run import RunOptions, collector_paused, extraction_services, open_cache, open_pool
from docgen.runtime.services import Services


@dataclass(frozen=True)
class Analysis:
    """All that is known of a tree."""

    tree: Tree
    settings: Settings
    index: CodeIndex
    docs: Documentation
    external: ExternalLinks

    def diagnostics(self) -> list[Diagnostic]:
        """Those of all stages, in the order of their places. This parses every comment."""
        return sorted({*self.index.diagnostics, *self.docs.diagnostics()})


def analyse(base: Path, settings: Settings, options: RunOptions | None = None) -> Analysis:
    """Analyse the sources of `settings`, whose relative paths start at `base`."""
    return analyse_project(Project(base, settings, base.name), options or RunOptions())


def analyse_project(project: Project, options: RunOptions) -> Analysis:
    """As `analyse`, for a project that was located."""
    tree = discover(project.base, project.settings, project.skip)
    with open_cache(project.cache_folder(), options) as cache, open_pool(project.settings, options) as pool:
        return analyse_tree(tree, project.settings, extraction_services(pool, cache, options), project.diagnostics)


def analyse_tree(
    tree: Tree, settings: Settings, services: Services, diagnostics: tuple[Diagnostic, ...] = ()
) -> Analysis:
    """As `analyse`, for files that were found. `diagnostics` are those of the settings. The index is all in memory."""
    from docgen.extraction import extract

    with collector_paused(), open_database(database_path(services.store, tree.root, tree.base, settings)) as database:
        layers, _ = extract(tree, settings, services, database, diagnostics)
        database.commit()
        return analysis_of(tree, settings, Layer.of({path: layers.part(path) for path in layers.digests()}))


def analysis_of(tree: Tree, settings: Settings, layer: Layer) -> Analysis:
    """The stages after the front ends."""
    external = load_external_links(settings, tree.base)
    index = CodeIndex(layer, partial(_read_text, tree, {file.path for file in tree.python}))
    docs = Documentation(index, tree, settings, lambda name: external.url(name) is not None, graph_fault)
    return Analysis(tree, settings, index, docs, external)


def _read_text(tree: Tree, python_paths: set[str], path: str) -> str:
    if path not in python_paths:
        return tree.text(path)
    from docgen.frontends.python.source import read_source

    return read_source(tree.root / path)
