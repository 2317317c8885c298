"""Runs the real Doxygen."""

import shutil
import subprocess

import pytest

needs_doxygen = pytest.mark.skipif(shutil.which("doxygen") is None, reason="Doxygen is not installed")


def run_doxygen(root, *lines):
    """Gives the folder of the HTML."""
    common = ["RECURSIVE=YES", "EXTRACT_ALL=YES", "QUIET=YES", "GENERATE_LATEX=NO", "HAVE_DOT=NO", "SEARCHENGINE=NO"]
    output = root.parent / "doxygen"
    (root / "Doxyfile").write_text("\n".join([*common, f"OUTPUT_DIRECTORY={output}", *lines]))
    subprocess.run(["doxygen"], cwd=root, check=True, capture_output=True)
    return output / "html"
