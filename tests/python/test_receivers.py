"""The type of a receiver decides which `run` a call means."""

from textwrap import dedent

import pytest

PRELUDE = """
import asyncio, contextlib, copy, dataclasses, functools, typing as t
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import *
T = TypeVar("T")
class A:
    def run(self): ...
class B:
    def run(self): ...
"""

ONLY_A = [
    # Flow.
    "def f():\n x = B()\n x = A()\n x.run()",
    "def f():\n x = A()\n x.run()\n x = B()",
    "def f(c):\n x = A()\n if c:\n  x = B()\n  return\n x.run()",
    "def f(c):\n x = None\n if c: x = A()\n x.run()",
    "def f():\n b, a = B(), A()\n a.run()",
    "def f():\n a, b = B(), A()\n a, b = b, a\n a.run()",
    "def f():\n *_, last = B(), B(), A()\n last.run()",
    "def f():\n x = B()\n while True:\n  x = A()\n  break\n x.run()",
    "def f():\n if x := A(): x.run()",
    "def f():\n x = B()\n x = A()\n return lambda: x.run()",
    "def f():\n try: x = A()\n except OSError: raise\n x.run()",
    "x = B()\nx = A()\ndef f(): x.run()",
    # Narrowing.
    "def f(x):\n if isinstance(x, A): x.run()",
    "def f(x: A | B):\n if isinstance(x, B): return\n x.run()",
    "def f(x):\n assert isinstance(x, A)\n x.run()",
    "def f(x): return isinstance(x.y, A) and x.y.run()",
    "def f(x):\n if not isinstance(x, A): x = A()\n x.run()",
    "def f(xs): return [x.run() for x in xs if isinstance(x, A)]",
    "def f(x):\n match x:\n  case A(): x.run()",
    "def f(x):\n match x:\n  case [A() as a, B()]: a.run()",
    "def f():\n try: pass\n except A as error: error.run()",
    "def f(x): cast('A', x).run()",
    # Annotations.
    "def f(x: 'A | None'): x.run()",
    "def f(x: t.Union[A, None]): x.run()",
    "def f(x: Annotated[A, B]): x.run()",
    "def f(x: A | str): x.run()",
    "def f(x: type[A]): x().run()",
    "def f(x: Callable[[B], A]): x(1).run()",
    "def f(*xs: A): xs[0].run()",
    "def f(**xs: A): xs['k'].run()",
    "def f(g):\n x: A = g()\n x.run()",
    "def f(g):\n x: A\n for x in g: x.run()",
    "Alias = Optional['A']\ndef f(x: Alias): x.run()",
    "Alias: TypeAlias = 'list[A]'\ndef f(x: Alias): x[0].run()",
    "Id = NewType('Id', A)\ndef f(x: Id): x.run()",
    "U = TypeVar('U', bound='A')\ndef f(x: U): x.run()",
    "X: Final = A()\ndef f(): X.run()",
    # Containers.
    "def f(x: dict[B, A]):\n for k, v in x.items(): v.run()",
    "def f(x: Mapping[A, B]):\n for k in x: k.run()",
    "def f(x: dict[str, list[A]]): x.get('k')[-1].run()",
    "def f(x: tuple[B, A]): x[1].run()",
    "def f(x: tuple[A, ...]): x[3].run()",
    "def f(x: Sequence[A]):\n for i, a in enumerate(reversed(x[1:])): a.run()",
    "def f(x: list[A], y: list[B]):\n for b, a in zip(y, sorted(x)): a.run()",
    "def f(x: set[A]): next(iter(x)).run(); max(x).run()",
    "def f():\n xs = []\n xs.append(A())\n xs.pop().run()",
    "def f():\n xs = {k: A() for k in 'ab'}\n [v.run() for v in xs.values()]",
    "def f(): defaultdict(A)['k'].run()",
    "class L(list[A]): ...\ndef f(x: L):\n for a in x: a.run()",
    "class P(NamedTuple):\n b: B\n a: A\ndef f(p: P):\n b, a = p\n a.run()",
    "class D(TypedDict):\n a: A\n b: B\ndef f(d: D): d['a'].run()",
    "def f(x: list[A]): sorted(x, key=lambda a: a.run())",
    "def f(x: list[A]): x.sort(key=lambda a: a.run())",
    "def f(x: list[A]): map(lambda a: a.run(), x)",
    "async def f(x: asyncio.Queue[A]): (await x.get()).run()",
    # Results.
    "def g(): return A()\ndef f(): g().run()",
    "def g(n): return g(n - 1) if n else A()\ndef f(): g(3).run()",
    "def g(): yield A()\ndef f():\n for a in g(): a.run()",
    "@functools.lru_cache(None)\ndef g() -> A: ...\ndef f(): g().run()",
    "@contextlib.contextmanager\ndef g() -> Iterator[A]: yield\ndef f():\n with g() as a: a.run()",
    "@contextlib.asynccontextmanager\nasync def g(): yield A()\nasync def f():\n async with g() as a: a.run()",
    "async def g() -> AsyncIterator[A]: yield\nasync def f():\n async for a in g(): a.run()",
    "async def g() -> A: ...\nasync def f(): (await asyncio.create_task(g())).run()",
    "def f(): functools.partial(A)().run(); copy.deepcopy(A()).run()",
    "@overload\ndef g(x: int) -> B: ...\n@overload\ndef g(x: str) -> A: ...\ndef f(): g('s').run()",
    "@overload\ndef g(x: Literal[True]) -> B: ...\n@overload\ndef g(x: bool) -> A: ...\ndef f(): g(False).run()",
    # Generics.
    "def g(x: list[T]) -> T: ...\ndef f(): g([A()]).run()",
    "def g(kind: type[T]) -> T: ...\ndef f(): g(A).run()",
    "class Box(Generic[T]):\n def get(self) -> T: ...\ndef f(x: Box[A]): x.get().run()",
    "class Box(Generic[T]):\n def __init__(self, item: T): self.item = item\ndef f(): Box(A()).item.run()",
    "class Box(Generic[T]):\n item: T\nclass Sub(Box[A]): ...\ndef f(): Sub().item.run()",
    # Members.
    "class C:\n @property\n def a(self) -> A: ...\ndef f(): C().a.run()",
    "class C:\n @functools.cached_property\n def a(self): return A()\ndef f(): C().a.run()",
    "class C:\n def get(self): return A()\n a = property(get)\ndef f(): C().a.run()",
    "class C:\n def __init__(self, a: A): self.a = a\nclass D(C): ...\ndef f(d: D): d.a.run()",
    "class C:\n def __init__(self): self.a = None\n def open(self): self.a = A()\ndef f(): C().a.run()",
    "class C:\n def __init__(self): self.xs = []\n def add(self, a: A): self.xs.append(a)\ndef f(): C().xs[0].run()",
    "@dataclasses.dataclass\nclass C:\n a = dataclasses.field(default_factory=A)\ndef f(): C().a.run()",
    "class Base:\n def me(self): return self\nclass C(Base, A): ...\ndef f(): C().me().run()",
    "class Base:\n @classmethod\n def make(cls) -> Self: ...\nclass C(Base, A): ...\ndef f(): C.make().run()",
    "class Base:\n @classmethod\n def make(cls): return cls()\nclass C(Base, A): ...\ndef f(): C.make().run()",
    "class C(A):\n def __enter__(self): return self\ndef f():\n with C() as c: c.run()",
    "class C:\n def __iter__(self): return self\n def __next__(self) -> A: ...\ndef f():\n for a in C(): a.run()",
    "class C:\n def __getitem__(self, i) -> A: ...\ndef f(): C()[0].run()",
    "class C:\n def __call__(self) -> A: ...\ndef f(): C()().run()",
    "class C:\n def __rmul__(self, k) -> A: ...\ndef f(): (2 * C()).run()",
    "class D:\n def __get__(self, o, c) -> A: ...\nclass C:\n a = D()\ndef f(): C().a.run()",
    "class N:\n next: 'N'\n a: A\ndef f(n: N):\n while n: n = n.next\n n.a.run()",
    "def f():\n class Local(A): ...\n Local().run()",
    "def f(): getattr(A(), 'run')()",
    "def f(): A.run(B())",
    "class Meta(type, A): ...\nclass C(metaclass=Meta): ...\nclass D(C): ...\ndef f(): D.run()",
    "class C(dict, Generic[T], A): ...\ndef f(): C().run()",
]

