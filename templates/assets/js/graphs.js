// Gives each graph pan, zoom, a full-window view and a legend, and lights up the edges of the box under the pointer.
"use strict";
docgen.define(["history"], ({ remember, save }) => {
  const { html, svg } = docgen;
  const [MIN_ZOOM, MAX_ZOOM, STEP] = [0.15, 4, 1.25];
  const READABLE_ZOOM = matchMedia("(max-width: 45em)").matches ? 1 : 0.92;
  const views = {};
  const savedViews = remember("graphs", () => Object.fromEntries(Object.entries(views).map(([name, read]) => [name, read()]))) ?? {};
  const NEAR = 4;
  const PLAIN = { includes: "includes", imports: "imports", directory: "uses", calls: "calls" };
  const EDGES = {
    cycle: "cycle", public: "inherits", protected: "inherits, protected", private: "inherits, private", field: "holds",
    mutual: "use each other", binding: "across a binding", candidate: "may call", address: "refers to", override: "overridden by",
  };

  function legendOf(figure, drawing) {
    const entry = (shapes, text) => html("span", {}, shapes && svg("svg", { width: 26, height: 12, "aria-hidden": "true" }, ...shapes), text);
    const edges = Object.entries({ plain: PLAIN[figure.dataset.of], ...EDGES })
      .filter(([kind]) => drawing.querySelector(`.tip.${kind}`))
      .map(([kind, text]) => entry([svg("path", { class: kind, d: "M0 6H20" }), svg("path", { class: `tip ${kind}`, d: "M25 6l-7 -3v6z" })], text));
    const external = drawing.querySelector(".ext") && [svg("g", { class: "ext" }, svg("rect", { x: 1, y: 1, width: 24, height: 10 }))];
    return [
      ...edges,
      external && entry(external, "not documented"),
      figure.dataset.of !== "calls" && drawing.querySelector("tspan") && entry(null, "+N: arrows left out"),
    ].filter(Boolean);
  }

  function pan(view) {
    let start = null;
    let moved = false;
    view.addEventListener("pointerdown", (event) => {
      moved = false;
      if (event.pointerType !== "mouse" || event.button || event.offsetY > view.clientHeight && event.target === view) return;
      start = { x: event.clientX, y: event.clientY, left: view.scrollLeft, top: view.scrollTop };
    });
    view.addEventListener("pointermove", (event) => {
      if (!start || !event.buttons) return;
      const [dx, dy] = [event.clientX - start.x, event.clientY - start.y];
      if (!moved && Math.hypot(dx, dy) < NEAR) return;
      moved = true;
      view.setPointerCapture(event.pointerId);
      view.scrollTo(start.left - dx, start.top - dy);
    });
    view.addEventListener("pointerup", () => { start = null; });
    view.addEventListener("dragstart", (event) => event.preventDefault());
  }

  /** Edges name no boxes, to stay small: an edge belongs to the boxes that its ends touch. */
  function lightUp(drawing, box) {
    const rect = box?.querySelector("rect")?.getBBox();
    const touches = ({ x, y }) =>
      x > rect.x - NEAR && x < rect.x + rect.width + NEAR && y > rect.y - NEAR && y < rect.y + rect.height + NEAR;
    for (const path of drawing.querySelectorAll(":scope > path:not(.tip)")) {
      path.classList.toggle("lit", Boolean(rect) && [0, path.getTotalLength()].some((at) => touches(path.getPointAtLength(at))));
    }
  }

  /** `name` is the graph's own on the page. Gives a function to call whenever the drawing has changed. */
  function enhance(figure, name) {
    const drawing = figure.querySelector("svg");
    const view = html("div", { class: "dg-graph-view", tabindex: -1 });
    const legend = html("div", { class: "dg-graph-legend" });
    let zoom = 1;

    function resize() {
      drawing.style.width = `${drawing.viewBox.baseVal.width * zoom}px`;
      drawing.style.height = `${drawing.viewBox.baseVal.height * zoom}px`;
    }

    function zoomTo(wanted, around = view.getBoundingClientRect()) {
      const [x, y] = [around.x + (around.width ?? 0) / 2, around.y + (around.height ?? 0) / 2];
      const before = drawing.getBoundingClientRect();
      zoom = Math.max(MIN_ZOOM, Math.min(wanted, MAX_ZOOM));
      resize();
      const after = drawing.getBoundingClientRect();
      if (!before.width) return;
      view.scrollBy(
        after.x + ((x - before.x) * after.width) / before.width - x,
        after.y + ((y - before.y) * after.height) / before.height - y,
      );
    }

    const fitting = () => Math.min(1, (view.clientWidth - 16) / drawing.viewBox.baseVal.width);

    function reset() {
      if (!view.clientWidth) return;
      const saved = savedViews[name];
      if (saved?.width === view.clientWidth) {
        zoomTo(saved.zoom);
        view.scrollTo(saved.left, saved.top);
        return;
      }
      zoomTo(Math.max(READABLE_ZOOM, fitting()));
      const [own, frame] = [drawing.querySelector(".own")?.getBoundingClientRect(), view.getBoundingClientRect()];
      if (own) view.scrollBy(own.x + own.width / 2 - frame.x - frame.width / 2, own.y - frame.y - frame.height / 2);
    }

    // The full window is an entry of the history, so that Back leaves it.
    const isFull = () => figure.classList.contains("dg-graph-full");
    function followHistory() {
      const wanted = history.state?.fullGraph === name;
      if (wanted === isFull()) return;
      figure.parentNode.style.minHeight = wanted ? `${figure.parentNode.offsetHeight}px` : "";
      figure.classList.toggle("dg-graph-full", wanted);
      reset();
    }

    function toggleFull() {
      if (isFull()) return history.back();
      save();
      history.pushState({ ...history.state, fullGraph: name }, "");
      followHistory();
    }

    function listTheRest() {
      const rest = figure.querySelector(".dg-graph-rest");
      rest.open = true;
      rest.scrollIntoView({ block: "nearest" });
      rest.querySelector("summary").focus({ preventScroll: true });
    }

    const button = (label, sign, click) => html("button", { type: "button", title: label, "aria-label": label, click }, sign);
    const tools = html(
      "div", { class: "dg-graph-tools" },
      button("Zoom out", "−", () => zoomTo(zoom / STEP)),
      button("Zoom in", "+", () => zoomTo(zoom * STEP)),
      button("Fit to the width", "Fit", () => zoomTo(fitting())),
      button("Fill the window, or go back", "⤢", toggleFull),
    );
    drawing.replaceWith(view);
    view.append(drawing);
    view.after(html("div", { class: "dg-graph-bar" }, legend, tools));
    pan(view);
    view.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomTo(zoom * Math.exp(Math.max(-0.2, Math.min(0.2, -event.deltaY / 100))), { x: event.clientX, y: event.clientY });
    }, { passive: false });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && isFull() && toggleFull());
    addEventListener("popstate", followHistory);
    for (const more of figure.querySelector(".dg-graph-rest") ? drawing.querySelectorAll("g.more") : []) {
      Object.assign(more, { role: "button", tabIndex: 0, onclick: listTheRest });
      more.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), listTheRest()));
    }
    drawing.addEventListener("pointerover", ({ target }) => lightUp(drawing, target.closest("a, g")));
    drawing.addEventListener("pointerleave", () => lightUp(drawing, null));

    reset();
    followHistory();
    views[name] = () => ({ zoom, width: view.clientWidth, left: view.scrollLeft, top: view.scrollTop });
    let width = figure.clientWidth;
    // A graph in a closed fold has no width yet.
    new ResizeObserver(() => {
      if (figure.clientWidth !== width) requestAnimationFrame(reset);
      width = figure.clientWidth;
    }).observe(figure);
    legend.append(...legendOf(figure, drawing));
    return () => {
      legend.replaceChildren(...legendOf(figure, drawing));
      if (zoom <= 1) zoom = Math.min(zoom, Math.max(READABLE_ZOOM, fitting()));
      resize();
    };
  }

  document.querySelectorAll(".dg-graph").forEach((figure, place) => enhance(figure, String(place)));
  return { enhance };
});
