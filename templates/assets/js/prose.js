// Finds words in pages and comments, in the segments of docgen/render/data/prose.py.
"use strict";
docgen.define([], () => {
  const BUCKETS = 16;
  const CHUNK = 32;
  const WORD = /[0-9]+(?:\.[0-9]+)+|[\u3040-\u9fff]|(?:(?![\u3040-\u9fff])[\p{L}\p{N}]){2,}/gu;
  const VERSION_SIGN = /\bv(?=[0-9]+\.[0-9])/g;
  const [KEYWORD, NONPUBLIC] = [1, 2];
  const READ_PER_SHOWN = 5;
  const SNIPPET = 150;

  /** For each passage of a segment that has a word with this beginning, a score. */
  async function scores(segment, word) {
    const bucket = [...word].slice(0, 2).reduce((sum, letter) => sum + letter.codePointAt(0), 0) % BUCKETS;
    const found = new Map();
    for (const [other, postings] of await docgen.data(`words/${segment}/${bucket}`)) {
      if (!other.startsWith(word)) continue;
      for (const posting of postings) {
        const score = (other === word ? 2 : 1) * (posting & KEYWORD ? 3 : 1) * (posting & NONPUBLIC ? 0.01 : 1);
        found.set(posting >> 2, Math.max(score, found.get(posting >> 2) ?? 0));
      }
    }
    return found;
  }

  async function hitsIn(segment, words) {
    const [first, ...others] = await Promise.all(words.map((word) => scores(segment, word)));
    const bonus = { written: 3, pages: 2 }[segment] ?? 1;
    return [...first]
      .filter(([number]) => others.every((other) => other.has(number)))
      .map(([number, score]) => ({ segment, number, score: bonus * others.reduce((sum, other) => sum + other.get(number), score) }));
  }

  function snippet(text, words, phrase) {
    const folded = text.toLowerCase();
    const longest = words.filter((word) => folded.includes(word)).sort((a, b) => b.length - a.length)[0];
    const at = folded.includes(phrase) ? folded.indexOf(phrase) : longest ? folded.indexOf(longest) : 0;
    const start = at > SNIPPET / 2 ? text.lastIndexOf(" ", at - SNIPPET / 5) + 1 : 0;
    return (start ? "…" : "") + text.slice(start, start + SNIPPET) + (text.length > start + SNIPPET ? "…" : "");
  }

  /** The best `count` passages that hold every word: first those that have them as they were typed. */
  async function findProse(query, count) {
    const phrase = query.toLowerCase().replace(/\s+/g, " ");
    const words = [...new Set(phrase.replace(VERSION_SIGN, "").match(WORD))];
    if (!words.length) return { passages: [], more: false };
    const { segments } = await docgen.data("search");
    const names = ["written", "pages", ...Array(Number(segments)).keys()];
    const hits = (await Promise.all(names.map((name) => hitsIn(name, words)))).flat().sort((a, b) => b.score - a.score);
    const passages = await Promise.all(hits.slice(0, count * (words.length > 1 ? READ_PER_SHOWN : 1)).map(async ({ segment, number }) => {
      const [name, kind, url, text, mark] = (await docgen.data(`passages/${segment}/${Math.floor(number / CHUNK)}`))[number % CHUNK];
      const isLoose = words.length > 1 && !`${name} ${text}`.toLowerCase().includes(phrase);
      return { name, kind, href: docgen.url(url), text: snippet(text, words, phrase), words, mark, isLoose };
    }));
    return { passages: passages.sort((a, b) => a.isLoose - b.isLoose).slice(0, count), more: hits.length > count };
  }

  return { findProse };
});