EITHER = [
    "def f(more: dict[str, B]):\n x = {'k': A()}\n x.update(more)\n x['j'].run()",
    "def safe(g):\n def wrapper(): return B()\n return wrapper\n@safe\ndef g() -> A: ...\ndef f(): g().run()",
    "def f(x: A | B): x.run()",
    "def f(c):\n x = A()\n if c: x = B()\n x.run()",
    "def f(xs):\n x = A()\n for _ in xs:\n  x.run()\n  x = B()",
    "def f():\n for x in [A(), B()]: x.run()",
    "def f():\n x = A()\n def swap():\n  nonlocal x\n  x = B()\n swap()\n x.run()",
    "def f():\n x = A()\n try:\n  x = B()\n  print()\n except OSError: x.run()",
    "x = A()\ndef swap():\n global x\n x = B()\ndef f(): x.run()",
]

NEITHER = [
    "import threading\nclass C(threading.Thread, A): ...\ndef f(): C().run()",
    "def f(x: list[A], g): g(x, key=lambda a: a.run())",
    "def f(x): x.run()",
    "def f(x: Any): x.run()",
    "def f(g):\n x = A()\n x = g()\n x.run()",
    "def f(xs: list[A]): xs.run()",
    "def f(x):\n if isinstance(x, A): pass\n x.run()",
    "def f(x, y):\n if isinstance(x, A):\n  x = y\n  x.run()",
    "async def g() -> A: ...\ndef f(): g().run()",
    "import outside\ndef f(): outside.A().run()",
    "def f(xs):\n x = A()\n return [x.run() for x in xs]",
]


