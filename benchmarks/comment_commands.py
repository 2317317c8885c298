"""The share of a tree's comment commands that are unknown or shown raw.

    python benchmarks/comment_commands.py FOLDER [SOURCE ...]

A command is `@word` or `\\word` at the start of a word, outside code and formulas. It is raw if it is still in the text
of the parsed comment, as each unknown one is.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from docgen.comments.parser import Parser
from docgen.config import Settings
from docgen.documentation.prose_files import dox_comments, is_markdown
from docgen.model.doc import Code, Element, Formula, Graph, Nodes, Parent
from docgen.model.symbols import RawComment
from docgen.pipeline import Analysis, analyse

COMMAND = re.compile(r"(?<![\w@\\])[@\\][A-Za-z]+")


def comments_of(analysis: Analysis) -> Iterator[RawComment]:
    """Those at symbols, those that stand alone, and those of `.dox` files."""
    for symbol in analysis.index.symbols():
        yield from symbol.comments
    for file in analysis.index.files():
        yield from file.comments
    for prose in analysis.tree.prose:
        if not is_markdown(prose.path):
            yield from (comment for comment, _ in dox_comments(prose.path, analysis.tree.text(prose.path)))


def commands_in(nodes: Nodes, literal: bool = False) -> Iterator[tuple[str, bool]]:
    """Each command in the text of a tree, and whether it stands in code or a formula."""
    for node in nodes:
        if isinstance(node, str):
            yield from ((command, literal) for command in COMMAND.findall(node))
        elif isinstance(node, Code | Formula | Graph):
            yield from commands_in((node.text,), literal=True)
        elif isinstance(node, Parent):
            yield from commands_in(node.children, literal or (isinstance(node, Element) and node.tag == "code"))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("sources", nargs="*", default=["."])
    options = arguments.parse_args()
    report(analyse(options.folder, Settings(sources=tuple(options.sources))))


def report(analysis: Analysis) -> None:
    parser = Parser({}, ())
    total, raw = 0, Counter[str]()
    for comment in {comment for comment in comments_of(analysis) if comment.style == "doxygen"}:
        text, _ = parser.unwrap(comment)
        left = list(commands_in(parser.parse(text)))
        total += len(COMMAND.findall(text.words)) - sum(literal for _, literal in left)
        raw.update(command for command, literal in left if not literal)
    print(f"{raw.total()} of {total:,} commands are unknown or raw: {raw.total() / max(total, 1):.2%}")
    print(", ".join(f"{command} ({count})" for command, count in raw.most_common(20)))


if __name__ == "__main__":
    main()
