"""Code as HTML with colours and links. One regex splits the text, and a dictionary gives each token its tags.

The tags are the shortest that fit, because code is half of a site.
"""

import keyword
import re
from collections.abc import Iterable
from typing import NamedTuple

from docgen.model.symbols import Language
from docgen.render.markup import escape

_LINK = "\x01"
"""Holds the place of a link while the text is escaped and split."""

# Each branch looks back at the first character: a pattern that starts with one class skips the rest twice as fast.
_C_TOKENS = re.compile(
    r"""([\w"'/\#](?:
        (?:(?<=R)|(?<=[uUL])8?R)"(?:\(.*?(?:\)"|\Z) | \w{1,16}\(.*?(?:\)\w{1,16}"|\Z))
      | (?<=[^\W\d]) \w*+
      | (?<=") (?:[^"\\\n]++|\\.)*+"?
      | (?<=\d) (?:[eEpP][+-]|[\w.]|'(?=\w))*+
      | (?<=/) (?:/(?:[^\\\n]++|\\.?)*+ | \*.*?(?:\*/|\Z))
      | (?<=') (?:[^'\\\n]|\\.){1,10}+'
      | (?<=\#) [ \t]*+(?:include[ \t]*+&lt;[^\n&]*+&gt; | [a-z]++)
    ))""",
    re.DOTALL | re.VERBOSE,
)
_PYTHON_TOKENS = re.compile(
    r"""(
        [rRbBfFuUtT]{0,2}(?:
            "{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3})? | "(?:[^"\\\n]++|\\.)*+"?
          | '{3}(?:[^'\\]++|\\.|'(?!''))*+(?:'{3})? | '(?:[^'\\\n]++|\\.)*+'?
        )
      | [^\W\d]\w*+
      | \d[\w.]*+
      | \#[^\n]*+
    )""",
    re.DOTALL | re.VERBOSE,
)

_C_KEYWORDS = """_Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn _Static_assert _Thread_local __asm __asm__
    __attribute__ __declspec __restrict __restrict__ __volatile__ asm auto bool break case char const continue default
    defined do double else enum extern false float for goto if inline int long register restrict return short signed
    sizeof static struct switch true typedef typeof union unsigned void volatile while"""
_CPP_KEYWORDS = f"""{_C_KEYWORDS} alignas alignof and catch char8_t char16_t char32_t class co_await co_return co_yield
    concept const_cast consteval constexpr constinit decltype delete dynamic_cast explicit export final friend mutable
    namespace new noexcept not nullptr operator or override private protected public reinterpret_cast requires
    static_assert static_cast template this thread_local throw try typeid typename using virtual wchar_t"""
_CUDA_KEYWORDS = f"{_CPP_KEYWORDS} __constant__ __device__ __forceinline__ __global__ __host__ __shared__"
_KEYWORDS = {
    Language.C: _C_KEYWORDS,
    Language.CPP: _CPP_KEYWORDS,
    Language.CUDA: _CUDA_KEYWORDS,
    Language.HIP: _CUDA_KEYWORDS,
    Language.METAL: f"{_CPP_KEYWORDS} constant device fragment half kernel thread threadgroup uchar uint ushort vertex",
    Language.OPENCL: f"""{_C_KEYWORDS} __constant __global __kernel __local __private constant global half kernel local
        uchar uint ulong ushort""",
    Language.PYTHON: " ".join([*keyword.kwlist, "cdef", "cpdef", "ctypedef", "cimport"]),
    Language.YAML: "",
}
_LIKE_PYTHON = (Language.PYTHON, Language.YAML)
_KEYWORD_HTML = {language: {word: f"<b>{word}</b>" for word in words.split()} for language, words in _KEYWORDS.items()}


class Span(NamedTuple):
    """The characters from `start` to `end` link to `href`, which is fit for an attribute."""

    start: int
    end: int
    href: str
    exact: bool = True


SpanTuple = tuple[int, int, str, bool]
"""A `Span`'s fields. A plain tuple is several times faster to make."""


class _Tokens(dict[str, str]):
    """The HTML of each token met so far, so that only a new one costs a call."""

    def __init__(self, language: Language) -> None:
        super().__init__(_KEYWORD_HTML[language])
        self._comment_start = "#" if language in _LIKE_PYTHON else "/"

    def __missing__(self, token: str) -> str:
        first = token[0]
        if token.isidentifier():
            html = token
        elif first == self._comment_start:
            html = _wrap(token, "<i>", "</i>")
        elif first == "#":
            directive, bracket, name = token.partition("&lt;")
            html = f'<b class="p">{directive}</b>' + (_wrap(bracket + name, "<q>", "</q>") * bool(name))
        elif first.isdigit():
            html = f"<var>{token}</var>"
        else:
            html = _wrap(token, "<q>", "</q>")
        self[token] = html
        return html


def _wrap(token: str, opening: str, closing: str) -> str:
    """No element runs past the end of a line."""
    return opening + token.replace("\n", f"{closing}\n{opening}") + closing


def highlight(text: str, spans: Iterable[SpanTuple], language: Language) -> str:
    """HTML with the same lines as the text. Spans come in order, each within a line; of two that overlap, the first."""
    tokens = _PYTHON_TOKENS if language in _LIKE_PYTHON else _C_TOKENS
    marked, links = _mark(text, spans)
    parts = tokens.split(marked)
    parts[1::2] = map(_Tokens(language).__getitem__, parts[1::2])
    return _unmark("".join(parts), links)


def link(text: str, spans: Iterable[SpanTuple]) -> str:
    """As `highlight`, without colours."""
    return _unmark(*_mark(text, spans))


def _mark(text: str, spans: Iterable[SpanTuple]) -> tuple[str, list[str]]:
    text = text.replace(_LINK, "\ufffd")
    between, links, position = [], [], 0
    for start, end, href, exact in spans:
        if position <= start < end <= len(text):
            between.append(text[position:start])
            name = text[start:end]
            name = name if name.isidentifier() else escape(name)
            links.append(f'<a href="{href}">{name}</a>' if exact else f'<a class="dg-maybe" href="{href}">{name}</a>')
            position = end
    between.append(text[position:])
    return escape(_LINK.join(between)), links


def _unmark(html: str, links: list[str]) -> str:
    between = html.split(_LINK)
    pieces = between + links
    pieces[::2], pieces[1::2] = between, links
    return "".join(pieces)
