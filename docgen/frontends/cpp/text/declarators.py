"""Which term of a declaration is its name, which its type, and what kind of thing it declares."""

import re
from collections.abc import Container

from msgspec import Struct

from docgen.frontends.cpp.libraries import KEYWORDS
from docgen.frontends.cpp.text import terms
from docgen.frontends.cpp.text.brackets import angle_end, group_end, skip_space, skip_space_back
from docgen.frontends.cpp.text.hints import is_export_name
from docgen.frontends.cpp.text.pieces import ResolvedName
from docgen.frontends.cpp.text.source import decode
from docgen.frontends.cpp.text.terms import TAGS, Term, looks_like_macro, term_at
from docgen.model.symbols import TAG_KINDS, Kind

_POINTER_DECLARATOR = re.compile(rb"\s*\(\s*(?:\w+\s*)?(?:::[\w:]*\s*)?[*&^][^(),]*(?:\([^()]*\)[^(),]*)*\)\s*[(\[]")
"""`(*name)(`, `(&name)[` or `(Class::*name)(`."""
_NAME_IN_BRACKETS = re.compile(rb"\(\s*[\w:]+\s*\)\s*\(")
DECLARATOR_SIGNS = (b"*", b"&", b"&&", b"^", b"...", b"(")
_BRACKETS_AND_SIGNS = (terms.GROUP, terms.SIGN)


class Known(Struct):
    """What is known of a declaration beside its text. All places are offsets."""

    kind: Kind | None = None
    name: int | None = None
    end: int = 0
    first_name: int | None = None
    """The first of several names that one statement declares, if this is a later one."""
    class_name: bytes | None = None
    """Of the class around it."""
    parameter_names: Container[int] = ()
    macros: Container[int] = ()
    resolved: list[ResolvedName] = []
    """Sorted."""


