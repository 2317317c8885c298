// Reads what was typed or pasted into the search box: a name, a call, an #include line or a whole declaration.
"use strict";
docgen.define([], () => {
  const DECORATION = /\[\[.*?\]\]|\b(?:__attribute__|__declspec|decltype|alignas)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g;
  const HEAD_AND_LIST = /^((?:.*operator\s*\(\)|[^(])*)(?:\((.*))?$/s;
  const INCLUDE = /^#\s*include\s*["<]([^">]+)/;
  const LAST_NAME = /(?:\w+(?:::|\.))*(?:operator\b.*|~?\w+)$/;
  const DECLARES = /[;{*&]|::|^(?:template|class|struct|union|enum|namespace|def|#\s*define)\b/;

  function without(brackets, text) {
    for (let before; before !== text;) [before, text] = [text, text.replace(brackets, "")];
    return text;
  }

  const withoutArguments = (text) => without(/(?<!operator\s*<?)<[^<>]*>/g, text);
  const squeezed = (words) => words.replace(/\s|\bconst\b|\w+::/g, "").toLowerCase();

  /** The parameters in the text after a list's opening bracket. */
  function parametersIn(list) {
    const own = without(/\([^()]*\)|\{[^{}]*\}|\[[^[\]]*\]/g, withoutArguments(list)).replace(/\).*/s, "");
    return own.split(",").map(squeezed).filter((each) => each && each !== "void");
  }

  /** `text` is all before the parameters, `name` what it would declare, and `fits` tests an overload's own parameters. */
  function readQuery(pasted) {
    const typed = (INCLUDE.exec(pasted)?.[1] ?? pasted).replace(/(?<=\w)(?<!operator)->(?=\w|$)/g, ".");
    const [, head, list] = HEAD_AND_LIST.exec(withoutArguments(typed.replace(DECORATION, "")));
    const text = (list === undefined ? typed : head).trim().replace(/^::/, "");
    const bare = /\boperator\b/.test(head) ? head : head.replace(/\s*(?:[;{=]|(?<!:):(?!:)).*/s, "");
    const name = list !== undefined || DECLARES.test(typed) || head !== typed ? LAST_NAME.exec(bare.trim())?.[0] : null;
    const wanted = parametersIn(list ?? "");

    function fits(detail) {
      const own = parametersIn(detail.slice(1));
      if (!list?.includes(")")) return own.join().includes(wanted.join());
      // What was pasted has each parameter's name after its type.
      return own.length === wanted.length && own.every((type, place) => wanted[place].startsWith(type) || type.startsWith(wanted[place]));
    }

    return { text, name, fits };
  }

  return { readQuery };
});
