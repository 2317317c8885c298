// Replaces a "Show more" button by the rest of its list, which docgen rendered into a file of its own.
"use strict";
docgen.define([], () => {
  const reveal = () => document.querySelectorAll("button.dg-more").forEach((button) => { button.hidden = false; });

  async function fragmentsIn(address) {
    const bytes = Uint8Array.from(atob(await docgen.load(address)), (character) => character.charCodeAt(0));
    return new Map(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json());
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest?.("button.dg-more");
    if (!button) return;
    button.disabled = true;
    try {
      const rest = document.createElement("template");
      rest.innerHTML = (await fragmentsIn(button.dataset.src)).get(button.dataset.key ?? "");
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
