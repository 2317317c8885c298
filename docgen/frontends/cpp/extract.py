"""The front end's entry: infer, parse, link."""

from docgen.config import Settings
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.linker import Linker
from docgen.frontends.cpp.plan.driver import ParseDriver
from docgen.frontends.cpp.report import describe_files, diagnose, languages_of
from docgen.model.extraction import Extraction
from docgen.model.symbols import Symbol
from docgen.project.tree import Tree
from docgen.runtime.services import Services

_RARE_DOC_COMMENTS = 0.05
_SYSTEM_FOLDERS = ("/usr/include", "/usr/local/include")
"""Installing a dependency shows as a new name in one of these."""


def extract_native(tree: Tree, settings: Settings, services: Services) -> Extraction:
    """The symbols and references of the tree's C, C++, CUDA and OpenCL files."""
    project = NativeSources(tree, settings, services)
    driver = ParseDriver(project, services)
    languages = languages_of(project, driver.files)
    linker = Linker(project, driver.files, languages)
    _choose_comments(linker.symbols, settings)
    sources = project.sources
    diagnostics = {*project.diagnostics, *sources.diagnostics, *driver.diagnostics}
    diagnostics.update(each for path, file in driver.files.items() for each in diagnose(project, path, file))
    inputs = {*(sources.scans.keys() - sources.documented.keys()), *driver.runner.unforeseen, project.toolchain.library}
    inputs.update(folder or "." for folder in (*sources.folders.listed, *_SYSTEM_FOLDERS))
    files = describe_files(project, driver.files, languages)
    return Extraction(linker.symbols, linker.references, files, sorted(diagnostics), sorted(inputs))


def _choose_comments(symbols: list[Symbol], settings: Settings) -> None:
    """Ordinary comments count as documentation where the project has hardly any other, and never beside one."""
    styles = [symbol.comments[0].style for symbol in symbols if symbol.comments]
    keeps_plain = settings.plain_comments
    if keeps_plain == "auto":
        keeps_plain = styles.count("doxygen") <= _RARE_DOC_COMMENTS * len(styles)
    for symbol in symbols:
        if symbol.comments:
            documenting = [comment for comment in symbol.comments if comment.style != "plain"]
            symbol.comments = documenting or (symbol.comments[:1] if keeps_plain else [])
