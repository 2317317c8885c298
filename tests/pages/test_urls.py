"""URLs are a promise. A change that fails an exact URL here breaks the links to published sites."""

import re

from hypothesis import given
from hypothesis import strategies as st

from docgen.render.paths import PathRequest, assign_paths
from docgen.render.urls import Urls
from tests.pages.reading import Pages

STORE = """
    namespace kv {
    class Store {
     public:
      Store();
      ~Store();
      int Open(const char* name);
      int Size();
      int Size() const;
      bool operator==(const Store& other) const;
      enum class Mode { Read };
      struct Cursor {};
      int capacity;
    };
    template <class T> struct Box {};
    template <> struct Box<int*> {};
    void Repair(int level);
    }
    #define KV_LIMIT 3
"""


def urls_by_signature(analysis, directory_urls=False):
    urls = Urls(analysis.index, analysis.docs, analysis.settings, directory_urls)
    return {
        (symbol.qualified_name, symbol.declaration.text): urls.symbol(symbol.id) for symbol in analysis.index.symbols()
    }


def test_published_urls(analyse):
    analysis = analyse({"inc/store.h": STORE, "pkg/__init__.py": "def run(x): ...\nclass Net:\n    def fit(self): ..."})
    assert sorted(urls_by_signature(analysis).values()) == [
        "api/classes/kv/Box-int-5b87.html",
        "api/classes/kv/Box.html",
        "api/classes/kv/Store.html",
        "api/classes/kv/Store.html#Mode",
        "api/classes/kv/Store.html#Mode.Read",
        "api/classes/kv/Store.html#Open-de2f",
        "api/classes/kv/Store.html#Size",
        "api/classes/kv/Store.html#Size-f75c",
        "api/classes/kv/Store.html#Store",
        "api/classes/kv/Store.html#capacity",
        "api/classes/kv/Store.html#operator-eq-eq-07d4",
        "api/classes/kv/Store.html#~Store",
        "api/classes/kv/Store/Cursor.html",
        "api/classes/pkg/Net.html",
        "api/classes/pkg/Net.html#fit",
        "api/files/inc/store.h.html#KV_LIMIT",
        "api/files/inc/store.h.html#Repair-6da8",
        "api/modules/pkg.html",
        "api/modules/pkg.html#run",
        "api/namespaces/kv.html",
    ]
    assert "api/classes/kv/Store/#capacity" in urls_by_signature(analysis, directory_urls=True).values()


def test_urls_stay_when_lines_move_and_overloads_are_added(analyse):
    before = urls_by_signature(analyse({"store.h": STORE}))
    edited = STORE.replace("  Store();", "  int Open();\n      int Open(int fd);\n      Store(int);\n      Store();")
    after = urls_by_signature(analyse({"store.h": edited.replace("void Repair", "void Repair(); void Repair")}))
    assert before.items() < after.items()
    assert len(set(after.values())) == len(after)


def test_the_bare_name_leads_to_a_function_with_any_overloads(analyse):
    page = Pages(analyse({"store.h": STORE}))["classes/kv/Store"]
    assert "int Open(const char* name)" in page.by_id("Open").text


def test_namesakes_get_pages_of_their_own(analyse):
    twin = "namespace { struct Helper { int x; }; }"
    header = """
        struct DB { struct In {}; }; namespace db { struct In {}; } struct Db {};
        struct index {}; struct Aux {};
        #ifdef WIDE
        struct Cell { long v; };
        #else
        struct Cell { int v; };
        #endif
    """
    pages = Pages(analyse({"a.cpp": twin, "b/a.cpp": twin, "names.h": header, "Names.H": "", "a b.h": "", "a-b.h": ""}))
    assert pages.faults() == []
    assert all(stem in pages for stem in ("classes/DB", "classes/_index", "classes/_Aux", "classes/a.cpp/Helper"))
    assert "a-b.h File" in pages["files/a-b.h"].text


NAMES = st.sampled_from(["a", "A", "a b", "a-b", "con", "..", "a.html", "é", "É", "x" * 300, "<", "index", "?#%"])


@given(st.lists(st.lists(NAMES, min_size=1, max_size=3).map(tuple), max_size=12))
def test_no_two_paths_or_folders_differ_only_in_case(all_names):
    paths = assign_paths(PathRequest(names, str(number), str(number)) for number, names in enumerate(all_names))
    assert len(set(paths.values())) == len(all_names)
    parts = [path.split("/") for path in paths.values()]
    prefixes = {"/".join(own[: depth + 1]) for own in parts for depth in range(len(own))}
    assert len({prefix.casefold() for prefix in prefixes}) == len(prefixes)
    assert all(re.fullmatch(r"[\w+~-][\w.+~-]{0,120}(?<!\.)", part) for own in parts for part in own)
