import subprocess
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.config import DoxygenPages
from docgen.model.diagnostics import InputError
from docgen.project.discovery import discover
from docgen.project.doxyfile import load_doxyfile
from docgen.project.doxyfile.syntax import KeyAssignment
from tests.interop.doxygen import needs_doxygen

SOURCES = [
    "src/a.c",
    "src/a_test.c",
    "src/b.h",
    "src/gen/deep/made.h",
    "src/sub/c.c",
    "src/sub/inner/d.c",
    "my dir/e.c",
    "README.md",
]


@pytest.fixture
def load(write_tree):
    def load_text(text, name="Doxyfile", **more):
        return load_doxyfile(write_tree(dict.fromkeys(SOURCES, "") | {name: text} | more) / name)

    return load_text


def found(doxyfile):
    tree = discover(doxyfile.base, doxyfile.settings)
    return [file.path for file in (*tree.native, *tree.prose)]


def remarks(doxyfile):
    return [f"{each.line}: {each.severity}: {each.message}" for each in doxyfile.diagnostics]


CLEAN = 'PROJECT_NAME = "My lib"\nINPUT = src "my dir"\nRECURSIVE = YES\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        b"# Gr\xf6\xdfe\n" + CLEAN.encode(),
        'project_name=My lib\n\tInput\t=\tsrc,"my dir"  # why\nrecursive = true',
        "PROJECT_NAME = My \\\n lib\nINPUT = src\nINPUT += my\\ dir\nRECURSIVE = 1",
        'PROJECT_NAME = x\nPROJECT_NAME = My lib\nINPUT = src\\  \n "my dir" \\\n\nRECURSIVE = Yes \\',
        'PROJECT_NAME = My lib\nINPUT = src \\\n# old \\\n # older\n "my dir" \\\n# last\nRECURSIVE = YES',
        'PROJECT_NAME = "My lib"\nINPUT = .\\src ".\\my dir"\nRECURSIVE = YES\n',
    ],
)
def test_every_spelling_gives_the_same_settings(load, text):
    doxyfile = load(text)
    assert doxyfile.site_name == "My lib"
    assert doxyfile.settings == load(CLEAN).settings
    assert doxyfile.settings.sources == ("src", "my dir")
    assert doxyfile.diagnostics == ()


@given(st.lists(st.text('ab #,="', min_size=1), max_size=5))
def test_quoted_words_come_back_as_they_were(words):
    text = " ".join('"' + word.replace('"', '\\"') + '"' for word in words)
    assert KeyAssignment(text, "Doxyfile", 1).words() == words


