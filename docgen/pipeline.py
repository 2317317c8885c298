"""The order of the stages, from a tree to its index: discover, extract, merge, read the comments."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.documentation.declared import declared_in_comments
from docgen.frontends.hops.stated import stated_hops
from docgen.frontends.operators import OperatorRegistry
from docgen.graphs.mermaid import graph_fault
from docgen.index.code_index import CodeIndex
from docgen.interop.external import ExternalLinks, load_external_links
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.project.discovery import discover
from docgen.project.locate import Project
from docgen.project.tree import Tree
from docgen.runtime.run import RunOptions, collector_paused, extraction_services, open_cache, open_pool, reuse_memory
from docgen.runtime.services import Services


@dataclass(frozen=True)
class Analysis:
    """All that is known of a tree."""

    tree: Tree
    settings: Settings
    index: CodeIndex
    docs: Documentation
    external: ExternalLinks
    inputs: dict[str, str] = field(default_factory=dict)
    """The files and folders outside the tree that the front ends read, with the digests of what they read."""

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
    """As `analyse`, for files that were found. `diagnostics` are those of the settings."""
    with collector_paused():
        extractions = [Extraction(diagnostics=[*diagnostics, *tree.diagnostics]), *_extract(tree, settings, services)]
        reuse_memory()
        extractions.append(
            stated_hops(tree, settings.hops, [symbol for part in extractions for symbol in part.symbols])
        )
        return analysis_of(tree, settings, extractions)


def analysis_of(tree: Tree, settings: Settings, extractions: list[Extraction]) -> Analysis:
    """The stages after the front ends."""
    external = load_external_links(settings, tree.base)
    declared = declared_in_comments(extractions, tree, settings)
    index = CodeIndex(*extractions, declared, read_text=partial(_read_text, tree, {file.path for file in tree.python}))
    docs = Documentation(index, tree, settings, lambda name: external.url(name) is not None, graph_fault)
    inputs = {path: seen for part in extractions for path, seen in part.inputs.items()}
    return Analysis(tree, settings, index, docs, external, inputs)


def _extract(tree: Tree, settings: Settings, services: Services) -> Iterator[Extraction]:
    """A front end that has no files is not even imported."""
    native = bound = Extraction()
    registry = OperatorRegistry()
    if tree.native:
        from docgen.frontends.bindings.extract import extract_bindings
        from docgen.frontends.cpp.extract import extract_native
        from docgen.frontends.hops.extract import with_native_hops

        native = extract_native(tree, settings, services)
        reuse_memory()
        yield with_native_hops(tree, settings, native, services.store)
        reuse_memory()
        bound = extract_bindings(tree, native, registry, services.store)
    if tree.python or bound != Extraction():
        from docgen.frontends.python.extract import extract_python

        yield extract_python(tree, settings, services, native, bound, registry)
    yield registry.extraction()


def _read_text(tree: Tree, python_paths: set[str], path: str) -> str:
    if path not in python_paths:
        return tree.text(path)
    from docgen.frontends.python.source import read_source

    return read_source(tree.root / path)
