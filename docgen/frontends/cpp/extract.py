"""The front end's entry: infer, parse, link."""

from pathlib import Path

from docgen.config import Settings
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.comments import place_comments
from docgen.frontends.cpp.link.linker import Linker
from docgen.frontends.cpp.plan.driver import ParseDriver
from docgen.frontends.cpp.report import describe_files, diagnose, languages_of
from docgen.model.extraction import Extraction
from docgen.project.tree import Tree
from docgen.runtime.digests import input_digest
from docgen.runtime.services import Services


def extract_native(tree: Tree, settings: Settings, services: Services) -> Extraction:
    """The symbols and references of the tree's C, C++, CUDA and OpenCL files."""
    project = NativeSources(tree, settings, services)
    driver = ParseDriver(project, services)
    languages = languages_of(project, driver.files)
    linker = Linker(project, driver.files, languages)
    sources = project.sources
    diagnostics = {*project.diagnostics, *sources.diagnostics, *driver.diagnostics}
    diagnostics.update(each for path, file in driver.files.items() for each in diagnose(project, path, file))
    inputs = sources.inputs() | {project.toolchain.library: input_digest(Path(project.toolchain.library))}
    files = describe_files(project, driver.files, languages)
    scans = {path: sources.scans[path] for path in driver.files}
    free = place_comments(linker.symbols, scans, project.macros.tested, settings, tree)
    for file in files:
        file.comments = linker.documentation.disable(free[file.path])
    linker.member_files.share_comments()
    return Extraction(linker.symbols, linker.references, files, sorted(diagnostics), inputs)
