// Finds symbols, files and groups by name, in the data of docgen/render/data/names.py.
"use strict";
docgen.define(["query"], ({ readQuery }) => {
  const WORDS = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu;
  const SEPARATOR = /\s*(?:::|[./#\s])\s*/;
  const SCOPES = new Set(["class", "struct", "union", "module"]);
  const [EXACT, ANY_CASE, PREFIX, INITIALS, WORD_START, SLIP, HUMPS, INSIDE] = [0, 1, 2, 3, 4, 5, 6, 7];
  const NONPUBLIC = 6;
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

  /** Whether so many letters, each left out, added, changed or swapped with the next, make one text of the other. */
  function isNear(one, other, slips) {
    if (one === other) return true;
    if (!slips || Math.abs(one.length - other.length) > slips) return false;
    let same = 0;
    while (one[same] === other[same]) same++;
    const swapped = one[same] === other[same + 1] && one[same + 1] === other[same];
    return [[1, 0], [0, 1], [1, 1], ...(swapped ? [[2, 2]] : [])].some(([a, b]) => isNear(one.slice(same + a), other.slice(same + b), slips - 1));
  }

  /** A slip is no guess worth showing where something matches as it was typed. */
  const withoutSlips = (found, worst) => (found.some((each) => worst(each) <= PREFIX) ? found.filter((each) => worst(each) !== SLIP) : found);

  /** How well a name matches: lower is better, and null is not at all. */
  function grade(name, query, lower = query.toLowerCase()) {
    const folded = name.toLowerCase();
    if (folded === lower) return name === query ? EXACT : ANY_CASE;
    const at = folded.indexOf(lower);
    if (at === 0) return PREFIX;
    if (at < 0 && lower.length > 2 && folded.length > 3 && isNear(folded, lower, lower.length > 8 ? 2 : 1)) return SLIP;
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
    return withoutSlips(found, (each) => each.grade).sort(byGrade);
  }

  async function bearersOf(name) {
    const { shards } = await docgen.data("search");
    const { texts, rows } = await docgen.data(`shards/${crc32(name) % Number(shards)}`);
    const number = texts.indexOf(name);
    return rows.filter((row) => row[0] === number).map(([, scope, kind, detail, url, rank, mark, file]) => (
      { name, scope, kind: texts[kind], detail: texts[detail], href: docgen.url(url), rank, mark: texts[mark], file: texts[file] }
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
    const cards = (await Promise.all(owners.filter(({ href }) => !href.includes("#")).slice(0, 3).map(async ({ href, mark }) =>
      (await cardsOf(href)).map((card) => ({ ...card, mark, rank: mark ? NONPUBLIC + 2 : 2 }))))).flat();
    return cards.filter((card) => card.anchor && grade(card.name, query) !== null).map((card) => {
      const start = card.signature.indexOf(`${card.name}(`);
      return { ...card, detail: start < 0 ? "" : card.signature.slice(start + card.name.length) };
    });
  }

  const here = docgen.pageOf(location.href);
  const onThisPage = ({ href }) => href.includes("#") && docgen.pageOf(href) === here;
  // What has a page of its own ranks 0, and stays ahead even of this page's members.
  const rankOf = (entry) => (onThisPage(entry) && !entry.href.includes("#L") ? 1 : entry.rank);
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
    const fitting = found.flat()
      .filter(({ href, name }) => !seen.has(href + name) && seen.add(href + name))
      .map((entry) => ({ ...entry, grade: grade(entry.name, last), fit: gradeScope(entry.scope, scopes), query: last }))
      .filter((entry) => entry.fit !== null);
    return withoutSlips(fitting, (entry) => Math.max(entry.grade, entry.fit))
      .sort((a, b) => a.grade + a.fit - b.grade - b.fit || a.fit - b.fit || byRank(a, b));
  }

  /** Groups of entries, best first: one for each of `count` names, and one for the query as a qualified name. */
  async function groupsFor(query, everywhere, count) {
    // `thread pool` may be one name, and a name such as `operator new` may hold a space.
    const spellings = new Set([query, query.replace(/\s+/g, ""), query.replace(/\s+/g, "_")]);
    const matches = (await Promise.all([...spellings].map((each) => matchingNames(each, everywhere)))).flat().sort(byGrade);
    const seen = new Set();
    const names = matches.filter(({ name }) => !seen.has(name) && seen.add(name));
    // More names are read than shown, because the public ones among them go first.
    const [scoped, ...groups] = await Promise.all([
      SEPARATOR.test(query) ? qualified(query, everywhere, count) : [],
      ...names.slice(0, everywhere ? 3 * count : count).map(async ({ name, grade: mark }) =>
        (await bearersOf(name)).map((entry) => ({ ...entry, grade: mark, query })).sort(byRank)),
    ]);
    const isExact = ([first]) => first.grade <= ANY_CASE;
    const order = ([first]) => [first.grade > ANY_CASE, first.grade > WORD_START && first.grade, Boolean(first.mark), Math.max(first.grade, ANY_CASE), first.rank % NONPUBLIC > 2];
    const byOrder = (a, b) => order(a).map((value, place) => value - order(b)[place]).find(Boolean) ?? 0;
    const named = groups.filter((entries) => entries.length).sort(byOrder).slice(0, count)
      .map((entries) => ({ name: entries[0].name, entries, exact: isExact(entries) }));
    const listed = new Set(named.flatMap(({ entries }) => entries.map(({ href }) => href)));
    const unlisted = scoped.filter((entry) => !listed.has(entry.href));
    // Two words may only happen to begin a test's class and its member.
    const isFarFetched = (entry) => entry.mark && Math.max(entry.grade, entry.fit) > ANY_CASE && /\s/.test(query);
    const all = [
      ...named.filter(({ exact }) => exact),
      { name: "", entries: unlisted.filter((entry) => !isFarFetched(entry)), exact: true },
      ...named.filter(({ exact }) => !exact),
      { name: "", entries: unlisted.filter(isFarFetched), exact: false },
    ];
    return { groups: all.filter(({ entries }) => entries.length), more: names.length > count };
  }

  /** A declaration as it is pasted is found by the name that it declares, and its parameters pick the overload. */
  async function findNames(typed, everywhere, count) {
    const { text, name, fits } = readQuery(typed);
    let found = text ? await groupsFor(text, everywhere, count) : { groups: [], more: false };
    if (name && name !== text && !found.groups.some(({ exact }) => exact)) found = await groupsFor(name, everywhere, count);
    const narrowed = found.groups.map((group) => ({ ...group, entries: group.entries.filter(({ detail }) => fits(detail)) }));
    return narrowed[0]?.entries.length ? { ...found, groups: narrowed.filter(({ entries }) => entries.length) } : found;
  }

  return { findNames };
});
