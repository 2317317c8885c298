"""What a reader finds first, and how a page reads."""

import re
from contextlib import chdir

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from docgen.cli.app import run
from tests.browser.conftest import Site, search
from tests.browser.library import FILES, LONG_CONDITION, LONG_NAME

DATABASE = "api/classes/store/Database"
SOURCE = "api/source/src/store.cpp"
PHONE = {"width": 400, "height": 700}
touch = pytest.mark.parametrize("device", [{"viewport": PHONE, "has_touch": True, "is_mobile": True}])
# Axe would fetch the style sheets, which a page on disk may not.
AXE_OPTIONS = {"preload": False, "resultTypes": ["violations"]}


@pytest.fixture(scope="module")
def site(chromium, write_tree, tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    with chdir(write_tree(FILES)):
        assert run(["build", "--doxyfile", "Doxyfile", "-o", str(folder)]) == 0
    return Site(f"{folder.as_uri()}/", ".html")


@pytest.fixture
def visit(page, site):
    def open_page(name, fragment=""):
        page.goto(site.url(name) + fragment)
        page.locator("html.dg-ready").wait_for()

    return open_page


def go_back(page):
    page.go_back()
    page.locator("html.dg-ready").wait_for()


def member(page, name):
    return page.locator(".dg-member", has=page.locator("h3", has_text=name))


def test_the_home_page_gives_the_readme_then_the_api_by_use_then_the_guides(page, visit):
    visit("index")
    expect(page.get_by_text("Store keeps ordered keys")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Part 8")).to_be_hidden()
    expect(page.locator(".dg-page > h2[id^=section]")).to_have_text(["Public API", "Guides", "Indexes"])
    expect(page.locator(".dg-unit")).to_have_text(["store/key.h", "store/store.h", "pystore", "src/scan.cu"])
    expect(page.locator(".dg-unit + .dg-contents").first).to_have_text("KeyA run of bytes.")
    expect(page.locator(".dg-contents", has_text=re.compile("Block|Writer|Fake|hash"))).to_have_count(0)
    expect(page.locator("#section-pages + .dg-contents dt")).to_have_text(["Usage", "Operators", "doc/internals.md"])
    expect(page.get_by_text("A run of bytes.")).to_have_count(1)
    visit("api/pages/usage")
    expect(page.locator(".dg-contents dt")).to_have_text(["Writing", "Reading"])
    expect(page.locator(".dg-tree [aria-current]")).to_have_text("Usage")
    expect(page.get_by_text("absent.cpp").locator("..")).to_contain_text("the file was not found")


def test_public_code_comes_first_and_one_switch_hides_the_rest(page, visit):
    visit("api/classes")
    rows = page.locator(".dg-outline div:has(> p > a:text-is('store')) > details > p")
    public = ["Cursor", "Database", "Key", "Matrix", "Pool"]
    expect(rows.locator("> a")).to_have_text([*public, "Block", "Writer", "Writer", "AFakeCursor"])
    expect(rows.locator(".dg-label")).to_have_text(
        ["internal", *["log.cpp", "internal", "store.cpp", "internal"], "test"]
    )
    expect(page.locator(".dg-outline > div").last.locator("p").first).to_have_text("namespace std external")
    expect(search(page, "Cursor").locator("code b")).to_have_text(["Cursor", "~Cursor", "AFakeCursor"])
    expect(search(page, "Writer").locator("small")).to_have_text([re.compile("log.cpp$"), re.compile("store.cpp$")])
    page.keyboard.press("Escape")
    page.locator("article").get_by_role("switch").check()
    expect(rows.locator("> a:visible")).to_have_text(public)
    visit("api/classes/store/Cursor")
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.locator(".dg-tree li:has(> div [aria-current]) ~ li a:visible")).to_have_text(public[1:])
    expect(page.get_by_text("Referenced in tests by")).to_be_hidden()
    expect(search(page, "AFakeCursor")).to_have_count(0)
    page.get_by_role("option", name="internal and test code").click()
    expect(page.locator(".dg-search a[role=option]")).to_contain_text("AFakeCursor test")
    expect(page.get_by_text("Referenced in tests by")).to_be_visible()


def test_a_python_class_stands_under_its_public_name_at_its_own_url(page, visit):
    visit("api/classes/pystore/_core/Table")
    expect(page.locator("h1")).to_contain_text("pystore.Table")
    expect(page.locator(".dg-crumbs a")).to_have_text(["Classes", "pystore"])
    expect(page.locator(".dg-tree li:has(> ul > li > div [aria-current]) > div a")).to_have_text("pystore")


@pytest.mark.parametrize("width", [1280, 400])
def test_a_wide_table_fills_the_window_and_keeps_its_edges_in_view(page, visit, width):
    page.set_viewport_size({"width": width, "height": 700})
    visit("api/pages/operators")
    view = page.locator(".dg-table-view")
    assert view.bounding_box()["width"] > 0.9 * width
    assert view.bounding_box()["height"] < 700
    expect(page.get_by_role("button", name=re.compile(r"\d more column"))).to_be_visible()
    view.evaluate("view => { view.scrollIntoView({block: 'end'}); view.scrollTo(9999, 99999); }")
    for text in ("Column 5", "Operator59"):
        expect(view.get_by_text(text)).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("button", name="more column")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_signatures_have_room_and_conditions_are_short_and_said_once(page, visit):
    visit(DATABASE)
    table = page.locator(".dg-summary", has_text=LONG_NAME)
    assert table.locator("td").last.bounding_box()["width"] > 0.9 * table.bounding_box()["width"]
    label = page.locator(".dg-summary .dg-condition")
    assert label.bounding_box()["width"] < 300 and label.bounding_box()["height"] < 30
    label.click()
    assert label.bounding_box()["height"] > 50
    expect(label).to_have_text(f"#if {LONG_CONDITION}")
    page.set_viewport_size(PHONE)
    visit(DATABASE)
    line_ends = table.locator(".dg-name").evaluate("""link => {
        const range = new Range();
        const letters = [...link.childNodes].flatMap((node) => [...node.data ?? ""].map((letter, at) => {
            range.setStart(node, at);
            range.setEnd(node, at + 1);
            return [letter, range.getBoundingClientRect().top];
        }));
        return letters.filter(([, top], at) => letters[at + 1]?.[1] > top).map(([letter]) => letter);
    }""")
    assert set(line_ends) == {"_"}
    visit("api/classes/store/Pool")
    expect(page.locator(".dg-condition")).to_have_text(["#if defined(STORE_THREADS)"])
    visit("api/classes/store/Matrix")
    expect(page.locator(".dg-synopsis pre").first).to_have_text('#include "store/store.h"')


def test_links_land_on_the_documented_entry(page, visit, site):
    visit("api/classes/store/Pool")
    expect(page.get_by_text("Ask the Key manager").locator("a")).to_have_text(["Cursor"])
    visit(SOURCE)
    page.locator(".dg-source").get_by_role("link", name="STORE_ASSERT").first.click()
    entry = member(page, "STORE_ASSERT")
    expect(entry.get_by_text("Stops the program")).to_be_in_viewport()
    expect(entry.locator(".dg-variant")).to_have_count(2)
    page.locator("html.dg-ready").wait_for()
    entry.get_by_role("button", name="+4").click()
    expect(entry.locator("dd small a")).to_have_text(["store.cpp:8", *map(str, range(9, 17))])
    entry.get_by_role("link", name="16").click()
    page.wait_for_url(site.url(SOURCE) + "#L16")
    page.goto(site.url("api/files/include/store/store.h") + "#check")
    page.wait_for_url(site.url("api/groups/checks") + "#check*")
    expect(member(page, "check").get_by_text("Fails if false.")).to_be_in_viewport()


def test_search_takes_slips_signatures_whole_comments_private_names_and_versions(page, visit):
    visit("index")
    for query, first in [
        ("Datbaase::put", r"put\(const Key&, .*store::Database"),
        ("Cursr", "^Cursor"),
        ("Database::wlak", r"^walk\(\)"),
        ("void Database::put(const Key& key, const Key& value)", r"^put\(const Key&, const Key&\)"),
        ("[[nodiscard]] virtual void store::Database::put(const store::Key &key, bool flag = f(1, 2)) = 0;", "bool"),
        ("Cursor *walk() const;", r"^walk\(\)"),
        ("class STORE_API Pool : public Base {", "^Pool"),
        ("Callers must delete the result", "Database::walk.*Callers must delete the result"),
        ("make_room", "private method in store::Database"),
        ("v2.4.1", "^Usage"),
        ("database->walk()", r"^walk\(\)"),
        ('#include "store/key.h"', "^key.h"),
        ("fake key", "^make_fake_key"),
    ]:
        expect(search(page, query).first, query).to_have_text(re.compile(first))
    expect(search(page, "2.4.7")).to_have_count(0)
    expect(search(page, "make_room")).to_have_attribute("href", re.compile(r"source/.*store.h.html#L\d+$"))


def test_lists_and_graphs_name_the_same_classes_and_tests(page, visit):
    subclasses = ["Block", "Snapshot", "AFakeCursor"]
    visit("api/classes/store/Cursor")
    expect(page.locator(".dg-fact", has_text="Inherited by").locator("a")).to_contain_text(subclasses)
    expect(page.locator("[data-of=inheritance] a")).to_have_count(3)
    visit("api/hierarchy")
    expect(page.locator(".dg-outline details a")).to_contain_text(subclasses)
    visit(DATABASE)
    put = member(page, "[2/2]")
    expect(put.locator(".dg-users dd > a")).to_have_text("TEST(Database, PutsAFlag)")
    put.get_by_text("Call graph").click()
    expect(put.locator("svg").get_by_role("link", name="TEST(Database, PutsAFlag)")).to_be_visible()
    visit("api/files/include/store/store.h")
    page.get_by_text("Files that include this one").click()
    page.locator("g.more").evaluate("box => box.scrollIntoView({block: 'end'})")
    page.get_by_role("button", name="+8 more").click()
    expect(page.locator(".dg-graph-rest li").last).to_be_in_viewport()


def test_back_finds_lists_graphs_and_the_query_as_they_were(page, visit):
    visit(DATABASE)
    put, walk = member(page, "[2/2]"), member(page, "walk")
    put.get_by_text("Call graph").click()
    put.get_by_role("button", name="The callees of flush").click()
    expect(put.locator("svg a", has_text="check")).to_have_count(1)
    search(page, "Cursor")
    page.keyboard.press("Escape")
    walk.get_by_role("button", name="Show more (114 left)").click()
    link = walk.get_by_role("link", name="step77()")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    page.wait_for_url("**/store.cpp.html#*")
    go_back(page)
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(put.locator("svg a", has_text="check")).to_have_count(1)
    expect(page.get_by_role("combobox")).to_have_value("Cursor")


def test_long_code_loads_when_it_opens_and_is_there_after_back(page, visit):
    visit("api/files/src/store.cpp")
    sweep = member(page, "sweep")
    expect(sweep.locator(".dg-body")).to_have_count(0)
    sweep.get_by_text("43 lines").click()
    link = sweep.locator(".dg-body").get_by_role("link", name="check")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    page.wait_for_url("**/checks.html#*")
    go_back(page)
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_the_chosen_theme_holds_on_pages_of_any_depth(page, visit):
    visit("index")
    page.get_by_title("Switch to dark mode").click()
    visit(DATABASE)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_title("Switch to light mode").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")


def test_back_finds_a_source_page_where_it_was_left(page, visit):
    visit(SOURCE, "#L10-L12")
    listing, link = page.locator(".dg-listing"), page.locator(".dg-source a:text-is('walk')").nth(100)
    link.scroll_into_view_if_needed()
    listing.evaluate("listing => listing.scrollLeft = 60")
    place = link.bounding_box()
    link.click()
    page.wait_for_url("**/Database.html#*")
    go_back(page)
    assert link.bounding_box() == pytest.approx(place, abs=2)
    expect(page.locator(".dg-picked")).to_have_count(3)


def test_a_full_window_graph_holds_the_page_still_and_back_closes_it(page, visit, site):
    visit(DATABASE)
    visit("api/classes/store/Cursor")
    page.get_by_role("button", name="Fill the window").click()
    top = page.evaluate("scrollY")
    page.mouse.move(600, 300)
    page.mouse.wheel(0, -500)
    expect(page.locator("html")).to_have_css("overflow-y", "hidden")
    assert page.evaluate("scrollY") == top
    page.go_back()
    expect(page.locator(".dg-graph-full")).to_have_count(0)
    assert page.url == site.url("api/classes/store/Cursor")


@touch
def test_on_a_phone_graphs_are_legible_and_line_numbers_stay(page, visit):
    visit(DATABASE)
    put = member(page, "[2/2]")
    put.get_by_text("Call graph").tap()
    handle = put.get_by_role("button", name="The callees of flush").bounding_box()
    link = put.locator("svg").get_by_role("link", name="flush").bounding_box()
    assert min(handle["width"], handle["height"]) >= 32
    assert handle["x"] - link["x"] - link["width"] >= 8
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert put.locator("svg text").first.evaluate(size) >= 11.9
    visit(SOURCE, "#L19")
    page.locator(".dg-listing").evaluate("listing => listing.scrollLeft = 500")
    expect(page.locator("#L19")).to_be_in_viewport(ratio=0.9)


@touch
def test_on_a_phone_the_drawer_shows_the_page_and_a_tap_only_closes_the_search(page, visit):
    visit("api/files/src/parts/part9.cpp")
    current = page.locator(".dg-tree [aria-current]")
    current.wait_for(state="attached")
    page.locator(".md-header [for=__drawer]").tap()
    expect(current).to_be_in_viewport(ratio=0.9)
    visit(DATABASE)
    beneath, address = page.locator(".dg-summary .dg-name").first.bounding_box(), page.url
    page.get_by_role("combobox").tap()
    page.touchscreen.tap(beneath["x"] + 5, beneath["y"] + 5)
    expect(page.locator(".dg-search-panel")).to_be_hidden()
    assert page.url == address


def test_the_outline_follows_the_reader(page, visit):
    visit("api/files/src/store.cpp", "#step99")
    expect(page.locator(".md-nav--secondary").get_by_role("link", name="step99")).to_be_in_viewport()


def test_the_first_stop_of_the_tab_key_skips_to_the_content(page, visit):
    visit(SOURCE)
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".dg-crumbs :focus")).to_have_text("Files")


