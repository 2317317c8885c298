// Lets a name that may not fit its line break after `_`, `::`, `.` or `/`, or else between the words of its camel case.
// A script does this, so that no page has to carry the marks.
"use strict";
docgen.define([], () => {
  const PART = /(?<=[^_]_+|::|[/<(]|\.(?=\w{4}))(?=[\p{L}\p{N}~])/u;
  const HUMP = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;
  const WHOLE = "svg, math, samp, script, .dg-label, .highlight, pre:not(.dg-signature, .dg-synopsis > *)";
  const WIDEST_LETTER = 8;
  /** The most characters that stay in one piece, in places that are narrower than the page. */
  const NARROW = { "h1": 16, ".dg-contents dt, .dg-names td:first-child, table:not([class])": 22, "table:not([class]) tr > :first-child": 12 };

  function breakWithin(root, most) {
    const long = new RegExp(`(\\S{${most + 1},})`, "u");
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (long.test(walker.currentNode.data)) nodes.push(walker.currentNode);
    for (const node of nodes.filter(({ parentElement }) => !parentElement.closest(WHOLE))) {
      const parts = (word) => word.split(PART).flatMap((part) => (part.length > most ? part.split(HUMP) : part));
      const marked = (word) => parts(word).flatMap((part, place) => (place ? [document.createElement("wbr"), part] : part));
      node.replaceWith(...node.data.split(long).flatMap((text, place) => (place % 2 ? marked(text) : text)));
    }
  }

  function addBreaks(root) {
    breakWithin(root, Math.max(20, Math.round(root.closest(".dg-page").clientWidth / WIDEST_LETTER / 2)));
    for (const [selector, most] of Object.entries(NARROW)) root.querySelectorAll(selector).forEach((part) => breakWithin(part, most));
  }

  document.querySelectorAll(".dg-page").forEach(addBreaks);
  document.querySelectorAll(".md-nav--secondary").forEach((outline) => breakWithin(outline, 16));
  return { addBreaks };
});
