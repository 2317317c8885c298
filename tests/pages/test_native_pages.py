import pytest

from tests.pages.reading import Pages

FILES = {
    "include/geo/shape.h": """\
        /** @file
         *  Shapes in the plane. */
        #pragma once
        /// Forbids copies.
        #define NO_COPY(T) T(const T&) = delete
        namespace geo {
        /// A unit of length.
        enum class Unit { Metre, /**< The default. */ Inch = 4 };
        /// Anything with an area.
        class Shape {
         public:
          /// The area that the shape covers.
          virtual double area() const = 0;
          /// A label for people.
          virtual const char* name() const { return "shape"; }
         protected:
          int sides = 0;
         private:
          int secret;
        };
        template <class Self> class Counted : public Shape {
         public:
          static int count();
        };
        /// Scales a shape.
        double scale(const Shape& shape, Unit unit = Unit::Metre);
        #ifdef GEO_TRACE
        inline void trace(int level) { scale(*(Shape*)0); }
        #else
        inline void trace(int level) {}
        #endif
        }
    """,
    "include/geo/circle.h": """\
        #include "geo/shape.h"
        namespace geo {
        /// A round shape. It has no corners.
        class Circle : public Counted<Circle> {
         public:
          explicit Circle(double radius);
          NO_COPY(Circle);
          double area() const override;
          void grow(double by);
          void grow(const Shape& to_cover, Unit unit = Unit::Inch, double margin = (1 < 2), bool round_up = false);
          friend void pop(Circle& circle);
         private:
          double squared() const;
        };
        }
    """,
    "src/circle.cpp": """\
        #include "geo/circle.h"
        namespace geo {
        double Circle::area() const {
          return 3 * squared();
        }
        double Circle::squared() const { trace(1); return sides; }
        double scale(const Shape& shape, Unit unit) { return shape.area(); }
        double twice(Circle& circle) { return circle.area() +
          circle.area(); }
        }
    """,
    "tests/circle_test.cpp": '#include "geo/circle.h"\nvoid check(geo::Circle& circle) { circle.area(); }\n',
}


@pytest.fixture(scope="module")
def analysis(analyse):
    return analyse(FILES)


@pytest.fixture(scope="module")
def pages(analysis):
    return Pages(analysis)


@pytest.mark.parametrize("directory_urls", [False, True])
@pytest.mark.parametrize(
    "settings",
    [{}, {"source_pages": False}, {"undocumented": False, "file_local": False}, {"private_members": True}],
)
def test_no_link_is_broken(analysis, directory_urls, settings):
    assert Pages(analysis, directory_urls, **settings).faults() == []


def test_head_of_a_class(pages):
    page = pages["classes/geo/Circle"]
    assert page.all("h1")[0].text == "geo::Circle Class Reference"
    assert page.by_id("section-description").text.startswith("A round shape.")
    assert [crumb.text for crumb in page.all(class_="dg-crumbs")[0].all("a")] == ["Classes", "geo"]
    assert page.all("pre")[0].text == '#include "geo/circle.h"'
    assert page.facts["Generated from"] == "include/geo/circle.h, src/circle.cpp"
    assert page.summaries == {
        "Public Member Functions": ["Circle", "Circle", "area", "grow", "grow"],
        "Friends": ["pop"],
    }


def test_inherited_members_leave_out_what_is_overridden_or_private(pages):
    groups = pages["classes/geo/Circle"].all(class_="dg-inherited")
    assert [(group.all("summary")[0].text, group.names) for group in groups] == [
        ("1 inherited from geo::Shape", ["name"]),
        ("1 inherited from geo::Counted<Circle>", ["count"]),
        ("1 inherited from geo::Shape", ["sides"]),
    ]
    listed = [entry.text for entry in pages["classes/geo/Circle"].fold("All members").all("li")]
    assert listed == ["area", "Circle", "count Counted", "grow", "name Shape", "sides Shape"]


