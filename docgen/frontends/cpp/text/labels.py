"""The labels that a declaration's specifiers, attributes and qualifiers give it."""

import re
from functools import lru_cache

from docgen.frontends.cpp.libraries import KEYWORDS
from docgen.model.declarations import Declaration, Role

_WORDS = "static inline virtual explicit constexpr consteval extern mutable friend thread_local"
_WORDS += " const override final noexcept default delete"
_LABELS = {word: word for word in _WORDS.split()} | {"0": "pure"} | KEYWORDS.labels
_ROLES = (Role.SPECIFIER, Role.QUALIFIER, Role.ATTRIBUTE)
_DEPRECATED = re.compile(r"\w*deprecated|(?:\[\[|__attribute|__declspec).*\b_*deprecated_*\b", re.IGNORECASE)


def labels_of(declaration: Declaration) -> list[str]:
    """In the order of the text."""
    labels = [
        _label(piece.role, piece.text) for piece in declaration.pieces if piece.role in _ROLES and not piece.target
    ]
    # In `static struct s {} x`, the specifier is the variable's.
    return [label for label in labels if label and (label != "static" or not declaration.keyword)]


@lru_cache(maxsize=1 << 12)
def _label(role: Role, text: str) -> str:
    if role is Role.ATTRIBUTE:
        if (word := re.match(r"\[\[ ?(\w+) ?[,\]]", text)) and word[1] in KEYWORDS.labels:  # Metal's `[[kernel]]`.
            return KEYWORDS.labels[word[1]]
        return "deprecated" if _DEPRECATED.match(re.sub(r'"(?:[^"\\]|\\.)*"', "", text)) else ""
    word = re.match(r"(?:= ?)?(\w+)\b(?! ?\( ?false ?\))", text)
    return _LABELS.get(word[1], "") if word else ""
