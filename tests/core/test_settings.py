import pytest

from docgen.config import Settings
from docgen.project.locate import CACHE_VARIABLE, locate

WANTED = Settings(sources=("src",), private_members=True)


@pytest.mark.parametrize(
    "text",
    [
        b"plugins:\n  - search\n  - docgen:\n      sources: [src]\n      private_members: true\n",
        b"\xef\xbb\xbfplugins:\r\n  docgen:\r\n    sources: src\r\n    private_members: 'true'\r\n    exclude:\r\n",
        b"INHERIT: base.yml\nplugins: {docgen: {private_members: yes}}\nx: !!python/object/apply:os.abort []",
        b"plugins: [docgen: {sources: !ENV [DOCGEN_UNSET, src], private_members: true, enabled: true}]",
    ],
)
def test_settings_read_the_same_however_they_are_written(write_tree, text):
    root = write_tree({"mkdocs.yml": text, "base.yml": "plugins: {docgen: {sources: [src]}}"})
    assert locate(mkdocs_file=root / "mkdocs.yml").settings == WANTED


def test_paths_replace_the_sources_and_keep_the_settings_above_them(write_tree, monkeypatch):
    root = write_tree({"mkdocs.yml": "plugins: [docgen: {private_members: true}]", "src/a.c": "", "../other/b.c": ""})
    monkeypatch.chdir(root)
    assert locate([root / "src"]).settings == WANTED
    outside = locate([root / "../other"])
    assert (outside.base, outside.settings, outside.mkdocs_file) == (root.parent / "other", Settings(), None)


def test_the_cache_lies_in_the_tree_only_beside_a_mkdocs_file(write_tree, monkeypatch):
    monkeypatch.delenv(CACHE_VARIABLE)
    root = write_tree({"a.c": "", "docs.yml": "site_name: X"})
    assert not locate([root]).cache_folder().is_relative_to(root)
    assert locate(mkdocs_file=root / "docs.yml").cache_folder() == root / ".docgen-cache"
