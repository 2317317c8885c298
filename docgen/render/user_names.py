"""How the lists of users name the symbols of a file. Each is worked out once, for all the pages that list it."""

from typing import NamedTuple

from docgen.documentation import Documentation
from docgen.documentation.interface import Exposure
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS
from docgen.render.markup import ROOT, escape
from docgen.render.naming import display_name, is_python
from docgen.render.urls import Urls
from docgen.runtime.tracking import stored


class UserName(NamedTuple):
    """The names are escaped."""

    exposure: int
    group: str
    """Its class or module; empty where the file stands for that."""
    group_href: str
    name: str
    href: str
    """Empty if it is not shown: then the call site says it all."""
    is_made_by_macro: bool


class UserNames:
    """One for each build."""

    def __init__(self, index: CodeIndex, docs: Documentation, urls: Urls) -> None:
        self._index, self._interface, self._urls = index, docs.interface, urls

    @stored
    def in_file(self, path: str) -> dict[str, UserName]:
        """By id, of all that use something there."""
        sources, exposure = (
            dict.fromkeys(use.source for use in self._index.references_in(path)),
            self._interface.of_file(path),
        )
        return {id: self._name(id, exposure) for id in sources if id}

    def _name(self, id: str, of_file: Exposure) -> UserName:
        source = self._index.outlines.symbol(id)
        parent = self._index.outlines.symbol(source.parent) if source.parent else None
        holder = parent if parent and (parent.kind in RECORD_KINDS or is_python(parent)) else None
        url = self._urls.symbol(id)
        return UserName(
            int(self._interface.of(id) if of_file <= Exposure.INTERNAL else of_file),
            str(escape(display_name(holder))) if holder else "",
            ROOT + self._urls.symbol_or_source(holder.id) if holder else "",
            str(escape(source.name + ("()" if source.kind in CALLABLE_KINDS else ""))),
            ROOT + url if url else "",
            bool(source.declared_by),
        )