def test_includes_and_the_environment(load, monkeypatch):
    monkeypatch.setenv("FOLDERS", "src/sub src/gen")
    shared = {"conf/base.cfg": "INPUT = $(FOLDERS)$(UNSET_HERE)\nPROJECT_NAME = Base\n"}
    doxyfile = load("@INCLUDE_PATH = conf\n@include = base.cfg\nINPUT += src/b.h\nPROJECT_NAME = Own\n", **shared)
    assert doxyfile.settings.sources == ("src/sub", "src/gen", "src/b.h")
    assert doxyfile.site_name == "Own"


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("INPUT = src", ["src/a.c", "src/a_test.c", "src/b.h"]),
        ("INPUT = src src/sub/inner\nFILE_PATTERNS = *.c", ["src/a.c", "src/a_test.c", "src/sub/inner/d.c"]),
        ("INPUT = src src/sub\nFILE_PATTERNS = *.c", ["src/a.c", "src/a_test.c", "src/sub/c.c"]),
        (
            "INPUT = src\nRECURSIVE = YES\nEXCLUDE = ./src/sub/ src/a.c\nEXCLUDE_PATTERNS = *_test.c */gen/*",
            ["src/b.h"],
        ),
        ("INPUT = src\nRECURSIVE = YES\nEXCLUDE_PATTERNS = */src/*.c", ["src/b.h", "src/gen/deep/made.h"]),
        ("INPUT = src\nRECURSIVE = YES\nEXCLUDE_PATTERNS = *.c */project/src/gen*", ["src/b.h"]),
        ("INPUT = src/b.h README.md\nEXCLUDE_PATTERNS = *.md", ["src/b.h", "README.md"]),
        ("RECURSIVE = YES\nFILE_PATTERNS = e.*", ["my dir/e.c"]),
        ("INPUT = src\nFILE_PATTERNS += *.md", ["src/a.c", "src/a_test.c", "src/b.h"]),
        ("INPUT = src\nFILE_PATTERNS += *.def", ["src/a.c", "src/a_test.c", "src/b.h"]),
        ("INPUT = src\nFILE_PATTERNS =\nFILE_PATTERNS += *.h", ["src/b.h"]),
        ("RECURSIVE = YES\nFILE_PATTERNS = */gen/*.h d.c", ["src/gen/deep/made.h", "src/sub/inner/d.c"]),
        ("INPUT = src/a.c src/b.h\nEXCLUDE = src/b.h", ["src/a.c"]),
        ("INPUT = src/a.c src/sub/inner/d.c\nEXCLUDE = src/sub\nRECURSIVE = YES", ["src/a.c"]),
        ("INPUT = src/sub/c.c src/sub/inner\nEXCLUDE = src/sub", ["src/sub/inner/d.c"]),
        ("RECURSIVE = YES\nFILE_PATTERNS = *.h\nEXCLUDE_PATTERNS = */ge*de.h", ["src/b.h"]),
        ("RECURSIVE = YES\nFILE_PATTERNS = *.h\nEXCLUDE_PATTERNS = */[E-G]en/*\nCASE_SENSE_NAMES = NO", ["src/b.h"]),
        ("RECURSIVE = YES\nFILE_PATTERNS = *.h\nEXCLUDE_PATTERNS = */Gen/*", ["src/b.h", "src/gen/deep/made.h"]),
    ],
)
def test_the_files_that_are_read(load, text, files):
    assert found(load(text)) == files


@pytest.mark.parametrize("input", ["src", "../src", "@CMAKE_SOURCE_DIR@/src", "@CMAKE_CURRENT_SOURCE_DIR@/../src"])
def test_paths_start_where_they_exist(load, input):
    doxyfile = load(f"INPUT = {input}\nEXCLUDE = {input}/a_test.c", name="docs/Doxyfile.in")
    assert found(doxyfile) == ["src/a.c", "src/b.h"]


def test_unfilled_variables_fall_back_on_defaults(load):
    doxyfile = load("PROJECT_NAME = @NAME@\nINPUT = @DIRS@\nHAVE_DOT = @DOT_FOUND@\n@EXTRA@\nRECURSIVE = YES\n")
    assert (doxyfile.site_name, doxyfile.settings.sources) == (None, (".",))
    assert {each.line for each in doxyfile.diagnostics} == {1, 2, 3, 4}


def test_a_missing_input_is_a_warning_at_its_line(load):
    doxyfile = load("INPUT = src\nINPUT += gone\n")
    assert remarks(doxyfile) == ["2: warning: INPUT: left out gone, which does not exist"]


def test_definitions_that_would_break_a_compiler_are_left_out(load):
    doxyfile = load('PREDEFINED = A protected=private __cplusplus=1 "F(x,y)=x y" B:=2 C= __attribute__(x)= __DOCS__,D')
    assert doxyfile.settings.defines == ("A", "F(x,y)=x y", "B=2", "C=", "D")
    assert doxyfile.settings.documentation_defines == ("F(x,y)=x y", "C=", "__attribute__(x)=", "__DOCS__")
    assert len(doxyfile.diagnostics) == 2
    assert "1: note: PREDEFINED: left out protected=private: protected belongs to the compiler" in remarks(doxyfile)


