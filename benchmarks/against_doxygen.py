"""Runs Doxygen and docgen in turn on a copy of a tree, and prints docgen's costs as ratios to Doxygen's."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from measure import DOCGEN, Run, copy_tree, edit, measure, megabytes_in, typical_unit

# Doxygen is asked for what docgen gives by default, on all cores.
SWITCHED_ON = """QUIET RECURSIVE EXTRACT_ALL EXTRACT_STATIC SOURCE_BROWSER INLINE_SOURCES REFERENCED_BY_RELATION
    REFERENCES_RELATION GENERATE_TREEVIEW JAVADOC_AUTOBRIEF HAVE_DOT"""
SWITCHED_OFF = "WARNINGS WARN_IF_UNDOCUMENTED WARN_IF_DOC_ERROR GENERATE_LATEX"
WARM_RUNS = 3


def doxyfile(folders: list[str], output: Path, clang: bool) -> str:
    """Doxygen's settings."""
    cores = len(os.sched_getaffinity(0))
    values = dict.fromkeys(SWITCHED_ON.split(), "YES") | dict.fromkeys(SWITCHED_OFF.split(), "NO")
    values |= dict.fromkeys(["NUM_PROC_THREADS", "DOT_NUM_THREADS"], str(cores))
    values |= {
        "FILE_PATTERNS": "*.c *.cc *.cpp *.h *.hpp *.inl *.py",
        "DOT_IMAGE_FORMAT": "svg",
        "CLANG_ASSISTED_PARSING": "YES" if clang else "NO",
        "INPUT": " ".join(f'"{folder}"' for folder in folders),
        "OUTPUT_DIRECTORY": f'"{output}"',
    }
    return "".join(f"{key} = {value}\n" for key, value in values.items())


def compare(original: Path, folders: list[str], doxygen: str, clang: bool, scratch: Path) -> None:
    """One cold run of each; then the median of docgen's rebuilds."""
    tree = copy_tree(original, scratch / "tree")
    (scratch / "Doxyfile").write_text(doxyfile(folders, scratch / "doxygen", clang))
    peer = measure([doxygen, scratch / "Doxyfile"], tree, {})

    def build(in_tree: Path = tree, site: str = "docgen") -> Run:
        command = [*DOCGEN, "build", *folders, "-o", str(scratch / site)]
        return measure(command, in_tree, {"DOCGEN_CACHE_DIR": str(scratch / "cache")})

    cold = build()
    row("", "docgen", "Doxygen", "ratio")
    figures("cold build, s", cold.seconds, peer.seconds)
    figures("site, MB", megabytes_in(scratch / "docgen"), megabytes_in(scratch / "doxygen"))
    figures("peak memory, MB", cold.megabytes, peer.megabytes)
    figures("no change, s", median(build().seconds for _ in range(WARM_RUNS)), peer.seconds)
    unit = typical_unit(tree, folders)
    after_edits = []
    for number in range(WARM_RUNS):
        edit(unit, number)
        after_edits.append(build().seconds)
    figures("one edit, s", median(after_edits), peer.seconds)
    figures("fresh clone, s", build(copy_tree(tree, scratch / "clone"), "second").seconds, peer.seconds)
    print(f"Edited: {unit.relative_to(tree)}. Cache: {megabytes_in(scratch / 'cache'):.0f} MB.")


def figures(name: str, ours: float, theirs: float) -> None:
    """A row with its ratio. A run that ends before the first sample of memory has none."""
    row(name, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.3f}" if ours and theirs else "-")


def row(name: str, *cells: str) -> None:
    """A line of the table."""
    print(f"{name:<18}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def main() -> None:
    """The command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("folders", nargs="*", default=["."], help="the folders of the tree to document")
    parser.add_argument("--doxygen", default="doxygen", help="the program; it needs Graphviz's dot")
    parser.add_argument("--clang", action="store_true", help="turn on Doxygen's CLANG_ASSISTED_PARSING")
    options = parser.parse_args()
    for program in (options.doxygen, "dot"):
        if not shutil.which(program):
            parser.error(f"{program} is not installed")
    version = subprocess.run([options.doxygen, "--version"], capture_output=True, text=True, check=True).stdout
    print(f"Doxygen {version.split()[0]}{' with Clang' * options.clang}, {len(os.sched_getaffinity(0))} cores")
    with tempfile.TemporaryDirectory() as scratch:
        compare(options.tree, options.folders, options.doxygen, options.clang, Path(scratch))


if __name__ == "__main__":
    main()
