// What the address's fragment points at: a range of source lines (#L10-L20), something inside a closed fold,
// or a member that a group's page documents.
"use strict";
docgen.define([], () => {
  const PICKED = "dg-picked";
  let pivot = null;
  let clicked = null;

  function pickLines(scroll) {
    document.querySelectorAll(`.${PICKED}`).forEach((line) => line.classList.remove(PICKED));
    const match = /^#L(\d+)(?:-L?(\d+))?$/.exec(location.hash);
    pivot = match && Number(match[1]);
    if (!match || !document.querySelector(".dg-source")) return;
    const [first, last] = [pivot, Number(match[2] ?? pivot)].sort((a, b) => a - b);
    for (let number = first, line; number <= last && (line = document.getElementById(`L${number}`)); number++) {
      line.classList.add(PICKED);
    }
    if (scroll && match[2]) document.getElementById(`L${first}`)?.scrollIntoView();
  }

  function unfold() {
    const target = document.querySelector(":target");
    let fold = target?.closest("details:not([open])");
    if (!fold) return;
    for (; fold; fold = fold.closest("details:not([open])")) fold.open = true;
    target.scrollIntoView();
  }

  function follow() {
    const moved = document.querySelector(":target[data-to]");
    if (moved) return location.replace(moved.dataset.to);
    // A reader who comes back is where they left, which need not be the target.
    const isNew = !history.state?.docgen;
    pickLines(isNew);
    if (isNew) unfold();
  }

  document.querySelector(".dg-source")?.addEventListener("pointerover", ({ target }) => {
    if (target.matches("a[id]")) target.href = `#${target.id}`;
  });
  document.addEventListener("click", (event) => {
    const number = Number(event.target.closest?.(".dg-source a[id^=L]")?.id.slice(1));
    if (!number || event.ctrlKey || event.metaKey) return;
    // The line is in view already, so the page should not jump.
    event.preventDefault();
    const start = event.shiftKey && pivot ? pivot : number;
    const [first, last] = [start, number].sort((a, b) => a - b);
    const top = scrollY;
    location.replace(first === last ? `#L${first}` : `#L${first}-L${last}`);
    scrollTo(scrollX, top);
    getSelection().removeAllRanges();
    pickLines(false);
    pivot = start;
    clicked = location.hash;
  });
  addEventListener("hashchange", () => {
    if (location.hash !== clicked) follow();
    clicked = null;
  });
  follow();
});
