"""The idioms of pybind11 and nanobind, read with the real headers and with the stand-ins."""

import sysconfig
from pathlib import Path
from textwrap import dedent

import nanobind
import pybind11
import pytest

from tests.python.bound_library import GEO_H
from tests.support.expectations import unmet

HEADS = {
    "pybind11": """
        #include <pybind11/pybind11.h>
        #include <pybind11/operators.h>
        #include <pybind11/stl.h>
        namespace py = pybind11;
        #define MODULE PYBIND11_MODULE
        struct PyShape : geo::Shape {
          double area() const override { PYBIND11_OVERRIDE_PURE(double, geo::Shape, area); }
        };
    """,
    "nanobind": """
        #include <nanobind/nanobind.h>
        #include <nanobind/operators.h>
        #include <nanobind/trampoline.h>
        namespace py = nanobind;
        #define MODULE NB_MODULE
        #define def_property def_prop_rw
        #define def_property_readonly def_prop_ro
        #define def_readwrite def_rw
        struct PyShape : geo::Shape {
          NB_TRAMPOLINE(geo::Shape, 1);
          double area() const override { NB_OVERRIDE_PURE(area); }
        };
    """,
}
BODY = """
    using namespace py::literals;
    using geo::Circle;
    const char* const kNormDoc = "Length of a vector.";
    #define BIND(name) m.def(#name, &geo::name)

    template <class T> void bind_stack(py::module_& m, const std::string& suffix) {
      using S = geo::Stack<T>;
      std::string name = "Stack" + suffix;
      py::class_<S>(m, name.c_str()).def("push", &S::push).def("__len__", [](const S& s) { return s.size(); });
    }
    static void add_statics(py::class_<Circle, geo::Shape>& cls) { cls.def_static("unit", &Circle::unit); }

    MODULE(_geo, m) {
      m.doc() = "Plane geometry.";
      py::enum_<geo::Unit>(m, "Unit").value("METRE", geo::Unit::Metre, "The SI unit.").export_values();
      py::class_<geo::Shape, PyShape>(m, "Shape").def("area", &geo::Shape::area).def("name", &geo::Shape::name);
      py::class_<Circle, geo::Shape> circle(m, "Circle");
      circle.def(py::init<>())
          .def(py::init<double>(), py::arg("radius") = 1.0f)
          .def("grow", static_cast<void (Circle::*)(double)>(&Circle::scale))
          .def("repeat", (void (Circle::*)(int)) & Circle::scale)
          .def("peek", py::overload_cast<int>(&Circle::at, py::const_))
          .def_property("radius", &Circle::radius, &Circle::set_radius)
          .def_property_readonly("key", [](const Circle& self) { return self.id; })
          .def_readwrite("id", &Circle::id, "Tells circles apart.")
          .def("__lt__", &Circle::operator<)
          .def(py::self + py::self)
          .def(double() * py::self);
      add_statics(circle);
      py::class_<Circle::Options>(circle, "Options").def_readwrite("filled", &Circle::Options::filled);
      bind_stack<int>(m, "I");
      m.def("norm", py::overload_cast<double>(&geo::norm), "x"_a, kNormDoc);
      m.def("norm", py::overload_cast<double, double>(geo::norm), "x"_a, py::kw_only(), "y"_a = 0);
      m.def("checked", [](double x) {
        geo::check(x);
        return geo::norm(x);
      });
      m.def("twice", &geo::twice<int>, R"doc(Doubles "x".)doc");
      m.attr("LIMIT") = geo::kLimit;
      BIND(make_circle);
      // m.def("commented", &geo::check);
      double (*planar)(double, double) = &geo::norm;
      auto checker = &geo::check;
      m.def("planar", planar).def("checker", checker);
      m.attr("double") = m.attr("twice");
      circle.def("__enter__", [](Circle& self) { return &self; });
      circle.def("report", [](const Circle& self) {
        double size = self.radius();
        geo::check(size);
      });
      {
        auto m = circle;
        m.def("inner", &Circle::area);
      }
      m.def("outer", &geo::check);
    #if 0
      m.def("dead", &geo::check);
    #endif
    #ifdef WITH_EXTRAS
      m.def("extra", &geo::check);
    #endif
      if (geo::kLimit > 1) {
        py::module_ io = m.def_submodule("io", "Files.");
        io.def_submodule("deep").def("everything", &geo::all_circles);
      }
    }
"""
USER = """
    from . import _geo
    from ._geo.io import deep
    class Square(_geo.Shape):
        def area(self): return self.name()
    def made(): _geo.make_circle("").grow(2)
    def listed(): return [circle.radius for circle in deep.everything()]
    def inherited(): _geo.Circle.unit().area()
    def entered():
        with _geo.Circle() as circle: circle.grow(2)
    def summed(): return _geo.Circle() + _geo.Circle()
"""
EXPECTED = """
    brief shapes._geo 'Plane geometry.'
    symbol shapes._geo.Unit enum
    binds shapes._geo.Unit.METRE -> geo::Unit::Metre
    brief shapes._geo.Unit.METRE 'The SI unit.'
    ref shapes._geo.METRE -> geo::Unit::Metre
    nosymbol shapes._geo.Unit.Foot
    binds shapes._geo.Shape -> geo::Shape
    base shapes._geo.Circle -> shapes._geo.Shape
    brief shapes._geo.Circle 'A round shape.'
    count shapes._geo.Circle.__init__ 1
    ref shapes._geo.Circle.__init__ -> geo::Circle::Circle@geo.h:16
    ref shapes._geo.Circle.__init__ -> geo::Circle::Circle@geo.h:17
    noref shapes._geo.Circle.__init__ -> geo::Circle::Circle@geo.h:18
    ref shapes._geo.Circle.grow -> geo::Circle::scale@geo.h:24
    noref shapes._geo.Circle.grow -> geo::Circle::scale@geo.h:23
    ref shapes._geo.Circle.repeat -> geo::Circle::scale@geo.h:23
    ref shapes._geo.Circle.peek -> geo::Circle::at@geo.h:26
    noref shapes._geo.Circle.peek -> geo::Circle::at@geo.h:25
    symbol shapes._geo.Circle.radius property
    binds shapes._geo.Circle.radius -> geo::Circle::set_radius
    brief shapes._geo.Circle.radius 'Half the width.'
    signature shapes._geo.Circle.radius 'radius: float'
    binds shapes._geo.Circle.key -> geo::Circle::id
    binds shapes._geo.Circle.id -> geo::Circle::id
    brief shapes._geo.Circle.id 'Tells circles apart.'
    ref shapes._geo.Circle.__lt__ -> geo::Circle::operator<
    ref shapes._geo.Circle.__add__ -> geo::Circle::operator+
    ref shapes._geo.Circle.__rmul__ -> geo::operator*
    ref shapes._geo.Circle.unit -> geo::Circle::unit
    ref shapes._geo.Circle.Options.filled -> geo::Circle::Options::filled
    ref shapes._geo.StackI -> geo::Stack
    ref shapes._geo.StackI.push -> geo::Stack::push
    maybe shapes._geo.StackI.__len__ -> geo::Stack::size
    count shapes._geo.norm 1
    ref shapes._geo.norm -> geo::norm@geo.h:41
    ref shapes._geo.norm -> geo::norm@geo.h:42
    brief shapes._geo.norm 'Length of a vector.'
    binds shapes._geo.checked -> geo::norm@geo.h:41
    calls shapes._geo.checked -> geo::check
    ref shapes._geo.twice -> geo::twice
    doc shapes._geo.twice 'Doubles'
    binds shapes._geo.LIMIT -> geo::kLimit
    ref shapes._geo.make_circle -> geo::make_circle
    nosymbol shapes._geo.commented
    nosymbol shapes._geo.dead
    maybe shapes._geo.extra -> geo::check
    condition shapes._geo.extra defined(WITH_EXTRAS)
    ref shapes._geo.planar -> geo::norm@geo.h:42
    noref shapes._geo.planar -> geo::norm@geo.h:41
    binds shapes._geo.checker -> geo::check
    binds shapes._geo.double -> geo::twice
    calls shapes._geo.Circle.report -> geo::Circle::radius
    symbol shapes._geo.Circle.inner method
    symbol shapes._geo.outer function
    ref shapes.user.entered -> shapes._geo.Circle.grow
    brief shapes._geo.io 'Files.'
    ref shapes._geo.io.deep.everything -> geo::all_circles
    overrides shapes.user.Square.area -> shapes._geo.Shape.area
    ref shapes.user.Square.area -> shapes._geo.Shape.name
    ref shapes.user.made -> shapes._geo.Circle.grow
    ref shapes.user.listed -> shapes._geo.Circle.radius
    ref shapes.user.inherited -> shapes._geo.Shape.area
    calls shapes.user.summed -> shapes._geo.Circle.__add__
    calls shapes.user.summed -> shapes._geo.Circle.__init__
"""


