"""Copies a git revision to a folder.

It reads raw objects, because `git archive` and `git checkout` run the filters and hooks that a repository names.
"""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from docgen.model.diagnostics import InputError
from docgen.project.git import git_command, git_environment, run_git

_LINK_MODE = b"120000"


class _Blob(NamedTuple):
    path: str
    id: bytes
    size: int
    is_link: bool


def resolve_revision(repository: Path, name: str) -> str | None:
    """The id of the tree that a branch, tag or commit stands for."""
    found = run_git(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{tree}}")
    return found.decode().strip() if found else None


def copy_revision(repository: Path, tree: str, destination: Path, max_bytes: int) -> None:
    """Submodules and links that lead out of the tree are left out. A file above `max_bytes` keeps only its size."""
    links = []
    command = git_command(repository, "cat-file", "--batch")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=git_environment()) as git:
        assert git.stdin is not None and git.stdout is not None
        for blob in _blobs(repository, tree):
            path = destination / blob.path
            path.parent.mkdir(parents=True, exist_ok=True)
            if blob.size > max_bytes:  # Discovery then reports it, as it does in a folder.
                path.touch()
                os.truncate(path, blob.size)
                continue
            git.stdin.write(blob.id + b"\n")
            git.stdin.flush()
            content = git.stdout.read(int(git.stdout.readline().split()[2]) + 1)[:-1]
            if blob.is_link:
                links.append((path, os.fsdecode(content)))
            else:
                path.write_bytes(content)
    for path, target in links:  # Last, so that no file is written through one.
        if Path(os.path.realpath(path.parent / target)).is_relative_to(destination.resolve()):
            path.symlink_to(target)


def _blobs(repository: Path, tree: str) -> Iterator[_Blob]:
    listing = run_git(repository, "ls-tree", "-r", "-z", "-l", "--full-tree", tree)
    if listing is None:
        raise InputError(f"git cannot list the tree {tree[:12]}: fetch that revision whole")
    for entry in listing.split(b"\0")[:-1]:
        facts, _, name = entry.partition(b"\t")
        mode, kind, id, size = facts.split()
        path = os.fsdecode(name)
        # All files of a revision are tracked, so no `.gitignore` applies to them.
        if kind != b"blob" or {"..", ".git", ".gitignore", "/"} & set(PurePosixPath(path).parts):
            continue
        if not size.isdigit():
            raise InputError(f"this clone lacks {path} of the tree {tree[:12]}: fetch that revision whole")
        yield _Blob(path, id, int(size), mode == _LINK_MODE)
