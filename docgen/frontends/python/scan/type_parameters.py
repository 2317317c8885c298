"""The generic syntax of Python 3.12, for an interpreter that lacks it."""

import ast
from types import SimpleNamespace

from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.frontends.python.scan.quoted import placed_expression
from docgen.frontends.python.scan.rewriting import PythonToken, Rewriter, closing, comma_separated, logical_lines


class TypeAlias(ast.stmt):
    """As in the `ast` of Python 3.12."""

    _fields = ("name", "value")


class TypeParameters(ast.NodeTransformer):
    """`text` is the source without that syntax. Visiting its tree puts the syntax back."""

    def __init__(self, builder: SummaryBuilder, text: str) -> None:
        self._builder = builder
        self._parameters: dict[int, list[list[PythonToken]]] = {}
        self._aliases: set[int] = set()
        rewriter = Rewriter(text)
        for tokens in logical_lines(text):
            match [token.text for token in tokens[:4]]:
                case ["type", name, "=" | "[", *_] if name.isidentifier():
                    self._aliases.add(tokens[0].start[0])
                    rewriter.put(tokens[0].start, "0;  ")
                    opener = 2
                case ["def" | "class", _, "[", *_] | ["async", "def", _, "["]:
                    opener = 2 + (tokens[0].text == "async")
                case _:
                    continue
            if tokens[opener].text == "[":
                brackets = tokens[opener : closing(tokens, opener) + 1]
                self._parameters[tokens[0].start[0]] = comma_separated(brackets[1:-1])
                rewriter.blank(brackets)
        self.text = rewriter.text()

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Assign) and node.lineno in self._aliases:
            node = ast.copy_location(TypeAlias(name=node.targets[0], value=node.value), node)  # type: ignore[call-arg]
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | TypeAlias):
            vars(node)["type_params"] = [self._parameter(tokens) for tokens in self._parameters.get(node.lineno, ())]
        return node if isinstance(node, ast.expr) else self.generic_visit(node)

    def _parameter(self, tokens: list[PythonToken]) -> SimpleNamespace:
        head = [token for token in tokens if token.text not in ("*", "**")] or tokens
        end = next((at for at, token in enumerate(head) if token.text in "=," and token.depth == 1), len(head))
        bound = head[2:end]
        return SimpleNamespace(
            name=head[0].text, bound=placed_expression(self._builder, bound[0].start, bound[-1].end) if bound else None
        )
