"""Reads the structural commands of one file into `Notes`."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from msgspec.structs import replace

from docgen.comments.anchors import LABEL, anchor_for
from docgen.comments.doxygen.blocks import HEADING_LEVELS, XREFITEM
from docgen.comments.doxygen.commands import INTERNAL
from docgen.comments.doxygen.structure import GROUP_SUBJECTS, SYMBOL_SUBJECTS, Mark, split_subjects
from docgen.comments.parser import Parser, Text
from docgen.documentation.brackets import Brackets, Layout
from docgen.documentation.names import Names
from docgen.documentation.notes import Label, Listed, Membership, Notes, Passage, Topic
from docgen.documentation.prose_files import page_name
from docgen.model.doc import MAIN_PAGE, MemberGroup, Target
from docgen.model.symbols import RawComment, Symbol

LIST_TITLES = {"todo": "Todo List", "deprecated": "Deprecated List", "bug": "Bug List", "test": "Test List"}

_RELATES = frozenset({"relates", "related", "relatesalso", "relatedalso", "memberof"})
_INTERNAL = re.compile(r"\s*[@\\]internal\b(?!(?s:.*)[@\\]endinternal)")
_DEPRECATED = re.compile(r"\.\. deprecated::|^[ \t/*]*+deprecated(?::|\n *---)", re.IGNORECASE | re.MULTILINE)
_TODO = re.compile(r"\.\. todo::|^[ \t/*]*+(?:todo|fixme)(?:\([^()]{0,40}\))?:", re.IGNORECASE | re.MULTILINE)
_WORDS = re.compile(r"\w")


class Survey:
    """Takes the file's free comments in their order."""

    def __init__(self, layout: Layout, names: Names, parser: Parser, enabled: Collection[str], is_prose: bool) -> None:
        self.notes = Notes()
        self.brackets = Brackets(layout, self.notes, enabled)
        self._layout = layout
        self._path = layout.path
        self._names = names
        self._parser = parser
        self._enabled = enabled
        self._is_prose = is_prose

    def read_comment(self, comment: RawComment, scope: str | None) -> None:
        """A comment that belongs to no symbol."""
        text, problems = self._parser.unwrap(comment)
        self.notes.problems += [(text.line + line, message) for line, message in problems]
        last_line = comment.line + comment.text.count("\n")
        self.read_text(text, scope, last_line)

    def read_text(self, text: Text, scope: str | None, last_line: int = 0) -> None:
        """Text whose parts are about what they say, or else about the next symbol."""
        for part in split_subjects(text.words, self._enabled):
            passage = Passage(text._replace(words=part.text, line=text.line + part.line), scope)
            if part.subject:
                passage = replace(passage, supplement=part.subject.command in ("addtogroup", "weakgroup"))
                owner = self._subject(part.subject, text.line, passage, last_line)
            else:
                passage = _after_closers(passage, part.marks)
                owner = self._layout.symbol_below(last_line) if _WORDS.search(passage.text.words) else None
                if owner is None and not self.brackets.hiding and not self._layout.is_attached(text.line):
                    owner = self._holder_of_sections(part.marks)
            if owner:
                self.notes.passages.append((owner, passage))
                if part.subject and part.subject.command == "example":
                    self._include_example(owner, part.subject, passage)
                self._annotate(owner, passage, part.marks)
            for mark in part.marks:
                self.brackets.read(mark, text.line + mark.line)

    def read_page(self, passage: Passage, page: Target) -> None:
        """A Markdown file that is one page, whatever commands its text may mention."""
        self.notes.passages.append((page, passage))
        self._annotate(page, passage, self._marks(passage.text))

    def read_own_comments(self, symbol: Symbol) -> None:
        """The commands in the comments that stand at a symbol."""
        if "deprecated" in symbol.labels:
            self._list("deprecated", Target("symbol", symbol.id))
        for comment in symbol.comments:
            if comment.file != self._path:
                continue
            if comment.style != "doxygen":
                self._list_labelled_lines(symbol, comment.text)
            if not self._parser.is_routine(comment):
                text, _ = self._parser.unwrap(comment)
                if text.style == "doxygen":
                    self._annotate(Target("symbol", symbol.id), Passage(text, symbol.id), self._marks(text))

    def _marks(self, text: Text) -> list[Mark]:
        return [mark for part in split_subjects(text.words, self._enabled) for mark in part.marks]

    def _holder_of_sections(self, marks: list[Mark]) -> Target | None:
        """A comment with a `@section` and no subject continues the page before it, or else is about its file."""
        if not any(mark.command in HEADING_LEVELS for mark in marks):
            return None
        if pages := [topic.target for topic in self.notes.topics if topic.target.kind == "page"]:
            return pages[-1]
        if self._is_prose:
            return self._topic(Target("page", page_name(self._path)), PurePosixPath(self._path).stem)
        return Target("file", self._path)

    def _subject(self, mark: Mark, first_line: int, passage: Passage, last_line: int) -> Target | None:
        line = first_line + mark.line
        name, _, title = mark.argument.partition(" ")
        if mark.command == "name":
            self.brackets.announce(MemberGroup(mark.argument, self._path, line), line)
            self.notes.member_group_passages.append((line, passage))
            return None
        if mark.command in SYMBOL_SUBJECTS:
            target = self._named_symbol(mark, passage.scope, last_line)
        elif mark.command == "file":
            target = Target("file", (name and self._names.file(name, self._path)) or self._path)
        elif mark.command == "dir":
            target = self._names.directory(name or ".", self._path)
        elif mark.command == "mainpage":
            target = self._topic(Target("page", MAIN_PAGE), mark.argument.removeprefix("notitle"))
        elif mark.command in GROUP_SUBJECTS:
            target = self._group(name, title, line, defines=mark.command == "defgroup") if name else None
        elif mark.command == "example":
            target = self._example(name)
        else:
            target = self._topic(Target("page", page_name(name)), title) if name else None
        if target is None and not self.brackets.hiding:
            self.notes.problems.append((line, f"@{mark.command} {mark.argument}: nothing has this name"))
        return target

    def _named_symbol(self, mark: Mark, scope: str | None, last_line: int) -> Target | None:
        following = self._layout.symbol_below(last_line)
        found = self._names.declared(mark.command, mark.argument, scope, self._path)
        # Where the name is ambiguous or misspelt, the author means the symbol below the comment.
        if following and (not found or following.name in found):
            return following
        return Target("symbol", found[0]) if found else None

    def _topic(self, target: Target, title: str, *, defines: bool = True) -> Target:
        self.notes.topics.append(Topic(target, title.strip(), self._path, defines))
        return target

    def _group(self, name: str, title: str, line: int, *, defines: bool) -> Target:
        group = self._topic(Target("group", name), title, defines=defines)
        self.brackets.announce(group, line)
        return group

    def _example(self, name: str) -> Target:
        path = name or self._path
        page = self._topic(Target("page", page_name(f"example-{path}")), name or PurePosixPath(path).name)
        self.notes.labels.append(Label(path, page, path))
        self.notes.listed.append(Listed("examples", "Examples", page))
        return page

    def _include_example(self, page: Target, mark: Mark, passage: Passage) -> None:
        command = f'@include "{mark.argument.partition(" ")[0] or self._path}"'
        self.notes.passages.append((page, Passage(passage.text._replace(words=command))))

    def _annotate(self, owner: Target, passage: Passage, marks: list[Mark]) -> None:
        for mark in marks:
            name, _, title = mark.argument.partition(" ")
            if mark.command == "ingroup":
                groups = re.findall(r"[\w-]+", mark.argument)
                self.notes.memberships += [Membership(Target("group", group), owner) for group in groups]
            elif mark.command in _RELATES:
                for holder in self._names.declared("class", name, passage.scope, self._path)[:1]:
                    self.notes.memberships.append(Membership(Target("symbol", holder), owner))
            elif mark.command == "subpage":
                self.notes.memberships.append(Membership(owner, Target("page", page_name(name.rstrip(".,;:)")))))
            elif mark.command == "anchor" or mark.command in HEADING_LEVELS:
                self._label(name, owner, title.strip() if mark.command != "anchor" else "")
            elif mark.command in LIST_TITLES:
                self._list(mark.command, owner)
            elif mark.command == "xrefitem" and (item := XREFITEM.match(f" {mark.argument}")):
                self.notes.listed.append(Listed(item[1], item[3], owner))
        words = passage.text.words
        for label in LABEL.finditer(words) if "{#" in words else ():
            self._label(label[1], owner, words[words.rfind("\n", 0, label.start()) + 1 : label.start()].strip("# "))
        internal = INTERNAL not in self._enabled and _INTERNAL.match(words)
        if owner.kind == "symbol" and (internal or any(mark.command == "private" for mark in marks)):
            self.notes.hidden.append(owner.name)

    def _label(self, name: str, owner: Target, title: str) -> None:
        self.notes.labels.append(Label(name, Target(owner.kind, owner.name, anchor_for(name)), title or name))

    def _list(self, kind: str, owner: Target) -> None:
        self.notes.listed.append(Listed(kind, LIST_TITLES[kind], owner))

    def _list_labelled_lines(self, symbol: Symbol, text: str) -> None:
        lower = text.lower()
        if "deprecated" in lower and _DEPRECATED.search(text):
            self._list("deprecated", Target("symbol", symbol.id))
        if ("todo" in lower or "fixme" in lower) and _TODO.search(text):
            self._list("todo", Target("symbol", symbol.id))


def _after_closers(passage: Passage, marks: list[Mark]) -> Passage:
    """What stands on the line of a `@}` or before it is a remark on that; what follows is about the next symbol."""
    skipped = max((mark.line + 1 for mark in marks if mark.command in ("cond", "endcond", "}")), default=0)
    words = "\n".join(passage.text.words.split("\n")[skipped:])
    return Passage(passage.text._replace(words=words, line=passage.text.line + skipped), passage.scope)
