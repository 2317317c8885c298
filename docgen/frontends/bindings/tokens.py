"""C and C++ text to tokens, with both sides of each `#if`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""(?P<space>(?:[^\S\n]|\\\n|//(?:\\\n|[^\n])*|/\*.*?\*/)+)
    |(?P<newline>\n)
    |(?P<string>(?:u8|[uUL])?(?:R"(?P<fence>[^(\s]{0,16})\(.*?\)(?P=fence)"|"(?:\\.|[^\\"\n])*"))
    |(?P<word>[^\W\d]\w*)
    |(?P<other>\.?\d(?:[eEpP][+-]|['.]?\w|\.)*|'(?:\\.|[^\\'\n])*'|::|->|\#\#|\.\.\.|&&|\|\||[-+*/%&|^=!<]=|.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(\n|.)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": "", "\\": "\\", '"': '"', "'": "'"}


@dataclass(slots=True, eq=False)
class Token:
    """Once brackets are matched, an opening one has its contents as `items`."""

    text: str
    kind: str
    file: str = ""
    line: int = 0
    column: int = 0
    is_written: bool = True
    """False in a macro's expansion, where the position is that of the macro's use."""
    items: "list[Token]" = field(default_factory=list)
    end: tuple[int, int] = (0, 0)
    """The position of the closing bracket."""


@dataclass
class Macro:
    """`parameters` is None for a macro that takes no arguments."""

    parameters: list[str] | None
    body: list[Token]


@dataclass
class _Branch:
    is_dead: bool = False
    tokens: list[Token] = field(default_factory=list)


def lex(text: str, file: str = "") -> tuple[list[Token], dict[str, Macro]]:
    """The tokens outside directives, and the macros that the text defines."""
    macros: dict[str, Macro] = {}
    groups = [[_Branch()]]
    for line in _lines(text, file):
        directive = line[1].text if line[0].text == "#" and len(line) > 1 else ""
        if line[0].text != "#":
            groups[-1][-1].tokens += line
        elif directive in ("if", "ifdef", "ifndef"):
            groups.append([_Branch(is_dead=[token.text for token in line[2:]] == ["0"])])
        elif directive.startswith("el") and len(groups) > 1:
            groups[-1].append(_Branch())
        elif directive == "endif" and len(groups) > 1:
            _close(groups)
        elif directive == "define" and len(line) > 2:
            macros.setdefault(line[2].text, _macro(line[2], line[3:]))
    while len(groups) > 1:
        _close(groups)
    return groups[0][0].tokens, macros


def string_value(literal: str) -> str:
    """What a string literal spells."""
    prefix, _, body = literal[:-1].partition('"')
    if prefix.endswith("R"):
        fence = body.index("(") + 1
        return body[fence:-fence]
    return _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[0]), body)


def _lines(text: str, file: str) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    line, line_start = 1, 0
    for found in _TOKEN.finditer(text):
        kind, piece = found.lastgroup or "", found[0]
        if kind == "newline" and tokens:
            yield tokens
            tokens = []
        elif kind not in ("newline", "space"):
            tokens.append(Token(piece, kind, file, line, found.start() - line_start))
        if "\n" in piece:
            line, line_start = line + piece.count("\n"), found.start() + piece.rindex("\n") + 1
    if tokens:
        yield tokens


def _close(groups: list[list[_Branch]]) -> None:
    """Branches that each open a bracket are alternatives for one piece of syntax, so only the first is kept."""
    branches = [branch.tokens for branch in groups.pop() if not branch.is_dead]
    for tokens in branches if all(map(_is_balanced, branches)) else branches[:1]:
        groups[-1][-1].tokens += tokens


def _is_balanced(tokens: Sequence[Token]) -> bool:
    return sum((token.text in ("(", "{")) - (token.text in (")", "}")) for token in tokens) == 0


def _macro(name: Token, rest: list[Token]) -> Macro:
    if not (rest and rest[0].text == "(" and rest[0].column == name.column + len(name.text)):
        return Macro(None, rest)
    end = next((at for at, token in enumerate(rest) if token.text == ")"), len(rest))
    names = ["__VA_ARGS__" if token.text == "..." else token.text for token in rest[1:end] if token.text != ","]
    return Macro(names, rest[end + 1 :])
