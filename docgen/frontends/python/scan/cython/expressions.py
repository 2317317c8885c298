"""What Cython adds to Python's expressions and simple statements, none of which changes what a name refers to."""

import keyword
import re

from docgen.frontends.python.scan.rewriting import PythonToken, Rewriter, closing

_SUFFIXED_NUMBER = re.compile(r"(0[xX][\da-fA-F]+|\d+)[uUlL]+")
_SPELLINGS = {"NULL": "None", "cimport": "import "}


def rewrite_expressions(rewriter: Rewriter, tokens: list[PythonToken]) -> None:
    """Blank casts, `&`, `new` and types that stand as values, and respell the rest."""
    skip_to = 0
    for at, token in enumerate(tokens):
        if at < skip_to:
            continue
        text, before = token.text, tokens[at - 1].text if at else ""
        after = tokens[at + 1].text if at + 1 < len(tokens) else ""
        starts_operand = at == skip_to or not _ends_operand(before)
        if text == "<" and starts_operand:
            skip_to = next((end + 1 for end in range(at, len(tokens)) if tokens[end].text == ">"), at + 1)
        elif text == "sizeof" and after == "(":
            rewriter.blank(tokens[at : closing(tokens, at + 1) + 1])
            rewriter.put(token.start, "0")
        elif (text == "&" and starts_operand) or (text == "new" and _is_word(after)):
            skip_to = at + 1
        elif token.depth and (
            (text in ("*", "**", "&") and after in ("]", ",") and _ends_operand(before))
            or (_is_word(text) and _is_word(after))
        ):
            rewriter.blank([token])
        elif text == "print" and not at and after not in ("", "(", ">", "=", "."):
            rewriter.put(token.start, "0,   ")
        elif tokens[0].text == "for" and text in ("from", "by") and not token.depth and _ends_operand(before):
            rewriter.put(token.start, "in  " if text == "from" else ", ")
        elif text == "," and not token.depth and tokens[0].text == "raise":
            rewriter.put(token.start, "|")
        elif before == "=" and text in ("*", "?") and after in (",", ")"):
            rewriter.put(token.start, "0")
        elif text in _SPELLINGS:
            rewriter.put(token.start, _SPELLINGS[text])
        elif number := _SUFFIXED_NUMBER.fullmatch(text):
            rewriter.put(token.start, number[1].ljust(len(text)))
        elif text.startswith(("c'", 'c"', "ur'", 'ur"')):
            rewriter.put(token.start, "b" if text[0] == "c" else " ")
        if at < skip_to:
            rewriter.blank(tokens[at:skip_to])
            rewriter.put(token.start, "+" if not at else " ")


def _is_word(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _ends_operand(text: str) -> bool:
    return text in ("None", "True", "False") or (
        bool(re.search(r"""[\w)\]}'".]$""", text)) and not keyword.iskeyword(text)
    )
