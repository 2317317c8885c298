// Keeps the state of the page in its entry of the browser's history, so that Back finds it as the reader left it.
"use strict";
docgen.define([], () => {
  const DELAY = 300;
  const saved = history.state?.docgen;
  const readers = {};
  const all = (selector) => [...document.querySelectorAll(selector)];
  const folds = () => all(".dg-page details");
  const boxes = () => all(".dg-listing, .dg-table-view, .dg-body > .dg-code");
  let restored = false;
  let timer;

  /** `read` gives a part of the state whenever that is saved. Gives what it last gave, if the reader has come back. */
  function remember(name, read) {
    readers[name] = read;
    return saved?.[name];
  }

  function save() {
    clearTimeout(timer);
    if (!restored) return;
    const state = Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, read()]));
    try {
      history.replaceState({ ...history.state, docgen: state }, "");
    } catch {
      // Browsers limit how often the state may change. The next change saves it.
    }
  }

  function scrollAs(state) {
    const found = boxes();
    for (const [place, left, top] of state.boxes) found[place]?.scrollTo(left, top);
    scrollTo(0, state.top);
  }

  /** For when all other scripts have put back what they had added to the page. */
  function restoreScrolling() {
    if (saved) scrollAs(saved);
    restored = true;
  }

  const wereOpen = remember("folds", () => folds().map((fold) => Number(fold.open)).join(""));
  if (wereOpen?.length === folds().length) folds().forEach((fold, place) => { fold.open = wereOpen[place] === "1"; });
  remember("top", () => scrollY);
  remember("boxes", () => boxes().flatMap((box, place) => (box.scrollLeft || box.scrollTop ? [[place, box.scrollLeft, box.scrollTop]] : [])));

  document.addEventListener("click", ({ target }) => target.closest?.("a[href]") && save(), true);
  for (const type of ["scroll", "toggle", "input", "click"]) {
    document.addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(save, DELAY);
    }, { capture: true, passive: true });
  }
  addEventListener("popstate", ({ state }) => {
    clearTimeout(timer);
    if (state?.docgen) scrollAs(state.docgen);
  });
  return { remember, save, restoreScrolling };
});
