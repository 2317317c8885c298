"""Fixtures that write a small tree and analyse it, build it, or run a command on it."""

import os
from contextlib import chdir
from dataclasses import dataclass

import pytest
from hypothesis import settings as hypothesis_settings

from docgen.cli.app import run
from docgen.config import Settings
from docgen.pipeline import analyse_tree
from docgen.project.discovery import discover
from docgen.project.locate import CACHE_VARIABLE, Project
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions, no_progress
from docgen.runtime.services import Services
from docgen.runtime.store import DiskStore
from tests.support.trees import write_files

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _cache_of_this_run(tmp_path_factory):
    os.environ[CACHE_VARIABLE] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def pool():
    """Shared, because loading libclang takes longer than most tests."""
    with Pool(2) as workers:
        yield workers


@pytest.fixture(scope="session")
def write_tree(tmp_path_factory):
    """`write_tree({"src/a.h": "..."})` gives a new folder. Text is dedented; bytes are written as they are."""
    return lambda files: write_files(tmp_path_factory.mktemp("tree") / "project", files)


@pytest.fixture(scope="session")
def analyse(write_tree, pool, tmp_path_factory):
    """`analyse(files or folder, **settings)` gives an `Analysis`, made with an empty cache."""

    def analyse_files(files, **settings):
        root = write_tree(files) if isinstance(files, dict) else files
        services = Services(pool, DiskStore(tmp_path_factory.mktemp("store"), "test"), no_progress)
        return analyse_tree(discover(root, Settings(**settings)), Settings(**settings), services)

    return analyse_files


@pytest.fixture
def edited(pool, tmp_path):
    """`edited(folder, name, old, new)` makes that edit, if one is given, and gives the index. The cache stays."""

    def index_after(root, name="", old="", new=""):
        if name:
            (root / name).write_text((root / name).read_text().replace(old, new))
        services = Services(pool, DiskStore(tmp_path, "test"), no_progress)
        return analyse_tree(discover(root, Settings()), Settings(), services).index

    return index_after


@pytest.fixture(scope="session")
def build(write_tree, pool, tmp_path_factory):
    """`build(files or folder, **settings)` gives the folder of a site that opens from disk."""
    from docgen.incremental.rendering import FAILED
    from docgen.site.driver import build_site

    def build_files(files, **settings):
        root = write_tree(files) if isinstance(files, dict) else files
        site = tmp_path_factory.mktemp("site")
        report = build_site(Project(root.resolve(), Settings(**settings), root.name), site, RunOptions(), pool)
        assert [str(item) for item in report.diagnostics if item.message.startswith(FAILED)] == []
        return site

    return build_files


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys):
    """`command(folder, "build", "--strict")` runs docgen in this process and gives an `Outcome`."""

    def run_in(folder, *arguments):
        capsys.readouterr()
        with chdir(folder):
            status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run_in
