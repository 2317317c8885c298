"""The bytes of the files, each read once."""

from collections.abc import Iterable
from contextlib import suppress

from docgen.project.tree import SourceFile, Tree


def read_files(tree: Tree, files: Iterable[SourceFile]) -> dict[str, bytes]:
    texts = {}
    for file in files:
        with suppress(OSError):  # Its front end has reported it.
            texts[file.path] = tree.as_utf8(file.path)
    return texts