def test_an_override(pages):
    area = pages["classes/geo/Circle"].member("area()")
    assert "The area that the shape covers." in area.text
    assert "override" in area.labels
    assert area.facts == {
        "Implements": "geo::Shape",
        "Declaration": "at line 8 of file include/geo/circle.h",
        "Definition": "at line 3 of file src/circle.cpp",
        "References": "squared()",
    }
    assert pages["classes/geo/Shape"].member("area()").facts["Implemented in"] == "geo::Circle"


def test_a_body_links_a_private_member_to_its_source(pages):
    body = pages["classes/geo/Circle"].member("area()").fold("Code")
    assert body.all("pre")[1].raw_text == "double Circle::area() const {\n  return 3 * squared();\n}\n"
    assert body.links["squared"] == "../../source/src/circle.cpp.html#L6"


def test_referenced_by_keeps_tests_and_callers_through_a_base_apart(pages):
    area = pages["classes/geo/Circle"].member("area()")
    direct = area.fold("Referenced by internal code 1")
    assert [direct.all(tag)[0].text for tag in ("dt", "small", "samp")] == [
        "src/circle.cpp",
        "line 8, 9",
        "double twice(Circle& circle) { return circle.area() +",
    ]
    assert direct.links["line 8"] == "../../source/src/circle.cpp.html#L8"
    assert "scale()" in area.fold("Called through a base class by 1").links
    assert "check()" in area.fold("Referenced in tests by 1").links


def test_overloads_are_numbered_and_a_long_one_is_broken_at_its_parameters(pages):
    grow = pages["classes/geo/Circle"].member("grow()", 1)
    assert grow.all("h3")[0].text == "grow() [2/2]"
    assert grow.all("pre")[0].raw_text.split("\n    ") == [
        "void grow(",
        "const Shape& to_cover,",
        "Unit unit = Unit::Inch,",
        "double margin = (1 < 2),",
        "bool round_up = false)",
    ]
    assert grow.all("pre")[0].links["Shape"] == "Shape.html"
    assert grow.all("pre")[0].links["Inch"] == "../../files/include/geo/shape.h.html#Unit.Inch"


def test_a_member_names_the_macro_that_declares_it(pages):
    assert pages["classes/geo/Circle"].member("Circle()", 1).facts["Declared by the macro"] == "NO_COPY"


def test_file_page(pages):
    page = pages["files/include/geo/shape.h"]
    assert page.by_id("section-description").text.startswith("Shapes in the plane.")
    assert page.summaries == {
        "Classes": ["geo::Shape", "geo::Counted"],
        "Namespaces": ["geo"],
        "Macros": ["NO_COPY"],
        "Enumerations": ["Unit"],
        "Functions": ["scale", "trace"],
    }
    assert page.by_id("Unit.Metre").text.startswith("MetreThe default.")
    assert pages["files/src/circle.cpp"].summaries["Member Definitions"] == ["Circle::area"]


def test_variants_are_one_entry_with_their_conditions_and_users(pages):
    trace = pages["files/include/geo/shape.h"].member("trace()")
    assert trace.all("h3")[0].text == "trace() inline"
    conditions = sorted(variant.labels[0] for variant in trace.all(class_="dg-variant"))
    assert conditions == ["#if !defined(GEO_TRACE)", "#if defined(GEO_TRACE)"]
    assert "squared()circle.cpp:6" in trace.fold("Referenced by").text


def test_source_page(pages):
    source = pages["source/src/circle.cpp"].all(class_="dg-source")[0]
    assert source.by_id("L4").text == "4"
    assert source.links["geo/circle.h"] == "../include/geo/circle.h.html"
    assert source.links["sides"] == "../../classes/geo/Shape.html#sides"
    (inactive,) = pages["source/include/geo/shape.h"].all(class_="dg-inactive")
    assert "scale(" in inactive.text
    assert "{}" not in inactive.text


