import pytest

from tests.pages.reading import Pages

FILES = {
    "net/__init__.py": '"""Small networks."""\nfrom net._layers import Dense\n__all__ = ["Dense"]\n',
    "net/_layers.py": '''\
        import enum
        from net import _core

        class Mode(enum.Enum):
            TRAIN = 1

        class Layer:
            def forward(self, x): ...
            def reset(self): ...

        class Dense(Layer):
            """A full layer."""

            def __init__(self, size: int = 4):
                self.size = size

            def forward(self, x):
                return _core.relu(x)

            @property
            def mode(self) -> Mode:
                return Mode.TRAIN

            def _check(self): ...
    ''',
    "native/core.cpp": """\
        #include <pybind11/pybind11.h>
        /// Cuts off what is negative.
        float relu(float x) { return x < 0 ? 0 : x; }
        PYBIND11_MODULE(_core, m) { m.def("relu", &relu); }
    """,
}


@pytest.fixture(scope="module")
def pages(analyse):
    return Pages(analyse(FILES))


def test_no_link_is_broken(pages):
    assert pages.faults() == []


def test_a_class_goes_by_its_public_name_and_in_pythons_words(pages):
    page = pages["classes/net/_layers/Dense"]
    assert page.all("h1")[0].text == "net.Dense Class Reference"
    assert page.all("pre")[0].text == "from net import Dense"
    assert page.summaries == {"Methods": ["__init__", "forward"], "Properties": ["mode"], "Attributes": ["size"]}
    assert page.all(class_="dg-inherited")[0].names == ["reset"]
    assert page.member("forward()").facts["Overrides"] == "internal net._layers.Layer"
    assert page.member("mode").all("pre")[0].raw_text == "def mode(self) -> Mode"


def test_a_package_lists_what_it_exports(pages):
    assert pages["modules/net"].summaries["Classes"] == ["Dense"]
    assert pages["classes/net/_layers/Mode"].summaries == {"Members": ["TRAIN"]}


def test_pages_cross_the_binding_both_ways(pages):
    native = pages["files/native/core.cpp"].member("relu()")
    assert native.facts["In Python as"].endswith("_core.relu")
    assert "forward()" in native.fold("Referenced from Python by 1").links
    bound = pages["modules/net/_core"].member("relu()")
    assert "Cuts off what is negative." in bound.text
    assert "float relu(float x)" in [code.text for code in bound.all("pre")]


def test_a_package_lists_its_internal_modules_last(analyse):
    files = {f"pkg/{name}.py": "" for name in ("zoo", "_impl", "art")}
    page = Pages(analyse(files | {"pkg/__init__.py": "def run(): ..."}))["modules/pkg"]
    assert list(page.summaries.items()) == [
        ("Modules", ["art", "zoo"]),
        ("Functions", ["run"]),
        ("Internal Modules", ["_impl"]),
    ]


def test_the_code_of_a_bound_name_is_the_whole_call(analyse):
    module = """
        #include <pybind11/pybind11.h>
        int twice(int n);
        PYBIND11_MODULE(fast, m) {
          m.def("twice",
                &twice,
                pybind11::arg("n"));
        }
    """
    code = Pages(analyse({"fast.cpp": module}))["modules/fast"].member("twice()").fold("Code")
    assert code.text.endswith('m.def("twice", &twice, pybind11::arg("n"));')


def test_a_summary_cuts_a_long_signature_between_parameters(analyse):
    parameters = ", ".join(f"option_{n}: int = {n}" for n in range(40))
    page = Pages(analyse({"m.py": f"def tune({parameters}) -> str: ..."}))["modules/m"]
    assert page.all(class_="dg-summary")[0].text.endswith("option_16: int = 16, …) -> str")
    assert "option_39" in page.member("tune()").text


def test_the_home_page_lists_all_that_the_top_of_a_package_offers(analyse):
    classes = "".join(f"class C{n}: ...\n" for n in range(20))
    files = {f"top/{name}.py": classes for name in ("__init__", *"abcdefghij")}
    lists = Pages(analyse(files))["index"].all(class_="dg-contents")
    assert [len(each.all("dt")) for each in lists] == [20] + [6] * 10
