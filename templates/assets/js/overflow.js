// What is wider than its column: a table keeps its heading row and first column in view and says how much more it has,
// a listing keeps its line numbers, and the keyboard can scroll either.
"use strict";
docgen.define(["breaks"], () => {
  const { html } = docgen;
  const MUCH_WIDER = 1.15;
  const MANY_WORDS = 8;

  /** A cell that starts a row is not in the first column if one above spans down to it. */
  function pinEdges(table) {
    const rows = [...table.rows];
    if ([...rows[0]?.cells ?? []].every((cell) => cell.tagName === "TH")) rows[0]?.classList.add("dg-pinned-row");
    let covered = 0;
    for (const { cells: [cell] } of rows) {
      if (covered-- > 0 || !cell) continue;
      covered = cell.rowSpan - 1;
      if (cell.colSpan > 1) continue;
      cell.classList.add("dg-pinned-cell");
      cell.append(html("div", {}, ...cell.childNodes));
    }
  }

  function frame(table) {
    const view = html("div", { class: "dg-table-view" });
    const hint = html("button", { type: "button", click: () => view.scrollBy({ left: view.clientWidth / 2, behavior: "smooth" }) });
    const box = html("div", { class: "dg-table" }, hint, view);
    table.replaceWith(box);
    view.append(table);
    pinEdges(table);
    // A table that scrolls anyway need not squeeze its sentences to a word a line.
    for (const cell of table.querySelectorAll(":scope > tbody > tr > td:not(.dg-pinned-cell, :has(table, li))")) {
      if (cell.textContent.trim().split(/\s+/).length >= MANY_WORDS) cell.classList.add("dg-wordy");
    }

    function update() {
      const wide = table.offsetWidth > view.clientWidth + 1;
      const edge = view.getBoundingClientRect().left + view.clientWidth + 2;
      const [widest] = [...table.rows].slice(0, 5).sort((a, b) => b.cells.length - a.cells.length);
      const beyond = [...widest?.cells ?? []].filter((cell) => cell.getBoundingClientRect().right > edge).length;
      box.classList.toggle("dg-table-wide", wide);
      box.classList.toggle("dg-table-more", wide && beyond > 0);
      box.style.setProperty("--head", `${table.querySelector(".dg-pinned-row")?.offsetHeight ?? 0}px`);
      hint.textContent = `${beyond} more column${beyond === 1 ? "" : "s"} →`;
      view.tabIndex = wide ? 0 : -1;
    }

    // A guide gives up its side bars for such a table. The menu button brings them back.
    if (table.closest(".dg-page-prose") && table.offsetWidth > view.clientWidth * MUCH_WIDER) document.body.classList.add("dg-wide");
    view.addEventListener("scroll", update, { passive: true });
    new ResizeObserver(() => requestAnimationFrame(update)).observe(view);
    update();
  }

  document.querySelectorAll(".dg-page table:not([class], table:not([class]) *)").forEach(frame);

  const scrollers = new ResizeObserver((entries) => {
    const scrolling = entries.filter(({ target }) => target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight);
    scrolling.forEach(({ target }) => { target.tabIndex = 0; });
  });
  const watchScrolling = (root) =>
    root.querySelectorAll(".dg-page :is(.dg-listing, pre.dg-code:not(.dg-signature), pre > code, math[display])").forEach((box) => scrollers.observe(box));
  watchScrolling(document);

  // Thousands of sticky numbers are slow, so they stick only while they would be out of sight.
  const listing = document.querySelector(".dg-listing");
  listing?.addEventListener("scroll", () => listing.classList.toggle("dg-scrolled", listing.scrollLeft > 0), { passive: true });
  return { watchScrolling };
});
