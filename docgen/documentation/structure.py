"""Pages, groups, labels and detached comments: what the structural commands of all files say."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from docgen.comments.doxygen.structure import split_subjects
from docgen.comments.parser import Parser
from docgen.config import Settings
from docgen.documentation.bibliography import PAGE as BIBLIOGRAPHY
from docgen.documentation.bibliography import Bibliography, Work
from docgen.documentation.excluded_symbols import excluded_symbols
from docgen.documentation.file_structure import FileStructure, Label, Membership, Passage, Topic, Trace
from docgen.documentation.lookup import NameLookup
from docgen.documentation.merging import anchors_in, with_outline
from docgen.documentation.page_order import in_page_order, in_source_order
from docgen.documentation.prose_files import dox_comments, is_markdown, markdown_page, newer_page_name, page_name
from docgen.documentation.regions import SymbolLines
from docgen.documentation.structure_reader import StructureReader
from docgen.index.code_index import CodeIndex
from docgen.model.doc import MAIN_PAGE, Group, MemberGroup, Page, Target
from docgen.model.relations import grouped, reachable
from docgen.model.symbols import RawComment
from docgen.project.file_roles import FileRole, role_of
from docgen.project.tree import Tree
from docgen.runtime.tracking import memoised, stored

_NO_STRUCTURE = FileStructure()


def key_of(target: Target) -> str:
    """A target as a key that the cache can store."""
    return f"{target.kind} {target.name}"


class Structure:
    """Each table is apart from the others, so that a change to one leaves the readers of the rest alone."""

    def __init__(self, index: CodeIndex, tree: Tree, settings: Settings, lookup: NameLookup, parser: Parser) -> None:
        self._index = index
        self._tree = tree
        self._settings = settings
        self._lookup = lookup
        self._parser = parser
        self._prose = {file.path for file in tree.prose}
        self.bibliography = Bibliography(index, [tree.base / name for name in settings.bibliographies])
        self._main_file = self._main_file_of(settings.main_page)

    def _main_file_of(self, setting: str | None) -> str | None:
        path = (self._tree.base / setting).resolve() if setting else Path()
        return path.relative_to(self._tree.root).as_posix() if path.is_relative_to(self._tree.root) else None

    @stored
    def paths(self) -> list[str]:
        """All files that can hold comments."""
        main = {self._main_file} if self._main_file and self._index.read(self._tree.root / self._main_file) else set()
        paths = {*self._prose, *main, *self._index.paths()}
        return in_source_order(paths, self._tree, self._settings)

    @stored
    def of_file(self, path: str) -> FileStructure:
        """What one file's structural commands say."""
        symbols = self._index.symbols_in(path)
        lines = SymbolLines(path, symbols, lambda: self._index.lines(path))
        is_vendored = role_of(path) is FileRole.VENDORED and self._has_own_code()
        main_page = page_name(f"mainpage-{path}") if is_vendored else MAIN_PAGE
        reader = StructureReader(lines, self._lookup, self._parser, self._settings, path in self._prose, main_page)
        if path in self._prose or path == self._main_file:
            self._read_prose(path, reader)
        elif file := self._index.find_file(path):
            for comment in file.comments:
                reader.read_comment(comment, lines.scope_at(comment.line))
        for symbol in symbols:
            if symbol.comments or symbol.labels:
                reader.read_own_comments(symbol)
        return reader.finish()

    @memoised
    def _has_own_code(self) -> bool:
        """If so, the main page of a vendored library is a page like any other."""
        return any(role_of(path) is not FileRole.VENDORED for path in self._index.paths())

    def unplaced(self, path: str) -> list[tuple[int, int, str]]:
        """The first and last line of each comment that documents nothing, and the reason if it is known."""
        found = self.of_file(path).unplaced
        return [(first, last, reason) for first, last, scope, reason in found if scope not in self.hidden()]

    def _read_prose(self, path: str, reader: StructureReader) -> None:
        source = "\n".join(self._index.lines(path))
        if not is_markdown(path):
            for comment, namespace in dox_comments(path, source):
                reader.read_comment(comment, next((symbol.id for symbol in self._index.named(namespace)), None))
            return
        name, title, words = markdown_page(path, source)
        name = reader.main_page if name == MAIN_PAGE else name
        text, problems = self._parser.unwrap(RawComment(words, path, 1, "markdown"))
        reader.structure.problems += [(1 + line, message) for line, message in problems]
        page = Target("page", MAIN_PAGE if path == self._main_file else name)
        first = next(split_subjects(text.words, self._settings.enabled_sections))
        if first.subject and not "\n".join(text.words.split("\n", first.subject.line)[:-1]).strip():
            reader.read_text(text, None)
        else:
            reader.structure.topics.append(Topic(page, title, path))
            reader.structure.labels += [Label(label, page, title) for label in (name, newer_page_name(path))]
            reader.read_page(Passage(text), page)

    @stored
    def _per_file(self) -> list[FileStructure]:
        return list(filter(None, map(self._shared_part, self.paths())))

    @stored
    def _shared_part(self, path: str) -> FileStructure | None:
        """Without what only the file's own check reads, so that an edit which moves those lines stops here."""
        found = replace(self.of_file(path), problems=[], owners=[], unplaced=[], unknown_subjects=[])
        return found if found != _NO_STRUCTURE else None

    @memoised
    def passages(self) -> dict[str, list[Passage]]:
        """Detached documentation, by `key_of` what it is about."""
        table: dict[str, list[Passage]] = {}
        found = (pair for structure in self._per_file() for pair in structure.passages)
        for owner, passage in sorted(found, key=lambda pair: pair[1].supplement):
            table.setdefault(key_of(owner), []).append(passage)
        return table

    @memoised
    def labels(self) -> dict[str, Label]:
        """Sections, anchors, pages and groups, by what `@ref` calls them."""
        table = {label.name: label for structure in reversed(self._per_file()) for label in structure.labels}
        table |= {name: Label(name, Target("group", name), group.title) for name, group in self.groups().items()}
        for name, page in self.pages().items():
            table[name] = Label(name, Target("page", name), page.title)
            if is_markdown(page.file):
                table.setdefault(page.file, table[name])
        return table

    @memoised
    def has_anchor(self, page: str, anchor: str) -> bool:
        """Whether a page has a heading or a mark of this name."""
        return anchor in self._anchors(page)

    @memoised
    def place_on_a_page(self, anchor: str, file: str) -> Label | None:
        """A heading or an HTML anchor that has no label: on the page of `file`, or else on one page only."""
        found = [page for page in self.pages().values() if anchor in self._anchors(page.name)]
        found = [page for page in found if page.file == file] or found
        if len(found) != 1:
            return None
        return Label(anchor, Target("page", found[0].name, anchor), self._anchors(found[0].name)[anchor] or anchor)

    @memoised
    def _anchors(self, page: str) -> dict[str, str]:
        passages = self.passages().get(key_of(Target("page", page)), [])
        blocks = tuple(block for passage in passages for block in self._parser.parse(passage.text))
        return anchors_in(with_outline(blocks))

    @memoised
    def lists(self) -> dict[str, tuple[str, str, list[Target]]]:
        """The todo list and its kin, by page name: the kind of section, the title, and who has such a section."""
        taken = {topic.target.name for topic in self._topics("page")}
        table: dict[str, tuple[str, str, list[Target]]] = {}
        items = dict.fromkeys(item for structure in self._per_file() for item in structure.listed)
        titles = {item.kind: item.title for item in reversed(items) if item.title}
        for item in items:
            is_shown = item.owner.kind != "symbol" or item.owner.name not in self.hidden()
            if is_shown and item.kind not in self._settings.omitted_lists:
                name = f"{item.kind}-list" if item.kind in taken else item.kind
                table.setdefault(name, (item.kind, titles.get(item.kind, item.kind), []))[2].append(item.owner)
        return table

    @memoised
    def cited(self) -> list[Work]:
        """The works that any comment cites, in the order of their numbers."""
        return self.bibliography.in_order([key for each in self._per_file() for key in each.citations])

    @memoised
    def requirements(self) -> tuple[list[str], list[Trace]]:
        """The anchor of each `@requirement`, and what satisfies or verifies them."""
        traces = dict.fromkeys(trace for each in self._per_file() for trace in each.traces)
        return [anchor for each in self._per_file() for anchor in each.requirements], list(traces)

    @memoised
    def headers(self) -> dict[str, str]:
        """What `@headerfile` says, by the id of the class."""
        return dict(pair for each in self._per_file() for pair in each.headers)

    @memoised
    def deprecated(self) -> dict[str, None]:
        """The ids of the symbols on the deprecated list."""
        items = (item for structure in self._per_file() for item in structure.listed)
        return {item.owner.name: None for item in items if (item.kind, item.owner.kind) == ("deprecated", "symbol")}

    @memoised
    def pages(self) -> dict[str, Page]:
        """By name, in the author's order."""
        pages: dict[str, Page] = {}
        for topic in self._topics("page"):
            page = pages.setdefault(topic.target.name, Page(topic.target.name, "", topic.file))
            page.title = page.title or topic.title
            if is_markdown(topic.file):
                page.file = topic.file
        pages |= {name: Page(name, title) for name, (_, title, _) in self.lists().items()}
        examples = [
            (name, owner.name) for name, (kind, _, all_) in self.lists().items() if kind == "examples" for owner in all_
        ]
        for parent, child in [*self._pairs("page", "page"), *examples]:
            if child != MAIN_PAGE and _adopt(pages, parent, child):
                pages[parent].subpages.append(child)
        if self.cited():
            pages.setdefault(BIBLIOGRAPHY, Page(BIBLIOGRAPHY, "Bibliography"))
        for page in pages.values():
            page.title = page.title or page.name * (page.name != MAIN_PAGE)
        return in_page_order(pages, self._settings)

    @memoised
    def groups(self) -> dict[str, Group]:
        """By name, in the order of their first mention."""
        groups = {topic.target.name: Group(topic.target.name, "") for topic in self._topics("group")}
        for topic in sorted(self._topics("group"), key=lambda topic: not topic.defines):
            groups[topic.target.name].title = groups[topic.target.name].title or topic.title
        for group in groups.values():
            group.title = group.title or group.name
        for parent, child in self._pairs("group", "group"):
            if _adopt(groups, parent, child):
                groups[parent].subgroups.append(child)
        for name, path in self._pairs("group", "file"):
            if name in groups and path not in self._prose:
                groups[name].files.append(path)
        for name, symbol_id in self._pairs("group", "symbol"):
            if name in groups and symbol_id not in self.hidden():
                groups[name].members.append(symbol_id)
        return groups

    @memoised
    def groups_by_symbol(self) -> dict[str, list[str]]:
        """The names of the groups that each symbol is in."""
        return grouped((member, name) for name, group in self.groups().items() for member in group.members)

    @memoised
    def related(self) -> dict[str, list[str]]:
        """The symbols that `@relates` ties to each class."""
        return grouped(self._pairs("symbol", "symbol"))

    @memoised
    def grouped_members(self) -> dict[str, str]:
        """For each symbol under a `@name`, the file in which that stands."""
        return {
            member: group.file for structure in reversed(self._per_file()) for member, group in structure.member_groups
        }

    @memoised
    def member_groups_in(self, path: str) -> dict[str, MemberGroup]:
        """By symbol."""
        return dict(self.of_file(path).member_groups)

    @stored
    def hidden(self) -> dict[str, None]:
        """The ids that `@cond`, `@internal`, `@private` or the settings hide, and those of all their members."""
        ids = [symbol_id for structure in self._per_file() for symbol_id in structure.hidden]
        if self._settings.documentation_defines or self._settings.exclude_symbols:
            ids += [id for path in ("", *self._index.paths()) for id in self._hidden_by_settings(path)]
        return dict.fromkeys(reachable(ids, lambda id: (child.id for child in self._index.outlines.children(id))))

    @stored
    def _hidden_by_settings(self, path: str) -> list[str]:
        symbols = self._index.outlines.homed_in(path)
        return [each.id for each in symbols if each.hidden] + excluded_symbols(symbols, self._settings.exclude_symbols)

    def _topics(self, kind: str) -> list[Topic]:
        return [topic for structure in self._per_file() for topic in structure.topics if topic.target.kind == kind]

    def _pairs(self, holder: str, member: str) -> list[tuple[str, str]]:
        found: Iterator[Membership] = (item for structure in self._per_file() for item in structure.memberships)
        chosen = (item for item in found if (item.holder.kind, item.member.kind) == (holder, member))
        return list(dict.fromkeys((item.holder.name, item.member.name) for item in chosen))


def _adopt(topics: dict[str, Page] | dict[str, Group], parent: str, child: str) -> bool:
    """Give the child its parent, unless it has one or would become its own ancestor."""
    if parent not in topics or child not in topics or topics[child].parent:
        return False
    ancestor: str | None = parent
    while ancestor is not None and ancestor != child:
        ancestor = topics[ancestor].parent
    if ancestor is None:
        topics[child].parent = parent
    return ancestor is None
