"""Include roots, from the `#include` lines themselves: each votes for the folder that would make it work."""

import posixpath
from collections import Counter
from dataclasses import dataclass, field

from docgen.frontends.cpp.infer.folders import shared_parts
from docgen.frontends.cpp.infer.search import HeaderSearch, Outcome, SearchPath
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.infer.standins import has_stand_in
from docgen.frontends.cpp.libraries import STANDARD
from docgen.frontends.cpp.text.directives import IncludeLine
from docgen.frontends.cpp.text.header_templates import SUFFIXES

OpenLine = tuple[str, IncludeLine, list[str]]
"""A file, one of its includes, and the roots that would lead it to a header."""

_PUBLIC_FOLDERS = ("include", "inc", "includes", "public")


@dataclass
class Roots:
    search: SearchPath = field(default_factory=SearchPath)
    votes: Counter[str] = field(default_factory=Counter)
    preferred: dict[str, list[tuple[str, bool]]] = field(default_factory=dict)
    """For a file that the common order misleads: the roots that it wants first, and whether for `<...>`."""


def infer_roots(sources: Sources, open_lines: list[OpenLine]) -> Roots:
    """The roots to search after those that were given."""
    certain = Counter(roots[0] for _, _, roots in open_lines if len(roots) == 1)
    chosen = [
        (path, line, _nearest(path, line.name, roots, certain, sources), roots) for path, line, roots in open_lines
    ]
    votes = Counter(root for _, _, root, _ in chosen)
    # Not by votes, or one new `#include` could reorder the flags of every unit.
    ordered = sorted(votes, key=lambda root: (root.count("/"), root))
    for_angles = {root for _, line, root, _ in chosen if line.angled}
    # A root such as src/common may hold a limits.h of its own, which must not hide the standard one.
    hiding = {root for root in for_angles if STANDARD & sources.folders.entries(root).keys()}
    angled = [root for root in ordered if root in for_angles - hiding]
    after = [root for root in ordered if root in hiding]
    quoted = [root for root in ordered if root not in angled]
    result = Roots(SearchPath(tuple(quoted), tuple(angled), tuple(after)), votes)
    for path, line, root, roots in chosen:
        order = (*angled, *after) if line.angled else (*quoted, *angled)
        if len(roots) > 1 and next(each for each in order if each in roots) != root:
            result.preferred.setdefault(path, []).append((root, line.angled and root not in hiding))
    return result


def find_open_lines(sources: Sources, paths: list[str], given: HeaderSearch, system: set[str]) -> list[OpenLine]:
    """The includes that `given` does not lead into the project, each with the roots that would."""
    candidates: dict[tuple[str, bool], list[str]] = {}
    lines = []
    for path in paths:
        for line in sources.scans[path].directives.includes:
            if line.name in STANDARD and (line.angled or "." not in line.name):
                continue
            if given.find_exactly(path, line).outcome in (Outcome.PROJECT, Outcome.REFUSED):
                continue
            key = (line.name, line.angled)
            if key not in candidates:
                candidates[key] = _candidates(sources, line, line.name in system)
            roots = [root for root in candidates[key] if sources.folders.join(root, line.name) != path]
            if line.name in STANDARD:
                roots = [root for root in roots if f"{path}/".startswith(f"{root}/".lstrip("/"))]
            if roots:
                lines.append((path, line, roots))
    return lines


def _candidates(sources: Sources, line: IncludeLine, on_system: bool) -> list[str]:
    name = posixpath.normpath(line.name)
    roots = sources.folders.ending_in(name)
    if has_stand_in(line.name):
        roots = [root for root in roots if sources.folders.holds(root, line.name)]
    elif not roots and not on_system:
        roots = list(dict.fromkeys(root for suffix in SUFFIXES for root in sources.folders.ending_in(name + suffix)))
    if on_system and line.angled:
        return [root for root in roots if not root or posixpath.basename(root).lower() in _PUBLIC_FOLDERS]
    return roots


def _nearest(includer: str, name: str, roots: list[str], certain: Counter[str], sources: Sources) -> str:
    """The root that shares most of the includer's path; then one that other lines need anyway."""
    if len(roots) == 1:
        return roots[0]

    def rank(root: str) -> tuple[int, bool, int, bool, int, str]:
        parts = root.split("/") if root else []
        shared = shared_parts(includer, root)
        aside = [part for part in parts[shared:] if part.lower() not in (*_PUBLIC_FOLDERS, "src")]
        documented = sources.folders.join(root, name) in sources.documented
        return -shared, bool(aside), -certain[root], not documented, len(parts), root

    return min(roots, key=rank)
