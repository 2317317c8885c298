"""Which binding of a name a use means."""

import pytest

TARGET = "def target(): ...\n"


@pytest.mark.parametrize(
    "code",
    [
        "def f(*target): target()",
        "def f(*, target): target()",
        "def f():\n target()\n target = 1",
        "def f(x):\n for target in x: target()",
        "def f(x):\n with x as (a, target): target()",
        "def f():\n try: pass\n except Exception as target: print(target)",
        "def f(x):\n match x:\n  case {'a': [1, *target]}: print(target)",
        "def f(x):\n if (target := x): target()",
        "def f(x):\n [(target := y) for y in x]\n target()",
        "def f():\n import os as target\n target()",
        "def f():\n def target(): ...\n target()",
        "def f():\n class target: ...\n target()",
        "def f(): return lambda target: target()",
        "def f(target):\n def inner(): target()",
        "def f():\n def inner(): target()\n target = 1",
        "def f(target):\n def inner():\n  nonlocal target\n  target()",
        "def f(target):\n class C:\n  def m(self): target()",
        "def f(x): return {target: 1 for _, target in x}",
        "def f(x): return [lambda: target() for target in x]",
        "def f(x): x.target(); x(target=1); 'target()'",
        "def f():\n target: int\n print(target)",
    ],
)
def test_a_local_name_hides_the_modules(check, code):
    check(TARGET + code, "noref m.f -> m.target")


@pytest.mark.parametrize(
    "code",
    [
        "def f(target=target): ...",
        "def f(): return [target for target in target()]",
        "def f():\n class C:\n  target = 1\n  def m(self): target()",
        "def f():\n class C:\n  target = 1\n  ys = [target() for _ in 'a']",
        "def f(target):\n def inner():\n  global target\n  target()",
        "def f():\n def inner(target): ...\n target()",
        "def f(): return f'{1:{target()}}'",
        "def f(): return f'''a\n  {target()}'''",
        "def f(x: 'list[target]'): ...",
        "def f():\n x = None  # type: target",
        "@target\ndef f(): ...",
        "def f():\n alias = target\n alias()",
        "def f(): return lambda x=target: x",
        "def f(x):\n try: return 1\n finally: target()",
        "def f(x):\n match x:\n  case 1 if target(): pass",
        "async def f(x):\n async with x: [y async for y in target()]",
    ],
)
def test_the_modules_name_is_reached(check, code):
    check(TARGET + code, "ref m.f -> m.target")


def test_class_bodies(check):
    check(
        """
        SIZE = 1
        def helper(): ...
        class C:
            before = SIZE
            SIZE = 2
            after = SIZE
            def helper(self, size=SIZE): return helper(), SIZE
            class Inner:
                value = SIZE
        """,
        """
        ref m.C.before -> m.SIZE
        ref m.C.after -> m.C.SIZE
        noref m.C.after -> m.SIZE
        ref m.C.helper -> m.helper
        noref m.C.helper -> m.C.helper
        ref m.C.helper -> m.C.SIZE
        ref m.C.helper -> m.SIZE
        ref m.C.Inner.value -> m.SIZE
        """,
    )


def test_a_module_may_rebind_an_import_or_a_builtin(check):
    check(
        {
            "base.py": "class Net:\n  def run(self): ...\ndef step(): ...",
            "m.py": """
                from base import Net, step
                FIRST = step()
                def step(): ...
                def open(): ...
                class Net(Net):
                    def go(self): self.run(); step(); open()
                def setup():
                    global engine
                    engine = Net()
                def use(): engine.go()
            """,
        },
        """
        ref m -> base.step
        noref m -> m.step
        base m.Net -> base.Net
        ref m.Net.go -> base.Net.run
        ref m.Net.go -> m.step
        noref m.Net.go -> base.step
        ref m.Net.go -> m.open
        symbol m.engine variable
        ref m.use -> m.Net.go
        """,
    )


def test_private_names_belong_to_their_class(check):
    check(
        """
        class A:
            def __step(self): ...
            def run(self): self.__step()
        class B(A):
            def __step(self): ...
            def go(self): self.__step()
        class C(A):
            def go(self): self.__step()
        """,
        "ref m.A.run -> m.A.__step\nref m.B.go -> m.B.__step\nnoref m.C.go -> m.A.__step",
    )


def test_columns_count_characters(check):
    index = check("class Ä:\n  def é(self): ...\ndef f(x: 'Ä'): return '🚀', x.é(), f'ß{x.é}'", "ref m.f -> m.Ä.é")
    lines = index.lines("m.py")
    assert [lines[r.line - 1][r.column : r.column + r.length] for r in index.references()] == ["Ä", "é", "é"]
