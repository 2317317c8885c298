import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import search
from tests.browser.project import HOSTILE

CIRCLE = "api/classes/shapes/Circle"
SOURCE = "api/source/src/circle.cpp"
both_sites = pytest.mark.parametrize("site", ["on_disk", "served"], indirect=True)


def fits_the_window(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] >= 0 and box["x"] + box["width"] <= page.viewport_size["width"]


@both_sites
def test_search_by_keyboard_tells_overloads_apart(page, site):
    page.goto(site.url(SOURCE))
    page.get_by_role("combobox").wait_for()
    page.keyboard.press("/")
    page.keyboard.type("scale")
    expect(page.locator(".dg-search code")).to_have_text(["scale(double)", "scale(int, bool)"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{site.url(CIRCLE)}#scale*")
    expect(page.locator(":target")).to_contain_text("[2/2]")


def test_search_ranks_exact_names_first_and_knows_scopes_initials_and_substrings(page, site):
    page.goto(site.url(CIRCLE))
    names = search(page, "Circle").locator("code b")
    expect(names).to_have_text(["Circle", "CircleBoundingBox", "circle.h", "SemiCircle", "circle.cpp"])
    for query, name, scope in [
        ("cbb", "CircleBoundingBox", "shapes"),
        ("CirBouB", "CircleBoundingBox", "shapes"),
        ("semi circle", "SemiCircle", "shapes"),
        ("area", "area", "shapes::Circle"),
        ("ultipl", "multiply", "shapes"),
        ("Shape::area", "area", "shapes::Shape"),
        ("shapes::circle::ar", "area", "shapes::Circle"),
        ("circle area", "area", "shapes::Circle"),
        ("shapes/circle.h", "circle.h", "include/shapes/"),
    ]:
        first = search(page, query).first
        expect(first.locator("code b")).to_have_text(name)
        expect(first.locator("small")).to_have_text(re.compile(f" in {scope}$"))
    expect(search(page, "scale(int").locator("code")).to_have_text(["scale(int, bool)"])
    expect(search(page, "[*(\\")).to_have_count(0)
    expect(page.get_by_role("status")).to_contain_text("Nothing matches")


@pytest.mark.parametrize("site", ["served"], indirect=True)
def test_one_box_finds_written_pages_comment_pages_and_briefs(page, site):
    page.goto(site.root)
    expect(search(page, "hexagonal latt")).to_have_attribute("href", site.url("api/pages/tuning") + "#sizes")
    expect(search(page, "round shape")).to_have_attribute("href", site.url(CIRCLE))
    for query in ("geometry", "3.10.2"):
        expect(search(page, query)).to_have_attribute("href", re.compile("/guide/"))
    expect(page.locator("header input[type=text]")).to_have_count(1)
    search(page, "straightedge").click()
    page.wait_for_url(site.url("guide") + "#drawing")
    page.locator("article").get_by_role("link", name="circle").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("A round shape.")


@both_sites
def test_the_tree_follows_the_page_and_loads_the_rest_on_demand(page, site):
    page.goto(site.url(CIRCLE))
    tree = page.locator(".dg-tree")
    expect(tree.locator("[aria-current]")).to_have_text("Circle")
    expect(tree.get_by_role("link", name="scale")).to_have_count(0)
    tree.locator("[aria-current]").press("ArrowRight")
    expect(tree.get_by_role("link", name="scale")).to_have_count(1)
    tree.get_by_role("button", name="Functions").first.click()
    expect(tree.get_by_role("link", name="squared")).to_be_visible()
    for name in ("Files", "src"):
        tree.get_by_role("button", name=name).click()
    tree.get_by_role("link", name="circle.cpp").click()
    page.wait_for_url(site.url("api/files/src/circle.cpp"))
    expect(tree.locator("[aria-current]")).to_have_text("circle.cpp")


@both_sites
def test_a_card_shows_signature_brief_and_place_and_leads_to_the_source(page, site):
    page.goto(site.url(SOURCE))
    card, source = page.get_by_role("tooltip"), page.locator(".dg-source")
    source.get_by_role("link", name="radius_").focus()
    expect(card).to_contain_text("Half the diameter.")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    source.get_by_role("link", name="area").hover()
    expect(card.locator("code")).to_contain_text("double area() const")
    expect(card).to_contain_text("The area in square metres.")
    card.get_by_role("link", name="src/circle.cpp:5").click()
    page.wait_for_url(site.url(SOURCE) + "#L5")


def test_hostile_text_stays_text(page, site):
    page.goto(site.url(CIRCLE))
    page.locator("article a[href*='#print']").first.hover()
    expect(page.get_by_role("tooltip").locator("code")).to_contain_text(HOSTILE)
    expect(page.get_by_role("tooltip").locator("p")).to_contain_text(HOSTILE)
    expect(search(page, "onerror")).to_contain_text(HOSTILE)
    expect(page.locator("img[src=x]")).to_have_count(0)


@both_sites
def test_a_call_graph_opens_grows_and_links(page, site):
    page.goto(site.url(CIRCLE))
    fold = page.locator(".dg-calls[data-for^=area]")
    fold.locator("summary").click()
    expect(fold.locator("svg a")).to_have_text(["Shape::area", "squared"])
    fold.get_by_role("button", name="The callees of squared").click()
    fold.get_by_role("link", name="multiply").click()
    page.wait_for_url(site.url("api/files/include/shapes/circle.h") + "#multiply*")


@both_sites
def test_many_callers_load_on_demand(page, site):
    page.goto(site.url("api/files/include/shapes/shape.h"))
    callers = page.locator("article a", has_text=re.compile(r"^user\d+"))
    assert 0 < callers.count() < 150
    while (shown := callers.count()) < 150:
        page.locator(".dg-more").evaluate("button => button.click()")
        expect(callers).not_to_have_count(shown)
    assert shown == 150
    expect(page.locator(".dg-more")).to_have_count(0)
    fold = page.locator(".dg-calls[data-for=tally]")
    fold.locator("summary").click()
    fold.get_by_role("button", name="+140 more").click()
    expect(fold.get_by_role("button", name="+115 more")).to_be_visible()


def test_a_range_of_lines_has_an_address(page, site):
    page.goto(site.url(SOURCE) + "#L5-L7")
    picked = page.locator(".dg-source .dg-picked")
    expect(picked).to_have_text(["5", "6", "7"])
    page.locator("#L4").click()
    page.locator("#L3").click(modifiers=["Shift"])
    expect(picked).to_have_text(["3", "4"])
    assert page.url.endswith("#L3-L4")
    expect(page.locator("#L3")).to_have_attribute("href", "#L3")
    assert page.locator("#L4").evaluate("line => getComputedStyle(line, '::before').content") != "none"


def test_a_pruned_graph_zooms_pans_lists_the_rest_and_follows_the_theme(page, site):
    page.goto(site.url("api/files/include/shapes/circle.h"))
    graph = page.locator(".dg-graph:has(.more)")
    graph.evaluate("figure => figure.closest('details').open = true")
    expect(graph.locator(".dg-graph-legend")).to_contain_text("includes")
    graph.locator("g.more").click()
    expect(graph.get_by_role("listitem")).to_have_count(9)
    for _ in range(6):
        graph.get_by_role("button", name="Zoom in").click()
    view = graph.locator(".dg-graph-view")
    view.hover()
    before = view.evaluate("view => view.scrollLeft")
    page.mouse.down()
    page.mouse.move(view.bounding_box()["x"] + 20, view.bounding_box()["y"] + 200, steps=3)
    page.mouse.up()
    assert view.evaluate("view => view.scrollLeft") > before
    box = graph.locator("a rect").first
    light = box.evaluate("box => getComputedStyle(box).fill")
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    expect(box).not_to_have_css("fill", light)


def test_a_narrow_window_holds_everything(page, site):
    page.set_viewport_size({"width": 400, "height": 700})
    page.goto(site.url(CIRCLE))
    page.locator("[data-of=inheritance] a", has_text="SemiCircle").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("shapes::SemiCircle")
    assert fits_the_window(page, ".dg-card")
    expect(search(page, "area").first).to_be_visible()
    assert fits_the_window(page, ".dg-search-panel")
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    page.keyboard.press("Escape")
    page.locator(".md-header [for=__drawer]").click()
    page.locator(".dg-tree").get_by_role("link", name="SemiCircle").click()
    page.wait_for_url(site.url("api/classes/shapes/SemiCircle"))


def test_an_index_opens_and_closes_as_a_whole(page, site):
    page.goto(site.url("api/files"))
    deepest = page.locator(".dg-outline").get_by_role("link", name="circle.h")
    page.get_by_role("button", name="Collapse all").click()
    expect(deepest).to_be_hidden()
    page.get_by_role("button", name="Expand all").click()
    expect(deepest).to_be_visible()


def test_without_scripts_text_graphs_and_lines_are_there(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto(site.url(CIRCLE))
    expect(page.locator("[data-of=inheritance] a", has_text="SemiCircle")).to_be_visible()
    expect(page.locator(".dg-calls").first).to_be_hidden()
    page.locator(".dg-member a[href$='circle.cpp.html#L5']").first.click()
    expect(page.locator(":target")).to_have_text("5")
    page.close()
