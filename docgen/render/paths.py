"""The paths of pages, such that no two files or folders differ only in letter case."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from docgen.render.slugs import disambiguate, segment


class PathRequest(NamedTuple):
    """A page asks for the path that its names spell."""

    names: tuple[str, ...]
    discriminator: str
    """Tells apart pages that have the same names."""
    key: str


def assign_paths(requests: Iterable[PathRequest]) -> dict[str, str]:
    """The path for each request's key, without an extension."""
    ordered = sorted(requests)
    folders = _folders(request.names for request in ordered)
    wanted = [(request, folders[request.names]) for request in ordered]
    # A namesake's suffix must not take the name of a folder, so the folders go first.
    first: dict[str, str] = {}
    for request, path in wanted:
        first.setdefault(path, request.key)
    paths = disambiguate(
        [((True, path), path, "") for path in folders.values()]
        + [
            ((False, request.key), path, request.discriminator)
            for request, path in wanted
            if first[path] != request.key
        ],
        fold_case=True,
    )
    return {request.key: paths.get((False, request.key), path) for request, path in wanted}


def _folders(all_names: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """A path for every run of names and for each of its beginnings."""
    children: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for names in all_names:
        for depth in range(len(names) - 1, -1, -1):
            siblings = children[names[:depth]]
            if names[depth] in siblings:
                break
            siblings.add(names[depth])
    paths: dict[tuple[str, ...], str] = {}
    for parent in sorted(children, key=len):
        prefix = f"{paths[parent]}/" if parent else ""
        for name, text in _segments(list(children[parent])).items():
            paths[(*parent, name)] = prefix + text
    return paths


def _segments(names: Sequence[str]) -> dict[str, str]:
    """A name that is its own segment goes before one that had to be changed."""
    ranked = sorted(((text := segment(name)) != name, name, text) for name in names)
    return disambiguate(((name, text, name) for _, name, text in ranked), fold_case=True)
