"""Decides what a name in a comment links to: one that the author marked, or one in running text."""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from docgen.comments.anchors import anchor_for
from docgen.comments.limits import is_highlighted
from docgen.config import Settings
from docgen.documentation.code_links import Example, family_of
from docgen.documentation.lookup import TYPE_KINDS, NameLookup
from docgen.documentation.structure import Structure
from docgen.model.doc import Code, Node, Ref, Target
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol
from docgen.project.file_types import is_header, is_python_file, is_unit

_NAME = r"[^\W\d]\w*+"
_WORD = re.compile(
    rf"(?<![\w.:#/\\@%-])(?:[\w-]++/){{0,9}}(?:#|::)?{_NAME}(?:(?:::~?|[#.]){_NAME}){{0,9}}+"
    r"(?:\((?:[\w\s:,*&<>]{0,200})\))?(?![\w/-])"
)
_CANDIDATE = re.compile(rf"(?<!\w)(?![a-z]++(?![\w(#/]|[.:][\w:])){_WORD.pattern}")
"""As `_WORD`, but no plain lower-case word."""
_WORTH_A_LOOK = re.compile(r"[A-Z_(#]|::|\.\w")
_WITHIN_SENTENCE = re.compile(
    r"""(?:\b[a-z]\w*,?|(?:^|[.?!:] )(?:An?|[A-Z][a-z]+s|The|This|Each|See|Use|Get|Set)) [("']?$"""
)
_AFTER_A_NAME = re.compile(
    r"$|[^\w ]| *[^\w ]| $| (?:[a-z]+(?:ed|ing|ly)|(?![a-z]+(?:[eo]rs|ions|ss)\b)[a-z]+s|object|class|struct|union|type"
    r"|instance|subclass|interface|template|pointer|reference|constructor|destructor|method|member|implementation"
    r"|a|an|the|and|or|but|if|when|while|where|that|which|whose|with|without|of|for|from|to|in|into|on|at|by|as|than|so"
    r"|instead|itself|directly|below|above|after|before|are|were|be|can|cannot|could|may|might|must|will|would|should"
    r"|do|have|it|we|you|not|only|also|via|per)\b"
)
_CALLED_KINDS = CALLABLE_KINDS | RECORD_KINDS | {Kind.MACRO}


class CommentScope(NamedTuple):
    """Where a comment stands."""

    file: str
    scope: str | None
    parameters: frozenset[str] = frozenset()
    """These names hide any symbol's."""
    line: int = 0


