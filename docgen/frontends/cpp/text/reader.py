"""The one reader of declarations. Clang turns an unknown type into `int`, so signatures always come from the text.

What Clang did see settles the points that the text leaves open. Without it, the reader goes by the look of names.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from docgen.frontends.cpp.libraries import KEYWORDS
from docgen.frontends.cpp.text import terms
from docgen.frontends.cpp.text.brackets import group_end, skip_space, skip_space_back, split_list
from docgen.frontends.cpp.text.declarators import DECLARATOR_SIGNS, DeclaratorFinder, Known
from docgen.frontends.cpp.text.extents import ActiveText, Span
from docgen.frontends.cpp.text.pieces import SPACE, Mark, cut
from docgen.frontends.cpp.text.source import IDENTIFIER, WORD, SourceText, decode, fold
from docgen.frontends.cpp.text.terms import TAGS, Term, term_at
from docgen.frontends.cpp.text.types import parameter_key, type_key
from docgen.model.declarations import Declaration, Parameter, Piece, Role
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, TAG_KINDS, Kind

LONGEST_VALUE = 400

_OLD_STYLE_LIST = re.compile(rb"\(\s*" + IDENTIFIER + rb"(?:\s*,\s*" + IDENTIFIER + rb")*\s*\)(?=\s*\w[^{};]*;)")
_QUALIFIERS = frozenset(b"const volatile & && noexcept throw override final restrict __restrict __restrict__".split())
_PREFIX_ROLES = {terms.SPECIFIER: Role.SPECIFIER, terms.KEYWORD: Role.KEYWORD, terms.ATTRIBUTE: Role.ATTRIBUTE}


class Head(Struct):
    """A declaration that was read, and where its parts lie."""

    start: int
    signature_end: int
    end: int
    """With the body or the initialiser."""
    kind: Kind = Kind.VARIABLE
    declaration: Declaration = Declaration()
    name: Term | None = None
    has_body: bool = False
    bases: Sequence[Span] = ()


def read_declaration(text: str, kind: Kind | None = None, name: str = "") -> Declaration:
    """One declaration on its own, such as `ns::f(int) const` from a comment. `kind` and `name` help, if known."""
    if macro := re.match(r"\s*#\s*define\s+(\w+)(?:\((.*?)\))?(.*)", text, re.DOTALL):
        parameters = None if macro[2] is None else re.findall(r"[\w.]+", macro[2])
        return macro_declaration(macro[1], parameters, macro[3].strip())
    source = ActiveText(SourceText(text.encode(errors="replace")))
    head = read_head(source, 0, len(source.code), Known(kind))
    word = WORD.search(name.encode(errors="replace"))
    if word and not (head.name and word[0] in head.name.text):
        found = re.search(rb"(?<!\w)" + re.escape(word[0]) + rb"(?!\w|\s*::)", source.code)
        head = read_head(source, 0, len(source.code), Known(kind, found.start())) if found else head
    return head.declaration


def macro_declaration(name: str, parameters: Sequence[str] | None, replacement: str) -> Declaration:
    """`parameters` is None for a macro without brackets."""
    pieces = [Piece(Role.KEYWORD, "#define"), SPACE, Piece(Role.NAME, name)]
    if parameters is not None:
        listed = [Piece(Role.LIST, ", "), Piece(Role.PARAMETER)] * len(parameters)
        pieces += [Piece(Role.LIST, "("), *listed[1:], Piece(Role.LIST, ")")]
    named = tuple(Parameter((Piece(Role.PARAMETER_NAME, each),)) for each in parameters or ())
    return Declaration(tuple(pieces), named, initializer=replacement)


def read_head(source: ActiveText, start: int, limit: int, known: Known) -> Head:
    """The declaration at `start`. Nothing past `limit` is looked at."""
    return _DeclarationReader(source, start, limit, known).head()


class _DeclarationReader(DeclaratorFinder):
    """Marks the stretches of one declaration, or of one parameter, with their roles."""

    def __init__(self, source: ActiveText, start: int, limit: int, known: Known) -> None:
        super().__init__(source.code, start, limit, known)
        self._source = source
        self._marks: list[Mark] = []
        self._parameters: list[Parameter] = []
        self._template_parameters: list[Parameter] = []

    def head(self) -> Head:
        start = self._at
        prefix, name = self._prefix(is_parameter=False)
        kind = self._known.kind or self._guess_kind(prefix, name)
        has_type = kind not in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.ENUMERATOR) and kind not in TAG_KINDS
        self._mark_prefix(prefix, kind, has_type=has_type and not (name and is_conversion(name)))
        if name:
            self._mark(name.start, name.text_start, Role.SCOPE)
            self._mark(name.text_start, name.text_start + len(name.text), Role.NAME)
            self._mark(name.text_start + len(name.text), name.end, Role.ARGUMENTS)
            self._mark(skip_space(self._code, name.end), self._binding_end, Role.PUNCTUATION)
        head, value = Head(start, 0, self._known.end, kind, name=name), ""
        if kind in CALLABLE_KINDS:
            self._function_suffix(head)
        elif kind in TAG_KINDS or kind is Kind.NAMESPACE:
            self._type_suffix(head)
        else:
            value = self._object_suffix(head)
        head.signature_end = self._marks[-1][1] if self._marks else start
        head.end = max(head.end, head.signature_end)
        pieces, type_text = cut(self._source.written, self._marks, self._known.resolved)
        parameters = tuple(self._parameters), tuple(self._template_parameters)
        head.declaration = Declaration(pieces, *parameters, type_key(type_text), value)
        return head

    def parameter(self, *, of_template: bool) -> Parameter:
        prefix, name = self._prefix(is_parameter=True)
        is_type = of_template and name is None and prefix[1:] and prefix[-2].text in (b"class", b"typename", b"...")
        if is_type and prefix[-1].kind is terms.NAME and prefix[-1].start == prefix[-1].text_start:
            name = prefix.pop()
        for term in prefix:
            self._mark(term.start, term.end, _PREFIX_ROLES.get(term.kind, Role.TYPE))
        if name:
            self._mark(name.start, name.end, Role.PARAMETER_NAME)
        while (term := self._next()).kind is not terms.END:
            if term.text == b"=":
                self._mark(term.start, term.end, Role.PUNCTUATION)
                self._mark(skip_space(self._code, term.end), skip_space_back(self._code, self._limit), Role.DEFAULT)
                break
            is_attribute = term.kind is terms.ATTRIBUTE or (term.kind is terms.NAME and name is not None)
            self._take(term, Role.ATTRIBUTE if is_attribute else Role.TYPE)
        pieces, type_text = cut(self._source.written, self._marks, self._known.resolved)
        return Parameter(pieces, parameter_key(type_text))

    def _mark(self, start: int, end: int, role: Role) -> None:
        """Give a stretch its role, and go on behind it."""
        if start < end:
            if role in (Role.TYPE, Role.KEYWORD) and self._marks and self._marks[-1][2] is role:
                first, last, _ = self._marks[-1]
                if not self._code[last:start].strip() and ord("{") not in (self._code[first], self._code[start]):
                    start = self._marks.pop()[0]
            self._marks.append((start, end, role))
            self._at = end

    def _take(self, term: Term, role: Role) -> None:
        """A macro takes its arguments along."""
        end = term.end
        if role is Role.ATTRIBUTE and term.kind is terms.NAME:
            arguments = term_at(self._code, end, self._limit)
            end = arguments.end if arguments.text == b"(" else end
        self._mark(term.start, end, role)

    # Up to the name

    def _mark_prefix(self, prefix: list[Term], kind: Kind, *, has_type: bool) -> None:
        the_type = self._type_among(prefix) if has_type else None
        for at, term in enumerate(prefix):
            role = _PREFIX_ROLES.get(term.kind, Role.TYPE)
            if term.text == b"template" and self._code[term.end - 1] == ord(">"):
                opener = self._code.index(b"<", term.start)
                self._mark(term.start, opener + 1, Role.TEMPLATE)
                is_last = all(later.text != b"template" for later in prefix[at + 1 :])
                self._template_parameters = self._list(opener + 1, term.end - 1, is_template=True) if is_last else []
                self._mark(skip_space(self._code, self._at), term.end, Role.TEMPLATE)
                continue
            if term.text == b"requires":
                role = Role.CONSTRAINT
            elif term.text in TAGS and (kind in TAG_KINDS or prefix[0].text == b"using"):
                role = Role.KEYWORD
            elif term.kind is terms.NAME and term is not the_type:
                role = Role.SPECIFIER if decode(term.text) in KEYWORDS.labels else Role.ATTRIBUTE
            elif at + 1 == len(prefix) and term.text == (b"(" if kind in CALLABLE_KINDS else b"["):
                role = Role.PUNCTUATION  # As in `int (max)(int)` and `auto [x, y]`.
            self._mark(term.start, term.end, role)

    def _list(self, start: int, end: int, *, is_template: bool = False) -> list[Parameter]:
        """The parameters between two brackets."""
        code, parameters = self._code, []
        sign, stand_in = (Role.TEMPLATE, Role.TEMPLATE_PARAMETER) if is_template else (Role.LIST, Role.PARAMETER)
        for first, last in split_list(code, start, end):
            parameters.append(
                _DeclarationReader(self._source, first, last, self._known).parameter(of_template=is_template)
            )
            first = skip_space(code, first)
            self._marks.append((first, max(first, skip_space_back(code, last)), stand_in))
            self._at = last
            self._mark(last, min(last + 1, end), sign)
        return parameters

    # After the name

    def _function_suffix(self, head: Head) -> None:
        code, has_list = self._code, False
        while True:
            term = self._next()
            if term.text == b"(" and not has_list:
                has_list = True
                if self._parameter_list(term):
                    head.has_body = True
                    return
            elif term.text == b")" or term.kind is terms.GROUP:
                self._take(term, Role.TYPE if has_list else Role.PUNCTUATION)
            elif term.text in _QUALIFIERS:
                self._take(term, Role.QUALIFIER)
            elif term.text == b"=":
                value = term_at(code, term.end, self._limit)
                reason = term_at(code, value.end, self._limit)
                self._mark(term.start, reason.end if reason.text == b"(" else value.end, Role.QUALIFIER)
            elif term.text == b"requires":
                self._mark(term.start, self._constraint_end(term.end), Role.CONSTRAINT)
            elif term.text == b"->":
                self._trailing_result(term)
            elif term.kind is terms.ATTRIBUTE or (term.kind is terms.NAME and self._is_macro(term)):
                self._take(term, Role.ATTRIBUTE) if has_list else self._mark(term.start, term.end, Role.ATTRIBUTE)
            else:
                break
        head.has_body = term.text in (b"{", b":", b"try")
        if head.has_body and head.end <= term.start and (brace := code.find(b"{", term.start, self._limit)) >= 0:
            head.end = group_end(code, brace)

    def _parameter_list(self, group: Term) -> bool:
        """Whether it is one of names alone, whose declarations follow as they did before C89."""
        code, known = self._code, self._known
        self._mark(group.start, group.start + 1, Role.LIST)
        if code[group.start + 1 : group.end - 1].strip() == b"void":
            self._take(self._next(), Role.PUNCTUATION)
        else:
            self._parameters = self._list(group.start + 1, group.end - 1)
        self._mark(group.end - 1, group.end, Role.LIST)
        if not (code.endswith(b"}", 0, known.end) and _OLD_STYLE_LIST.match(code, group.start, known.end)):
            return False
        declared: dict[str, Parameter] = {}
        for statement in re.compile(rb"[^;]+").finditer(code, group.end, code.find(b"{", group.end)):
            names = [word.start() for word in WORD.finditer(code, *statement.span())]
            names = [offset for offset in names if offset in known.parameter_names]
            for name in names:
                variable = replace(
                    known, kind=Kind.VARIABLE, name=name, first_name=names[0] if name > names[0] else None
                )
                its = read_head(self._source, *statement.span(), variable).declaration
                pieces = (
                    Piece(Role.PARAMETER_NAME, its.name) if each.role is Role.NAME else each for each in its.pieces
                )
                declared[its.name] = Parameter(tuple(pieces), parameter_key(its.key))
        self._parameters = [declared.get(each.type.text, each) for each in self._parameters]
        return True

    def _trailing_result(self, arrow: Term) -> None:
        self._marks = [(*mark[:2], Role.PUNCTUATION) if mark[2] is Role.TYPE else mark for mark in self._marks]
        self._take(arrow, Role.PUNCTUATION)
        is_named = False
        while (term := self._next()).text not in (b"override", b"final") and not (is_named and term.kind is terms.NAME):
            if (
                term.kind in (terms.KEYWORD, terms.ATTRIBUTE, terms.SIGN, terms.END)
                and term.text not in DECLARATOR_SIGNS
            ):
                break
            is_named = is_named or term.kind in (terms.NAME, terms.TYPE)
            self._take(term, Role.TYPE)

    def _type_suffix(self, head: Head) -> None:
        code = self._code
        while (term := self._next()).kind is terms.ATTRIBUTE or term.text == b"final" or self._decorates_type(term):
            self._take(term, Role.QUALIFIER if term.text == b"final" else Role.ATTRIBUTE)
        if term.text == (b"=" if head.kind is Kind.NAMESPACE else b":"):
            self._take(term, Role.PUNCTUATION)
            span = skip_space(code, term.end), self._expression_end(term.end, (b"{",))
            self._mark(*span, Role.BASES if head.kind in RECORD_KINDS else Role.TYPE)
            head.bases = split_list(code, *span) if head.kind in RECORD_KINDS else ()
        head.has_body = (term := self._next()).text == b"{"
        if head.has_body and head.end <= term.start:
            head.end = group_end(code, term.start)

    def _decorates_type(self, term: Term) -> bool:
        is_macro = term.kind is terms.NAME and self._is_macro(term)
        return is_macro and term_at(self._code, term.end, self._limit).text in (b":", b"{")

    def _object_suffix(self, head: Head) -> str:
        """Of a variable, an enumerator, an alias or a concept. The result is the initial value."""
        code, is_alias = self._code, head.kind in (Kind.TYPEDEF, Kind.CONCEPT)
        while True:
            term = self._next()
            is_nested = code[self._at - 1] == ord(")") and self._marks[-1][2] is Role.TYPE if self._marks else False
            if term.text in (b")", b"[") or (term.text == b"(" and (is_alias or is_nested)):
                if term.text == b")" and not any(b"(" in code[start:end] for start, end, _ in self._marks):
                    return ""
                self._take(term, Role.TYPE)
            elif term.text in _QUALIFIERS:
                self._take(term, Role.TYPE)
            elif term.kind is terms.ATTRIBUTE or (term.kind is terms.NAME and self._is_macro(term)):
                if head.kind is Kind.ENUMERATOR and b"\n" in code[self._at : term.start]:
                    return ""  # A macro that lists further enumerators.
                self._take(term, Role.ATTRIBUTE)
            elif term.text == b":":
                self._mark(term.start, self._expression_end(term.end, (b",", b"=", b"{")), Role.WIDTH)
            else:
                break
        if term.text not in (b"=", b"{", b"("):
            return ""
        start = skip_space(code, term.end) if term.text == b"=" else term.start
        # Clang leaves a value that it did not understand out of the extent.
        is_whole = head.end > start and code.startswith((b";", b",", b"}"), skip_space(code, head.end))
        head.end = head.end if is_whole else self._expression_end(start, () if is_alias else (b",",))
        if is_alias:
            self._take(term, Role.PUNCTUATION)
            self._mark(start, head.end, Role.TYPE if head.kind is Kind.TYPEDEF else Role.CONSTRAINT)
            return ""
        value = fold(self._source.source.bare[start : min(head.end, start + 8 * LONGEST_VALUE)])
        is_long = len(value) > LONGEST_VALUE or head.end > start + 8 * LONGEST_VALUE
        return f"{value[:LONGEST_VALUE]}…" if is_long else value

    def _expression_end(self, at: int, stops: tuple[bytes, ...]) -> int:
        while (term := term_at(self._code, at, self._limit)).kind is not terms.END:
            if term.kind is terms.SIGN and term.text in (b";", b"}", b")", *stops):
                break
            at = group_end(self._code, term.start) if term.text == b"{" else term.end
        return at


def is_conversion(name: Term) -> bool:
    """Whether it names a conversion function."""
    return bool(re.match(rb"operator\s+(?!new\b|delete\b|co_await\b)[\w:]", name.text))
