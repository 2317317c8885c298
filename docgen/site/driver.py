"""`docgen build`: runs MkDocs with the plugin, or does without it where its part of the site still holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from docgen.incremental.build import SiteBuild, open_build
from docgen.incremental.memory import Memory
from docgen.incremental.report import Report
from docgen.project.locate import Project
from docgen.runtime.digests import digest, path_digest
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions


def build_site(
    project: Project, output: Path | None, options: RunOptions, pool: Pool | None = None, memory: Memory | None = None
) -> Report:
    """Build into `output`, or else where `mkdocs.yml` says, or else into `site` in the working folder."""
    with open_build(project, output or project.site or Path("site"), options, pool, memory) as build:
        if not project.mkdocs_file and not build.history.same_input:
            build.analysis(*["docgen.site.runner"] * (not build.history.last.products))
        return complete(build, "", partial(_run_mkdocs, project, build.output.folder))


def complete(build: SiteBuild, key: str, run_mkdocs: Callable[[], None]) -> Report:
    """Finish `build` in the last host site, or else in the one that `run_mkdocs` makes.

    `key` stands for what a `mkdocs.yml` has MkDocs read. It is empty if that is not known.
    """
    if not (project := build.project).mkdocs_file:
        key = digest(project.name, project.description or "", path_digest(project.logo) if project.logo else "")
    if host := build.reusable_host(key):
        return build.finish(host)
    from docgen.site.runner import finish_in_mkdocs

    return finish_in_mkdocs(build, key, run_mkdocs)


def _run_mkdocs(project: Project, output: Path) -> None:
    from docgen.site.runner import run_mkdocs

    run_mkdocs(project, output)
