import pytest

from docgen.model.diagnostics import InputError
from docgen.output.folder import open_output
from tests.support.trees import read_files, write_files

MANY = {f"api/{number}.html": b"page" for number in range(50)}


def publish(folder, files):
    with open_output(folder, []) as output:
        output.commit({name for name, content in files.items() if output.stage(name, content)}, files)


@pytest.mark.parametrize("added", [1, 40], ids=["patched", "swapped"])
def test_a_commit_writes_what_changed_and_removes_what_is_gone(tmp_path, added):
    site = tmp_path / "site"
    publish(site, MANY | {"gone/old.html": b"old", "index.html": b"one"})
    write_files(site, {".git/HEAD": "mine"})
    before = (site / "api/0.html").stat()
    wanted = MANY | {"index.html": b"two"} | {f"new/{number}.html": b"new" for number in range(added)}
    publish(site, wanted)
    assert read_files(site) == wanted | {".git/HEAD": b"mine", ".docgen-site": b""}
    assert (site / "api/0.html").stat().st_mtime_ns == before.st_mtime_ns
    assert not (site / "gone").exists()
    assert list(tmp_path.iterdir()) == [site]


def test_nothing_changes_before_the_commit(tmp_path):
    publish(tmp_path / "site", MANY)
    before = read_files(tmp_path)
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "site", []) as output:
        output.stage("api/0.html", b"half")
        raise KeyboardInterrupt
    assert read_files(tmp_path) == before


def test_a_site_of_mkdocs_is_replaced_and_any_other_folder_refused(tmp_path):
    publish(write_files(tmp_path / "site", {"sitemap.xml": "", "sitemap.xml.gz": "", "old.html": ""}), MANY)
    assert not (tmp_path / "site/old.html").exists()
    with pytest.raises(InputError, match="no site"):
        publish(write_files(tmp_path / "notes", {"index.html": "mine"}), MANY)
    assert read_files(tmp_path / "notes") == {"index.html": b"mine"}