class DeclaratorFinder:
    """Reads up to the name. Where Clang has not said where that is, it goes by the look of the terms."""

    def __init__(self, code: bytes, start: int, limit: int, known: Known) -> None:
        self._code, self._at, self._limit, self._known = code, start, limit, known
        self._binding_end = 0

    def _next(self) -> Term:
        return term_at(self._code, self._at, self._limit)

    def _is_macro(self, term: Term) -> bool:
        return term.start in self._known.macros or looks_like_macro(self._code, term)

    def _prefix(self, *, is_parameter: bool) -> tuple[list[Term], Term | None]:
        """The terms before the declared name, and that name. The brackets around a declarator count as signs."""
        code, known, found = self._code, self._known, list[Term]()
        name = None if is_parameter else known.name
        while (term := self._next()).kind is not terms.END:
            if term.text == b"[" and name is not None and term.start < name < term.end:
                return found, self._structured_binding(term, name, found)
            if name is not None and known.first_name is not None and term.start <= known.first_name < term.end:
                while found and found[-1].text in DECLARATOR_SIGNS:
                    found.pop()
                self._at = max(code.rfind(b",", known.first_name, name) + 1, term.end)
                continue
            if name is None:
                is_reached = (
                    is_parameter
                    and bool(found)
                    and term.start in known.parameter_names
                    and term.kind not in _BRACKETS_AND_SIGNS
                )
            else:
                is_reached = term.end > name and term.text != b"using"  # Clang places an alias template there.
            if term.text == b"(" and (is_reached or (name is None and self._encloses_name(term, found))):
                term = Term(terms.SIGN, term.start, term.start + 1, b"(", term.start)
            elif is_reached:
                return found, term
            elif term.text == b"template" and code.startswith(b"<", opener := skip_space(code, term.end)):
                term.end = angle_end(code, opener) or term.end
                term.kind = terms.MODIFIER if is_parameter else term.kind
            elif term.text == b"requires":
                term.end = self._constraint_end(term.end)
            elif term.text == b"(" and found and found[-1].kind is terms.NAME:
                if name is None and not self._is_macro(found[-1]):
                    break
                found[-1].end = self._at = term.end
                continue
            elif term.text == b"{" and (name is not None or self._defines_type_of_name(term, found)):
                term.end = group_end(code, term.start)
            elif name is None and term.kind in _BRACKETS_AND_SIGNS and term.text not in DECLARATOR_SIGNS[:-1]:
                break
            found.append(term)
            self._at = term.end
        return self._guess_name(found, is_parameter=is_parameter)

    def _structured_binding(self, group: Term, name: int, before: list[Term]) -> Term:
        """The other names in the brackets are only text around this one."""
        before.append(Term(terms.SIGN, group.start, skip_space_back(self._code, name), b"[", group.start))
        self._binding_end = group.end
        return term_at(self._code, name, group.end)

    def _encloses_name(self, group: Term, before: list[Term]) -> bool:
        if _POINTER_DECLARATOR.match(self._code, group.start, self._limit):
            return True
        is_wrapper = bool(before) and self._is_macro(before[-1])
        return bool(before and not is_wrapper and _NAME_IN_BRACKETS.match(self._code, group.start, self._limit))

    def _defines_type_of_name(self, brace: Term, before: list[Term]) -> bool:
        """As in `typedef struct {...} name`."""
        if self._known.kind in TAG_KINDS or not any(term.text in TAGS for term in before):
            return False
        return self._known.kind is not None or any(term.text == b"typedef" for term in before)

    def _guess_name(self, found: list[Term], *, is_parameter: bool) -> tuple[list[Term], Term | None]:
        """The last name that follows a type, but not a macro behind another that does."""
        types = [at for at, term in enumerate(found) if term.kind in (terms.NAME, terms.TYPE)]
        types = [at for at in types[:-1] if is_parameter or decode(found[at].text) not in KEYWORDS.labels] + types[-1:]
        names = [at for at in types[is_parameter:] if found[at].kind is terms.NAME]
        is_tag = any(term.text in TAGS for term in found) and self._known.kind in (None, *TAG_KINDS)
        names = [at for at in names if not (is_tag and found[at].text == b"final")]
        while len(names) > 1 and names[-2] != types[0] and self._is_macro(found[names[-1]]):
            if self._is_macro(found[names[-2]]) or names[-2] + 1 < names[-1]:
                break
            names.pop()
        if not names or (is_parameter and not self._can_name_parameter(found[names[-1]], found[names[-1] + 1 :])):
            return found, None
        name = found[names[-1]]
        if self._code[name.end - 1] == ord(")"):  # What looked like a macro's arguments are the parameters.
            name.end = name.text_start + len(name.text)
        return found[: names[-1]], name

    def _can_name_parameter(self, term: Term, rest: list[Term]) -> bool:
        if term.end - term.start != len(term.text) or any(each.text in DECLARATOR_SIGNS for each in rest):
            return False
        return term.start not in self._known.macros and all(term.start != each.start for each in self._known.resolved)

    def _guess_kind(self, prefix: list[Term], name: Term | None) -> Kind:
        words = [term.text for term in prefix]
        following = term_at(self._code, name.end if name else self._at, self._limit)
        while following.text == b")" and words[-1:] == [b"("]:
            following = term_at(self._code, following.end, self._limit)
        for word, kind in ((b"typedef", Kind.TYPEDEF), (b"using", Kind.TYPEDEF), (b"concept", Kind.CONCEPT)):
            if word in words:
                return kind
        tags = [at for at, word in enumerate(words) if word in (*TAGS, b"namespace")]
        if tags and following.text != b"(":
            between = prefix[tags[-1] + 1 :]
            if all(term.kind is terms.ATTRIBUTE or self._is_macro(term) for term in between):
                return Kind(decode(words[tags[0]]))
        holder = self._known.class_name
        if name is None or following.text != b"(":
            return Kind.VARIABLE if holder is None else Kind.FIELD
        if name.start < name.text_start:
            holder = term_at(self._code, name.start, skip_space_back(self._code, name.text_start) - 2).text
        if name.text.startswith(b"~"):
            return Kind.DESTRUCTOR
        return Kind.CONSTRUCTOR if name.text == holder else Kind.METHOD if holder else Kind.FUNCTION

    def _type_among(self, prefix: list[Term]) -> Term | None:
        """Which of the names before a declarator is the type. The others are macros."""
        names = [term for term in prefix if term.kind is terms.NAME]
        built_in = [term.text for term in prefix if term.kind is terms.TYPE]
        if built_in:  # A concept may constrain `auto`.
            return names[-1] if names and built_in == [b"auto"] and not self._is_macro(names[-1]) else None
        if len(names) < 2:
            return names[0] if names else None

        def likelihood(term: Term) -> tuple[bool, ...]:
            word = decode(term.text)
            is_known = word in KEYWORDS.labels or is_export_name(word)
            return not self._is_macro(term), not is_known, term.start not in self._known.macros

        return max(reversed(names), key=likelihood)

    def _constraint_end(self, at: int) -> int:
        """Of the operands that `&&` and `||` join."""
        while True:
            term = term_at(self._code, at, self._limit)
            at = term.end
            if term.text == b"requires" and (brace := self._code.find(b"{", at, self._limit)) >= 0:
                at = group_end(self._code, brace)
            if term.text != b"!":
                joint = term_at(self._code, at, self._limit)
                if joint.text not in (b"&&", b"||", b"and", b"or"):
                    return at
                at = joint.end
