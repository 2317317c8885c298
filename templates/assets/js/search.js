// The search box: a combobox in the header, for names and for words.
"use strict";
docgen.define(["history", "exposure"], ({ remember }, { publicOnly, setPublicOnly }) => {
  const { html } = docgen;
  const FIRST = { quick: 2, names: 10, passages: 6, exact: 8, other: 2 };
  const header = document.querySelector(".md-header__inner");
  if (!header) return;

  const input = html("input", {
    type: "text", placeholder: "Search", role: "combobox", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    "aria-label": "Search symbols and pages", "aria-controls": "dg-search-results", "aria-expanded": "false",
    "aria-autocomplete": "list", maxlength: 2000,
  });
  const list = html("div", { id: "dg-search-results", role: "listbox", "aria-label": "Results", tabindex: -1 });
  const status = html("div", { class: "dg-search-status", role: "status" });
  const panel = html("div", { class: "dg-search-panel", hidden: "" }, list, status);
  // On a touch screen it takes the tap that closes the search, which would else follow a link beneath.
  const backdrop = html("div", { class: "dg-search-backdrop", click: () => open(false) });
  const box = html("div", { class: "dg-search", role: "search" }, input, html("kbd", { "aria-hidden": "true" }, "/"), backdrop, panel);
  input.value = remember("query", () => input.value) ?? "";
  let state = fresh(input.value.trim());
  let turn = 0;

  function fresh(query) {
    return { query, limits: { ...FIRST }, opened: new Map(), groups: [], passages: [], selected: 0, shown: false };
  }

  /** The text, with each of the words marked. */
  function marked(text, words) {
    const pattern = words.filter(Boolean).map((word) => word.replace(/[^\p{L}\p{N}_]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`));
    if (!pattern.length) return [text];
    return text.split(new RegExp(`(${pattern.join("|")})`, "iu")).map((part, place) => (place % 2 ? html("mark", {}, part) : part));
  }

  const option = ({ href, kind, mark }, title, about) => html(
    "a", { href, role: "option", tabindex: -1 },
    docgen.badge(kind.split(" ").at(-1)), html("span", {}, title, mark && " ", mark && html("span", { class: "dg-label" }, mark), about),
  );

  const nameOption = (entry) => option(
    entry,
    html("code", {}, html("b", {}, ...marked(entry.name, [entry.query])), entry.detail),
    html("small", {}, entry.kind, entry.scope && ` in ${entry.scope.replace(/(::|\.)$/, "")}`, entry.file && ` · ${entry.file}`),
  );

  const passageOption = ({ name, text, words, ...passage }) =>
    option(passage, html("b", {}, ...marked(name, words)), html("small", { class: "dg-search-text" }, ...marked(text, words)));

  function moreOption(label, widen) {
    const click = () => { widen(); search(); };
    return html("div", { role: "option", class: "dg-search-more", click }, label);
  }

  function groupOptions({ name, entries, exact }) {
    const limit = state.opened.get(name) ?? (exact ? FIRST.exact : FIRST.other) * (name ? 1 : 3);
    if (entries.length <= limit + 1) return entries.map(nameOption);
    const label = `${entries.length - limit} more${name && ` named ${name}`}`;
    return [...entries.slice(0, limit).map(nameOption), moreOption(label, () => state.opened.set(name, limit + 100))];
  }

  function draw(done) {
    const shown = ({ mark }) => !(mark && publicOnly());
    const hidden = [...state.groups.flatMap(({ entries }) => entries), ...state.passages].filter((each) => !shown(each));
    const names = state.groups.flatMap((group) => groupOptions({ ...group, entries: group.entries.filter(shown) }));
    const listed = new Set(names.map((each) => each.href));
    const passages = state.passages.filter((each) => shown(each) && !listed.has(new URL(each.href).href)).map(passageOption);
    if (state.moreNames) names.push(moreOption("More names", () => { state.limits.names += 20; }));
    if (state.morePassages) passages.push(moreOption("More text", () => { state.limits.passages += 20; }));
    const heading = passages.length && html("div", { class: "dg-search-heading", role: "presentation" }, "In the text");
    const unhide = hidden.length && moreOption("Show the matches in internal and test code too", () => setPublicOnly(false));
    list.replaceChildren(...[...names, heading, ...passages, unhide].filter(Boolean));
    options().forEach((each, place) => { each.id = `dg-search-${place}`; });
    list.hidden = !list.firstChild;
    box.ariaBusy = done ? null : "true";
    if (!state.query) status.textContent = "A name or a part of one, Class::member, initials, a signature, or words from the text";
    else status.textContent = list.firstChild ? "" : done ? `Nothing matches “${state.query}”` : "Searching…";
    select(state.selected);
    state.shown = done || Boolean(list.firstChild);
    if (state.enter && state.shown) choose();
  }

  const options = () => [...list.querySelectorAll("[role=option]")];

  function select(place) {
    const all = options();
    state.selected = Math.max(0, Math.min(place, all.length - 1));
    all.forEach((each, at) => each.setAttribute("aria-selected", at === state.selected));
    input.setAttribute("aria-activedescendant", all[state.selected]?.id ?? "");
    all[state.selected]?.scrollIntoView({ block: "nearest" });
  }

  function choose() {
    // Enter may come before the first results do.
    state.enter = !state.shown;
    if (state.shown) options()[state.selected]?.click();
  }

  /** Names with the query's first letter come first, from a few small files; all other names and the text follow. */
  async function search() {
    const mine = ++turn;
    const { query, limits } = state;
    const stages = [
      ...(state.shown ? [true] : [false, true]).map((everywhere) => async () => {
        const { groups, more } = await (await docgen.use("names")).findNames(query, everywhere, everywhere ? limits.names : FIRST.quick);
        return { groups, moreNames: everywhere && more };
      }),
      async () => {
        if (/::|\(/.test(query) && state.groups.length) return {};
        const { passages, more } = await (await docgen.use("prose")).findProse(query, limits.passages);
        return { passages, morePassages: more };
      },
    ];
    if (!query) return draw(true);
    box.ariaBusy = "true";
    try {
      for (const stage of stages) {
        const found = await stage();
        if (mine !== turn) return;
        Object.assign(state, found);
        draw(stage === stages.at(-1));
        await new Promise(setTimeout);
        if (mine !== turn) return;
      }
    } catch {
      box.ariaBusy = null;
      status.textContent = "The search index could not be loaded";
    }
  }

  function open(wanted) {
    panel.hidden = !wanted;
    input.setAttribute("aria-expanded", wanted);
    if (!wanted) input.blur();
  }

  input.addEventListener("focus", () => {
    open(true);
    input.select();
    if (state.query && !state.shown) search();
    else draw(true);
    Promise.all([docgen.use("names"), docgen.data("search")]).catch(() => {});
  });
  input.addEventListener("input", () => {
    state = fresh(input.value.trim());
    search();
  });
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (event.isComposing || !(move || event.key === "Enter" || event.key === "Escape")) return;
    event.preventDefault();
    if (move) select(state.selected + move);
    else if (event.key === "Enter") choose();
    else open(false);
  });
  input.addEventListener("blur", () => open(false));
  for (const part of [panel, backdrop]) part.addEventListener("mousedown", (event) => event.preventDefault());
  panel.addEventListener("click", ({ target }) => target.closest("a") && open(false));
  document.addEventListener("keydown", (event) => {
    const chord = event.ctrlKey || event.metaKey;
    const typing = event.target.isContentEditable || event.target.matches?.("input:not([type=checkbox], [type=radio]), textarea, select");
    if (chord ? event.key === "k" : !typing && !event.altKey && ["/", "s"].includes(event.key)) {
      event.preventDefault();
      input.focus();
    }
  });
  header.insertBefore(box, header.querySelector(".md-header__source"));
});
