"""A file's preprocessor directives, from every branch."""

import re

from msgspec import Struct

from docgen.frontends.cpp.libraries import MACROS, matches
from docgen.frontends.cpp.text.comments import Comments
from docgen.frontends.cpp.text.conditions import conjunction, negation
from docgen.frontends.cpp.text.source import DIRECTIVE, IDENTIFIER, WORD, SourceText, decode, fold
from docgen.model.symbols import RawComment

TOP = -1
"""In place of a branch's index: outside every `#if`."""

_HEADER_NAME = re.compile(rb'\s*(?:<([^>\n]+)>|"([^"\n]+)")')
_MACRO_HEAD = re.compile(rb"[\s\\]*(" + IDENTIFIER + rb")(?:\(([^)]*)\))?")
_GUARD_TEST = re.compile(r"!\s*defined\s*\(?\s*(\w+)\s*\)?")
_ONLY_LINKAGE = re.compile(rb'\s*+(?:extern\s*" *"\s*+\{?|\})?\s*+')
DEEPEST = 200


class Branch(Struct, array_like=True, gc=False):
    """The text from an `#if`, `#elif` or `#else` to the next directive of its group."""

    line: int
    end_line: int
    span: tuple[int, int]
    """The directive, from its `#`."""
    parent: int
    group: int
    """The index of the group's first branch."""
    test: str
    """Empty for `#else`."""
    condition: str
    """All that has to hold for this text to be compiled."""
    has_code: bool = False
    has_error: bool = False


class IncludeLine(Struct, array_like=True, gc=False):
    line: int
    span: tuple[int, int]
    """The name, with its quotes or brackets."""
    name: str
    angled: bool
    branch: int
    leading: bool
    """Nothing in the file before it could change what the header means."""
    backslashes: bool


class BodyWord(Struct, array_like=True, gc=False):
    """A name in a macro's replacement, with any qualifier that stands before it."""

    name: str
    line: int
    column: int
    qualifier: str
    called: bool


class Define(Struct, array_like=True, gc=False):
    name: str
    offset: int
    """Of the name, as a `Target` has it."""
    line: int
    column: int
    last_line: int
    parameters: list[str] | None
    value: str
    body: tuple[int, int]
    words: list[BodyWord]
    branch: int
    comments: list[RawComment]
    temporary: bool = False
    """The file always undefines it again."""


class Directives(Struct, array_like=True, gc=False):
    branches: list[Branch] = []
    includes: list[IncludeLine] = []
    defines: list[Define] = []
    guarded: bool = False
    has_code: bool = False
    """Outside every branch."""
    too_deep: int = 0
    """The line of the first `#if` that is no branch here, because of its depth."""


def read_directives(source: SourceText, comments: Comments) -> Directives:
    """The directives of `source`. An include guard is neither a branch nor a macro."""
    found = list(DIRECTIVE.finditer(source.code))
    reader = _DirectiveReader(source, comments)
    guard = _guard(source, found)
    reader.found.guarded = bool(guard)
    end = 0
    for index, match in enumerate(found):
        reader.code(end, match.start())
        end = match.end()
        if index not in guard:
            reader.directive(match)
    reader.code(end, len(source.code))
    return reader.found


def _test(source: SourceText, match: re.Match[bytes]) -> str:
    text = fold(source.bare[match.start(3) : match.end()])
    if match[2].endswith(b"def"):
        return f"{'!' * match[2].endswith(b'ndef')}defined({text.partition(' ')[0]})"
    return "" if match[2] == b"else" else text or "0"


def _guard(source: SourceText, matches: list[re.Match[bytes]]) -> tuple[int, ...]:
    """The indexes of the guard's three directives."""
    depth, opener = 0, 0
    for index, match in enumerate(matches):
        if match[2].startswith(b"if"):
            opener = opener if depth else index
            depth += 1
        elif match[2].startswith(b"el") and depth == 1:
            opener = -1
        elif match[2] == b"endif":
            depth -= 1
            if depth == 0 and opener >= 0 and (definer := _guard_define(source, matches, opener, index)):
                return opener, definer, index
    return ()


def _guard_define(source: SourceText, matches: list[re.Match[bytes]], opener: int, closer: int) -> int | None:
    tested = _GUARD_TEST.fullmatch(_test(source, matches[opener]))
    if not tested or (opener > 1 and closer < len(matches) - 1):
        return None
    if source.statements[: matches[opener].start()].strip() or source.statements[matches[closer].end() :].strip():
        return None
    if closer == opener + 2 and not source.statements.strip() and len(matches) > 3:
        return None
    for index in range(opener + 1, min(opener + 4, closer)):
        if matches[index][2] == b"define" and matches[index][3].split()[:2] in (
            [tested[1].encode()],
            [tested[1].encode(), b"1"],
        ):
            return index
    return None


