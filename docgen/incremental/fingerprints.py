"""Digests of all that a build is given. Where they are as in the last build, so is the result."""

import os
from pathlib import Path

import msgspec

from docgen.config import Settings
from docgen.frontends.cpp.environment import environment_flags
from docgen.project.compile_database import load_commands
from docgen.project.locate import Project
from docgen.project.tree import Tree
from docgen.runtime.digests import PACKAGE, code_digest, digest, folder_digest, libraries_digest, path_digest
from docgen.runtime.opened import recording


def file_digest(path: Path) -> str:
    """Of what `CodeIndex.read` would give."""
    return "" if path.is_dir() else path_digest(path)


def configuration_digest(settings: Settings, tree: Tree) -> str:
    """Of all that any page may depend on unrecorded. It is the same in each clone."""
    searched = [tree.base / folder for folder in (*settings.example_paths, *settings.image_paths)]
    with recording(None):
        installed = code_digest() + libraries_digest()
    return digest(
        installed,
        folder_digest(PACKAGE.parent / "templates") if not (PACKAGE / "templates").is_dir() else "",
        folder_digest(tree.base / settings.templates) if settings.templates else "",
        msgspec.msgpack.encode([settings, [file.path for file in tree.prose]]),
        os.path.relpath(tree.base, tree.root),
        *(path_digest(tree.base / name) for name in settings.inventories),
        *(name for folder in searched for name in _visible_names(folder)),
    )


def _visible_names(folder: Path) -> list[str]:
    names = (f"/{path.relative_to(folder)}" for path in folder.rglob("*"))
    return sorted(name for name in names if "/." not in name)


def sources_digest(project: Project, tree: Tree) -> str:
    """Of all that the front ends are given. It is the same in each clone, unless a setting or a flag names one."""
    commands = load_commands(tree, project.settings) if tree.native else None
    given = [tree.native, tree.python, tree.prose, tree.diagnostics, project.diagnostics]
    flags = msgspec.msgpack.encode([project.settings, commands, environment_flags()])
    root = str(tree.root) if os.fsencode(tree.root) in flags else tree.root.name
    return digest(root, msgspec.msgpack.encode(given), flags)
