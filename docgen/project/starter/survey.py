"""Settings from a look at the tree."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

from docgen.config import Settings
from docgen.project.discovery import discover
from docgen.project.file_roles import vendored_folder

_BUILD_SCRIPTS = {"setup.py", "conftest.py", "noxfile.py", "conanfile.py"}
_CMAKE_PROJECT = re.compile(r'^\s*project\s*\(\s*"?([\w.+-]+)', re.IGNORECASE | re.MULTILINE)


def survey(base: Path) -> Settings:
    """The top folders that hold code, less other people's."""
    tree = discover(base, Settings())
    paths = [file.path for file in (*tree.native, *tree.python) if file.path not in _BUILD_SCRIPTS]
    own = [path for path in paths if not vendored_folder(path)]
    if tree.root != base or not own:
        return Settings()
    has_loose_files = any("/" not in path for path in own)
    sources = (".",) if has_loose_files else tuple(sorted({path.partition("/")[0] for path in own}))
    foreign = filter(None, map(vendored_folder, paths))
    exclude = sorted({f"/{folder}" for folder in foreign if has_loose_files or folder.partition("/")[0] in sources})
    readme = next((file.path for file in tree.prose if file.path.lower() == "readme.md"), None)
    if readme and not has_loose_files:
        sources += (readme,)
    return Settings(sources=sources, exclude=tuple(exclude), main_page=readme)


def project_name(base: Path) -> str:
    """As `pyproject.toml` or `CMakeLists.txt` has it; else the folder's."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return str(tomllib.loads((base / "pyproject.toml").read_text(encoding="utf-8-sig"))["project"]["name"])
    with suppress(OSError):
        if found := _CMAKE_PROJECT.search((base / "CMakeLists.txt").read_text(encoding="utf-8-sig", errors="replace")):
            return found[1]
    return base.name


def find_doxyfile(base: Path) -> Path | None:
    """One at the top, or one folder down."""
    return next((path for pattern in ("Doxyfile*", "*/Doxyfile*") for path in sorted(base.glob(pattern))), None)