def test_indexes(pages):
    assert [link.text for link in pages["hierarchy"].all("a")] == ["geo::Shape", "geo::Counted", "geo::Circle"]
    assert [link.text for link in pages["classes"].all("a")] == ["geo", "Circle", "Counted", "Shape"]
    assert pages["files/include/geo"].summaries == {"Files": ["circle.h", "shape.h"]}
    assert pages["namespaces/geo"].summaries["Functions"] == ["pop", "scale", "trace", "twice"]
    assert [row.text for row in pages["symbols/a"].all("tr")] == ["areageo::Circle, geo::Shape"]
    assert pages["symbols/g"].all("tr")[0].text == "geocircle.h"  # Once, though two files open it.
    assert pages["index"].links["Classes 3"] == "classes.html"


def test_settings_show_and_hide(analysis):
    assert "Private Attributes" in Pages(analysis, private_members=True)["classes/geo/Shape"].summaries
    assert "classes/geo/Counted" not in Pages(analysis, undocumented=False)
    bare = Pages(analysis, inline_bodies=False, references=False, graphs=False)["classes/geo/Circle"]
    assert [fold.text for fold in bare.all("summary") if "inherited" not in fold.text] == ["All members"]
    closed = Pages(analysis, inline_bodies=False, source_pages=False)
    assert [key for key, page in closed.rendered.items() if "<samp>" in page.html or "return" in page.html] == []


@pytest.mark.parametrize(
    ("setting", "link"),
    [
        ("https://example.org/blob/main/", "https://example.org/blob/main/include/geo/circle.h#L4"),
        ("https://example.org/?f={path}&n={line}", "https://example.org/?f=include/geo/circle.h&n=4"),
    ],
)
def test_repository_link_and_stripped_paths(analysis, setting, link):
    page = Pages(analysis, repository_link=setting, strip_paths=("include/",))["classes/geo/Circle"]
    assert page.links["Repository"] == link
    assert page.facts["Generated from"] == "geo/circle.h, src/circle.cpp"


def test_references_tell_overloads_apart(analyse):
    source = "void put(int);\nvoid put(char);\nvoid end(int);\nvoid f() { put(1); put('a'); end(2); }"
    pages = Pages(analyse({"a.cpp": source}))
    assert pages["files/a.cpp"].member("f()").facts["References"] == "end(), put(char), put(int)"


def test_a_long_text_follows_the_members_of_its_namespace(analyse):
    source = f"/// Terse.\nnamespace a {{ int x; }}\n/// Wordy. {'And so on. ' * 200}\nnamespace b {{ int y; }}"
    pages = Pages(analyse({"a.hpp": source}))
    assert [heading.text for heading in pages["namespaces/a"].all("h2")] == ["Variables"]
    assert [heading.text for heading in pages["namespaces/b"].all("h2")] == ["Variables", "Detailed Description"]
    assert pages["namespaces/b"].all(class_="dg-brief")[0].text == "Wordy. More…"


def test_a_file_page_tells_the_functions_of_several_namespaces_apart(analyse):
    text = "namespace lib { namespace detail { int name(int); } int all; int name(char) { return detail::name(all); } }"
    page = Pages(analyse({"a.hpp": text}))["files/a.hpp"]
    assert page.summaries["Functions"] == ["name", "detail::name"]
    assert page.member("detail::name()").facts["Namespace"] == "internal lib::detail"
    outer = page.member("name()")
    assert (outer.attributes["id"], outer.all("h3")[0].text) == ("name", "name()")
    assert outer.facts["References"] == "detail::name(), all"


def test_a_class_of_a_test_leaves_the_plain_url_to_its_namesake(analyse):
    pages = Pages(analyse({"a_test.cpp": "struct Sorter { int fake; };", "z.hpp": "struct Sorter { int real; };"}))
    assert pages["classes/Sorter"].summaries["Public Attributes"] == ["real"]


def test_the_variants_of_a_class_show_their_conditions(analyse):
    pages = Pages(analyse({"a.h": "#ifdef FAST\nstruct Timer { int a; };\n#else\nstruct Timer {};\n#endif"}))
    for stem in ("classes", "files/a.h"):
        assert sorted(pages[stem].labels) == ["#if !defined(FAST)", "#if defined(FAST)"]
