"""The order in which a reader meets the pages."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from docgen.config import Settings
from docgen.model.doc import MAIN_PAGE, Page
from docgen.project.tree import Tree

_OPENING = re.compile(r"readme|index|intro(duction)?|overview|getting[-_]started|quick[-_]?start", re.IGNORECASE)
_CLOSING = re.compile(
    r"authors|change(s|log)|code[-_]of[-_]conduct|contribut(ing|ors)|history|licen[cs]e|security|support", re.IGNORECASE
)
_FOR_CONTRIBUTORS = re.compile(r"(^|/)(contribut|develop|internal)[^/]*/", re.IGNORECASE)


def in_source_order(paths: Iterable[str], tree: Tree, settings: Settings) -> list[str]:
    """As the setting `sources` names the files or their folders, and within one of them by path."""
    sources = [(tree.base / source).resolve() for source in settings.sources]
    inside = [source.relative_to(tree.root).as_posix() for source in sources if source.is_relative_to(tree.root)]
    positions = {source: position for position, source in reversed(list(enumerate(inside)))}

    def position(path: str) -> int:
        while path and path not in positions:
            path = path.rpartition("/")[0]
        return positions.get(path or ".", len(inside))

    return sorted(paths, key=lambda path: (position(path), path))


def in_page_order(pages: dict[str, Page], settings: Settings) -> dict[str, Page]:
    """Those of `page_order`, each with its section; the main page's subpages; the rest as they come.

    Where no source names a file, its name tells an introduction from a licence or a guide for contributors.
    """
    names = {page.file: name for name, page in pages.items() if page.file} | {name: name for name in pages}
    first: dict[str, str] = {}
    for entry in settings.page_order:
        for section, listed in ({"": (entry,)} if isinstance(entry, str) else entry).items():
            first |= {names[one]: section for one in listed if one in names and names[one] not in first}
    for name, section in first.items():
        pages[name].section = section
    named_files = {Path(source).name for source in settings.sources}

    def rank(page: Page) -> int:
        path = PurePosixPath(page.file)
        if not page.file:
            return 3
        if path.name in named_files:
            return 1
        is_folders_note = path.stem.lower() == "readme" and path.parent.name.lower() not in ("", "doc", "docs")
        if is_folders_note or _CLOSING.fullmatch(path.stem) or _FOR_CONTRIBUTORS.search(page.file):
            return 2
        return 0 if _OPENING.fullmatch(path.stem) else 1

    subpages = pages[MAIN_PAGE].subpages if MAIN_PAGE in pages else []
    return {name: pages[name] for name in (*first, *subpages, *sorted(pages, key=lambda name: rank(pages[name])))}
