"""The ways to ProperDocs and Zensical, with the very lines that the manual gives."""

import re
from pathlib import Path

from tests.support.links import broken_links
from tests.support.programs import run
from tests.support.trees import write_files

MANUAL = (Path(__file__).parents[2] / "site_src/your-site.md").read_text(encoding="utf-8")
CODE = {"src/grid.h": "/// A grid.\nstruct Grid { int rows(); };\n"}


def recipe(heading):
    """The files of a section, each named by its first line, and its commands."""
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    blocks = re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL)
    files = {re.search(r"[\w/]+\.\w+", text)[0]: text for language, text in blocks if language != "sh"}
    commands = [line.split() for language, text in blocks if language == "sh" for line in text.splitlines()]
    return files, [command for command in commands if command[0] != "pip"]


def follow(root, commands):
    assert commands
    for command in commands:
        done = run(root, *command)
        assert done.returncode == 0, done.stdout + done.stderr


def test_properdocs_runs_the_plugin(write_tree):
    files, commands = recipe("ProperDocs")
    follow(root := write_tree(CODE | files | {"docs/index.md": "[A grid][Grid]"}), commands)
    assert "A grid." in (root / "site/api/classes/Grid/index.html").read_text()
    assert broken_links(root / "site") == []
    write_files(root, {"src/bad.py": "def (", "docs/index.md": "[dead][a::Gone]"})
    done = run(root, *commands[-1])
    assert (done.returncode, "src/bad.py:1: error" in done.stderr, "2 warnings" in done.stdout) == (1, True, True)
    assert "a::Gone" in run(root, "docgen", "build").stderr


def test_zensical_publishes_the_reference_beside_its_pages(write_tree):
    files, commands = recipe("Zensical")
    follow(root := write_tree(CODE | files), commands)
    assert 'href="reference/api/classes/Grid/#rows"' in (root / "site/index.html").read_text()
    assert 'href="../../../../index.html"' in (root / "site/reference/api/classes/Grid/index.html").read_text()
    assert [link for link in broken_links(root / "site") if not link.startswith("reference/404.html")] == []