@pytest.fixture(scope="module", params=[(library, real) for library in HEADS for real in (False, True)], ids=str)
def analysis(request, analyse):
    library, real = request.param
    python_headers = Path(sysconfig.get_path("include"))
    folders = [pybind11.get_include(), nanobind.include_dir(), str(python_headers)]
    if real and not (python_headers / "Python.h").exists():
        pytest.skip("Python's headers are not installed")
    source = '#include "geo.h"\n' + dedent(HEADS[library]) + dedent(BODY)
    files = {"geo.h": GEO_H, "bind.cpp": source, "shapes/__init__.py": "", "shapes/user.py": USER}
    return analyse(files, include_paths=tuple(folders) if real else ())


def test_each_idiom(analysis):
    assert unmet(analysis, EXPECTED) == []


def test_signatures_are_pythons(analysis):
    def signatures(name):
        [symbol] = analysis.index.named(f"shapes._geo.{name}")
        return [each.text for each in (symbol.declaration, *symbol.overloads)]

    assert signatures("norm") == ["def norm(x: float) -> float", "def norm(x: float, *, y: float = 0) -> float"]
    assert signatures("Circle.__init__")[1] == "def __init__(self, radius: float = 1.0) -> None"
    assert signatures("io.deep.everything") == ["def everything() -> list[Circle]"]
    assert signatures("StackI.push") == ["def push(self, value: int, /) -> None"]