def test_a_macro_that_hides_code_from_doxygen_does_not_hide_it_from_the_compiler(load):
    doxyfile = load('PREDEFINED = DOXYGEN_SKIP_THIS LIB_DOXYGEN_INVOKED=1 "DOXYGEN_ONLY(x)=x" DOXYGEN_API=')
    assert doxyfile.settings.defines == ("DOXYGEN_ONLY(x)=x", "DOXYGEN_API=")
    assert doxyfile.settings.documentation_defines[:2] == ("DOXYGEN_SKIP_THIS", "LIB_DOXYGEN_INVOKED")
    assert doxyfile.diagnostics == ()


def test_keys_become_settings(load):
    doxyfile = load(
        r"""
        INPUT = src README.md
        ALIASES = "safe=\par Safety^^" pair{2}="<b title=\"x\">\1</b>, \2 # of"
        EXTENSION_MAPPING = inc=C++ .pyx=Python cu=C++ f=Fortran
        USE_MDFILE_AS_MAINPAGE = README.md
        EXTRACT_PRIVATE = YES
        EXTRACT_STATIC = YES
        HIDE_UNDOC_MEMBERS = YES
        EXCLUDE_SYMBOLS = detail *::impl
        SOURCE_BROWSER = YES
        REFERENCED_BY_RELATION = YES
        HAVE_DOT = YES
        INCLUDE_GRAPH = NO
        CLASS_GRAPH = NO
        STRIP_FROM_PATH = src
        EXAMPLE_PATH = src/sub
        IMAGE_PATH = src/gen
        INCLUDE_PATH = src
        TAGFILES = "other.tag = https://example.org/other"
        GENERATE_TAGFILE = out/lib.tag
        CASE_SENSE_NAMES = NO
        WARN_AS_ERROR = FAIL_ON_WARNINGS
        """,
        **{"other.tag": "<tagfile/>"},
    )
    expected = {
        "aliases": {"safe": r"\par Safety^^", "pair{2}": r'<b title="x">\1</b>, \2 # of'},
        "extensions": {".inc": "cpp", ".pyx": "python"},
        "main_page": "README.md",
        "private_members": True,
        "file_local": True,
        "undocumented": False,
        "exclude_symbols": ("detail", "*::impl"),
        "source_pages": True,
        "inline_bodies": False,
        "references": True,
        "graphs": ("included_by", "collaboration", "directory"),
        "strip_paths": ("src",),
        "example_paths": ("src/sub",),
        "image_paths": ("src/gen",),
        "include_paths": ("src",),
        "inventories": {"other.tag": "https://example.org/other"},
        "tag_file": "lib.tag",
        "doxygen_redirects": DoxygenPages(case_sensitive=False),
        "warn_undocumented": True,
    }
    assert {name: getattr(doxyfile.settings, name) for name in expected} == expected
    assert (doxyfile.strict, doxyfile.ignored) == (True, ())


