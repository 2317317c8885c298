// The one script that a page names. It loads the others, and all data, by <script> elements:
// modules and fetch() do not work on a page that is opened from disk.
"use strict";
(() => {
  const script = document.currentScript;
  const root = new URL("../../../", script.src);
  const folder = new URL(script.src).searchParams.get("reference") ?? "api";
  const loads = new Map();

  /** Runs a script once, and gives what it handed to docgenData() or docgen.define(). */
  function load(address) {
    const url = new URL(address, location.href).href;
    if (!loads.has(url)) {
      loads.set(url, new Promise((resolve, reject) => {
        const element = document.createElement("script");
        element.src = url;
        element.onload = () => resolve(element.result);
        element.onerror = () => {
          loads.delete(url);
          reject(new Error(`Could not load ${url}`));
        };
        document.head.append(element);
      }));
    }
    return loads.get(url);
  }

  function inflated(base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value !== undefined && value !== false) element.setAttribute(name, value);
    }
    element.append(...children.filter(Boolean));
    return element;
  }

  const use = (name) => load(new URL(`${name}.js`, script.src));
  window.docgenData = (value) => { document.currentScript.result = typeof value === "string" ? inflated(value) : value; };
  window.docgen = {
    load,
    use,
    define(needs, make) {
      document.currentScript.result = Promise.all(needs.map(use)).then((parts) => make(...parts));
    },
    /** The address of a URL that starts at the site's root. */
    url: (path) => root.href + path,
    data: (name) => load(`${root.href}assets/docgen/data/${name}.js`),
    /** An address as a page's path under the root, the same in both URL styles; null for another site's. */
    pathOf(address) {
      const page = address.replace(/[?#].*/s, "");
      return page.startsWith(root.href) ? page.slice(root.href.length).replace(/\/index\.html$|\.html$|\/$/, "") : null;
    },
    /** As pathOf(), but the reference's pages, and only they, start with "api", wherever its folder lies. */
    pageOf(address) {
      const path = docgen.pathOf(address);
      return path === null ? null : `${path}/`.startsWith(`${folder}/`) ? `api${path.slice(folder.length)}` : `/${path}`;
    },
    // Strings become text nodes, so nothing from the documented code is ever read as markup.
    html: (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children),
    svg: (tag, attributes = {}, ...children) =>
      fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children),
    badge: (kind) => docgen.html("span", { class: "dg-kind", "data-kind": kind, title: kind, "aria-hidden": "true" }),
  };

  document.documentElement.classList.add("dg-js");
  const NEEDED = { graphs: ".dg-graph", calls: ".dg-calls", outline: ".dg-outline", overflow: ".dg-page", more: ".dg-page", breaks: ".dg-page" };
  const parts = ["history", "exposure", "targets", "search", ...Object.keys(NEEDED).filter((name) => document.querySelector(NEEDED[name]))];
  Promise.allSettled(parts.map(use)).then(async () => {
    (await use("history")).restoreScrolling();
    document.documentElement.classList.add("dg-ready");
  });
  ["tree", "cards"].forEach(use);
})();
