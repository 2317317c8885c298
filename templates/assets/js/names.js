// Finds symbols, files and groups by name, in the data of docgen/render/data/names.py.
"use strict";
docgen.define([], () => {
  const WORDS = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu;
  const SEPARATOR = /\s*(?:::|[./#\s])\s*/;
  const SCOPES = new Set(["class", "struct", "union", "module"]);
  const [EXACT, ANY_CASE, PREFIX, INITIALS, WORD_START, HUMPS, INSIDE] = [0, 1, 2, 3, 4, 5, 6];
  const lists = new Map();

  function crc32(text) {
    let crc = -1;
    for (const byte of new TextEncoder().encode(text)) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
  }

  const letterOf = (name) => (/^[_~]*([a-z])/i.exec(name)?.[1] ?? "_").toLowerCase();

  async function namesAt(letter) {
    const lines = await docgen.data(`names/${letter}`);
    if (!lists.has(letter)) {
      let name = "";
      lists.set(letter, lines.map((line) => (name = name.slice(0, line.charCodeAt(0) - 35) + line.slice(1))));
    }
    return lists.get(letter);
  }

  /** Whether the query is made of the beginnings of the name's words, from the first on. */
  function followsHumps(words, query) {
    let ends = new Set([0]);
    for (const word of words) {
      const next = new Set();
      for (const end of ends) {
        for (let size = 0; size < word.length && word[size] === query[end + size]; size++) next.add(end + size + 1);
        if (end) next.add(end);
      }
      if (next.has(query.length)) return true;
      ends = next;
    }
    return false;
  }

  /** How well a name matches: lower is better, and null is not at all. */
  function grade(name, query, lower = query.toLowerCase()) {
    const folded = name.toLowerCase();
    if (folded === lower) return name === query ? EXACT : ANY_CASE;
    const at = folded.indexOf(lower);
    if (at === 0) return PREFIX;
    const humped = letterOf(folded) === lower[0];
    if (at < 0 && !humped) return null;
    const found = [...name.matchAll(WORDS)];
    const words = found.map(([word]) => word.toLowerCase());
    if (words.length === lower.length && words.every((word, place) => word[0] === lower[place])) return INITIALS;
    if (at > 0 && found.some(({ index }) => folded.startsWith(lower, index))) return WORD_START;
    if (humped && followsHumps(words, lower)) return HUMPS;
    return at > 0 ? INSIDE : null;
  }

  const byGrade = (a, b) => a.grade - b.grade || a.name.length - b.name.length || (a.name < b.name ? -1 : 1);

  /** The best names first. Unless `everywhere`, only those with the query's first letter, which are one small file. */
  async function matchingNames(query, everywhere) {
    const { letters } = await docgen.data("search");
    const wanted = [...letters].filter((letter) => everywhere || letter === letterOf(query));
    const lower = query.toLowerCase();
    const found = [];
    for (const name of (await Promise.all(wanted.map(namesAt))).flat()) {
      const mark = grade(name, query, lower);
      if (mark !== null) found.push({ name, grade: mark });
    }
    return found.sort(byGrade);
  }

  async function bearersOf(name) {
    const { shards } = await docgen.data("search");
    const { texts, rows } = await docgen.data(`shards/${crc32(name) % Number(shards)}`);
    const number = texts.indexOf(name);
    return rows.filter((row) => row[0] === number).map(([, scope, kind, detail, url, rank]) => (
      { name, scope, kind: texts[kind], detail: texts[detail], href: docgen.url(url), rank }
    ));
  }

  /** How well a scope fits the qualifiers, which may skip a part of it; null if it does not. */
  function gradeScope(scope, qualifiers) {
    const parts = scope.split(SEPARATOR).filter(Boolean);
    let total = 0;
    for (const qualifier of [...qualifiers].reverse()) {
      let mark = null;
      for (; mark === null && parts.length; total += mark ?? 1) mark = grade(parts.pop(), qualifier);
      if (mark === null) return null;
    }
    return total;
  }

  /** The members of the few classes that the last qualifier names. They are many names, but one file each. */
  async function members(qualifiers, query) {
    const names = (await matchingNames(qualifiers.at(-1), false)).slice(0, 3);
    const bearers = (await Promise.all(names.map(({ name }) => bearersOf(name)))).flat();
    const owners = bearers.filter(({ kind, scope, name }) => SCOPES.has(kind) && gradeScope(scope + name, qualifiers) !== null);
    const { cardsOf } = await docgen.use("pagedata");
    const cards = (await Promise.all(owners.slice(0, 3).map(({ href }) => cardsOf(href)))).flat();
    return cards.filter((card) => card.anchor && grade(card.name, query) !== null).map((card) => {
      const start = card.signature.indexOf(`${card.name}(`);
      return { ...card, detail: start < 0 ? "" : card.signature.slice(start + card.name.length), rank: 2 };
    });
  }

  const here = docgen.pageOf(location.href);
  const onThisPage = ({ href }) => href.includes("#") && docgen.pageOf(href) === here;
  // What has a page of its own ranks 0, and stays ahead even of this page's members.
  const rankOf = (entry) => (onThisPage(entry) ? 1 : entry.rank);
  const byRank = (a, b) => rankOf(a) - rankOf(b) || a.scope.length - b.scope.length || a.scope.localeCompare(b.scope);

  async function qualified(text, everywhere, count) {
    const qualifiers = text.split(SEPARATOR);
    const query = qualifiers.pop();
    if (!qualifiers[0]) qualifiers.shift();
    if (!qualifiers.length) return [];
    // A file's name holds a separator of its own.
    const file = /^(.*)\/([^/]*\.[^/]*)$/.exec(text);
    const [scopes, last] = file ? [file[1].split("/").filter(Boolean), file[2]] : [qualifiers, query];
    const names = last ? (await matchingNames(last, everywhere)).slice(0, count) : [];
    const found = await Promise.all([...names.map(({ name }) => bearersOf(name)), file ? [] : members(scopes, last)]);
    const seen = new Set();
    return found.flat()
      .filter((entry) => !seen.has(entry.href) && seen.add(entry.href))
      .map((entry) => ({ ...entry, grade: grade(entry.name, last), fit: gradeScope(entry.scope, scopes), query: last }))
      .filter((entry) => entry.fit !== null)
      .sort((a, b) => a.grade + a.fit - b.grade - b.fit || a.fit - b.fit || byRank(a, b));
  }

  /**
   * Groups of entries, best first: one for each of `count` names, and one for the query as a qualified name.
   * Text from a bracket on narrows the overloads, as in `Get(const Slice`.
   */
  async function findNames(typed, everywhere, count) {
    const [, text, parameters = ""] = /^((?:.*operator\s*\(\)|[^(])*)(?:\((.*?)\)?)?$/s.exec(typed);
    const squeezed = (words) => words.replace(/\s|\bconst\b/g, "").toLowerCase();
    const fits = (entry) => squeezed(entry.detail).includes(squeezed(parameters));
    const query = text.trim().replace(/^::/, "");
    if (!query) return { groups: [], more: false };
    // `thread pool` may be one name, and a name such as `operator new` may hold a space.
    const spellings = new Set([query, query.replace(/\s+/g, ""), query.replace(/\s+/g, "_")]);
    const matches = (await Promise.all([...spellings].map((each) => matchingNames(each, everywhere)))).flat().sort(byGrade);
    const seen = new Set();
    const names = matches.filter(({ name }) => !seen.has(name) && seen.add(name));
    const [scoped, ...groups] = await Promise.all([
      SEPARATOR.test(query) ? qualified(query, everywhere, count) : [],
      ...names.slice(0, count).map(async ({ name, grade: mark }) =>
        (await bearersOf(name)).map((entry) => ({ ...entry, grade: mark, query })).sort(byRank)),
    ]);
    const best = ([first]) => (first ? Math.max(first.grade, ANY_CASE) * 2 + (first.grade > ANY_CASE && first.rank > 2) : 0);
    const named = groups.sort((a, b) => best(a) - best(b))
      .map((entries) => ({ name: entries[0]?.name, entries: entries.filter(fits), exact: entries[0]?.grade <= ANY_CASE }));
    const listed = new Set(groups.flat().map(({ href }) => href));
    const all = [
      ...named.filter(({ exact }) => exact),
      { name: "", entries: scoped.filter((entry) => fits(entry) && !listed.has(entry.href)), exact: true },
      ...named.filter(({ exact }) => !exact),
    ];
    return { groups: all.filter(({ entries }) => entries.length), more: names.length > count };
  }

  return { findNames };
});
