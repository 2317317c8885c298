"""Installs docgen as a stranger would. Needs the package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.expectations import unmet
from tests.support.links import broken_links
from tests.support.sample import SHAPES

CHECKOUT = Path(__file__).parents[2]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_wheel_and_a_git_url_give_a_full_site_with_no_other_program(write_tree, tmp_path):
    source, environment, uv = tmp_path / "source", tmp_path / "environment", (sys.executable, "-m", "uv")
    for folder in ("docgen", "templates"):
        shutil.copytree(CHECKOUT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Release"]):
        call(*git, *step)
    call(*uv, "venv", "--python", sys.executable, environment)
    install = (*uv, "pip", "install", "--python", environment, "--reinstall-package", "docgen")

    def installed_files():
        (package,) = environment.glob("lib/*/site-packages/docgen")
        return {path.relative_to(package): path.read_bytes() for path in package.rglob("*") if path.is_file()}

    call(*install, f"git+{source.as_uri()}")
    from_git = installed_files()
    call(*install, wheel)
    assert installed_files() == from_git

    root = write_tree(SHAPES)
    bare = {"PATH": "", "HOME": str(tmp_path), "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", "")}
    call(environment / "bin/docgen", "build", root, "--strict", cwd=tmp_path, env=bare)
    page = (tmp_path / "site/api/classes/shapes/Circle.html").read_text()
    assert "A round shape." in page
    assert "Inheritance diagram" in page
    assert broken_links(tmp_path / "site") == []


def test_the_front_end_runs_on_another_libclang(analyse, tmp_path):
    call(
        sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, "--target", tmp_path, "libclang==18.*"
    )
    (library,) = tmp_path.glob("clang/native/libclang.*")
    source = """
        #include <memory>
        struct Box { int size() const; };
        #if __clang_major__ == 18
        #define CHOSEN eighteen
        #else
        #define CHOSEN other
        #endif
        int eighteen(), other();
        int use(std::unique_ptr<Box> box) { return box->size() + CHOSEN(); }
    """
    analysis = analyse({"a.cpp": source}, libclang=str(library))
    assert unmet(analysis, "calls use -> Box::size\ncalls use -> eighteen\nnoref use -> other") == []
    assert analysis.diagnostics() == []
