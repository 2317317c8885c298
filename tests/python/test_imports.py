"""Module names, and imports of every form."""

import pytest


def test_every_form_of_import(check):
    check(
        {
            "pkg/__init__.py": "from .sub.leaf import leaf\nfrom . import other as renamed",
            "pkg/other.py": "def helper(): ...",
            "pkg/sub/__init__.py": "",
            "pkg/sub/leaf.py": "from ..other import helper as h\ndef leaf(): h()",
            "use.py": """
                import importlib
                import pkg.sub.leaf
                import pkg.sub.leaf as module
                from pkg import renamed, sub
                def dotted(): pkg.sub.leaf.leaf()
                def aliased(): module.leaf()
                def through_package(): renamed.helper(); sub.leaf.leaf()
                def local():
                    from pkg.other import helper as leaf
                    leaf()
                def by_text(): importlib.import_module("pkg.other").helper()
            """,
        },
        """
        calls pkg.sub.leaf.leaf -> pkg.other.helper
        ref use.dotted -> pkg.sub.leaf.leaf
        ref use.aliased -> pkg.sub.leaf.leaf
        ref use.through_package -> pkg.other.helper
        ref use.through_package -> pkg.sub.leaf.leaf
        ref use.local -> pkg.other.helper
        noref use.local -> pkg.sub.leaf.leaf
        ref use.by_text -> pkg.other.helper
        includes use.py -> pkg/sub/leaf.py
        includes use.py -> pkg/other.py
        includes pkg/__init__.py -> pkg/other.py
        """,
    )


def test_a_function_may_hide_the_module_that_it_comes_from(check):
    check(
        {
            "pkg/__init__.py": "from .gemm import gemm",
            "pkg/gemm.py": "def gemm(): ...\ndef other(): ...",
            "use.py": "import pkg\nfrom pkg.gemm import other\ndef f(): pkg.gemm(); other()",
        },
        "calls use.f -> pkg.gemm.gemm\nref use.f -> pkg.gemm.other\nnoref use.f -> pkg.gemm",
    )


def test_star_imports_follow_order_and_all(check):
    check(
        {
            "p/__init__.py": "from .a import *\nfrom . import a\n__all__ = ['own'] + a.__all__\ndef own(): ...",
            "p/a.py": "__all__ = ['one']\n__all__ += ['_two']\ndef one(): ...\ndef _two(): ...\ndef three(): ...",
            "q.py": "def one(): ...\ndef late(): ...\ndef _hidden(): ...",
            "use.py": """
                def one(): ...
                def three(): ...
                from q import *
                from p import *
                def late(): ...
                def f(): one(); _two(); three(); late(); own(); _hidden()
            """,
        },
        """
        ref use.f -> p.a.one
        noref use.f -> use.one
        noref use.f -> q.one
        ref use.f -> p.a._two
        ref use.f -> use.three
        ref use.f -> use.late
        noref use.f -> q.late
        ref use.f -> p.own
        noref use.f -> q._hidden
        """,
    )


def test_import_cycles_end(check):
    check(
        {
            "a.py": "from b import *\nfrom b import ghost\ndef fa(): fb(); ghost()\nclass A(B): ...",
            "b.py": "from a import *\nfrom a import ghost\ndef fb(): fa()\nclass B(A):\n  def m(self): self.n()",
        },
        "ref a.fa -> b.fb\nref b.fb -> a.fa\nbase a.A -> b.B",
    )


def test_a_fallback_import_is_a_candidate(check):
    check(
        {
            "fast.py": "def f(): ...",
            "slow.py": "def f(): ...\ndef g(): ...",
            "use.py": """
                try:
                    from fast import f
                    import fast as engine
                except ImportError:
                    from slow import f
                    import slow as engine
                try:
                    from absent import g
                except ImportError:
                    from slow import g
                def direct(): f(); g()
                def through_module(): engine.f()
            """,
        },
        """
        ref use.direct -> fast.f
        candidate use.direct -> slow.f
        ref use.direct -> slow.g
        ref use.through_module -> fast.f
        candidate use.through_module -> slow.f
        """,
    )


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"src/acme/tools/x.py": ""}, "acme.tools.x"),
        ({"src/acme/tools/__init__.py": ""}, "acme.tools"),
        ({"src/__init__.py": "", "src/x.py": "", "main.py": "import src.x"}, "x"),
        ({"python/pkg/__init__.py": "", "python/pkg/data/x.py": ""}, "pkg.data.x"),
        ({"bindings/pkg/__init__.py": ""}, "pkg"),
        ({"acme/tools/__init__.py": "", "main.py": "import acme.tools"}, "acme.tools"),
        (
            {"plugins/audio/x.py": "", "plugins/audio/y.py": "", "main.py": "from plugins.audio import y"},
            "plugins.audio.x",
        ),
        ({"tools/x.py": "import y", "tools/y.py": ""}, "x"),
        ({"my-tools/x.py": ""}, "x"),
        ({"examples/x.py": ""}, "examples.x"),
        ({"ns/a/x.py": "from ..b import y", "ns/b/y.py": ""}, "ns.b.y"),
        ({"__init__.py": "", "x.py": ""}, "project.x"),
        ({"pkg-stubs/__init__.pyi": ""}, "pkg"),
    ],
)
def test_module_names(check, files, name):
    check(files, f"symbol {name} module")


