// A function's call graph: callers to the left and callees to the right, as two trees that grow on a click.
"use strict";
docgen.define(["history"], async ({ remember }) => {
  const { html, svg } = docgen;
  // A finger needs a larger handle than a pointer does, and room between it and the link.
  const isTouched = matchMedia("(max-width: 45em), (pointer: coarse)").matches;
  const [HEIGHT, ROW, HANDLE, SPACE] = isTouched ? [34, 44, 40, 10] : [24, 32, 30, 3];
  const [GAP, MARGIN] = [34, 6];
  const [FIRST, FURTHER, MAX_LABEL] = [10, 25, 44];
  const SIDES = { callers: -1, callees: 1 };
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = "12px Arial, Helvetica, sans-serif";

  const shapeOf = ({ open, children }) => (children.length ? [Boolean(open), ...children.map(shapeOf)] : []);
  const graphs = {};
  const savedShapes = remember("calls", () => Object.fromEntries(Object.entries(graphs).map(([name, roots]) => [name, roots.map(shapeOf)])));

  function sized(node, text) {
    const label = text.length > MAX_LABEL ? `${text.slice(0, MAX_LABEL / 2 - 1)}…${text.slice(-MAX_LABEL / 2)}` : text;
    return Object.assign(node, { label, width: Math.ceil(ruler.measureText(label).width) + 16 });
  }

  /** Shows more of a node's neighbours. Their own data comes too, so that each can say how many it has. */
  async function grow(node, count) {
    const { cardAt } = await docgen.use("pagedata");
    const start = node.children.length;
    const added = await Promise.all(node.steps.list.slice(start, start + count).map(async (step) => {
      const child = { ...step, side: node.side, parent: node, children: [] };
      for (let above = node; above; above = above.parent) child.repeats ||= above.href === step.href && above.name === step.name;
      const card = child.repeats ? null : await cardAt(step.href, step.name).catch(() => null);
      child.steps = card?.[node.side]() ?? { total: 0, list: [] };
      return sized(child, step.owner + step.name);
    }));
    if (node.children.length === start) node.children.push(...added);
    node.open = true;
  }

  async function growAs(node, [open, ...shapes]) {
    if (!shapes.length) return;
    await grow(node, shapes.length);
    node.open = open;
    await Promise.all(node.children.map((child, place) => growAs(child, shapes[place])));
  }

  /** The children, and a box for those that are not shown yet. */
  function below(node) {
    if (!node.open) return [];
    const rest = node.steps.total - node.children.length;
    return rest ? [...node.children, sized({ more: true, parent: node, side: node.side, step: "plain" }, `+${rest} more`)] : node.children;
  }

  const reach = (node) => node.width + (node.parent && node.steps?.total ? SPACE + HANDLE : 0);

  /** Places one side's tree. `near` is a box's distance from the middle, and the root stands at y = 0. */
  function layOut(root) {
    const placed = [];
    let rows = 0;
    (function place(node, near, far) {
      const children = below(node);
      const next = far + GAP + Math.min(2 * children.length, 24);
      const nextFar = next + Math.max(0, ...children.filter((child) => child.open).map(reach));
      children.forEach((child) => place(child, next, nextFar));
      node.near = near;
      node.y = children.length ? (children[0].y + children.at(-1).y) / 2 : rows++ * ROW;
      placed.push(node);
    })(root, -root.width / 2, root.width / 2);
    const shift = root.y;
    placed.forEach((node) => { node.y -= shift; });
    return placed.filter((node) => node.parent);
  }

  function box(tag, attributes, x, y, width, label) {
    return svg(tag, attributes, svg("rect", { x: x - width / 2, y: y - HEIGHT / 2, width, height: HEIGHT }), svg("text", { x, y: y + 4 }, label));
  }

  function edge(node) {
    const sign = SIDES[node.side];
    const { parent } = node;
    const [x1, x2] = [sign * (parent.near + reach(parent)), sign * node.near];
    const kind = node.repeats ? "cycle" : node.step;
    const middle = (x1 + x2) / 2;
    return [
      svg("path", { class: kind, d: `M${x1} ${parent.y}C${middle} ${parent.y} ${middle} ${node.y} ${x2} ${node.y}` }),
      svg("path", { class: `tip ${kind}`, d: `M${sign > 0 ? `${x2} ${node.y}` : `${x1} ${parent.y}`}l-7 -3v6z` }),
    ];
  }

  function boxes(node, change) {
    const sign = SIDES[node.side];
    const x = sign * (node.near + node.width / 2);
    const button = (owner, label, action) => ({
      role: "button", tabindex: 0, "aria-label": label,
      click: () => change(owner, action),
      keydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), change(owner, action)),
    });
    if (node.more) {
      const { parent } = node;
      // Past what the data holds, the function's own lists have the rest.
      if (parent.children.length === parent.steps.list.length) return [box("a", { class: "more", href: parent.href }, x, node.y, node.width, node.label)];
      return [box("g", { class: "more", ...button(parent, node.label, () => grow(parent, FURTHER)) }, x, node.y, node.width, node.label)];
    }
    node.element = box("a", { href: node.href }, x, node.y, node.width, node.label);
    if (!node.steps.total) return [node.element];
    const toggle = () => (node.children.length ? (node.open = !node.open) : grow(node, FIRST));
    const attributes = { class: "grow", "aria-expanded": String(Boolean(node.open)), ...button(node, `The ${node.side} of ${node.label}`, toggle) };
    const count = node.steps.total > 99 ? "99+" : `+${node.steps.total}`;
    node.handle = box("g", attributes, sign * (node.near + node.width + SPACE + HANDLE / 2), node.y, HANDLE, node.open ? "−" : count);
    return [node.element, node.handle];
  }

  function draw(drawing, roots, change) {
    const nodes = roots.flatMap(layOut);
    const { width, label } = roots[0];
    const xs = [-width / 2, width / 2, ...nodes.map((node) => SIDES[node.side] * (node.near + reach(node)))];
    const ys = [0, ...nodes.map((node) => node.y)];
    const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - HEIGHT / 2 - MARGIN];
    drawing.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) + MARGIN - left} ${Math.max(...ys) + HEIGHT / 2 + MARGIN - top}`);
    const own = box("g", { class: "own" }, 0, 0, width, label);
    roots.forEach((root) => { root.element = own; });
    drawing.replaceChildren(...nodes.flatMap(edge), own, ...nodes.flatMap((node) => boxes(node, change)));
  }

  /** Keeps the clicked box where it was, unless that would hide what has just appeared. */
  function keepInView(view, node, before) {
    const after = node.element.getBoundingClientRect();
    view.scrollBy(after.x - before.x, after.y - before.y);
    const frame = view.getBoundingClientRect();
    const fresh = node.open ? node.children.map((child) => (child.handle ?? child.element).getBoundingClientRect()) : [];
    const over = (excess) => Math.max(0, ...fresh.map((rect) => excess(rect) + MARGIN));
    view.scrollBy(node.side === "callees" ? over((rect) => rect.right - frame.right) : -over((rect) => frame.left - rect.left), 0);
  }

  async function show(fold) {
    const [{ cardAt }, { enhance }] = await Promise.all([docgen.use("pagedata"), docgen.use("graphs")]);
    const card = await cardAt(new URL(`#${fold.dataset.for}`, location.href).href);
    const roots = Object.keys(SIDES).map((side) =>
      sized({ side, href: card.href, name: card.name, steps: card[side](), children: [] }, card.name));
    const shapes = savedShapes?.[fold.dataset.for];
    const first = (root) => (root.steps.total === FIRST + 1 ? FIRST + 1 : FIRST);
    await Promise.all(roots.map((root, side) => (shapes ? growAs(root, shapes[side]) : grow(root, first(root)))));
    graphs[fold.dataset.for] = roots;
    const drawing = svg("svg", { "aria-label": `Callers and callees of ${card.name}` });
    const figure = html("figure", { class: "dg-graph", "data-of": "calls" }, drawing);

    async function change(node, action) {
      await action();
      const before = node.element.getBoundingClientRect();
      draw(drawing, roots, change);
      refresh();
      keepInView(drawing.parentNode, node, before);
      node.handle?.focus({ preventScroll: true });
    }

    draw(drawing, roots, change);
    fold.append(figure);
    const refresh = enhance(figure, `calls ${fold.dataset.for}`);
  }

  function opened(fold) {
    if (!fold.matches?.(".dg-calls[open]") || fold.started) return null;
    fold.started = true;
    fold.querySelector("p")?.remove();
    return show(fold).catch(() => {
      fold.started = false;
      fold.append(html("p", {}, "The call graph could not be loaded."));
    });
  }

  document.addEventListener("toggle", ({ target }) => opened(target), true);
  await Promise.all([...document.querySelectorAll(".dg-calls[open]")].map(opened));
});