@pytest.mark.parametrize("code", ONLY_A)
def test_the_type_is_known(check, code):
    check(PRELUDE + code, "ref m.f -> m.A.run\nnoref m.f -> m.B.run")


@pytest.mark.parametrize("code", EITHER)
def test_two_types_give_candidates(check, code):
    check(PRELUDE + code, "candidate m.f -> m.A.run\ncandidate m.f -> m.B.run")


@pytest.mark.parametrize("code", NEITHER)
def test_an_unknown_receiver_gives_no_link(check, code):
    check(PRELUDE + code, "noref m.f -> m.A.run\nnoref m.f -> m.B.run")


@pytest.mark.parametrize("code", ["def f(x=A()): x.run()", "def f(x): (x or A()).run()"])
def test_a_receiver_that_may_be_anything_else_gives_a_candidate(check, code):
    check(PRELUDE + code, "candidate m.f -> m.A.run")


def test_self_cls_and_super(check):
    check(
        PRELUDE
        + dedent("""
        class Left(A): ...
        class Right(A):
            def run(self): ...
        class Both(Left, Right):
            def run(this): super().run()
            def skip(self): super(Right, self).run()
            def nested(self): return lambda: self.run()
            @staticmethod
            def static(self): self.run()
            def by_type(self): type(self).static(1); self.__class__.skip(self)
        """),
        """
        ref m.Both.run -> m.Right.run
        noref m.Both.run -> m.A.run
        overrides m.Both.run -> m.Right.run
        ref m.Both.skip -> m.A.run
        ref m.Both.nested -> m.Both.run
        noref m.Both.static -> m.Both.run
        ref m.Both.by_type -> m.Both.static
        ref m.Both.by_type -> m.Both.skip
        """,
    )


def test_syntax_calls_special_methods(check):
    methods = ["init", "call", "add", "neg", "eq", "len", "contains", "getitem", "setitem", "iter", "enter", "exit"]
    check(
        "class V:\n"
        + "".join(f" def __{name}__(self, *args): ...\n" for name in [*methods, "sub"])
        + "def f():\n v = V()\n v(); v + 1; -v; v != 1; len(v); 1 in v; v[0]; v[0] = 1; [*v]\n with v: pass",
        "\n".join(
            [*(f"calls m.f -> m.V.__{name}__" for name in methods), "calls m.f -> m.V", "noref m.f -> m.V.__sub__"]
        ),
    )


def test_a_call_through_a_name_that_is_no_function(check):
    check(
        """
        def work(): ...
        def other(): ...
        alias = work
        TABLE = {"a": work, "b": other}
        def f(): alias()
        def g(key): TABLE[key]()
        def h(): return map(work, [])
        """,
        "uses m.f -> m.alias\ncalls m.f -> m.work\nref m.f -> m.work\ncandidate m.g -> m.other\nuses m.h -> m.work",
    )


def test_an_unknown_base_may_define_the_name_first(check):
    code = "import outside\nclass C(outside.Base, A): ...\nclass D(A, outside.Base): ...\n"
    check(PRELUDE + code + "def f(): C().run()\ndef g(): D().run()", "candidate m.f -> m.A.run\nref m.g -> m.A.run")


def test_a_constant_key_leads_to_its_own_entry(check):
    check(
        """
        def work(): ...
        def other(): ...
        def late(): ...
        TABLE = {"a": work, "b": other}
        OPEN = {"a": work, input(): other}
        TABLE["c"] = late
        def f(): TABLE["a"]()
        def g(): TABLE.get("c")()
        def h(): OPEN["a"]()
        """,
        "calls m.f -> m.work\nnoref m.f -> m.other\nmaybe m.g -> m.late\nnoref m.g -> m.work\ncandidate m.h -> m.other",
    )
