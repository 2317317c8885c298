"""Asks git, in a way that runs nothing which a repository names."""

import os
import subprocess
from pathlib import Path

_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
"""Git sets these for a hook, and they would make every folder, a submodule too, the hook's repository."""


def run_git(folder: Path, *arguments: str) -> bytes | None:
    """What the command prints; None if it fails, or git is not installed."""
    try:
        done = subprocess.run(git_command(folder, *arguments), capture_output=True, env=git_environment(), check=False)
    except FileNotFoundError:
        return None
    return None if done.returncode else done.stdout


def git_command(folder: Path, *arguments: str) -> list[str]:
    """The command line."""
    return ["git", "-C", str(folder), "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", *arguments]


def git_environment() -> dict[str, str]:
    """A partial clone must not go to the network for what it lacks."""
    inherited = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    return {**inherited, "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


def repository_of(folder: Path) -> Path | None:
    """The top of the work tree that holds `folder`."""
    found = run_git(folder, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(found).rstrip("\n")).resolve() if found else None


def ignored_paths(folder: Path) -> list[str] | None:
    """What git ignores below `folder`, a whole folder as one path with a slash; None if git cannot say.

    `git status` could say it too, but runs the filters that a repository names.
    """
    listing = run_git(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    return None if listing is None else os.fsdecode(listing).split("\0")[:-1]
