"""The one door to all comments."""

from docgen.comments.markers import strip_markers
from docgen.config import Settings
from docgen.index.index import Index
from docgen.model.diagnostics import Diagnostic
from docgen.model.doc import Doc, Element, Group, MemberGroup, Page
from docgen.project.tree import Tree


class Documentation:
    """Parses on demand."""

    def __init__(self, index: Index, tree: Tree, settings: Settings) -> None:
        self._index = index

    def of(self, symbol_id: str) -> Doc:
        text = " ".join(strip_markers(comment.text) for comment in self._index.symbol(symbol_id).comments)
        return Doc((text.partition(". ")[0],), (Element("p", (text,)),)) if text else Doc()

    def of_file(self, path: str) -> Doc:
        return Doc()

    of_directory = of_group = of_page = of_file

    def of_member_group(self, group: MemberGroup) -> Doc:
        return Doc()

    def groups(self) -> dict[str, Group]:
        return {}

    def pages(self) -> dict[str, Page]:
        return {}

    def groups_of(self, symbol_id: str) -> list[str]:
        return []

    related = groups_of

    def member_group(self, symbol_id: str) -> MemberGroup | None:
        return None

    def hidden(self, symbol_id: str) -> bool:
        return False

    def diagnostics(self) -> list[Diagnostic]:
        return []
