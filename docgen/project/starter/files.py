"""What `docgen init` writes, and where."""

from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from docgen.model.diagnostics import Diagnostic, InputError
from docgen.project.doxyfile import load_doxyfile
from docgen.project.mkdocs_file import NAMES
from docgen.project.starter.survey import find_doxyfile, project_name, survey
from docgen.project.starter.text import Site, mkdocs_text


@dataclass(frozen=True)
class Starter:
    """What was done."""

    written: list[Path]
    diagnostics: tuple[Diagnostic, ...] = ()
    unused_doxyfile: Path | None = None


def write_starter(folder: Path | None, doxyfile: Path | None) -> Starter:
    """Write `mkdocs.yml` and make the folder for hand-written pages."""
    if folder is not None and not folder.is_dir():
        raise InputError(f"{folder} is no folder: name the project's root")
    return _from_doxyfile(doxyfile, folder) if doxyfile else _from_tree((folder or Path()).resolve())


def _from_tree(base: Path) -> Starter:
    _refuse_to_overwrite(base)
    has_pages = any((base / "docs" / name).is_file() for name in ("index.md", "README.md"))
    site = Site(project_name(base), "docs" if has_pages else _free_name(base))
    return Starter(_write(base, site.pages_folder, mkdocs_text(site, survey(base))), (), find_doxyfile(base))


def _from_doxyfile(path: Path, folder: Path | None) -> Starter:
    doxyfile = load_doxyfile(path, folder and folder.resolve())
    base = doxyfile.base
    _refuse_to_overwrite(base)
    logo = doxyfile.logo if doxyfile.logo and doxyfile.logo.is_file() else None
    site = Site(
        " ".join(filter(None, [doxyfile.site_name or base.name, doxyfile.version])),
        _free_name(base),
        doxyfile.description,
        logo.name if logo else None,
        doxyfile.strict,
    )
    remarks = [f"{path.name}:{each.line}: {each.message}" for each in doxyfile.diagnostics]
    written = _write(base, site.pages_folder, mkdocs_text(site, doxyfile.settings, remarks))
    if logo:  # MkDocs takes a logo only from among the pages.
        written.append(base / site.pages_folder / logo.name)
        written[-1].write_bytes(logo.read_bytes())
    return Starter(written, doxyfile.diagnostics)


def _refuse_to_overwrite(base: Path) -> None:
    for path in (base / name for name in NAMES):
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} exists, and is left as it is: add `- docgen` to its `plugins`, or move it away")


def _free_name(base: Path) -> str:
    """A folder of its own, because MkDocs publishes every file in it."""
    names = chain(["docs", "site_src"], (f"site_src_{number}" for number in count(2)))
    return next(name for name in names if not (base / name).exists() or _holds_nothing(base / name))


def _holds_nothing(folder: Path) -> bool:
    return folder.is_dir() and all(path.name == ".gitkeep" for path in folder.iterdir())


def _write(base: Path, pages_folder: str, text: str) -> list[Path]:
    written = [base / NAMES[0]]
    with written[0].open("x", encoding="utf-8") as file:
        file.write(text)
    if not (base / pages_folder).exists():
        (base / pages_folder).mkdir()
        written.append(base / pages_folder / ".gitkeep")
        written[-1].touch()
    return written
