import html
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import xmlschema

from tests.interop.doxygen import needs_doxygen, run_doxygen
from tests.support.trees import read_files, write_files

PROJECT = {
    "include/geo/base.h": """
        /** @file
         *  @brief The base. */
        #pragma once
        #define GEO_API
        /** @defgroup core Core "parts"
         *  The start.
         *  @{ */
        /** The larger. @param a One. @param b The other. */
        #define GEO_MAX(a, b) ((a) > (b) ? (a) : (b))
        /** Called when a < b && c. */
        typedef void (*geo_callback)(int code, const char*);
        /** Starts. See @ref first_stop.
         *  @param flags Any of:
         *    - Fast
         *    - Quiet
         *  @retval 1 @code{.c} retry(); @endcode
         *  @since 3
         *  @par Threads
         *  Any. */
        GEO_API int geo_init(int flags = 1 << 2);
        /** @} */
        /** A handle. */
        typedef struct geo_window geo_window;
        /** A point. */
        typedef struct { int x; /**< Across. */ union { int y; float z; }; struct { int w; } size; } point;
        #ifdef GEO_WIDE
        typedef long geo_size;
        #else
        /** A size. */
        typedef int geo_size;
        #endif
        """,
    "include/geo/shape.h": r"""
        #include "base.h"
        /** Geometry. */
        namespace geo {
        /** A unit. */
        enum class Unit : char { metre = 1, /**< The metre. */ foot };
        enum { LIMIT = 2 };
        /** Has an area. */
        struct Base { /** The area. */ virtual double area() const = 0; using Id = int; void at(int); void at(char); };
        /** @brief A box.
         *
         *  Of `code`, <b>bold</b>, \f$x^2\f$ and a Base.
         *  @tparam T What it holds.
         *  @note A note.
         *  @deprecated Use another.
         *  @par Cost
         *  Small.
         *  @code{.cpp}
         *  Box<int> box;
         *  @endcode
         *  | a | b |
         *  |---|---|
         *  | 1 | 2 |
         *
         *  - One
         *    1. Two
         *
         *  @verbatim embed:rst
         *  .. versionadded:: 2.7
         *  @endverbatim
         */
        template <class T, int N = 3, class... Rest> class Box : public Base {
        public:
            explicit Box(int (*make)(char), int sides[3]) noexcept;
            double area() const override;
            /** @name Access
             *  @{ */
            /** Gets. @param[out] to Where. @return Itself. @throws Base Never. @retval 0 Zero. */
            [[nodiscard]] auto get(point* to) && -> Box&;
            /** @} */
            operator bool() const;
            /** Finds. */
            using Base::at;
            void at(char);
            using Base::Id;
            static constexpr int sides = 4;
            using Value = T*;
            friend void swap(Box&, Box&) {}
            friend struct Base;
        private:
            int bits : 3;
            T* __restrict__ data;
        };
        template <> class Box<int> {};
        /** Small. */
        template <class T> concept Small = sizeof(T) < 8;
        /** Measures. @ingroup core */
        inline double measure(const Base& shape) { return shape.area() + geo_init(); }
        /** One of two. */
        int area(int);
        /** The other. */
        int area(point, geo_window* __restrict__);
        /** @cond */
        void hidden();
        /** @endcond */
        }
        """,
    "tour.md": "# A tour {#tour}\n## First {#first_stop}\n\n![A dot](dot.png)\n\n### Deeper\n\n> See geo::Box.\n",
    "dot.png": b"\x89PNG\r\n\x1a\n",
    "tools.py": '''
        """Tools."""
        class Pen:
            """A pen."""
            def draw(self, width: int = 1, *, dry=False) -> None:
                """Draws.

                Args:
                    width (int): How wide.
                """
        ''',
}
DOXYFILE = "RECURSIVE = YES\nEXTRACT_ALL = YES\nGENERATE_XML = YES\nOUTPUT_DIRECTORY = out\nXML_OUTPUT = api"
BREATHE = """
Index
=====
.. doxygenclass:: geo::Box
   :members:
   :undoc-members:
   :private-members:
.. doxygenstruct:: geo::Base
   :members:
.. doxygenstruct:: point
   :members:
   :undoc-members:
.. doxygengroup:: core
.. doxygenfunction:: geo::area(point, geo_window*)
.. doxygenenum:: geo::Unit
.. doxygentypedef:: geo_size
.. doxygentypedef:: geo_window
.. doxygenclass:: tools::Pen
   :members:
.. doxygenpage:: tour
"""


@pytest.fixture(scope="module")
def xml(write_tree):
    root = write_tree(PROJECT | {"Doxyfile": DOXYFILE})
    command = [sys.executable, "-m", "docgen", "export", "--doxyfile", "Doxyfile", "--format", "doxygen-xml"]
    subprocess.run(command, cwd=root, check=True)
    return root / "out/api"


def member(xml, compound, name):
    return ElementTree.parse(xml / f"{compound}.xml").find(f".//memberdef[name='{name}']")


