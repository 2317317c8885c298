"""Cython's statements as Python's. C types become annotations, and `extern` blocks name what a header declares."""

import ast
from dataclasses import dataclass, field
from itertools import takewhile
from posixpath import dirname, join, normpath

from docgen.frontends.python.scan.builder import CDeclaration, SummaryBuilder
from docgen.frontends.python.scan.cython.declarators import (
    INTRODUCERS,
    MODIFIERS,
    TYPE_KEYWORDS,
    declared_name,
    is_name,
    parameter_list,
    to_colon,
    type_name,
)
from docgen.frontends.python.scan.cython.expressions import rewrite_expressions
from docgen.frontends.python.scan.quoted import placed_expression
from docgen.frontends.python.scan.rewriting import (
    Position,
    PythonToken,
    Rewriter,
    closing,
    comma_separated,
    logical_lines,
)
from docgen.frontends.python.summary import NativeOrigin
from docgen.model.diagnostics import Diagnostic


@dataclass
class _Block:
    """A block whose lines are C declarations without `cdef`."""

    indent: int
    kind: str
    header: str | None = None
    """That of the `extern` block around it."""
    scope: list[str] = field(default_factory=list)


class Cython(ast.NodeTransformer):
    """`text` is the source as Python. Visiting its tree adds the types, and fills the builder's `c_declarations`."""

    def __init__(self, builder: SummaryBuilder, text: str) -> None:
        self._builder, self._rewriter = builder, Rewriter(text)
        self.diagnostics: list[Diagnostic] = []
        self._blocks: list[_Block] = []
        self._definitions: dict[int, CDeclaration] = {}
        self._variables: dict[Position, CDeclaration] = {}
        self._types: dict[Position, list[PythonToken]] = {}
        """By the position of the name that has the type."""
        self._groups: set[int] = set()
        """The lines that open a block which is no scope."""
        for tokens in logical_lines(text):
            while self._blocks and tokens[0].start[1] <= self._blocks[-1].indent:
                self._blocks.pop()
            rewrite_expressions(self._rewriter, tokens)
            self._rewrite(tokens)
        self.text = self._rewriter.text()

    def _rewrite(self, tokens: list[PythonToken]) -> None:
        words, put = [token.text for token in tokens], self._rewriter.put
        block = self._blocks[-1] if self._blocks else _Block(-1, "")
        match words:
            case ["include", name] if name[0] in "'\"":
                summary = self._builder.summary
                summary.included.append((tokens[0].start[0], normpath(join(dirname(summary.path), name[1:-1]))))
                self._replace(tokens, "0")
            case ["DEF", _, "=", *_]:
                put(tokens[0].start, "0; ")
            case ["IF" | "ELIF" | "ELSE" as word, *_, ":"]:
                put(tokens[0].start, word.lower())
            case ["property", name, ":"]:
                self._define(tokens, tokens[1], f"def {name}(self):", ["property"])
            case ["def", _, "(", *_] | ["async", "def", _, "(", *_]:
                self._rewrite_parameters(tokens, words.index("("))
            case [first, *_] if first in INTRODUCERS or (block.kind and (is_name(tokens[0]) or first == "(")):
                self._declare(tokens, block)

    def _declare(self, tokens: list[PythonToken], block: _Block) -> None:
        rest = tokens[next((at for at, token in enumerate(tokens) if token.text not in MODIFIERS), len(tokens)) :]
        words = [token.text for token in rest]
        is_operator = block.header is not None and any(token.text == "operator" and not token.depth for token in rest)
        if block.kind == "fused" or is_operator or not rest:
            self._replace(tokens, "0")
        elif words[0] in ("from", ":"):
            scope = words[3].strip("'\"").split("::") if words[2:3] == ["namespace"] and words[3:] else []
            self._open(
                tokens, "declarations", words[1].strip("'\"") if words[1:] else block.header, scope or block.scope
            )
        elif block.kind == "enum":
            self._rewrite_variables(tokens, rest, block)
        elif words[0] in TYPE_KEYWORDS and (":" in words or len(words) < 4 or words[2] in "(["):
            self._rewrite_type(tokens, rest, block)
        elif (opener := parameter_list(rest)) and tokens[0].text != "ctypedef":
            self._rewrite_function(tokens, rest, opener, block)
        else:
            self._rewrite_variables(tokens, rest, block)

    def _replace(self, tokens: list[PythonToken], text: str) -> None:
        self._rewriter.blank(tokens)
        self._rewriter.put(tokens[0].start, text, len(tokens[0].text))

    def _open(self, tokens: list[PythonToken], kind: str, header: str | None, scope: list[str]) -> None:
        self._replace(to_colon(tokens), "if 1:")
        self._groups.add(tokens[0].start[0])
        self._blocks.append(_Block(tokens[0].start[1], kind, header, scope))

    def _define(
        self,
        head: list[PythonToken],
        name: PythonToken,
        text: str,
        labels: list[str],
        origin: NativeOrigin | None = None,
    ) -> None:
        """Put `text` in the place of a head that holds no expression."""
        span = head[0].start, head[-2 if head[-1].text == ":" else -1].end
        self._definitions[head[0].start[0]] = CDeclaration([span], name.start, labels, origin)
        self._replace(head, text)

    def _rewrite_type(self, tokens: list[PythonToken], rest: list[PythonToken], block: _Block) -> None:
        kind, head = rest[0].text, to_colon(tokens)
        at = 1 + (kind == "enum" and len(rest) > 1 and rest[1].text in ("class", "struct"))
        while [token.text for token in rest[at + 1 : at + 2]] == ["."] and rest[at + 2 :]:
            at += 2
        if at >= len(rest) or not is_name(rest[at]):
            self._open(tokens, kind, block.header, block.scope)
            return
        name, origin, has_body = rest[at], _origin(block, rest[at:]), head[-1].text == ":"
        labels = ["enum"] * (kind == "enum") + ["alias"] * (kind == "fused") + ["prototype"] * (not has_body)
        self._define(head, name, f"class {name.text}:" + "0" * (not has_body), labels, origin)
        if kind != "enum" and [token.text for token in rest[at + 1 : at + 2]] == ["("]:
            bases = comma_separated(rest[at + 2 : closing(rest, at + 1)])
            self._definitions[tokens[0].start[0]].bases = [self._annotation(base) for base in bases]
        if kind != "class":
            scope = origin.qualified_name.split("::") if origin and (kind != "enum" or at > 1) else block.scope
            self._blocks.append(_Block(tokens[0].start[1], kind, block.header, scope))

    def _rewrite_function(self, tokens: list[PythonToken], rest: list[PythonToken], opener: int, block: _Block) -> None:
        at = max(index for index in range(opener) if is_name(rest[index]) and not rest[index].depth)
        name, head, closer = rest[at], to_colon(tokens), closing(rest, opener)
        has_body = head[-1].text == ":"
        span = tokens[0].start, head[-1 - has_body].end
        self._definitions[tokens[0].start[0]] = CDeclaration(
            [span], name.start, ["prototype"] * (not has_body), _origin(block, rest[at:]), self._annotation(rest[:at])
        )
        before = tokens[: tokens.index(rest[opener])]
        self._rewriter.blank(before)
        self._rewriter.put(
            tokens[0].start,
            f"def {name.text}",
            before[-1].end[1] - tokens[0].start[1] if name.start[0] == tokens[0].start[0] else 1,
        )
        self._rewrite_parameters(rest, opener)
        self._rewriter.blank(head[head.index(rest[closer]) + 1 : len(head) - has_body] if rest[closer] in head else [])
        if not has_body:
            self._rewriter.append(tokens[-1], ":0")
        elif block.kind:
            self._blocks.append(_Block(tokens[0].start[1], ""))

    def _rewrite_parameters(self, tokens: list[PythonToken], opener: int) -> None:
        for part in comma_separated(tokens[opener + 1 : closing(tokens, opener)]):
            words = [token.text if token.depth == part[0].depth else "" for token in part]
            end = next((at for at, word in enumerate(words) if word in (":", "=", ",")), len(part))
            if words[0] not in ("*", "**", "/") and end:
                declarator = part[: end - 2 if words[end - 2 : end] in (["not", "None"], ["or", "None"]) else end]
                name = self._keep_name(part[:end], declared_name(declarator))
                if name is None:
                    self._rewriter.put(part[0].start, "_")
                else:
                    self._types[name.start] = part[: part.index(name)]

    def _rewrite_variables(self, tokens: list[PythonToken], rest: list[PythonToken], block: _Block) -> None:
        """`T a = 1, *b` becomes `0; a = 1; b`, since a statement has to start where its line does."""
        shared: list[PythonToken] = []
        labels = ["alias"] * (tokens[0].text == "ctypedef") + [t.text for t in tokens[:3] if t.text == "readonly"]
        for part in comma_separated(rest):
            declarator = list(takewhile(lambda token: token.depth or token.text not in ("=", ","), part))
            name = self._keep_name(declarator, declared_name(declarator))
            if name is None:
                self._replace(tokens, "0")
                place = self._builder.summary.path, tokens[0].start[0]
                self.diagnostics.append(Diagnostic(*place, "warning", "this declaration was not understood"))
                return
            spans = [(tokens[0].start, shared[-1].end)] if shared else []
            spans.append((tokens[0].start if part[0] is rest[0] else part[0].start, declarator[-1].end))
            if part[0] is rest[0]:
                shared = [t for t in tokens[: tokens.index(name)] if t.depth or t.text not in ("*", "**", "(")]
            origin = _origin(block, part[part.index(name) :])
            self._variables[name.start] = CDeclaration(spans, name.start, labels, origin, self._annotation(shared))
            if part[-1].text == "," and not part[-1].depth:
                self._rewriter.put(part[-1].start, ";")
        first = next(token for token in tokens if token.start in self._variables)
        if first is not tokens[0]:
            self._rewriter.blank(tokens[: tokens.index(first)])
            self._rewriter.put(tokens[0].start, "0;")

    def _keep_name(self, tokens: list[PythonToken], name: PythonToken | None) -> PythonToken | None:
        at = tokens.index(name) if name else len(tokens)
        self._rewriter.blank(tokens[:at])
        self._rewriter.blank(tokens[at + 1 :])
        return name

    def _annotation(self, tokens: list[PythonToken]) -> ast.expr | None:
        name = type_name(tokens)
        return placed_expression(self._builder, name[0].start, name[-1].end) if name else None

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, ast.expr):
            return node
        self.generic_visit(node)
        builder = self._builder
        match node:
            case ast.If() if node.lineno in self._groups:
                return node.body
            case ast.arg() if tokens := self._types.get(builder.start(node)):
                node.annotation = self._annotation(tokens)
            case ast.FunctionDef() | ast.ClassDef() if declared := self._definitions.get(node.lineno):
                builder.c_declarations[node] = declared
                if isinstance(node, ast.FunctionDef):
                    node.returns = declared.annotation
                else:
                    node.bases = [base for base in declared.bases if base]
            case ast.Expr(ast.Name() as name) | ast.Assign([ast.Name() as name]) if declared := self._variables.get(
                builder.start(name)
            ):
                value = node.value if isinstance(node, ast.Assign) else None
                node = ast.copy_location(ast.AnnAssign(name, declared.annotation, value, 1), node)  # type: ignore[arg-type]
                builder.c_declarations[node] = declared
        return node


def _origin(block: _Block, tokens: list[PythonToken]) -> NativeOrigin | None:
    """`tokens` start at the name. A string behind it is the name in C."""
    if block.header is None:
        return None
    stated = next((token.text[1:-1] for token in tokens[1:2] if token.text[0] in "'\""), "")
    return NativeOrigin(block.header, stated or "::".join([*block.scope, tokens[0].text]))