def test_ignored_keys_are_listed_once_and_filters_are_not_run(write_tree, command):
    text = "INPUT_FILTER = touch ran\nPERL_PATH = /bin/perl\nHTML_HEADER =\nGENERATE_LATEX = YES\nEXTRACT_ALL = YES\n"
    root = write_tree({"Doxyfile": text, "lib.py": "def f(): ..."})
    outcome = command(root, "build", "--doxyfile", "Doxyfile")
    assert outcome.status == 0
    assert outcome.err.count("these keys have no effect: GENERATE_LATEX\n") == 1
    assert "docgen runs no filter" in outcome.err
    assert not list(root.rglob("ran"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@INCLUDE = absent.cfg", r"Doxyfile:1: @INCLUDE names 'absent.cfg', which is no file"),
        ("A = b\n@INCLUDE = Doxyfile", r"Doxyfile:2: Doxyfile includes itself"),
        ("INPUT = gone", r"Doxyfile:1: INPUT names nothing that exists"),
        ("# nothing\n", r"Doxyfile:1: no KEY = value line"),
        ("INPUT = src".encode("utf-16"), r"Doxyfile:1: not UTF-8"),
    ],
)
def test_a_broken_file_names_the_place_and_the_cause(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_a_missing_file():
    with pytest.raises(InputError, match="absent/Doxyfile: cannot read"):
        load_doxyfile(Path("absent/Doxyfile"))


def test_files_of_comments_that_the_input_names_are_pages(load):
    more = {"guide.txt": "/** @page guide Guide */", "src/notes.doc": "/** @page notes Notes */", "src/other.dir": ""}
    assert sorted(found(load("INPUT = guide.txt src\nFILE_PATTERNS = *.doc *.h\n", **more))) == [
        "guide.txt",
        "src/b.h",
        "src/notes.doc",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("  include", "skipped 'include', which is no KEY = value"),
        ('PROJECT_BRIEF = 3.5" disks', "the quote at '\" disks' is never closed"),
        ("SOURCE_BROWSER = YES;", "SOURCE_BROWSER is 'YES;', so it has its default"),
        ("RECURSIVE += NO", "RECURSIVE takes one value"),
        ("INPUT_ENCODING = UTF-16", "INPUT_ENCODING: utf-16 cannot be read"),
        ("EXTENSION_MAPPING = inc", "EXTENSION_MAPPING: left out inc"),
        ("PROJECT_LOGO = README.md", "PROJECT_LOGO: left out README.md, which is no picture"),
    ],
)
def test_a_faulty_line_is_a_warning_and_costs_only_itself(load, line, message):
    doxyfile = load(CLEAN + line)
    assert (doxyfile.settings, doxyfile.logo) == (load(CLEAN).settings, None)
    (remark,) = remarks(doxyfile)
    assert remark.startswith(f"4: warning: {message}")


def test_a_pair_of_backslashes_does_not_escape_the_quote_after_it(load):
    doxyfile = load('ALIASES = "root=C:\\\\src\\\\" "br=a\\\\nb" # why')
    assert (doxyfile.settings.aliases, doxyfile.diagnostics) == ({"root": "C:\\\\src\\", "br": "a\\\\nb"}, ())


def test_a_variable_may_stand_for_whole_lines(load, monkeypatch):
    monkeypatch.setenv("EXTRA", "INPUT = src/b.h\nPROJECT_NAME = Extra")
    doxyfile = load("INPUT = src\n$(EXTRA)\n$(UNSET_HERE)\n")
    assert (found(doxyfile), doxyfile.site_name, doxyfile.diagnostics) == (["src/b.h"], "Extra", ())


def test_the_file_may_name_its_own_encoding(load):
    assert load("DOXYFILE_ENCODING = ISO-8859-1\nPROJECT_NAME = Größe".encode("latin-1")).site_name == "Größe"


def test_the_working_folder_comes_first_as_in_doxygen(write_tree, monkeypatch):
    files = {"common.cfg": "PROJECT_NAME = top", "docs/common.cfg": "PROJECT_NAME = beside", "a.h": "", "docs/b.h": ""}
    root = write_tree(files | {"docs/Doxyfile": "@INCLUDE = common.cfg"})
    for folder, name, headers in [(root, "top", ["a.h"]), (root / "docs", "beside", ["b.h"])]:
        monkeypatch.chdir(folder)
        doxyfile = load_doxyfile(root / "docs/Doxyfile")
        assert (doxyfile.site_name, found(doxyfile)) == (name, headers)


@pytest.mark.parametrize("line", ["EXCLUDE_SYMLINKS = YES", "EXCLUDE = src/link"])
def test_links_may_be_excluded(write_tree, line):
    root = write_tree({"Doxyfile": f"INPUT = src\nRECURSIVE = YES\n{line}", "src/a.h": "", "ext/b.h": ""})
    (root / "src/link").symlink_to("../ext")
    assert found(load_doxyfile(root / "Doxyfile")) == ["src/a.h"]


