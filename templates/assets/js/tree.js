// The tree of guides, topics, symbols and files beside the page. It opens along the page's breadcrumbs.
"use strict";
docgen.define(["exposure"], async ({ control }) => {
  const { html } = docgen;
  const WITH_MEMBERS = new Set(["class", "struct", "union", "enum", "module", "file", "group"]);
  const SECTIONS = { files: "Files", source: "Files", groups: "Topics", pages: "Guides" };
  const navigation = document.querySelector(".md-nav--primary > .md-nav__list");
  if (!navigation) return;

  const here = docgen.pageOf(location.href) ?? "";
  const section = SECTIONS[/^api\/(\w+)/.exec(here)?.[1]] ?? "Symbols";
  const current = here.replace(/^api\/source\//, "api/files/");
  const trail = new Set([current, ...[...document.querySelectorAll(".dg-crumbs a")].map((link) => docgen.pageOf(link.href))]);
  const tree = html("ul", { class: "dg-tree", "aria-label": "Symbol tree: use the arrow keys" });
  const focusable = (item) => item?.firstChild.lastChild;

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

  const fromRow = ([label, kind, url, piece, mark, note]) => ({ label, kind, href: url && docgen.url(url), piece, mark, note });

  function itemFor(node) {
    const page = node.href && !node.href.includes("#") ? docgen.pageOf(new URL(node.href).href) : null;
    const item = html("li", { class: node.mark ? "dg-nonpublic" : undefined });
    const opens = node.piece || (page && WITH_MEMBERS.has(node.kind));
    const aside = [node.note, node.mark].filter(Boolean).join(", ");
    const toggle = opens && html(
      "button",
      { "aria-expanded": "false", "aria-label": node.label, tabindex: -1, click: () => expand(item, toggle.ariaExpanded !== "true") },
      !node.href && node.label, !node.href && aside && html("small", {}, aside),
    );
    const link = node.href && html(
      "a",
      { href: node.href, title: node.label + (aside && ` (${aside})`), tabindex: -1, "aria-current": page === current && "page" },
      docgen.badge(node.kind), html("span", {}, node.label), aside && html("small", { class: node.note ? "dg-namesake" : undefined }, aside),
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

  /** A heading among the guides has no page that a breadcrumb could name. */
  async function inFolders(items) {
    for (const item of section === "Guides" ? items.filter(({ page }) => !page) : []) {
      if ((await docgen.data(`tree/${item.node.piece}`)).some(([, , url]) => trail.has(docgen.pageOf(docgen.url(url))))) return item;
    }
    return null;
  }

  /** The tree is one stop of the Tab key. */
  function enterAt(element) {
    tree.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    element.tabIndex = 0;
  }

  /** scrollIntoView() would move the page too. In the drawer, the tree scrolls with the navigation. */
  function reveal() {
    const link = tree.querySelector("[aria-current]");
    const scroller = getComputedStyle(tree).overflowY === "visible" ? navigation : tree;
    const offset = link ? link.getBoundingClientRect().top - scroller.getBoundingClientRect().top : 0;
    if (offset < 0 || offset > scroller.clientHeight * 0.8) scroller.scrollTop += offset - scroller.clientHeight / 3;
  }

  async function follow(item) {
    while (item && item.page !== current && item.node.piece) {
      const children = await expand(item, true);
      item = children.find(({ page }) => page === current) ?? children.find(({ page }) => page && trail.has(page)) ?? await inFolders(children);
      const scopes = children.filter(({ node }) => node.piece && !node.mark && ["namespace", "module"].includes(node.kind));
      // The home page shows what the library's one namespace or package holds.
      if (!item && scopes.length === 1 && document.querySelector(".dg-page-home")) await expand(scopes[0], true);
    }
    if (item?.node.piece) await expand(item, true);
    if (item) enterAt(focusable(item));
    reveal();
  }

  tree.addEventListener("keydown", (event) => {
    const item = event.target.closest(".dg-tree li");
    if (!item) return;
    const focus = (other) => focusable(other)?.focus?.();
    const visible = [...tree.querySelectorAll("li:not(.dg-tree-empty)")].filter((each) => each.offsetParent);
    const open = item.toggle?.ariaExpanded === "true";
    const action = {
      ArrowDown: () => focus(visible[visible.indexOf(item) + 1]),
      ArrowUp: () => focus(visible[visible.indexOf(item) - 1]),
      Home: () => focus(visible[0]),
      End: () => focus(visible.at(-1)),
      ArrowRight: () => (open ? focus(visible.find((each) => each !== item && item.contains(each))) : item.toggle && expand(item, true)),
      ArrowLeft: () => (open ? expand(item, false) : focus(item.parentNode.closest(".dg-tree li"))),
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  });

  const sections = (await docgen.data("tree/root")).map(fromRow).map(itemFor);
  tree.append(...sections);
  enterAt(focusable(sections[0]));
  tree.addEventListener("focusin", ({ target }) => target !== tree && enterAt(target));
  document.getElementById("__drawer")?.addEventListener("change", reveal);
  navigation.append(html("li", { class: "md-nav__item dg-tree-holder" }, control(), tree));
  // The tree scrolls on its own in the room that is left, so that the navigation above it stays in view.
  const above = tree.getBoundingClientRect().top - navigation.parentNode.getBoundingClientRect().top;
  tree.style.setProperty("--above", `${above}px`);
  await follow(sections.find(({ node }) => node.label === section));
});
