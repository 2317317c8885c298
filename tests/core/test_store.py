import os
import time

import pytest

from docgen.runtime.digests import digest
from docgen.runtime.store import MAX_AGE_SECONDS, DiskStore, prepare_cache, prune


def test_entries_belong_to_their_version(tmp_path):
    DiskStore(tmp_path, "1").put("key", b"value")
    assert DiskStore(tmp_path, "1").get("key") == b"value"
    assert DiskStore(tmp_path, "2").get("key") is None


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"])
def test_a_damaged_entry_is_absent(tmp_path, damage):
    store = DiskStore(tmp_path, "1")
    store.put("key", b"value")
    (entry,) = (tmp_path / "entries").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert store.get("key") is None


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert not prepare_cache(tmp_path / "file" / "cache")
    store = DiskStore(tmp_path / "file" / "cache", "1")
    store.put("key", b"value")
    assert store.get("key") is None


def test_pruning_drops_what_was_used_longest_ago(tmp_path):
    store = DiskStore(tmp_path, "1")
    for key, age in {"ancient": MAX_AGE_SECONDS + 9, "used again": 30_000, "old": 20_000, "new": 10_000}.items():
        store.put(key, bytes(100))
        os.utime(tmp_path / "entries" / digest("1", key), (time.time() - age,) * 2)
    store.get("used again")
    prune(tmp_path)
    assert len(list((tmp_path / "entries").iterdir())) == 3
    prune(tmp_path, max_bytes=250)
    assert [key for key in ("ancient", "used again", "old", "new") if store.get(key)] == ["used again", "new"]
