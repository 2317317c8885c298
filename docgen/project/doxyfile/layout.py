"""The pages that the tabs of a Doxygen layout file lead to."""

import re
from pathlib import Path
from xml.etree import ElementTree

from docgen.project.doxyfile.keys import Keys

_PAGE = re.compile(r"\s*(?:[@\\]ref\s+([\w./-]+)|([\w-]+)\.x?html?)\s*")


def page_order(keys: Keys, layout: Path | None) -> tuple[str | dict[str, tuple[str, ...]], ...]:
    """LAYOUT_FILE as the setting `page_order`."""
    try:
        tabs = ElementTree.parse(layout).findall("navindex/tab") if layout else []
    except (ElementTree.ParseError, OSError, ValueError, LookupError) as error:
        keys.remark("LAYOUT_FILE", "warning", f"LAYOUT_FILE: the pages keep the order of INPUT: {error}")
        return ()
    order: list[str | dict[str, tuple[str, ...]]] = []
    for tab in tabs:
        found = (_PAGE.fullmatch(one.get("url", "")) for one in tab.iter("tab") if one.get("visible") != "no")
        names = tuple(page[1] or page[2] for page in found if page)
        order += [{tab.get("title", ""): names}] if names and len(tab) else names
    return tuple(order)
