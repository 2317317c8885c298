// Finds words in pages and briefs, in the segments of docgen/render/data/prose.py.
"use strict";
docgen.define([], () => {
  const BUCKETS = 16;
  const CHUNK = 32;
  const WORD = /[\u3040-\u9fff]|(?:(?![\u3040-\u9fff])[\p{L}\p{N}]){2,}/gu;
  const MAX_WORDS = 6;
  const SNIPPET = 150;

  /** For each passage of a segment that has a word with this beginning, a score. */
  async function scores(segment, word) {
    const bucket = [...word].slice(0, 2).reduce((sum, letter) => sum + letter.codePointAt(0), 0) % BUCKETS;
    const found = new Map();
    for (const [other, postings] of await docgen.data(`words/${segment}/${bucket}`)) {
      if (!other.startsWith(word)) continue;
      for (const posting of postings) {
        const score = (other === word ? 2 : 1) * (posting & 1 ? 3 : 1);
        found.set(posting >> 1, Math.max(score, found.get(posting >> 1) ?? 0));
      }
    }
    return found;
  }

  async function hitsIn(segment, words) {
    const [first, ...others] = await Promise.all(words.map((word) => scores(segment, word)));
    const bonus = { written: 2, pages: 1.5 }[segment] ?? 1;
    return [...first]
      .filter(([number]) => others.every((other) => other.has(number)))
      .map(([number, score]) => ({ segment, number, score: bonus * others.reduce((sum, other) => sum + other.get(number), score) }));
  }

  function snippet(text, words) {
    const folded = text.toLowerCase();
    const longest = words.filter((word) => folded.includes(word)).sort((a, b) => b.length - a.length)[0];
    const at = longest ? folded.indexOf(longest) : 0;
    const start = at > SNIPPET / 2 ? text.lastIndexOf(" ", at - SNIPPET / 5) + 1 : 0;
    return (start ? "…" : "") + text.slice(start, start + SNIPPET) + (text.length > start + SNIPPET ? "…" : "");
  }

  /** The best `count` passages that hold every word. */
  async function findProse(query, count) {
    const words = [...new Set(query.toLowerCase().match(WORD))].slice(0, MAX_WORDS);
    if (!words.length) return { passages: [], more: false };
    const { segments } = await docgen.data("search");
    const names = ["written", "pages", ...Array(Number(segments)).keys()];
    const hits = (await Promise.all(names.map((name) => hitsIn(name, words)))).flat().sort((a, b) => b.score - a.score);
    const passages = await Promise.all(hits.slice(0, count).map(async ({ segment, number }) => {
      const [name, kind, url, text] = (await docgen.data(`passages/${segment}/${Math.floor(number / CHUNK)}`))[number % CHUNK];
      return { name, kind, href: docgen.url(url), text: snippet(text, words), words };
    }));
    return { passages, more: hits.length > count };
  }

  return { findProse };
});
