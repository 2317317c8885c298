"""Asks git, in a way that runs nothing which a repository names."""

import os
import subprocess
from pathlib import Path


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
    return {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


def repository_of(folder: Path) -> Path | None:
    """The top of the work tree that holds `folder`."""
    found = run_git(folder, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(found).rstrip("\n")).resolve() if found else None


def tracked_but_ignored(folder: Path) -> list[str] | None:
    """The files below `folder` that git tracks although a pattern ignores them; None if it tracks nothing there."""
    if not run_git(folder, "ls-files", "-z"):
        return None
    listing = run_git(folder, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard") or b""
    return os.fsdecode(listing).split("\0")[:-1]