def test_the_tree_is_one_stop_of_the_tab_key(page, visit):
    visit(DATABASE)
    expect(page.locator(".dg-tree [tabindex='0']")).to_have_text("Database")
    page.get_by_role("switch").focus()
    for key in ("Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".dg-tree :focus")).to_have_text("Key")
    page.keyboard.press("Tab")
    expect(page.locator(".dg-tree :focus")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "scheme"),
    [
        ("index", "light"),
        (DATABASE, "dark"),
        ("api/classes/store/Cursor", "light"),
        ("api/files/include/store/store.h", "light"),
        ("api/files/include", "dark"),
        ("api/source/include/store/store.h", "dark"),
        ("api/namespaces/std", "light"),
        ("api/modules/pystore", "dark"),
        ("api/groups/checks", "light"),
        ("api/pages/operators", "dark"),
        ("api/pages/usage", "light"),
        ("api/classes", "light"),
        ("api/kernels", "dark"),
        ("api/files/src/scan.cu", "light"),
        ("api/symbols/w", "dark"),
    ],
)
def test_axe_finds_no_serious_fault(page, visit, name, scheme):
    page.emulate_media(color_scheme=scheme)
    visit(name)
    page.locator(".dg-tree").wait_for(state="attached")
    if name == "api/classes":
        search(page, "Cursor")
    if name == DATABASE:
        member(page, "[2/2]").get_by_text("Call graph").click()
        page.locator("[data-of=calls] a").first.wait_for()
    violations = Axe().run(page, options=AXE_OPTIONS).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in serious] == []
