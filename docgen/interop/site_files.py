"""The files at a site's root through which other sites link to it."""

from html import escape
from pathlib import PurePosixPath

import msgspec

from docgen.config import DoxygenPages
from docgen.interop.entries import InventoryEntries
from docgen.interop.inventory import write_inventory
from docgen.interop.redirects import Redirects
from docgen.interop.sphinx_objects import sphinx_objects
from docgen.interop.tag_writer import write_tag_file
from docgen.model.diagnostics import InputError
from docgen.model.symbols import Kind
from docgen.render.context import Context


class SiteFiles:
    """One for each build."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._entries = InventoryEntries(context)
        style = context.settings.doxygen_redirects
        self._redirects = Redirects(context, style if isinstance(style, DoxygenPages) else DoxygenPages())

    def names(self) -> list[str]:
        """The jobs, which can run side by side."""
        return ["inventories", "redirects"] if self._context.settings.doxygen_redirects else ["inventories"]

    def search_entries(self) -> bytes:
        """One for each symbol, as MkDocs's search lists a section. It would not find a name inside a qualified one."""
        entries = (entry for entry in self._entries.all() if entry.kind not in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR))
        return msgspec.json.encode(
            [
                {
                    "location": entry.url,
                    "title": escape(entry.qualified_name),
                    "text": f"{entry.kind} {escape(entry.name)}",
                }
                for entry in entries
            ]
        )

    def files(self, name: str) -> dict[str, bytes]:
        """The files of one job, by their path in the site."""
        if name == "redirects":
            return self._redirects.files()
        context, entries = self._context, self._entries.all()
        tag_file = context.settings.tag_file
        if PurePosixPath(tag_file).name != tag_file or tag_file in ("", ".."):
            raise InputError(f"the setting `tag_file` is {tag_file!r}: give a file's name, without a folder")
        return {
            "objects.inv": write_inventory(context.title, "", sphinx_objects(context, entries)),
            tag_file: write_tag_file(context, entries),
        }