def test_an_import_means_the_nearer_of_two_modules(check):
    check(
        {
            "a/util.py": "def f(): ...",
            "a/first.py": "import util\ndef g(): util.f()",
            "b/util.py": "def f(): ...",
            "b/second.py": "from util import f\ndef g(): f()",
        },
        """
        ref first.g -> util.f@a/util.py
        noref first.g -> util.f@b/util.py
        ref second.g -> util.f@b/util.py
        noref second.g -> util.f@a/util.py
        """,
    )


def test_a_packages_module_does_not_hide_the_standard_library(check):
    check(
        {
            "pkg/__init__.py": "",
            "pkg/json.py": "def dumps(): ...",
            "pkg/use.py": "import json\nfrom . import json as own\ndef f(): json.dumps()\ndef g(): own.dumps()",
        },
        "noref pkg.use.f -> pkg.json.dumps\nref pkg.use.g -> pkg.json.dumps",
    )


def test_one_namespace_package_in_two_distributions(check):
    check(
        {
            "one/src/acme/a.py": "def f(): ...",
            "two/src/acme/b.py": "import acme.a\nfrom .a import f\ndef g(): acme.a.f()\ndef h(): f()",
        },
        "count acme 1\nref acme.b.g -> acme.a.f\nref acme.b.h -> acme.a.f",
    )


def test_public_names(check):
    index = check(
        {
            "pkg/__init__.py": "from ._impl import Pool, _make as make\nfrom .ops import *\nfrom .ops import kept",
            "pkg/_impl.py": "class Pool:\n  def clear(self): ...\ndef _make(): ...\ndef _inner(): ...",
            "pkg/ops/__init__.py": "from .gemm import matmul, kept, unlisted\n__all__ = ['matmul']",
            "pkg/ops/gemm.py": "def matmul(): ...\ndef kept(): ...\ndef unlisted(): ...",
            "script.py": "from pkg.ops.gemm import *",
        },
        "",
    )
    assert {s.qualified_name: s.public_name for s in index.symbols() if s.public_name} == {
        "pkg._impl.Pool": "pkg.Pool",
        "pkg._impl.Pool.clear": "pkg.Pool.clear",
        "pkg._impl._make": "pkg.make",
        "pkg.ops.gemm.matmul": "pkg.matmul",
        "pkg.ops.gemm.kept": "pkg.kept",
    }
    assert [index.named(f"pkg._impl.{name}")[0].access for name in ("_make", "_inner")] == ["public", "private"]


def test_import_module_with_a_package(check):
    use = "import importlib\ndef f(): importlib.import_module('.core', 'pkg').run()"
    check({"pkg/__init__.py": "", "pkg/core.py": "def run(): ...", "use.py": use}, "ref use.f -> pkg.core.run")


@pytest.mark.parametrize("star_import", ["from . import *", "from .m{before} import *"])
def test_star_imports_are_followed_through_any_number_of_modules(analyse, star_import):
    count = 1500
    files = {"pkg/__init__.py": "".join(f"from .m{number} import *\n" for number in range(count))}
    for number in range(count):
        line = star_import.format(before=max(number - 1, 0))
        files[f"pkg/m{number}.py"] = f"import os\n{line}\ndef f{number}(): return f0(os.sep)\n"
    index = analyse(files).index
    assert len(index.references_to("py:pkg.m0:f0")) == count
    assert index.symbol("py:pkg.m700:f700").public_name == "pkg.f700"
