import errno
import gzip
import itertools
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from docgen.model.diagnostics import InputError
from docgen.output.folder import open_output, write_folder
from tests.support.programs import run
from tests.support.trees import read_files, write_files

MARKER = ".docgen-site"
OLD = {"index.html": b"one", "same.html": b"same", "gone/deep/a.html": b"old", "x": b"file", ".well-known/s.txt": b"1"}
NEW = {"index.html": b"two", "same.html": b"same", "new/deep/b.html": b"new", "x/y": b"dir", ".well-known/s.txt": b"2"}
MINE = {".svn/entries": b"mine", ".well-known/acme": b"mine", "CNAME": b"mine", "gone/notes.txt": b"mine"}
SITEMAPS = {"sitemap.xml": b"<urlset/>", "sitemap.xml.gz": gzip.compress(b"<urlset/>", mtime=86400)}
OPERATIONS = [(os, name) for name in ("rename", "replace", "link", "rmdir", "mkdir", "unlink", "scandir", "listdir")]
OPERATIONS += [(os, "lstat"), (Path, "write_bytes"), (shutil, "copy2")]


def publish(folder, files):
    write_folder(folder, "site", files)


def content(folder):
    return {name: data for name, data in read_files(folder).items() if name != MARKER}


def snapshot(folder):
    return read_files(folder), sorted(folder.rglob("*"))


@contextmanager
def at_operation(number, act, *, after=False):
    """Calls `act` around the file operation of that number. Gives a list that tells whether there were so many."""
    count, reached = itertools.count(), []

    def wrap(operation):
        def wrapped(*arguments, **named):
            if next(count) != number:
                return operation(*arguments, **named)
            reached.append(operation)
            if after:
                operation(*arguments, **named)
            act()

        return wrapped

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in OPERATIONS:
            patch.setattr(owner, name, wrap(getattr(owner, name)))
        yield reached


@contextmanager
def staged_update(site):
    shutil.rmtree(site, ignore_errors=True)
    publish(site, OLD)
    with open_output(write_files(site, MINE), []) as output:
        for name, data in NEW.items():
            output.stage(name, data)
        yield output


def test_a_commit_writes_what_changed_and_removes_only_its_own(tmp_path):
    site = tmp_path / "site"
    with staged_update(site) as output:
        before = (site / "same.html").stat()
        assert output.commit(NEW) == len(NEW) - 1
    assert content(site) == NEW | MINE
    assert (site / "same.html").stat().st_mtime_ns == before.st_mtime_ns
    assert not (site / "gone/deep").exists()
    assert list(tmp_path.iterdir()) == [site]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("error", [OSError(errno.EIO, "Input/output error"), KeyboardInterrupt()], ids=type)
def test_a_failure_at_any_step_leaves_the_old_site_or_the_new(tmp_path, error, after):
    def fail():
        raise error

    site, failures = tmp_path / "site", 0
    for number in itertools.count():
        with staged_update(site) as output:
            before = snapshot(site)
            try:
                with at_operation(number, fail, after=after) as reached:
                    output.commit(NEW)
            except type(error):
                failures += 1
                assert snapshot(site) == before, reached
            else:
                assert content(site) == NEW | MINE, reached
        assert list(tmp_path.iterdir()) == [site]
        if not reached:
            break
    assert failures > 15


def test_after_a_kill_at_any_step_files_are_whole_and_the_next_build_mends_the_site(tmp_path):
    site, later = tmp_path / "site", {"index.html": b"three"}
    for number in itertools.count():
        if (child := os.fork()) == 0:
            try:
                with staged_update(site) as output, at_operation(number, lambda: os._exit(9)):
                    output.commit(NEW)
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        found = content(site)
        assert found.items() <= OLD.items() | NEW.items() | MINE.items()
        assert found.keys() >= (OLD.keys() & NEW.keys()) | MINE.keys()
        publish(site, later)
        assert content(site) == later | MINE
        assert list(tmp_path.iterdir()) == [site]
        if status != 9:
            break
    assert (status, number > 15) == (0, True)


def test_a_file_of_the_user_is_never_overwritten(tmp_path):
    publish(site := tmp_path / "site", OLD)
    before = snapshot(write_files(site, MINE))
    for clash in ("CNAME", "CNAME/index.html", ".svn"):
        with pytest.raises(InputError, match="is in the way"):
            publish(site, NEW | {clash: b"docgen's"})
        assert snapshot(site) == before
    publish(site, NEW | {"CNAME": b"mine"})
    assert content(site) == NEW | MINE


def test_the_list_of_files_cannot_lead_out_of_the_folder(tmp_path):
    publish(site := tmp_path / "site", {"a\nCNAME": b""})
    write_files(tmp_path, {"outside/a": "mine", "site/CNAME": "mine"})
    (site / "link").symlink_to("../outside")
    with (site / MARKER).open("a") as marker:
        marker.write(f"../outside/a\n{tmp_path}/outside/a\nlink/a\n")
    publish(site, {"index.html": b""})
    assert content(site) == {"index.html": b"", "CNAME": b"mine"}
    assert (tmp_path / "outside/a").exists()


def test_sitemaps_do_not_make_a_folder_docgens(tmp_path):
    files = SITEMAPS | {"index.php": b"mine", "index.html": b"mine", "uploads/a.png": b"mine"}
    with pytest.raises(InputError, match="no site"):
        publish(write_files(tmp_path / "www", files), NEW)
    assert read_files(tmp_path / "www") == files


def test_a_site_of_the_first_release_is_taken_over(tmp_path):
    page = b'<script src="../assets/docgen/js/docgen.js">'
    own = {"api/classes/Gone.html": page, "api/classes/Gone.data.js": b"", "assets/docgen/data/a.js": b"", "x": b""}
    site = write_files(tmp_path / "site", own | MINE | {MARKER: b"", ".well-known/s.txt": b"0", "api/my.html": b"<p>"})
    publish(site, OLD)
    assert content(site) == OLD | MINE | {"api/my.html": b"<p>"}


@pytest.mark.parametrize("theme", ["material", "readthedocs"])
def test_a_site_of_mkdocs_is_taken_over_but_for_the_users_files(write_tree, command, theme):
    config = f"site_name: X\ntheme: {theme}"
    root = write_tree({"a.py": "", "mkdocs.yml": config, "docs/index.md": "# One", "docs/old.md": "# Old"})
    assert run(root, "mkdocs", "build").returncode == 0
    write_files(root, {"site/index.php": "mine", "docs/index.md": "# Two"}).joinpath("docs/old.md").unlink()
    outcome = command(root, "build", "--strict")
    assert (outcome.status, "index.php" in outcome.err) == (0, True)
    assert "Two" in (root / "site/index.html").read_text()
    assert ((root / "site/old").exists(), (root / "site/index.php").exists()) == (False, True)


def test_hidden_files_of_the_docs_folder_are_published_again(write_tree, command):
    config = 'site_name: X\nexclude_docs: "!.well-known\\n!.htaccess"\nplugins: [docgen: {graphs: %s}]'
    root = write_tree({"a.py": ""})
    for text, graphs in (("one", "true"), ("two", "true"), ("three", "false")):
        hidden = {".well-known/security.txt": text.encode(), ".htaccess": text.encode()}
        write_files(root / "docs", hidden)
        write_files(root, {"mkdocs.yml": config % graphs, "site/.svn/entries": "mine"})
        assert command(root, "build", "--strict").status == 0
        assert read_files(root / "site").items() >= (hidden | {".svn/entries": b"mine"}).items()
