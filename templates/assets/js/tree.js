// The tree of topics, symbols and files beside the page. It opens along the page's breadcrumbs.
"use strict";
docgen.define([], async () => {
  const { html } = docgen;
  const WITH_MEMBERS = new Set(["class", "struct", "union", "enum", "module", "file", "group"]);
  const ON_FILE_PAGES = /^api\/(files|source)(\/|$)/;
  const navigation = document.querySelector(".md-nav--primary > .md-nav__list");
  if (!navigation) return;

  const here = docgen.pageOf(location.href) ?? "";
  const current = here.replace(/^api\/source\//, "api/files/");
  const trail = new Set([current, ...[...document.querySelectorAll(".dg-crumbs a")].map((link) => docgen.pageOf(link.href))]);
  const tree = html("ul", { class: "dg-tree", "aria-label": "Symbol tree" });

  async function childrenOf({ kind, href, piece }) {
    const [pages, cards] = await Promise.all([
      piece ? docgen.data(`tree/${piece}`) : [],
      WITH_MEMBERS.has(kind) ? docgen.use("pagedata").then(({ cardsOf }) => cardsOf(href)) : [],
    ]);
    const seen = new Set();
    const members = cards.filter(({ anchor, name, kind: of }) =>
      anchor && (of !== "enumerator" || kind === "enum") && !seen.has(name) && seen.add(name));
    return [...pages.map(fromRow), ...members.map((card) => ({ label: card.name, kind: card.kind, href: card.href }))];
  }

  const fromRow = ([label, kind, url, piece]) => ({ label, kind, href: url && docgen.url(url), piece });

  function itemFor(node) {
    const page = node.href && !node.href.includes("#") ? docgen.pageOf(new URL(node.href).href) : null;
    const item = html("li");
    const opens = node.piece || (page && WITH_MEMBERS.has(node.kind));
    const toggle = opens && html(
      "button",
      { "aria-expanded": "false", "aria-label": node.label, click: () => expand(item, toggle.ariaExpanded !== "true") },
      !node.href && node.label,
    );
    const link = node.href && html(
      "a",
      { href: node.href, title: node.label, "aria-current": page === current && "page" },
      docgen.badge(node.kind), html("span", {}, node.label),
    );
    item.append(html("div", {}, toggle, link));
    return Object.assign(item, { node, page, toggle });
  }

  async function expand(item, wanted) {
    item.toggle.ariaExpanded = wanted;
    item.list ??= childrenOf(item.node).then((nodes) => {
      const items = nodes.length ? nodes.map(itemFor) : [html("li", { class: "dg-tree-empty" }, "No members")];
      return item.appendChild(html("ul", {}, ...items));
    });
    try {
      const list = await item.list;
      list.hidden = item.toggle.ariaExpanded !== "true";
      return [...list.children];
    } catch {
      item.list = null;
      item.toggle.ariaExpanded = false;
      return [];
    }
  }

  async function follow(item) {
    while (item && item.page !== current && item.node.piece) {
      const children = await expand(item, true);
      item = children.find(({ page }) => page === current) ?? children.find(({ page }) => page && trail.has(page));
    }
    if (item?.node.piece) await expand(item, true);
    if (!item) return;
    // scrollIntoView() would move the page too.
    const offset = item.getBoundingClientRect().top - tree.getBoundingClientRect().top;
    if (offset > tree.clientHeight * 0.8) tree.scrollTop += offset - tree.clientHeight / 3;
  }

  tree.addEventListener("keydown", (event) => {
    const item = event.target.closest(".dg-tree li");
    if (!item) return;
    const focus = (other) => other?.firstChild.lastChild?.focus?.();
    const visible = [...tree.querySelectorAll("li:not(.dg-tree-empty)")].filter((each) => each.offsetParent);
    const open = item.toggle?.ariaExpanded === "true";
    const action = {
      ArrowDown: () => focus(visible[visible.indexOf(item) + 1]),
      ArrowUp: () => focus(visible[visible.indexOf(item) - 1]),
      ArrowRight: () => (open ? focus(item.querySelector("li")) : item.toggle && expand(item, true)),
      ArrowLeft: () => (open ? expand(item, false) : focus(item.parentNode.closest(".dg-tree li"))),
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  });

  const sections = (await docgen.data("tree/root")).map(fromRow).map(itemFor);
  tree.append(...sections);
  navigation.append(html("li", { class: "md-nav__item dg-tree-holder" }, tree));
  // The tree scrolls on its own in the room that is left, so that the navigation above it stays in view.
  const above = tree.getBoundingClientRect().top - navigation.parentNode.getBoundingClientRect().top;
  tree.style.setProperty("--above", `${above}px`);
  const section = ON_FILE_PAGES.test(here) ? "Files" : here.startsWith("api/groups") ? "Topics" : "Symbols";
  await follow(sections.find(({ node }) => node.label === section));
});
