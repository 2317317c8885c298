"""Which files of an output folder are docgen's to replace and to delete."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from docgen.model.diagnostics import InputError
from docgen.project.walk import SITE_MARKER

SITE = "site"
DOXYGEN_XML = "XML export"
REMEDY = "name an empty or new folder with -o or `site_dir`"
SITEMAPS = ("sitemap.xml", "sitemap.xml.gz")

_SIGNATURE = re.compile(
    rb'name="?generator"? content="?(?:mkdocs|properdocs)|href="?https://(?:www\.mkdocs|properdocs)\.org'
    rb'|assets/docgen/js/|<title>Moved</title><meta name="robots"'
)
"""What MkDocs's themes and docgen put into every page."""
_OF_MKDOCS = re.compile(
    r"sitemap\.xml(?:\.gz)?|search/search_index\.js(?:on)?|assets/docgen/.*|assets/javascripts/lunr/.*"
    r"|assets/(?:javascripts|stylesheets)/.*\.[0-9a-f]{8}\.min\.(?:js|css)(?:\.map)?"
)
_OF_THE_REFERENCE = re.compile(r"api/(?:images/.*|.*\.(?:js|svg))|objects\.inv|docgen\.tag")


@dataclass(frozen=True)
class Ownership:
    """What a folder was found to hold."""

    names: list[str]
    taken_over: bool = False
    """The last build was one of MkDocs alone, or of docgen 0.1, and left no list: any file may be one of its own."""
    others: tuple[str, ...] = ()
    """The visible files in such a folder that bear no sign of that build."""


def manifest(kind: str, names: Iterable[str]) -> bytes:
    """The content of the marker, which also keeps the folder from being read as sources."""
    lines = [f"The files of docgen's {kind}:", *(name.replace("\n", "\0") for name in sorted(names)), ""]
    return "\n".join(lines).encode(errors="surrogateescape")


def ownership(folder: Path, kind: str) -> Ownership:
    """Refuses a folder whose visible files are no output of this `kind`."""
    marker = folder / SITE_MARKER
    content = marker.read_bytes().replace(b"\r\n", b"\n") if marker.is_file() else None
    header = manifest(kind, ())
    has_list = content is not None and content.startswith(header)
    lines = content[len(header) :].decode(errors="surrogateescape").split("\n") if content and has_list else []
    names = [line.replace("\0", "\n") for line in lines if line and _stays_inside(line)]
    if kind == SITE and (content == b"" or _last_built_by_mkdocs(folder)):
        visible = files_in(folder, hidden=False)
        own = {*names, *(name for name in visible if _bears_sign(folder, name, reference=content == b""))}
        return Ownership(sorted(own), True, tuple(name for name in visible if name not in own))
    if kind == DOXYGEN_XML and is_written_by_doxygen(folder):
        visible = files_in(folder, hidden=False)
        return Ownership(sorted({*names, *(name for name in visible if _is_of_doxygen(folder / name))}), True)
    if not has_list and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} holds files, and is no {kind} that docgen made: {REMEDY}")
    return Ownership(names)


def is_written_by_doxygen(folder: Path) -> bool:
    """Whether Doxygen itself last wrote its XML there: docgen writes no schema."""
    return (folder / "compound.xsd").is_file() and _is_of_doxygen(folder / "index.xml")


def _is_of_doxygen(path: Path) -> bool:
    if path.suffix != ".xml" or not path.is_file():
        return path.name in ("index.xsd", "compound.xsd", "doxyfile.xsd", "xml.xsd", "combine.xslt")
    with path.open("rb") as file:
        return bool(re.search(rb"<(doxygen|doxygenindex|doxyfile) ", file.read(200)))


def files_in(folder: Path, *, hidden: bool = True) -> list[str]:
    """Sorted. `hidden` says whether such entries count at the top, where `.git` would be."""
    names = []
    pending = [""]
    for prefix in pending:
        with os.scandir(f"{folder}/{prefix}") as entries:
            for entry in entries:
                if not (hidden or prefix) and entry.name.startswith("."):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    pending.append(f"{prefix}{entry.name}/")
                else:
                    names.append(prefix + entry.name)
    return sorted(names)


def _stays_inside(name: str) -> bool:
    return not name.startswith("/") and (".." not in name or ".." not in Path(name).parts)


def _last_built_by_mkdocs(folder: Path) -> bool:
    packed = folder / SITEMAPS[1]
    if not packed.is_file():
        return False
    with packed.open("rb") as file:
        is_dated = any(file.read(8)[4:])  # MkDocs writes the day into the gzip header, and docgen does not.
    return is_dated and any(_bears_sign(folder, name) for name in ("404.html", "index.html"))


def _bears_sign(folder: Path, name: str, *, reference: bool = False) -> bool:
    path = folder / name
    if path.is_symlink() or not path.is_file():
        return False
    if _OF_MKDOCS.fullmatch(name) or (reference and _OF_THE_REFERENCE.fullmatch(name)):
        return True
    return name.endswith((".html", ".htm", ".xhtml")) and bool(_SIGNATURE.search(path.read_bytes()))
