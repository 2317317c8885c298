import os
import time

import pytest

from docgen.model.diagnostics import InputError
from docgen.runtime.database import MOST_DATABASES, Database, open_database
from docgen.runtime.store import MAX_AGE_SECONDS


def fill(path, value="first"):
    with open_database(path) as database:
        database.relation("words", str).replace("a.c", [(f"key {number}", [value * 500]) for number in range(300)])
        database.save("name", value)
        database.commit()


def name_in(path, original=None):
    with open_database(path, original) as database:
        return database.load("name", str)


def test_a_file_takes_out_only_its_own_values(tmp_path):
    with open_database(tmp_path / "a.sqlite") as database:
        words = database.relation("words", str)
        words.replace("b.c", [("shared", ["of b"])])
        words.replace("a.c", [("shared", ["old"]), ("gone", ["old"])])
        words.replace("a.c", [("shared", ["of a"])])
        database.commit()
        read = Database(database.path).relation("words", str)
        assert (read.get("shared"), read.has("gone")) == ([("a.c", ["of a"]), ("b.c", ["of b"])], False)


def test_what_was_not_committed_is_undone(tmp_path):
    fill(tmp_path / "a.sqlite")
    with open_database(tmp_path / "a.sqlite") as database:
        database.save("name", "second")
    assert name_in(tmp_path / "a.sqlite") == "first"


def test_a_copy_leaves_the_original_alone(tmp_path):
    fill(tmp_path / "a.sqlite")
    assert name_in(tmp_path / "b.sqlite", tmp_path / "a.sqlite") == "first"
    fill(tmp_path / "b.sqlite", "second")
    assert name_in(tmp_path / "a.sqlite") == "first"


def test_that_of_another_version_starts_empty(tmp_path, monkeypatch):
    fill(tmp_path / "a.sqlite")
    monkeypatch.setattr("docgen.runtime.database.code_digest", lambda: "later")
    assert name_in(tmp_path / "a.sqlite") is None


def test_damage_that_shows_only_later_is_named_and_removed(tmp_path):
    fill(path := tmp_path / "a.sqlite")
    content = path.read_bytes()
    path.write_bytes(content[:-8192] + b"\xff" * 8192)
    with pytest.raises(InputError, match=r"was damaged .* run docgen again"), open_database(path) as database:
        [database.relation("words", str).get(f"key {number}") for number in range(300)]
    assert name_in(path) is None


def test_a_new_one_takes_the_room_of_those_used_longest_ago(tmp_path):
    ages = {"ancient": MAX_AGE_SECONDS + 9} | {str(number): 100 + number for number in range(MOST_DATABASES)}
    for name, age in ages.items():
        (tmp_path / f"{name}.sqlite").touch()
        os.utime(tmp_path / f"{name}.sqlite", (time.time() - age,) * 2)
    fill(tmp_path / "new.sqlite")
    assert {path.stem for path in tmp_path.glob("*.sqlite")} == {"new", *map(str, range(MOST_DATABASES - 1))}


def test_clones_do_not_pile_up_large_copies(tmp_path, monkeypatch):
    monkeypatch.setattr("docgen.runtime.database.MAX_BYTES", 1)
    fill(tmp_path / "0.sqlite")
    for number in range(3):
        os.utime(tmp_path / f"{number}.sqlite", (time.time() - 9 + number,) * 2)
        assert name_in(tmp_path / f"{number + 1}.sqlite", tmp_path / f"{number}.sqlite") == "first"
    assert {path.stem for path in tmp_path.glob("*.sqlite")} == {"2", "3"}
