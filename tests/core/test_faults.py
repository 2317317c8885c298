"""Builds that are interrupted, starved or doubled, as real processes."""

import os
import resource
import signal
import subprocess
from contextlib import contextmanager, suppress

import psutil
import pytest

from docgen.project.locate import CACHE_VARIABLE
from tests.support.programs import run, start, wait_for
from tests.support.trees import differences, read_files, write_files

# The page of a source file never ends, so that the build is caught with its workers running and files staged.
ENDLESS = {
    "mkdocs.yml": "site_name: X\nplugins: [docgen: {templates: endless}]",
    "endless/pages/source.html": "{% for _ in range(10**5) %}{% for _ in range(10**5) %}{% endfor %}{% endfor %}",
}


@pytest.fixture
def built(write_tree, command):
    root = write_tree({"a.py": "def first(): ..."})
    assert command(root, "build").status == 0
    return write_files(root, {"a.py": "def second(): ..."})


@contextmanager
def running(root, *arguments):
    with start(root, "docgen", "build", *arguments, stderr=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_an_interrupted_build_ends_its_workers_and_leaves_the_last_site(built, command, sent, status):
    before = read_files(built / "site")
    with running(write_files(built, ENDLESS)) as process:
        wait_for(lambda: any(built.glob(".site.*/new/api/modules/a/index.html")))
        workers = psutil.Process(process.pid).children()
        process.send_signal(sent)
        assert process.wait() == status
        assert workers
        wait_for(lambda: all(map(has_ended, workers)))
        assert b"Traceback" not in process.stderr.read()
    assert read_files(built / "site") == before
    (built / "mkdocs.yml").unlink()
    assert command(built, "build").status == 0
    assert not any(built.glob(".site.*"))


def test_a_linker_that_is_killed_is_reported_and_leaves_the_last_site(built, command, monkeypatch):
    before = read_files(built / "site")
    with monkeypatch.context() as patch:
        patch.setattr("docgen.layers.stack.Stack.release", lambda _: os.kill(os.getpid(), signal.SIGKILL))
        outcome = command(built, "build")
    assert (outcome.status, "see that there is enough memory" in outcome.err) == (2, True)
    assert read_files(built / "site") == before
    assert command(built, "build").status == 0
    assert "second" in (built / "site/api/modules/a.html").read_text()


def test_a_page_that_hangs_is_named_and_the_rest_is_built(built, command):
    write_files(
        built, ENDLESS | {"mkdocs.yml": "site_name: X\nplugins: [docgen: {templates: endless, max_unit_seconds: 2}]"}
    )
    assert "a.py:1: error: docgen failed at page source a.py: the worker took more" in command(built, "build").err
    assert "second" in (built / "site/api/modules/a/index.html").read_text()


@pytest.mark.parametrize(
    ("size", "message"),
    [(2_000_000, ".html: File too large"), (100_000, "see that it has room")],
    ids=["site", "cache"],
)
def test_a_full_disk_leaves_the_last_site(built, command, size, message):
    before = read_files(built / "site")
    write_files(built, {"long.py": "# A comment that fills a line.\n" * 70_000})
    done = run(built, "docgen", "build", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert read_files(built / "site") == before
    assert not any(built.glob(".site.*"))
    assert command(built, "build").status == 0
    assert "second" in (built / "site/api/modules/a.html").read_text()


def test_builds_may_share_a_cache_and_an_output(write_tree, tmp_path, monkeypatch, command):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path))
    root = write_tree({"a.h": "int f();", "a.c": '#include "a.h"\nint f() { return 1; }'})
    with running(root, "-o", "../one") as first, running(root, "-o", "../one") as second:
        assert (command(root, "build", "-o", "../two").status, first.wait(), second.wait()) == (0, 0, 0)
    assert differences(root.parent / "one", root.parent / "two") == []
    assert sorted(os.listdir(root.parent)) == ["one", "project", "two"]  # noqa: PTH208


def test_a_name_that_the_locale_lacks_is_printed_with_escapes(write_tree):
    root = write_tree({"m.py": "def größe(): ...\ndef f(): größe()"})
    done = run(root, "docgen", "refs", "f", "--callees", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, r"m.gr\xf6\xdfe" in done.stdout) == (0, True)
