"""Builds the site of an installed package with mkdocstrings and with docgen, both cold, and prints the ratio."""

import argparse
import importlib.util
import shutil
import sys
import tempfile
from pathlib import Path

from measure import DOCGEN, measure, megabytes_in

MKDOCS_YML = """\
site_name: {package}
theme: {{name: material, features: [navigation.prune]}}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [tree]
          options: {{allow_inspection: false, show_if_no_docstring: true, docstring_style: {style}}}
"""


def write_peer_project(scratch: Path, package: str, style: str) -> int:
    """One page for each module, as mkdocstrings' own recipe has it. Gives the number of pages."""
    tree = scratch / "tree"
    modules = [path.relative_to(tree).with_suffix("") for path in sorted(tree.rglob("*.py"))]
    for module in modules:
        is_package = module.name == "__init__"
        page = scratch / "docs" / (module.with_name("index") if is_package else module)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.with_suffix(".md").write_text(f"::: {'.'.join((module.parent if is_package else module).parts)}\n")
    (scratch / "mkdocs.yml").write_text(MKDOCS_YML.format(package=package, style=style))
    return len(modules)


def main() -> None:
    """Read the arguments, and run the two in turn."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", default="networkx", help="an installed package; its tests are left out")
    parser.add_argument("--style", default="numpy", help="the docstring style, which mkdocstrings must be told")
    options = parser.parse_args()
    spec = importlib.util.find_spec(options.package)
    if not (spec and spec.submodule_search_locations):
        sys.exit(f"{options.package} is not an installed package")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        left_out = shutil.ignore_patterns("tests", "__pycache__")
        shutil.copytree(spec.submodule_search_locations[0], scratch / "tree" / options.package, ignore=left_out)
        modules = write_peer_project(scratch, options.package, options.style)
        peer = measure([sys.executable, "-P", "-m", "mkdocs", "build", "-q", "-d", "peer"], scratch, {})
        cache = {"DOCGEN_CACHE_DIR": str(scratch / "cache")}
        own = measure([*DOCGEN, "build", ".", "-o", scratch / "own"], scratch / "tree", cache)
        print(f"{options.package}: {modules} modules")
        print(f"mkdocstrings {peer.seconds:6.1f} s {megabytes_in(scratch / 'peer'):6.0f} MB of site")
        print(f"docgen       {own.seconds:6.1f} s {megabytes_in(scratch / 'own'):6.0f} MB of site")
        print(f"ratio        {own.seconds / peer.seconds:6.2f}")


if __name__ == "__main__":
    main()
