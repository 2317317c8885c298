"""One version of a project, for `docgen diff`: a folder, or a git revision in a temporary one.

Every version is read with the settings of the working folder, so that a change of settings is no change of the
interface, and so that no revision chooses which library gets loaded.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from docgen.model.diagnostics import InputError
from docgen.project.git import repository_of
from docgen.project.locate import Project
from docgen.project.revisions import copy_revision, resolve_revision


@contextmanager
def open_version(version: str, project: Project, paths: Sequence[Path]) -> Iterator[tuple[Project, bool]]:
    """`project` as it is in `version`, and whether that is a temporary copy. `paths` replace its sources."""
    here = Path.cwd().resolve()
    repository = repository_of(here)
    tree = resolve_revision(repository, version) if repository else None
    if Path(version).is_dir():
        if tree is not None:
            raise InputError(f"{version} is both a folder and a git revision: write ./{version} or {version}~0")
        yield _moved(project, paths, here, Path(version).resolve(), version), False
    elif repository is None:
        raise InputError(f"{version} is no file or folder, and no git revision, as this is no git work tree")
    elif tree is None:
        raise InputError(f"{version} is no file, folder or git revision: check its spelling, or fetch it")
    else:
        with tempfile.TemporaryDirectory(prefix="docgen-") as scratch:
            copy = Path(scratch).resolve() / repository.name
            copy.mkdir()
            copy_revision(repository, tree, copy, project.settings.max_file_megabytes << 20)
            yield _moved(project, paths, repository, copy, version), True


def _moved(project: Project, paths: Sequence[Path], old_top: Path, new_top: Path, version: str) -> Project:
    """The project with all that lies below `old_top` taken from `new_top`."""

    def moved(path: Path) -> Path:
        path = path.resolve()
        return new_top / path.relative_to(old_top) if path.is_relative_to(old_top) else path

    def present(name: str) -> str:
        """Generated headers and the like are in no revision, so those of the working folder stand in."""
        path = moved(project.base / name)
        return str(path if path.exists() else project.base / name)

    settings, base = project.settings, moved(project.base)
    wanted = list(paths) or [project.base / source for source in settings.sources]
    sources = [path for path in map(moved, wanted) if path.exists()]
    if not sources:
        raise InputError(f"{version} has none of {', '.join(map(str, paths or settings.sources))}: name other paths")
    settings = replace(
        settings,
        sources=tuple(str(path.relative_to(base) if path.is_relative_to(base) else path) for path in sources),
        include_paths=tuple(map(present, settings.include_paths)),
        # It names the files of the working folder, and no others.
        compile_database=None,
        main_page=None,
        inventories={},
        libclang=settings.libclang and str(project.base / settings.libclang),
        libclang_resources=settings.libclang_resources and str(project.base / settings.libclang_resources),
    )
    return Project(base, settings, project.name, skip=tuple(map(moved, project.skip)))
