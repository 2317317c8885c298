"""Comments in a macro's replacement or arguments, which describe what its expansion declares."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from docgen.frontends.cpp.text.brackets import group_end, split_list
from docgen.frontends.cpp.text.comments import ScannedComment
from docgen.frontends.cpp.text.source import SourceText, fold
from docgen.model.relations import grouped
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, RawComment, Symbol

_PASTED = r"\w+(?:\s*##\s*\w+)*"
_TEMPLATE_ARGUMENTS = re.compile(r"(?<!operator)<[^<>]*(?:<[^<>]*>[^<>]*)*>|\[\[.*?\]\]")
_DECLARATOR = re.compile(
    rf"(?P<tag>\b(?:class|struct|union|enum)\s+(?:\w+\s+)?)?(?<!\w)(?P<name>operator\b[^(]*|{_PASTED})"
    r"\s*(?:(?P<call>\()(?P<arguments>[^()]*)|[;=\[,{})\\]|:(?!:)|$)"
)


class MacroComment:
    """A comment, and the names that the code beside it can stand for."""

    def __init__(self, scanned: ScannedComment, parameters: Collection[str] = ()) -> None:
        self.comment = scanned.comment
        self.place = (scanned.comment.file, scanned.statement, scanned.beside)
        """The same for all comments of one declaration."""
        self._parameters = parameters
        self._declarator = _DECLARATOR.search(_TEMPLATE_ARGUMENTS.sub(" ", scanned.beside))

    def fit(self, symbol: Symbol) -> int:
        """The more of the symbol's name the code spells, the higher; 0 if it cannot declare the symbol."""
        found = self._declarator
        if found is None:
            return 0
        name = found["name"].strip()
        is_type = symbol.kind in RECORD_KINDS or symbol.kind is Kind.ENUM
        if bool(found["call"]) and (name in self._parameters or name.isupper()) and symbol.kind is not Kind.CONSTRUCTOR:
            # An entry of a list macro: its arguments are the name, or a part of it.
            parts: list[str] = re.findall(r"(?<![\w\"])[^\W\d]\w*", found["arguments"])[:2]
            spelt = [part for part in parts if part in symbol.name and part not in self._parameters]
            if spelt:
                return 1 + len(spelt[0]) + (spelt[0] == symbol.name)
            if not found.string[: found.start()].strip() or name not in self._parameters:
                return int(symbol.name == name)
        if bool(found["call"]) != (symbol.kind in CALLABLE_KINDS) or (is_type and not found["tag"]):
            return 0
        parts = [part.strip() for part in name.split("##")]
        pattern = "".join(r"\w*" if part in self._parameters else re.escape(part.replace(" ", "")) for part in parts)
        literal = sum(len(part) for part in parts if part not in self._parameters)
        return 1 + literal if re.fullmatch(pattern, symbol.name.replace(" ", "")) else 0


def with_arguments(comment: RawComment, macro: Symbol, use: str, words: Mapping[str, str]) -> RawComment:
    """A comment of the macro's replacement, with the arguments of the use that stands in the text `use`.

    `words` are the macros to replace in the arguments, such as one that stands for a comma.
    """
    names = [each.name for each in macro.declaration.parameters]
    source = SourceText(use.encode())
    call = re.search(rb"\b" + re.escape(macro.name.encode()) + rb"\s*\(", source.code)
    if call is None or not names:
        return comment
    spans = split_list(source.code, call.end(), group_end(source.code, call.end() - 1) - 1)
    arguments = (fold(source.bare[start:end]) for start, end in spans)
    expanded = (re.sub(r"\w+", lambda word: words.get(word[0], word[0]), each) for each in arguments)
    values = dict(zip(names, expanded, strict=False))
    word = re.compile(rf"(?:[ \t]*##[ \t]*|(?<![\w@\\]))({'|'.join(map(re.escape, values))})\b(?:[ \t]*##[ \t]*)?")
    return replace(comment, text=word.sub(lambda found: values[found[1]], comment.text)) if values else comment


def match_comments(symbols: Sequence[Symbol], comments: Sequence[MacroComment]) -> Iterator[tuple[Symbol, RawComment]]:
    """The comments of each symbol of one expansion. Overloads take the comments that fit them in their order."""
    seen: Counter[str] = Counter()
    for symbol in symbols:
        fits = [comment.fit(symbol) for comment in comments]
        if best := max(fits):
            fitting = (each for each, fit in zip(comments, fits, strict=True) if fit == best)
            tied = list(grouped((each.place, each.comment) for each in fitting).values())
            key = f"{symbol.parent} {symbol.name if best > 1 else symbol.kind}"
            yield from ((symbol, comment) for comment in tied[seen[key] % len(tied)])
            seen[key] += 1
