"""`docgen build`: runs MkDocs with the plugin, or does without it where its part of the site still holds."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

from docgen.project.locate import Project
from docgen.runtime.digests import digest, path_digest
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions
from docgen.site.build import SiteBuild, open_build
from docgen.site.report import Report

SLOW_IMPORTS = ("docgen.site.runner", "docgen.site.jobs", "docgen.graphs.thinning", "pygraphviz", "markdown_it", "nh3")


def build_site(project: Project, output: Path | None, options: RunOptions, pool: Pool | None = None) -> Report:
    """Build into `output`, or else where `mkdocs.yml` says, or else into `site` in the working folder."""
    with open_build(project, output or project.site or Path("site"), options, pool) as build:
        if not project.mkdocs_file and not build.history.last.products:
            _analyse_while_importing(build)
        return complete(build, frame_key(project), partial(_run_mkdocs, project, build.output.folder))


def _analyse_while_importing(build: SiteBuild) -> None:
    """A first build starts with one long parse, in which a core is free. Later, each fork would import these again."""
    with ThreadPoolExecutor(1) as background:
        imported = background.map(import_module, SLOW_IMPORTS)
        build.analysis()
        list(imported)


def frame_key(project: Project) -> str:
    """Empty for a project with a `mkdocs.yml`, whose plugins and extensions may read anything."""
    if project.mkdocs_file:
        return ""
    return digest(project.name, project.description or "", path_digest(project.logo) if project.logo else "")


def complete(build: SiteBuild, key: str, run_mkdocs: Callable[[], None]) -> Report:
    """Finish `build` in the last frame if `key` allows, and else in the one that `run_mkdocs` makes."""
    if frame := build.reusable_frame(key):
        return build.finish(frame)
    from docgen.site.runner import run_commissioned

    return run_commissioned(build, key, run_mkdocs)


def _run_mkdocs(project: Project, output: Path) -> None:
    from docgen.site.runner import run_mkdocs

    run_mkdocs(project, output)
