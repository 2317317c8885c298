"""Holds today's docgen against what each release wrote for `tree/`."""

import json
import shutil
from pathlib import Path
from urllib.parse import unquote

import msgspec
import pytest

import docgen
from docgen.config import Settings
from docgen.project.mkdocs_file import parse_settings
from tests.release.surface import anchors, options, python_api
from tests.support.programs import run

HERE = Path(__file__).parent
TABLES = ("symbols", "references", "files", "diagnostics")


@pytest.fixture(scope="module", params=sorted((HERE / "stored").iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def today(release, tmp_path_factory):
    """A folder with today's `site` and `export.json`, made with the release's `mkdocs.yml`."""
    folder = tmp_path_factory.mktemp("release")
    root = shutil.copytree(HERE / "tree", folder / "grid")
    assert run(root, "docgen", "init").returncode == 0
    shutil.copy(release / "mkdocs.yml", root)
    for arguments in (["export", "-o", "../export.json"], ["build", "-o", "../site"]):
        done = run(root, "docgen", *arguments)
        assert done.returncode == 0, done.stderr
    return folder


def lines(path):
    return path.read_text("utf-8").splitlines()


def test_every_page_and_anchor_is_still_there(release, today):
    def arrives(address):
        name, _, anchor = unquote(address).partition("#")
        page = today / "site" / name
        page = page / "index.html" if page.is_dir() else page
        return page.is_file() and (not anchor or anchor in anchors(page))

    assert [address for address in lines(release / "addresses.txt") if not arrives(address)] == []


def test_every_command_and_option_is_still_there(release):
    assert set(lines(release / "options.txt")) - set(options()) == set()


def test_the_python_api_is_still_there(release):
    assert set(lines(release / "api.txt")) - set(python_api()) == set()


def test_every_setting_is_accepted_and_keeps_its_default(release):
    stored = json.loads((release / "settings.json").read_text("utf-8"))
    assert parse_settings(stored) == Settings()
    assert {name: json.loads(msgspec.json.encode(Settings()))[name] for name in stored} == stored


def test_an_old_export_opens_whole(release):
    stored, index = json.loads((release / "export.json").read_text("utf-8")), docgen.load(release / "export.json")
    for table in TABLES:
        for record, loaded in zip(
            stored[table], msgspec.json.decode(msgspec.json.encode(getattr(index, table))), strict=True
        ):
            assert holds(loaded, record), record


def holds(new, old):
    """Whether `new` is `old`, with perhaps more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_new_export_has_every_field_and_every_symbol_of_an_old_one(release, today):
    old, new = (json.loads((folder / "export.json").read_text("utf-8")) for folder in (release, today))
    assert new["format"] == old["format"]
    for table in TABLES:
        fields = {name for record in old[table] for name in record}
        assert [record for record in new[table] if not fields <= record.keys()] == []
    old_symbols, new_symbols = (
        {(symbol["qualified_name"], symbol["kind"], symbol["signature"]) for symbol in export["symbols"]}
        for export in (old, new)
    )
    assert old_symbols - new_symbols == set()


def test_the_same_source_differs_in_nothing_breaking(release, today):
    changes = docgen.compare(docgen.load(release / "export.json"), docgen.load(today / "export.json"))
    assert [change for change in changes if change.breaking] == []


def test_a_real_break_since_the_release_is_found(release, tmp_path):
    root = shutil.copytree(HERE / "tree", tmp_path / "grid")
    header = root / "include/grid/grid.hpp"
    header.write_text(header.read_text().replace("mean(const Source& source)", "mean(Source& source, int step)"))
    changes = docgen.compare(docgen.load(release / "export.json"), docgen.load(root))
    assert "grid::mean" in {change.name for change in changes if change.breaking}
