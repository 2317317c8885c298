import pytest

from docgen.frontends.python_signatures import read_signature


def parts(declaration):
    return [(each.name, each.type.text, each.default) for each in declaration.parameters]


def test_a_function_is_cut_into_its_fields(analyse):
    source = """
class Box: ...
@retry(times=(1, 2))
@cache
async def pack(item: "Box", /, key=lambda a, b: (a, b), *rest: int, sep: str = ",)", **more) -> list[Box]: ...
"""
    symbols = {symbol.name: symbol for symbol in analyse({"m.py": source}).index.symbols()}
    declaration = symbols["pack"].declaration
    assert declaration.attributes == ["@retry(times=(1, 2))", "@cache"]
    assert (declaration.specifiers, declaration.keyword, declaration.name) == (["async"], "def", "pack")
    assert parts(declaration) == [
        ("item", '"Box"', ""),
        ("key", "", "lambda a, b: (a, b)"),
        ("*rest", "int", ""),
        ("sep", "str", '",)"'),
        ("**more", "", ""),
    ]
    assert declaration.type.text == "list[Box]"
    assert [(piece.text, piece.target) for piece in declaration.printed() if piece.target] == [
        ("Box", symbols["Box"].id)
    ] * 2


def test_a_long_decorator_is_cut_short_and_leaves_the_rest_whole(analyse):
    source = f"@tune(configs=[{'Config(size=1), ' * 100}])\ndef run(size: int = 2): ..."
    [run] = [symbol for symbol in analyse({"m.py": source}).index.symbols() if symbol.name == "run"]
    assert "…" in run.declaration.attributes[0] and len(run.declaration.text) < 500
    assert parts(run.declaration) == [("size", "int", "2")]


@pytest.mark.parametrize(
    ("text", "name_offset", "result", "parameters"),
    [
        ("def f[T: (int, str)](x: T) -> T", None, "T", [("x", "T", "")]),
        ("class A(B, metaclass=M)", None, "", []),
        ("size: dict[str, int]", 0, "dict[str, int]", []),
        (
            "cdef inline double* f(double[:, ::1] x not None, int *n=NULL) nogil",
            20,
            "double*",
            [("x", "double[:, ::1]", ""), ("n", "int *", "NULL")],
        ),
        (
            "add.out(Tensor(a!) self, *, int[2] size=[1, 2]) -> (Tensor, Tensor)",
            0,
            "(Tensor, Tensor)",
            [("self", "Tensor(a!)", ""), ("size", "int[2]", "[1, 2]")],
        ),
        ("def f(a[, b])", None, "", [("a", "", "")]),
    ],
)
def test_each_dialect_keeps_its_text(text, name_offset, result, parameters):
    declaration = read_signature(text, (), name_offset)
    assert (declaration.text, declaration.type.text, parts(declaration)) == (text, result, parameters)