class Links:
    """Running text links only what scope and spelling leave no doubt about."""

    def __init__(
        self, lookup: NameLookup, structure: Structure, external: Callable[[str], bool], settings: Settings
    ) -> None:
        self._autolink, self._unlinked = settings.autolink, frozenset(settings.unlinked_words)
        self._lookup = lookup
        self._structure = structure
        self._external = external

    def find(self, name: str, place: CommentScope) -> tuple[Target, str] | None:
        """The target of an explicit link, and the words to show for it where the author gave none."""
        labels = self._structure.labels()
        if label := labels.get(name) or labels.get(name.removeprefix("#")):
            return label.target, label.title
        shown = name.removeprefix("#").replace("#", "::")
        if symbols := self._lookup.in_scope(name, place.scope, place.file):
            return Target("symbol", symbols[0].id), shown
        if found := self._path(name, place):
            return found
        if symbols := self._lookup.anywhere(name, place.scope, place.file):
            return Target("symbol", symbols[0].id), shown
        if external := self._elsewhere(shown.partition("(")[0], place):
            return external, shown
        label = self._structure.place_on_a_page(name, place.file) if name == anchor_for(name) else None
        return (label.target, label.title) if label else None

    def find_other(self, name: str, place: CommentScope) -> Target | None:
        """As `find`, for a comment to copy: among overloads, one that has a comment and is not the copier."""
        symbols = self._lookup.in_scope(name, place.scope, place.file)
        if symbols and name not in self._structure.labels():
            return Target("symbol", max(symbols, key=lambda other: (other.id != place.scope, bool(other.comments))).id)
        found = self.find(name, place)
        return Target(found[0].kind, found[0].name) if found else None

    def _path(self, name: str, place: CommentScope) -> tuple[Target, str] | None:
        path, _, fragment = name.partition("#")
        labels = self._structure.labels()
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(place.file), path))
        if "." in path and (label := labels.get(beside) or labels.get(path.lstrip("/"))):
            anchor = anchor_for(fragment)
            exists = bool(anchor) and self._structure.has_anchor(label.target.name, anchor)
            return Target(label.target.kind, label.target.name, anchor if exists else ""), label.title
        if "." in path and (file := self._lookup.file(path, place.file)):
            return Target("file", file), path
        folder = self._lookup.directory(path, place.file) if path else None
        return (folder, path) if folder else None

    def _elsewhere(self, name: str, place: CommentScope) -> Target | None:
        names = (prefix + name for prefix in self._lookup.prefixes(place.scope))
        return next((Target("external", full) for full in names if self._external(full)), None)

    def in_text(self, text: str, place: CommentScope, *, eager: bool = False) -> list[Node]:
        """The text, with a `Ref` for each name in it. `eager` is for lists of names, as after `@see`."""
        if not eager and not _WORTH_A_LOOK.search(text, 1) and not text.startswith("#"):
            return [text]
        nodes: list[Node] = []
        done = 0
        for word in (_WORD if eager else _CANDIDATE).finditer(text):
            name = word[0]
            if not eager and name.isidentifier() and not self._lookup.is_type(name):
                continue
            target = self._word(word, place, eager=eager and _stands_alone(word))
            if target:
                shown = name.removeprefix("#").replace("#", "::")
                nodes += [text[done : word.start()], Ref(name, (shown,), target=target)]
                done = word.end()
        return [*filter(None, nodes), text[done:]] if nodes else [text]

    def in_code(self, text: str, place: CommentScope) -> Target | None:
        """What a code span names, if all of it is a name."""
        word = _WORD.fullmatch(text) if len(text) < 300 else None
        if word is None or text in place.parameters:
            return None
        if target := self._word(word, place, eager=not text.isalpha() or not text.islower()):
            return target
        # A docstring's scope does not know what its module imports, so a distinctive name is tried everywhere.
        if is_python_file(place.file) and not (text.isalpha() and (text.islower() or text.isupper())):
            return _first(self._lookup.anywhere(text, place.scope, place.file), place)
        return None

    def in_example(self, code: Code, place: CommentScope) -> Code:
        """The block, with a link for each name of the project in it."""
        family = family_of(code, place.file) if is_highlighted(code) else ""
        if not family:
            return code
        example = Example(code.text, self._lookup, place.scope, place.file, python=family == "python")
        links = (link for link in example.links() if link.target.name != place.scope)
        return replace(
            code, links=tuple(link for link in links if code.text[link.start : link.end] not in place.parameters)
        )

    def _word(self, word: re.Match[str], place: CommentScope, *, eager: bool) -> Target | None:
        name = word[0]
        if name in self._unlinked or not (self._autolink or name.startswith(("#", "::"))):
            return None
        if (
            "." in name
            and (is_header(name) or is_unit(name) or is_python_file(name))
            and (file := self._lookup.file(name, place.file))
        ):
            return Target("file", file)
        bare = name.partition("(")[0]
        marked = "::" in bare or "#" in bare
        if "/" in name or bare in place.parameters or (len(bare) < 2 and not marked):
            return None
        symbols = self._lookup.in_scope(name, place.scope, place.file)
        if not symbols:
            spelt_as_code = marked or name.endswith("()") or (eager and "." in bare)
            return self._elsewhere(bare.removeprefix("#").replace("#", "::"), place) if spelt_as_code else None
        if not (eager or marked or _is_meant(word, symbols[0])):
            return None
        return _first(symbols, place)


def _first(symbols: list[Symbol], place: CommentScope) -> Target | None:
    """A comment does not link to the symbol that it is about."""
    return Target("symbol", symbols[0].id) if symbols and symbols[0].id != place.scope else None


def _is_meant(word: re.Match[str], symbol: Symbol) -> bool:
    """Whether an unmarked word is more than a word that happens to be a name."""
    name = word[0]
    if name.endswith(")"):
        return symbol.kind in _CALLED_KINDS and not name.endswith("(s)")
    if "." in name:
        return True
    if name.isalpha() and name.istitle():
        # Any word has a capital at the start of a sentence, and in a title such as General Matrix Multiply.
        # Before another noun, as in "the Memory manager", it is no name either.
        in_sentence = _WITHIN_SENTENCE.search(word.string, max(word.start() - 40, 0), word.start())
        return symbol.kind in RECORD_KINDS and bool(in_sentence and _AFTER_A_NAME.match(word.string, word.end()))
    return symbol.kind in TYPE_KINDS


def _stands_alone(word: re.Match[str]) -> bool:
    before, after = word.string[max(word.start() - 5, 0) : word.start()], word.string[word.end() : word.end() + 5]
    starts = not before.strip() or before.endswith((", ", ",", " and ", " or "))
    return starts and (not after.strip() or after.startswith((",", ".", " and ", " or ")))
