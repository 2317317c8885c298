// Reads the data file beside a page, as docgen/render/data/page_data.py writes it.
"use strict";
docgen.define([], () => {
  const STEPS = ["plain", "binding", "candidate", "address", "override"];
  const pages = new Map();

  function read({ cards, texts, nodes }, pageAddress) {
    const steps = ([total, ...codes] = [0]) => ({
      total,
      list: codes.map((code) => {
        const [page, anchor, owner, name] = nodes[Math.floor(code / STEPS.length)];
        const href = docgen.url(texts[page]) + (anchor && `#${anchor}`);
        return { href, owner: texts[owner], name, step: STEPS[code % STEPS.length] };
      }),
    });
    return cards.map(([anchor, name, scope, kind, signature, brief, [file, source, line], callees, callers]) => ({
      anchor,
      href: pageAddress + (anchor && `#${anchor}`),
      name,
      scope: texts[scope],
      kind: texts[kind],
      signature,
      brief,
      place: line && `${texts[file]}:${line}`,
      placeHref: line && docgen.url(texts[source]) + (docgen.pageOf(docgen.url(texts[source])).startsWith("api/source/") ? `#L${line}` : ""),
      callees: () => steps(callees),
      callers: () => steps(callers),
    }));
  }

  /** The cards of the page at an address. */
  async function cardsOf(address) {
    const url = new URL(address);
    const page = docgen.pathOf(url.href);
    const data = await docgen.load(docgen.url(`${page}.data.js`));
    if (!pages.has(page)) pages.set(page, read(data, url.href.replace(/[?#].*/s, "")));
    return pages.get(page);
  }

  /** The card that a link leads to. Several symbols can share a line of source, so there the link's text decides. */
  async function cardAt(address, text = "") {
    const url = new URL(address);
    const anchor = decodeURIComponent(url.hash.slice(1));
    const cards = await cardsOf(address);
    const there = cards.filter((card) => card.anchor === anchor);
    if (!docgen.pageOf(url.href).startsWith("api/source/")) return there[0] ?? cards.find((card) => card.name === anchor);
    const words = text.split(/[^\p{L}\p{N}_~]+/u);
    return there.find((card) => card.name === text) ?? there.findLast((card) => words.includes(card.name));
  }

  return { cardsOf, cardAt };
});
