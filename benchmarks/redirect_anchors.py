"""The share of Doxygen's member anchors for which a site's redirect leads to the member.

    python benchmarks/redirect_anchors.py TAG_FILE DOXYGEN_HTML SITE

Both sites are built from one Doxyfile, and Doxygen's with GENERATE_TAGFILE. An anchor counts if the tag file names it
and Doxygen's page has it. It is kept if the redirect maps it to an id that the new page has.
"""

import argparse
import json
import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from docgen.interop.doxygen_anchors import ANCHOR_DIGITS


@cache
def text_of(page: Path) -> str:
    """Empty if there is no such page."""
    return page.read_text(encoding="utf-8", errors="replace") if page.is_file() else ""


def is_kept(redirect: Path, anchor: str) -> bool:
    """Does what the redirect's script does."""
    table = re.search(r"var all=(\{.*?\}),hash", text_of(redirect))
    default = re.search(r'url=([^"]*)"', text_of(redirect))
    if not (table and default):
        return False
    members, digits = json.loads(table[1]), anchor.lstrip("g")[1:]
    target = members.get(digits[33 : 33 + ANCHOR_DIGITS]) or members.get(digits[:ANCHOR_DIGITS], "")
    page, _, name = target.partition("#")
    return bool(name and re.search(rf'id="?{re.escape(name)}[" >]', text_of(redirect.parent / (page or default[1]))))


def main() -> None:
    """Prints the lost members, and then the share."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("tag_file", "doxygen_html", "site"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    names = {
        (page, anchor): member.findtext("name")
        for member in ElementTree.parse(options.tag_file).iter("member")
        if (page := member.findtext("anchorfile")) and (anchor := member.findtext("anchor"))
        if f'id="{anchor}"' in text_of(options.doxygen_html / page)
    }
    lost = [f"{page}: {name}" for (page, anchor), name in names.items() if not is_kept(options.site / page, anchor)]
    print(*lost, f"{1 - len(lost) / max(len(names), 1):.1%} of {len(names):,} anchors keep their member", sep="\n")


if __name__ == "__main__":
    main()