def test_the_binding_code_has_no_errors(analysis):
    assert [str(d) for d in analysis.index.diagnostics if "stand-in" not in d.message] == []


SMALL = '#include <pybind11/pybind11.h>\nint tick() {{ return 1; }}\nPYBIND11_MODULE({}, m) {{ m.def("tick", &tick); }}'


@pytest.mark.parametrize(
    ("python", "name"),
    [
        ({"use.py": "import _c"}, "_c"),
        ({"use.py": "import pkg._c", "pkg/__init__.py": ""}, "pkg._c"),
        ({"pkg/__init__.py": "", "pkg/sub/__init__.py": "from .._c import *"}, "pkg._c"),
        ({"pkg/__init__.py": "", "pkg/_c.pyi": ""}, "pkg._c"),
        ({"setup.py": "from setuptools import Extension\nExtension('pkg.lib._c', ['m.cpp'])"}, "pkg.lib._c"),
    ],
)
def test_a_module_finds_its_package(check, python, name):
    check({"m.cpp": SMALL.format("_c"), **python}, f"binds {name}.tick -> tick")


def test_a_module_that_the_body_makes(check):
    source = """
        #include <pybind11/numpy.h>
        struct Row { Row(long size); Row(const Row& other); };
        PYBIND11_PLUGIN(rows) {
          pybind11::module m("rows", "Old style.");
          pybind11::class_<Row>(m, "Row").def(pybind11::init<ssize_t>());
          pybind11::array_t<float>().data();
          return m.ptr();
        }
    """
    index = check(
        {"m.cpp": source}, "brief rows 'Old style.'\nbinds rows.Row -> Row\nref rows.Row.__init__ -> Row::Row"
    )
    assert [str(d) for d in index.diagnostics if "stand-in" not in d.message] == []


def test_a_stub_describes_a_binding(check):
    files = {
        "m.cpp": SMALL.format("_c"),
        "pkg/__init__.py": "from ._c import tick",
        "pkg/_c.pyi": 'def tick(unit: str = ...) -> int:\n  """Counts."""',
    }
    index = check(
        files, "count pkg._c.tick 1\nbinds pkg._c.tick -> tick\nsignature pkg._c.tick unit\nbrief pkg._c.tick Counts"
    )
    assert index.named("pkg._c.tick")[0].public_name == "pkg.tick"


def test_a_module_that_the_build_script_names(check):
    files = {
        "m.cpp": SMALL.format("TORCH_EXTENSION_NAME").replace("pybind11/pybind11.h", "torch/extension.h"),
        "setup.py": "CppExtension('other', ['o.cpp'])\nCppExtension(name='ops_cpp', sources=['m.cpp'])",
    }
    check(files, "binds ops_cpp.tick -> tick")


@pytest.mark.parametrize(
    "body",
    [
        'm.def(); m.def(,); m.attr() = 1; using = ; typedef; py::class_<>(m); m.def("x", [); m.def("y",',
        "#define A(x) A(x) A(x) B(x)\n#define B(x) A(x) x x\nA(B(m));",
        "(" * 200 + "m" + ")" * 200 + ";",
        "again(m);",
    ],
    ids=["broken", "macros", "nested", "recursive"],
)
def test_odd_binding_code_ends_well(check, body):
    head = "#include <pybind11/pybind11.h>\nint tick();\nvoid again(pybind11::module_& m) { again(m); }\n"
    check({"m.cpp": f'{head}PYBIND11_MODULE(_c, m) {{ m.def("tick", &tick);\n{body}\n}}'}, "symbol _c.tick function")
