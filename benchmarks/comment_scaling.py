"""How the time to parse and write a hostile comment grows: linear time gives 8 for eight times the text.

python benchmarks/comment_scaling.py
"""

import gc
import time
from typing import Literal

from docgen.comments.brief import make_doc
from docgen.comments.doxygen.structure import split_subjects
from docgen.comments.parser import Parser
from docgen.model.symbols import RawComment
from docgen.render.prose import to_text

Style = Literal["doxygen", "plain", "docstring"]
STYLES: tuple[Style, ...] = ("doxygen", "plain", "docstring")
SMALL, FACTOR = 25_000, 8
NOTICEABLE_SECONDS = 0.02
UNITS = (
    *(" ", "\n", "*", "*a ", "_a ", "[", "[a](", "![", "`", "`a ", "~~~", "<", "<b>", "<ul><li>", "<!--", "&a", "("),
    *("- a\n", "> ", "> a\nb\n", "|a|\n|-|\n", "# a\n", "a. ", "http://a(", "\n\n    a", "$a ", "a::\n", "a\n---\n"),
    *("@", "@code ", "@f$", "@link a ", "@ref a(", "@param a ", "@note a\n", "@if a ", "@li ", "@pair{", "@pair{a,b}"),
    *(":a:`", ":param a: b\n", "Args:\n a: b\n", ".. note::\n", ">>> a\n", "== ==\n", "Note: a\n"),
)


def seconds(unit: str, size: int, style: Style) -> float:
    parser = Parser({"pair{2}": "\\1 \\2"}, ())
    words = "a\n" + unit * (size // len(unit)) + "a</b></ul>"
    started = time.process_time()
    text, _ = parser.unwrap(RawComment(words if style == "docstring" else f"/** {words}", "a.h", 1, style))
    list(split_subjects(text.words, ()))
    to_text(make_doc(parser.parse(text)).body)
    return time.process_time() - started


def main() -> None:
    gc.disable()
    seconds("<b>", 10, "doxygen")
    rows = []
    for unit in UNITS:
        for style in STYLES:
            small, large = seconds(unit, SMALL, style), seconds(unit, SMALL * FACTOR, style)
            gc.collect()
            if large > NOTICEABLE_SECONDS:
                rows.append((large / small, large, unit, style))
    for growth, large, unit, style in sorted(rows, reverse=True)[:10]:
        print(f"{growth:5.1f} times, {large:5.2f} s for {SMALL * FACTOR:,} characters of {unit!r} ({style})")


if __name__ == "__main__":
    main()