def test_c_is_one_language_with_cpp_and_symbols_are_excluded_at_any_depth(write_tree, analyse):
    header = """
        namespace lib { class A { public: void f(); }; namespace detail { struct B {}; void kept(); }
        namespace other { struct C {}; }
        struct other_detail { int kept; }; template <class> struct T {}; template <> struct T<int> {}; }
        """
    text = "EXTENSION_MAPPING = h=C\nEXCLUDE_SYMBOLS = detail::* other::C m::Hid ^T$"
    root = write_tree({"Doxyfile": text, "a.h": header, "m.py": "class Hid: ...\nclass Shown: ..."})
    analysis = analyse(root, **msgspec.structs.asdict(load_doxyfile(root / "Doxyfile").settings))
    names = {symbol.qualified_name: analysis.docs.hidden(symbol.id) for symbol in analysis.index.symbols()}
    hidden = ["lib::T", "lib::T<int>", "lib::detail::B", "lib::other::C", "m.Hid"]
    assert sorted(name for name, is_hidden in names.items() if is_hidden) == hidden
    assert {"lib::A::f", "lib::other_detail::kept", "m.Shown"} <= names.keys()


@needs_doxygen
def test_only_the_keys_that_ask_for_something_are_named_as_ignored(load):
    template = subprocess.run(["doxygen", "-s", "-g", "-"], capture_output=True, text=True, check=True).stdout
    assert load(template).ignored == ("GENERATE_LATEX",)
    more = "GENERATE_LATEX = NO\nPAPER_TYPE = letter\nQUIET = YES\nSEARCHENGINE = no\nHTML_HEADER = a\nRECURSIV = YES"
    assert load(template + more).ignored == ("HTML_HEADER", "RECURSIV", "SEARCHENGINE")


def test_comments_find_internal_text_graphs_and_extra_pictures(write_tree, command):
    keys = "INPUT = a.h\nINTERNAL_DOCS = YES\nDOTFILE_DIRS = graphs\nHTML_EXTRA_FILES = art/plan.png art/menu.js"
    header = "/** Shown. @internal For maintainers.\n@dotfile flow.dot\n@image html plan.png */\nstruct A {};"
    files = {"a.h": header, "graphs/flow.dot": "digraph { first_step }", "art/plan.png": "", "art/menu.js": ""}
    root = write_tree(files | {"Doxyfile": keys})
    outcome = command(root, "build", "--strict", "--doxyfile", "Doxyfile")
    assert (outcome.status, "left out menu.js" in outcome.err) == (0, True)
    page = (root / "site/api/classes/A.html").read_text()
    assert [text for text in ("For maintainers", "first_step", "images/") if text not in page] == []


@pytest.mark.parametrize(("encoding", "word"), [("ISO-8859-1", "Größe"), ("GBK", "大小")])
def test_the_input_may_have_another_encoding(write_tree, command, encoding, word):
    header = f"/** {word} one.\n@include use.txt */\nint f(const char*);\n/** {word} two. */\n#define M 1\n"
    source = f'#include "a.h"\nint g() {{ return /* {word} */ f(""); }}\n'
    files = {
        name: text.encode(encoding) for name, text in {"a.h": header, "a.c": source, "use.txt": f"{word}!"}.items()
    }
    files |= {"b.h": f"/** {word} three. */\nint h;".encode("utf-8-sig")}
    root = write_tree(files | {"Doxyfile": "EXAMPLE_PATH = .\nSOURCE_BROWSER = YES\nEXTRACT_ALL = YES\n"})
    command(root, "build", "--doxyfile", "Doxyfile")  # The cache must not keep this reading.
    (root / "Doxyfile").write_text((root / "Doxyfile").read_text() + f"INPUT_ENCODING = {encoding}")
    assert command(root, "build", "--strict", "--doxyfile", "Doxyfile").status == 0
    pages = "".join((root / f"site/api/files/{name}.html").read_text() for name in ("a.h", "b.h"))
    assert [end for end in (" one", " two", " three", "!") if word + end not in pages] == []
    listing = (root / "site/api/source/a.c.html").read_text()
    assert (f"/* {word} */" in listing, ">f</a>(" in listing) == (True, True)
