"""What is ignored, against git's own answer: in a repository, and in an archive of one."""

import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.config import Settings
from docgen.project.discovery import discover


def found(root, **settings):
    tree = discover(root, Settings(**settings))
    return sorted(file.path for file in (*tree.native, *tree.python))


def git(folder, *arguments):
    return os.fsdecode(subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True).stdout)


def listed_by_git(root):
    names = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    return sorted(name for name in names if name.endswith(".py"))


FILES = dict.fromkeys(
    ["a.py", "Up.py", "uü.py", "a b.py", "gen/k.py", "gen/x/a.py", "src/a.py", "src/gen/a_pb2.py", "src/gen/k.py"], ""
)


def check_against_git(write_tree, outer, inner=""):
    root = write_tree(FILES | {".gitignore": f"{outer}\n!/kept.py".encode(), "src/.gitignore": inner, "kept.py": ""})
    in_archive = found(root)
    git(root, "init", "-q")
    assert in_archive == found(root) == listed_by_git(root)


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("*\n!*/\n!*.*", ""),
        ("gen/**\n!gen/k.py", ""),
        ("*_pb2.py", "!gen/"),
        ("[[:upper:]]*\nu?.py", ""),
        ("a\\ b.py  \n[^a].py", ""),
    ],
)
def test_patterns_mean_what_they_mean_to_git(write_tree, outer, inner):
    check_against_git(write_tree, outer, inner)


PARTS = st.lists(
    st.sampled_from(["*", "**", "gen", "src", "*.py", "a*", "?", "[a-k].py", "k.py"]), min_size=1, max_size=3
)
LINES = st.builds(
    "{}{}{}".format, st.sampled_from(["", "/", "!", "!/"]), PARTS.map("/".join), st.sampled_from(["", "/"])
)


@given(st.lists(LINES, max_size=4), st.lists(LINES, max_size=2))
def test_any_patterns_mean_what_they_mean_to_git(write_tree, outer, inner):
    check_against_git(write_tree, "\n".join(outer), "\n".join(inner))


def test_private_rules_and_letter_case_count(write_tree):
    names = ["a.py", "scratch/b.py", "notes/c.py", "build/__init__.py"]
    root = write_tree(dict.fromkeys(names, "") | {".gitignore": "Build/", "../mine": "notes/"})
    git(root, "init", "-q")
    (root / ".git/info").mkdir(exist_ok=True)
    (root / ".git/info/exclude").write_text("scratch/")
    git(root, "config", "core.excludesFile", root.parent / "mine")
    git(root, "config", "core.ignoreCase", "true")
    assert found(root) == ["a.py"]
    assert found(root, sources=("scratch",)) == ["scratch/b.py"]
    assert {str(root / ".gitignore"), str(root / ".git/info/exclude")} <= {*discover(root, Settings()).rule_files}


def test_without_the_git_program_the_files_of_rules_still_count(write_tree, monkeypatch):
    rules = {".gitignore": "build/", ".git/info/exclude": "scratch/"}
    root = write_tree(dict.fromkeys(["a.py", "scratch/b.py", "build/c.py"], "") | rules)
    monkeypatch.setenv("PATH", "")
    assert found(root) == ["a.py"]


def test_a_submodule_has_its_own_rules_even_in_a_hook(write_tree, monkeypatch):
    names = ["a.py", "dep/config.h", "dep/lib/a.py"]
    rules = {".gitignore": "lib/\nconfig.h", "dep/.gitignore": "out/"}
    root = write_tree(dict.fromkeys([*names, "config.h", "dep/out/b.py"], "") | rules)
    git(root / "dep", "init", "-q")
    git(root / "dep", "add", ".")
    git(root / "dep", "-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-qm", "First")
    git(root, "init", "-q")
    git(root, "add", ".")
    monkeypatch.setenv("GIT_DIR", str(root / ".git"))
    assert found(root) == names


def test_a_link_in_the_place_of_an_ignored_folder_is_ignored(write_tree):
    root = write_tree({"a.py": "", "../elsewhere/b.py": "", ".gitignore": "build/"})
    (root / "build").symlink_to("../elsewhere")
    git(root, "init", "-q")
    assert found(root) == ["a.py"]


def test_nothing_that_the_repository_names_is_run(write_tree):
    root = write_tree({"a.py": "", ".gitattributes": "* filter=mine"})
    git(root, "init", "-q")
    git(root, "add", ".")
    (root / "a.py").write_text("changed = 1")
    for key in ("core.fsmonitor", "core.pager", "pager.ls-files", "filter.mine.clean"):
        git(root, "config", key, "touch ran")
    assert found(root) == ["a.py"]
    assert not (root / "ran").exists()
