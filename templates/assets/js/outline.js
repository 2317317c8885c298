// The buttons of an index: open and close all folds, and hide what is not public.
"use strict";
docgen.define(["exposure"], ({ control }) => {
  const { html } = docgen;
  const outline = document.querySelector(".dg-outline");
  const folds = outline.querySelectorAll("details");
  const button = (label, open) => folds.length && html("button", { type: "button", click: () => folds.forEach((fold) => { fold.open = open; }) }, label);
  outline.before(html("p", { class: "dg-actions" }, button("Expand all", true), button("Collapse all", false), outline.querySelector(".dg-nonpublic") && control()));
});
