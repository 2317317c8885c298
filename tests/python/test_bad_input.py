"""Broken, odd and extreme files cost no other file anything."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.frontends.python import extract

NEIGHBOUR = {"good.py": "def a(): ...\ndef b(): a()"}
HOLDS = "ref good.b -> good.a\n"


def test_a_syntax_error_costs_only_its_definition(check):
    index = check(
        {
            "m.py": """
                def before(): ...
                class C:
                    def broken(self):
                        return 1 +
                    def whole(self): after()
                print "old"
                def after(): before()
            """,
            "use.py": "from m import after\ndef f(): after()",
        },
        "nosymbol m.C.broken\nref m.C.whole -> m.after\nref m.after -> m.before\nref use.f -> m.after",
    )
    found = [(each.severity, index.lines("m.py")[each.line - 1].strip()) for each in index.diagnostics]
    assert found == [("error", "return 1 +"), ("error", 'print "old"')]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"x = 1\n# caf\xe9\n", "cannot decode"),
        (b"# coding: nonesuch\n", "cannot decode"),
        (b"# coding: hex\n", "cannot decode"),
        (b"x = " + b"(" * 5000 + b")" * 5000, "nested"),
        (b"x = " + b"-" * 50000 + b"1", "nested"),
        (b"x = y" + b".z()" * 50000, "nested"),
        (b"x = '''never closed\n", "syntax error"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_unreadable_file_gets_a_diagnostic_and_a_source(check, content, message):
    index = check({**NEIGHBOUR, "m.py": content}, f"{HOLDS}symbol m module\ndiagnostic m.py '{message}'")
    assert index.lines("m.py")


@pytest.mark.parametrize(
    "body",
    [
        "return " + " + ".join(["target()"] * 3000),
        "if x == 0: pass\n" + "".join(f" elif x == {n}: pass\n" for n in range(900)) + " else: target()",
        "x = [target]\n" + " x = [x, (x, x), {1: x}]\n" * 300 + " x[0]()",
        "x = C()\n" + " x = x.again() if x else x\n" * 1000 + " target()",
        "while x:\n  x = (x, [x]); x[0].again()\n target()",
    ],
    ids=["sum", "elif", "containers", "rebinding", "growing"],
)
def test_long_and_deep_code_is_followed(check, body):
    index = check(
        f"def target(): ...\nclass C:\n def again(self): return self\ndef f(x):\n {body}", "ref m.f -> m.target"
    )
    assert [each.severity for each in index.diagnostics] in ([], ["note"])


def test_a_value_that_is_given_up_is_reported(check):
    handlers = "".join(f"def h{number}(): ...\n" for number in range(70))
    table = ", ".join(f"h{number}" for number in range(70))
    chain = "".join(f" x{number + 1} = [x{number}]\n" for number in range(300))
    check(
        {"wide.py": f"{handlers}def f(i): [{table}][i]()", "deep.py": f"def f(x0: int):\n{chain} x300.pop()"},
        "diagnostic wide.py 'more than 64 things'\ndiagnostic deep.py 'more than 200 others'",
    )


def test_a_file_with_too_many_errors_says_that_it_is_left_out(check):
    check("def f(): ...\n" + "print 1\n" * 30, "nosymbol m.f\ndiagnostic m.py 'left out after 20 syntax errors'")


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_and_a_byte_order_mark(check, line_end):
    text = b'\xef\xbb\xbfdef a():\n\t"""One\n\ttwo."""\n\x0c\ndef b():\n\ta()\n'.replace(b"\n", line_end)
    check({"m.py": text}, "ref m.b -> m.a at 6\ndoc m.a 'One two.'")


def test_the_code_is_never_run(check, tmp_path):
    check(f"open({str(tmp_path / 'ran')!r}, 'w')\n'\\ud800'\ndef f(): '\\ud800 \\d'", "symbol m.f function")
    assert not (tmp_path / "ran").exists()


def test_workers_give_what_one_process_gives(analyse, monkeypatch):
    in_process = list(analyse(NEIGHBOUR).index.references())
    monkeypatch.setattr(extract, "SMALL_BYTES", 0)
    assert list(analyse(NEIGHBOUR).index.references()) == in_process != []


NAMES = st.sampled_from(["a", "b", "C", "m", "n"])
LINES = st.builds(
    str.format,
    st.sampled_from(
        [
            "from m import {0} as {1}",
            "from n import *",
            "import {0} as {1}",
            "{0} = {1}.{2}({0})[{1}]",
            "{0}: {1}[{2}] = [{0}, {1}]",
            "def {0}({1}: {2}): return {1}.{0}(), {2}()",
            "class {0}({1}, {2}):\n def __init__(self): self.{1} = self.{2}\n def {2}(self): return super().{2}()",
            "class {0}({1}[{0}]):\n class {1}({0}): {2} = {1}",
            "for {0} in {1}: {1} = {0}.{2}",
            "@{1}\ndef {0}(): yield from {2}",
            "__all__ = {0}.__all__ + ['{1}']",
        ]
    ),
    NAMES,
    NAMES,
    NAMES,
)


@given(st.lists(LINES, max_size=8), st.lists(LINES, max_size=8))
def test_tangled_modules_name_only_symbols_that_exist(analyse, first, second):
    index = analyse({"m.py": "\n".join(first), "n.py": "\n".join(second)}).index
    ids = {symbol.id for symbol in index.symbols()}
    assert {end for reference in index.references() for end in (reference.source, reference.target)} <= ids | {""}
    assert {base.target for symbol in index.symbols() for base in symbol.bases} <= ids | {None}
