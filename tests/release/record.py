"""Stores what the installed release makes of `tree/`: `python -m tests.release.record COMMIT`."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import msgspec

from docgen.config import Settings
from tests.release.surface import HEADING, anchors, options, python_api
from tests.support.programs import run

HERE = Path(__file__).parent


def record(folder, root):
    for arguments in (["init"], ["export", "-o", folder / "export.json"], ["build", "-o", root.parent / "site"]):
        run(root, "docgen", *arguments, check=True)
    shutil.copy(root / "mkdocs.yml", folder)
    (folder / "settings.json").write_bytes(msgspec.json.format(msgspec.json.encode(Settings())) + b"\n")
    site, addresses = root.parent / "site", []
    for page in sorted(site.rglob("*.html")):
        name = page.relative_to(site).as_posix()
        headings = anchors(page, HEADING) if name.startswith("api/pages/") else ()
        addresses += [name, *(f"{name}#{heading}" for heading in sorted(headings))]
    export = json.loads((folder / "export.json").read_text("utf-8"))
    addresses += sorted({record["url"] for record in (*export["symbols"], *export["files"]) if record["url"]})
    for name, lines in (("addresses", addresses), ("options", options()), ("api", python_api())):
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in dict.fromkeys(lines)), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (destination := HERE / "stored" / sys.argv[1]).mkdir(parents=True)
        record(destination, shutil.copytree(HERE / "tree", Path(scratch, "grid")))
