// The switch that hides internal, example and test code in every list, the tree and the search. The browser keeps it.
"use strict";
docgen.define([], () => {
  const { html } = docgen;
  const KEY = "docgen.public-only";
  const { classList } = document.documentElement;
  const publicOnly = () => classList.contains("dg-public-only");

  /** Storage throws where the reader has forbidden it. The switch then holds for the page alone. */
  function stored(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }

  function show(wanted) {
    classList.toggle("dg-public-only", wanted);
    document.querySelectorAll(".dg-switch input").forEach((input) => { input.checked = wanted; });
  }

  function setPublicOnly(wanted) {
    show(wanted);
    stored((storage) => storage.setItem(KEY, wanted ? "yes" : ""));
  }

  const control = () => html(
    "label", { class: "dg-switch", title: "Hide internal, example and test code" },
    html("input", { type: "checkbox", role: "switch", checked: publicOnly() && "", change: ({ target }) => setPublicOnly(target.checked) }),
    "Public API only",
  );

  const follow = () => show(Boolean(stored((storage) => storage.getItem(KEY))));
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  follow();
  return { publicOnly, setPublicOnly, control };
});
