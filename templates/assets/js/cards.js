// Shows a symbol's signature, brief and place while a link to it is under the pointer or has the focus.
"use strict";
docgen.define([], () => {
  const { html } = docgen;
  const SHOW_DELAY = 250;
  const HIDE_DELAY = 200;
  const GAP = 6;
  const box = html("div", { class: "dg-card", id: "dg-card", role: "tooltip", hidden: "" });
  let link = null;
  let timer;

  function linkAt(target) {
    const found = target.closest?.(".md-content a[href], .dg-graph a[href]");
    return found && !found.matches(".headerlink, .dg-source a[id]") ? found : null;
  }

  async function contentFor(element) {
    const url = new URL(element.getAttribute("href"), location.href);
    const page = docgen.pageOf(url.href) ?? "";
    if (/^api\/(classes|namespaces|modules|concepts)\//.test(page) || (url.hash && /^api\/(files|source|groups)\//.test(page))) {
      const { cardAt } = await docgen.use("pagedata");
      const card = await cardAt(url.href, element.textContent.trim());
      return card && describe(card);
    }
    if (page.startsWith("api/files/") && element.matches("svg a:not(:has(title))")) {
      return [html("div", { class: "dg-card-name" }, decodeURIComponent(page.slice("api/files/".length)))];
    }
    return null;
  }

  function describe(card) {
    return [
      html("div", { class: "dg-card-name" }, docgen.badge(card.kind), html("span", {}, card.scope, html("b", {}, card.name))),
      card.signature && html("code", {}, card.signature),
      card.brief && html("p", {}, card.brief),
      card.place && html("a", { href: card.placeHref, tabindex: -1 }, card.place),
    ].filter(Boolean);
  }

  function place(element) {
    const anchor = element.getClientRects()[0] ?? element.getBoundingClientRect();
    box.style.left = box.style.top = "0";
    const { width, height } = box.getBoundingClientRect();
    const below = anchor.bottom + GAP + height <= innerHeight || anchor.top < height + GAP;
    box.style.left = `${Math.max(GAP, Math.min(anchor.left, document.documentElement.clientWidth - width - GAP))}px`;
    box.style.top = `${below ? anchor.bottom + GAP : anchor.top - GAP - height}px`;
  }

  async function show(element) {
    hide();
    link = element;
    const content = await contentFor(element).catch(() => null);
    if (!content || link !== element || !element.isConnected) return;
    box.replaceChildren(...content);
    // Boxes in a graph lie close together, so there the card must not catch the pointer.
    box.classList.toggle("dg-card-passive", element instanceof SVGElement);
    box.hidden = false;
    element.setAttribute("aria-describedby", box.id);
    place(element);
  }

  function hide() {
    link?.removeAttribute("aria-describedby");
    link = null;
    box.hidden = true;
  }

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  document.body.append(box);
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    const element = pointerType === "touch" ? null : linkAt(target);
    if (box.contains(target) || (element && element === link)) clearTimeout(timer);
    else if (element) later(() => show(element), SHOW_DELAY);
    else later(hide, HIDE_DELAY);
  });
  document.addEventListener("focusin", ({ target }) => {
    const element = linkAt(target);
    if (element?.matches(":focus-visible")) later(() => show(element), 0);
    else if (!element && !box.contains(target)) later(hide, 0);
  });
  document.addEventListener("focusout", ({ target }) => target === link && !box.matches(":hover") && hide());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && later(hide, 0));
  document.addEventListener("click", () => later(hide, 0));
  document.addEventListener("scroll", () => box.hidden || place(link), { capture: true, passive: true });
});
