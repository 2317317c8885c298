import re

from tests.pages.reading import Pages, inflated, parse

ATTACK = "<img src=x onerror=alert(1)>{{7*7}}"


def test_hostile_text_stays_text(analyse):
    header = f"""\
        #if defined(A) && B < '"'
        #define TAG "{ATTACK}"
        #endif
        const char* const kText = "{ATTACK}";
        void show(const char* text = "{ATTACK}");
        enum Sign {{ Less = '<' }};
        template <char C> struct Glyph {{}};
        template <> struct Glyph<'"'> {{ bool operator<(int); }};
        inline void run() {{ show("{ATTACK}"); /* </pre>{ATTACK} */ }}
    """
    pages = Pages(analyse({f'{ATTACK}"/{ATTACK}".h': header}), repository_link="https://example.org/")
    assert pages.faults() == []
    nodes = [node for page in pages.rendered.values() for node in parse(page.html).all()]
    assert not [node.tag for node in nodes if node.tag == "img" or "onerror" in node.attributes]
    assert any(node.tag == "samp" and ATTACK in node.text for node in nodes)
    assert any(node.tag == "h1" and ATTACK in node.text for node in nodes)


def test_a_page_keeps_its_size_as_callers_grow_and_the_rest_loads_on_demand(analyse):
    def header_page(callers):
        source = '#include "hot.h"\n' + "".join(f"void user{number}() {{ hot(); }}\n" for number in range(callers))
        pages = Pages(analyse({"hot.h": "void hot();", "users.c": source}), graphs=False)
        return pages.rendered["api/files/hot.h.html"]

    few, many = header_page(100), header_page(1200)
    assert len(many.html) < 1.05 * len(few.html)
    assert parse(many.html).fold("Referenced by").all("summary")[0].text == "Referenced by internal code 1200"
    loaded = "".join(inflated(content) for url, content in many.side_files.items() if ".more-" in url)
    assert sorted(map(int, re.findall(r"user(\d+)\(\)(?:<|\\u003c)", many.html + loaded))) == list(range(1200))


def test_an_override_counts_the_callers_of_its_base_and_leaves_the_list_to_that(analyse):
    callers = "".join(f"inline void use{number}(Part& part) {{ part.run(); }}\n" for number in range(30))
    classes = "struct Part { virtual void run(); };\nstruct Gear : Part { void run() override { Part::run(); } };\n"
    run = Pages(analyse({"parts.hpp": classes + callers}))["classes/Gear"].member("run()")
    links = run.fold("Called through a base class by 30").links
    assert len([name for name in links if name.startswith("use")]) == 6
    assert links["Part::run()"] == "Part.html#run"


def test_a_long_line_is_whole_only_in_the_source(analyse):
    numbers = "1," * 100_000
    function = f"int f(void) {{ int a[] = {{{numbers} base}}; return a[0]; }}"
    pages = Pages(analyse({"big.c": f"int base;\nint table[] = {{{numbers}}};\n{function}"}))
    assert len(pages.rendered["api/files/big.c.html"].html) < 100_000
    assert pages["files/big.c"].member("base").all("samp")[0].text.endswith("1, base}; return a[0]; }")


def test_numbered_helpers_of_a_test_macro_are_not_shown(analyse):
    framework = """
        #define JOIN(a, b) a##b
        #define NUMBERED(a, b) JOIN(a, b)
        #define CHECK_CASE() static void NUMBERED(case_, __LINE__)()
        #define NAMED_CASE(name) static void name()
    """
    source = '#include "vendor/check.h"\nCHECK_CASE() {}\nNAMED_CASE(adds_2) {}'
    analysis = analyse({"vendor/check.h": framework, "add_test.cpp": source}, exclude=("vendor/",))
    assert Pages(analysis)["files/add_test.cpp"].summaries["Functions"] == ["adds_2"]