def sphinx(folder, xml, page, settings=""):
    """Any warning fails it."""
    conf = f"extensions = ['breathe']\nbreathe_projects = {{'p': {str(xml)!r}}}\nbreathe_default_project = 'p'\n"
    write_files(folder, {"conf.py": conf + settings, "index.rst": page})
    done = subprocess.run(
        [sys.executable, "-m", "sphinx", "-qW", "-b", "html", ".", "out"], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    pages = {name: page.decode() for name, page in read_files(folder / "out").items() if name.endswith(".html")}
    return {name: " ".join(html.unescape(re.sub(r"<[^>]*>|¶", "", page)).split()) for name, page in pages.items()}


def test_breathe_shows_the_declarations_and_the_comments(xml, tmp_path):
    text = sphinx(tmp_path, xml, BREATHE)["index.html"]
    expected = [
        "template<class T, int N = 3, class ...Rest>class Box : public Base",
        "explicit Box(int (*make)(char), int sides[3]) noexcept",
        "virtual double area() const override The area.",
        "auto get(point *to) && -> Box&",
        "[out] Where.",
        "static constexpr int sides = 4",
        "using Value = T*",
        "2.7",
        "Box<int> box;",
        "a b 1 2",
        "GEO_MAX(a, b) The larger.",
        "typedef void (*geo_callback)(int code, const char*) Called when a < b && c.",
        "int geo_init(int flags = 1 << 2)",
        "Any of: Fast Quiet",
        "retry();",
        "void at(int) Finds.",
        "using Id = Base::Id",
        "Since3 ThreadsAny.",
        "int geo::area(point, geo_window*) The other.",
        "enum class geo::Unit : char",
        "typedef int geo_size A size.",
        "draw(self, width: int = 1, *, dry=False) → None",
        "How wide.",
        "See geo::Box.",
    ]
    assert [part for part in expected if part not in text] == []


def test_exhale_makes_a_page_of_each_symbol(xml, tmp_path):
    arguments = {
        "containmentFolder": "./api",
        "rootFileName": "root.rst",
        "rootFileTitle": "API",
        "doxygenStripFromPath": ".",
    }
    settings = f"extensions.append('exhale')\nexhale_args = {arguments}\nsuppress_warnings = ['duplicate_declaration']"
    pages = sphinx(tmp_path, xml, "Index\n=====\n.. toctree::\n\n   api/root", settings)

    def page(start):
        return " ".join(text for name, text in pages.items() if name.startswith(f"api/{start}"))

    assert "Defined in File shape.h" in page("classgeo_1_1Box.")
    assert "Of code, bold" in page("classgeo_1_1Box.")
    assert all(text in page("function_") for text in ("One of two.", "The other.", "Measures.", "Starts."))
    assert "inline double measure(const Base& shape)" in page("program_listing_file_include_geo_shape.h")


def test_references_are_the_exact_ones_and_all_lead_somewhere(xml):
    measure = member(xml, "namespacegeo", "measure")
    assert {each.text for each in measure.iterfind("references")} == {"geo::Base", "geo::Base::area", "geo_init"}
    assert [each.text for each in member(xml, "structgeo_1_1Base", "area").iterfind("referencedby")] == ["geo::measure"]
    assert member(xml, "namespacegeo", "area").find("referencedby") is None
    assert measure.find("param/type/ref").get("refid") == "structgeo_1_1Base"
    text = "".join(path.read_text() for path in xml.glob("*.xml"))
    assert set(re.findall(r'refid="([^"]+)"', text)) - set(re.findall(r' id="([^"]+)"', text)) == set()
    assert "hidden" not in (xml / "index.xml").read_text()
    assert (xml / ElementTree.parse(xml / "tour.xml").find(".//image").get("name")).read_bytes() == PROJECT["dot.png"]


@pytest.fixture(scope="module")
def peer(write_tree):
    return run_doxygen(write_tree(PROJECT), "GENERATE_HTML=NO", "GENERATE_XML=YES").with_name("xml")


@needs_doxygen
def test_it_is_valid_against_doxygen_s_schema(xml, peer):
    schemas = {
        name: xmlschema.XMLSchema(peer / f"{name}.xsd", validation="lax", allow="local")
        for name in ("index", "compound")
    }
    faults = [
        f"{path.name}: {fault.reason}"
        for path in xml.glob("*.xml")
        for fault in schemas["index" if path.stem == "index" else "compound"].iter_errors(path)
    ]
    # The schema of some releases lacks this element, though they write it.
    is_lacking = "innerconcept" not in (peer / "compound.xsd").read_text()
    assert [fault for fault in faults if not (is_lacking and "'innerconcept'" in fault)] == []


@needs_doxygen
def test_ids_are_doxygen_s_so_that_links_into_a_sphinx_site_hold(xml, peer):
    for compound, name in [("group__core", "GEO_MAX"), ("group__core", "measure"), ("structgeo_1_1Base", "area")]:
        assert member(xml, compound, name).get("id") == member(peer, compound, name).get("id")


@needs_doxygen
def test_only_the_export_replaces_doxygen_s_own_xml(write_tree, command):
    root = write_tree({"m.py": "class Old: ..."})
    folder = run_doxygen(root, "GENERATE_HTML=NO", "GENERATE_XML=YES", "XML_PROGRAMLISTING=NO").with_name("xml")
    write_files(root, {"m.py": "class New: ..."})
    before = read_files(write_files(folder, {"mine.txt": "Mine"}))
    assert "Doxygen's own XML, which stays" in command(root, "build", "--doxyfile", "Doxyfile").err
    assert read_files(folder) == before
    assert command(root, "export", "--doxyfile", "Doxyfile", "--format", "doxygen-xml").status == 0
    assert {path.name for path in folder.glob("[!.]*")} == {
        "index.xml",
        "m_8py.xml",
        "namespacem.xml",
        "classm_1_1New.xml",
        "mine.txt",
    }
    assert "programlisting" not in (folder / "m_8py.xml").read_text()


def test_a_build_writes_what_the_doxyfile_asks_for(write_tree, command):
    root = write_tree({"Doxyfile": "GENERATE_XML = yes", "m.py": "class C: ..."})
    assert command(root, "build", "--doxyfile", "Doxyfile").status == 0
    assert [each.text for each in ElementTree.parse(root / "xml/index.xml").iter("name")] == ["m", "m::C", "m.py"]
