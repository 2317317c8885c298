// Buttons that show more: the rest of a list, from a file of its own; further lines of a caller; a whole condition.
"use strict";
docgen.define(["history", "breaks", "overflow"], async ({ remember }, { addBreaks }, { watchScrolling }) => {
  const { html } = docgen;
  const buttons = () => [...document.querySelectorAll("button.dg-more")];
  const reveal = () => buttons().forEach((button) => { button.hidden = false; });
  const nameOf = ({ dataset }) => `${dataset.src}#${dataset.key}`;
  const toggles = () => [...document.querySelectorAll("button.dg-lines, button.dg-condition")];
  const loaded = [];

  /** Gives the first link of what was added. */
  const loadRest = (button) => (button.loading ??= replace(button));

  async function replace(button) {
    button.disabled = true;
    try {
      const rest = document.createElement("template");
      rest.innerHTML = new Map(await docgen.load(button.dataset.src)).get(button.dataset.key);
      const [first, holder] = [rest.content.querySelector("a[href]"), button.parentElement];
      button.replaceWith(rest.content);
      loaded.push(nameOf(button));
      addBreaks(holder);
      watchScrolling(holder);
      reveal();
      return first;
    } catch {
      button.disabled = false;
      button.loading = null;
      button.textContent = "Could not load the rest. Try again";
      return null;
    }
  }

  function toggle(button) {
    button.ariaExpanded = button.ariaExpanded !== "true";
    if (!button.dataset.lines) return;
    const before = button.previousElementSibling;
    const links = button.dataset.lines.split(" ").map((line) => html("a", { href: before.href.replace(/#L\d+$/, `#L${line}`) }, line));
    button.before(...links.flatMap((link) => [", ", link]));
    before.nextSibling.remove();
    if (button === document.activeElement) links[0].focus({ preventScroll: true });
    button.hidden = true;
  }

  document.addEventListener("click", async ({ target }) => {
    if (target.matches?.("button.dg-more")) (await loadRest(target))?.focus({ preventScroll: true });
    else if (target.matches?.("button.dg-lines, button.dg-condition")) toggle(target);
  });
  // A fold that holds nothing but the button needs no second click.
  const fill = (fold) => Promise.all([...fold.querySelectorAll("[open] > summary + button.dg-more")].map(loadRest));
  document.addEventListener("toggle", ({ target }) => fill(target), true);
  reveal();
  await fill(document);
  for (const name of remember("loaded", () => loaded) ?? []) {
    const button = buttons().find((each) => nameOf(each) === name);
    if (button) await loadRest(button);
  }
  const expanded = remember("expanded", () => toggles().flatMap((button, place) => (button.ariaExpanded === "true" ? [place] : [])));
  toggles().filter((_, place) => expanded?.includes(place)).forEach(toggle);
});
