// Replaces a "Show more" button by the rest of its list, which docgen rendered into a file of its own.
"use strict";
docgen.define([], () => {
  const reveal = () => document.querySelectorAll("button.dg-more").forEach((button) => { button.hidden = false; });

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest?.("button.dg-more");
    if (!button) return;
    button.disabled = true;
    try {
      const rest = document.createElement("template");
      rest.innerHTML = new Map(await docgen.load(button.dataset.src)).get(button.dataset.key ?? "");
      const first = rest.content.querySelector("summary, a");
      button.replaceWith(rest.content);
      first?.focus({ preventScroll: true });
      reveal();
    } catch {
      button.disabled = false;
      button.textContent = "Could not load the rest. Try again";
    }
  });
  reveal();
});
