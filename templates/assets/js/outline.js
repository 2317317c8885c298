// Buttons that open and close all folds of an index.
"use strict";
docgen.define([], () => {
  const { html } = docgen;
  const outline = document.querySelector(".dg-outline");
  const button = (label, open) =>
    html("button", { type: "button", click: () => outline.querySelectorAll("details").forEach((fold) => { fold.open = open; }) }, label);
  outline.before(html("p", { class: "dg-actions" }, button("Expand all", true), button("Collapse all", false)));
});