class _DirectiveReader:
    def __init__(self, source: SourceText, comments: Comments) -> None:
        self._source, self._comments = source, comments
        self.found = Directives()
        self._open: list[tuple[int, list[str]]] = []
        """Each open branch, with the tests of the branches before it in its group."""
        self._leading = True
        self._too_deep = 0
        self._defined: dict[str, list[Define]] = {}

    @property
    def _branch(self) -> int:
        return self._open[-1][0] if self._open else TOP

    def code(self, start: int, end: int) -> None:
        if not _ONLY_LINKAGE.fullmatch(self._source.code, start, end):
            (self.found.branches[self._branch] if self._open else self.found).has_code = True
        if self._leading and self._source.code[start:end].strip():
            self._leading = False

    def directive(self, match: re.Match[bytes]) -> None:
        keyword = match[2]
        if keyword.startswith((b"if", b"el")) or keyword == b"endif":
            self._conditional(match)
        elif keyword in (b"include", b"import"):
            self._include(match)
        elif keyword == b"define":
            self._define(match)
        elif keyword == b"undef":
            self._undefine(fold(match[3]))
        elif keyword == b"pragma" and match[3].strip() == b"once":
            self.found.guarded = True
        elif keyword == b"error" and self._open:
            self.found.branches[self._branch].has_error = True
        if keyword == b"undef" or (
            keyword == b"define" and not matches(fold(match[3]).partition(" ")[0], MACROS.inert)
        ):
            self._leading = False

    def _conditional(self, match: re.Match[bytes]) -> None:
        opens = match[2].startswith(b"if")
        if self._too_deep or (opens and len(self._open) == DEEPEST):
            self.found.too_deep = self.found.too_deep or self._source.line(match.start())
            self._too_deep += opens - (match[2] == b"endif")
            return
        branches, line = self.found.branches, self._source.line(match.start())
        group, earlier = len(branches), list[str]()
        if not opens:
            if not self._open:
                return
            index, earlier = self._open.pop()
            branches[index].end_line = line
            group, earlier = branches[index].group, [*earlier[-DEEPEST:], branches[index].test]
        if match[2] != b"endif":
            test = _test(self._source, match)
            outer = [branches[self._branch].condition] if self._open else []
            condition = conjunction([*outer, *map(negation, earlier), *filter(None, [test])])
            span = (match.start(1), match.start() + len(match[0].rstrip()))
            last = len(self._source.line_starts)
            branches.append(Branch(line, last, span, self._branch, group, test, condition))
            self._open.append((len(branches) - 1, earlier))

    def _include(self, match: re.Match[bytes]) -> None:
        if not (name := _HEADER_NAME.match(self._source.raw, match.start(3))):
            self._leading = False
            return
        line, span = self._source.line(match.start()), (name.end() - len(name[1] or name[2]) - 2, name.end())
        spelling = decode(name[1] or name[2]).replace("\\", "/")
        include = IncludeLine(line, span, spelling, bool(name[1]), self._branch, self._leading, b"\\" in name[0])
        self.found.includes.append(include)

    def _define(self, match: re.Match[bytes]) -> None:
        source = self._source
        if not (head := _MACRO_HEAD.match(source.code, match.start(3), match.end())):
            return
        parameters = None if head[2] is None else [part.strip() for part in fold(head[2]).split(",") if part.strip()]
        end = max(match.start() + len(match[0].rstrip()), head.end())
        line, column = source.position(head.start(1))
        self.found.defines.append(
            Define(
                name=decode(head[1]),
                offset=head.start(1),
                line=line,
                column=column,
                last_line=source.line(end - 1),
                parameters=parameters,
                value=fold(source.bare[head.end() : end]),
                body=(head.end(), end),
                words=self._body_words(head.end(), end, {*(parameters or ()), "__VA_ARGS__"}),
                branch=self._branch,
                comments=self._comments.around(match.start(1), end),
            )
        )
        self._defined.setdefault(decode(head[1]), []).append(self.found.defines[-1])

    def _undefine(self, name: str) -> None:
        """Whoever compiles a `#define` inside the open branch comes to this line too."""
        start = self.found.branches[self._branch].line if self._open else 0
        defines = self._defined.get(name, [])
        while defines and defines[-1].line > start:
            defines.pop().temporary = True

    def _body_words(self, start: int, end: int, parameters: set[str]) -> list[BodyWord]:
        code, words = self._source.code, list[BodyWord]()
        qualifier, last_end = "", start
        for match in WORD.finditer(code, start, end):
            name, gap = decode(match[0]), code[last_end : match.start()].strip()
            after = code[match.end() : min(match.end() + 8, end)].lstrip()
            if gap != b"::":
                qualifier = "." if gap.endswith((b".", b"->")) else ""
            if name not in parameters and not gap.endswith(b"##") and not after.startswith(b"##"):
                words.append(BodyWord(name, *self._source.position(match.start()), qualifier, after.startswith(b"(")))
            qualifier, last_end = f"{qualifier}{name}::", match.end()
        return words
